//! An engine that works in the background, so that the screen and the prompt stay alive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::agent::Agent;
use super::settings::{Settings, SettingsError};
use crate::parallel::STACK_BYTES;

pub(crate) struct Background<A>(Arc<Mutex<A>>);

/// Work under way. Dropping it stops the work.
pub(crate) struct Job<T> {
    stop: Arc<AtomicBool>,
    reports: Receiver<T>,
}

impl<A: Agent> Background<A> {
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self(Arc::new(Mutex::new(A::new(settings)?))))
    }

    /// Waits for the jobs that are running.
    pub(crate) fn engine(&self) -> MutexGuard<'_, A> {
        self.0.lock().expect("a search has panicked")
    }

    /// `Job::start` for work that needs the engine, and waits until it is free.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut A, &AtomicBool, &Sender<T>) + Send + 'static,
    ) -> Job<T> {
        let shared = Self(Arc::clone(&self.0));
        Job::start(move |stop, reports| work(&mut shared.engine(), stop, reports))
    }
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a thread of its own. It should send reports, and end soon after the flag is set.
    pub(crate) fn start(work: impl FnOnce(&AtomicBool, &Sender<T>) + Send + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let job = Self { stop: Arc::default(), reports };
        let stop = Arc::clone(&job.stop);
        let thread = thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES);
        thread.spawn(move || work(&stop, &sender)).expect("the system refused a thread");
        job
    }
}

impl<T> Job<T> {
    /// Asks for the best found so far.
    pub(crate) fn hurry(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The next report, if it comes within `patience`. None must be asked for after the last.
    pub(crate) fn report(&self, patience: Duration) -> Option<T> {
        match self.reports.recv_timeout(patience) {
            Ok(report) => Some(report),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("a search has panicked"),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.hurry();
    }
}
