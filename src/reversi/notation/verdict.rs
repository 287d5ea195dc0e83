//! A game's result, between the `Result` tag and the other formats' spellings.

use std::fmt::{self, Display};

use crate::game::{Colour, Outcome};
use crate::notation::Draft;
use crate::reversi::{Position, Record};

/// The ways to lose early that other formats can express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Time,
    Resigned,
    Forfeit,
}

/// Who won, and by how much if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    /// Black's lead, with the empty squares given to the winner.
    Margin(i32),
    Win(Colour),
}

impl GameResult {
    /// The result in the record's tag, completed from the board where the tag says too little.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let on_board = record.last().outcome();
        match (record.tag("Result").and_then(Self::parse), on_board) {
            (Some(Self::Win(winner)), Some(outcome)) if outcome.winner == Some(winner) => {
                Some(Self::Margin(outcome.margin))
            }
            (Some(Self::Margin(margin)), _) => Self::of_number(f64::from(margin), record),
            (stated, _) => stated.or(on_board.map(|outcome| Self::Margin(outcome.margin))),
        }
    }

    /// Reads `34-30`, `1-0`, `0-1` or `1/2-1/2`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" => Some(Self::Win(Colour::Black)),
            "0-1" => Some(Self::Win(Colour::White)),
            "1/2-1/2" | "½-½" => Some(Self::Margin(0)),
            _ => {
                let (black, white) = text.split_once('-')?;
                let [black, white] = [black, white].map(|count| count.parse().ok().filter(|&count: &u8| count <= 64));
                Some(Self::Margin(i32::from(black?) - i32::from(white?)))
            }
        }
    }

    /// From Black's lead as some program counts it, which may leave out the empty squares.
    pub(super) fn of_number(lead: f64, record: &Record) -> Option<Self> {
        let last = record.last();
        let plain = f64::from(last.count(Colour::Black)) - f64::from(last.count(Colour::White));
        match last.outcome() {
            Some(outcome) if lead == plain => Some(Self::Margin(outcome.margin)),
            _ if lead.abs() <= 64.0 && lead % 2.0 == 0.0 => Some(Self::Margin(lead as i32)),
            _ if lead > 0.0 => Some(Self::Win(Colour::Black)),
            _ => (lead < 0.0).then_some(Self::Win(Colour::White)),
        }
    }

    pub(super) fn winner(self) -> Option<Colour> {
        match self {
            Self::Margin(margin) => Outcome::with_margin(margin).winner,
            Self::Win(winner) => Some(winner),
        }
    }

    /// Takes the tags that a written result stands for, with the `ending` that it tells of.
    pub(super) fn take_tags(draft: &mut Draft<'_, Position>, ending: Option<Ending>) {
        if draft.record.tag("Result").and_then(Self::parse).is_some() {
            draft.take_tag("Result");
        }
        // A longer tag value says more than the other format's code can.
        let is_bare = |text: &str| text.split_whitespace().count() <= 2;
        draft.take_tags(|name, text| ending.is_some() && ["Termination", "Resigned"].contains(&name) && is_bare(text));
    }
}

impl Ending {
    /// By the record's `Termination` tag, or a saved game's `Resigned`.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let text = record.tag("Termination").unwrap_or_default().to_lowercase();
        let stems = [("time", Self::Time), ("resign", Self::Resigned), ("forfeit", Self::Forfeit)];
        let named = stems.into_iter().find(|(stem, _)| text.contains(stem)).map(|(_, ending)| ending);
        named.or(record.tag("Resigned").map(|_| Self::Resigned))
    }

    pub(super) fn set_in(self, record: &mut Record) {
        record.set_tag("Termination", format!("{self:?}").to_lowercase());
    }
}

impl Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Margin(margin) => write!(f, "{}-{}", 32 + margin / 2, 32 - margin / 2),
            Self::Win(Colour::Black) => f.write_str("1-0"),
            Self::Win(Colour::White) => f.write_str("0-1"),
        }
    }
}
