//! Counts losses on time over each protocol, with and without pondering.
//!
//! `cargo bench --bench clocks -- GAMES [SECONDS]`. Two of our servers play each other on one thread each, and each has
//! SECONDS (by default 1) for the whole game, with no increment and no margin. A move is timed from the request to the
//! answer, as a GUI times it. Run it on an idle machine with two cores or more.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use reverses::{Colour, Move, Position};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A game of draughts is taken for drawn after so many plies.
const LONGEST_GAME: usize = 200;

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    /// Seconds on its clock.
    left: f64,
}

impl Server {
    fn start(words: &[&str]) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
        command.args(words).args(["--threads", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let output = BufReader::new(process.stdout.take().ok_or("no output")?);
        Ok(Self { process, output, left: 0.0 })
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self.process.stdin.as_ref().ok_or("no input")?.write_all(format!("{lines}\n").as_bytes())?)
    }

    /// Sends `lines`, and returns the rest of the first line that begins with `answer`.
    fn ask(&mut self, lines: &str, answer: &str) -> Result<String> {
        self.send(lines)?;
        for line in (&mut self.output).lines() {
            if let Some(rest) = line?.strip_prefix(answer) {
                return Ok(rest.trim().into());
            }
        }
        Err(format!("the server ended without answering {lines:?}").into())
    }

    /// `ask`, on the server's clock.
    fn think(&mut self, lines: &str, answer: &str) -> Result<String> {
        let began = Instant::now();
        self.ask(lines, answer).inspect(|_| self.left -= began.elapsed().as_secs_f64())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}

/// Plays Reversi to the end, with the moves that `choose` gets from the server whose turn it is.
fn reversi(mut choose: impl FnMut(usize, &Position) -> Result<Move>) -> Result<()> {
    let mut position = Position::start(Default::default());
    while position.outcome().is_none() {
        position = position.play(choose(usize::from(position.to_move() == Colour::White), &position)?)?;
    }
    Ok(())
}

fn gtp_game(servers: &mut [Server; 2], _ponders: bool) -> Result<()> {
    servers.iter_mut().try_for_each(|server| server.ask("clear_board", "=").map(drop))?;
    reversi(|side, _| {
        let (colour, left) = (["black", "white"][side], servers[side].left.max(0.0));
        servers[side].think(&format!("time_left {colour} {left:.4} 0"), "=")?;
        let chosen = servers[side].think(&format!("genmove {colour}"), "=")?;
        servers[1 - side].think(&format!("play {colour} {chosen}"), "=")?;
        Ok(chosen.parse()?)
    })
}

/// As the NBoard GUI does, it sends the whole game at each turn and does not echo a server's move.
fn nboard_game(servers: &mut [Server; 2], _ponders: bool) -> Result<()> {
    let (seconds, mut game) = (servers[0].left, String::new());
    servers.iter_mut().try_for_each(|server| server.ask("ping 0", "pong").map(drop))?;
    reversi(|side, position| {
        if game.is_empty() {
            game = format!("(;GM[Othello]TI[{seconds}]TY[8]BO[8 {}]", position.to_string().replace('X', "*"));
        }
        let before = servers[side].left;
        let answer = servers[side].think(&format!("set game {game};)\nping 1\ngo"), "===")?;
        game += &format!("{}[{}//{:.4}]", ["B", "W"][side], &answer[..2], before - servers[side].left);
        Ok(if answer.starts_with("PA") { Move::Pass } else { answer[..2].parse()? })
    })
}

fn hub_game(servers: &mut [Server; 2], ponders: bool) -> Result<()> {
    servers.iter_mut().try_for_each(|server| server.ask("new-game\ninit", "ready").map(drop))?;
    let (mut moves, mut expected) = (Vec::<String>::new(), [None, None]);
    let go =
        |moves: &[String], left: f64, how| format!("pos moves=\"{}\"\nlevel time={left:.4}\ngo {how}", moves.join(" "));
    for side in (0..LONGEST_GAME).map(|ply| ply % 2) {
        let server = &mut servers[side];
        let done = match expected[side].take() {
            Some(reply) if moves.last() == Some(&reply) => server.think("ponder-hit", "done")?,
            missed => {
                missed.map(|_| server.think("stop", "done")).transpose()?;
                server.think(&go(&moves, server.left, "think"), "done")?
            }
        };
        let value = |name| done.split(' ').find_map(|pair| pair.strip_prefix(name)).map(String::from);
        let Some(chosen) = value("move=") else { break };
        moves.push(chosen);
        expected[side] = value("ponder=").filter(|_| ponders);
        if let Some(reply) = &expected[side] {
            server.send(&go(&[&moves[..], std::slice::from_ref(reply)].concat(), server.left, "ponder"))?;
        }
    }
    let mut pondering = servers.iter_mut().zip(expected).filter(|(_, reply)| reply.is_some());
    pondering.try_for_each(|(server, _)| server.ask("stop", "done").map(drop))
}

type PlayGame = fn(&mut [Server; 2], bool) -> Result<()>;

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some(games) = words.first().and_then(|games| games.parse::<u32>().ok()) else {
        println!("Give the number of games for each line of the table, and perhaps each side's seconds for a game.");
        return Ok(());
    };
    let seconds = Duration::try_from_secs_f64(words.get(1).map_or(Ok(1.0), |seconds| seconds.parse())?)?.as_secs_f64();
    println!("protocol  pondering  games  lost on time  least left  mean left");
    for (protocol, play) in [("gtp", gtp_game as PlayGame), ("nboard", nboard_game), ("hub", hub_game)] {
        for ponder in ["off", "on"] {
            // Under Hub it is the GUI that orders pondering.
            let words = if protocol == "hub" { &[protocol][..] } else { &[protocol, "--ponder", ponder] };
            let (mut servers, mut clocks) = ([Server::start(words)?, Server::start(words)?], Vec::new());
            for _ in 0..games {
                servers.iter_mut().for_each(|server| server.left = seconds);
                play(&mut servers, ponder == "on")?;
                clocks.push(servers.each_ref().map(|server| 1000.0 * server.left));
            }
            let lost = clocks.iter().filter(|left| left[0].min(left[1]) < 0.0).count();
            let least = clocks.iter().flatten().copied().fold(f64::INFINITY, f64::min);
            let mean = clocks.iter().flatten().sum::<f64>() / f64::from(2 * games);
            println!("{protocol:8}  {ponder:9}  {games:5}  {lost:12}  {least:7.0} ms  {mean:6.0} ms");
        }
    }
    Ok(())
}
