//! The lines that a player means to play with one colour.

use std::collections::HashSet;

use crate::game::{Colour, Game, Record};
use crate::notation::Reading;

/// Every line of a game from its start: the main one and each variation. They have no tags.
pub(crate) fn lines_of<G: Game>(reading: &Reading<G>) -> Vec<Record<G>> {
    let tree = reading.to_tree();
    let ends = tree.nodes().filter(|&node| tree.children(node).is_empty());
    ends.map(|end| tree.record_to(end)).collect()
}

pub(crate) struct Repertoire<G: Game> {
    pub(crate) colour: Colour,
    /// Each ends with a move of that colour, and none is the beginning of another.
    pub(crate) lines: Vec<Record<G>>,
    /// The lines that end with the opponent's move, without that move.
    pub(super) loose_ends: Vec<Record<G>>,
    /// The positions that the colour's moves lead to.
    prepared: HashSet<u64>,
}

impl<G: Game> Repertoire<G> {
    pub(crate) fn new(lines: impl IntoIterator<Item = Record<G>>, colour: Colour) -> Self {
        let is_own = |position: &G| position.to_move() == colour && position.forced_pass().is_none();
        let (mut prepared, mut beginnings, mut cut) = (HashSet::new(), HashSet::new(), Vec::new());
        let mut loose_ends = Vec::new();
        for line in lines {
            let (mut so_far, mut asked) = (Record::new(line.start().clone()), None);
            for (position, next) in line.steps() {
                so_far.push(next);
                if is_own(&position) {
                    prepared.insert(so_far.last().canonical().digest());
                    beginnings.extend(asked.replace(so_far.clone()).as_ref().map(name_of));
                }
            }
            cut.extend(asked);
            let before_last = line.moves_played().checked_sub(1).and_then(|count| line.cut_after(count));
            loose_ends.extend(before_last.filter(|before| before.last().to_move() != colour));
        }
        cut.retain(|line| beginnings.insert(name_of(line)));
        Self { colour, lines: cut, loose_ends, prepared }
    }

    /// Whether the repertoire has a move in `position`, or needs none there.
    pub(crate) fn answers(&self, position: &G) -> bool {
        position.legal_moves().is_empty() || position.forced_pass().is_some() || !self.moves(position).is_empty()
    }

    /// The colour's moves in `position`. Of mirror images there is only one.
    pub(crate) fn moves(&self, position: &G) -> Vec<G::Move> {
        let (mut moves, mut seen) = (position.legal_moves(), HashSet::new());
        moves.retain(|&next| {
            self.reaches(&position.after(next)) && seen.insert(position.after(next).canonical().digest())
        });
        moves
    }

    /// Whether some line reaches `position`, or a mirror image of it, by a move of the colour.
    pub(crate) fn reaches(&self, position: &G) -> bool {
        self.prepared.contains(&position.canonical().digest())
    }
}

/// Text that tells a line from all others.
pub(crate) fn name_of<G: Game>(line: &Record<G>) -> String {
    format!("{} {}", line.start(), line.transcript())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{Reader, Source};
    use crate::reversi::Position;

    #[test]
    fn each_line_ends_with_an_own_move_and_is_asked_once() {
        let text = "1. f5 d6 (1... f6 2. e6 f4) 2. c3 d3 (2... g5) *\n\n1. f5 d6 2. c3 *\n\n1. f5 *\n";
        let lines = |colour| {
            let readings = Reader::<Position>::new(Source::new(text.as_bytes(), None), None);
            let repertoire = Repertoire::new(readings.flat_map(|reading| lines_of(&reading.unwrap())), colour);
            let mut lines: Vec<_> = repertoire.lines.iter().map(Record::transcript).collect();
            lines.sort();
            lines
        };
        assert_eq!(lines(Colour::Black), ["f5d6c3", "f5f6e6"]);
        assert_eq!(lines(Colour::White), ["f5d6c3d3", "f5d6c3g5", "f5f6e6f4"]);
    }
}
