//! Tasks done side by side, with their results taken in order.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// For any thread that searches: one that waits for a split helps with other splits on top of its own.
pub(crate) const STACK_BYTES: usize = 16 << 20;
/// How far each thread may run ahead of a slow task before it.
const TASKS_AHEAD: usize = 64;

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Gives each of `workers` a thread, and each task to the first that is free. The results go to
/// `take` as they come, in the tasks' order, until it breaks; the tasks in hand are then finished.
pub(crate) fn in_order<W: Send, T, R: Send, B>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let tasks = Mutex::new(tasks.fuse());
    // Each task's result has a channel of its own, and those queue up in order.
    let (queue, awaited) = mpsc::sync_channel(TASKS_AHEAD * workers.len());
    thread::scope(|scope| {
        for (index, worker) in workers.iter_mut().enumerate() {
            let (tasks, work, queue) = (&tasks, &work, queue.clone());
            let next_task = move || {
                let mut tasks = tasks.lock().ok()?;
                let (task, (reply, result)) = (tasks.next()?, mpsc::sync_channel(1));
                queue.send(result).ok().map(|()| (task, reply))
            };
            let labour = move || {
                while let Some((task, reply)) = next_task() {
                    // No one listens once `take` has had enough.
                    let _ = reply.send(work(worker, task));
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, labour);
            // If the system grants fewer threads, they do the same work.
            assert!(started.is_ok() || index > 0, "the system has no room for another thread");
        }
        drop(queue);
        awaited.into_iter().map_while(|result: mpsc::Receiver<R>| result.recv().ok()).try_for_each(take)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_endless_tasks_end_on_a_break() {
        let slow_at_first = |(): &mut (), task: u64| {
            thread::sleep(std::time::Duration::from_millis(5_u64.saturating_sub(task)));
            task
        };
        let mut taken = Vec::new();
        let end = in_order(&mut [(); 4], 0.., slow_at_first, |result| {
            taken.push(result);
            if result == 999 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
        });
        assert_eq!((end, taken), (ControlFlow::Break("enough"), (0..1000).collect()));
    }
}
