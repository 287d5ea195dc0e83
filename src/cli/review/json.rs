//! A review as one line of JSON.

use serde::Serialize;

use crate::cli::analyze::report::format_line;
use crate::game::Colour;
use crate::playable::BoardGame;
use crate::review::{Judgement, Review};

#[derive(Serialize)]
struct GameJson {
    black: Option<String>,
    white: Option<String>,
    game: &'static str,
    rules: String,
    /// The position before the first of `moves`.
    start: String,
    given: usize,
    opening: Option<&'static str>,
    /// The total loss of Black, then of White.
    lost: [f64; 2],
    loser: Option<String>,
    turning_point: Option<usize>,
    costliest_slip: Option<usize>,
    nodes: u64,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: String,
    score: f64,
    best: String,
    loss: f64,
    exact: bool,
    result: Option<&'static str>,
    mistake: bool,
    colour: String,
    pv: Vec<String>,
    number: usize,
    chance: f64,
    chance_lost: f64,
    book: bool,
}

pub(super) fn line<G: BoardGame>(review: &Review<G>) -> serde_json::Result<String> {
    // Adding zero turns -0.0 into 0.0.
    let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
    let share = |number: f64| (number * 1000.0).round() / 1000.0;
    let judgement = |judged: &Judgement<G>| MoveJson {
        r#move: judged.position.format_move(judged.played()),
        score: rounded(judged.played_line.score.to_f64()),
        best: judged.position.format_move(judged.best()),
        loss: rounded(judged.loss().to_f64()),
        exact: judged.is_exact(),
        result: judged.played_line.value().result_name(),
        mistake: judged.is_mistake(),
        colour: judged.mover().to_string().to_lowercase(),
        pv: format_line(&judged.position, &judged.best_line.moves),
        number: judged.number,
        chance: share(judged.chances()[1]),
        chance_lost: share(judged.chance_lost()),
        book: judged.from_book,
    };
    let start = if review.given() == 0 { review.record.start() } else { &review.moves[0].position };
    serde_json::to_string(&GameJson {
        black: review.name(Colour::Black),
        white: review.name(Colour::White),
        game: G::NAME,
        rules: start.rules().to_string(),
        start: start.to_string(),
        given: review.given(),
        opening: review.opening(),
        lost: [Colour::Black, Colour::White].map(|side| rounded(review.tally(side).lost)),
        turning_point: review.turning_point().map(|turn| turn.number),
        loser: review.loser().map(|side| side.to_string().to_lowercase()),
        costliest_slip: review.costliest_slip().map(|slip| slip.number),
        nodes: review.nodes,
        moves: review.moves.iter().map(judgement).collect(),
    })
}
