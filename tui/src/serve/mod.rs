//! `siltbox serve`: an SSH server whose visitors get the game, and nothing else.
//!
//! One thread carries all connections. Each visitor's console runs on a thread of its own, in the
//! loop of local play, so that one who is slow or panics holds up nobody.

mod connection;
mod door;
mod errand;
mod gate;
mod keys;
mod remote;

use std::fs::{self, File};
use std::net::SocketAddr;
use std::panic;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use miette::{Context, IntoDiagnostic, Result, ensure, miette};
use russh::keys::HashAlg;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::gate::Gate;
use self::keys::Guests;
use crate::live::House;
use crate::messages::{log, print};

/// The recordings and pictures that are sent at once. Each is in memory meanwhile.
const DOWNLOADS: usize = 4;
/// The longest that stopping waits for the rooms to be put away.
const STOPPING: Duration = Duration::from_secs(5);

/// Let friends share worlds, with nothing but ssh
///
/// Visitors get a lobby of rooms, or one of three commands: `join ROOM`, `get ROOM` for its recording,
/// and `picture ROOM` for a PNG. Events are logged to the standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  siltbox serve                      then: ssh -p 2222 ann@127.0.0.1
  siltbox serve --listen 0.0.0.0:2222 --authorized-keys friends.pub")]
pub struct Args {
    /// Where to listen; port 0 means any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// The folder for the host key and the rooms [default: `server` in siltbox's state folder]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Let in only these keys; the file is read anew for each login
    #[arg(long, value_name = "FILE", conflicts_with = "public")]
    authorized_keys: Option<PathBuf>,
    /// Let in anyone who can reach the address
    #[arg(long)]
    public: bool,

    /// The most connections in all
    #[arg(long, value_name = "N", default_value = "128", help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    max_connections: u16,
    /// The most connections from one address, and rooms made from it
    /// [default: 8, and no limit for this machine's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), help_heading = "Limits")]
    max_per_address: Option<u16>,
    /// The most rooms; each takes up to about 20 MB of the disk
    #[arg(long, value_name = "N", default_value = "64", help_heading = "Limits")]
    max_rooms: u16,
    /// The time to log in and say what is wanted
    #[arg(long, value_name = "SECONDS", default_value = "60", help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    login_time: u32,
    /// End a visit after so long without input
    #[arg(long, value_name = "SECONDS", default_value = "1800", help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    idle: u32,
}

/// What all connections share.
struct Server {
    ssh: Arc<russh::server::Config>,
    /// `None` lets anyone in.
    guests: Option<Guests>,
    gate: Arc<Gate>,
    house: Arc<House>,
    downloads: Semaphore,
    login_time: Duration,
    idle: u32,
    is_stopping: watch::Sender<bool>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let is_local = self.listen.ip().to_canonical().is_loopback();
        ensure!(
            is_local || self.public || self.authorized_keys.is_some(),
            help = "name those who may come with --authorized-keys FILE, or let anyone in with --public",
            "{} can be reached from other machines",
            self.listen.ip()
        );
        let guests = self.authorized_keys.map(Guests::open).transpose()?;
        let state = self.state.map_or_else(usual_state, Ok)?;
        let _lock = claim(&state)?;
        let key = keys::host_key(&state.join("host_key"))?;
        let fingerprint = key.fingerprint(HashAlg::Sha256);
        let server = Arc::new(Server {
            ssh: Arc::new(door::config(key, guests.is_some())),
            guests,
            gate: Arc::new(Gate::new(
                self.max_connections.into(),
                self.max_per_address.map(Into::into),
            )),
            house: Arc::new(House::open(
                state.join("rooms"),
                self.max_rooms.into(),
                self.max_per_address.map_or(gate::PER_ADDRESS, Into::into),
            )?),
            downloads: Semaphore::new(DOWNLOADS),
            login_time: Duration::from_secs(self.login_time.into()),
            idle: self.idle,
            is_stopping: watch::Sender::new(false),
        });
        panic::set_hook(Box::new(|panic| log(panic)));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().into_diagnostic()?;
        let served = runtime.block_on(async {
            let listener = TcpListener::bind(self.listen).await.into_diagnostic();
            let listener = listener.wrap_err_with(|| format!("cannot listen on {}", self.listen))?;
            let (address, stop) = (listener.local_addr().into_diagnostic()?, stop_signal().into_diagnostic()?);
            let host = if address.ip().is_unspecified() { host_name() } else { address.ip().to_string() };
            print(format_args!(
                "listening on {address}\nhost key {fingerprint}\nrooms are kept in {}\nsend a friend this line, \
                 with their name in it:\n  ssh -p {} NAME@{host}",
                state.display(),
                address.port()
            ))?;
            if is_local {
                print("only this machine can come in: `siltbox serve --help` says how to let others")?;
            }
            accept(listener, server, stop).await;
            Ok(ExitCode::SUCCESS)
        });
        runtime.shutdown_background();
        served
    }
}

/// Takes connections until it is told to stop, and then ends them.
async fn accept(listener: TcpListener, server: Arc<Server>, stop: impl Future<Output = ()>) {
    let (mut connections, mut stop) = (JoinSet::new(), std::pin::pin!(stop));
    loop {
        tokio::select! {
            () = &mut stop => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => _ = connections.spawn(connection::run(stream, peer, Arc::clone(&server))),
                // Such as too many open files, which does not pass at once.
                Err(error) => {
                    log(format_args!("cannot take a connection: {error}"));
                    sleep(Duration::from_millis(200)).await;
                }
            },
        }
    }
    log("stopping");
    server.is_stopping.send_replace(true);
    let _ = timeout(STOPPING, async { while connections.join_next().await.is_some() {} }).await;
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    cfg_select! {
        unix => {
            use tokio::signal::unix::{SignalKind, signal};
            let (mut term, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
            Ok(async move { tokio::select! { _ = term.recv() => {} _ = interrupt.recv() => {} } })
        }
        _ => { Ok(async { _ = tokio::signal::ctrl_c().await }) }
    }
}

fn host_name() -> String {
    cfg_select! {
        unix => { rustix::system::uname().nodename().to_string_lossy().into() }
        _ => { std::env::var("COMPUTERNAME").unwrap_or_else(|_| "HOST".into()) }
    }
}

fn usual_state() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "siltbox");
    let folder = folders.map(|all| all.state_dir().unwrap_or(all.data_local_dir()).join("server"));
    folder.ok_or_else(|| {
        miette!(
            help = "name one with --state DIR",
            "there is no home folder for the server's state"
        )
    })
}

/// Makes the folder, and keeps any other server out of it for as long as the file is open.
fn claim(state: &Path) -> Result<File> {
    let lock =
        make_private(state).and_then(|()| File::create(state.join("lock"))).into_diagnostic();
    let lock =
        lock.wrap_err_with(|| format!("cannot keep the server's state in {}", state.display()))?;
    let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
    ensure!(
        !is_taken,
        help = "give this one its own with --state DIR",
        "another server is using {}",
        state.display()
    );
    Ok(lock)
}

/// Rooms are only for those who may log in, so other users of the machine cannot read them.
fn make_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
