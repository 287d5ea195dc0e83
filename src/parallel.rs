//! An ordered parallel map: tasks run on several threads, and their results are consumed in task order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// The stack size of any thread that searches. It is large because a thread that waits at its split point searches
/// other split points' moves on top of its own stack.
pub(crate) const STACK_BYTES: usize = 16 << 20;
/// How many results, for each thread, may queue up behind a slow task.
const TASKS_AHEAD: usize = 64;

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Gives each of `workers` a thread, and each task to the first free worker. The results are passed to `take` in task
/// order as they become ready, until `take` breaks; the tasks already begun are then finished.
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
        Box::new(move |reserve_place| {
            // The place in the queue is taken under the lock, so the places are in the tasks' order.
            let (task, reply) = tasks.lock().ok().and_then(|mut tasks| Some((tasks.next()?, reserve_place()?)))?;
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

/// Runs a worker's next task. The argument reserves the task's place in the result queue. Returns the channel on which
/// to announce the result, or `None` if the worker should stop.
type Step<'a> = Box<dyn FnMut(&dyn Fn() -> Option<Reply>) -> Option<Reply> + Send + 'a>;
type Reply = mpsc::Sender<usize>;

/// The non-generic part of `in_order`. `take` gets the index of the worker whose result is next, and returns whether to
/// go on.
fn run_in_order(steps: Vec<Step<'_>>, take: &mut dyn FnMut(usize) -> bool) {
    // Each task has a channel of its own, and the receivers queue up in task order.
    let (queue, pending) = mpsc::sync_channel(TASKS_AHEAD * steps.len());
    thread::scope(|scope| {
        for (index, mut step) in steps.into_iter().enumerate() {
            let queue = queue.clone();
            let reserve_place = move || {
                let (reply, result) = mpsc::channel();
                queue.send(result).ok().map(|()| reply)
            };
            let run_tasks = move || {
                while let Some(reply) = step(&reserve_place) {
                    // The send fails once `take` has stopped, which is harmless.
                    let _ = reply.send(index);
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run_tasks);
            // If the system grants fewer threads, they do the same work.
            assert!(started.is_ok() || index > 0, "the system has no room for another thread");
        }
        drop(queue);
        pending.into_iter().map_while(|result| result.recv().ok()).all(take);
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
