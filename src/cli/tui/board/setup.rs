//! The menu's choices for a board game.

use std::path::Path;

use super::BoardView;
use crate::cli::tui::form::FormRow;
use crate::cli::tui::pane::Pane;
use crate::cli::tui::play::{ClockOptions, Context, LevelChoice, PlayPane, Setup};
use crate::engine::{Settings, SettingsError};
use crate::play::choices::{Choices, ColourChoice, DEFAULT_LEVEL};
use crate::play::game_match::{Match, NewGame};
use crate::play::session::Options;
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
    /// The choices of the last game, but with the usual starting position.
    pub(super) fn from_last_game(last: &NewGame<G>) -> Self {
        let colour = COLOURS.iter().map(|&(colour, _)| colour).find(|colour| colour.seat() == last.seat);
        Self::new(
            &last.settings,
            colour.unwrap_or_default(),
            last.start.record.start().rules(),
            last.computer,
            last.options,
        )
    }

    pub(in crate::cli::tui) fn remembered(context: &Context, common: &Settings) -> Self {
        // Ignore an unreadable file here. It is reported when the choices are saved to it.
        let known = context.choices_file.as_deref().and_then(|path| Choices::<G>::load(path).ok()?);
        let Choices { level, colour, rules, clock, options } = known.unwrap_or_else(Choices::usual);
        Self::new(
            &Settings { level: Some(level), clock: common.clock.or(clock), ..common.clone() },
            colour,
            rules,
            true,
            options,
        )
    }

    fn new(settings: &Settings, colour: ColourChoice, rules: G::Rules, computer: bool, options: Options) -> Self {
        let (level, starts) = (LevelChoice::new(settings), G::start(rules).starts());
        Self {
            level,
            colour,
            rules,
            computer,
            starts,
            start: 0,
            clock_options: ClockOptions::new(settings.clock, options),
        }
    }

    pub(super) fn plan(&self) -> NewGame<G> {
        let (start, seat) = (self.starts[self.start].clone(), self.colour.seat());
        NewGame {
            start,
            seat,
            computer: self.computer,
            settings: Settings { clock: self.clock_options.clock, ..self.level.settings() },
            options: self.clock_options.options,
        }
    }

    fn row(&self, menu_row: MenuRow) -> FormRow {
        match menu_row {
            MenuRow::Level => self.level.row(),
            MenuRow::Colour => {
                let chosen = COLOURS.iter().position(|&(colour, _)| colour == self.colour).unwrap_or_default();
                let first = format!("{} moves first", G::start(self.rules).to_move());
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
                let names = self.starts.iter().map(|start| if start.name.is_empty() { "Usual" } else { &start.name });
                let about = match &self.starts[self.start] {
                    _ if self.start == 0 => "Begin at the beginning".into(),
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
        let level = self.level.level.unwrap_or(DEFAULT_LEVEL);
        Choices::<G> {
            level,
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
