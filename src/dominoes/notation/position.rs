//! One player's view as a line of text: the tiles in hand, a slash, and every turn from the lead.
//!
//! The leader is seat 1, and the player is the seat whose turn comes next.

use std::fmt::{self, Display};

use crate::dominoes::history::{History, Scores};
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::legality::{check_fit, open_suits};
use crate::dominoes::rules::Rules;
use crate::dominoes::tile::{Tile, Tiles};
use crate::dominoes::turn::{Turn, parse_tile};
use crate::game::ParseError;
use crate::text::joined;

const EXAMPLE: &str = "'6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 5-5'";

/// Reads a position of a single hand, and checks that some deal leads to it.
pub(crate) fn read_position(text: &str, rules: Rules) -> Result<Knowledge, ParseError> {
    read(text, Rules::single_hand(rules)).map_err(ParseError::malformed)
}

fn read(text: &str, rules: Rules) -> Result<Knowledge, String> {
    let (hand, turns) = text.split_once('/').filter(|(_, turns)| !turns.contains('/')).ok_or_else(|| {
        format!("a position is the tiles in your hand, one slash, and every turn so far, as in {EXAMPLE}")
    })?;
    let hand = read_tiles(hand).map_err(|cause| format!("your hand: {cause}"))?;
    let mut history = History::new(rules, 0, Scores::default());
    for (word, number) in words(turns).zip(1..) {
        let seat = history.board().mover() + 1;
        let turn = next_turn(&history, hand, word).map_err(|cause| format!("turn {number} (seat {seat}): {cause}"))?;
        history.push(turn);
    }
    let known = Knowledge { seat: history.board().mover(), hand, history };
    check_size(&known)?;
    check_held(&known.history, known.seat, hand).map_err(|cause| format!("your hand: {cause}"))?;
    check_deals(&known)?;
    Ok(known)
}

fn next_turn(history: &History, own_hand: Tiles, word: &str) -> Result<Turn, String> {
    let (written, board, rules) = (Turn::parse(word)?, history.board(), history.rules());
    if let Some(out) = rules.seats().find(|&seat| history.tiles_left(seat) == 0) {
        return Err(format!("seat {} is out, so the hand is over; leave out the rest, or check --seats", out + 1));
    }
    if history.turns().iter().rev().take_while(|&&turn| turn == Turn::Go).count() >= rules.seats().len() {
        return Err("every seat has passed, so the hand is blocked; leave out the rest".into());
    }
    if let Some(tile) = (written.tiles() & own_hand).iter().next() {
        return Err(format!("{tile} is also in your hand; list only the tiles that you have not played"));
    }
    if let Some((earlier, number)) =
        history.turns().iter().zip(1..).find(|(turn, _)| turn.tiles().meets(written.tiles()))
    {
        let tile = earlier.tiles() & written.tiles();
        return Err(format!("{tile} was already played in turn {number}; the set has each tile once, so correct one"));
    }
    if written.tiles().len() > history.tiles_left(board.mover()) {
        return Err(format!("{written} is two tiles, but the seat has one left; check the turns and --seats"));
    }
    let turn = check_fit(board, written).map_err(|cause| match cause.contains("so write") {
        true => cause,
        false => format!("{cause}; check this turn and those before it"),
    })?;
    check_held(history, board.mover(), turn.tiles())?;
    if board.ends.is_before_lead() {
        turn.first_tile().map_or(Ok(()), |lead| check_lead(rules, lead))?;
    }
    Ok(turn)
}

/// Checks that the stock is large enough to hold every tile that outranks the lead.
fn check_lead(rules: Rules, lead: Tile) -> Result<(), String> {
    match (lead.called_before().len(), rules.stock_size()) {
        (1.., 0) => Err(format!("every tile is dealt, so 6-6 leads, not {lead}; give the turns from the lead")),
        (higher, stock) if higher > stock => Err(format!(
            "{lead} can't lead: {higher} tiles are called before it, and only {stock} are not dealt; \
             give the turns from the lead"
        )),
        _ => Ok(()),
    }
}

/// Refuses `tiles` if the lead, or a pass by `seat`, shows that `seat` can't hold them.
fn check_held(history: &History, seat: usize, tiles: Tiles) -> Result<(), String> {
    if let Some(lead) = history.lead()
        && let Some(higher) = (tiles & lead.called_before()).first_called()
    {
        return Err(format!("{higher} would have been called before the lead of {lead}; check both tiles"));
    }
    for (number, pass) in history.passes(seat) {
        if let Some(tile) = (tiles & pass.before.ends.fitting()).iter().next() {
            return Err(format!(
                "seat {} passed on {} in turn {}, so it can't have held {tile}; check that go, and that no turn is missing",
                seat + 1,
                open_suits(&pass.before),
                number + 1
            ));
        }
    }
    Ok(())
}

fn check_size(known: &Knowledge) -> Result<(), String> {
    let (rules, due) = (known.history.rules(), known.history.tiles_left(known.seat));
    if known.hand.len() == due {
        return Ok(());
    }
    let seats = if rules.variant.seat_choices().len() > 1 { ", and check --seats" } else { "" };
    Err(format!(
        "your hand has {} tiles, but with {} seats the next turn is seat {}'s, which has {due} of its {} left; \
         list every turn up to yours, with go for each pass{seats}",
        known.hand.len(),
        rules.seats().len(),
        known.seat + 1,
        rules.hand_size()
    ))
}

/// Checks that a consistent deal exists. The error names the first pass that leaves none.
fn check_deals(known: &Knowledge) -> Result<(), String> {
    let history = &known.history;
    let Some(lead) = history.lead() else {
        let lead = known.hand.first_called().map_or(Ok(()), |lead| check_lead(history.rules(), lead));
        return lead.map_err(|cause| format!("your hand: {cause}"));
    };
    let mut possible = vec![known.unseen() - lead.called_before(); history.rules().seats().len()];
    for (pass, number) in history.steps().zip(1..).filter(|(step, _)| step.turn == Turn::Go) {
        possible[pass.seat()] -= pass.before.ends.fitting();
        if known.count(|seat| possible[seat]) == 0 {
            return Err(format!(
                "turn {number} (seat {}): no deal fits, for with this pass on {} the unseen tiles can't fill the other \
                 hands; check the passes and your own tiles",
                pass.seat() + 1,
                open_suits(&pass.before)
            ));
        }
    }
    Ok(())
}

impl Display for Knowledge {
    /// What `read_position` reads, when it is this seat's turn.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} / {}", self.hand, joined(self.history.turns(), " ")).trim())
    }
}

/// The parts of `text` between spaces and commas. Tiles in brackets may touch: `[6|4][4|1]`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').flat_map(|mut word| {
        std::iter::from_fn(move || {
            let tile;
            (tile, word) = word.split_at(word.find("][").map_or(word.len(), |end| end + 1));
            Some(tile).filter(|tile| !tile.is_empty())
        })
    })
}

pub(super) fn read_tiles(text: &str) -> Result<Tiles, String> {
    words(text).try_fold(Tiles::NONE, |tiles, word| match parse_tile(word)? {
        tile if tiles.contains(tile) => {
            Err(format!("{tile} is there twice; the set has each tile once, so correct one"))
        }
        tile => Ok(tiles | tile.into()),
    })
}
