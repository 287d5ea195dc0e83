//! Growing the book by drop-out expansion: good lines are followed deep, and
//! the worse a line is, the sooner it drops out of the book.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::{Engine, Request};
use crate::game::{Game, Score};
use crate::reversi::board::Board;
use crate::reversi::book::{Book, key};
use crate::reversi::{Move, Position, Record, Rules};

/// Each ply costs 0.5 discs, so a line that gives away 1 disc is followed 2 plies less far than the best.
const COST_OF_A_PLY: Score = Score(Score::UNIT / 2);

/// The cheapest path from a position out of the book. Its cost counts plies and discs given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Exit {
    cost: Score,
    /// Which of the position's moves it begins with.
    choice: usize,
}

/// Tracks where the book should grow next. Adding a position changes only the exits of its ancestors.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    /// For each position in the book; `None` if its lines all end in a pass or the end of the game.
    exits: HashMap<Board, Option<Exit>>,
    /// For each board, in the book or just outside it, the positions with a move to it.
    parents: HashMap<Board, Vec<Board>>,
}

impl Frontier {
    pub(crate) fn of(book: &Book) -> Self {
        let mut frontier = Self::default();
        for key in book.keys_fullest_first() {
            frontier.link(book, key);
            frontier.exits.insert(key, frontier.cheapest_exit(book, key));
        }
        frontier
    }

    /// Searches the position at the end of the cheapest exit, and adds it to `book` with its `width` best moves.
    /// Returns false, with the book unchanged, if there is none or `stop` cut the search short.
    pub(crate) fn grow(
        &mut self,
        book: &mut Book,
        engine: &mut Engine<Position>,
        width: usize,
        stop: &AtomicBool,
    ) -> bool {
        let Some(line) = self.next_line(book) else { return false };
        let request = Request { lines: width, stop: Some(stop), ..Request::default() };
        let analysis = engine.search_both_parities(line.last(), &request);
        if stop.load(Ordering::Relaxed) {
            return false;
        }
        self.add(book, line, analysis.lines.iter().map(|line| (line.moves[0], line.score)));
        true
    }

    fn next_line(&self, book: &Book) -> Option<Record> {
        let start = Record::new(Position::start(Rules::Modern));
        let Some(mut entry) = book.entry(key(start.last())) else { return Some(start) };
        loop {
            let choice = &entry.choices[self.exits[&key(entry.line.last())]?.choice];
            let Some(next) = book.entry(choice.leads_to) else {
                let mut line = entry.line.clone();
                line.push(choice.legal_move);
                return Some(line);
            };
            entry = next;
        }
    }

    /// Adds a position, and backs up its score and exit a ply at a time until nothing changes. Returns how many
    /// positions were visited.
    fn add(&mut self, book: &mut Book, line: Record, moves: impl IntoIterator<Item = (Move, Score)>) -> usize {
        let added = key(line.last());
        book.add(line, moves);
        self.link(book, added);
        let (mut stale, mut visited) = (BTreeSet::from([added]), 0);
        while !stale.is_empty() {
            for key in std::mem::take(&mut stale) {
                visited += 1;
                let old_score = book[key].score();
                book.back_up(key);
                let exit = self.cheapest_exit(book, key);
                if self.exits.insert(key, exit) != Some(exit) || book[key].score() != old_score {
                    stale.extend(self.parents.get(&key).into_iter().flatten());
                }
            }
        }
        visited
    }

    fn link(&mut self, book: &Book, parent: Board) {
        for choice in &book[parent].choices {
            self.parents.entry(choice.leads_to).or_default().push(parent);
        }
    }

    /// The cheapest exit from `key`. The exits of its children must be up to date.
    fn cheapest_exit(&self, book: &Book, key: Board) -> Option<Exit> {
        let entry = &book[key];
        let exits = entry.choices.iter().enumerate().filter_map(|(index, choice)| {
            let beyond = match self.exits.get(&choice.leads_to) {
                Some(exit) => exit.as_ref()?.cost,
                None if entry.line.last().after(choice.legal_move).legal_squares() != 0 => Score::ZERO,
                None => return None,
            };
            Some(Exit { cost: COST_OF_A_PLY + entry.score() - choice.backed_up + beyond, choice: index })
        });
        exits.min()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn gap(entries: &str) -> String {
        let book = format!("reverses book 1\n{entries}").parse().unwrap();
        Frontier::of(&book).next_line(&book).unwrap().transcript()
    }

    #[test]
    fn the_best_line_is_followed_until_its_length_outweighs_a_mistake() {
        assert_eq!(gap(""), "");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6"), "f5d6");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6\nf5d6 c3:0"), "f5d6c3");
        assert_eq!(gap("start f5:0\nf5 d6:0 f6:-0.75 f4:-6\nf5d6 c3:0\nf5d6c3 d3:0"), "f5f6");
    }

    /// A book with random scores, its frontier, and how many positions were visited in growing it.
    fn grown(positions: usize) -> (Book, Frontier, usize) {
        let mut random = ChaCha8Rng::seed_from_u64(1887);
        let (mut book, mut frontier, mut visited) = (Book::default(), Frontier::default(), 0);
        while book.len() < positions {
            let line = frontier.next_line(&book).unwrap();
            let moves = line.last().legal_moves().into_iter().take(3);
            let scored = moves.map(|legal_move| (legal_move, Score(random.random_range(-8..8) * Score::UNIT / 4)));
            visited += frontier.add(&mut book, line, scored);
        }
        (book, frontier, visited)
    }

    #[test]
    fn backing_up_along_the_way_gives_what_reading_the_book_afresh_does() {
        let (book, frontier, _) = grown(2000);
        assert!(frontier.parents.values().any(|parents| parents.len() > 1), "no transposition was met");
        let afresh: Book = book.to_string().parse().unwrap();
        assert!(book.keys_fullest_first().into_iter().all(|key| book[key].score() == afresh[key].score()));
        assert!(frontier.exits == Frontier::of(&afresh).exits);
    }

    #[test]
    fn ten_times_the_positions_take_little_more_than_ten_times_the_work() {
        // The lines also grow a few plies longer.
        let (small, large) = (grown(500).2, grown(5000).2);
        assert!(large < 20 * small, "{small} and {large}");
    }
}
