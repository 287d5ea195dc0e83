//! Finds board strings among the arguments before clap parses them. A board often begins with dashes, like a flag.
//! Unquoted, it arrives as 2 arguments (cells and side to move) or 9 (8 rows and the side).

use std::ffi::OsString;

const CELLS: &str = "-._XxOo*BbWw01";

/// Joins each board into one argument, with a leading space if clap would take it for a flag.
pub(super) fn join_board_args(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.into_iter().peekable();
    let mut words = Vec::new();
    while let Some(mut word) = arguments.next() {
        let text = word.to_string_lossy().into_owned();
        let board = text.strip_prefix("--from=").unwrap_or(&text);
        if is_board(board) {
            let mut cells = board.len();
            while let Some(row) = arguments.next_if(|next| cells < 64 && next.to_str().is_some_and(is_row)) {
                cells += row.len();
                word.extend([" ".into(), row]);
            }
            if let Some(side) = arguments.next_if(|next| next.to_str().is_some_and(is_side)) {
                word.extend([" ".into(), side]);
            }
            if board.starts_with('-') && board.len() == text.len() {
                word = [" ".into(), word].into_iter().collect();
            }
        }
        words.push(word);
    }
    words
}

/// Lenient, so that a malformed board is reported as a bad board. No flag begins with 4 cell characters or has 32 of
/// them.
fn is_board(word: &str) -> bool {
    let has_cell_start = word.len() >= 4 && word.bytes().take(4).all(|cell| b"-XxOo*.".contains(&cell));
    has_cell_start || word.chars().take(40).take_while(|&c| c != '=').filter(|&c| CELLS.contains(c)).count() >= 32
}

fn is_row(word: &str) -> bool {
    word.len() == 8 && word.chars().all(|c| CELLS.contains(c))
}

/// Whether `word` names the side to move. In an OBF line, a semicolon follows the side.
fn is_side(word: &str) -> bool {
    let side = word.split(';').next().unwrap_or_default();
    ["x", "o", "*", "b", "w", "0", "1", "black", "white"].iter().any(|known| side.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_joined_to_their_side_and_flags_are_left_alone() {
        let arguments = ["--out", "x", "--OX-O", "X", "--json", "XXO-", "o", "-", "--", "---- O"];
        let expected = ["--out", "x", " --OX-O X", "--json", "XXO- o", "-", "--", " ---- O"];
        assert_eq!(join_board_args(arguments.map(OsString::from)), expected);
    }

    #[test]
    fn rows_and_the_value_of_a_flag_are_joined_too() {
        let arguments = ["--------", "---O*---", "white", "--from=--XO", "X", "--book", "on"];
        let expected = [" -------- ---O*--- white", "--from=--XO X", "--book", "on"];
        assert_eq!(join_board_args(arguments.map(OsString::from)), expected);
    }
}
