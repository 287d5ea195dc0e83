//! Reversi's rule sets, and the names of its openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::play::hosted::MatchRules;
use crate::play::repertoire::Repertoire;
use crate::play::starts::NamedStart;
use crate::reversi::board::Board;
use crate::reversi::{Position, Record, Rules};

const NAMES: &str = include_str!("../../../openings/names.txt");
/// The placements that lead from the empty board of 1887 to the modern start.
const DIAGONAL_CENTRE: &str = "d5d4e4e5";

/// Each opening's name and its moves from the start under `rules`.
fn openings(rules: Rules) -> impl Iterator<Item = (&'static str, Record)> {
    let centre = if rules == Rules::Victorian { DIAGONAL_CENTRE } else { "" };
    NAMES.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        let (moves, name) = line.split_once(' ')?;
        let record = Record::from_transcript(Position::start(rules), &format!("{centre}{moves}")).ok()?;
        Some((name.trim(), record))
    })
}

impl Repertoire for Position {
    fn rule_sets() -> Vec<(Rules, &'static str)> {
        vec![
            (Rules::Modern, "Four discs to start; the larger count wins"),
            (Rules::Victorian, "Fill the centre first; a blocked game is drawn"),
        ]
    }

    fn rules_explained(rules: Rules) -> Vec<String> {
        let [start, end] = match rules {
            Rules::Modern => ["Black begins.", "When neither can move, the one with more discs wins."],
            Rules::Victorian => [
                "First take turns to fill the four centre squares.",
                "When the board is full, the one with more discs wins. If neither can move before that, it is a draw.",
            ],
        };
        vec![
            format!(
                "{start} Place a disc so that a straight line of the other colour lies between it and another of \
                 yours. Every such line is flipped to your colour."
            ),
            "A move must flip something; the squares that do are marked. If there is none, you pass.".into(),
            end.into(),
            "A corner can never be flipped, so take corners, and keep off the squares beside an empty one.".into(),
        ]
    }

    fn balanced_openings(rules: Rules) -> &'static str {
        match rules {
            Rules::Modern => include_str!("../../../openings/reversi.txt"),
            Rules::Victorian => include_str!("../../../openings/reversi-1887.txt"),
        }
    }

    fn match_rules(rules: Rules) -> MatchRules {
        MatchRules { by_lot: rules == Rules::Victorian, ..MatchRules::default() }
    }

    fn named_starts(rules: Rules) -> Vec<NamedStart<Self>> {
        openings(rules)
            .map(|(name, record)| NamedStart { name: name.into(), record, step_through: false, sequel: Vec::new() })
            .collect()
    }

    /// Any mirror image or order of moves has the name too.
    fn opening_name(&self) -> Option<&'static str> {
        static BY_BOARD: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
            openings(Rules::Modern).map(|(name, record)| (record.last().board().canonical().0, name)).collect()
        });
        BY_BOARD.get(&self.board().canonical().0).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour;
    use crate::reversi::board::Symmetry;

    fn after(transcript: &str) -> Position {
        transcript.parse().unwrap()
    }

    #[test]
    fn every_named_line_is_legal_under_both_rule_sets() {
        let listed = NAMES.lines().filter(|line| !line.starts_with('#')).count();
        assert!(listed >= 25);
        assert_eq!([Rules::Modern, Rules::Victorian].map(|rules| openings(rules).count()), [listed; 2]);
    }

    #[test]
    fn openings_that_are_easily_confused_have_the_names_that_players_use() {
        for (moves, name) in [
            ("c4e3f6e6f5c5d6", Some("Brightwell")),
            ("c4e3f6e6f5c5d3", Some("Leader's Tiger")),
            ("c4e3f5b4", Some("No-Cat")),
            ("c4e3f5b4f3", Some("Swallow")),
            ("c4e3f4c5d6f3d3", Some("Inoue")),
            ("c4c3d3c5d6f4f5d2g4d7", Some("Sailboat")),
            // The lists differ on this one.
            ("c4e3f6b4", None),
        ] {
            assert_eq!(after(moves).opening_name(), name, "{moves}");
        }
    }

    #[test]
    fn every_image_of_an_opening_has_that_openings_name() {
        for (name, record) in openings(Rules::Victorian) {
            let end = record.last();
            for symmetry in Symmetry::ALL {
                let [black, white] = [Colour::Black, Colour::White].map(|colour| symmetry.apply(end.discs(colour)));
                assert_eq!(Position::from_discs(black, white, end.to_move(), end.rules()).opening_name(), Some(name));
            }
        }
        assert_eq!(after("c4e3f6e6f5").opening_name(), Some("Tiger"));
        assert_eq!(after("f5").opening_name(), None);
    }
}
