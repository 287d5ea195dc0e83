use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::judgement::for_black;
use super::*;
use crate::engine::Engine;
use crate::game::{Colour, Game, Record, Score};
use crate::reversi::{Position, Rules};

fn engine(spec: &str) -> Engine<Position> {
    Engine::new(&format!("threads=1,hash=1,{spec}").parse().unwrap()).unwrap()
}

fn reviewed(record: &Record<Position>, spec: &str) -> Review<Position> {
    review(&mut engine(spec), record, &AtomicBool::new(false), |_, _, _| {}).unwrap()
}

fn random_game(seed: u64, rules: Rules) -> Record<Position> {
    let (mut record, mut rng) = (Record::new(Position::start(rules)), ChaCha8Rng::seed_from_u64(seed));
    while let Some(&next) = record.last().legal_moves().choose(&mut rng) {
        record.push(next);
    }
    record
}

#[test]
fn the_lead_changes_only_by_losses_and_ends_at_the_final_margin() {
    for (seed, rules) in (0..12).zip([Rules::Modern, Rules::Victorian].into_iter().cycle()) {
        let record = random_game(seed, rules);
        let review = reviewed(&record, "depth=2,exact-at=8");
        assert_eq!(review.moves.len(), record.transcript().len() / 2);
        let mut lead = for_black(review.moves[0].best_score, Colour::Black);
        for judged in &review.moves {
            assert!(judged.loss() >= Score::ZERO);
            assert_eq!(judged.loss() == Score::ZERO, judged.best() == judged.played);
            assert!(judged.exact || judged.position.empties() > 8);
            lead = lead - for_black(judged.loss(), judged.mover());
            assert_eq!(lead, judged.lead_of(Colour::Black));
            assert!((0.0..=1.0).contains(&judged.chance_lost()));
            // Each of its moves is legal where it stands.
            let mut line = Record::new(judged.position);
            judged.played_line.iter().for_each(|&next| line.last().play(next).map(|_| line.push(next)).unwrap());
        }
        assert_eq!(lead, Score::whole(record.last().outcome().unwrap().margin));
    }
}

#[test]
fn exact_scores_are_those_of_plain_minimax() {
    fn minimax(position: Position) -> i32 {
        let best = position.legal_moves().into_iter().map(|next| -minimax(position.after(next))).max();
        best.unwrap_or_else(|| for_black(Score(position.outcome().unwrap().margin), position.to_move()).0)
    }
    for seed in 20..26 {
        let review = reviewed(&random_game(seed, Rules::Modern), "depth=1,exact-at=7");
        for judged in review.moves.iter().filter(|judged| judged.position.empties() <= 7) {
            let scores = [judged.played, judged.best()].map(|next| Score::whole(-minimax(judged.position.after(next))));
            assert_eq!([judged.score, judged.best_score], scores);
            assert_eq!(judged.best_score, Score::whole(minimax(judged.position)));
        }
    }
}

#[test]
fn a_missed_win_is_the_worst_mistake_and_the_turning_point() {
    // Black wins by 8 with f2, and loses by 2 with b7.
    let start = "----------XXX--OOOXOXOOOOOOOXOOOO-OOXOOOOOOOOXOO---XXXX---XXXXX- X".parse().unwrap();
    let review = reviewed(&Record::from_transcript(start, "b7").unwrap(), "depth=1,exact-at=22,hash=16");
    assert_eq!((review.mistakes()[0].loss(), review.exact_from().unwrap().number), (Score::whole(10), 1));
    let sentence = "At move 41, Black's b7 turned a won game (+8) into a lost game (-2); f2 was better.";
    assert!(review.turning_sentence().starts_with(sentence), "{}", review.turning_sentence());
}

#[test]
fn no_first_move_is_better_than_its_mirror_images() {
    for seed in 0..6 {
        assert_eq!(reviewed(&random_game(seed, Rules::Modern), "depth=2").moves[0].loss(), Score::ZERO);
    }
}

#[test]
fn progress_is_told_and_a_stop_is_obeyed() {
    let (stop, mut told) = (AtomicBool::new(false), Vec::new());
    let stop_after_two = |_: &Judgement<Position>, done, all| {
        told.push((done, all));
        stop.store(done == 2, Ordering::Relaxed);
    };
    let record = Record::from_transcript(Position::start(Rules::Modern), "f5d6c3d3").unwrap();
    assert!(review(&mut engine("depth=1"), &record, &stop, stop_after_two).is_none());
    assert_eq!(told, [(1, 4), (2, 4)]);
}

#[test]
fn the_default_budget_gives_way_to_any_limit() {
    let exact_at = |spec: &str| budgeted::<Position>(&spec.parse().unwrap()).exact_at;
    assert_eq!(["", "exact-at=24", "depth=4", "level=2"].map(exact_at), [Some(22), Some(24), None, None]);
}

/// Black's b6 and e2 lose the game. a7 and g1 lose more discs, when it is long lost.
const LOST_EARLY: &str = "d3c5f6f5e6e3d6f7b6d7e2c6d8c4e7c3f4c8c7d2d1a6b3f3b8f8b5f2e8a8b4b7a7a5g3f1g4g5h6a4\
                          g6e1b2c1c2h3h4g2g7h2h1a1g1b1a2a3h7h8g8h5";

#[test]
fn mistakes_are_ranked_by_the_chances_that_they_lose() {
    let record = Record::from_transcript(Position::start(Rules::Modern), LOST_EARLY).unwrap();
    let review = reviewed(&record, "depth=6,exact-at=10");
    let mistakes = review.mistakes();
    let mut worst = [mistakes[0].number, mistakes[1].number];
    assert!(worst.contains(&review.turning_point().unwrap().number));
    worst.sort();
    assert_eq!(worst, [9, 11]);
    let late = mistakes.iter().find(|judged| judged.number == 53).unwrap();
    assert!(late.loss() == Score::whole(8) && late.chance_lost() < 0.02);
}

#[test]
fn a_blunder_is_explained_by_what_follows_and_never_by_filler() {
    for seed in 0..8 {
        for judged in reviewed(&random_game(seed, Rules::Modern), "depth=2,exact-at=6").moves {
            let reasons = judged.reasons();
            assert!(reasons.is_empty() || judged.is_sure_loss());
            for reason in reasons {
                assert!(!reason.contains("no corner") && !reason.contains("article"), "{reason}");
                if let Some((_, corner)) = reason.split_once(" take ") {
                    assert!(judged.played_line.contains(&corner[..2].parse().unwrap()), "{reason}");
                }
            }
        }
    }
}

#[test]
fn every_legal_move_gets_a_score_that_agrees_with_the_judgement() {
    let (mut engine, stop) = (engine("depth=1"), AtomicBool::new(false));
    for judged in reviewed(&random_game(3, Rules::Modern), "depth=2").moves {
        let lines = Judge { engine: &mut engine, stop: &stop }.all_moves(&judged);
        assert_eq!(lines.len(), judged.position.legal_moves().len());
        assert_eq!((lines[0].moves[0], lines[0].score), (judged.best(), judged.best_score));
        assert_eq!(lines.iter().find(|line| line.moves[0] == judged.played).unwrap().score, judged.score);
    }
}
