//! Builds the endgame tables in memory, and checks every position against its successors.
//!
//! `cargo bench --features internals --bench audit -- GAME PIECES`

use std::process::ExitCode;

use reverses::benchmarks::audit_tables;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let (is_polish, pieces) = match words.join(" ").split_once(' ').map(|(game, pieces)| (game, pieces.parse())) {
        Some(("english", Ok(pieces @ 2..=6))) => (false, pieces),
        Some(("polish", Ok(pieces @ 2..=5))) => (true, pieces),
        _ => {
            println!("Give english and 2 to 6 pieces, or polish and 2 to 5.");
            return ExitCode::from(u8::from(!words.is_empty()));
        }
    };
    let (mut all, mut all_wrong) = (0, 0);
    audit_tables(is_polish, pieces, |material, positions, wrong| {
        println!("{material}: {positions} positions, {wrong} wrong");
        (all, all_wrong) = (all + positions, all_wrong + wrong);
    });
    println!("In all: {all} positions, {all_wrong} wrong");
    ExitCode::from(u8::from(all_wrong > 0))
}
