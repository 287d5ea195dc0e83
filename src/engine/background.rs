//! An engine that works on a background thread, so that the screen and the prompt stay responsive.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::agent::Agent;
use super::settings::{Settings, SettingsError};
use crate::parallel::STACK_BYTES;

/// A report in the channel. Its type is erased, so that the channel and thread code is compiled only once.
type Message = Box<dyn Any + Send>;

pub(crate) struct Background<A>(Arc<Mutex<A>>);

/// Work under way. Dropping it stops the work.
pub(crate) struct Job<T> {
    stop: Arc<AtomicBool>,
    reports: Receiver<Message>,
    report: PhantomData<T>,
}

/// Where a job's work sends its reports.
pub(crate) struct Reports<T>(mpsc::Sender<Message>, PhantomData<fn(T)>);

impl<T: Send + 'static> Reports<T> {
    /// Sends a report. Returns false once the job has been dropped.
    pub(crate) fn send(&self, report: T) -> bool {
        self.0.send(Box::new(report)).is_ok()
    }
}

impl<A: Agent> Background<A> {
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self(Arc::new(Mutex::new(A::new(settings)?))))
    }

    /// Locks the engine, which waits for any job that is using it.
    pub(crate) fn engine(&self) -> MutexGuard<'_, A> {
        self.0.lock().expect("a search has panicked")
    }

    /// `Job::start` for work that needs the engine. The job's thread waits until the engine is free.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut A, &AtomicBool, &Reports<T>) + Send + 'static,
    ) -> Job<T> {
        let shared = Self(Arc::clone(&self.0));
        Job::start(move |stop, reports| work(&mut shared.engine(), stop, reports))
    }
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a thread of its own. `work` should send reports, and return soon after the stop flag is set.
    pub(crate) fn start(work: impl FnOnce(&AtomicBool, &Reports<T>) + Send + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let job = Self { stop: Arc::default(), reports, report: PhantomData };
        let stop = Arc::clone(&job.stop);
        spawn(Box::new(move || work(&stop, &Reports(sender, PhantomData))));
        job
    }

    /// The next report, if it comes within `timeout`. Panics if the work has ended and no report is left.
    pub(crate) fn report(&self, timeout: Duration) -> Option<T> {
        match self.reports.recv_timeout(timeout) {
            Ok(report) => Some(*report.downcast().expect("a job's reports have one type")),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("a search has panicked"),
        }
    }
}

fn spawn(work: Box<dyn FnOnce() + Send>) {
    let thread = thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES);
    thread.spawn(work).expect("the system refused a thread");
}

impl<T> Job<T> {
    /// Sets the stop flag, so that the work reports its best result so far.
    pub(crate) fn hurry(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.hurry();
    }
}
