//! Draughts notation: PDN, and lines that hold a FEN, moves or both.

mod dialect;
pub(super) mod fen;
pub(crate) mod hub;
mod kinds;
mod line;
pub(super) mod moves;
mod pdn;
pub(crate) mod practice;
mod recognise;
mod replay;
#[cfg(test)]
mod tests;

use super::{Position, Rules, Variant};
use crate::notation::{Draft, Format, Found, Lines, Notation, WriteError, tags};

impl<V: Variant> Notation for Position<V> {
    type Memory = Option<tags::Tags>;

    const FORMATS: &'static [Format] = &[Format::Pdn, Format::Transcript, Format::Obf];

    const TO_TYPE: &'static str = if V::INTERNATIONAL {
        "a FEN such as W:W31-50:B1-20, or moves such as 32-28 19-23"
    } else {
        "a FEN such as B:W21-32:B1-12, moves such as 11-15 22-18, or practice-1"
    };

    fn recognises(head: &str) -> bool {
        recognise::game_types(head).contains(&V::GAME_TYPE)
    }

    fn read(lines: &mut Lines<'_>, carried: &mut Self::Memory, rules: Option<Rules<V>>) -> Found<Self> {
        if carried.is_none() && !pdn::begins(lines.peek()?) {
            let prose = line::prose_before(lines.peek()?);
            if prose > 0 {
                lines.advance(prose);
                return None;
            }
        }
        if carried.is_some() || pdn::begins(lines.peek()?) {
            pdn::read(lines, carried, rules)
        } else {
            line::read(lines, rules)
        }
    }

    fn write(draft: &mut Draft<'_, Self>, format: Format, out: &mut String) -> Result<(), WriteError> {
        match format {
            Format::Pdn => return pdn::write(draft, out),
            Format::Obf => out.extend([&fen::write(&draft.record.last().state), "\n"]),
            _ => line::write(draft.record, out),
        }
        Ok(())
    }
}
