//! What all games share: `GameState` (seats and observations), `Game` (two colours, perfect information), scores, and
//! game records.

mod colour;
mod errors;
pub(crate) mod notes;
mod open_game;
mod record;
mod score;
mod state;
mod value;
pub(crate) mod variations;

pub use colour::{Colour, Outcome};
pub(crate) use errors::error_with_kind;
pub use errors::{MoveError, MoveErrorKind, ParseError, ParseErrorKind};
pub use open_game::Game;
pub(crate) use open_game::digest_of;
pub use record::Record;
pub use score::Score;
pub use state::{GameState, Seat, Side};
pub use value::{Certainty, Value};
