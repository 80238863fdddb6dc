//! Threads that each keep their own sockets. A call then meets no other thread, and waking one
//! costs more than most of a call's steps.

use std::{io, sync::Arc, thread};

use tokio::runtime::{Builder, Handle};

/// Each takes descriptors, and more would only wait for the one connection that writes.
const MOST_THREADS: usize = 4;

/// Every socket on a thread holds a clone.
pub type SocketThread = Arc<Handle>;

pub struct SocketThreads(Vec<SocketThread>);

impl SocketThreads {
    /// One for each core. They end with the process.
    pub fn start() -> io::Result<Self> {
        let start = |_| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let home = Arc::new(runtime.handle().clone());
            let run = move || runtime.block_on(std::future::pending::<()>());
            thread::Builder::new().name("sockets".to_owned()).spawn(run).map(|_| home)
        };
        let count = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        (0..count).map(start).collect::<Result<_, _>>().map(Self)
    }

    /// The caller's own runtime, and no thread.
    pub fn here() -> Self {
        Self(vec![Arc::new(Handle::current())])
    }

    pub fn emptiest(&self) -> Option<SocketThread> {
        self.0.iter().min_by_key(|home| Arc::strong_count(home)).cloned()
    }
}
