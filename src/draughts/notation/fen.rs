//! Positions as PDN writes them: `B:W18,24,K10:B12,16,K22`.
//!
//! Huffing adds a last field: `N11-15` after a move that neglected a capture
//! (`N27-K31` if it crowned), and `I` once the capture is insisted on.

use super::moves::read_square;
use crate::draughts::bits::Bits;
use crate::draughts::board::Board;
use crate::draughts::draws::Counters;
use crate::draughts::laws::{Action, Move, Neglect, Pending, Rules, State};
use crate::draughts::square::Square;
use crate::draughts::{Position, Variant};
use crate::game::Colour;
use crate::search::moves::MAX_MOVES;
use crate::text::{joined, quoted};

const SHAPE: &str = "a FEN gives the side to move and each side's squares, as in B:W18,24,K10:B12,16,K22";

pub(in crate::draughts) fn write<V: Variant>(state: &State<V>) -> String {
    let board = &state.board;
    let crown = |is_king| if is_king { "K" } else { "" };
    let list = |colour| {
        let spelt = |square: Square<V>| format!("{}{square}", crown(board.kings & square.bit() != 0));
        joined(Square::each(board.pieces(colour)).map(spelt), ",")
    };
    let pending = match state.pending {
        Pending::Nothing => String::new(),
        Pending::Neglect(Neglect { from, to, crowned }) => format!(":N{from}-{}{to}", crown(crowned)),
        Pending::Insisted => ":I".into(),
    };
    let side = if board.to_move == Colour::Black { 'B' } else { 'W' };
    format!("{side}:W{}:B{}{pending}", list(Colour::White), list(Colour::Black))
}

/// Whether `text` begins like a FEN, valid or not.
pub(super) fn begins(text: &str) -> bool {
    let mut letters = text.trim_start_matches('"').chars().filter(|&c| c != ' ').map(|c| c.to_ascii_uppercase());
    matches!([letters.next(), letters.next(), letters.next()], [Some('B' | 'W' | '?'), Some(':'), Some('B' | 'W')])
}

/// Splits a line into the FEN that begins it and the rest. A blank after `,` or `:` is within the FEN.
pub(super) fn split(line: &str) -> (&str, &str) {
    let is_end = |&(at, _): &(usize, &str)| {
        let (before, after) = line.split_at(at);
        !before.ends_with([',', ':', ' ']) && !after.trim_start().starts_with([',', ':'])
    };
    line.split_at(line.match_indices(' ').find(is_end).map_or(line.len(), |(at, _)| at))
}

pub(in crate::draughts) fn read<V: Variant>(text: &str, rules: Rules<V>) -> Result<Position<V>, String> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect();
    let mut fields = without_extra_side(text.trim_matches('"').trim_end_matches('.')).split(':');
    let to_move = match fields.next().unwrap_or_default() {
        "B" => Colour::Black,
        "W" => Colour::White,
        "?" => V::FIRST_TO_MOVE,
        other => return Err(format!("the FEN begins with {}, not B or W; {SHAPE}", quoted(other))),
    };
    let mut setup = Setup::default();
    for field in fields {
        setup.read_field::<V>(field)?;
    }
    let board = setup.board(to_move)?;
    let pending = match setup.pending {
        None => Pending::Nothing,
        Some(field) if rules.huffing => read_pending(field, &board)?,
        Some(field) => return Err(format!("the FEN's field {} needs --rules huffing", quoted(field))),
    };
    let position =
        Position { counters: Counters::idle_for(setup.idle), ..Position::new(State { board, pending }, rules) };
    match position.legal_moves().len() {
        ..=MAX_MOVES => Ok(position),
        count => {
            Err(format!("the position has {count} legal moves, and the limit is {MAX_MOVES}; take some kings off"))
        }
    }
}

/// Some programs put `W:` before a FEN that has its side already.
fn without_extra_side(fen: &str) -> &str {
    let is_list = |field: Option<&str>| field.is_some_and(|field| field.starts_with(['B', 'W']));
    let mut fields = fen.split(':');
    let has_two_sides = fields.by_ref().take(2).all(|field| matches!(field, "B" | "W"));
    if has_two_sides && is_list(fields.next()) && is_list(fields.next()) { &fen[2..] } else { fen }
}

/// The highest square on which a FEN, valid or not, puts a piece.
pub(super) fn highest_square(fen: &str) -> Option<u32> {
    let lists = fen.split(':').filter(|field| field.trim_start().starts_with(['B', 'W', 'b', 'w']));
    lists.flat_map(|list| list.split(|c: char| !c.is_ascii_digit())).filter_map(|digits| digits.parse().ok()).max()
}

/// A FEN's fields, before they are checked against each other.
#[derive(Default)]
struct Setup<'a> {
    /// Black's, then White's.
    pieces: [Option<Bits>; 2],
    kings: Bits,
    idle: u8,
    pending: Option<&'a str>,
}

impl<'a> Setup<'a> {
    fn read_field<V: Variant>(&mut self, field: &'a str) -> Result<(), String> {
        match field.split_at_checked(1) {
            Some(("B", list)) => self.read_list::<V>(Colour::Black, list)?,
            Some(("W", list)) => self.read_list::<V>(Colour::White, list)?,
            Some(("N", _) | ("I", "")) => self.pending = Some(field),
            // Lidraughts adds the idle plies and the move number.
            Some(("H", plies)) if plies.parse::<u8>().is_ok() => self.idle = plies.parse().unwrap_or_default(),
            Some(("F", number)) if number.parse::<u32>().is_ok() => {}
            _ => return Err(format!("the FEN has a field {}; {SHAPE}", quoted(field))),
        }
        Ok(())
    }

    fn read_list<V: Variant>(&mut self, colour: Colour, list: &str) -> Result<(), String> {
        if self.pieces[colour as usize].is_some() {
            return Err(format!("the FEN lists {colour}'s pieces twice; {SHAPE}"));
        }
        let mut pieces = 0;
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let squares = read_range::<V>(item.strip_prefix('K').unwrap_or(item))
                .map_err(|cause| format!("among {colour}'s pieces in the FEN, {cause}"))?;
            let taken = pieces | self.pieces[!colour as usize].unwrap_or(0);
            if let Some(square) = Square::<V>::each(squares & taken).next() {
                return Err(format!("the FEN puts two pieces on {square}; list each square once"));
            }
            pieces |= squares;
            self.kings |= if item.starts_with('K') { squares } else { 0 };
        }
        self.pieces[colour as usize] = Some(pieces);
        Ok(())
    }

    fn board<V: Variant>(&self, to_move: Colour) -> Result<Board<V>, String> {
        let side = |colour: Colour| {
            let pieces = self.pieces[colour as usize].ok_or(format!("the FEN has no list for {colour}; {SHAPE}"))?;
            if pieces.count_ones() > V::MEN {
                let count = pieces.count_ones();
                return Err(format!("the FEN gives {colour} {count} pieces; {} has at most {}", V::TITLE, V::MEN));
            }
            Ok(pieces)
        };
        let board = Board::new(side(Colour::Black)?, side(Colour::White)?, self.kings, to_move);
        if board.opponent == 0 {
            return Err(format!("the FEN gives {} no pieces, so {to_move} has won and can't be to move", !to_move));
        }
        Ok(board)
    }
}

/// Reads `7` or `1-12`.
fn read_range<V: Variant>(text: &str) -> Result<Bits, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (read_square::<V>(first)?, read_square::<V>(last)?);
    if first.number() > last.number() {
        return Err(format!("{first}-{last} runs backwards; write {last}-{first}"));
    }
    Ok((2 * last.bit() - first.bit()) & V::BOARD)
}

fn read_pending<V: Variant>(field: &str, board: &Board<V>) -> Result<Pending<V>, String> {
    let pending = match field[1..].split_once('-') {
        Some((from, to)) => read_neglect(from, to, board).map(Pending::Neglect),
        None => (field == "I" && board.capturers() != 0).then_some(Pending::Insisted),
    };
    pending.ok_or_else(|| {
        format!("the FEN's field {} does not fit the board: no such capture was neglected", quoted(field))
    })
}

/// Parses the move of an `N` field. `None` unless the move could have led to `board` while neglecting a capture.
fn read_neglect<V: Variant>(from: &str, to: &str, board: &Board<V>) -> Option<Neglect<V>> {
    let crowned = to.starts_with('K');
    let neglect = Neglect { from: read_square(from).ok()?, to: read_square(to.trim_start_matches('K')).ok()?, crowned };
    if board.opponent & neglect.to.bit() == 0 || board.empty() & neglect.from.bit() == 0 {
        return None;
    }
    let before = State { board: neglect.taken_back(board), pending: Pending::Nothing };
    let wanted = State { board: *board, pending: Pending::Neglect(neglect) };
    let mut fits = false;
    before.board.for_each_quiet_step(|step| fits |= before.after(Move(Action::Play(step))) == wanted);
    fits.then_some(neglect)
}
