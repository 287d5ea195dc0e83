//! The epoch loop and the learning-rate schedule, for any network.

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::watch::Watch;

pub(crate) struct Fitting {
    /// Multiplies the learning rates.
    pub(crate) rate: f32,
    pub(crate) epochs: u32,
    pub(crate) seed: u64,
    /// The result is the same for any number of threads.
    pub(crate) threads: usize,
}

impl Fitting {
    /// Goes through `samples`, which must arrive shuffled, once per epoch. `learn` gets them in chunks, each with a
    /// learning-rate factor that decays linearly to 0.
    pub(crate) fn for_each_chunk<S>(
        &self,
        samples: &mut [S],
        chunk: usize,
        rng: &mut ChaCha8Rng,
        watch: Watch,
        mut learn: impl FnMut(&[S], f32),
    ) -> Result<()> {
        let (mut done, total) = (0, samples.len() as u64 * u64::from(self.epochs));
        for epoch in 0..self.epochs {
            if epoch > 0 {
                samples.shuffle(rng);
            }
            for chunk in samples.chunks(chunk) {
                watch.report(done, total)?;
                learn(chunk, self.rate * (1.0 - done as f32 / total as f32));
                done += chunk.len() as u64;
            }
        }
        Ok(())
    }
}
