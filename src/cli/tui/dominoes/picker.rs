//! Choosing a play by keys or mouse: first a tile, and then, if it has several legal plays, one of those.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::hand::signed;
use super::table::{ENDS, HAND_TILES, OPTIONS};
use crate::cli::palette::{ACCENT, RAISED, TEXT};
use crate::cli::tui::canvas::{Canvas, Target};
use crate::cli::tui::pane::{MouseAction, MouseInput};
use crate::cli::tui::play::Reaction;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::layout::Layout;
use crate::dominoes::legality::open_suits;
use crate::dominoes::search::Findings;
use crate::dominoes::tile::{Tile, suit_name};
use crate::dominoes::turn::{Placement, Turn};

#[derive(Default)]
pub(super) struct Picker {
    /// The play under the cursor. `None` means the first legal play.
    cursor: Option<Turn>,
    /// Whether the cursor's tile is selected, and the user is choosing among its plays.
    is_tile_selected: bool,
    /// The first number of a tile that is being typed.
    pub(super) typed: Option<u8>,
}

/// The legal turns that begin with `tile`.
fn plays_of(known: &Knowledge, tile: Option<Tile>) -> Vec<Turn> {
    known.turns().into_iter().filter(|turn| turn.first_tile() == tile).collect()
}

impl Picker {
    pub(super) fn point_at(&mut self, turn: Option<Turn>) {
        *self = Self { cursor: turn, ..Self::default() };
    }

    fn cursor(&self, known: &Knowledge) -> Option<Turn> {
        self.cursor.or(known.turns().first().copied())
    }

    /// The legal plays of the tile under the cursor.
    fn options(&self, known: &Knowledge) -> Vec<Turn> {
        plays_of(known, self.cursor(known).and_then(Turn::first_tile))
    }

    /// The play that Enter would make, or the plays that it would offer.
    pub(super) fn pointed(&self, known: &Knowledge) -> Vec<Turn> {
        if self.is_tile_selected { self.cursor.into_iter().collect() } else { self.options(known) }
    }

    pub(super) fn is_tile_selected(&self) -> bool {
        self.is_tile_selected
    }

    pub(super) fn press(&mut self, known: &Knowledge, key: KeyCode) -> Reaction<Turn> {
        match (key, self.typed.take()) {
            (KeyCode::Char(digit @ '0'..='6'), None) => self.typed = Some(digit as u8 - b'0'),
            (KeyCode::Char('-'), first @ Some(_)) => self.typed = first,
            (KeyCode::Char(digit @ '0'..='6'), Some(first)) => {
                return self.take_typed(known, first, digit as u8 - b'0');
            }
            (KeyCode::Right | KeyCode::Down | KeyCode::Tab, _) => self.step(known, true),
            (KeyCode::Left | KeyCode::Up | KeyCode::BackTab, _) => self.step(known, false),
            (KeyCode::Enter, _) => return self.take(self.pointed(known)),
            (KeyCode::Esc | KeyCode::Backspace, _) => self.is_tile_selected = false,
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    /// Moves the cursor to the next play of the selected tile, or else to the next playable tile.
    fn step(&mut self, known: &Knowledge, forward: bool) {
        let (mut stops, cursor) =
            (if self.is_tile_selected { self.options(known) } else { known.turns().to_vec() }, self.cursor(known));
        if !self.is_tile_selected {
            stops.dedup_by_key(|turn| turn.first_tile());
        }
        let same_tile = || stops.iter().position(|stop| stop.first_tile() == cursor.and_then(Turn::first_tile));
        if let Some(at) = stops.iter().position(|&stop| Some(stop) == cursor).or_else(same_tile) {
            self.cursor = Some(stops[(at + if forward { 1 } else { stops.len() - 1 }) % stops.len()]);
        }
    }

    /// Plays `turns` if there is just one, and otherwise lets the user choose.
    fn take(&mut self, turns: Vec<Turn>) -> Reaction<Turn> {
        if let [only] = turns[..] {
            return Reaction::Act(only);
        }
        self.cursor = self.cursor.filter(|cursor| turns.contains(cursor)).or(turns.first().copied());
        self.is_tile_selected = true;
        Reaction::Advanced
    }

    fn take_tile(&mut self, known: &Knowledge, tile: Tile) -> Reaction<Turn> {
        match (plays_of(known, Some(tile)), known.hand.first_called().filter(|_| known.history.turns().is_empty())) {
            (turns, _) if !turns.is_empty() => self.take(turns),
            _ if !known.hand.contains(tile) => Reaction::Refused(format!("You don't have {tile}.")),
            (_, Some(called)) => Reaction::Refused(format!("{called} is called for, and must be led.")),
            _ => Reaction::Refused(format!("{tile} does not fit; you can play on {}.", open_suits(known.board()))),
        }
    }

    /// As in the notation, the number that is typed first goes against the end, if it can.
    fn take_typed(&mut self, known: &Knowledge, first: u8, second: u8) -> Reaction<Turn> {
        let mut turns = plays_of(known, Some(Tile::new(first, second)));
        turns.retain(|turn| matches!(turn, Turn::Lay(play) if play.matched == first));
        if turns.is_empty() { self.take_tile(known, Tile::new(first, second)) } else { self.take(turns) }
    }

    pub(super) fn point(&mut self, known: &Knowledge, pointer: MouseInput) -> Reaction<Turn> {
        let (options, held) = (self.options(known), |place| known.hand.iter().nth(place));
        match (pointer.gesture, pointer.item) {
            (MouseAction::Hover, Some((HAND_TILES, place))) if !self.is_tile_selected => {
                self.cursor = plays_of(known, held(place)).first().copied().or(self.cursor);
            }
            (MouseAction::Hover, Some((OPTIONS, place))) => self.cursor = options.get(place).copied().or(self.cursor),
            (MouseAction::Click, Some((OPTIONS, place))) if place < options.len() => {
                return Reaction::Act(options[place]);
            }
            (MouseAction::Click, Some((HAND_TILES, place))) => {
                let Some(tile) = held(place) else { return Reaction::Ignored };
                let is_follower = |turn: &&Turn| turn.first_tile() != Some(tile) && turn.tiles().contains(tile);
                let followed = options.iter().find(is_follower).filter(|_| self.is_tile_selected);
                return followed.map_or_else(|| self.take_tile(known, tile), |&turn| Reaction::Act(turn));
            }
            (MouseAction::Click, Some((ENDS, arm))) => {
                let goes_there = |turn: &Turn| match (turn, Layout::of(&known.history)) {
                    (Turn::Lay(play), Some(layout)) => layout.arm_for(*play) == arm,
                    _ => false,
                };
                let there: Vec<_> = options.into_iter().filter(goes_there).collect();
                return if there.is_empty() { Reaction::Ignored } else { self.take(there) };
            }
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    /// Draws a button for each play of the selected tile.
    pub(super) fn draw_options(
        &self,
        known: &Knowledge,
        findings: Option<&Findings>,
        row: Rect,
        canvas: &mut Canvas<'_>,
    ) {
        let (theme, mut x) = (canvas.theme, row.x);
        for (place, turn) in self.options(known).into_iter().enumerate() {
            let estimate =
                findings.and_then(|findings| findings.estimates.iter().find(|found| found.turn == Some(turn)));
            let worth = estimate.map(|estimate| format!(" ({})", signed(estimate.worth))).unwrap_or_default();
            let is_chosen = self.cursor == Some(turn);
            let style = if is_chosen { theme.selected() } else { theme.on(TEXT, RAISED) };
            let pointer = Span::styled(if is_chosen { theme.sign("▸", ">") } else { " " }, theme.bold(ACCENT));
            let label = Span::styled(format!(" {}{worth} ", play_label(known, turn)), style);
            let area = Rect::new(x, row.y, label.width() as u16 + 1, 1);
            canvas.put(pointer + label, area);
            canvas.targets.push((area, Target::Item((OPTIONS, place))));
            x = area.right() + 1;
        }
    }
}

/// A label that tells one play of a tile from its other plays.
fn play_label(known: &Knowledge, turn: Turn) -> String {
    let Turn::Lay(play) = turn else { return turn.to_string() };
    let way = match play.manner {
        Placement::AfterOwnDouble => return turn.to_string(),
        Placement::Plain if play.is_double() => "alone".into(),
        Placement::Plain => format!("on the {}", suit_name(play.matched)),
        Placement::AgainstDouble => "on the double".into(),
    };
    match known.board().preview(turn).1 {
        0 => format!("{turn} {way}"),
        points => format!("{turn} {way}, scores {points}"),
    }
}
