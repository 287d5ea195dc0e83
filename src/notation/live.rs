//! Interactive input, from a program or a person that may be waiting for our answer.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::rc::Rc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use crate::reader_thread::ReaderThread;

/// How long the sender may pause and still be assumed to be in the middle of a record.
const MAX_PAUSE: Duration = Duration::from_millis(100);
const CHUNK_BYTES: usize = 1 << 16;

/// A stream that can report whether a read would block. Its clones share one read position.
#[derive(Clone)]
pub(super) struct LiveInput(Rc<RefCell<State>>);

struct State {
    chunks: ReaderThread<io::Result<Vec<u8>>>,
    /// What is left of the latest chunk.
    chunk: VecDeque<u8>,
    timeout: Duration,
    is_stopped: fn() -> bool,
}

impl LiveInput {
    pub(super) fn new(mut stream: impl Read + Send + 'static, is_stopped: fn() -> bool) -> io::Result<Self> {
        let mut buffer = vec![0; CHUNK_BYTES];
        let chunks = std::iter::from_fn(move || {
            loop {
                match stream.read(&mut buffer) {
                    Ok(0) => return None,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    read => return Some(read.map(|length| buffer[..length].to_vec())),
                }
            }
        });
        let chunks = ReaderThread::spawn(chunks, 2)?;
        Ok(Self(Rc::new(RefCell::new(State { chunks, chunk: VecDeque::new(), timeout: MAX_PAUSE, is_stopped }))))
    }

    /// Whether more input, or the end, has arrived. After one timeout, later calls no longer wait.
    pub(super) fn is_ready(&self) -> bool {
        let state = &mut *self.0.borrow_mut();
        let is_late =
            state.chunk.is_empty() && state.chunks.peek(state.timeout).err() == Some(RecvTimeoutError::Timeout);
        if is_late {
            state.timeout = Duration::ZERO;
        }
        !is_late
    }
}

impl Read for LiveInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        while state.chunk.is_empty() && !(state.is_stopped)() {
            match state.chunks.take(MAX_PAUSE) {
                Ok(chunk) => state.chunk = chunk?.into(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        state.chunk.read(out)
    }
}
