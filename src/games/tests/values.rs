//! The words for each kind of score, in each game.

use crate::draughts::{self, English};
use crate::game::Certainty::{self, AtLeast, AtMost, Estimate, Exact};
use crate::game::{Game, Score, Value};
use crate::reversi;

type Draughts = draughts::Position<English>;

const CERTAINTIES: [Certainty; 4] = [Estimate, AtLeast, AtMost, Exact];

fn win_in(plies: i32) -> Score {
    Score::whole(200) - Score(plies)
}

#[test]
fn a_margin_reads_as_an_estimate_a_bound_or_a_proof() {
    let texts = |score| CERTAINTIES.map(|certainty| Value { score, certainty }.text::<reversi::Position>());
    assert_eq!(texts(Score::whole(4)), ["+4.0", "win", "at most +4", "+4"]);
    assert_eq!(texts(Score::whole(-2)), ["-2.0", "at least -2", "loss", "-2"]);
    assert_eq!(texts(Score::ZERO), ["+0.0", "at least +0", "at most +0", "+0"]);
    assert_eq!(texts(Score(-1))[0], "+0.0");
}

#[test]
fn only_an_exact_distance_reads_as_the_shortest() {
    let texts = |score| CERTAINTIES.map(|certainty| Value { score, certainty }.text::<Draughts>());
    assert_eq!(texts(win_in(17)), ["likely win in 9", "win in at most 9", "likely win in 9", "win in 9"]);
    assert_eq!(texts(-win_in(16)), ["likely loss in 8", "likely loss in 8", "loss in at most 8", "loss in 8"]);
    assert_eq!(texts(Score::ZERO), ["+0.00", "at least +0", "at most +0", "draw"]);
}

#[test]
fn a_narrow_place_gets_fewer_words_and_no_more_certainty() {
    let within = |certainty, width| Value { score: -win_in(24), certainty }.text_within::<Draughts>(width);
    assert_eq!([10, 7, 4, 3].map(|width| within(Exact, width)), ["loss in 12", "loss 12", "loss", "L"]);
    assert_eq!([18, 10].map(|width| within(AtMost, width)), ["loss in at most 12", "loss"]);
    assert_eq!([10, 4].map(|width| within(Estimate, width)), ["loss?", "L?"]);
}

#[test]
fn the_other_side_has_the_opposite_result() {
    for score in (-300..=300).map(|step| Score(step * 85)) {
        for value in CERTAINTIES.map(|certainty| Value { score, certainty }) {
            assert_eq!((-value).result(), value.result().map(|result| result.reverse()), "{value:?}");
            assert_eq!((-value).floor(), value.ceiling().map(|score| -score), "{value:?}");
            assert!(value.certainty != Estimate || value.result().is_none());
            assert!(Draughts::plies_to_end(score).is_some() || !value.is_forced_end::<Draughts>());
        }
    }
}
