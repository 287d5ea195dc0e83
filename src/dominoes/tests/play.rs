//! The policies and the searches.

use super::*;
use crate::dominoes::aim::Aim;
use crate::dominoes::knowledge::EVERY_TURN;
use crate::dominoes::notation::read_position;
use crate::dominoes::position::Position;
use crate::dominoes::search::{Findings, Method, Search};
use crate::dominoes::solver::Solver;
use crate::search::table::Table;
use crate::search::tree::Selectivity;
use crate::search::worker::{Limits, Shared, Worker};

fn minimax(position: Position, aim: Aim) -> i32 {
    match position.settlement() {
        Some(settlement) => aim.worth(position.board.rules, &settlement, position.board.mover() % 2),
        None => position.turns().into_iter().map(|turn| -minimax(position.after(turn), aim)).max().unwrap(),
    }
}

#[test]
fn the_solver_agrees_with_plain_minimax() {
    let mut table = Table::new(1).unwrap();
    for (rules, aim) in every_table().flat_map(|rules| [(rules, Aim::Points), (rules, Aim::Victory(Scores::default()))])
    {
        table.clear();
        let shared = Shared::new(Limits::default(), false);
        for seed in (0..15).filter(|_| rules.sides().len() == 2) {
            let played = random_match(rules, seed).current().clone();
            let mut position = Hand::new(rules, played.deal, Scores::default()).position;
            for &turn in played.history.turns() {
                position = if position.held().len() > 14 { position.after(turn) } else { position };
            }
            let solved = Solver { aim }.solve(&mut Worker::new(&shared, &table, Selectivity::NONE), &position);
            assert_eq!(solved, Ok(minimax(position, aim)), "{position:?}");
        }
    }
}

#[test]
fn greedy_takes_the_most_points_and_then_the_heaviest_tile() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for (variant, expected) in [(Variant::AllThrees, "6-3"), (Variant::Block, "6-5")] {
        let position = hand(variant, "6-6 1-0 / 6-5 6-3 6-0", "6-6").position;
        assert_eq!(Policy::Greedy.choose(&position.board, position.own_hand(), &mut rng).to_string(), expected);
    }
}

#[test]
fn the_sides_worths_add_up_to_nothing() {
    for (rules, seed) in every_table().flat_map(|rules| (0..10).map(move |seed| (rules, seed))) {
        let settlement = random_match(rules, seed).current().settlement().unwrap();
        for aim in [Aim::Points, Aim::Victory(Scores::default())] {
            assert_eq!(rules.sides().map(|side| aim.worth(rules, &settlement, side)).sum::<i32>(), 0);
        }
    }
}

fn searched(variant: Variant, seats: usize, text: &str, method: Method) -> Findings {
    let (tables, limits) = ([Table::new(1).unwrap()], Limits { nodes: Some(20_000), ..Limits::default() });
    let search =
        Search { method, aim: Aim::Points, memory: EVERY_TURN, tables: &tables, limits, best_only: false, seed: 1 };
    search.run(&read_position(text, rules(variant, seats)).unwrap())
}

#[test]
fn every_method_sees_a_sure_win() {
    for method in [Method::Solve, Method::Rollouts(Policy::Careful)] {
        let best = searched(Variant::TidleyWink, 2, "4-4 4-1 / 6-6 6-4", method).estimates[0];
        assert_eq!((best.turn.unwrap().to_string(), best.worth, best.error), ("4-4+4-1".into(), 1.0, 0.0));
    }
}

#[test]
fn a_hand_that_is_over_has_its_result_and_no_turn() {
    let findings = searched(Variant::TidleyWink, 2, "1-0 2-0 / 6-6 6-5 5-5+5-4", Method::Solve);
    assert_eq!((findings.estimates[0].turn, findings.estimates[0].worth), (None, -1.0));
}

#[test]
fn a_player_who_must_pass_samples_no_blocked_deal() {
    // Seat 2 would often be lighter in a block. But the hand goes on, so seat 1's last tile fits.
    let findings = searched(Variant::TidleyWink, 2, "1-0 2-0 2-1 / 6-6+6-5", Method::Solve);
    assert_eq!((findings.estimates[0].turn, findings.estimates[0].worth), (Some(Turn::Go), -1.0));
}
