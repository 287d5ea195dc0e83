//! Making the opening book and the balanced openings for tournaments.

pub(crate) mod openings;
