//! `toolgate serve`: every route in one process, over a data folder.

mod data_folder;
mod demo;
mod files;
mod options;
mod requests;
mod sockets;
mod threads;
mod worker;

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use clap::Args;
pub use data_folder::DataFolder;
use hyper_util::service::TowerToHyperService;
use options::{BoundOptions, NetworkOptions};
use requests::Requests;
use sockets::Sockets;
use threads::SocketThreads;
use tokio::{net::TcpListener, runtime::Handle};
use tokio_util::task::TaskTracker;
use toolgate_core::base::{clock::Clock, limits};
use toolgate_core::domain::notices::LogNotifier;
use toolgate_core::infra::egress::IpNet;
use toolgate_core::infra::vault::LocalKeys;
use toolgate_core::{Backends, Gateway, Options};
use toolgate_http::{App, PublicUrl, functions};

use crate::{output::print, sqlite::SqliteStore};

#[derive(Args)]
pub struct Serve {
    /// The folder for the database and the master key [default: toolgate-data, or a temporary one with --demo]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address and port; port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8787")]
    listen: String,
    /// Where browsers and providers reach this gateway [default: the address that it listens on]
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Add a small notes service, its plugin and a connected user, and print a call to try
    #[arg(long)]
    demo: bool,
    /// The time that one call may take
    #[arg(long, env = "TOOLGATE_TIMEOUT_MS", default_value_t = limits::CALL_TIME.as_millis() as u64, value_parser = clap::value_parser!(u64).range(1..=28_000))]
    timeout_ms: u64,
    #[command(flatten)]
    network: NetworkOptions,
    #[command(flatten)]
    bounds: BoundOptions,
}

/// A gateway that is ready to answer.
pub struct Started {
    pub url: String,
    greeting: String,
    listener: TcpListener,
    sockets: Arc<Sockets>,
    _scratch: Option<tempfile::TempDir>,
}

impl Started {
    pub async fn serve(self, stop: impl Future<Output = ()> + Send + 'static) -> Result<()> {
        self.sockets.serve(self.listener, SocketThreads::here(), stop).await;
        Ok(())
    }
}

impl Serve {
    pub(crate) async fn run(self) -> Result<()> {
        toolgate_http::logging::start();
        let (started, stop) = (self.start(Clock::default()).await?, stop_signal()?);
        let threads = SocketThreads::start().context("cannot start a thread")?;
        print(&started.greeting)?;
        started.sockets.serve(started.listener, threads, stop).await;
        Ok(())
    }

    pub async fn start(mut self, clock: Clock) -> Result<Started> {
        self.network.allow_net.extend(self.demo.then_some(demo::ADDRESS).map(IpNet::from));
        let (network, bounds) = (self.network.network()?, self.bounds);
        let listener = TcpListener::bind(&self.listen).await.with_context(|| {
            format!("cannot listen on {}; choose another with --listen", self.listen)
        })?;
        let url = local_url(listener.local_addr()?);
        let scratch = (self.demo && self.data.is_none()).then(tempfile::tempdir).transpose()?;
        let path = self
            .data
            .or(scratch.as_ref().map(|scratch| scratch.path().into()))
            .unwrap_or("toolgate-data".into());
        let folder = DataFolder::open(&path)
            .with_context(|| format!("cannot use the data folder {}", path.display()))?;
        let store = Arc::new(SqliteStore::open(&folder.database(), clock)?);
        let (admin_key_sha256, new_admin_key) = folder.admin_key()?;
        let options = Options {
            metrics: None,
            bedrock: None,
            network,
            bounds: bounds.of_calls(),
            clock,
            admin_key_sha256,
            call_time: Duration::from_millis(self.timeout_ms),
        };
        let public_url =
            self.public_url.map_or_else(|| url.parse(), Ok).map_err(anyhow::Error::msg)?;
        let files = Arc::new(files::FolderFiles {
            folder: folder.files()?,
            url_key: folder.url_key()?,
            public_url: public_url.clone(),
            clock,
            patience: bounds.idle_time(),
        });
        tokio::spawn(files.clone().remove_old_files_for_ever());
        let (wake_ups, woken) = worker::WakeUps::new();
        let backends = Backends {
            store,
            key_service: Some(Arc::new(LocalKeys(folder))),
            files: Some(files.clone()),
            notifier: Arc::new(LogNotifier),
            job_queue: Some(Arc::new(wake_ups)),
        };
        let gateway = Arc::new(Gateway::new(backends, options));
        let long_calls = TaskTracker::new();
        tokio::spawn(worker::work_for_ever(gateway.worker.clone(), woken, long_calls.clone()));

        let mut greeting = format!("Listening on {url}\nThe console is at {url}/console");
        if let Some(key) = new_admin_key.as_ref().map(|key| key.expose()) {
            greeting += "\n\nThe admin key is shown this once:\n\n  export TOOLGATE_ADMIN_KEY=";
            greeting += key;
        }
        if self.demo {
            // The key is never shown again, so it is shown even if the demo fails.
            let line = demo::start(&gateway, &url).await.inspect_err(|_| _ = print(&greeting))?;
            greeting += &format!("\n\nTry the demo:\n\n{line}");
        }
        let (admission, call_time) = (gateway.admission.clone(), gateway.call_time);
        let router = toolgate_http::router(App::new(gateway, Some(public_url)), functions::all());
        let router = TowerToHyperService::new(router.merge(files.routes()));
        let (running, most) = (Default::default(), bounds.sockets());
        let sockets = Sockets::new(
            Requests {
                router,
                admission,
                running,
                long_calls,
                most,
                call_time,
                pool: Handle::current(),
            },
            bounds,
        );
        Ok(Started { url, greeting, listener, sockets, _scratch: scratch })
    }
}

fn local_url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}

fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
