//! From settings and a clock to the limits of one search.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::settings::Settings;
use crate::search::worker::Limits;

impl Settings {
    /// What is left on the `clock` must last for so many `moves`. With no limit at all, `default_time` is one.
    pub(crate) fn limits<'a>(
        &self,
        clock: Option<Clock>,
        moves: u32,
        default_time: Option<Duration>,
        stop: Option<&'a AtomicBool>,
    ) -> Limits<'a> {
        let now = Instant::now();
        let share = clock.or(self.clock).map(|clock| clock.share(moves));
        let default_time = default_time.filter(|_| !self.has_limit() && share.is_none());
        let longest = [self.time, share.map(|share| share.longest), default_time].into_iter().flatten().min();
        Limits {
            deadline: longest.map(|longest| now + longest),
            last_start: share.map(|share| now + share.last_start),
            nodes: self.nodes,
            stop,
        }
    }
}
