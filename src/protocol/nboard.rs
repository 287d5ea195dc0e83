//! The NBoard protocol, version 2.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clocks::{Clocks, seconds};
use super::line_io::{Inbox, Outbox, Urgency};
use super::served_engine::{NAME, ServedEngine};
use crate::engine::settings::MAX_DEPTH;
use crate::engine::{Clock, Request, Settings, SettingsError};
use crate::game::{Colour, Game};
use crate::notation::{Reader, Source};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};
use crate::search::Analysis;
use crate::text::{joined, printable, quoted};

/// Reports an error on the GUI's status line, since the protocol has no error response.
fn report_error(out: &Outbox, about: &str, outcome: Result<(), String>) -> io::Result<()> {
    outcome.or_else(|cause| out.send(&format!("status error in {about}: {}", printable(&cause))))
}

pub(crate) struct NBoardServer {
    served: ServedEngine<Position>,
    game: Record,
    /// What the last `go` answered, until the GUI changes the game. NBoard plays it without telling us.
    answered: Option<Move>,
    clocks: Clocks,
    /// The time control for a game that specifies none.
    default_clock: Option<Clock>,
}

impl NBoardServer {
    pub(crate) fn new(settings: &Settings, rules: Rules) -> Result<Self, SettingsError> {
        let (game, default_clock) = (Record::new(Position::start(rules)), settings.clock);
        let served = ServedEngine::new(settings)?;
        Ok(Self { served, game, answered: None, clocks: Clocks::new(default_clock), default_clock })
    }

    /// Obeys commands until `quit` or the end of `input`.
    pub(crate) fn serve(&mut self, input: impl Read + Send + 'static, mut out: impl Write + Send) -> io::Result<()> {
        let inbox = Inbox::open(input, |line| match first_word(line).0 {
            "ping" => Urgency::Interrupts,
            "quit" => Urgency::Ends,
            _ => Urgency::Waits,
        })?;
        let out = Outbox::new(&mut out);
        while let Some(line) = self.served.next_command(&inbox, &self.position_to_ponder())? {
            self.obey(&line, &out, inbox.stop())?;
        }
        Ok(())
    }

    fn position_to_ponder(&self) -> Position {
        self.answered.map_or(*self.game.last(), |answered| self.game.last().after(answered))
    }

    fn obey(&mut self, line: &str, out: &Outbox, stop: &AtomicBool) -> io::Result<()> {
        let (command, rest) = first_word(line);
        match (command, first_word(rest)) {
            ("nboard", _) => out.send(&format!("set myname {NAME}")),
            ("set", ("depth", depth)) => report_error(out, "set depth", self.set_depth(depth)),
            ("set", ("game", game)) => report_error(out, "set game", self.set_game(game)),
            ("move", _) => report_error(out, "move", self.play(rest)),
            ("ping", (number, _)) => out.send(format!("pong {number}").trim_end()),
            ("go", _) => self.go(out, stop),
            ("hint", (count, _)) => self.hint(count.parse().unwrap_or(1), out, stop),
            ("analyze", _) => self.analyze(out, stop),
            ("learn", _) => out.send("learned"),
            // The protocol says to ignore unknown lines. Contempt is ignored too, since it only applies to book draws.
            _ => Ok(()),
        }
    }

    fn set_depth(&mut self, text: &str) -> Result<(), String> {
        let depth: u32 = text.parse().map_err(|_| format!("{} is not a whole number", quoted(text)))?;
        let settings = Settings { depth: Some(depth.clamp(1, MAX_DEPTH)), ..self.served.settings.clone() };
        self.served.configure(settings).map_err(|error| error.to_string())
    }

    fn set_game(&mut self, ggf: &str) -> Result<(), String> {
        let game = read_game(ggf, self.game.start().rules())?;
        // NBoard sends the whole game at each turn. Keep the transposition table if it continues the last one.
        let (old, new) = (self.game.moves(), game.moves());
        if game.start() != self.game.start() || new.len() <= old.len() || !new.starts_with(old) {
            self.served.new_game();
        }
        (self.game, self.answered, self.clocks) = (game, None, read_clocks(ggf, self.default_clock));
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let square = text.split(['/', ' ']).next().unwrap_or_default();
        let square = if square.eq_ignore_ascii_case("pa") { "pass" } else { square };
        self.game.push_text(square).map_err(|error| error.to_string())?;
        self.answered = None;
        self.clocks.charge(!self.game.last().to_move(), time_taken(text));
        Ok(())
    }

    fn go(&mut self, out: &Outbox, stop: &AtomicBool) -> io::Result<()> {
        let position = self.game.last();
        let request = Request { stop: Some(stop), ..self.clocks.request(position.to_move()) };
        let analysis = self.served.engine.choose(position, &request);
        self.served.side = Some(position.to_move());
        self.answered = analysis.best_move();
        let (chosen, seconds) = (format_move(self.answered.unwrap_or(Move::Pass)), analysis.elapsed.as_secs_f64());
        // A forced move is played at once, so its score is too shallow to report.
        if position.legal_moves().len() == 1 && !analysis.exact {
            return out.send(&format!("=== {chosen}//{seconds:.3}"));
        }
        out.send(&format!("{}\n=== {chosen}/{:.2}/{seconds:.3}", results(&analysis, 1), analysis.score.to_f64()))
    }

    fn hint(&mut self, count: usize, out: &Outbox, stop: &AtomicBool) -> io::Result<()> {
        let lines = count.max(1);
        out.send("status thinking")?;
        // If the output has closed, the last line below reports that.
        let progress = |so_far: &Analysis<Move>| drop(out.send(&results(so_far, lines)));
        let request = Request { lines, stop: Some(stop), progress: Some(&progress), ..Request::default() };
        let analysis = self.served.engine.search(self.game.last(), &request);
        out.send(&format!("{}\nstatus", results(&analysis, lines)))
    }

    /// Analyses the game backwards, so that each position's search helps the search of the one before it.
    fn analyze(&mut self, out: &Outbox, stop: &AtomicBool) -> io::Result<()> {
        let positions: Vec<Position> = self.game.steps().map(|(before, _)| before).chain([*self.game.last()]).collect();
        out.send("status analyzing")?;
        for (moves_made, position) in positions.iter().enumerate().rev() {
            let analysis = self.served.engine.search(position, &Request { stop: Some(stop), ..Request::default() });
            if stop.load(Ordering::Relaxed) {
                break;
            }
            // The GUI plots these values unchanged, on a graph where Black's lead is up.
            let lead = if position.to_move() == Colour::Black { analysis.score } else { -analysis.score };
            out.send(&format!("analysis {moves_made} {:.2}", lead.to_f64()))?;
        }
        out.send("status")
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn format_move(played: Move) -> String {
    match played {
        Move::Place(square) => square.to_string().to_uppercase(),
        Move::Pass => "PA".into(),
    }
}

/// A line for each of the best `count` moves, and the search's totals.
fn results(analysis: &Analysis<Move>, count: usize) -> String {
    let lines = analysis.lines.iter().take(count).map(|line| {
        let source = if line.from_book { "book" } else { "search" };
        let depth = match analysis.confidence {
            _ if line.exact => "100%".into(),
            Some(percent @ ..100) => format!("{percent}%"),
            _ => analysis.depth.to_string(),
        };
        let moves = joined(line.moves.iter().copied().map(format_move), "");
        format!("{source} {moves} {:.2} 0 {depth}\n", line.score.to_f64())
    });
    format!("{}nodestats {} {:.3}", lines.collect::<String>(), analysis.nodes, analysis.elapsed.as_secs_f64())
}

fn read_game(ggf: &str, rules: Rules) -> Result<Record, String> {
    let source = Source::new(ggf.as_bytes(), None);
    let entry = Reader::<Position>::new(source, Some(rules)).next().ok_or("give a game in GGF")?;
    entry.map(|entry| entry.record).map_err(|error| error.cause().to_owned())
}

/// The time in a move such as `F5/-1.4/2.5`, which is its third part.
fn time_taken(written_move: &str) -> Duration {
    written_move.split('/').nth(2).and_then(ggf_time).unwrap_or_default()
}

/// Parses `[[hours:]minutes:]seconds`.
fn ggf_time(text: &str) -> Option<Duration> {
    text.rsplit(':').zip([1, 60, 3600]).map(|(part, unit)| Some(seconds(part)? * unit)).sum()
}

/// Parses `main/increment/grace`, where only `main` is required. A main time of 0 means no limit.
fn ggf_clock(text: &str) -> Option<Clock> {
    let mut parts = text.split('/').map(|part| part.split(',').next().and_then(ggf_time));
    let time = parts.next()?.filter(|time| !time.is_zero())?;
    Some(Clock { time, increment: parts.next().flatten().unwrap_or_default() })
}

/// What the game's time control and the times of its moves leave on the clocks.
fn read_clocks(ggf: &str, default: Option<Clock>) -> Clocks {
    let properties = || ggf.split(']').filter_map(|pair| pair.split_once('[')).map(|(key, value)| (key.trim(), value));
    let clock = |wanted| properties().find(|&(key, _)| key == wanted).and_then(|(_, value)| ggf_clock(value));
    let mut clocks = Clocks::for_each_side(["TB", "TW"].map(|own| clock(own).or(clock("TI")).or(default)));
    for (key, value) in properties() {
        match key {
            "B" => clocks.charge(Colour::Black, time_taken(value)),
            "W" => clocks.charge(Colour::White, time_taken(value)),
            _ => {}
        }
    }
    clocks
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `set game` with the moves of `transcript`, in which the sides take turns.
    fn set_game(transcript: &str) -> String {
        let start = Position::start(Rules::Modern).to_string().replace('X', "*");
        let moves =
            (0..transcript.len() / 2).map(|at| format!("{}[{}]", ["B", "W"][at % 2], &transcript[2 * at..][..2]));
        format!("set game (;GM[Othello]PC[NBoard]RE[?]TI[0]TY[8]BO[8 {start}]{};)\n", joined(moves, ""))
    }

    /// The lines of output that begin with `prefix`, without it.
    fn said(script: &str, prefix: &str) -> Vec<String> {
        let mut out = Vec::new();
        let mut server = NBoardServer::new(&"depth=2,threads=1,hash=1".parse().unwrap(), Rules::Modern).unwrap();
        server.serve(io::Cursor::new(script.to_owned()), &mut out).unwrap();
        String::from_utf8(out).unwrap().lines().filter_map(|line| Some(line.strip_prefix(prefix)?.into())).collect()
    }

    fn moves(script: &str) -> Vec<String> {
        said(script, "=== ").iter().map(|answer| answer[..2].into()).collect()
    }

    #[test]
    fn small_talk_is_answered_and_the_unknown_ignored() {
        let script = "nboard 2\nset contempt 3\ndance\n\nping 7\nlearn\nquit\nping 8\n";
        assert_eq!(said(script, ""), ["set myname reverses", "pong 7", "learned"]);
    }

    #[test]
    fn go_does_not_play_its_move() {
        let found = moves("move F5//1.2\ngo\ngo\n");
        assert!(
            found.len() == 2 && found.iter().all(|found| ["F4", "D6", "F6"].contains(&found.as_str())),
            "{found:?}"
        );
    }

    #[test]
    fn the_table_is_kept_along_a_game_and_emptied_for_another() {
        let nodes = |earlier: &str| {
            let script = format!("{}set depth 8\ngo\n{}set depth 5\ngo\n", set_game(earlier), set_game("f5d6c3d3"));
            said(&script, "nodestats ")[1].split(' ').next().unwrap().parse::<u64>().unwrap()
        };
        assert!(nodes("f5d6") < nodes("f5f6"));
        assert_eq!(nodes("f5d6c3d3"), nodes("f5f6"));
    }

    #[test]
    fn a_forced_move_has_no_guess_for_a_score() {
        let board = "OOOOOOOOOOOOOOOOOOO*OOOOOO**OOOOO*OOOOOOOOOOOOOOO*OOO**O-*-O**** *";
        let script = format!("set game (;GM[Othello]BO[8 {board}];)\nset depth 60\ngo\n");
        let lines = said(&script, "");
        assert!(lines.len() == 1 && lines[0].starts_with("=== C8//"), "{lines:?}");
    }

    #[test]
    fn a_forced_pass_may_be_played_or_left_out() {
        let game = set_game("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
        assert_eq!(moves(&format!("{game}go\n")), ["PA"]);
        let [told, fallback] =
            ["move PA\n", ""].map(|pass| said(&format!("{game}{pass}move c3\nanalyze\n"), "analysis "));
        assert_eq!((told.len(), &told), (19, &fallback));
    }

    #[test]
    fn a_hint_scores_each_move_and_marks_a_proof() {
        let found = said(&format!("{}set depth 1\nhint 60\n", set_game("e6f4e3f6g5d6e7f5")), "search ");
        let mut squares: Vec<&str> = found.iter().rev().take(7).map(|line| &line[..2]).collect();
        squares.sort_unstable();
        assert_eq!(squares, ["C3", "C4", "C5", "C6", "C7", "G4", "G6"]);

        let board = format!("-O{} *", "*".repeat(62));
        let found = said(&format!("set game (;GM[Othello]BO[8 {board}];)\nhint 1\n"), "search ");
        assert_eq!(found.last().unwrap(), "A1 64.00 0 100%");
    }

    #[test]
    fn an_analysis_gives_blacks_lead_whoever_is_to_move() {
        let board = format!("-O{} O", "*".repeat(62));
        let script = format!("set game (;GM[Othello]BO[8 {board}]W[PA]B[A1];)\nanalyze\n");
        assert_eq!(said(&script, "analysis "), ["2 64.00", "1 64.00", "0 64.00"]);
    }

    #[test]
    fn a_bad_command_is_shown_and_changes_nothing() {
        let script = format!("move f5\nmove a1\nset depth x\n{}set game\ngo\n", set_game("f5f5"));
        assert_eq!(said(&script, "status error in ").len(), 4);
        assert_eq!(moves(&script), moves("move f5\ngo\n"));
    }

    #[test]
    fn the_clocks_follow_the_time_control_and_the_moves() {
        let left = |ggf| {
            let clocks = read_clocks(ggf, None);
            [Colour::Black, Colour::White]
                .map(|colour| clocks.left(colour).map_or("none".into(), |left| left.to_string()))
        };
        assert_eq!(left("(;GM[Othello]TI[05:00//02:00]B[f5//10]W[d6/1.5/1:00.5];)"), ["290s", "239500ms"]);
        assert_eq!(left("(;GM[Othello]TB[1:00:00/2]TW[10]B[f5];)"), ["3602s+2s", "10s"]);
        assert_eq!(left("(;GM[Othello]TI[0]B[f5//1e300];)"), ["none", "none"]);
    }
}
