//! The Go Text Protocol, version 2, as Quarry and other Reversi controllers speak it.

use std::io::{self, Read, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::clocks::{Clocks, seconds};
use super::line_io::{Inbox, Urgency};
use super::served_engine::{NAME, ServedEngine};
use crate::engine::{Request, Searchable, Settings, SettingsError};
use crate::game::{Colour, Game};
use crate::reversi::{Move, Position, Rules, Square};
use crate::text::joined;

/// The text of a success or of a failure.
type Reply = Result<String, String>;

/// Each command, with the usage of its arguments.
const COMMANDS: [(&str, &str); 21] = [
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("known_command", "COMMAND"),
    ("list_commands", ""),
    ("list_games", ""),
    ("set_game", "Othello"),
    ("quit", ""),
    ("boardsize", "8"),
    ("clear_board", ""),
    ("komi", "DISCS"),
    ("play", "black|white SQUARE|pass"),
    ("genmove", "black|white"),
    ("reg_genmove", "black|white"),
    ("undo", ""),
    ("time_settings", "SECONDS PERIOD MOVES"),
    ("time_left", "black|white SECONDS MOVES"),
    ("final_score", ""),
    ("showboard", ""),
    ("reverses-set", "KEY=VALUE,..."),
    ("reverses-setup_board", "CELLS X|O"),
];

pub(crate) struct GtpServer {
    served: ServedEngine<Position>,
    position: Position,
    /// The position before each `play` or `genmove`, for `undo`.
    history: Vec<Position>,
    clocks: Clocks,
    komi: f64,
}

impl GtpServer {
    pub(crate) fn new(settings: &Settings, rules: Rules) -> Result<Self, SettingsError> {
        let (position, clocks) = (Position::start(rules), Clocks::new(settings.clock));
        Ok(Self { served: ServedEngine::new(settings)?, position, history: Vec::new(), clocks, komi: 0.0 })
    }

    /// Answers commands until `quit` or the end of `input`.
    pub(crate) fn serve(&mut self, input: impl Read + Send + 'static, mut out: impl Write) -> io::Result<()> {
        let urgency = |line: &str| if parse(line).1.first() == Some(&"quit") { Urgency::Ends } else { Urgency::Waits };
        let inbox = Inbox::open(input, urgency)?;
        while let Some(line) = self.served.next_command(&inbox, &self.position)? {
            let (id, words) = parse(&line);
            let reply = match words.split_first() {
                Some((command, arguments)) => self.answer(command, arguments, inbox.stop()),
                None if id.is_empty() => continue,
                None => Err("unknown command".into()),
            };
            let (sign, text) = reply.map_or_else(|text| ('?', text), |text| ('=', text));
            out.write_all(format!("{sign}{id} {text}\n\n").as_bytes())?;
            out.flush()?;
        }
        Ok(())
    }

    fn answer(&mut self, command: &str, arguments: &[&str], stop: &AtomicBool) -> Reply {
        let (_, usage) = COMMANDS.iter().find(|(name, _)| *name == command).ok_or("unknown command")?;
        let reply = self.run(command, arguments, stop);
        reply.unwrap_or_else(|| Err(format!("syntax error; write {command} {usage}").trim_end().into()))
    }

    /// `None` if the arguments can't be read.
    fn run(&mut self, command: &str, arguments: &[&str], stop: &AtomicBool) -> Option<Reply> {
        let done = |()| String::new();
        Some(match (command, arguments) {
            ("protocol_version", []) => Ok("2".into()),
            ("name", []) => Ok(NAME.into()),
            ("version", []) => Ok(env!("CARGO_PKG_VERSION").into()),
            ("known_command", [asked]) => Ok(COMMANDS.iter().any(|(name, _)| name == asked).to_string()),
            ("list_commands", []) => Ok(joined(COMMANDS.map(|(name, _)| name), "\n")),
            ("list_games", []) => Ok("Othello".into()),
            ("set_game", [game]) if is_one_of(game, ["othello", "reversi"]) => Ok(String::new()),
            ("set_game", [_, ..]) => Err("unsupported game".into()),
            ("quit", _) => Ok(String::new()),
            ("boardsize", [size]) if size.parse::<u64>().ok()? != 8 => Err("unacceptable size".into()),
            ("boardsize", [_]) | ("clear_board", []) => self.begin(Position::start(self.position.rules())),
            ("komi", [komi]) => {
                self.komi = komi.parse().ok().filter(|komi: &f64| komi.is_finite())?;
                Ok(String::new())
            }
            ("play", [side, vertex]) => self.play(colour(side)?, vertex.parse().ok()?).map(done),
            ("genmove", [side]) => self.generate(colour(side)?, stop).map(|chosen| chosen.to_string()),
            ("reg_genmove", [side]) => self.choose(colour(side)?, stop).map(|chosen| chosen.to_string()),
            ("undo", []) => self.undo().map(done),
            ("time_settings", [main, period, moves]) => {
                self.clocks = time_control(seconds(main)?, seconds(period)?, moves.parse().ok()?);
                Ok(String::new())
            }
            ("time_left", [side, time, moves]) => {
                self.clocks.set_left(colour(side)?, seconds(time)?, moves.parse().ok()?);
                Ok(String::new())
            }
            ("final_score", []) => self.final_score(),
            ("showboard", []) => Ok(diagram(&self.position)),
            ("reverses-set", [_, ..]) => self.set(&arguments.join(" ")).map(done).map_err(|error| error.to_string()),
            ("reverses-setup_board", [_, ..]) => match Position::parse(&arguments.join(" "), self.position.rules()) {
                Ok(position) => self.begin(position),
                Err(error) => Err(error.to_string()),
            },
            _ => return None,
        })
    }

    fn begin(&mut self, position: Position) -> Reply {
        self.position = position;
        self.history.clear();
        self.clocks.reset();
        self.served.new_game();
        Ok(String::new())
    }

    /// The position in which `colour` is to move. Some controllers leave a forced pass out.
    fn turn_of(&self, colour: Colour) -> Result<Position, String> {
        match self.position.forced_pass() {
            _ if self.position.to_move() == colour || self.position.outcome().is_some() => Ok(self.position),
            Some(pass) => Ok(self.position.after(pass)),
            None => Err(format!("it is {}'s turn", !colour)),
        }
    }

    fn play(&mut self, colour: Colour, wanted: Move) -> Result<(), String> {
        let next = self.turn_of(colour).and_then(|position| match position.outcome() {
            // As in Go, a controller may end the game with two passes.
            Some(_) if wanted == Move::Pass => Ok(position),
            _ => position.play(wanted).map_err(|error| error.to_string()),
        });
        // The protocol fixes the words of this failure.
        let next = next.map_err(|cause| format!("illegal move: {cause}"))?;
        self.history.push(std::mem::replace(&mut self.position, next));
        Ok(())
    }

    fn choose(&mut self, colour: Colour, stop: &AtomicBool) -> Result<Move, String> {
        let position = self.turn_of(colour)?;
        if position.legal_squares() == 0 {
            return Ok(Move::Pass);
        }
        let request = Request { stop: Some(stop), ..self.clocks.request(colour) };
        Ok(self.served.engine.choose(&position, &request).best_move().unwrap_or(Move::Pass))
    }

    fn generate(&mut self, colour: Colour, stop: &AtomicBool) -> Result<Move, String> {
        let began = Instant::now();
        let chosen = self.choose(colour, stop)?;
        self.clocks.charge(colour, began.elapsed());
        self.served.side = Some(colour);
        self.play(colour, chosen).map(|()| chosen)
    }

    fn undo(&mut self) -> Result<(), String> {
        self.position = self.history.pop().ok_or("cannot undo")?;
        Ok(())
    }

    fn final_score(&self) -> Reply {
        let lead = f64::from(self.position.outcome().ok_or("cannot score")?.margin) - self.komi;
        Ok(if lead == 0.0 { "0".into() } else { format!("{}+{}", if lead > 0.0 { 'B' } else { 'W' }, lead.abs()) })
    }

    /// Applies key=value pairs, as in a SPEC. A clock sets both sides' remaining time, and the time control for new
    /// games.
    fn set(&mut self, pairs: &str) -> Result<(), SettingsError> {
        let mut settings = self.served.settings.clone();
        pairs.split(',').try_for_each(|pair| settings.set_pair(pair, &[Position::TERMS]))?;
        let clock = settings.clock;
        self.served.configure(settings)?;
        if clock.is_some() {
            self.clocks = Clocks::new(clock);
        }
        Ok(())
    }
}

/// A line's id, which may be empty, and its words.
fn parse(line: &str) -> (&str, Vec<&str>) {
    let mut words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
    let has_id = words.first().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    (if has_id { words.remove(0) } else { "" }, words)
}

fn is_one_of(word: &str, spellings: [&str; 2]) -> bool {
    spellings.iter().any(|spelling| word.eq_ignore_ascii_case(spelling))
}

fn colour(word: &str) -> Option<Colour> {
    let spellings = [(["b", "black"], Colour::Black), (["w", "white"], Colour::White)];
    spellings.into_iter().find_map(|(spellings, colour)| is_one_of(word, spellings).then_some(colour))
}

/// The clocks for `time_settings`. A total time of 0 means no limit.
fn time_control(main: Duration, period: Duration, moves: u32) -> Clocks {
    match period.checked_div(moves) {
        None if !period.is_zero() => Clocks::with_bare_period(main, period),
        _ if (main + period).is_zero() => Clocks::new(None),
        per_move => Clocks::with_overtime(main, per_move.unwrap_or_default()),
    }
}

/// The board for `showboard`. It has no empty line, since that would end the reply.
fn diagram(position: &Position) -> String {
    let cell = |square: Option<Square>| match square.and_then(|square| position.disc_at(square)) {
        Some(Colour::Black) => 'X',
        Some(Colour::White) => 'O',
        None => '.',
    };
    let row = |row: u8| format!("  {} {}", row + 1, joined((0..8).map(|column| cell(Square::new(column, row))), " "));
    let turn = position.outcome().map_or(format!("{} to move", position.to_move()), |_| "Game over".into());
    format!("{turn}\n    a b c d e f g h\n{}", joined((0..8).map(row), "\n"))
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// After these moves Black must pass, and White has c3, g3 and b4.
    const BLACK_PASSES: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

    fn replies(script: &str) -> Vec<String> {
        let mut out = Vec::new();
        let mut server = GtpServer::new(&"depth=1,threads=1,hash=1".parse().unwrap(), Rules::Modern).unwrap();
        server.serve(io::Cursor::new(script.to_owned()), &mut out).unwrap();
        String::from_utf8(out).unwrap().split_terminator("\n\n").map(|reply| reply.trim_end().into()).collect()
    }

    /// The replies to `script`, once the sides have taken turns through `transcript`.
    fn replies_after(transcript: &str, script: &str) -> Vec<String> {
        let moves = transcript.len() / 2;
        let plays = (0..moves).map(|at| format!("play {} {}\n", ["b", "w"][at % 2], &transcript[2 * at..][..2]));
        replies(&(plays.collect::<String>() + script)).split_off(moves)
    }

    #[test]
    fn ids_comments_and_failures_have_the_protocols_form() {
        let script = "# hello\n\n3 protocol_version # two\n4 dance\nboardsize 10\nset_game Go\nundo\nplay red f5\n\
                      play black a1\nplay white f4\nfinal_score\nknown_command undo\n9 quit\nname\n";
        let expected = [
            "=3 2",
            "?4 unknown command",
            "? unacceptable size",
            "? unsupported game",
            "? cannot undo",
            "? syntax error; write play black|white SQUARE|pass",
            "? illegal move: a1 flips nothing for Black; legal moves: d3 c4 f5 e6",
            "? illegal move: it is Black's turn",
            "? cannot score",
            "= true",
            "=9",
        ];
        assert_eq!(replies(script), expected);
    }

    #[test]
    fn a_forced_pass_may_be_played_asked_for_or_left_out() {
        for (pass, reply) in [("play black PASS\n", "="), ("genmove black\n", "= pass"), ("name\n", "= reverses")] {
            assert_eq!(replies_after(BLACK_PASSES, &format!("{pass}play white c3\n")), [reply, "="]);
        }
        let found = replies_after(BLACK_PASSES, "showboard\ngenmove white\nundo\nshowboard\nplay white pass\n");
        assert!(["= c3", "= g3", "= b4"].contains(&found[1].as_str()), "{found:?}");
        assert_eq!(found[0], found[3]);
        assert!(found[4].starts_with("? illegal move: White can move"), "{found:?}");
    }

    #[test]
    fn a_finished_game_is_scored_and_takes_only_passes() {
        let script = "genmove white\nplay black pass\nfinal_score\nkomi 62.5\nfinal_score\nplay black a1\n";
        let found = replies_after("f5f4c3e6f7g6g4e8g8g5h5", script);
        assert_eq!(found[..5], ["= pass", "=", "= B+62", "=", "= W+0.5"]);
        assert!(found[5].starts_with("? illegal move"));
    }

    #[test]
    fn a_hint_leaves_the_board_alone() {
        let found = replies_after("f5", "showboard\nreg_genmove w\nshowboard\n");
        assert!(found[0] == found[2] && found[0].contains("5 . . . X X X . ."), "{found:?}");
    }

    #[test]
    fn time_settings_tell_sudden_death_overtime_and_no_limit_apart() {
        let clock = |main, period, moves| {
            let clocks = time_control(Duration::from_secs(main), Duration::from_secs(period), moves);
            clocks.left(Colour::Black).map(|clock| clock.to_string())
        };
        assert_eq!([clock(60, 0, 0), clock(60, 30, 10)].map(Option::unwrap), ["60s", "63s+3s"]);
        assert_eq!([clock(60, 1, 0), clock(0, 0, 0)], [None, None]);
        let mut bare = time_control(Duration::ZERO, Duration::from_secs(5), 0);
        bare.set_left(Colour::Black, Duration::from_secs(5), 0);
        assert_eq!(bare.request::<Move>(Colour::Black).time, Some(Duration::from_millis(4900)));
    }

    #[test]
    fn every_random_command_gets_one_reply() {
        let words = ["b", "W", "f5", "d6", "pass", "0", "8", "-1", "1e300", "NaN", "4294967295", "depth=2", "é", "="];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let commands: Vec<_> = COMMANDS.iter().map(|&(name, _)| name).filter(|&name| name != "quit").collect();
        let line = |_| {
            let arguments: Vec<_> =
                (0..random.random_range(0..4)).map(|_| *words.choose(&mut random).unwrap()).collect();
            format!("{} {}\n", commands.choose(&mut random).unwrap(), arguments.join(" "))
        };
        let found = replies(&(0..20_000).map(line).collect::<String>());
        assert_eq!(found.len(), 20_000);
        assert!(found.iter().all(|reply| reply.starts_with(['=', '?'])));
    }
}
