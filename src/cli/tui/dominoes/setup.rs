//! The menu's choices for a domino game.

use std::path::Path;

use super::DominoView;
use crate::cli::tui::form::FormRow;
use crate::cli::tui::pane::Pane;
use crate::cli::tui::play::{Context, LevelChoice, PlayPane, Setup};
use crate::dominoes::contest::Match;
use crate::dominoes::rules::{Rules, Variant};
use crate::engine::{Settings, SettingsError};
use crate::play::dominoes::{self as choices, Choices, DEFAULT_LEVEL};
use crate::play::game_match::{self, NewGame};

pub(in crate::cli) struct DominoSetup {
    level: LevelChoice,
    rules: Rules,
    /// The target scores on offer: the usual ones, and any other from the command line.
    targets: Vec<u16>,
}

impl DominoSetup {
    pub(super) fn from_last_game(last: &NewGame<Match>) -> Self {
        Self::new(&last.settings, last.start.record.start().rules())
    }

    pub(in crate::cli::tui) fn remembered(variant: Variant, context: &Context, common: &Settings) -> Self {
        // Ignore an unreadable file here. It is reported when the choices are saved to it.
        let known = context.choices_file.as_deref().and_then(|path| Choices::load(path, variant).ok()?);
        let Choices { level, rules } = known.unwrap_or(Choices::usual(variant));
        Self::new(&Settings { level: Some(level), ..common.clone() }, rules)
    }

    fn new(settings: &Settings, rules: Rules) -> Self {
        let usual: &[u16] = match rules.variant {
            Variant::TidleyWink => &[0, 3, 5, 10],
            Variant::AllFives | Variant::AllThrees => &[0, 15, 31, 61],
            _ => &[0, 30, 50, 100],
        };
        let mut targets = [usual, &[rules.target]].concat();
        targets.sort_unstable();
        targets.dedup();
        Self { level: LevelChoice::new(settings), rules, targets }
    }

    pub(super) fn plan(&self) -> NewGame<Match> {
        choices::new_game(self.rules, self.level.settings())
    }

    fn seat_choices(&self) -> Vec<u8> {
        let mut seats = self.rules.variant.seat_choices().to_vec();
        seats.sort_unstable();
        seats
    }
}

impl Setup for DominoSetup {
    fn rows(&self) -> Vec<FormRow> {
        let (rules, seats) = (self.rules, self.seat_choices());
        let sides = match rules.partner_of(0) {
            Some(_) => "You and a computer partner against two more",
            None => "You against the computer in every other seat",
        };
        let goal = match rules.target {
            0 => "One hand is the game".into(),
            target if rules.variant == Variant::TidleyWink => format!("The first to win {target} hands"),
            target => format!("The first to {target} points"),
        };
        let seated = seats.iter().position(|&count| usize::from(count) == rules.seats().len()).unwrap_or_default();
        let targets =
            self.targets.iter().map(|&target| if target == 0 { "One hand".into() } else { target.to_string() });
        let target = self.targets.iter().position(|&target| target == rules.target).unwrap_or_default();
        vec![
            self.level.row(),
            FormRow::new("Players", seats, seated, sides),
            FormRow::new("Play to", targets, target, goal),
        ]
    }

    fn choose(&mut self, row: usize, option: usize) {
        let (mut seats, mut target) = (self.rules.seats().len(), self.rules.target);
        match row {
            0 => self.level.choose(option),
            1 => seats = self.seat_choices()[option].into(),
            _ => target = self.targets[option],
        }
        self.rules = Rules::new(self.rules.variant, Some(seats), Some(target.into())).unwrap_or(self.rules);
    }

    fn remember(&self, choices_file: &Path) -> anyhow::Result<()> {
        Choices { level: self.level.level.unwrap_or(DEFAULT_LEVEL), rules: self.rules }.store(choices_file)
    }

    fn open(&self, context: &Context) -> Result<Box<dyn Pane>, SettingsError> {
        let game = game_match::Match::new(self.plan(), context.store(None))?;
        PlayPane::<DominoView>::boxed(game, context.clone())
    }
}
