//! How far a shallow search's score lies from a deep one's.

use crate::game::Score;
use crate::search::tree::Depth;

pub(crate) struct ErrorModel;

impl ErrorModel {
    pub(crate) fn deviation(&self, _empties: u32, _shallow: Depth, _deep: Depth) -> Score {
        Score::whole(4)
    }
}
