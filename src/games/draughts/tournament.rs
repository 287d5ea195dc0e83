//! Draughts in tournaments.

use crate::draughts::{Position, Rules, Variant};
use crate::tournament::{Contested, Openings};

impl<V: Variant> Contested for Position<V> {
    fn built_in_openings(rules: Rules<V>) -> Openings<Self> {
        let text = if V::INTERNATIONAL {
            include_str!("../../../openings/polish.txt")
        } else {
            include_str!("../../../openings/english.txt")
        };
        Openings::embedded(rules, text)
    }
}
