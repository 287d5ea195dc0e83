//! Writes numbered moves in wrapped lines, for PGN, PDN and saved games.

use super::{tags, tidy};
use crate::game::Game;
use crate::text::printable_lines;

const LINE_WIDTH: usize = 80;

/// Appends `1. f5 d6 2. c3` to a text, or `1... d6` if the side that moves second begins.
pub(crate) struct MoveWriter<'a> {
    out: &'a mut String,
    line_start: usize,
    /// Even for a move of the side that begins a game.
    ply: usize,
    /// Whether the next move directly follows the last, so that a reply needs no `1...` number.
    in_step: bool,
    /// Whether the next word begins a variation.
    opens: bool,
    /// Where the last move ends in `out`, so that an annotation mark can be attached to it.
    move_end: usize,
}

/// The ply at which the parent line resumes after a variation.
pub(super) struct ResumePoint(usize);

impl<'a> MoveWriter<'a> {
    /// Begins with the move to be played in `start`. `out` is empty or ends in a newline.
    pub(crate) fn new<G: Game>(start: &G, out: &'a mut String) -> Self {
        let ply = usize::from(start.to_move() != G::start(start.rules()).to_move());
        Self { line_start: out.len(), out, ply, in_step: false, opens: false, move_end: 0 }
    }

    /// Gives the first move another number than 1.
    pub(super) fn begin_at(&mut self, number: u32) {
        self.ply += 2 * (number.max(1) as usize - 1);
    }

    /// Adds the next move, which stays on one line with its number.
    pub(crate) fn play(&mut self, spelt: &str) {
        let (number, is_reply) = (self.ply / 2 + 1, self.ply % 2 == 1);
        let dots = if is_reply { (!self.in_step).then_some("... ") } else { Some(". ") };
        self.word(|out| {
            if let Some(dots) = dots {
                push_number(number, out);
                out.push_str(dots);
            }
            out.push_str(spelt);
        });
        (self.ply, self.in_step, self.move_end) = (self.ply + 1, true, self.out.len());
    }

    /// Adds an annotation mark to the last move. Returns whether it could: PDN's `*` and `+` must touch their move.
    pub(super) fn mark(&mut self, mark: &str) -> bool {
        let must_touch = mark.chars().all(|c| matches!(c, '*' | '+'));
        match self.move_end == self.out.len() {
            true if must_touch || mark.starts_with(['!', '?', '(']) => self.out.push_str(mark),
            false if must_touch => return false,
            _ => self.word(|out| out.push_str(mark)),
        }
        true
    }

    /// Adds a comment with its line breaks, unless it is empty. Whatever the text, it is read back as a comment.
    pub(super) fn comment(&mut self, text: &str) {
        let text = printable_lines(text);
        if text.is_empty() {
            return;
        }
        // Braces can't hold a `}`, and a reader ends them at a tag that begins a line.
        if text.contains('}') || text.lines().skip(1).any(|line| tags::begins(&tidy::tidied(tidy::unquoted(line)))) {
            self.word(|_| {});
            self.end_line();
            text.lines().for_each(|line| self.out.extend([format!("; {line}").trim_end(), "\n"]));
            (self.line_start, self.in_step) = (self.out.len(), false);
        } else {
            // At the start of a line, `{"` would be taken for JSON.
            self.text(&format!("{{{}{text}}}", if text.starts_with('"') { " " } else { "" }));
        }
    }

    /// Adds text that is already valid movetext, and may take several lines.
    pub(super) fn text(&mut self, text: &str) {
        let text = printable_lines(text);
        let (first, more) = text.split_at(text.find('\n').unwrap_or(text.len()));
        self.word(|out| out.push_str(first));
        self.out.push_str(more);
        self.line_start = more.rfind('\n').map_or(self.line_start, |last| self.out.len() - more.len() + last + 1);
        self.in_step = false;
    }

    /// Begins an alternative to the last move.
    pub(super) fn open_variation(&mut self) -> ResumePoint {
        (self.ply, self.in_step, self.opens) = (self.ply - 1, false, true);
        ResumePoint(self.ply + 1)
    }

    pub(super) fn close_variation(&mut self, ResumePoint(ply): ResumePoint) {
        if self.out.len() - self.line_start >= LINE_WIDTH {
            self.word(|out| out.push(')'));
        } else {
            self.out.push(')');
        }
        (self.ply, self.in_step) = (ply, false);
    }

    /// Ends the moves with `result` and a newline.
    pub(crate) fn finish(mut self, result: &str) {
        if !result.is_empty() {
            self.word(|out| out.push_str(result));
        }
        self.end_line();
    }

    /// Adds what `write` writes, on a new line if it doesn't fit on this one.
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        if gap > self.line_start {
            self.out.push(' ');
        }
        if std::mem::take(&mut self.opens) {
            self.out.push('(');
        }
        write(self.out);
        if gap > self.line_start && self.out.len() - self.line_start > LINE_WIDTH {
            self.out.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }

    fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.extend((self.out.len() > self.line_start).then_some('\n'));
        self.line_start = self.out.len();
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
