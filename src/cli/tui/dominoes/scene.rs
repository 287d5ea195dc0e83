//! The data for one frame. It holds no tile that the viewer may not see.

use crate::dominoes::contest::Hand;
use crate::dominoes::history::Scores;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::position::{Ending, Hands};
use crate::dominoes::search::Findings;
use crate::dominoes::turn::Turn;

/// The list IDs of the click targets.
pub(super) const HAND_TILES: usize = 0;
pub(super) const ENDS: usize = 1;
pub(super) const OPTIONS: usize = 2;

pub(super) struct Scene<'a> {
    pub(super) known: Knowledge,
    /// How the hand ended, and the tiles that everyone still holds. `None` until it is over.
    pub(super) showdown: Option<(Ending, Hands)>,
    pub(super) scores: Scores,
    /// Whether the viewer may play now.
    pub(super) can_play: bool,
    /// The turns that the cursor's tile can make, or the one among them that is chosen.
    pub(super) pointed: Vec<Turn>,
    pub(super) findings: Option<&'a Findings>,
}

impl Scene<'_> {
    pub(super) fn of(hand: &Hand, viewer: usize) -> Self {
        let showdown = hand.settlement().map(|settlement| (settlement.ending, *hand.position.hands()));
        Self { showdown, scores: hand.scores(), ..Self::known(hand.seen_by(viewer)) }
    }

    pub(super) fn known(known: Knowledge) -> Self {
        let scores = known.history.running_scores();
        Self { known, showdown: None, scores, can_play: false, pointed: Vec::new(), findings: None }
    }
}
