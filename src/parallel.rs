//! Tasks done side by side, with their results taken in order.

use std::any::Any;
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

/// A value on its way between threads. Its type is erased, so that threads and channels are compiled only once.
pub(crate) type Message = Box<dyn Any + Send>;

/// Gives a message its type back.
pub(crate) fn opened<T: 'static>(message: Message) -> T {
    *message.downcast().expect("a message is opened as the type that it was sent as")
}

/// Gives each of `workers` a thread, and each task to the first that is free. The results go to
/// `take` as they come, in the tasks' order, until it breaks; the tasks in hand are then finished.
pub(crate) fn in_order<W: Send, T, R: Send + 'static, B>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (tasks, work) = (&Mutex::new(tasks.fuse()), &work);
    let steps = workers.iter_mut().map(|worker| -> Step<'_> {
        Box::new(move |take_place| {
            // The place in the queue is taken under the lock, so the places are in the tasks' order.
            let (task, reply) = tasks.lock().ok().and_then(|mut tasks| Some((tasks.next()?, take_place()?)))?;
            Some((Box::new(work(worker, task)), reply))
        })
    });
    let mut flow = ControlFlow::Continue(());
    run_in_order(steps.collect(), &mut |result| {
        flow = take(opened(result));
        flow.is_continue()
    });
    flow
}

/// Does a worker's next task, given a way to take its place in the queue. Returns the result, and where it goes.
type Step<'a> = Box<dyn FnMut(&dyn Fn() -> Option<Reply>) -> Option<(Message, Reply)> + Send + 'a>;
type Reply = mpsc::Sender<Message>;

/// `take` says whether it wants more.
fn run_in_order(steps: Vec<Step<'_>>, take: &mut dyn FnMut(Message) -> bool) {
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
                while let Some((result, reply)) = step(&take_place) {
                    // No one listens once `take` has had enough.
                    let _ = reply.send(result);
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
