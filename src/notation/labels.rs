//! The words that people put before a move, as in "Move 3: Black plays c3".

const WORDS: [&str; 9] = ["move", "ply", "turn", "black", "white", "red", "plays", "played", "moves"];
/// Japanese has no spaces, so these are matched at the start of a word, longest first.
pub(crate) const JAPANESE: [&str; 9] = ["黒番", "白番", "先手", "後手", "手目", "黒", "白", "手", "第"];

pub(crate) fn is_label(word: &str) -> bool {
    WORDS.iter().chain(&JAPANESE).any(|label| word.eq_ignore_ascii_case(label))
}
