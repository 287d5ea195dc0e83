//! Draughts as a game that the engine plays.

mod bench;
mod book;
mod levels;

use std::time::Instant;

use crate::draughts::eval::{WEIGHT_NAMES, Weights};
use crate::draughts::evaluation::Evaluation;
use crate::draughts::network::{self, Network};
use crate::draughts::tables::{Probe, Tablebases, default_max_pieces};
use crate::draughts::tree::{DraughtsTree, SearchState};
use crate::draughts::{Move, Position, Variant, score};
use crate::engine::bench::Workload;
use crate::engine::settings::{Eval, MAX_DEPTH, Settings, SettingsError, SettingsErrorKind, Terms};
use crate::engine::{Goal, Searchable};
use crate::game::{Colour, Game, Score};
use crate::parallel::all_cores;
use crate::search::tree::{Depth, Selectivity, Window};
use crate::search::{Analysis, Iteration, Job, Line, deepen, finishing};

const ASPIRATION: Score = Score(Score::UNIT / 8);
/// Draughts prunes in one way only.
const SELECTIVE: Selectivity = Selectivity(0);
/// Iterations below this depth prune nothing: they cost little, and the weak levels rest on them.
const FIRST_SELECTIVE_DEPTH: Depth = 4;
/// The scores that prove nothing.
const UNDECIDED: Window = Window { alpha: Score(-score::CERTAIN.0), beta: score::CERTAIN };
/// With more pieces than this a search seldom reaches the tables, and does without them.
const NEAR_THE_TABLES: u32 = 12;

impl<V: Variant> Searchable for Position<V> {
    type State = SearchState<V>;

    const LEVELS: [&str; 10] = if V::INTERNATIONAL { levels::POLISH } else { levels::ENGLISH };
    const LEVEL_GAINS: [u16; 9] = if V::INTERNATIONAL { levels::POLISH_GAINS } else { levels::ENGLISH_GAINS };
    const WORKLOADS: &[Workload] = if V::INTERNATIONAL { bench::POLISH_WORKLOADS } else { bench::ENGLISH_WORKLOADS };
    const TERMS: Terms = Terms { owner: "draughts", names: &WEIGHT_NAMES };
    const CAN_BE_SOLVED: bool = false;
    /// Quiescence search extends captures and forced moves, so scores have no odd-even effect.
    const PARITY_SWING: Score = Score::ZERO;

    fn new_state(settings: &Settings, threads: usize) -> Result<SearchState<V>, SettingsError> {
        let unsupported = |cause: String| SettingsErrorKind::Unsupported.because(cause);
        if settings.exact_at.is_some() {
            let title = V::TITLE;
            return Err(unsupported(format!(
                "exact-at is for Reversi only; {title} has no exact solver, so give a depth or a time"
            )));
        }
        if settings.instinct.is_some() {
            return Err(unsupported("instinct is for Reversi only; give noise or a lesser depth".into()));
        }
        let learned = |weights| Evaluation::Learned(Box::new(Network::new(weights)));
        let evaluation = match settings.evaluation()? {
            Eval::Classic => Evaluation::classic(Weights::with::<V>(&settings.weights).map_err(unsupported)?),
            Eval::Learned => learned(network::weights::Weights::built_in()),
            Eval::File(path) => learned(
                network::weights::Weights::read(path).map_err(|cause| SettingsErrorKind::BadFile.because(cause))?,
            ),
        };
        Ok(SearchState::new(evaluation, threads))
    }

    fn clear(state: &mut SearchState<V>) {
        state.clear();
    }

    fn prepare(position: Option<&Self>, settings: &Settings, is_urgent: bool, must_stop: &dyn Fn() -> bool) {
        let most = settings.tables.unwrap_or_else(default_max_pieces);
        let Some(pieces) = position.map_or(Some(most), |position| table_pieces(position, settings)) else { return };
        let tables = Tablebases::<V>::shared();
        if is_urgent {
            tables.wait_briefly_for(pieces, must_stop);
        } else {
            tables.wait_for(pieces, settings.threads.unwrap_or_else(all_cores), must_stop);
        }
        // A seed asks for answers that don't depend on when the tables arrive.
        if settings.seed.is_none() {
            tables.build_ahead(pieces);
        }
    }

    fn search(&self, state: &SearchState<V>, settings: &Settings, goal: Goal, job: Job<Move<V>>) -> Analysis<Move<V>> {
        let tables = table_pieces(self, settings).map(|pieces| Tablebases::shared().probe(pieces));
        if let Some(analysis) = tables.and_then(|tables| look_up(self, tables, &job)) {
            return analysis;
        }
        let is_selective = |depth| settings.selective != Some(false) && depth >= FIRST_SELECTIVE_DEPTH;
        let selectivity = |depth| if is_selective(depth) { SELECTIVE } else { Selectivity::NONE };
        let depths = 1..=settings.depth.unwrap_or(MAX_DEPTH) as Depth;
        let (mut tree, root) = DraughtsTree::new(self, state, tables, job.lines > 1 || job.also.is_some());
        // A player with noise scores every move only to choose one, and should not be drawn into shuffling.
        let scores_lesser_moves = job.also.is_some() || job.lines > 1 && job.lines >= self.legal_moves().len();
        tree.may_return_to_root = scores_lesser_moves && settings.noise.is_none();
        let of_interest = if goal == Goal::WinLossDraw { UNDECIDED } else { Window::FULL };
        let iterations =
            depths.map(|depth| Iteration { of_interest, ..Iteration::new(depth, selectivity(depth), ASPIRATION) });
        let confirmed = |mut analysis: Analysis<_>| {
            tables.inspect(|tables| tables.confirm_draws(self, &mut analysis.lines));
            analysis
        };
        finishing(confirmed, job.progress, |progress| deepen(&tree, &root, iterations, Job { progress, ..job }))
    }

    fn headway(&self) -> u32 {
        V::SQUARES - self.state.board.piece_count()
    }

    fn moves_to_plan_for(&self) -> u32 {
        // Kings can always shuffle for a long while yet.
        15 + (self.count(Colour::Black) + self.count(Colour::White)) / 2
    }
}

/// The most pieces in the tables that a search from `position` uses. Depth 0 asks for the evaluation alone.
fn table_pieces<V: Variant>(position: &Position<V>, settings: &Settings) -> Option<u32> {
    let pieces =
        position.pieces_for_tables().filter(|&pieces| pieces <= NEAR_THE_TABLES && settings.depth != Some(0))?;
    Some(pieces.min(settings.tables.unwrap_or_else(default_max_pieces))).filter(|&pieces| pieces >= 2)
}

/// The tables' answer, if they have the position.
fn look_up<V: Variant>(position: &Position<V>, tables: Probe<V>, job: &Job<Move<V>>) -> Option<Analysis<Move<V>>> {
    let began = Instant::now();
    let ranked = tables.rank_moves(position)?;
    let nodes = 1 + ranked.len() as u64;
    // A likely win is proven neither to stand nor to fall, so a slower one that is proven may not be the quickest.
    let plies = Position::<V>::plies_to_end(ranked[0].score);
    let may_be_quicker = |line: &Line<_>| {
        let likely = Position::<V>::plies_to_likely_end(line.score).filter(|_| line.score > Score::ZERO);
        likely.zip(plies).is_some_and(|(likely, proven)| likely < proven)
    };
    let exact = ranked[0].exact && !ranked.iter().any(may_be_quicker);
    let wanted =
        ranked.into_iter().enumerate().filter(|(at, line)| *at < job.lines.max(1) || Some(line.moves[0]) == job.also);
    let mut lines: Vec<_> = wanted.map(|(_, line)| line).collect();
    if job.prove_lines {
        lines.iter_mut().for_each(|line| tables.extend(position, &mut line.moves));
    }
    let (score, elapsed) = (lines[0].score, began.elapsed());
    let analysis = Analysis { lines, score, exact, depth: 1, nodes, elapsed, confidence: None };
    job.progress.inspect(|progress| progress(&analysis));
    Some(analysis)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::draughts::tests::{after, huffing, position, random_games};
    use crate::draughts::{English, Polish};
    use crate::engine::{Engine, Request};
    use crate::game::Record;

    fn engine<V: Variant>(spec: &str) -> Engine<Position<V>> {
        Engine::new(&format!("threads=1,hash=1,seed=1,tables=0,{spec}").parse().unwrap()).unwrap()
    }

    /// The best move and its score.
    fn verdict<V: Variant>(position: &Position<V>, spec: &str) -> (String, String) {
        let analysis = engine(spec).search(position, &Request::default());
        let best = analysis.best_move().map_or_else(String::new, |best| position.format_move(best));
        (best, analysis.value().text::<Position<V>>())
    }

    /// The plies in which the side to move wins (above 0) or loses (0 or below), by plain minimax.
    fn forced_end<V: Variant>(position: &Position<V>, plies: i32) -> Option<i32> {
        match position.outcome() {
            Some(outcome) => return outcome.winner.map(|_| 0),
            None if plies == 0 => return None,
            None => {}
        }
        let ends: Vec<_> =
            position.legal_moves().iter().map(|&next| forced_end(&position.after(next), plies - 1)).collect();
        let quickest_win = ends.iter().flatten().filter(|&&end| end <= 0).max().map(|end| 1 - end);
        quickest_win.or_else(|| ends.into_iter().collect::<Option<Vec<_>>>()?.into_iter().max().map(|end| -1 - end))
    }

    fn distances_agree_with_minimax<V: Variant>() {
        let mut checked = 0;
        for game in random_games::<V>("modern", 25) {
            let mut engine = engine::<V>("depth=5,selective=off");
            for (position, _) in game.steps().skip(game.moves().len().saturating_sub(5)) {
                let Some(end) = forced_end(&position, 4) else { continue };
                let analysis = engine.search(&position, &Request::default());
                let expected = format!("{} in {}", if end > 0 { "win" } else { "loss" }, (end.abs() + 1) / 2);
                assert_eq!(analysis.value().text::<Position<V>>(), expected, "{position}");
                assert!(analysis.exact, "{position}");
                checked += 1;
            }
        }
        assert!(checked > 25, "{checked}");
    }

    #[test]
    fn forced_wins_and_losses_have_the_distance_that_minimax_finds() {
        distances_agree_with_minimax::<English>();
        distances_agree_with_minimax::<Polish>();
    }

    #[test]
    fn a_win_is_called_exact_only_once_it_is_the_shortest() {
        for (fen, moves) in [("W:WK2,K24,32:B3,K31", 9), ("W:W7,23,K24:BK8,13", 8)] {
            let (position, said) = (position::<English>(fen), std::sync::Mutex::new(Vec::new()));
            let progress = |so_far: &Analysis<_>| said.lock().unwrap().push(so_far.value());
            let request = Request { progress: Some(&progress), ..Request::default() };
            let analysis = engine("tables=4,hash=16,nodes=5000000").search(&position, &request);
            let mut wins = said.into_inner().unwrap();
            wins.retain(|value| value.result().is_some());
            assert!(wins.is_sorted_by_key(|value| value.score), "{wins:?}");
            let texts: Vec<_> = wins.iter().map(|value| value.text::<Position<English>>()).collect();
            let (last, bounds) = texts.split_last().unwrap();
            assert!(bounds.iter().all(|text| text.starts_with("win in at most ")), "{texts:?}");
            assert_eq!((last, analysis.lines[0].moves.len()), (&format!("win in {moves}"), 2 * moves - 1));
        }
    }

    #[test]
    fn a_win_that_is_too_far_off_to_prove_the_shortest_is_still_shortened() {
        let ending = position::<Polish>("W:WK1,15,25,35,36:BK46");
        let said = std::sync::Mutex::new(Vec::new());
        let progress =
            |so_far: &Analysis<_>| said.lock().unwrap().extend(Position::<Polish>::plies_to_end(so_far.score));
        let request = Request { progress: Some(&progress), ..Request::default() };
        let analysis = engine("tables=4,hash=64,nodes=25000000").search(&ending, &request);
        assert!(analysis.value().text::<Position<Polish>>().starts_with("win in at most "));
        let said = said.into_inner().unwrap();
        assert!(said.is_sorted_by(|earlier, later| earlier >= later) && said.last() < said.first(), "{said:?}");
    }

    /// The search without tables against the three-piece ones, which owe nothing to it.
    #[test]
    fn every_proof_and_bound_of_a_distance_agrees_with_the_tables() {
        let (mut proofs, mut bounds) = (0, 0);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let (mut tables, mut searcher) = (engine::<English>("tables=3"), engine::<English>("nodes=8000"));
        for number in 0..360 {
            let [one, two, three] = rand::seq::index::sample_array(&mut random, 24).unwrap().map(|square| square + 5);
            let position =
                position(&format!("{}:WK{one},{two}:B{}{three}", ["W", "B"][number % 2], ["K", ""][number / 2 % 2]));
            let known = tables.judge(&position, &Request { lines: usize::MAX, ..Request::default() });
            searcher.clear();
            let found =
                searcher.judge(&position, &Request { lines: [1, 2, usize::MAX][number % 3], ..Request::default() });
            let truth =
                |line: &Line<_>| known.lines.iter().find(|known| known.moves[0] == line.moves[0]).unwrap().score;
            let of_moves = found.lines.iter().map(|line| (line.value(), truth(line)));
            for (value, truth) in of_moves.chain([(found.value(), known.score)]) {
                assert!(value.floor().is_none_or(|floor| floor <= truth), "{position}: {value:?} for {truth:?}");
                assert!(value.ceiling().is_none_or(|ceiling| ceiling >= truth), "{position}: {value:?} for {truth:?}");
                *(if value.is_exact() { &mut proofs } else { &mut bounds }) += usize::from(value.result().is_some());
            }
        }
        assert!(proofs > 50 && bounds > 10, "{proofs} proofs and {bounds} bounds");
    }

    #[test]
    fn a_move_that_only_loses_time_is_scored_as_the_win_that_it_is() {
        let position = position::<English>("B:W12,20,K31:BK11,K27");
        let waiting = position.parse_move("27-32").unwrap();
        for (lines, also) in [(usize::MAX, None), (1, Some(waiting))] {
            let request = Request { lines, also, ..Request::default() };
            let found = engine("tables=4,hash=16,nodes=1500000").judge(&position, &request).lines;
            let line = found.iter().find(|line| line.moves[0] == waiting).unwrap();
            assert_eq!(line.value().result_name(), Some("win"), "{line:?}");
        }
    }

    #[test]
    fn a_shot_is_seen_through_the_captures_beyond_the_horizon() {
        let two_for_one = position::<English>("W:W31,27,19:B17,12,5");
        assert_eq!(verdict(&two_for_one, "depth=16").1.get(..6), Some("win in"));
        let exchange = after(Position::<English>::start(Default::default()), "11-15 22-18");
        assert_eq!(verdict(&exchange, "depth=1,position=0"), ("15x22".into(), "+0.00".into()));
    }

    #[test]
    fn a_shot_that_gives_up_three_men_is_not_pruned_away() {
        let shot = "B:W24,29,30,31,35,36,37,40,41,42,43,46,48:B2,3,4,8,11,12,13,14,15,16,21,22,26";
        assert_eq!(verdict(&position::<Polish>(shot), "nodes=3000000,hash=16").0, "15-20");
    }

    #[test]
    fn a_side_that_leads_still_finds_the_shot_that_wins_the_ending() {
        let shot = position::<Polish>("B:W13,15,26,33,39,40,45:B2,4,6,23,27,K41");
        assert_eq!(verdict(&shot, "nodes=3000000,hash=16,tables=4").0, "23-29");
    }

    /// The books' last moves of Fourth Position, which give up a king to win two.
    #[test]
    fn a_quiet_manoeuvre_that_wins_an_english_ending_is_not_pruned_away() {
        let fourth_position = after(position::<English>("B:W30,K31,K32:BK20,21,K22,K23"), "22-18 31-27 23-19 27-31");
        assert_eq!(verdict(&fourth_position, "nodes=1000000,hash=16,tables=4").0, "19-24");
    }

    #[test]
    fn two_kings_hunt_down_one_in_the_double_corner() {
        let mut record = Record::new(position::<English>("W:WK29,K30:BK1"));
        let mut engine = engine::<English>("depth=10,eval=classic");
        while let Some(best) = engine.choose(record.last(), &Request::default()).best_move() {
            record.push(best);
        }
        assert_eq!(record.last().outcome().unwrap().winner, Some(Colour::White));
    }

    #[test]
    fn the_search_knows_the_draw_rules() {
        let shuffled = after(position::<English>("W:WK32,K29,K30:BK1"), "32-28 1-5 28-32 5-1 32-28 1-5 28-32");
        assert_eq!(verdict(&shuffled, "depth=4"), ("5-1".into(), "+0.00".into()));
        assert_eq!(verdict(&after(shuffled, "5-1"), "depth=4"), (String::new(), "draw".into()));
        assert_eq!(verdict(&position::<English>("W:WK32,K29,K30:BK1:H77"), "depth=4").1, "+0.00");
        assert_eq!(verdict(&position::<Polish>("W:WK50,K49:BK5"), "depth=11,position=0,selective=off").1, "+0.00");
    }

    #[test]
    fn no_man_is_given_away_to_dodge_the_forty_move_rule_unless_that_wins() {
        for fen in ["W:W30,K31,K32:BK20,21,K22,K23:H70", "B:WK31,K32,K1:BK20,K22,K23,K10:H74"] {
            let (mut position, mut engine) = (position::<English>(fen), engine::<English>("nodes=60000,tables=4"));
            while let Some(best) = engine.choose(&position, &Request::default()).best_move() {
                position = position.after(best);
            }
            assert_eq!((Colour::BOTH.map(|side| position.count(side)), position.idle_plies()), ([4, 3], 80), "{fen}");
        }
        assert_eq!(verdict(&position::<English>("B:WK15:BK20,K8:H77"), "depth=10"), ("8-11".into(), "win in 4".into()));
    }

    #[test]
    fn the_answer_to_a_neglect_is_chosen_by_search() {
        let answer = |fen, neglect| verdict(&after(huffing(fen), neglect), "depth=6,eval=classic").0;
        // A man for nothing; a capture that walks into a treble one; a double capture that a huff would spoil.
        assert!(answer("B:W18,25,29,32:B1,3,11,15", "1-5").starts_with("huff15+"));
        assert_eq!(answer("B:W18,23,26,31,32:B4,7,9,11,14,15", "4-8"), "insist");
        assert_eq!(answer("B:W18,29,32:B1,8,15", "1-5"), "18x4");
    }

    #[test]
    fn only_a_weak_level_neglects_a_capture() {
        let due = after(Position::<English>::start("huffing".parse().unwrap()), "11-15 22-18");
        let neglects = |spec| {
            let mut engine = engine::<English>(spec);
            (0..60)
                .filter(|_| engine.choose(&due, &Request::default()).best_move().unwrap().to_string() != "15x22")
                .count()
        };
        assert!(neglects("level=1") > 0);
        assert_eq!(neglects("depth=4"), 0);
    }

    #[test]
    fn several_threads_find_the_same_win() {
        let problem = position::<English>("W:WK15,K14:BK6");
        assert_eq!(verdict(&problem, "depth=14,selective=off,threads=3"), verdict(&problem, "depth=14,selective=off"));
    }

    #[test]
    fn settings_of_reversi_are_refused() {
        for (spec, message) in [
            ("corner=0", "Polish draughts has no weight corner; it has man, king"),
            ("exact-at=10", "exact-at is for Reversi only"),
            ("eval=learned,man=2", "only the classic evaluation has weights to set"),
        ] {
            let error = Engine::<Position<Polish>>::new(&spec.parse().unwrap()).err().unwrap().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
