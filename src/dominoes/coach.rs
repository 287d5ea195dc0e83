//! Hints for a person: each turn's score, and why a turn is good, using only what that player can see.

use std::time::Duration;

use super::computer::Computer;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::search::{Estimate, Findings};
use crate::dominoes::tile::{Tiles, suit_name};
use crate::dominoes::turn::Turn;
use crate::engine::background::{Background, Job};
use crate::engine::{Settings, SettingsError};
use crate::text::{joined, listed};

/// The node budget, about 0.2 s. Limiting nodes instead of time keeps the advice as good on a busy machine.
const NODES: u64 = 2_000_000;

pub(crate) struct Adviser {
    computer: Background<Computer>,
    /// The position that was asked about last.
    asked: Option<(Knowledge, Job<Findings>)>,
    answer: Option<Findings>,
}

impl Adviser {
    /// The adviser uses as many threads as `opponent`, but its strength does not depend on the opponent's level.
    pub(crate) fn new(opponent: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { nodes: Some(NODES), threads: opponent.threads, ..Settings::default() };
        Ok(Self { computer: Background::new(&settings)?, asked: None, answer: None })
    }

    /// Each turn's expected points, if they are ready within `timeout`. Otherwise the search keeps running.
    pub(crate) fn findings(&mut self, known: &Knowledge, timeout: Duration) -> Option<&Findings> {
        if self.asked.as_ref().is_none_or(|(asked, _)| asked != known) {
            let question = known.clone();
            // The send fails harmlessly if a newer request has dropped the receiver.
            let job =
                self.computer.start(move |computer, stop, reports| _ = reports.send(computer.assess(&question, stop)));
            (self.asked, self.answer) = (Some((known.clone(), job)), None);
        }
        if self.answer.is_none() {
            self.answer = self.asked.as_ref()?.1.report(timeout);
        }
        self.answer.as_ref()
    }
}

const MOST_REASONS: usize = 3;

/// "Play 6-4: seat 3 passed on fours; it sheds your heaviest tile."
pub(crate) fn hint(known: &Knowledge, findings: &Findings) -> String {
    match findings.estimates[..] {
        [Estimate { turn: Some(only), .. }] => format!("Play {only}: it is your only play."),
        [Estimate { turn: Some(best), .. }, ..] => format!("Play {best}: {}.", joined(reasons(known, best), "; ")),
        _ => "The hand is over.".into(),
    }
}

/// The reasons for a legal turn, most important first. Never empty.
pub(crate) fn reasons(known: &Knowledge, turn: Turn) -> Vec<String> {
    let Turn::Lay(play) = turn else { return vec!["no tile fits".into()] };
    let ((ends, points), kept) = (known.board().preview(turn), known.hand - turn.tiles());
    let mut reasons = Vec::new();
    reasons.extend(kept.is_empty().then(|| "it plays you out".into()));
    reasons.extend((points > 0).then(|| format!("the ends count {}, which scores {points}", ends.count())));
    if !kept.is_empty() {
        reasons.extend(about_the_others(known, turn));
    }
    if play.own_double().is_some() {
        reasons.push("it lays two tiles at once".into());
    } else if play.is_double() {
        reasons.push("it is rid of a double, which is hard to place".into());
    } else if kept.iter().all(|tile| tile.pips() < play.pips()) && !kept.is_empty() {
        reasons.push("it sheds your heaviest tile".into());
    }
    let followers = (kept & ends.fitting()).len();
    reasons.extend((followers > 1).then(|| format!("{followers} of your tiles fit the ends that it leaves")));
    reasons.extend(reasons.is_empty().then(|| "it does best over the deals that fit what you have seen".into()));
    reasons.truncate(MOST_REASONS);
    reasons
}

/// How `turn` hinders the opponents and helps the partner.
fn about_the_others(known: &Knowledge, turn: Turn) -> Vec<String> {
    let (rules, before, after) = (known.history.rules(), known.board().ends, known.board().preview(turn).0);
    let is_open = |tiles: Tiles, number: u8| (Tiles::suit(number) - tiles).is_empty();
    let mut reasons = Vec::new();
    let next = rules.after(known.seat);
    for seat in std::iter::successors(Some(next), |&seat| Some(rules.after(seat))).take(rules.seats().len() - 1) {
        let mut lacked = known.history.passed_numbers(seat);
        let is_partner = rules.partner_of(known.seat) == Some(seat);
        lacked.retain(|&number| match is_partner {
            true => is_open(before.fitting(), number) && !is_open(after.fitting(), number),
            false => is_open(after.fitting(), number),
        });
        let suits = listed(lacked.iter().copied().map(suit_name));
        reasons.extend((!lacked.is_empty()).then(|| match is_partner {
            true => format!("it covers the {suits}, on which your partner passed"),
            false => format!("seat {} passed on {suits}", seat + 1),
        }));
    }
    let stuck = 1.0 - known.chance_of_any(next, after.fitting());
    if stuck >= 0.5 && reasons.is_empty() {
        reasons.push(format!("seat {} must then pass in {:.0}% of the deals", next + 1, 100.0 * stuck));
    }
    reasons
}
