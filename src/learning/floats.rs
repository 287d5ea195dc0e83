//! Arithmetic on short vectors. Sums run in a fixed order, lane by lane, so every CPU gets the same bits.

/// Clamps a weight to `-most..=most`, the range of its quantised form.
#[inline(always)]
pub(crate) fn limited(weight: f32, most: f32) -> f32 {
    weight.clamp(-most, most)
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], scale: f32) {
    let mut result = *sum;
    for lane in 0..N {
        result[lane] += other[lane] * scale;
    }
    *sum = result;
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            lanes[lane] += lanes[lane + width];
        }
    }
    lanes[0]
}
