//! The compact form of a table: only who wins, run-length coded.
//!
//! A byte is a run: its result is the byte modulo 3, and the rest chooses one of `LENGTHS`. A position in which the
//! mover must capture is not stored, since the smaller tables decide it. Nor is an unused index. Both lengthen whatever
//! run they fall in. A probe finds its chunk of runs by binary search, and reads it without unpacking.

use rayon::prelude::*;

use super::material::Material;
use super::value::TableValue;
use crate::draughts::variant::Variant;

/// The runs in a chunk. It divides a block, so that a probe reads only one.
pub(super) const CHUNK: usize = 128;
const RESULTS: [TableValue; 3] = [TableValue::DRAW, TableValue::FAR_WIN, TableValue::FAR_LOSS];
/// In place of an index into `RESULTS`: any result will do.
const ANY: u8 = 3;

/// The length of each byte's run: every number up to 48, and then a quarter more at each step.
static LENGTHS: [u32; 256] = {
    let (mut lengths, mut code) = ([1; 256], RESULTS.len());
    while code < lengths.len() {
        let shorter = lengths[code - RESULTS.len()];
        lengths[code] = shorter + if shorter < 48 { 1 } else { shorter / 4 };
        code += 1;
    }
    lengths
};

/// The runs of a table's `entries`, in whole chunks.
pub(super) fn encode<V: Variant>(material: Material, mut entries: Vec<u8>) -> Vec<u8> {
    mark_results::<V>(material, &mut entries);
    let (mut runs, mut rest) = (Vec::new(), &entries[..]);
    while !rest.is_empty() {
        let result = rest.iter().copied().find(|&result| result != ANY).unwrap_or(0);
        let within_reach = &rest[..rest.len().min(LENGTHS[255] as usize)];
        let extent = within_reach.iter().take_while(|&&next| next == result || next == ANY).count();
        let steps = LENGTHS[..255].partition_point(|&length| length as usize <= extent) / RESULTS.len() - 1;
        let code = steps * RESULTS.len() + usize::from(result);
        runs.push(code as u8);
        rest = &rest[LENGTHS[code] as usize..];
    }
    runs.resize(runs.len().next_multiple_of(CHUNK), 0);
    runs
}

/// Replaces each entry by its index in `RESULTS`, or by `ANY`.
fn mark_results<V: Variant>(material: Material, entries: &mut [u8]) {
    let placements: Vec<_> = material.men_indices::<V>().collect();
    entries.par_chunks_mut(material.king_placements::<V>()).zip(placements).for_each(|(slice, men)| {
        if men[0] & men[1] != 0 {
            return slice.fill(ANY);
        }
        for (board, entry) in material.boards_with::<V>(men).zip(slice) {
            let (value, is_quiet) = (TableValue(*entry), board.capturers() == 0);
            *entry = if is_quiet { u8::from(value.is_win()) + 2 * u8::from(value.is_loss()) } else { ANY };
        }
    });
}

/// The index of each chunk's first entry.
pub(super) fn chunk_starts(runs: &[u8]) -> Vec<u32> {
    let lengths = runs.chunks(CHUNK).map(|chunk| chunk.iter().map(|&code| LENGTHS[usize::from(code)]).sum::<u32>());
    lengths.scan(0, |start, length| Some(std::mem::replace(start, *start + length))).collect()
}

/// The result of the entry that lies `offset` entries into `runs`.
#[inline(always)]
pub(super) fn result_at(runs: &[u8], mut offset: u32) -> Option<TableValue> {
    for &code in runs {
        match offset.checked_sub(LENGTHS[usize::from(code)]) {
            Some(beyond) => offset = beyond,
            None => return Some(RESULTS[usize::from(code) % RESULTS.len()]),
        }
    }
    None
}
