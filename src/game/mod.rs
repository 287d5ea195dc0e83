//! What a game is, whichever it is: seats and observations, the open game of two colours, and records of play.

mod colour;
mod digest;
mod errors;
pub(crate) mod notes;
mod open_game;
mod record;
mod score;
mod state;
mod value;
pub(crate) mod variations;

pub use colour::{Colour, Outcome};
pub(crate) use digest::digest_of;
pub(crate) use errors::error_with_kind;
pub use errors::{MoveError, MoveErrorKind, ParseError, ParseErrorKind};
pub use open_game::Game;
pub use record::Record;
pub use score::Score;
pub use state::{GameState, Seat, Side};
pub use value::{Certainty, Value};
