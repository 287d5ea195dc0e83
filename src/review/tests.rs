use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::*;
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
            assert_eq!(lead, judged.black_lead());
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
    assert_eq!((review.mistakes()[0].loss(), review.exact_from()), (Score::whole(10), Some(1)));
    let sentence = "At move 1, Black's b7 turned a won game (+8) into a lost game (-2); f2 was better.";
    assert_eq!(review.turning_sentence(), sentence);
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
