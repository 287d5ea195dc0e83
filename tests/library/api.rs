//! What the doc examples leave out.

use std::sync::atomic::AtomicBool;

use reverses::draughts::{self, English, Polish};
use reverses::{Colour, Engine, Format, Move, Position, Record, Rules, Search, Settings, Symmetry, read_games};

fn settings(spec: &str) -> Settings {
    format!("hash=1,threads=1,{spec}").parse().unwrap()
}

/// A game in which each side takes the legal move that `stride` picks.
fn game(stride: usize) -> Record {
    let mut game = Record::new(Position::start(Rules::Modern));
    while let legal @ [_, ..] = &game.last().legal_moves()[..] {
        game.play(legal[game.moves().len() * stride % legal.len()]).unwrap();
    }
    game
}

#[test]
fn a_search_that_is_stopped_before_it_begins_still_has_a_move() {
    let (position, stop) = (Position::start(Rules::Modern), AtomicBool::new(true));
    let mut engine = Engine::new(&settings("threads=2")).unwrap();
    let analysis = engine.search(&position, Search::new().exact().stop_on(&stop));
    assert!(!analysis.exact && position.play(analysis.best_move().unwrap()).is_ok());
}

#[test]
fn an_evaluation_is_static_near_the_end_too_and_leaves_the_limits_alone() {
    let game = game(3);
    let before_the_end = game.moves().len() - 6;
    let position = game.moves()[..before_the_end].iter().fold(*game.start(), |at, &next| at.play(next).unwrap());
    let [mut solver, mut shallow] = ["depth=1,exact-at=8", "depth=1"].map(|spec| Engine::new(&settings(spec)).unwrap());
    assert_eq!(solver.evaluate(&position), shallow.evaluate(&position));
    let solved = solver.analyze(&position);
    assert!(solved.exact && solved.score != solver.evaluate(&position));

    let margin = game.last().outcome().unwrap().margin * if game.last().to_move() == Colour::Black { 1 } else { -1 };
    assert_eq!(solver.evaluate(game.last()).to_f64(), f64::from(margin));
}

#[test]
fn a_draughts_evaluation_counts_the_men() {
    let mut engine = Engine::for_draughts(&settings("eval=classic,position=0")).unwrap();
    let position: draughts::Position<Polish> = "B:W31,32,33:B1".parse().unwrap();
    assert!(engine.evaluate(&position).to_f64() <= -2.0);
}

#[test]
fn moves_and_positions_are_mirrored_alike() {
    let game = game(5);
    for symmetry in Symmetry::ALL {
        let mut image = Record::new(game.start().transformed(symmetry));
        // The passes are left out, to be put in again.
        for played in game.moves().iter().filter(|&&played| played != Move::Pass) {
            image.play(played.transformed(symmetry)).unwrap();
        }
        assert_eq!(image.last().transformed(symmetry.inverse()), *game.last());
    }
}

#[test]
fn a_draughts_move_from_another_position_is_refused() {
    let start = draughts::Position::<English>::start(Default::default());
    let first = start.parse_move("11-15").unwrap();
    assert_eq!(start.route(first).iter().map(|square| square.number()).collect::<Vec<_>>(), [11, 15]);
    let next = start.play(first).unwrap();
    assert!(next.play(first).is_err() && Record::new(next).play(first).is_err());
}

#[test]
fn no_tag_changes_the_game_that_is_written() {
    for (name, value) in [("Event", "a\"]\n1. d3 *"), ("Rules", "1887"), ("Position", "x"), ("A\"]\n[B", "c"), ("", "")]
    {
        let mut game = game(7);
        game.set_tag(name, value);
        for format in [Format::Pgn, Format::Sgf, Format::Ggf, Format::Json] {
            let Ok(text) = game.to_text(format) else { continue };
            let read: Vec<_> = read_games(text.as_bytes()).map(|read| read.map(|read| *read.last())).collect();
            assert_eq!(read, [Ok(*game.last())], "{text}");
        }
    }
}

#[test]
fn each_fault_has_its_kind() {
    use reverses::{MoveErrorKind as M, ParseErrorKind as P, SettingsErrorKind as S, WriteErrorKind as W};

    let two_ways: draughts::Position<English> = "W:W31:B26,27,18,19".parse().unwrap();
    let kinds = ["31", "30-25", "31x15"].map(|text| two_ways.parse_move(text).map(drop).map_err(|error| error.kind()));
    assert_eq!(kinds, [Err(M::Malformed), Err(M::Illegal), Err(M::Ambiguous)]);
    assert_eq!(game(3).play(Move::Pass).unwrap_err().kind(), M::GameOver);

    assert_eq!("huffing".parse::<draughts::Rules<Polish>>().unwrap_err().kind(), P::UnknownRules);
    assert_eq!("W:W51:B1".parse::<draughts::Position<Polish>>().unwrap_err().kind(), P::Malformed);

    assert_eq!("depth=0".parse::<Settings>().unwrap_err().kind(), S::BadValue);
    let refused = ["eval=no-such-file", "king=2"].map(|spec| Engine::new(&settings(spec)).err().unwrap().kind());
    assert_eq!(refused, [S::BadFile, S::Unsupported]);

    let mut tagged = game(3);
    tagged.set_tag("two words", "");
    assert_eq!(tagged.to_text(Format::Pgn).unwrap_err().kind(), W::BadTagName);
}
