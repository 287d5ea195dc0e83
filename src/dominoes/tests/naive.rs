//! The rules again, with lists of tiles laid out as on a table, against which the quick version is checked.

use std::collections::BTreeSet;

use super::*;
use crate::dominoes::layout::Layout;

type Pair = (u8, u8);

struct Naive {
    rules: Rules,
    hands: Vec<Vec<Pair>>,
    lead: Option<Pair>,
    /// From the lead outwards, each tile with its inner number first.
    arms: Vec<Vec<Pair>>,
    seat: usize,
    points: Vec<u32>,
}

impl Naive {
    fn new(hand: &Hand) -> Self {
        let rules = hand.history.rules();
        let hands: Vec<Vec<Pair>> =
            rules.seats().map(|seat| hand.deal[seat].iter().map(|tile| tile.numbers()).collect()).collect();
        let seat = rules.seats().max_by_key(|&seat| called(&hands[seat])).unwrap();
        let arms = vec![Vec::new(); if rules.variant == Variant::Fortress { 4 } else { 2 }];
        Self { rules, hands, lead: None, arms, seat, points: vec![0; rules.sides().len()] }
    }

    fn end(&self, arm: usize) -> Pair {
        let (high, low) = self.lead.unwrap();
        *self.arms[arm].last().unwrap_or(&if arm == 0 { (low, high) } else { (high, low) })
    }

    /// Each way for `seat` to play: its spelling, the arm, and the tiles.
    fn plays(&self, seat: usize) -> Vec<(String, usize, Vec<Pair>)> {
        let both_ways = || self.hands[seat].iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut plays = Vec::new();
        if self.lead.is_none() {
            let (_, high, low) = called(&self.hands[seat]);
            plays.push((format!("{high}-{low}"), 1, vec![(high, low)]));
        }
        let crossing = self.arms.len() == 4 && self.arms.iter().any(Vec::is_empty);
        for arm in (0..self.arms.len()).filter(|&arm| self.lead.is_some() && (!crossing || self.arms[arm].is_empty())) {
            let (inner, end) = self.end(arm);
            let counted = self.rules.variant.divisor().is_some();
            let star = counted && inner == end && matches!(self.end(1 - arm), (a, b) if b == end && a != b);
            for (a, b) in both_ways().filter(|&(a, _)| a == end) {
                plays.push((format!("{a}-{b}{}", if star { "*" } else { "" }), arm, vec![(a, b)]));
            }
        }
        for (text, arm, tiles) in plays.clone() {
            let (a, b) = tiles[0];
            for (c, d) in
                both_ways().filter(|&(c, d)| self.rules.variant == Variant::TidleyWink && a == b && c == a && c != d)
            {
                plays.push((format!("{text}+{c}-{d}"), arm, vec![(a, b), (c, d)]));
            }
        }
        plays
    }

    fn take(&mut self, turn: &str) {
        if let Some((_, arm, tiles)) = self.plays(self.seat).into_iter().find(|(text, ..)| text == turn) {
            for (a, b) in tiles {
                self.hands[self.seat].retain(|&held| held != (a, b) && held != (b, a));
                match self.lead {
                    None => self.lead = Some((a, b)),
                    Some(_) => self.arms[arm].push((a, b)),
                }
            }
            let pips = |(a, b): Pair| u32::from(if a == b { a + b } else { b });
            let count = match self.lead {
                Some((a, b)) if self.arms.iter().all(Vec::is_empty) => u32::from(a + b),
                _ => pips(self.end(0)) + pips(self.end(1)),
            };
            if let Some(divisor) = self.rules.variant.divisor().map(u32::from).filter(|divisor| count % divisor == 0) {
                self.points[self.seat % 2] += count / divisor;
            }
        }
        self.seat = (self.seat + 1) % self.hands.len();
    }

    /// Each side's points, if the hand is over.
    fn result(&self) -> Option<Vec<u32>> {
        let sides = self.points.len();
        let weight = |side: usize| -> u32 {
            self.hands.iter().skip(side).step_by(sides).flatten().map(|(a, b)| u32::from(a + b)).sum()
        };
        let out = self.hands.iter().position(Vec::is_empty).map(|seat| seat % sides);
        if out.is_none() && self.rules.seats().any(|seat| !self.plays(seat).is_empty()) {
            return None;
        }
        let lightest = (0..sides).find(|&side| (0..sides).all(|other| other == side || weight(other) > weight(side)));
        let mut points = self.points.clone();
        if let Some(side) = out.or(lightest) {
            let others: u32 = (0..sides).filter(|&other| other != side).map(weight).sum();
            points[side] += match self.rules.variant {
                Variant::Block | Variant::Whist | Variant::Fortress if out.is_some() => others,
                Variant::Block | Variant::Whist | Variant::Fortress => others - weight(side),
                _ => 1,
            };
        }
        Some(points)
    }
}

fn called(hand: &[Pair]) -> (bool, u8, u8) {
    hand.iter().map(|&(high, low)| (high == low, high, low)).max().unwrap()
}

#[test]
fn random_hands_have_the_naive_turns_layout_and_points() {
    for (rules, seed) in every_table().flat_map(|rules| (0..60).map(move |seed| (rules, seed))) {
        let game = random_match(rules, seed);
        let mut naive = Naive::new(game.current());
        for (known, turn) in game.current().decisions() {
            let mut expected: BTreeSet<_> = naive.plays(naive.seat).into_iter().map(|(text, ..)| text).collect();
            expected.extend(expected.is_empty().then(|| "go".to_owned()));
            let mut turns: Vec<_> = known.turns().iter().map(Turn::to_string).collect();
            turns.sort();
            assert_eq!((known.seat, turns, None), (naive.seat, Vec::from_iter(expected), naive.result()), "{known}");
            naive.take(&turn.to_string());
        }
        let points = game.current().settlement().unwrap().points;
        assert_eq!(Some(rules.sides().map(|side| points[side].into()).collect()), naive.result());

        let layout = Layout::of(&game.current().history).unwrap();
        let sorted = |end: &dyn Fn(usize) -> u8| {
            let mut ends: Vec<_> = (0..naive.arms.len()).map(end).collect();
            ends.sort_unstable();
            ends
        };
        assert_eq!(sorted(&|arm| layout.end(arm).outer), sorted(&|arm| naive.end(arm).1));
        assert!(layout.arms.iter().all(|arm| arm.windows(2).all(|pair| pair[0].outer == pair[1].inner)));
        assert_eq!(1 + layout.arms.concat().len(), game.current().history.laid().len());
    }
}

#[test]
fn a_match_ends_when_one_side_alone_has_reached_the_target() {
    for (table, seed) in every_table().flat_map(|rules| (0..10).map(move |seed| (rules, seed))) {
        let target = if table.variant == Variant::TidleyWink { 3 } else { 31 };
        let rules = Rules::new(table.variant, Some(table.seats().len()), Some(target)).unwrap();
        let game = random_match(rules, seed);
        let total =
            |side: usize| game.hands().map(|hand| u32::from(hand.settlement().unwrap().points[side])).sum::<u32>();
        assert_eq!(Vec::from_iter(rules.sides().filter(|&side| total(side) >= target)), [game.winner().unwrap()]);
        assert!(game.current().history.scores.iter().all(|&score| u32::from(score) < target));
    }
}
