//! One single-threaded engine for each thread. For many small searches that
//! beats sharing each search among the threads, and it is repeatable.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::{DEFAULT_HASH_MIB, Engine, Playable, STACK_BYTES, Settings, SettingsError, all_cores};

/// How far each thread may run ahead of a slow task before it.
const TASKS_AHEAD: usize = 64;

pub(crate) struct Crew<G: Playable> {
    engines: Vec<Engine<G>>,
}

impl<G: Playable> Crew<G> {
    /// The engines share out `hash`, so there are fewer than `threads` if it is tiny.
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let mebibytes = settings.hash_mib.unwrap_or(DEFAULT_HASH_MIB);
        let size = settings.threads.unwrap_or_else(all_cores).min(mebibytes);
        let settings = Settings { threads: Some(1), hash_mib: Some(mebibytes / size), ..settings.clone() };
        Ok(Self { engines: (0..size).map(|_| Engine::new(&settings)).collect::<Result<_, _>>()? })
    }

    /// Gives each task to `work`, with an engine that remembers nothing. The
    /// results go to `take` as they come, in the tasks' order, until it breaks.
    pub(crate) fn run<T, R: Send, B>(
        &mut self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Engine<G>, T) -> R + Sync,
        take: impl FnMut(R) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let tasks = Mutex::new(tasks.fuse());
        // Each task's result has a channel of its own, and those queue up in order.
        let (queue, awaited) = mpsc::sync_channel(TASKS_AHEAD * self.engines.len());
        thread::scope(|scope| {
            for engine in &mut self.engines {
                let (tasks, work, queue) = (&tasks, &work, queue.clone());
                let next_task = move || {
                    let mut tasks = tasks.lock().ok()?;
                    let (task, (reply, result)) = (tasks.next()?, mpsc::sync_channel(1));
                    queue.send(result).ok().map(|()| (task, reply))
                };
                let labour = move || {
                    while let Some((task, reply)) = next_task() {
                        engine.forget();
                        // No one listens once `take` has had enough.
                        let _ = reply.send(work(engine, task));
                    }
                };
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, labour).expect("the system has no room for another thread");
            }
            drop(queue);
            awaited.into_iter().map_while(|result: mpsc::Receiver<R>| result.recv().ok()).try_for_each(take)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Position;

    #[test]
    fn results_come_in_order_and_endless_tasks_end_on_a_break() {
        let mut crew = Crew::<Position>::new(&"threads=4,hash=4".parse().unwrap()).unwrap();
        let slow_at_first = |_: &mut Engine<Position>, task: u64| {
            thread::sleep(std::time::Duration::from_millis(5_u64.saturating_sub(task)));
            task
        };
        let mut taken = Vec::new();
        let end = crew.run(0.., slow_at_first, |result| {
            taken.push(result);
            if result == 999 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
        });
        assert_eq!((end, taken), (ControlFlow::Break("enough"), (0..1000).collect()));
    }
}
