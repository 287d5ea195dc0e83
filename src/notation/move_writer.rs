//! Numbered moves in lines of even width, as PGN, PDN and saved games have them.

use crate::game::Game;
use crate::text::printable;

const LINE_WIDTH: usize = 80;

/// Appends `1. f5 d6 2. c3` to a text, or `1... d6` if the side that moves second begins.
pub(crate) struct MoveWriter<'a> {
    out: &'a mut String,
    line_start: usize,
    /// Even for a move of the side that begins a game.
    ply: usize,
    /// Whether the move before stands straight before the next, which then needs no number of its own.
    in_step: bool,
    /// Whether the next move begins a variation.
    opens: bool,
}

/// Where a line goes on after a variation.
pub(super) struct Resumption(usize);

impl<'a> MoveWriter<'a> {
    /// Begins with the move to be played in `start`. `out` is empty or ends in a newline.
    pub(crate) fn new<G: Game>(start: &G, out: &'a mut String) -> Self {
        let ply = usize::from(start.to_move() != G::start(start.rules()).to_move());
        Self { line_start: out.len(), out, ply, in_step: false, opens: false }
    }

    /// Adds the next move, which stays on one line with its number.
    pub(crate) fn play(&mut self, spelt: &str) {
        let (number, is_reply) = (self.ply / 2 + 1, self.ply % 2 == 1);
        let dots = if is_reply { (!self.in_step).then_some("... ") } else { Some(". ") };
        let bracket = std::mem::take(&mut self.opens).then_some('(');
        self.word(|out| {
            out.extend(bracket);
            if let Some(dots) = dots {
                push_number(number, out);
                out.push_str(dots);
            }
            out.push_str(spelt);
        });
        (self.ply, self.in_step) = (self.ply + 1, true);
    }

    /// Adds a judgement of the last move, by its number in PGN.
    pub(super) fn mark(&mut self, mark: u8) {
        self.word(|out| out.push_str(&format!("${mark}")));
    }

    /// Adds a comment, unless it is empty. It stays a comment, whatever it holds.
    pub(super) fn comment(&mut self, text: &str) {
        let words: Vec<String> = text.split_whitespace().map(|word| printable(word).replace('}', ")")).collect();
        // At the start of a line these would be taken for an email's quote mark, a tag, or JSON.
        let mut parts = words.chunk_by(|_, next| next.starts_with(['>', '['])).peekable();
        let mut opening = if text.trim_start().starts_with('"') { "{ " } else { "{" };
        while let Some(part) = parts.next() {
            let closing = if parts.peek().is_none() { "}" } else { "" };
            self.word(|out| out.extend([std::mem::take(&mut opening), &part.join(" "), closing]));
            self.in_step = false;
        }
    }

    /// Begins an alternative to the last move.
    pub(super) fn open_variation(&mut self) -> Resumption {
        (self.ply, self.in_step, self.opens) = (self.ply - 1, false, true);
        Resumption(self.ply + 1)
    }

    pub(super) fn close_variation(&mut self, Resumption(ply): Resumption) {
        if self.out.len() - self.line_start >= LINE_WIDTH {
            self.word(|out| out.push(')'));
        } else {
            self.out.push(')');
        }
        (self.ply, self.in_step) = (ply, false);
    }

    /// Ends the moves with `result` and a newline.
    pub(crate) fn finish(mut self, result: &str) {
        self.word(|out| out.push_str(result));
        self.out.push('\n');
    }

    /// Adds what `write` writes, on a new line if it doesn't fit on this one.
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        if gap == self.line_start {
            return write(self.out);
        }
        self.out.push(' ');
        write(self.out);
        if self.out.len() - self.line_start > LINE_WIDTH {
            self.out.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }
}

/// An archive has millions of move numbers, and `write!` is slow with each.
fn push_number(number: usize, out: &mut String) {
    if number >= 10 {
        push_number(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::{Position, Rules};

    fn written(start: &Position, moves: &[&str]) -> String {
        let mut text = String::new();
        let mut writer = MoveWriter::new(start, &mut text);
        moves.iter().for_each(|spelt| writer.play(spelt));
        writer.finish("*");
        text
    }

    #[test]
    fn a_reply_is_numbered_only_when_it_comes_first() {
        let start = Position::start(Rules::Modern);
        assert_eq!(written(&start, &["f5", "d6", "c3"]), "1. f5 d6 2. c3 *\n");
        assert_eq!(written(&start.after(start.parse_move("f5").unwrap()), &["d6", "c3"]), "1... d6 2. c3 *\n");
        assert_eq!(written(&start, &[]), "*\n");
    }

    #[test]
    fn a_line_is_filled_and_a_number_stays_with_its_move() {
        let start = Position::start(Rules::Modern);
        let long = "x".repeat(74);
        assert_eq!(written(&start, &[&long, "d6", "c3"]), format!("1. {long} d6\n2. c3 *\n"));
        assert_eq!(written(&start, &[&long[3..], "d6", "c3"]), format!("1. {} d6\n2. c3 *\n", &long[3..]));
    }
}
