//! A match as records and journals write it: each hand's deal, turns and points.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::position::read_tiles;
use super::reader::PartialRules;
use crate::dominoes::contest::{Dealer, Hand, Match};
use crate::dominoes::legality::check_held;
use crate::dominoes::position::{Ending, Hands};
use crate::dominoes::rules::{MAX_SEATS, Rules};
use crate::dominoes::tile::Tiles;
use crate::dominoes::turn::Turn;
use crate::game::Record;
use crate::text::joined;

/// The most hands in a record: far more than the longest match takes.
const MAX_HANDS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WrittenHand {
    /// Each seat's tiles. Omitted from an unfinished hand that was dealt from the seed, to keep the tiles secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) deal: Option<Vec<Vec<String>>>,
    pub(super) plays: Vec<String>,
    /// Each seat's points, once the hand is over. Partners both show their side's points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) points: Option<Vec<u16>>,
}

/// The hands of `game` in written form. A secret hand with no turns is omitted, since the seed deals it again.
pub(crate) fn written_hands(game: &Match) -> Vec<WrittenHand> {
    let rules = game.rules();
    let write = |(number, hand): (usize, &Hand)| {
        let is_secret = game.is_secret(number);
        let spell = |seat: usize| hand.deal[seat].iter().map(|tile| tile.to_string()).collect();
        (!is_secret || !hand.history.turns().is_empty()).then(|| WrittenHand {
            deal: (!is_secret).then(|| rules.seats().map(spell).collect()),
            plays: hand.history.turns().iter().map(Turn::to_string).collect(),
            points: points_by_seat(hand),
        })
    };
    game.hands().enumerate().filter_map(write).collect()
}

fn points_by_seat(hand: &Hand) -> Option<Vec<u16>> {
    let (rules, points) = (hand.history.rules(), hand.settlement()?.points);
    Some(rules.seats().map(|seat| u16::from(points[rules.side_of(seat)])).collect())
}

/// Replays `hands` under the rules that the user has `wanted` and the record has `stated`. Without a `seed`, one is
/// derived from the given deals, for dealing any later hands.
pub(super) fn replay(
    wanted: PartialRules,
    stated: PartialRules,
    seed: Option<u64>,
    hands: &[WrittenHand],
) -> Result<Record<Match>, String> {
    if hands.len() > MAX_HANDS {
        return Err(format!("the record passes the limit of {MAX_HANDS} hands"));
    }
    if hands.is_empty() && seed.is_none() {
        return Err("the record has no hand; give each hand's deal and its turns".into());
    }
    let rules = wanted.rules(stated, hands.first().and_then(|hand| Some(hand.deal.as_ref()?.len())))?;
    let mut stored = Vec::new();
    for (hand, number) in hands.iter().zip(1..) {
        match &hand.deal {
            Some(deal) => stored.push(read_deal(rules, deal).map_err(|cause| format!("hand {number}: {cause}"))?),
            None if seed.is_some() && number == hands.len() => {}
            None => return Err(format!("hand {number}: the deal is missing; give each seat's tiles")),
        }
    }
    let seed = seed
        .unwrap_or_else(|| stored.iter().flatten().fold(0, |seed: u64, hand| seed.rotate_left(7) ^ u64::from(hand.0)));
    let mut record = Record::new(Match::new(rules, Dealer { stored: Arc::from(stored), seed }));
    hands.iter().enumerate().try_for_each(|(number, hand)| replay_hand(&mut record, number, hand))?;
    Ok(record)
}

fn replay_hand(record: &mut Record<Match>, number: usize, written: &WrittenHand) -> Result<(), String> {
    let fault = |turn: Option<usize>, cause: String| {
        format!("hand {}{}: {cause}", number + 1, turn.map_or(String::new(), |turn| format!(", turn {}", turn + 1)))
    };
    if record.last().hand_number() < number {
        return Err(match record.last().is_over() {
            true => fault(None, "the match is already over; leave this hand out, or raise the target".into()),
            false => fault(None, "the hand before it is not over; give the rest of its turns".into()),
        });
    }
    for (at, word) in written.plays.iter().enumerate() {
        let turn = Turn::parse(word).map_err(|cause| fault(Some(at), cause))?;
        let position = record.last().hand(number).position;
        match position.settlement().map(|settlement| settlement.ending) {
            // People often write out the round of passes that shows a block.
            Some(Ending::Blocked) if turn == Turn::Go => {}
            Some(_) => return Err(fault(Some(at), format!("the hand is over before {turn}; leave out the rest"))),
            None => record.push(check_held(&position.board, position.own_hand(), turn).map_err(|cause| {
                let (seat, legal) = (position.board.mover() + 1, joined(position.turns(), " or "));
                fault(Some(at), format!("{cause}; seat {seat} holds {} and can play {legal}", position.own_hand()))
            })?),
        }
    }
    match (&written.points, points_by_seat(record.last().hand(number))) {
        (Some(stated), Some(points)) if *stated != points => Err(fault(
            None,
            format!(
                "the turns give the points {}, not {}; correct them or leave them out",
                joined(points, " "),
                joined(stated, " ")
            ),
        )),
        (Some(_), None) => Err(fault(None, "it has points but is not over; give the rest of its turns".into())),
        _ => Ok(()),
    }
}

fn read_deal(rules: Rules, written: &[Vec<String>]) -> Result<Hands, String> {
    if written.len() != rules.seats().len() {
        let (dealt, seats) = (written.len(), rules.seats().len());
        return Err(format!("the deal is for {dealt} seats, but the game has {seats}; give a hand for each seat"));
    }
    let mut deal = [Tiles::NONE; MAX_SEATS];
    for (seat, tiles) in written.iter().enumerate() {
        let hand = read_tiles(&tiles.join(" ")).map_err(|cause| format!("seat {}: {cause}", seat + 1))?;
        if let Some(other) = deal.iter().position(|other| other.meets(hand)) {
            let (twice, other, seat) = (deal[other] & hand, other + 1, seat + 1);
            return Err(format!(
                "{twice} is dealt to seats {other} and {seat}; the set has each tile once, so correct one"
            ));
        }
        if hand.len() != rules.hand_size() {
            return Err(format!("seat {} is dealt {} tiles; give it {}", seat + 1, hand.len(), rules.hand_size()));
        }
        deal[seat] = hand;
    }
    Ok(deal)
}
