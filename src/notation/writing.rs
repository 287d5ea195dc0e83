//! Writing a game in any format.

use super::draft::Draft;
use super::format::{Format, WriteError, WriteErrorKind};
use super::game_formats::Notation;
use super::json;
use super::losses::Losses;
use super::reading::Reading;
use crate::game::Record;
use crate::text::printable_lines;

/// Appends `record` to `out` in `format`.
pub(crate) fn write<G: Notation>(record: &Record<G>, format: Format, out: &mut String) -> Result<(), WriteError> {
    write_draft(&mut Draft::of_record(record), format, out)
}

/// Appends a game with all that was read with it. What the format can't hold is added to `losses`.
pub(crate) fn write_whole<G: Notation>(
    reading: &Reading<G>,
    format: Format,
    out: &mut String,
    losses: &mut Losses,
) -> Result<(), WriteError> {
    let (mut draft, start, source) = (Draft::of_reading(reading, format), out.len(), &reading.source);
    write_text(&source.text_before, source.format, format, out, losses);
    write_draft(&mut draft, format, out)?;
    let checked = source.damage.as_ref().map_or(Ok(()), |damage| damage.check(&out[start..]));
    checked.map_err(|damage| WriteErrorKind::Undecoded.because(damage.to_string()))?;
    draft.finish(losses);
    losses.add_all(&source.unread);
    Ok(())
}

/// Appends text that stood between games in the format `from`. It is dropped for any other format, where it might be
/// read as a game.
pub(crate) fn write_text(text: &str, from: Option<Format>, to: Format, out: &mut String, losses: &mut Losses) {
    match text {
        "" => {}
        _ if from == Some(to) => out.push_str(&printable_lines(text)),
        _ => losses.add(Losses::TEXT),
    }
}

fn write_draft<G: Notation>(draft: &mut Draft<'_, G>, format: Format, out: &mut String) -> Result<(), WriteError> {
    check_format::<G>(format)?;
    if format == Format::Json {
        json::write(draft, out);
        return Ok(());
    }
    G::write(draft, format, out)
}

/// Refuses a format that belongs to another game.
pub(crate) fn check_format<G: Notation>(format: Format) -> Result<(), WriteError> {
    if format == Format::Json || G::FORMATS.contains(&format) {
        return Ok(());
    }
    let choices = crate::text::joined(G::FORMATS.iter().map(|format| format.name()), ", ");
    Err(WriteErrorKind::OtherGame.because(format!(
        "{} can't hold a game of {}; choose {choices} or json",
        format.name(),
        G::NAME
    )))
}

/// The format that holds all of a game of `G`: PGN or PDN.
pub(crate) fn lossless_format<G: Notation>() -> Format {
    if G::FORMATS.contains(&Format::Pdn) { Format::Pdn } else { Format::Pgn }
}
