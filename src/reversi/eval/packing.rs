//! Bit-packs a row of weights to the width of its largest weight.
//!
//! A packed row is that width, then that many bit planes, lowest first. Weights are zigzag-encoded, with the sign in
//! the lowest bit. Bit `b` of a plane's bytes holds the `b`th eighth of the row, so unpacking is a few vector
//! operations. That matters because the weights are unpacked at every start-up.

use crate::reversi::kernel::layers::{CHANNELS, Row};

const PLANE_BYTES: usize = CHANNELS / 8;

pub(super) fn pack(row: &Row, out: &mut Vec<u8>) {
    let eighths = bytemuck::cast::<_, [[u8; PLANE_BYTES]; 8]>(*row)
        .map(|eighth| eighth.map(|weight| weight << 1 ^ (weight as i8 >> 7) as u8));
    let bits = 8 - eighths.as_flattened().iter().fold(0, |all, weight| all | weight).leading_zeros();
    out.push(bits as u8);
    for plane in 0..bits {
        out.extend((0..PLANE_BYTES).map(|at| (0..8).map(|bit| (eighths[bit][at] >> plane & 1) << bit).sum::<u8>()));
    }
}

/// Takes a row from the front of `packed`, 8 weights to a word. Returns `None` if the row is cut short.
pub(super) fn unpack<const WORDS: usize>(packed: &mut &[u8]) -> Option<[[u64; WORDS]; 8]> {
    let (&bits, rest) = packed.split_first()?;
    let (planes, rest) = rest.split_at_checked(usize::from(bits) * 8 * WORDS)?;
    *packed = rest;
    const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
    let mut eighths = [[0u64; WORDS]; 8];
    for plane in planes.chunks_exact(8 * WORDS).rev() {
        let plane: [u64; WORDS] = bytemuck::pod_read_unaligned(plane);
        for (bit, words) in eighths.iter_mut().enumerate() {
            for (weights, bits) in words.iter_mut().zip(plane) {
                *weights = *weights << 1 | bits >> bit & LOWEST_BITS;
            }
        }
    }
    for weights in eighths.as_flattened_mut() {
        *weights = ((*weights & !LOWEST_BITS) >> 1) ^ ((*weights & LOWEST_BITS) * 0xff);
    }
    Some(eighths)
}

pub(super) fn unpack_row(packed: &mut &[u8]) -> Option<Row> {
    unpack::<{ PLANE_BYTES / 8 }>(packed).map(bytemuck::cast)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_row_takes_the_bits_that_it_needs_and_comes_back_whole() {
        let mut rng = ChaCha8Rng::seed_from_u64(1887);
        for bits in 0..=8 {
            let row =
                Row(rng.random::<[i8; CHANNELS]>().map(|weight| if bits == 0 { 0 } else { weight >> (8 - bits) }));
            let mut packed = Vec::new();
            pack(&row, &mut packed);
            assert_eq!(packed.len(), 1 + bits * PLANE_BYTES);
            assert_eq!(unpack_row(&mut &packed[..]).unwrap().0, row.0);
            assert!(unpack_row(&mut &packed[..packed.len() - 1]).is_none());
        }
    }
}
