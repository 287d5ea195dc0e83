//! Reconciling the rules that a record states with those given on the command line.

use crate::dominoes::rules::{Rules, Variant};
use crate::text::quoted;

/// A partly specified rule set, from flags or from a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PartialRules {
    pub(crate) variant: Option<Variant>,
    pub(crate) seats: Option<usize>,
    pub(crate) target: Option<u32>,
}

impl PartialRules {
    /// The rules that a record states. Fails if `game` is not a domino game.
    pub(super) fn stated(game: Option<&str>, seats: Option<usize>, target: Option<u32>) -> Result<Self, String> {
        let named = |game: &str| {
            let variant = Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(game));
            variant.ok_or_else(|| format!("this is a game of {}, not of dominoes", quoted(game)))
        };
        Ok(Self { variant: game.map(named).transpose()?, seats, target })
    }

    /// Merges the user's flags (`self`) with the rules that a record has `stated`, and fails if they conflict. `dealt`,
    /// the number of seats in the first deal, is the fallback for the seats.
    pub(super) fn rules(self, stated: Self, dealt: Option<usize>) -> Result<Rules, String> {
        agree("--game", self.variant.map(Variant::name), stated.variant.map(Variant::name))?;
        agree("--seats", self.seats, stated.seats)?;
        agree("--target", self.target, stated.target)?;
        let variant = stated.variant.or(self.variant).ok_or("the game is not named; add --game")?;
        Rules::new(variant, stated.seats.or(self.seats).or(dealt), stated.target.or(self.target))
            .map_err(|error| error.to_string())
    }
}

fn agree<T: PartialEq + std::fmt::Display>(flag: &str, wanted: Option<T>, stated: Option<T>) -> Result<(), String> {
    match wanted.zip(stated) {
        Some((wanted, stated)) if wanted != stated => {
            Err(format!("the record says {stated}; leave out {flag} {wanted}"))
        }
        _ => Ok(()),
    }
}
