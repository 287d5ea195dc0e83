//! Holds the search's `win in N` and `win in at most N` against the five-piece tables.
//!
//! `cargo bench --bench distances -- GAME POSITIONS [NODES]`. It first builds those tables, with their distances.
//! The positions are random ones of five pieces that the tables prove won or lost. The search has four-piece tables.

use std::error::Error;
use std::io::{Seek, Write};
use std::process::Command;

use rand::rngs::ChaCha8Rng;
use rand::seq::index::sample_array;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const OURS: &str = env!("CARGO_BIN_EXE_reverses");

/// Three pieces against two, or four against one, of which half are kings.
fn random_fen(squares: usize, random: &mut ChaCha8Rng) -> String {
    let row = if squares == 32 { 4 } else { 5 };
    let places: [usize; 5] = sample_array(random, squares).expect("the board has room");
    let whites = [1, 2, 2, 2, 3, 3, 3, 4][random.random_range(0..8)];
    let mut sides = [Vec::new(), Vec::new()];
    for (number, place) in places.into_iter().enumerate() {
        let is_white = number < whites;
        let is_king = random.random() || if is_white { place < row } else { place >= squares - row };
        sides[usize::from(is_white)].push(format!("{}{}", if is_king { "K" } else { "" }, place + 1));
    }
    format!("W:W{}:B{}", sides[1].join(","), sides[0].join(","))
}

fn analyze(game: &str, fens: &[&str], flags: &[&str]) -> Result<Vec<Value>> {
    let mut input = tempfile::tempfile()?;
    input.write_all(fens.join("\n").as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(OURS);
    let run = command.args(["analyze", "-", "--json", "--game", game]).args(flags).stdin(input).output()?;
    if !run.status.success() {
        return Err(String::from_utf8_lossy(&run.stderr).into());
    }
    Ok(serde_json::Deserializer::from_slice(&run.stdout).into_iter().collect::<serde_json::Result<_>>()?)
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [game, count, nodes @ ..] = &words[..] else {
        println!("Give english or polish, the number of positions, and perhaps the nodes for each.");
        return Ok(());
    };
    let (count, nodes): (usize, _) = (count.parse()?, nodes.first().map_or("1000000", String::as_str));
    // Tables that keep only who wins would leave just the short wins in the sample.
    let build = ["tables", "build", "--game", game, "--pieces", "5", "--distances"];
    if !Command::new(OURS).args(build).status()?.success() {
        return Err("the five-piece tables could not be built".into());
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let fens: Vec<_> =
        (0..5 * count).map(|_| random_fen(if game == "english" { 32 } else { 50 }, &mut random)).collect();
    let known = analyze(game, &fens.iter().map(String::as_str).collect::<Vec<_>>(), &["--depth", "1"])?;
    let is_decided = |answer: &&Value| answer["exact"] == true && answer["plies_to_end"].as_i64() > Some(0);
    let known: Vec<_> = known.iter().filter(is_decided).take(count).collect();
    let fens: Vec<_> = known.iter().flat_map(|answer| answer["position"].as_str()).collect();
    let found = analyze(game, &fens, &["--tables", "4", "--nodes", nodes])?;

    let (mut proofs, mut bounds, mut tight, mut wrong) = (0, 0, 0, 0);
    for (known, found) in known.iter().zip(&found).filter(|(_, found)| !found["result"].is_null()) {
        let (shortest, said) = (known["plies_to_end"].as_i64(), found["plies_to_end"].as_i64());
        let is_exact = found["exact"] == true;
        *(if is_exact { &mut proofs } else { &mut bounds }) += 1;
        tight += usize::from(!is_exact && said == shortest);
        if found["result"] != known["result"] || said < shortest || is_exact && said != shortest {
            wrong += 1;
            println!("{}: {} in {said:?} plies, and not {shortest:?}", known["position"], found["result"]);
        }
    }
    println!(
        "{} positions: {proofs} exact, {bounds} bounds ({tight} of them the shortest), {wrong} wrong",
        found.len()
    );
    Ok(())
}
