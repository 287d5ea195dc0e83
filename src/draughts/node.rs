//! A position in a search, with as much of its past as the draw rules need.

use super::bits::Bits;
use super::board::Step;
use super::draws::Counters;
use super::laws::{Move, State};
use super::position::Position;
use super::variant::Variant;
use crate::search::table::hash;
use crate::search::tree::Key;

/// The longest cycle, in plies, that the search sees as a repetition.
const REMEMBERED_PLIES: usize = 8;
/// Each side must move away and back.
const SHORTEST_CYCLE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Node<V> {
    pub(super) state: State<V>,
    pub(super) counters: Counters,
    /// From the root.
    pub(super) ply: i32,
    /// The `Step::ends` of the move that led here.
    pub(super) last_ends: u16,
    /// The pieces of the side to move on the boards before this one, the latest first,
    /// back to the root or to the last capture or man's move. The rest are 0.
    recent: [Bits; REMEMBERED_PLIES],
}

impl<V: Variant> Node<V> {
    pub(super) fn root(position: &Position<V>) -> Self {
        Self { state: position.state, counters: position.counters, ply: 0, last_ends: 0, recent: [0; _] }
    }

    #[inline(always)]
    pub(super) fn after(&self, legal_move: Move<V>) -> Self {
        let state = self.state.after(legal_move);
        let counters = self.counters.advanced(&self.state.board, &state.board);
        let mut recent = [0; REMEMBERED_PLIES];
        if counters.idle > 0 {
            recent[0] = self.state.board.own;
            recent[1..].copy_from_slice(&self.recent[..REMEMBERED_PLIES - 1]);
        }
        Self { state, counters, ply: self.ply + 1, last_ends: legal_move.step().map_or(0, Step::ends), recent }
    }

    /// A board, its kings and its counters don't fit two words. Positions that differ only in
    /// where men stand never share a key; any other two do by a chance of about 1 in 2¹²⁸.
    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        let neglect = self
            .state
            .neglect()
            .map_or(0, |neglect| (neglect.from.number() << 8 | neglect.to.number()) << 1 | u32::from(neglect.crowned));
        let board = &self.state.board;
        // Only English draughts has neglects, and only Polish fills more than 16 bits of urgency.
        let history = u64::from(neglect) << 16 | u64::from(self.counters.urgency::<V>());
        let rest = board.kings | (board.to_move as u64) << 63;
        [board.own ^ hash([rest, history]), board.opponent ^ hash([history, rest])]
    }

    /// Only kings have moved, one side's at a time, so two neighbours in `recent` are a whole board.
    #[inline(always)]
    pub(super) fn repeats(&self) -> bool {
        let board = &self.state.board;
        self.recent[SHORTEST_CYCLE - 2..].as_chunks().0.contains(&[board.opponent, board.own])
    }

    /// Whether the board is the root's, seen again.
    #[inline(always)]
    pub(super) fn repeats_root(&self) -> bool {
        let (board, ply) = (&self.state.board, self.ply as usize);
        ply >= SHORTEST_CYCLE && self.recent.get(ply - 2..ply) == Some(&[board.opponent, board.own])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::draughts::tests::random_games;
    use crate::draughts::{English, Polish};

    /// Follows random games down the tree, and returns how many repetitions it met.
    fn keys_and_repetitions_are_right<V: Variant>(rules: &str) -> usize {
        let (mut named, mut repetitions) = (HashMap::new(), 0);
        for game in random_games::<V>(rules, 300) {
            let mut node = Node::root(game.start());
            for (position, played) in game.steps() {
                let board = position.state.board;
                let repeats = position.earlier.iter().rev().take(REMEMBERED_PLIES).any(|&earlier| earlier == board);
                assert_eq!(node.repeats(), repeats, "{position}");
                repetitions += usize::from(repeats);
                let identity = (board, node.state.neglect(), node.counters.urgency::<V>());
                assert!(*named.entry(node.key()).or_insert(identity) == identity, "{position}");
                node = node.after(played);
            }
        }
        repetitions
    }

    #[test]
    fn repetitions_are_found_exactly_and_no_two_positions_of_random_games_share_a_key() {
        assert!(keys_and_repetitions_are_right::<English>("modern") > 0);
        assert!(keys_and_repetitions_are_right::<English>("huffing") > 0);
        keys_and_repetitions_are_right::<Polish>("modern");
    }
}
