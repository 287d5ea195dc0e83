//! The output, which a search's threads write to as well.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

pub(super) struct Outbox<'a>(Mutex<&'a mut (dyn Write + Send)>);

impl<'a> Outbox<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self(Mutex::new(out))
    }

    pub(super) fn send(&self, lines: &str) -> io::Result<()> {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        out.write_all(format!("{lines}\n").as_bytes()).and_then(|()| out.flush())
    }
}
