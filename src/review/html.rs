//! Reviews as one web page that needs nothing else.
//!
//! The page is fixed. All that comes from a record reaches it as JSON, and its script shows that only as text.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Judgement, Review, Reviewable};
use crate::game::Colour;
use crate::play::view::{Cell, Piece, Surface, View, cells};

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPT: &str = include_str!("page/page.js");

/// A page for one game, or with a menu of several, written as they come.
pub(crate) struct Page<W> {
    out: W,
    games: usize,
}

impl<W: Write> Page<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out, games: 0 }
    }

    pub(crate) fn add<G: Reviewable>(&mut self, review: &Review<G>) -> io::Result<()> {
        let before = if self.games == 0 { opening::<G>() } else { ",".into() };
        self.games += 1;
        write!(self.out, "{before}{}", embedded(&game(review)))
    }

    /// Without a game there is no page, and nothing has been written.
    pub(crate) fn finish(mut self) -> io::Result<Option<W>> {
        if self.games == 0 {
            return Ok(None);
        }
        write!(self.out, "]}}{}", around_data().1.replacen("/*script*/", SCRIPT, 1))?;
        Ok(Some(self.out))
    }
}

fn around_data() -> (&'static str, &'static str) {
    PAGE.split_once("/*data*/").expect("the page has a place for its data")
}

/// The page up to its first game.
fn opening<G: Reviewable>() -> String {
    let board = embedded(&json!({
        "side": G::SIDE,
        "chequered": G::SURFACE == Surface::Chequered,
        "names": cells::<G>().map(G::cell_name).collect::<Vec<_>>(),
        "unit": G::SCORE_UNIT,
        "clearLead": G::CLEAR_LEAD,
    }));
    let fields = board.strip_suffix('}').expect("it is an object");
    format!("{}{fields},\"games\":[", around_data().0.replacen("/*style*/", STYLE, 1))
}

/// Without `<`, no name can end the script or open a comment in it.
fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

fn game<G: Reviewable>(review: &Review<G>) -> Value {
    let player = |side| {
        let tally = review.tally(side);
        json!({
            "name": review.name(side).unwrap_or_else(|| side.to_string()),
            "lost": format!("{:.*}", G::DECIMALS, tally.lost),
            "mistakes": tally.mistakes,
            "best": format!("{} of {}", tally.best_moves, tally.moves),
        })
    };
    json!({
        "title": review.title(),
        "caption": review.caption(),
        "players": [player(Colour::Black), player(Colour::White)],
        "turning": review.turning_sentence(),
        "turningMove": review.turning_point().map(|turn| turn.number),
        "exactFrom": review.exact_from(),
        "worst": review.mistakes().iter().map(|mistake| mistake.number).collect::<Vec<_>>(),
        "start": board(review.record.start()),
        "startLead": review.moves.first().map(|first| super::for_black(first.best_score, first.mover()).to_json()),
        "moves": review.moves.iter().map(judgement).collect::<Vec<_>>(),
    })
}

fn judgement<G: Reviewable>(judged: &Judgement<G>) -> Value {
    let better = (judged.best() != judged.played).then(|| {
        json!({
            "score": judged.signed(judged.best_score),
            "loss": judged.amount(judged.loss()),
            "line": judged.best_steps().iter().map(|(position, next)| step(position, *next)).collect::<Vec<_>>(),
            "reasons": if judged.is_mistake() { judged.reasons() } else { Vec::new() },
        })
    });
    json!({
        "step": step(&judged.position, judged.played),
        "score": judged.signed(judged.score),
        "lead": judged.black_lead().to_json(),
        "exact": judged.exact,
        "mistake": judged.is_mistake(),
        "better": better,
    })
}

/// A move, and the board after it.
fn step<G: View>(position: &G, played: G::Move) -> Value {
    let index = |cell: Cell| cell.row * G::SIDE + cell.column;
    json!({
        "mover": position.to_move().to_string(),
        "move": position.spell_move(played),
        "cells": position.path(played).into_iter().map(index).collect::<Vec<_>>(),
        "board": board(&position.after(played)),
    })
}

/// A letter for each cell: `b`, `w`, a capital for a king, or `-`.
fn board<G: View>(position: &G) -> String {
    let letter = |Piece { colour, king }| {
        let letter = if colour == Colour::Black { 'b' } else { 'w' };
        if king { letter.to_ascii_uppercase() } else { letter }
    };
    cells::<G>().map(|cell| position.piece_at(cell).map_or('-', letter)).collect()
}
