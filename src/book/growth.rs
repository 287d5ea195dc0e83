//! Growing the book by drop-out expansion: good lines are followed deep, and
//! the worse a line is, the sooner it drops out of the book.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::{Engine, Request};
use crate::game::{Game, Score};
use crate::reversi::Record;
use crate::reversi::book::{Book, key};
use crate::reversi::{Move, Position, Rules};

/// A line that gives away one disc is followed two plies less far than the best.
const COST_OF_A_PLY: Score = Score(Score::UNIT / 2);

/// Searches the most deserving position that `book` lacks, and adds its `width` best moves.
/// Returns false, with the book unchanged, if there is none or `stop` cut the search short.
pub(crate) fn grow(book: &mut Book, engine: &mut Engine<Position>, width: usize, stop: &AtomicBool) -> bool {
    let Some(line) = cheapest_gap(book) else { return false };
    let analysis = engine.search(line.last(), &Request { lines: width, stop: Some(stop), ..Request::default() });
    if stop.load(Ordering::Relaxed) {
        return false;
    }
    book.add(line, analysis.lines.iter().map(|line| (line.moves[0], line.score)));
    book.back_up();
    true
}

/// The line out of the book that costs least, in plies and in discs given away. This is Dijkstra's search.
fn cheapest_gap(book: &Book) -> Option<Record> {
    let start = Record::new(Position::start(Rules::Modern));
    let Some(root) = book.entry(key(start.last())) else { return Some(start) };
    // Each step is a choice in an entry; the queue holds its place here.
    let mut steps = Vec::new();
    let mut queue = BinaryHeap::new();
    let mut seen = HashSet::new();
    let mut reached = Some((root, Score::ZERO));
    loop {
        if let Some((entry, cost)) = reached {
            for choice in &entry.choices {
                queue.push(Reverse((cost + COST_OF_A_PLY + entry.score() - choice.backed_up, steps.len())));
                steps.push((entry, choice));
            }
        }
        let Reverse((cost, place)) =
            std::iter::from_fn(|| queue.pop()).find(|Reverse((_, place))| seen.insert(steps[*place].1.leads_to))?;
        let (entry, choice) = steps[place];
        reached = book.entry(choice.leads_to).map(|next| (next, cost));
        if reached.is_none() && has_a_square_to_play(&entry.line, choice.legal_move) {
            let mut line = entry.line.clone();
            line.push(choice.legal_move);
            return Some(line);
        }
    }
}

fn has_a_square_to_play(line: &Record, next: Move) -> bool {
    line.last().after(next).legal_squares() != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(entries: &str) -> String {
        cheapest_gap(&format!("reverses book 1\n{entries}").parse().unwrap()).unwrap().transcript()
    }

    #[test]
    fn the_best_line_is_followed_until_its_length_outweighs_a_mistake() {
        assert_eq!(gap(""), "");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6"), "f5d6");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6\nf5d6 c3:0"), "f5d6c3");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6\nf5d6 c3:0\nf5d6c3 d3:0"), "f5f6");
    }
}
