//! How one kind of game is shown and handled on the full screen.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::setup::{Context, Setup};
use crate::cli::prompt::Advice;
use crate::cli::tui::canvas::Canvas;
use crate::cli::tui::chrome::Message;
use crate::cli::tui::pane::{Button, Pane, Pointer};
use crate::engine::{Settings, SettingsError};
use crate::game::GameState;
use crate::play::game_match::NewGame;
use crate::play::session::Session;
use crate::playable::Playable;

/// What came of a key or a click.
pub(in crate::cli) enum Reaction<A> {
    /// It means nothing to the view.
    Ignored,
    Handled,
    /// A step towards an action: what was said before it is stale.
    Advanced,
    Act(A),
    /// With the reason.
    Refused(String),
    /// It would act, but it is no person's turn.
    OutOfTurn,
}

type Action<V> = <<V as TableView>::Table as GameState>::Action;

pub(in crate::cli) trait TableView: Sized + 'static {
    type Table: Playable;
    type Setup: Setup;

    /// The card of keys.
    const HELP: &'static [(&'static str, &'static str)];

    /// How many of the latest reports stay on the screen.
    const LATEST_NEWS: usize = 4;

    /// `opponent` says how much of the machine hints may use.
    fn new(opponent: &Settings) -> Result<Self, SettingsError>;

    /// The menu's choices, as they were for `last`.
    fn setup(last: &NewGame<Self::Table>) -> Self::Setup;

    fn plan(setup: &Self::Setup) -> NewGame<Self::Table>;

    /// Forgets what belonged to the last position. The new one may be `one_move_on` from it.
    fn follow(&mut self, one_move_on: bool);

    /// Takes in finished work without waiting for any, and returns what there is to say.
    fn tick(&mut self, session: &Session<Self::Table>) -> Option<String>;

    /// Whether something moves, or is awaited.
    fn is_busy(&self, session: &Session<Self::Table>) -> bool;

    /// Whether the computer must wait, because the user has yet to take in what has happened.
    fn holds_play(&self, _session: &Session<Self::Table>) -> bool {
        false
    }

    /// What to say instead of the news, while the view shows an earlier moment than the game has reached.
    fn catching_up(&self, _session: &Session<Self::Table>) -> Option<Vec<Message>> {
        None
    }

    /// Draws between the first row and the last, and returns the room for messages. `None` if it doesn't fit.
    fn draw(&mut self, session: &Session<Self::Table>, canvas: &mut Canvas<'_>) -> Option<Rect>;

    /// What the heading says after the rules.
    fn fact(&self, session: &Session<Self::Table>) -> Option<String>;

    /// What to say to the person whose turn it is.
    fn prompt(&self, session: &Session<Self::Table>) -> Option<Message>;

    /// The first button on a person's turn.
    fn button(&self, session: &Session<Self::Table>) -> Button;

    /// It has each key before the pane does.
    fn press(&mut self, session: &Session<Self::Table>, key: KeyCode) -> Reaction<Action<Self>>;

    fn point(&mut self, session: &Session<Self::Table>, pointer: Pointer) -> Reaction<Action<Self>>;

    /// Begins work on a hint, or switches the scores on or off.
    fn advise(&mut self, advice: Advice);

    /// A pane that looks back over the game, or the reason why there is none.
    fn review(session: &Session<Self::Table>, context: &Context) -> Result<Box<dyn Pane>, String>;
}
