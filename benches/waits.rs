//! Times what users wait for, through the commands and the library, on games that it plays for the purpose.
//!
//! `cargo bench --bench waits -- [WORD]... [--against PROGRAM]`. Times are for the whole process, and the programs take
//! turns, so that a machine whose speed drifts favours neither.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use reverses::{Engine, Position, Search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const OURS: &str = env!("CARGO_BIN_EXE_reverses");
/// Empty squares, and how many endgames have so many.
const ENDGAMES: [(u32, u32); 4] = [(14, 300), (20, 20), (24, 4), (30, 2)];
/// Tasks with this in their name take minutes, and run only if it is asked for.
const LONG: &str = "long";

#[derive(Parser)]
struct Args {
    /// Run only the tasks with all these words in their names
    words: Vec<String>,
    /// Another build, to be timed beside this one
    #[arg(long, value_name = "PROGRAM")]
    against: Option<PathBuf>,
    /// Keep the best of so many runs
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

/// Self-play games, whole or cut off after some moves.
#[derive(Clone, Copy)]
struct Games {
    game: &'static str,
    /// Even, since a tournament plays in pairs.
    count: u32,
    moves: Option<u32>,
}

struct Task {
    name: String,
    /// The command. `{}` stands for the file of `games`.
    command: String,
    games: Option<Games>,
    /// The same work for the library: the depth, or `None` to solve, and the number of moves.
    search: Option<(Option<u32>, usize)>,
}

fn tasks() -> Vec<Task> {
    let mut tasks = Vec::new();
    let mut add = |name, command, games, search| tasks.push(Task { name, command, games, search });
    let goals = [("best move", 1), ("best three", 3), ("all moves", 60)];
    for (empties, count) in ENDGAMES {
        let games = Some(Games { game: "reversi", count, moves: Some(60 - empties) });
        let name = |goal| format!("{goal}, {count} of {empties} empties {}", if empties > 24 { LONG } else { "" });
        add(name("wld"), "analyze {} --wld".into(), games, None);
        for (goal, moves) in goals {
            add(name(goal), format!("analyze {{}} --exact --moves {moves}"), games, Some((None, moves)));
        }
    }
    for (game, depth) in [("reversi", 16), ("english", 18), ("polish", 14)] {
        let games = |count, moves| Some(Games { game, count, moves });
        add(format!("{game} start-up"), format!("analyze --game {game} --depth 1"), None, None);
        for (goal, moves) in goals {
            let command = format!("analyze {{}} --depth {depth} --moves {moves}");
            let search = (game == "reversi").then_some((Some(depth), moves));
            add(format!("{game} midgame, {goal}, 10 at depth {depth}"), command, games(10, Some(20)), search);
        }
        for count in [2, 6] {
            add(format!("{game} review of {count}"), "review {}".into(), games(count, None), None);
        }
        for count in [500, 50_000] {
            let command = format!("explore --game {game} --games {{}} --depth 1");
            add(format!("{game} explore in {count}"), command, games(count, None), None);
        }
        add(format!("{game} first drill"), format!("drill --game {game} --seed 1"), None, None);
    }
    for count in [2, 6] {
        let games = Some(Games { game: "whist", count, moves: None });
        add(format!("dominoes review of {count}"), "review {}".into(), games, None);
    }
    tasks
}

/// A folder for the inputs, which is also the programs' home.
struct Folder {
    path: tempfile::TempDir,
    seed: u64,
}

impl Folder {
    /// Runs `command`, and returns the seconds that it took.
    fn run(&self, program: &Path, command: &str) -> Result<f64> {
        let (mut process, began) = (Command::new(program), Instant::now());
        process.args(command.split(' ')).current_dir(&self.path).env("REVERSES_HOME", self.path.path());
        let run = process.stdin(Stdio::null()).stdout(Stdio::null()).output()?;
        let seconds = began.elapsed().as_secs_f64();
        let failure = || format!("{} {command}: {}", program.display(), String::from_utf8_lossy(&run.stderr)).into();
        run.status.success().then_some(seconds).ok_or_else(failure)
    }

    /// Plays the games, unless that is done, and returns the name of their file.
    fn file_of(&self, Games { game, count, moves }: Games) -> Result<String> {
        let name = format!("{game}-{count}-{}", moves.unwrap_or(0));
        if self.path.path().join(&name).exists() {
            return Ok(name);
        }
        // Noise keeps the games apart. Endgames come from good play, since lopsided ones are easy.
        let (settings, formats) = match (game, count) {
            ("whist", _) => ("--target 0 --policy careful", ["pgn"; 2]),
            ("reversi", ..=300) => ("--depth 6 --noise 0.5", ["pgn", "obf"]),
            ("reversi", _) => ("--depth 1 --noise 2", ["pgn", "obf"]),
            (_, ..=300) => ("--depth 6 --noise 0.05 --tables 0", ["pdn", "pdn"]),
            _ => ("--depth 1 --noise 0.1 --tables 0 --eval classic", ["pdn", "pdn"]),
        };
        let (seed, ours) = (self.seed, Path::new(OURS));
        let players = "--player name=a --player name=b --hash 1 --out journal --force";
        self.run(ours, &format!("tournament --game {game} --games {count} --seed {seed} {settings} {players}"))?;
        let cut = moves.map(|moves| format!(" --move {moves}")).unwrap_or_default();
        let format = formats[usize::from(moves.is_some())];
        self.run(ours, &format!("convert journal --to {format}{cut} --out {name}"))?;
        Ok(name)
    }

    fn search(&self, file: &str, (depth, moves): (Option<u32>, usize)) -> Result<f64> {
        let began = Instant::now();
        let mut engine = Engine::new(&format!("threads=1,depth={}", depth.unwrap_or(1)).parse()?)?;
        for line in std::fs::read_to_string(self.path.path().join(file))?.lines() {
            let position: Position = line.split_once(';').map_or(line, |(board, _)| board).parse()?;
            let search = Search::new().moves(moves);
            engine.clear();
            engine.search(&position, if depth.is_some() { search } else { search.exact() });
        }
        Ok(began.elapsed().as_secs_f64())
    }

    /// The seconds on one thread, on all cores, through the library, and of the other program on one thread.
    fn time(&self, task: &Task, other: Option<&Path>) -> Result<[Option<f64>; 4]> {
        let file = task.games.map(|games| self.file_of(games)).transpose()?.unwrap_or_default();
        let command = task.command.replace("{}", &file);
        let alone = format!("{command} --threads 1");
        Ok([
            Some(self.run(Path::new(OURS), &alone)?),
            Some(self.run(Path::new(OURS), &command)?),
            task.search.map(|search| self.search(&file, search)).transpose()?,
            other.map(|other| self.run(other, &alone)).transpose()?,
        ])
    }
}

fn main() -> Result<()> {
    let Args { words, against, rounds, seed, .. } = Args::parse();
    let (folder, against) =
        (Folder { path: tempfile::tempdir()?, seed }, against.map(std::fs::canonicalize).transpose()?);
    for game in ["english", "polish"] {
        folder.run(Path::new(OURS), &format!("tables build --game {game} --pieces 4"))?;
    }
    let is_wanted = |task: &Task| {
        words.iter().all(|word| task.name.contains(word)) && task.name.contains(LONG) == words.contains(&LONG.into())
    };
    println!(
        "{:48}{:>11}{:>11}{:>11}{:>11}{:>11}",
        "seconds", "one thread", "all cores", "library", "other", "other/ours"
    );
    for task in tasks().into_iter().filter(is_wanted) {
        let mut best = [None; 4];
        for _ in 0..rounds {
            for (best, seconds) in best.iter_mut().zip(folder.time(&task, against.as_deref())?) {
                *best = best.iter().copied().chain(seconds).reduce(f64::min);
            }
        }
        let ratio = best[3].zip(best[0]).map(|(other, ours)| other / ours);
        let cell = |value: Option<f64>| value.map_or(" ".repeat(11), |value| format!("{value:11.3}"));
        println!("{:48}{}", task.name, best.into_iter().chain([ratio]).map(cell).collect::<String>().trim_end());
    }
    Ok(())
}
