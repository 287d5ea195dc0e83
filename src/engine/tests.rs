//! The whole search, checked against plain minimax.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::*;
use crate::cpu::Portable;
use crate::game::{Colour, Game, Score};
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::{Evaluator, classic::Classic};
use crate::reversi::pruning::Pruning;
use crate::reversi::random_games::random_position;
use crate::reversi::schedule::Schedule;
use crate::reversi::tree::{Memory, ReversiTree};
use crate::reversi::{Move, Position, Rules};
use crate::search::negamax::negamax;
use crate::search::table::Table;
use crate::search::tree::{Selectivity, Window};
use crate::search::worker::{Limits, Shared, Worker};
use crate::search::{Analysis, Iteration, Job, deepen};

const BOTH_RULES: [Rules; 2] = [Rules::Modern, Rules::Victorian];

fn engine(spec: &str) -> Engine<Position> {
    Engine::new(&format!("hash=1,threads=1,{spec}").parse().unwrap()).unwrap()
}

fn solve(engine: &mut Engine<Position>, position: &Position, lines: usize) -> Analysis<Move> {
    engine.search(position, &Request { goal: Goal::Exact, lines, ..Request::default() })
}

fn final_score(position: &Position) -> Option<Score> {
    let margin = position.outcome()?.margin;
    Some(Score::whole(if position.to_move() == Colour::Black { margin } else { -margin }))
}

#[test]
fn pondering_shortens_the_search_after_the_expected_move() {
    let mut nodes = [0; 2];
    for position in (0..8).map(|seed| random_position(Rules::Modern, seed, 40)) {
        let expected = position.after(engine("depth=10").judge(&position, &Request::default()).best_move().unwrap());
        let mut pondered = engine("depth=10");
        pondered.ponder(&position, &AtomicBool::new(false));
        for (engine, nodes) in [&mut pondered, &mut engine("depth=10")].into_iter().zip(&mut nodes) {
            engine.settings.depth = Some(9);
            *nodes += engine.judge(&expected, &Request::default()).nodes;
        }
    }
    assert!(2 * nodes[0] < nodes[1], "{nodes:?}");
}

/// No pruning, no table, no ordering. A pass costs no depth.
fn minimax(position: &Position, depth: u32, evaluator: &impl Evaluator) -> Score {
    let board = position.board();
    match (final_score(position), position.forced_pass()) {
        (Some(score), _) => score,
        (_, Some(pass)) => -minimax(&position.after(pass), depth, evaluator),
        _ if depth == 0 => evaluator.estimate(Portable, &evaluator.state(board), board, position.legal_squares()).score,
        _ => position
            .legal_moves()
            .iter()
            .map(|&next| -minimax(&position.after(next), depth - 1, evaluator))
            .max()
            .unwrap(),
    }
}

fn exact(position: &Position) -> Score {
    minimax(position, 64, &Classic::default())
}

#[test]
fn win_loss_or_draw_is_proven_however_many_moves_are_scored() {
    let mut draws_beside_losses = 0;
    for position in (0..400).map(|seed| random_position(Rules::Modern, seed, 6)) {
        let truth = exact(&position).cmp(&Score::ZERO);
        for lines in [1, 2, usize::MAX] {
            let found = engine("").search(&position, &Request { goal: Goal::WinLossDraw, lines, ..Request::default() });
            assert_eq!(found.value().result(), Some(truth), "{position} with {lines} lines");
            draws_beside_losses += usize::from(truth.is_eq() && found.lines.iter().any(|line| !line.exact));
        }
    }
    assert!(draws_beside_losses > 4, "{draws_beside_losses}");
}

#[test]
fn an_unselective_search_scores_the_best_moves_as_minimax_does() {
    let learned = Learned::embedded().unwrap();
    for seed in 0..40 {
        let (depth, lines) = (1 + seed as u32 % 4, 1 + seed as usize % 3);
        let position = random_position(BOTH_RULES[seed as usize / 4 % 2], seed, 64 - seed as u32 * 7 % 52);
        let best_scores = |score: &dyn Fn(&Position, u32) -> Score| {
            let after = |&next: &Move| -score(&position.after(next), depth - u32::from(next != Move::Pass));
            let mut scores: Vec<_> = position.legal_moves().iter().map(after).collect();
            scores.sort_by_key(|&score| -score);
            scores.truncate(lines);
            scores
        };
        for (eval, expected) in [
            ("classic", best_scores(&|position, depth| minimax(position, depth, &Classic::default()))),
            ("learned", best_scores(&|position, depth| minimax(position, depth, &*learned))),
        ] {
            let mut engine = engine(&format!("depth={depth},eval={eval},selective=off"));
            // `search` would give mirror images one score.
            let analysis = engine.judge(&position, &Request { lines, ..Request::default() });
            assert_eq!(
                analysis.lines.iter().map(|line| line.score).collect::<Vec<_>>(),
                expected,
                "{eval}: {position:?}"
            );
        }
    }
}

#[test]
fn threads_do_not_change_an_unselective_score() {
    for seed in 0..6 {
        let position = random_position(Rules::Modern, seed, 40);
        let scores = [1, 8].map(|threads| {
            engine(&format!("depth=7,selective=off,threads={threads}")).search(&position, &Request::default()).score
        });
        assert_eq!(scores[0], scores[1], "{position}");
    }
}

#[test]
fn threads_that_share_out_the_root_moves_give_each_its_own_score() {
    for (seed, (empties, spec)) in (0..8).zip([(40, "depth=6,selective=off"), (15, "exact-at=15")].into_iter().cycle())
    {
        let position = random_position(Rules::Modern, seed, empties);
        let scores = [1, 5].map(|threads| {
            let request = Request { lines: usize::MAX, ..Request::default() };
            let lines = engine(&format!("{spec},threads={threads}")).search(&position, &request).lines;
            let value_of = |&next: &Move| lines.iter().find(|line| line.moves[0] == next).unwrap().value();
            position.legal_moves().iter().map(value_of).collect::<Vec<_>>()
        });
        assert_eq!(scores[0], scores[1], "{position}");
    }
}

#[test]
fn the_solver_scores_every_move_as_minimax_does_and_its_lines_end_in_their_scores() {
    // One engine throughout, so that nothing may carry over from one rule set to the other.
    let mut engine = engine("");
    for seed in 0..150 {
        for rules in BOTH_RULES {
            let position = random_position(Rules::Modern, seed, seed as u32 % 10).with_rules(rules);
            let analysis = solve(&mut engine, &position, usize::MAX);
            assert!(analysis.exact && analysis.lines.len() == position.legal_moves().len(), "{position:?}");
            assert_eq!(analysis.score, exact(&position), "{position:?}");
            for line in analysis.lines {
                assert_eq!(line.score, -exact(&position.after(line.moves[0])), "{position:?}");
                let end = line.moves.iter().fold(position, |position, &next| position.play(next).unwrap());
                let score = final_score(&end).unwrap();
                assert_eq!(if end.to_move() == position.to_move() { score } else { -score }, line.score);
            }
        }
    }
}

/// Alpha-beta that tries the fewest replies first, and nothing else, for positions too large for minimax.
fn alpha_beta(position: &Position, mut alpha: Score, beta: Score) -> Score {
    final_score(position).unwrap_or_else(|| {
        let mut children: Vec<_> = position.legal_moves().into_iter().map(|next| position.after(next)).collect();
        children.sort_by_cached_key(|child| child.legal_squares().count_ones());
        for child in children {
            alpha = alpha.max(-alpha_beta(&child, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    })
}

#[test]
fn any_window_near_the_end_gives_the_score_or_a_true_bound() {
    let (classic, memory, table) = (Classic::default(), Memory::new(1).unwrap(), Table::new(1).unwrap());
    let (tree, shared) =
        (ReversiTree::new(Portable, &classic, Rules::Modern, &memory), Shared::new(Limits::default(), false));
    let mut worker = Worker::new(&shared, &table, Selectivity::NONE);
    for position in (0..40).map(|seed| random_position(Rules::Modern, seed, 8)) {
        let (truth, node) = (exact(&position), tree.node(position.board()));
        let near = [-6, -2, 0, 2, 6].map(|discs| truth + Score::whole(discs));
        let bounds = [&near[..], &[-Score::INFINITY, Score::whole(-64), Score::whole(64), Score::INFINITY]].concat();
        let windows = bounds.iter().flat_map(|&alpha| bounds.iter().map(move |&beta| Window { alpha, beta }));
        for window in windows.filter(|window| window.alpha < window.beta) {
            let found = negamax(&tree, &mut worker, &node, position.empties() as i32, window).unwrap();
            let is_bound = found >= window.beta && truth >= found || found <= window.alpha && truth <= found;
            assert!(found == truth || is_bound, "{found:?} for {truth:?} in {window:?} at {position:?}");
        }
    }
}

#[test]
fn the_stages_above_the_solver_agree_with_bare_alpha_beta() {
    for seed in 0..8 {
        let position = random_position(BOTH_RULES[seed as usize % 2], seed, 14);
        let expected = alpha_beta(&position, -Score::INFINITY, Score::INFINITY);
        assert_eq!(solve(&mut engine(""), &position, 1).score, expected, "{position:?}");
        let sign = engine("").search(&position, &Request { goal: Goal::WinLossDraw, ..Request::default() });
        assert_eq!((sign.score.0.signum(), sign.confidence), (expected.0.signum(), Some(100)), "{position:?}");
    }
}

/// Positions with 18 to 20 empty squares, and their scores under `BOTH_RULES`.
fn known_endgames() -> impl Iterator<Item = (Position, Score)> {
    include_str!("../../tests/fixtures/split-endgames.tsv").lines().skip(1).flat_map(|row| {
        let cells: Vec<_> = row.split('\t').collect();
        let position: Position = cells[0].parse().unwrap();
        assert!((18..=20).contains(&position.empties()));
        [0, 1].map(|at| (position.with_rules(BOTH_RULES[at]), Score::whole(cells[1 + at].parse().unwrap())))
    })
}

#[test]
fn split_searches_find_the_known_scores() {
    let mut engines = ["threads=2", "threads=3,eval=classic", "threads=8"].map(engine);
    for (number, (position, known)) in known_endgames().enumerate() {
        let analysis = solve(&mut engines[number % 3], &position, 1);
        assert_eq!((analysis.score, analysis.exact), (known, true), "{position:?}");
        let end = analysis.lines[0].moves.iter().fold(position, |position, &next| position.play(next).unwrap());
        assert_eq!(final_score(&end), Some(if end.to_move() == position.to_move() { known } else { -known }));
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_known_scores_are_those_of_bare_alpha_beta() {
    for (position, known) in known_endgames() {
        assert_eq!(alpha_beta(&position, known - Score::STEP, known + Score::STEP), known, "{position:?}");
    }
}

#[test]
fn selective_iterations_threads_and_stopped_searches_leave_nothing_false_in_the_table() {
    for seed in 0..6 {
        let position = random_position(BOTH_RULES[seed as usize % 2], seed, 18);
        let plain = solve(&mut engine("eval=classic"), &position, 1);
        let threads = [1, 8][seed as usize / 2 % 2];
        let mut engine = engine(&format!("threads={threads}"));
        for nodes in [2_000, 9_000, 30_000, 70_000] {
            engine.settings.nodes = Some(nodes);
            let stopped = solve(&mut engine, &position, 1);
            assert!(!stopped.exact || stopped.score == plain.score, "{position:?}");
        }
        engine.settings.nodes = None;
        let finished = solve(&mut engine, &position, 1);
        assert_eq!((finished.score, finished.exact), (plain.score, true), "{position:?}");
    }
}

#[test]
fn threads_that_share_many_small_splits_keep_to_the_limit() {
    let mut engine = engine("threads=2,nodes=50000");
    for seed in 0..9 {
        // The end must be out of reach, because a call of the solver is never interrupted.
        let nodes = engine.judge(&random_position(Rules::Modern, seed, 50), &Request::default()).nodes;
        // A worker has up to about 1,024 unflushed nodes, and a thread has a worker for each split point that it is in.
        assert!((50_000..50_000 + 2 * 10 * 1024).contains(&nodes), "{nodes}");
    }
}

#[test]
fn an_iteration_that_solves_its_main_line_gives_the_true_score_of_its_move() {
    let (classic, memory) = (Classic::default(), Memory::new(1).unwrap());
    let tree = ReversiTree::new(Portable, &classic, Rules::Modern, &memory);
    let positions = (0..30).map(|seed| random_position(Rules::Modern, seed, 9));
    for position in positions.filter(|position| position.legal_squares() != 0) {
        let iteration = Iteration { pv_solve_depth: Some(8), ..Iteration::new(2, Selectivity::NONE, Score::STEP) };
        let table = &mut Table::new(1).unwrap();
        let job = Job::plain(table);
        let analysis = deepen(&tree, &tree.node(position.board()), [iteration], job);
        assert_eq!(analysis.score, -exact(&position.after(analysis.best_move().unwrap())), "{position:?}");
    }
    let under_a_limit = Schedule {
        empties: 24,
        depth: None,
        solve: false,
        sign_only: false,
        selective: true,
        lines: 1,
        both_parities: false,
    };
    assert!(under_a_limit.iterations(&Pruning::PLAIN).iter().any(|iteration| iteration.pv_solve_depth.is_some()));
}

#[test]
fn a_search_that_is_stopped_before_it_begins_still_has_a_legal_move() {
    let position = random_position(Rules::Modern, 3, 30);
    let analysis = engine("").search(&position, &Request { stop: Some(&AtomicBool::new(true)), ..Request::default() });
    assert!(position.legal_moves().contains(&analysis.best_move().unwrap()));
    assert_eq!((analysis.depth, analysis.exact), (1, false));
}

#[test]
fn a_cleared_engine_searches_as_a_new_one_does() {
    let position = random_position(Rules::Modern, 5, 16);
    let mut used = engine("");
    let first = solve(&mut used, &position, 2);
    used.clear();
    let second = solve(&mut used, &position, 2);
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

#[test]
fn a_clock_is_never_spent_on_one_move() {
    for (time, increment, moves) in [(1000, 10, 24), (1000, 10, 1), (3, 10_000, 5), (300_000, 0, 2)] {
        let (time, increment) = (Duration::from_millis(time), Duration::from_millis(increment));
        let limits = Clock { time, increment }.time_for_move(moves);
        let (soft, hard) = (limits.soft_limit, limits.hard_limit);
        assert!(Duration::ZERO < soft && soft <= hard && hard <= time / 2);
    }
}

#[test]
fn full_strength_takes_a_second_a_move_unless_it_is_given_a_clock_or_a_time() {
    let seconds = |spec, request: Request<Move>| {
        let deadline = engine(spec).limits(&Position::start(Rules::Modern), &request).deadline.unwrap();
        deadline.saturating_duration_since(Instant::now()).as_secs()
    };
    assert!(seconds("level=10", Request::default()) <= 1);
    assert!(seconds("level=10,clock=25m", Request::default()) > 100);
    assert!(seconds("level=10", Request { clock: "25m".parse().ok(), ..Request::default() }) > 100);
    assert!(seconds("level=10", Request { time: Some(Duration::from_secs(200)), ..Request::default() }) > 100);
    assert!(seconds("level=10,clock=25m,time=3s", Request::default()) <= 3);
}

#[test]
fn a_second_lasts_for_a_hundred_moves_that_each_take_all_they_may_and_two_milliseconds_more() {
    for planned in [16, 25, 35] {
        let mut clock: Clock = "1s".parse().unwrap();
        (0..100)
            .for_each(|_| clock = clock.after(1, clock.time_for_move(planned).hard_limit + Duration::from_millis(2)));
        assert!(clock.time > Duration::ZERO, "with {planned} moves planned for");
    }
}

#[test]
fn a_level_with_a_fraction_makes_that_share_of_its_moves_at_the_level_above() {
    let position: Position = "f5d6c3d3c4f4f6f3e6e7".parse().unwrap();
    for (level, expected) in [("3", 0..=0), ("3.25", 35..=65), ("3.75", 135..=165), ("4", 200..=200)] {
        let mut engine = engine(&format!("level={level},seed=1"));
        let deeper = (0..200).filter(|_| engine.choose(&position, &Request::default()).depth == 2).count();
        assert!(expected.contains(&deeper), "level {level}: {deeper}");
    }
}

#[test]
fn instinct_changes_a_move_only_to_one_that_looks_better() {
    let (mut plain, mut misled, mut changes) = (engine("depth=2,noise=0.01,seed=1"), engine("depth=2,instinct=0.6"), 0);
    for position in &crate::reversi::random_games::random_game(Rules::Modern, 5)[..30] {
        let [sound, chosen] = [&mut plain, &mut misled].map(|engine| engine.choose(position, &Request::default()));
        let looks = |line: &crate::search::Line<Move>| line.score + position.illusion(line.moves[0], line.score);
        assert!(looks(&chosen.lines[0]) + Score(Score::UNIT / 8) >= looks(&sound.lines[0]), "{position}");
        changes += usize::from(chosen.best_move() != sound.best_move());
    }
    assert!(changes > 2, "{changes}");
}
