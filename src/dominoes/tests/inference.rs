//! What a seat infers, and the deals that it samples.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::dominoes::deals::Permutation;
use crate::dominoes::knowledge::{EVERY_TURN, Knowledge};
use crate::dominoes::notation::read_position;
use crate::dominoes::position::Hands;

fn known(variant: Variant, seats: usize, text: &str) -> Knowledge {
    read_position(text, rules(variant, seats)).unwrap()
}

#[test]
fn a_pass_rules_out_both_ends_and_the_lead_every_higher_tile() {
    let known = known(Variant::Block, 2, "6-5 5-3 3-2 2-1 1-0 / 4-4 go 4-0 go");
    assert_eq!(
        known.unseen() - known.possible(1, EVERY_TURN),
        known.unseen() & (Tiles::suit(4) | Tiles::suit(0) | tiles("6-6 5-5"))
    );
    assert_eq!(known.possible(1, 0), known.unseen());
    assert_eq!((known.chances(1)[4], known.history.passed_numbers(1)), (0.0, vec![4, 0]));
}

#[test]
fn a_pass_before_the_cross_is_whole_rules_out_only_sixes() {
    let known = known(Variant::Fortress, 4, "6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 go");
    assert_eq!(known.possible(2, EVERY_TURN), known.unseen() - Tiles::suit(6));
}

#[test]
fn a_double_without_a_follower_says_nothing() {
    let known = known(Variant::TidleyWink, 2, "6-5 3-2 1-0 / 6-6");
    assert_eq!(known.possible(0, EVERY_TURN), known.unseen());
}

#[test]
fn the_true_deal_always_fits_and_the_position_reads_back() {
    for (rules, seed) in every_table().flat_map(|rules| (0..2).map(move |seed| (rules, seed))) {
        let game = random_match(rules, seed);
        for (known, _) in game.current().decisions() {
            let holds = |seat: usize| game.current().deal[seat] - known.history.laid();
            assert!(rules.seats().all(|seat| (holds(seat) - known.possible(seat, EVERY_TURN)).is_empty()), "{known}");
            let again = read_position(&known.to_string(), rules).unwrap();
            assert_eq!(
                (again.turns(), again.determinizations(EVERY_TURN).count()),
                (known.turns(), known.determinizations(EVERY_TURN).count())
            );
        }
    }
}

/// Shuffles until the passes are borne out, which is slow but plainly fair.
fn by_rejection(known: &Knowledge, rng: &mut ChaCha8Rng) -> Hands {
    let mut unseen: Vec<_> = known.unseen().iter().collect();
    loop {
        unseen.shuffle(rng);
        let (mut hands, mut rest) = ([Tiles::NONE; MAX_SEATS], unseen.iter().copied());
        for seat in known.history.rules().seats() {
            hands[seat] = if seat == known.seat {
                known.hand
            } else {
                rest.by_ref().take(known.history.tiles_left(seat)).collect()
            };
        }
        if known
            .history
            .steps()
            .all(|step| step.turn != Turn::Go || !hands[step.seat()].meets(step.before.ends.fitting()))
        {
            return hands;
        }
    }
}

#[test]
fn the_sampler_is_uniform_over_the_deals_that_fit() {
    let late = |seed| {
        let game = random_match(rules(Variant::Whist, 4), seed);
        let has_passes = |known: &Knowledge| {
            (0..4).filter(|&seat| seat != known.seat && known.history.passes(seat).count() > 0).count() > 1
        };
        game.current().decisions().map(|(known, _)| known).find(|known| {
            has_passes(known)
                && known.turns()[0] != Turn::Go
                && (20..60).contains(&known.determinizations(EVERY_TURN).count())
        })
    };
    let mut rng = ChaCha8Rng::seed_from_u64(1869);
    for known in (0..).filter_map(late).take(3) {
        let determinizations = known.determinizations(EVERY_TURN);
        let (deals, draws) = (determinizations.count(), 50 * determinizations.count());
        let mut counts = HashMap::<Hands, [f64; 2]>::new();
        for _ in 0..draws {
            let permutation = Permutation::new(deals, rng.random_range(0..deals));
            counts.entry(*determinizations.position(permutation.nth(5)).hands()).or_default()[0] += 1.0;
            counts.entry(by_rejection(&known, &mut rng)).or_default()[1] += 1.0;
        }
        assert!(counts.len() as u64 == deals && counts.values().flatten().all(|&count| count > 0.0));
        let chi_squared: f64 = counts.values().map(|[count, _]| (count - 50.0).powi(2) / 50.0).sum();
        assert!(chi_squared < deals as f64 + 4.0 * (2.0 * deals as f64).sqrt(), "{chi_squared} for {deals} deals");

        let seat = (known.seat + 1) % 4;
        for (number, chance) in (0..).zip(known.chances(seat)) {
            let holding = counts.keys().filter(|hands| hands[seat].meets(Tiles::suit(number))).count();
            assert!((chance - holding as f64 / deals as f64).abs() < 1e-12);
        }
    }
}
