//! Tasks done side by side, with their results taken in order.

use std::collections::VecDeque;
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
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (tasks, work) = (&Mutex::new(tasks.fuse()), &work);
    // Results wait here, and channels carry only a worker's index, so threads and channels are compiled just once.
    let results: Vec<Mutex<VecDeque<R>>> = workers.iter().map(|_| Mutex::default()).collect();
    let steps = workers.iter_mut().zip(&results).map(|(worker, results)| -> Step<'_> {
        Box::new(move |take_place| {
            // The place in the queue is taken under the lock, so the places are in the tasks' order.
            let (task, reply) = tasks.lock().ok().and_then(|mut tasks| Some((tasks.next()?, take_place()?)))?;
            let result = work(worker, task);
            results.lock().ok()?.push_back(result);
            Some(reply)
        })
    });
    let mut flow = ControlFlow::Continue(());
    run_in_order(steps.collect(), &mut |worker| {
        let result = results[worker].lock().ok().and_then(|mut results| results.pop_front());
        flow = take(result.expect("a worker replies after it has stored its result"));
        flow.is_continue()
    });
    flow
}

/// Does a worker's next task, given a way to take its place in the queue. Returns where to say that it is done.
type Step<'a> = Box<dyn FnMut(&dyn Fn() -> Option<Reply>) -> Option<Reply> + Send + 'a>;
type Reply = mpsc::Sender<usize>;

/// `take` is told whose result is next, and says whether it wants more.
fn run_in_order(steps: Vec<Step<'_>>, take: &mut dyn FnMut(usize) -> bool) {
    // Each task's result has a channel of its own, and those queue up in order.
    let (queue, awaited) = mpsc::sync_channel(TASKS_AHEAD * steps.len());
    thread::scope(|scope| {
        for (index, mut step) in steps.into_iter().enumerate() {
            let queue = queue.clone();
            let take_place = move || {
                let (reply, result) = mpsc::channel();
                queue.send(result).ok().map(|()| reply)
            };
            let labour = move || {
                while let Some(reply) = step(&take_place) {
                    // No one listens once `take` has had enough.
                    let _ = reply.send(index);
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, labour);
            // If the system grants fewer threads, they do the same work.
            assert!(started.is_ok() || index > 0, "the system has no room for another thread");
        }
        drop(queue);
        awaited.into_iter().map_while(|result| result.recv().ok()).all(take);
    });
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
