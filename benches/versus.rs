//! Times `reverses solve` beside other solvers, each in turn, and keeps the best of three.
//!
//! `cargo bench --bench versus -- FILE THREADS 'edax -l 60 -n 1 -solve {}' ...`, where `{}` stands for the file.
//! Times are for the whole process. It can't read the others' scores, so look at their output once.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [file, threads, others @ ..] = &words[..] else {
        println!("Give a file of problems, our threads, and each other solver's command with {{}} for the file.");
        return Ok(());
    };
    let mut commands =
        vec![[env!("CARGO_BIN_EXE_reverses"), "solve", file, "--threads", threads].map(String::from).to_vec()];
    for other in others {
        let command = shlex::split(other).filter(|words| !words.is_empty());
        let command = command.ok_or_else(|| format!("{other:?} is no command; close its quotes"))?;
        commands.push(command.iter().map(|word| word.replace("{}", file)).collect());
    }
    let mut best = vec![f64::INFINITY; commands.len()];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter().zip(&mut best) {
            *best = best.min(seconds(command)?);
        }
    }
    println!(" seconds  our share  command");
    for (command, seconds) in commands.iter().zip(&best) {
        println!("{seconds:8.2} {:10.2}  {}", best[0] / seconds, command.join(" "));
    }
    Ok(())
}

fn seconds(command: &[String]) -> Result<f64, String> {
    let began = Instant::now();
    match Command::new(&command[0]).args(&command[1..]).stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(began.elapsed().as_secs_f64()),
        Ok(status) => Err(format!("{} failed, with {status}", command[0])),
        Err(cause) => Err(format!("can't start {}: {cause}", command[0])),
    }
}
