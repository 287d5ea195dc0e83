//! Board strings among the arguments. They often begin with dashes, like a flag,
//! and unquoted they are two words.

use std::ffi::OsString;

/// The arguments with each board as one word that can't be taken for a flag.
pub(super) fn gathered(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.into_iter().peekable();
    let mut words = Vec::new();
    while let Some(mut word) = arguments.next() {
        if word.to_str().is_some_and(is_board) {
            if let Some(side) = arguments.next_if(|next| ["X", "x", "O", "o"].iter().any(|side| next == side)) {
                word.extend([" ".into(), side]);
            }
            if word.as_encoded_bytes().starts_with(b"-") {
                word = [" ".into(), word].into_iter().collect();
            }
        }
        words.push(word);
    }
    words
}

/// Lenient, so that a faulty board is reported as one. No flag begins with four cells.
fn is_board(word: &str) -> bool {
    word.len() >= 4 && word.bytes().take(4).all(|cell| b"-XxOo*.".contains(&cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_joined_to_their_side_and_flags_are_left_alone() {
        let arguments = ["--out", "x", "--OX-O", "X", "--json", "XXO-", "o", "-", "--", "---- O"];
        let expected = ["--out", "x", " --OX-O X", "--json", "XXO- o", "-", "--", " ---- O"];
        assert_eq!(gathered(arguments.map(OsString::from)), expected);
    }
}
