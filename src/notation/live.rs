//! Interactive input, from a program or a person that may be waiting for our answer.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// How long the sender may pause and still be assumed to be in the middle of a record.
const MAX_PAUSE: Duration = Duration::from_millis(100);
const CHUNK_BYTES: usize = 1 << 16;

/// A stream that can report whether a read would block. Its clones share one read position.
#[derive(Clone)]
pub(super) struct LiveInput(Rc<RefCell<State>>);

struct State {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: io::Cursor<Vec<u8>>,
    failure: Option<io::Error>,
    timeout: Duration,
    is_stopped: fn() -> bool,
}

impl LiveInput {
    pub(super) fn new(mut stream: impl Read + Send + 'static, is_stopped: fn() -> bool) -> Self {
        let (sender, chunks) = mpsc::sync_channel(2);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match stream.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self(Rc::new(RefCell::new(State {
            chunks,
            chunk: io::Cursor::default(),
            failure: None,
            timeout: MAX_PAUSE,
            is_stopped,
        })))
    }

    /// Whether more input, or the end, has arrived. After one timeout, later calls no longer wait.
    pub(super) fn is_ready(&self) -> bool {
        let state = &mut *self.0.borrow_mut();
        if state.is_drained() {
            match state.chunks.recv_timeout(state.timeout) {
                Ok(chunk) => state.accept(chunk),
                Err(RecvTimeoutError::Disconnected) => {}
                Err(RecvTimeoutError::Timeout) => {
                    state.timeout = Duration::ZERO;
                    return false;
                }
            }
        }
        true
    }
}

impl State {
    fn is_drained(&self) -> bool {
        self.failure.is_none() && self.chunk.position() == self.chunk.get_ref().len() as u64
    }

    fn accept(&mut self, chunk: io::Result<Vec<u8>>) {
        match chunk {
            Ok(bytes) => self.chunk = io::Cursor::new(bytes),
            Err(error) => self.failure = Some(error),
        }
    }
}

impl Read for LiveInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        while state.is_drained() && !(state.is_stopped)() {
            match state.chunks.recv_timeout(MAX_PAUSE) {
                Ok(chunk) => state.accept(chunk),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        state.failure.take().map_or_else(|| state.chunk.read(out), Err)
    }
}
