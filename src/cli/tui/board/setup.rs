//! The menu's choices for a board game.

use std::path::Path;

use super::BoardView;
use crate::cli::tui::form::FormRow;
use crate::cli::tui::pane::Pane;
use crate::cli::tui::play::{ClockOptions, Context, LevelChoice, PlayPane, Setup};
use crate::engine::{Settings, SettingsError};
use crate::play::choices::{Choices, ColourChoice};
use crate::play::game_match::{Match, NewGame};
use crate::play::seating::Party;
use crate::playable::BoardGame;
use crate::playable::Playable;
use crate::playable::starts::{NamedStart, RANDOM};

const COLOURS: [(ColourChoice, &str); 3] =
    [(ColourChoice::Black, "Black"), (ColourChoice::White, "White"), (ColourChoice::Lots, "By lot")];

#[derive(Clone, Copy)]
enum MenuRow {
    Level,
    Colour,
    Rules,
    Opponent,
    Start,
}

const MENU_ROWS: [MenuRow; 5] = [MenuRow::Level, MenuRow::Colour, MenuRow::Rules, MenuRow::Opponent, MenuRow::Start];

pub(in crate::cli) struct BoardSetup<G: BoardGame> {
    level: LevelChoice,
    colour: ColourChoice,
    rules: G::Rules,
    computer: bool,
    /// The usual start, then the named ones.
    starts: Vec<NamedStart<G>>,
    start: usize,
    clock_options: ClockOptions,
}

impl<G: BoardGame> BoardSetup<G> {
    /// The choices of the last game, but with the usual starting position, unless the starts came from a file.
    pub(super) fn from_last_game(last: &NewGame<G>) -> Self {
        let colour = COLOURS.iter().map(|&(colour, _)| colour).find(|colour| colour.seat() == last.seat);
        let rules = last.start.record.start().rules();
        let mut starts = G::start(rules).starts();
        if last.start.is_from_file() {
            starts.insert(1, last.start.clone());
        }
        Self {
            level: LevelChoice::new(last),
            colour: colour.unwrap_or_default(),
            rules,
            computer: last.party.is_alone(),
            starts,
            start: usize::from(last.start.is_from_file()),
            clock_options: ClockOptions::new(last.settings.clock, last.options),
        }
    }

    pub(in crate::cli::tui) fn remembered(context: &Context, common: &Settings) -> Self {
        // Ignore an unreadable file here. It is reported when the choices are saved to it.
        let known = context.choices_file.as_deref().and_then(|path| Choices::<G>::load(path).ok()?);
        let Choices { level, colour, rules, clock, options } = known.unwrap_or_else(Choices::usual);
        let plan = NewGame::new(NamedStart::usual(rules), Settings { clock: common.clock.or(clock), ..common.clone() });
        Self::from_last_game(&NewGame { seat: colour.seat(), options, ..plan }.at_level(level))
    }

    pub(super) fn plan(&self) -> NewGame<G> {
        let settings = Settings { clock: self.clock_options.clock, ..self.level.settings() };
        let (seat, party, options) =
            (self.colour.seat(), Party::of(2 - usize::from(self.computer)), self.clock_options.options);
        NewGame { seat, party, options, ..NewGame::new(self.starts[self.start].clone(), settings) }
            .at_level(self.level.level())
    }

    fn row(&self, menu_row: MenuRow) -> FormRow {
        match menu_row {
            MenuRow::Level => self.level.row(),
            MenuRow::Colour => {
                let chosen = COLOURS.iter().position(|&(colour, _)| colour == self.colour).unwrap_or_default();
                let first = match G::second_start(self.rules) {
                    Some(_) => "A lot then gives one of you the choice to begin".into(),
                    None => format!("{} moves first", G::start(self.rules).to_move()),
                };
                FormRow::new("Colour", COLOURS.map(|(_, name)| name), chosen, first)
            }
            MenuRow::Rules => {
                let sets = G::rule_sets();
                let chosen = sets.iter().position(|&(rules, _)| rules == self.rules).unwrap_or_default();
                FormRow::new("Rules", sets.iter().map(|(rules, _)| rules), chosen, sets[chosen].1)
            }
            MenuRow::Opponent => {
                let about =
                    if self.computer { "Play against the computer" } else { "Two people take turns at this board" };
                FormRow::new("Opponent", ["Computer", "Second player"], usize::from(!self.computer), about)
            }
            MenuRow::Start => {
                let names = self.starts.iter().map(|start| match &*start.name {
                    _ if start.is_from_file() => "Your file",
                    "" => "Usual",
                    name => name,
                });
                let about = match &self.starts[self.start] {
                    _ if self.start == 0 => "Begin at the beginning".into(),
                    start if start.is_from_file() => "A random line of the file that you gave".into(),
                    start if start.name == RANDOM => "A few random moves that leave the game level".into(),
                    start if start.step_through => "A game to step through, and to play on from".into(),
                    start => format!("Begin after {}", start.record.transcript()),
                };
                FormRow::new("Start", names, self.start, about)
            }
        }
    }
}

impl<G: BoardGame> Setup for BoardSetup<G> {
    fn rows(&self) -> Vec<FormRow> {
        MENU_ROWS.map(|menu_row| self.row(menu_row)).into_iter().chain(self.clock_options.rows()).collect()
    }

    fn choose(&mut self, row: usize, option: usize) {
        let Some(menu_row) = MENU_ROWS.get(row) else {
            return self.clock_options.choose(row - MENU_ROWS.len(), option);
        };
        match menu_row {
            MenuRow::Level => self.level.choose(option),
            MenuRow::Colour => self.colour = COLOURS[option].0,
            MenuRow::Rules => {
                self.rules = G::rule_sets()[option].0;
                (self.starts, self.start) = (G::start(self.rules).starts(), 0);
                if G::match_rules(self.rules).by_lot {
                    self.colour = ColourChoice::Lots;
                }
            }
            MenuRow::Opponent => self.computer = option == 0,
            MenuRow::Start => self.start = option,
        }
    }

    fn remember(&self, choices_file: &Path) -> anyhow::Result<()> {
        Choices::<G> {
            level: self.level.level(),
            colour: self.colour,
            rules: self.rules,
            clock: self.clock_options.clock,
            options: self.clock_options.options,
        }
        .store(choices_file)
    }

    fn open(&self, context: &Context) -> Result<Box<dyn Pane>, SettingsError> {
        let game = Match::new(self.plan(), context.store(None))?;
        PlayPane::<BoardView<G>>::boxed(game, context.clone())
    }
}
