//! Checking a written turn, and saying why it can't be taken.

use super::board::Board;
use super::rules::Variant;
use super::tile::{Tiles, suit_name};
use super::turn::{Placement, Play, Turn};
use crate::text::{joined, listed};

/// The turn that a player with `hand` means by `text`. A tile that fits one way only may be typed either way round.
pub(crate) fn read_turn(board: &Board, hand: Tiles, text: &str) -> Result<Turn, String> {
    let written = Turn::parse(text.trim())?;
    let checked =
        check_held(board, hand, written).or_else(|cause| check_held(board, hand, turned(written)).or(Err(cause)));
    checked.map_err(|cause| match board.turns(hand)[..] {
        [Turn::Go] => format!("{cause}; you can only say go"),
        ref legal => format!("{cause}; you can play {}", joined(legal, " ")),
    })
}

/// Checks that `written` is legal for a player with `hand`, and returns its canonical form.
pub(super) fn check_held(board: &Board, hand: Tiles, written: Turn) -> Result<Turn, String> {
    if let Some(lacked) = (written.tiles() - hand).iter().next() {
        return Err(format!("{lacked} is not in the hand"));
    }
    let turn = check_fit(board, written)?;
    match (board.turns(hand).contains(&turn), hand.first_called().filter(|_| board.ends.is_before_lead())) {
        (true, _) => Ok(turn),
        (false, Some(called)) => Err(format!("{called} is called for, and must be led")),
        (false, None) => Err(format!("a player who can play must, and the hand has {}", hand & board.ends.fitting())),
    }
}

/// Checks that `written` fits the ends, and returns its canonical form. Does not check who holds the tiles.
pub(super) fn check_fit(board: &Board, written: Turn) -> Result<Turn, String> {
    let (ends, variant) = (board.ends, board.rules.variant);
    let Turn::Lay(play) = written else {
        return if ends.is_before_lead() { Err("a hand begins with a lead, not a pass".into()) } else { Ok(written) };
    };
    let fits = |turn: Turn| board.turns(written.tiles()).contains(&turn);
    let plain = Turn::Lay(Play { manner: Placement::Plain, ..play });
    match play.manner {
        _ if fits(written) => Ok(written),
        Placement::Plain if ends.is_before_lead() => Ok(turned(written)),
        Placement::AfterOwnDouble if variant != Variant::TidleyWink => {
            Err(format!("{written} is two tiles, and only Tidley-Wink allows that"))
        }
        Placement::AgainstDouble if variant.divisor().is_some() && ends.has_double(play.matched) && fits(plain) => {
            Ok(plain)
        }
        Placement::AgainstDouble if fits(plain) => {
            Err(format!("{written} has no counted double to go against, so write {plain}"))
        }
        _ if fits(turned(written)) => {
            Err(format!("{written} has its matching number last, so write {}", turned(written)))
        }
        _ if ends.cross_is_open() => Err(format!("{written} is no six against the 6-6, which still has a free side")),
        _ => Err(format!("{written} fits no end, for the ends are {}", open_suits(board))),
    }
}

/// The numbers that can be played against: "sixes and fours".
pub(crate) fn open_suits(board: &Board) -> String {
    listed(board.ends.numbers().map(suit_name))
}

fn turned(turn: Turn) -> Turn {
    match turn {
        Turn::Lay(Play { matched, exposed, manner }) if manner != Placement::AfterOwnDouble => {
            Turn::Lay(Play { matched: exposed, exposed: matched, manner })
        }
        _ => turn,
    }
}
