//! The limits that `level` lines set.

use std::time::Duration;

use super::message::Message;
use crate::engine::settings::MAX_DEPTH;
use crate::engine::{Clock, Request, Settings};
use crate::protocol::clocks::seconds;
use crate::text::quoted;

/// An effectively infinite time. It replaces the engine's default time in a search that only `stop` ends.
pub(super) const NO_END: Duration = Duration::from_secs(1 << 30);

#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<Duration>,
    /// The time left in seconds, before the increment is added. Some GUIs subtract the increment, so this may be
    /// negative.
    time: Option<f64>,
    increment: Duration,
    /// Moves until the next time control; 0 for the whole game.
    moves: u32,
    pub(super) is_infinite: bool,
}

impl Level {
    /// These limits, updated by a `level` line.
    pub(super) fn with(mut self, message: &Message) -> Result<Self, String> {
        for &(name, value) in &message.pairs {
            let wrong = |mend| format!("{name} can't be {}; give {mend}", quoted(value));
            let count = || value.parse::<u64>().map_err(|_| wrong("a whole number"));
            let time = || seconds(value).ok_or_else(|| wrong("seconds"));
            match name {
                "depth" => self.depth = Some(count()?.clamp(1, MAX_DEPTH.into()) as u32),
                "nodes" => self.nodes = Some(count()?.max(1)),
                "move-time" => self.move_time = Some(time()?),
                "time" => {
                    let time = value.parse().ok().filter(|time: &f64| time.is_finite());
                    self.time = Some(time.ok_or_else(|| wrong("seconds"))?);
                }
                "inc" => self.increment = time()?,
                "moves" => self.moves = count()?.min(1000) as u32,
                "infinite" => self.is_infinite = true,
                _ => {}
            }
        }
        Ok(self)
    }

    /// The engine's own settings, with the depth and the nodes that the GUI wants.
    pub(super) fn over(self, own: &Settings) -> Settings {
        let own = own.clone();
        match self.is_infinite {
            true => Settings { depth: Some(MAX_DEPTH), nodes: None, time: None, ..own },
            false => Settings { depth: self.depth.or(own.depth), nodes: self.nodes.or(own.nodes), ..own },
        }
    }

    /// The time limits for the next move. `fallback` applies if the GUI has sent no time.
    pub(super) fn request<'a, M>(self, fallback: Request<'a, M>) -> Request<'a, M> {
        if self.is_infinite {
            return Request::default();
        }
        let Some(time) = self.time else { return Request { time: self.move_time.or(fallback.time), ..fallback } };
        let time = (time + self.increment.as_secs_f64()).clamp(0.0, NO_END.as_secs_f64());
        let clock = Clock { time: Duration::from_secs_f64(time), increment: self.increment };
        if self.moves == 0 {
            return Request { clock: Some(clock), time: self.move_time, ..Request::default() };
        }
        let share = ((clock.spendable() + self.increment * (self.moves - 1)) / self.moves).min(clock.spendable());
        Request { time: Some(share.min(self.move_time.unwrap_or(NO_END))), ..Request::default() }
    }
}
