//! The six domino games of *Every Boy's Book*, played by determinization: sample the hidden hands, then search.
//!
//! - Rules: `tile`, `turn`, `ends` (move generation), `board` (public state), `position` (all hands face up),
//!   `rules` (the variants), `contest` (a match), `legality` (why a turn is refused).
//! - Inference: `history` (the turns so far), `knowledge` (one seat's information set), `deals` (counting and
//!   indexing the consistent deals).
//! - Search: `search` (the root), `sampling` (threads and statistics), `policy` (rollouts), `solver` (negamax),
//!   `aim` (the objective), `computer` (settings and levels).
//! - For people: `coach` (hints), `review`, `narrator` (messages), `layout` (tiles on the table).
//! - For the commands: `playable`, `notation`.

pub(crate) mod aim;
pub(crate) mod board;
#[cfg(feature = "cli")]
pub(crate) mod coach;
#[cfg(feature = "cli")]
pub(crate) mod computer;
pub(crate) mod contest;
pub(crate) mod deals;
mod ends;
pub(crate) mod history;
pub(crate) mod knowledge;
pub(crate) mod layout;
pub(crate) mod legality;
#[cfg(feature = "cli")]
pub(crate) mod narrator;
pub(crate) mod notation;
#[cfg(feature = "cli")]
mod playable;
pub(crate) mod policy;
pub(crate) mod position;
#[cfg(feature = "cli")]
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod sampling;
pub(crate) mod search;
mod solver;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tile;
pub(crate) mod turn;
