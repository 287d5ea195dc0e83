mod book;
mod inference;
mod naive;
mod play;
mod reading;
#[cfg(feature = "cli")]
mod with_people;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::contest::{Dealer, Hand, Match};
use super::history::Scores;
use super::policy::Policy;
use super::rules::{MAX_SEATS, Rules, Variant};
use super::tile::Tiles;
use super::turn::{Turn, parse_tile};

/// Every game with every number of seats, as single hands.
pub(crate) fn every_table() -> impl Iterator<Item = Rules> + Clone {
    Variant::ALL
        .into_iter()
        .flat_map(|variant| variant.seat_choices().iter().map(move |&seats| rules(variant, seats.into())))
}

pub(crate) fn rules(variant: Variant, seats: usize) -> Rules {
    Rules::new(variant, Some(seats), Some(0)).unwrap()
}

pub(crate) fn tiles(text: &str) -> Tiles {
    text.split_whitespace().map(|word| parse_tile(word).unwrap()).collect()
}

/// A hand from a deal with slashes between the seats, which may be short of tiles, after `turns`.
pub(crate) fn hand(variant: Variant, deal: &str, turns: &str) -> Hand {
    let mut hands = [Tiles::NONE; MAX_SEATS];
    deal.split('/').zip(&mut hands).for_each(|(text, hand)| *hand = tiles(text));
    let mut hand = Hand::new(rules(variant, deal.split('/').count()), hands, Scores::default());
    for turn in turns.split_whitespace().map(|word| Turn::parse(word).unwrap()) {
        assert!(hand.position.turns().contains(&turn), "{turn} is not among {:?}", hand.position.turns());
        hand.apply(turn);
    }
    hand
}

/// A whole match of random play.
pub(crate) fn random_match(rules: Rules, seed: u64) -> Match {
    let (mut game, mut rng) = (Match::new(rules, Dealer::shuffling(seed)), ChaCha8Rng::seed_from_u64(seed));
    while !game.is_over() {
        let position = game.current().position;
        game.apply(Policy::Random.choose(&position.board, position.own_hand(), &mut rng));
    }
    game
}
