//! What a line is, before anything of it is parsed.

use super::board::strip_word;
use super::scan::Scan;
use super::setup;

/// Whether `line` holds a board or a list of moves.
pub(super) fn holds_record(line: &str) -> bool {
    setup::find(line).is_some() || Scan::of(line).is_game()
}

pub(super) fn is_comment(line: &str) -> bool {
    // The serial numbers in an email's head can look like moves.
    let marks = ["%", "#", ";", "//", "Message-ID:", "In-Reply-To:", "References:", "Received:", "Content-Type:"];
    let is_row = || line.strip_prefix(';').is_some_and(|cells| cells.trim_start_matches(';').contains(';'));
    marks.iter().any(|mark| strip_word(line, mark).is_some()) && !is_row()
}
