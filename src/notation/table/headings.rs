//! What a column's heading says that it holds.

use crate::notation::tidy::folded;

const MOVES: [&str; 17] = [
    "moves",
    "transcript",
    "record",
    "movetext",
    "movelist",
    "sequence",
    "kifu",
    "pgn",
    "pdn",
    "sgf",
    "ggf",
    "棋譜",
    "coups",
    "züge",
    "zetten",
    "mosse",
    "ходы",
];
const POSITIONS: [&str; 6] = ["position", "board", "fen", "obf", "start", "盤面"];
const SIDES: [&str; 8] = ["side", "turn", "tomove", "toplay", "mover", "player", "colour", "color"];
/// Headings under which a move is an answer to the position, not a move that was played.
const LABELS: [&str; 12] =
    ["best", "next", "last", "answer", "solution", "label", "target", "legal", "pv", "hint", "correct", "bestmove"];
/// Filler words, which don't change a heading's meaning.
const FILLER_WORDS: [&str; 9] = ["game", "all", "full", "the", "list", "string", "text", "name", "player"];
const TAGS: [(&str, &[&str]); 7] = [
    ("Black", &["black", "dark", "黒", "黒番", "noir", "schwarz", "zwart"]),
    ("White", &["white", "light", "白", "白番", "blanc", "weiß", "wit"]),
    ("Date", &["date", "日付", "datum"]),
    ("Result", &["result", "結果"]),
    ("Event", &["event", "tournament", "大会"]),
    ("Site", &["site"]),
    ("Round", &["round"]),
];

/// How exactly a heading names what its column holds. Of several columns, the best match is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::notation) enum HeadingMatch {
    /// Only part of the heading matches, as in "Opening moves".
    InPart,
    Wholly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) enum ColumnRole {
    Moves(HeadingMatch),
    Position(HeadingMatch),
    Side,
    Label,
    Tag(&'static str),
    Id,
    Unknown,
}

impl ColumnRole {
    pub(in crate::notation) fn of(heading: &str) -> Self {
        let words = words(heading);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        let telling: String = words.iter().map(String::as_str).filter(|word| !FILLER_WORDS.contains(word)).collect();
        let is = |list: &[&str]| list.contains(&telling.as_str());
        match () {
            // A heading of more than 3 words is a sentence.
            () if words.len() > 3 => Self::Unknown,
            () if telling == "id" => Self::Id,
            () if has(&LABELS) || words == ["move"] => Self::Label,
            () if is(&MOVES) || words == ["move", "list"] => Self::Moves(HeadingMatch::Wholly),
            () if is(&POSITIONS) => Self::Position(HeadingMatch::Wholly),
            () if is(&SIDES) || has(&SIDES) && (words.len() == 1 || has(&["to", "current"])) => Self::Side,
            () if has(&MOVES) && words.len() < 3 => Self::Moves(HeadingMatch::InPart),
            () if has(&POSITIONS) && words.len() < 3 => Self::Position(HeadingMatch::InPart),
            () => TAGS.iter().find(|(_, headings)| is(headings)).map_or(Self::Unknown, |&(tag, _)| Self::Tag(tag)),
        }
    }

    pub(in crate::notation) fn holds_records(self) -> bool {
        matches!(self, Self::Moves(_) | Self::Position(_))
    }
}

/// The words of `Black name`, `black_name` or `blackName`, in lower case.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in folded(heading).chars() {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    spaced
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_understood_in_any_spelling() {
        for (heading, role) in [
            ("game_moves", ColumnRole::Moves(HeadingMatch::Wholly)),
            ("Opening moves", ColumnRole::Moves(HeadingMatch::InPart)),
            ("bestMove", ColumnRole::Label),
            ("legal moves", ColumnRole::Label),
            ("Side to move", ColumnRole::Side),
            ("ＢＯＡＲＤ", ColumnRole::Position(HeadingMatch::Wholly)),
            ("blackPlayerName", ColumnRole::Tag("Black")),
            ("black_score", ColumnRole::Unknown),
            ("here are the moves", ColumnRole::Unknown),
        ] {
            assert_eq!(ColumnRole::of(heading), role, "{heading}");
        }
    }
}
