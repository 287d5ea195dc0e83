//! Compressing a row of weights to as many bits as its largest needs.
//!
//! A packed row is that number of bits, then that many bit planes, lowest first.
//! A weight is stored with its sign in the lowest bit. Byte `n` of a plane holds
//! a bit each of weights `n`, `n + 16` … `n + 112`, so that unpacking is a few
//! vector operations. Every start of the program waits for that.

use crate::reversi::kernel::layers::{Row, WIDTH};

const PLANE_BYTES: usize = WIDTH / 8;

/// A row's weights, in the eight groups that the bits of a plane's byte stand for.
type Groups = [[u8; PLANE_BYTES]; 8];

pub(super) fn pack(row: &Row, out: &mut Vec<u8>) {
    let groups =
        bytemuck::cast::<_, Groups>(*row).map(|group| group.map(|weight| weight << 1 ^ (weight as i8 >> 7) as u8));
    let bits = 8 - groups.as_flattened().iter().fold(0, |all, weight| all | weight).leading_zeros();
    out.push(bits as u8);
    for plane in 0..bits {
        out.extend(
            (0..PLANE_BYTES).map(|at| (0..8).map(|group| (groups[group][at] >> plane & 1) << group).sum::<u8>()),
        );
    }
}

/// Takes a row from the front of `packed`. `None` if there is no whole one.
pub(super) fn unpack(packed: &mut &[u8]) -> Option<Row> {
    let (&bits, rest) = packed.split_first()?;
    let (planes, rest) = rest.split_at_checked(usize::from(bits) * PLANE_BYTES)?;
    *packed = rest;
    // Eight weights to a word.
    const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
    let mut groups = [[0u64; PLANE_BYTES / 8]; 8];
    for plane in planes.chunks_exact(PLANE_BYTES).rev() {
        let plane: [u64; PLANE_BYTES / 8] = bytemuck::pod_read_unaligned(plane);
        for (group, words) in groups.iter_mut().enumerate() {
            for (weights, bits) in words.iter_mut().zip(plane) {
                *weights = *weights << 1 | bits >> group & LOWEST_BITS;
            }
        }
    }
    for weights in groups.as_flattened_mut() {
        *weights = ((*weights & !LOWEST_BITS) >> 1) ^ ((*weights & LOWEST_BITS) * 0xff);
    }
    Some(bytemuck::cast(groups))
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
            let row = Row([(); 4].map(|()| {
                rng.random::<[i8; WIDTH / 4]>().map(|weight| if bits == 0 { 0 } else { weight >> (8 - bits) })
            }));
            let mut packed = Vec::new();
            pack(&row, &mut packed);
            assert_eq!(packed.len(), 1 + bits * PLANE_BYTES);
            assert_eq!(unpack(&mut &packed[..]).unwrap().0, row.0);
            assert!(unpack(&mut &packed[..packed.len() - 1]).is_none());
        }
    }
}
