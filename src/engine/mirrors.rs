//! Moves that are mirror images are one move, though their searches stray apart through the table and the pruning.

use crate::game::Game;
use crate::search::{Analysis, Line};

/// Follows each line with its own images, in place of what the search found for them.
pub(super) fn scored_alike<G: Game>(position: &G, mut analysis: Analysis<G::Move>) -> Analysis<G::Move> {
    let mut lines: Vec<Line<G::Move>> = Vec::new();
    for line in &analysis.lines {
        for moves in [line.moves.clone()].into_iter().chain(position.images_of(&line.moves)) {
            if lines.iter().all(|earlier| earlier.moves[0] != moves[0]) {
                lines.push(Line::new(moves, line.value()));
            }
        }
    }
    lines.truncate(analysis.lines.len());
    analysis.lines = lines;
    analysis
}
