//! Every public item of release 1, used as a program written against it might. Add to this file; change nothing in it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Neg, Not, Sub};
use std::str::FromStr;
use std::time::Duration;

use reverses::{
    Analysis, Colour, Engine, Format, Line, Move, MoveError, Outcome, ParseError, Position, ReadError, Record, Rules,
    Score, Settings, SettingsError, Square, WriteError, read_games,
};

/// Compiles only if each type has the traits, and can go between threads.
macro_rules! implements {
    ($($type:ty),+: $($traits:tt)+) => {{
        fn check<T: Send + Sync + 'static + $($traits)+>() {}
        $(check::<$type>();)+
    }};
}

const _SIGNATURES: fn() = || {
    implements!(Engine: Sized);
    implements!(Analysis, Analysis<Move>, Line, Line<Move>, Record, Record<Position>: Clone + Debug + Eq);
    implements!(Outcome, Format, Rules, Position, Colour, Move, Square, Score: Copy + Debug + Eq);
    implements!(Format, Rules, Position, Colour, Move, Square, Score: Hash);
    implements!(Colour, Move, Square, Score: Ord);
    implements!(Rules, Score, Settings: Default);
    implements!(Rules, Position, Move, Square: Display + FromStr<Err = ParseError>);
    implements!(Settings: Clone + Debug + Eq + Display + FromStr<Err = SettingsError>);
    implements!(Colour: Display + Not<Output = Colour>);
    implements!(Score: Add<Output = Score> + Sub<Output = Score> + Neg<Output = Score>);
    implements!(MoveError, ParseError, ReadError, SettingsError, WriteError: Error + Clone + Eq);

    let _: fn(&Settings) -> Result<Engine, SettingsError> = Engine::new;
    let _: fn(&mut Engine, &Position) -> Analysis = Engine::analyze;
    let _: fn(&mut Engine, &Position, usize) -> Analysis = Engine::analyze_moves;
    let _: fn(&mut Engine, &Position) -> Option<Move> = Engine::choose_move;
    let _: fn(&mut Settings, &str, &str) -> Result<(), SettingsError> = Settings::set;
    let _: fn(&Position) -> Vec<Move> = Position::legal_moves;
    let _: fn(&Position, Move) -> Result<Position, MoveError> = Position::play;
    let _: fn(&Record) -> &[Move] = Record::moves;
    let _: fn(&Record, Format) -> Result<String, WriteError> = Record::to_text;
    let _: fn(&Analysis) -> Option<Move> = Analysis::best_move;
    #[cfg(feature = "cli")]
    let _: fn() -> std::process::ExitCode = reverses::run_command_line;
};

#[test]
fn squares_moves_and_positions() -> Result<(), Box<dyn Error>> {
    const F5: Square = Square::new(5, 4).unwrap();
    const PLACE: (usize, u8, u8) = (F5.index(), F5.column(), F5.row());
    assert_eq!((PLACE, "F5".parse()), ((37, 5, 4), Ok(F5)));

    let position = Position::start(Rules::Modern).play(Move::Place(F5))?;
    assert_eq!(position, position.to_string().parse()?);
    assert_eq!((position.to_move(), position.disc_at(F5)), (Colour::White, Some(Colour::Black)));
    assert_eq!((position.count(Colour::Black), position.outcome()), (4u32, None));
    assert_eq!(position.with_rules(Rules::Victorian).rules(), "1887".parse()?);
    let refusal = position.play(Move::Pass).unwrap_err();
    assert_eq!(refusal.to_string(), "White can move, so may not pass; legal moves: f4 d6 f6");

    // Neither enum may gain a variant.
    match (position.legal_moves()[0], position.to_move()) {
        (Move::Place(square), Colour::White) => assert_eq!(square.to_string(), "f4"),
        (Move::Pass, _) | (_, Colour::Black) => panic!("White has moves"),
    }
    let Outcome { winner, margin, .. } = "e6f4e3f6g5d6e7f5c5".parse::<Position>()?.outcome().unwrap();
    assert_eq!((winner, margin), (Some(Colour::Black), 64i32));
    Ok(())
}

#[test]
fn the_engine_and_its_analysis() -> Result<(), Box<dyn Error>> {
    let mut settings: Settings = "threads=1,hash=1".parse()?;
    settings.set("depth", "2")?;
    assert_eq!(settings.to_string(), "depth=2,threads=1,hash=1");
    let mut engine = Engine::new(&settings)?;

    // Black wipes White out with c5.
    let position = "e6f4e3f6g5d6e7f5".parse()?;
    let Analysis { lines, score, exact, depth, nodes, elapsed, .. } = engine.analyze_moves(&position, 2);
    let _: (bool, u32, u64, Duration) = (exact, depth, nodes, elapsed);
    let Line { moves, score: first_score, exact: _, .. } = &lines[0];
    assert_eq!((lines.len(), moves[0], score.to_f64(), *first_score), (2, "c5".parse()?, 64.0, score));
    assert_eq!(engine.analyze(&position).best_move(), engine.choose_move(&position));
    assert_eq!(engine.analyze_moves(&position, 0).lines.len(), 1);
    Ok(())
}

#[test]
fn records_and_their_formats() -> Result<(), Box<dyn Error>> {
    let read: Vec<Result<Record, ReadError>> = read_games(&b"[Black \"Ann\"]\n1. f5 d6 *\n"[..]).collect();
    let game = read[0].clone()?;
    assert_eq!((game.tag("Black"), game.transcript(), game.moves().len()), (Some("Ann"), "f5d6".to_owned(), 2));
    assert_eq!((*game.start(), *game.last()), (Position::start(Rules::default()), "f5d6".parse()?));
    for format in [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Obf, Format::Json] {
        assert_eq!(read_games(game.to_text(format)?.as_bytes()).next().unwrap()?.last(), game.last());
    }
    assert!(Record::new(*game.last()).to_text(Format::Pdn).is_err());
    Ok(())
}
