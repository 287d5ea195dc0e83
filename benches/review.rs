//! Measures the default review on a file of games.
//!
//! `cargo bench --bench review -- verdicts FILE GAMES FOLDER` holds it against a review with 30 times the nodes,
//! in the first GAMES decisive games. Those reviews take a minute each, and are kept in FOLDER for the next run.
//!
//! `cargo bench --bench review -- speed FILE GAMES` times it on one thread and on two, which needs an idle machine.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Review {
    loser: Option<String>,
    turning_point: Option<usize>,
    nodes: u64,
    moves: Vec<Judgement>,
}

#[derive(Deserialize)]
struct Judgement {
    r#move: String,
    loss: f64,
    exact: bool,
    mistake: bool,
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["verdicts", file, games, folder] => verdicts(file, games.parse()?, Path::new(folder)),
        ["speed", file, games] => speed(file, games.parse()?),
        _ => {
            println!("Give `verdicts FILE GAMES FOLDER` or `speed FILE GAMES`.");
            Ok(())
        }
    }
}

/// `None` if the file has no such game.
fn review(file: &str, game: usize, flags: &[&str]) -> Result<Option<Review>> {
    Ok(review_json(file, game, flags)?.map(|json| serde_json::from_slice(&json)).transpose()?)
}

fn review_json(file: &str, game: usize, flags: &[&str]) -> Result<Option<Vec<u8>>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
    let output = command.args(["review", file, "--json", "--pick", &game.to_string()]).args(flags).output()?;
    match String::from_utf8_lossy(&output.stderr) {
        _ if output.status.success() => Ok(Some(output.stdout)),
        said if said.contains("past the end") => Ok(None),
        said => Err(said.trim().into()),
    }
}

fn verdicts(file: &str, wanted: usize, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let (mut games, mut same, mut neither, mut marked, mut proven, mut overstated) = (0, 0, 0, 0, 0, 0);
    println!("game  turning point  deeper  mistakes  overstated  times the nodes");
    for game in 1.. {
        if games == wanted {
            break;
        }
        // A glance is enough to pass over a game that ends level.
        let Some(glance) = review(file, game, &["--effort", "0.05"])? else { break };
        if glance.loser.is_none() {
            continue;
        }
        let usual = review(file, game, &[])?.ok_or("the file has changed")?;
        let kept = folder.join(format!("{game}.json"));
        if !kept.exists() {
            let json = review_json(file, game, &["--effort", "30"])?;
            fs::write(&kept, json.ok_or("the file has changed")?)?;
        }
        let deep: Review = serde_json::from_slice(&fs::read(&kept)?)?;
        if !usual.moves.iter().map(|judged| &judged.r#move).eq(deep.moves.iter().map(|judged| &judged.r#move)) {
            return Err(format!("{} is of another game; give each file its own folder", kept.display()).into());
        }
        let mistakes: Vec<_> = usual.moves.iter().zip(&deep.moves).filter(|(usual, _)| usual.mistake).collect();
        let wrong = mistakes.iter().filter(|(usual, deep)| deep.loss < usual.loss / 2.0).count();
        let [ours, theirs] = [&usual, &deep].map(|review| review.turning_point.map_or("-".into(), |at| at.to_string()));
        let ratio = deep.nodes as f64 / usual.nodes as f64;
        println!("{game:4}  {ours:>13}  {theirs:>6}  {:8}  {wrong:10}  {ratio:15.1}", mistakes.len());
        games += 1;
        same += usize::from(usual.turning_point == deep.turning_point);
        neither += usize::from(usual.turning_point.or(deep.turning_point).is_none());
        proven += mistakes.iter().filter(|(usual, _)| usual.exact).count();
        (marked, overstated) = (marked + mistakes.len(), overstated + wrong);
    }
    println!("The same turning point in {same} of {games} games; in {neither} of those, neither review has one.");
    println!("{overstated} of {marked} mistakes lose under half as much. {proven} of the {marked} were proven.");
    Ok(())
}

fn speed(file: &str, wanted: usize) -> Result<()> {
    let (mut games, mut seconds, mut nodes) = (0, [0.0; 2], 0);
    'games: for game in 1..=wanted {
        for (threads, total) in ["1", "2"].into_iter().zip(&mut seconds) {
            let began = Instant::now();
            let Some(review) = review(file, game, &["--threads", threads])? else { break 'games };
            *total += began.elapsed().as_secs_f64();
            nodes += if threads == "1" { review.nodes } else { 0 };
        }
        games += 1;
    }
    let ([one, two], nodes) = (seconds.map(|total| total / f64::from(games)), nodes as f64 / f64::from(games) / 1e6);
    println!("{games} games, each of {nodes:.1} million nodes: {one:.2} s on one thread and {two:.2} s on two.");
    println!("Two threads are {:.2} times as fast.", one / two);
    Ok(())
}
