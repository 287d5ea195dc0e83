//! What the solver does with a file of problems, one to a line.
//!
//! `cargo bench --features tuning --bench tuning -- FILE` counts its nodes, cut-offs and time by empties.
//! With a number after the file, it estimates the speed-up on so many cores instead.

use std::error::Error;

use reverses::benchmarks::{census, simulated_time};
use reverses::{Engine, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some(path) = words.first() else {
        println!("Give a file of problems, and perhaps a number of cores.");
        return Ok(());
    };
    let text = std::fs::read_to_string(path)?;
    let boards = text.lines().filter_map(|line| Some(line.split_once(';')?.0));
    let problems = boards.map(str::parse).collect::<Result<Vec<Position>, _>>()?;
    match words.get(1) {
        Some(cores) => estimate_speed_up(&problems, cores.parse()?),
        None => print_census(&problems),
    }
}

fn engine(threads: usize) -> Result<Engine, Box<dyn Error>> {
    Ok(Engine::new(&format!("threads={threads}").parse()?)?)
}

fn print_census(problems: &[Position]) -> Result<(), Box<dyn Error>> {
    let mut totals = [(0, 0, 0.0); 65];
    for problem in problems {
        let (mut engine, mut seconds) = (engine(1)?, 0.0);
        for level in census(|| seconds = engine.solve(problem).elapsed.as_secs_f64()) {
            let total = &mut totals[level.empties];
            *total = (total.0 + level.nodes, total.1 + level.cut_offs, total.2 + level.time * seconds);
        }
    }
    println!("empties        nodes     cut-offs  seconds");
    for (empties, (nodes, cut_offs, seconds)) in totals.into_iter().enumerate().filter(|(_, total)| total.2 > 0.0) {
        println!("{empties:7} {nodes:12} {cut_offs:12} {seconds:8.3}");
    }
    Ok(())
}

fn estimate_speed_up(problems: &[Position], cores: usize) -> Result<(), Box<dyn Error>> {
    let (mut all_alone, mut all_elapsed) = (0, 0);
    println!("nodes on one  nodes on all  speed-up");
    for problem in problems {
        let (alone, mut engine) = (engine(1)?.solve(problem), engine(cores)?);
        let (together, elapsed) = simulated_time(|| engine.solve(problem));
        assert_eq!(together.score, alone.score, "{problem}");
        println!("{:12} {:13} {:9.2}", alone.nodes, together.nodes, alone.nodes as f64 / elapsed as f64);
        (all_alone, all_elapsed) = (all_alone + alone.nodes, all_elapsed + elapsed);
    }
    println!("In all, {:.2} times as fast on {cores} simulated cores.", all_alone as f64 / all_elapsed as f64);
    Ok(())
}
