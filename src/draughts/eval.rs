//! The classic evaluation: a weighted sum of features from the draughts books.

use std::collections::BTreeMap;

use super::bits::{Bits, area, rows};
use super::board::Board;
use super::score::HIGHEST_ESTIMATE;
use super::square::{Direction, Square};
use super::variant::Variant;
use crate::game::{Colour, Score};

/// A term's name, and its weight in men in each game.
struct Term {
    name: &'static str,
    english: f64,
    polish: f64,
}

pub(crate) const TERMS: usize = 17;
/// The output of `reverses tune`, except for English `king-centre` and `chase`: with the tuned values, two kings sit in
/// the centre instead of catching a lone king.
const TUNED: [Term; TERMS] = [
    Term { name: "man", english: 1.0, polish: 1.0 },
    Term { name: "king", english: 1.37, polish: 2.83 },
    Term { name: "first-king", english: 0.09, polish: 0.05 },
    Term { name: "centre", english: 0.0, polish: -0.07 },
    Term { name: "side", english: 0.02, polish: -0.1 },
    Term { name: "back-row", english: 0.17, polish: 0.03 },
    Term { name: "support", english: 0.0, polish: 0.15 },
    Term { name: "balance", english: 0.05, polish: 0.08 },
    Term { name: "tempo", english: -0.7, polish: -0.57 },
    Term { name: "late-tempo", english: 0.49, polish: 0.32 },
    Term { name: "runaway", english: 0.36, polish: 1.16 },
    Term { name: "mobility", english: 0.1, polish: 0.16 },
    Term { name: "king-centre", english: 0.03, polish: -0.05 },
    Term { name: "chase", english: 0.2, polish: 0.0 },
    Term { name: "threat", english: 0.18, polish: 0.16 },
    Term { name: "exchange", english: 0.29, polish: 0.01 },
    Term { name: "drawish", english: 0.0, polish: -0.5 },
];
/// The terms' names, followed by `position`, a factor on all non-material terms: `position=0` counts material alone.
pub(crate) const WEIGHT_NAMES: [&str; TERMS + 1] = {
    let (mut names, mut term) = (["position"; TERMS + 1], 0);
    while term < TERMS {
        names[term] = TUNED[term].name;
        term += 1;
    }
    names
};
/// The number of material terms, which come first: `man` and `king`.
const MATERIAL_TERMS: usize = 2;
/// The fixed-point unit of the features: one piece counts 64, so that a term can count fractions.
pub(crate) const WHOLE: i32 = 64;

/// A weight for each term.
#[derive(Clone, Copy)]
pub(crate) struct Weights(pub(crate) [Score; TERMS]);

impl Weights {
    /// The tuned weights, overridden by `changes`.
    pub(crate) fn with<V: Variant>(changes: &BTreeMap<&str, Score>) -> Result<Self, String> {
        if let Some(name) = changes.keys().find(|name| !WEIGHT_NAMES.contains(name)) {
            return Err(format!("{} has no weight {name}; it has {}", V::TITLE, WEIGHT_NAMES.join(", ")));
        }
        let tuned = TUNED.map(|term| if V::INTERNATIONAL { term.polish } else { term.english });
        let position = changes.get("position").map_or(1.0, |factor| factor.to_f64());
        Ok(Self(std::array::from_fn(|term| {
            let weight = changes.get(WEIGHT_NAMES[term]).map_or(tuned[term], |weight| weight.to_f64());
            let factor = if term < MATERIAL_TERMS { 1.0 } else { position };
            Score((weight * factor * f64::from(Score::UNIT)).round() as i32)
        })))
    }

    pub(super) fn counts_material_alone(&self) -> bool {
        self.0[MATERIAL_TERMS..].iter().all(|&weight| weight == Score::ZERO)
    }

    /// The static score for the side to move, which has no capture to make.
    #[inline(always)]
    pub(super) fn evaluate<V: Variant>(&self, board: &Board<V>) -> Score {
        self.weigh(&features(board))
    }

    /// A much cheaper `evaluate`, valid when [`Weights::counts_material_alone`].
    #[inline(always)]
    pub(super) fn evaluate_material<V: Variant>(&self, board: &Board<V>) -> Score {
        let lead = |pieces: Bits| WHOLE * (count(board.own & pieces) - count(board.opponent & pieces));
        self.weigh(&[lead(!board.kings), lead(board.kings)])
    }

    #[inline(always)]
    fn weigh(&self, features: &[i32]) -> Score {
        let sum: i64 = features.iter().zip(self.0).map(|(&lead, weight)| i64::from(lead) * i64::from(weight.0)).sum();
        Score((sum / i64::from(WHOLE)) as i32).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE)
    }

    /// The contribution of each term with a non-zero weight, for the side to move.
    pub(super) fn shares<V: Variant>(&self, board: &Board<V>) -> Vec<(&'static str, Score)> {
        let terms = WEIGHT_NAMES.into_iter().zip(self.0).zip(features(board));
        let switched_on = terms.filter(|((_, weight), _)| *weight != Score::ZERO);
        switched_on.map(|((name, weight), lead)| (name, Score(weight.0.saturating_mul(lead) / WHOLE))).collect()
    }
}

/// By how much the side to move leads in each term.
#[inline(always)]
pub(super) fn features<V: Variant>(board: &Board<V>) -> [i32; TERMS] {
    let (own, opponent) = (Side::of(*board), Side::of(board.turned()));
    let (ours, theirs) = (own.terms(&opponent), opponent.terms(&own));
    std::array::from_fn(|term| ours[term] - theirs[term])
}

#[inline(always)]
fn count(bits: Bits) -> i32 {
    bits.count_ones() as i32
}

/// The board regions that the terms use.
pub(super) trait Regions: Variant {
    /// The four middle columns of the four middle rows.
    const CENTRE: Bits =
        area(Self::SIZE, [Self::HOME_ROWS - 1, Self::HOME_ROWS + 3], [Self::SIZE / 2 - 2, Self::SIZE / 2 + 2]);
    const SIDES: Bits = Self::BOARD ^ area(Self::SIZE, [0, Self::SIZE], [1, Self::SIZE - 1]);
    const WINGS: [Bits; 2] = [
        area(Self::SIZE, [0, Self::SIZE], [0, Self::HOME_ROWS]),
        area(Self::SIZE, [0, Self::SIZE], [Self::SIZE - Self::HOME_ROWS, Self::SIZE]),
    ];
    /// Bit planes of the row number: mask `n` holds the rows whose number has bit `n` set.
    const ROW_DIGITS: [Bits; 4] = {
        let (mut digits, mut at) = ([0; 4], 0);
        while at < 4 * Self::SIZE {
            let (row, digit) = (at / 4, at % 4);
            if row >> digit & 1 == 1 {
                digits[digit as usize] |= rows(Self::SIZE, row, row + 1);
            }
            at += 1;
        }
        digits
    };
}

impl<V: Variant> Regions for V {}

/// One side's pieces, on a board turned so that it is to move.
struct Side<V> {
    board: Board<V>,
    men: Bits,
    kings: Bits,
    man_count: i32,
    king_count: i32,
}

impl<V: Variant> Side<V> {
    #[inline(always)]
    fn of(board: Board<V>) -> Self {
        let (men, kings) = (board.own & !board.kings, board.own & board.kings);
        Self { board, men, kings, man_count: count(men), king_count: count(kings) }
    }

    #[inline(always)]
    fn piece_count(&self) -> i32 {
        self.man_count + self.king_count
    }

    /// This side's feature values, in the order of `TUNED`.
    #[inline(always)]
    fn terms(&self, other: &Self) -> [i32; TERMS] {
        let pieces = self.piece_count() + other.piece_count();
        let early = WHOLE * pieces / (2 * V::MEN as i32);
        let late = WHOLE - early;
        let tempo = self.tempo();
        let lead = (self.material() - other.material()).max(0);
        [
            WHOLE * self.man_count,
            WHOLE * self.king_count,
            WHOLE * self.king_count.min(1),
            WHOLE * count(self.men & V::CENTRE),
            -WHOLE * count(self.men & V::SIDES),
            early * count(self.men & V::BACK_ROWS[self.board.to_move as usize]),
            WHOLE / 4 * self.supports(),
            -WHOLE / 4 * (count(self.men & V::WINGS[0]) - count(self.men & V::WINGS[1])).abs(),
            early * tempo / 8,
            late * tempo / 8,
            WHOLE / 4 * self.runaway_worth(),
            WHOLE / 4 * self.safe_steps(),
            WHOLE * count(self.kings & V::CENTRE),
            if lead > 0 { WHOLE / 8 * self.nearness() } else { 0 },
            WHOLE * i32::from(self.board.capturers() != 0),
            // `exchange` is 0 with half the pieces gone, so that `man` is a man's value in the middle game.
            lead.min(3 * WHOLE) * (late - early) / WHOLE,
            if self.can_hardly_win(other) { lead } else { 0 },
        ]
    }

    /// Material at the books' fixed piece values, for the terms that depend on who leads.
    #[inline(always)]
    fn material(&self) -> i32 {
        WHOLE * self.man_count + self.king_count * if V::INTERNATIONAL { 3 * WHOLE } else { WHOLE * 5 / 4 }
    }

    /// How many rows the men have advanced beyond the last but one of their home rows.
    #[inline(always)]
    fn tempo(&self) -> i32 {
        let rows: i32 = (0..4).map(|digit| count(self.men & V::ROW_DIGITS[digit]) << digit).sum();
        let advance = match self.board.to_move {
            Colour::Black => rows,
            Colour::White => self.man_count * (V::SIZE as i32 - 1) - rows,
        };
        advance - self.man_count * (V::HOME_ROWS as i32 - 1)
    }

    /// The bonus for runaways: 4, 2 and 1 for having one that crowns in 1, 2 and 3 moves, since a nearer one is surer.
    #[inline(always)]
    fn runaway_worth(&self) -> i32 {
        let [in_one, in_two, in_three] = runaways(&self.board).map(|men| i32::from(men != 0));
        4 * in_one + 2 * in_two + in_three
    }

    /// How many times a man has another just behind it.
    #[inline(always)]
    fn supports(&self) -> i32 {
        let [left, right] = Direction::<V>::forwards(self.board.to_move);
        count(left.step(self.men) & self.men) + count(right.step(self.men) & self.men)
    }

    /// The squares that a piece can step to without being taken from in front.
    #[inline(always)]
    fn safe_steps(&self) -> i32 {
        let Board { own, opponent, to_move, .. } = self.board;
        let empty = self.board.empty();
        let steps = |pieces: Bits, [one, other]: [Direction<V>; 2]| {
            let exposed = |way: Direction<V>| way.step_back(opponent) & way.step(empty);
            one.step(pieces) & !one.step_back(opponent) & !exposed(other)
                | other.step(pieces) & !other.step_back(opponent) & !exposed(one)
        };
        count((steps(own, Direction::forwards(to_move)) | steps(self.kings, Direction::forwards(!to_move))) & empty)
    }

    /// How near the kings are to the opponent's pieces. A lead is worth nothing until they close in.
    #[inline(always)]
    fn nearness(&self) -> i32 {
        let distance = |king: Square<V>| {
            let apart = |prey: Square<V>| king.row().abs_diff(prey.row()).max(king.column().abs_diff(prey.column()));
            Square::each(self.board.opponent).map(apart).min().unwrap_or(0) as i32
        };
        if V::INTERNATIONAL { 0 } else { Square::each(self.kings).map(|king| 4 - distance(king).max(2)).sum() }
    }

    /// A flying king is seldom caught by three pieces, or by a small lead in a few more.
    #[inline(always)]
    fn can_hardly_win(&self, other: &Self) -> bool {
        let enough = (other.piece_count() + 2).clamp(4, 6);
        V::INTERNATIONAL && other.kings != 0 && self.piece_count() < enough
    }
}

/// The mover's runaways: men with a clear path to the crowning row in 1, 2 and 3 moves.
#[inline(always)]
pub(super) fn runaways<V: Variant>(board: &Board<V>) -> [Bits; 3] {
    let [left, right] = Direction::<V>::forwards(board.to_move);
    let behind = |squares: Bits| left.step_back(squares) | right.step_back(squares);
    let clear = board.empty() & !behind(board.opponent);
    let mut goal = board.crowning_row() & board.empty();
    [(); 3].map(|()| {
        let men = behind(goal) & board.own & !board.kings;
        goal = behind(goal) & clear;
        men
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::{position, random_games};
    use crate::draughts::{English, Polish};
    use crate::game::Record;

    fn lead(fen: &str, name: &str) -> i32 {
        features(&position::<English>(fen).state.board)[WEIGHT_NAMES.iter().position(|&term| term == name).unwrap()]
    }

    #[test]
    fn the_terms_count_what_they_are_named_for() {
        assert_eq!(lead("B:W21,K29:B14,15,1", "man"), 2 * WHOLE);
        assert_eq!(lead("B:W21,K29:B14,15,1", "king"), -WHOLE);
        assert_eq!(lead("B:W21,K29:B14,15,1", "centre"), 2 * WHOLE);
        assert!(lead("B:W21,22:B1,2", "back-row") > 0);
        assert!(lead("B:W21,22:B1,2", "late-tempo") < 0);
        assert!(lead("B:W29:B23", "runaway") > 0);
        assert_eq!(lead("B:W31,32:B23", "runaway"), 0);
    }

    fn neither_colour_is_favoured<V: Variant>() {
        let weights = Weights::with::<V>(&BTreeMap::new()).unwrap();
        let material = Weights::with::<V>(&BTreeMap::from([("position", Score::ZERO)])).unwrap();
        assert!(material.counts_material_alone() && !weights.counts_material_alone());
        for (position, _) in random_games::<V>("modern", 20).iter().flat_map(Record::steps) {
            let board = position.state.board;
            assert_eq!(features(&board), features(&board.half_turned()), "{position}");
            assert_eq!(material.evaluate(&board), material.evaluate_material(&board), "{position}");
        }
    }

    #[test]
    fn the_board_turned_round_with_the_colours_swapped_has_the_same_worth() {
        neither_colour_is_favoured::<English>();
        neither_colour_is_favoured::<Polish>();
    }
}
