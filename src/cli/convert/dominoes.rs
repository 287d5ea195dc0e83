//! `reverses convert` for matches of dominoes.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, bail};

use crate::cli::input::DominoEntries;
use crate::dominoes::notation::{Item, write_json, write_record};
use crate::notation::Format;
use crate::output::Output;

pub(super) fn run(entries: DominoEntries, format: Format, output: &Output, is_input: bool) -> anyhow::Result<ExitCode> {
    let write = match format {
        Format::Pgn => write_record,
        Format::Json => write_json,
        _ => bail!("{} can't hold a game of dominoes; choose pgn, which is our record, or json", format.name()),
    };
    let (mut out, mut text) = (output.create()?, String::new());
    let status = entries.for_each(|entry| {
        let Item::Match(record) = entry.item else {
            return Ok(Err("this is one player's view, not a match; a record needs every hand's deal".into()));
        };
        text.clear();
        write(&record, &mut text);
        entry.damage.iter().try_for_each(|damage| damage.check(&text)).context(entry.place)?;
        out.write_all(text.as_bytes())?;
        if output.is_stdout() {
            out.flush()?;
        }
        Ok(Ok(()))
    })?;
    super::refuse_lossy_overwrite(output, is_input, status)?;
    // Keep an existing output file if no match was written.
    if !text.is_empty() {
        out.commit()?;
    }
    Ok(status)
}
