//! Clients' sockets: how many, how long they may be silent, and closing them at the end.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{convert::Infallible, pin::pin, time::Duration};

use axum::body::{Body, HttpBody};
use futures::StreamExt;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};
use tokio_io_timeout::TimeoutStream;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{options::BoundOptions, requests::Requests, threads::SocketThreads};

/// Taken past the bound, only to be told 503.
const SPARE_SOCKETS: usize = 32;
/// A socket that has been quiet for less may be about to send.
const SHORTEST_IDLE: Duration = Duration::from_secs(1);
/// For a reply that is still on its way when its socket must close.
const LAST_WORDS: Duration = Duration::from_secs(2);

struct Socket {
    /// Absent during a request, and while its reply streams.
    idle_since: Option<Instant>,
    close: CancellationToken,
}

pub struct Sockets {
    requests: Arc<Requests>,
    bounds: BoundOptions,
    open: Mutex<HashMap<u64, Socket>>,
}

impl Sockets {
    pub fn new(requests: Requests, bounds: BoundOptions) -> Arc<Self> {
        Arc::new(Self { requests: Arc::new(requests), bounds, open: Mutex::default() })
    }

    /// After `stop`, takes no more requests, and returns when those begun have been settled.
    pub async fn serve(
        self: Arc<Self>,
        listener: TcpListener,
        threads: SocketThreads,
        stop: impl Future<Output = ()>,
    ) {
        let (tasks, closing) = (TaskTracker::new(), CancellationToken::new());
        let descriptors = Arc::new(Semaphore::new(self.bounds.sockets() + SPARE_SOCKETS));
        let accept = async {
            for id in 0.. {
                let descriptor = descriptors.clone().acquire_owned().await;
                let accepted = listener.accept().await.and_then(|(stream, _)| stream.into_std());
                let Some((stream, home)) = accepted.ok().zip(threads.emptiest()) else {
                    // Out of descriptors, most likely, and some will soon be free.
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                let talk = self.clone().talk(id, stream, closing.child_token());
                let held = (descriptor, home.clone());
                tasks.spawn_on(async move { (talk.await, held) }, &home);
            }
        };
        tokio::select! {
            () = accept => {}
            () = stop => {}
        }
        drop(listener);
        closing.cancel();
        self.requests.finish().await;
        tasks.close();
        let _ = timeout(LAST_WORDS, tasks.wait()).await;
    }

    fn open(&self) -> MutexGuard<'_, HashMap<u64, Socket>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At the bound, the socket that has been idle longest makes room.
    fn admit(&self, id: u64, close: CancellationToken) -> bool {
        let mut open = self.open();
        let staying = || open.values().filter(|socket| !socket.close.is_cancelled());
        if open.len() >= self.bounds.sockets() && staying().count() >= self.bounds.sockets() {
            let is_idle =
                |it: &&Socket| it.idle_since.is_some_and(|at| at.elapsed() >= SHORTEST_IDLE);
            let Some(longest) = staying().filter(is_idle).min_by_key(|it| it.idle_since) else {
                return false;
            };
            longest.close.cancel();
        }
        open.insert(id, Socket { idle_since: Some(Instant::now()), close }).is_none()
    }

    fn set_idle(&self, id: u64, is_idle: bool) {
        if let Some(socket) = self.open().get_mut(&id) {
            socket.idle_since = is_idle.then(Instant::now);
        }
    }

    async fn talk(self: Arc<Self>, id: u64, stream: std::net::TcpStream, close: CancellationToken) {
        // Registered here, so that it is this thread that hears from it.
        let Ok(stream) = TcpStream::from_std(stream) else { return };
        let is_admitted = self.admit(id, close.clone());
        let patience = if is_admitted { self.bounds.idle_time() } else { SHORTEST_IDLE };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(patience));
        let answer = service_fn(|request: hyper::Request<_>| async {
            let busy = Busy::begin(self.clone(), id);
            let response = self.requests.answer(request.map(Body::new), is_admitted).await;
            Ok::<_, Infallible>(response.map(|body| busy.until_sent(body)))
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(patience);
        let mut connection = pin!(http.serve_connection(TokioIo::new(Box::pin(stream)), answer));
        if close.run_until_cancelled(&mut connection).await.is_none() {
            connection.as_mut().graceful_shutdown();
            // Half a header is no request, and is not waited for.
            let is_busy = || self.open().get(&id).is_some_and(|socket| socket.idle_since.is_none());
            loop {
                let was_busy = is_busy();
                if timeout(LAST_WORDS, &mut connection).await.is_ok() || !(was_busy || is_busy()) {
                    break;
                }
            }
        }
        self.open().remove(&id);
    }
}

/// A socket is idle again when this is dropped.
struct Busy(Arc<Sockets>, u64);

impl Busy {
    fn begin(sockets: Arc<Sockets>, id: u64) -> Self {
        sockets.set_idle(id, false);
        Self(sockets, id)
    }

    fn until_sent(self, body: Body) -> Body {
        if body.size_hint().exact().is_some() {
            return body;
        }
        Body::from_stream(body.into_data_stream().inspect(move |_| {
            let _held = &self;
        }))
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.set_idle(self.1, true);
    }
}
