//! A visitor's terminal at the far end of an SSH channel, and the thread that plays for them.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, miette};
use russh::server::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::Server;
use super::errand::{Terminal, size};
use super::gate::{Gate, Pass};
use crate::live::{self, Host, Visit, Visitor};
use crate::task::locked;
use crate::terminal::{BACKLOG, Console, Event, Link, Message};
use crate::threads;

/// The bytes of input in a second, and the seconds' worth that may come at once. A mouse that
/// reports a thousand times a second needs less than half.
const INPUT_RATE: u32 = 32 << 10;
const INPUT_STORE: Duration = Duration::from_secs(8);
/// What a message counts for at least. A change of size makes a whole screen be drawn.
const MESSAGE_BYTES: usize = 8;
const RESIZE_BYTES: usize = 512;

/// The frames a second that one core draws for all visitors together, and the fewest for one.
const FRAMES_OF_A_CORE: usize = 900;
const FEWEST_FRAMES: usize = 10;

/// How long the last frames may take to leave.
const LINGER: Duration = Duration::from_secs(2);

/// What both ends know of the line.
struct Line {
    size: Mutex<(u16, u16)>,
    /// Why the server has ended the visit.
    ending: OnceLock<&'static str>,
    is_cut_off: Arc<AtomicBool>,
    inbox: SyncSender<Message>,
}

impl Line {
    fn end(&self, reason: &'static str) {
        self.ending.get_or_init(|| reason);
        self.is_cut_off.store(true, SeqCst);
        let _ = self.inbox.try_send(Message::Wake);
    }

    /// Waits for room in the inbox, so that input which is not taken stays with the client.
    async fn post(&self, mut message: Message) {
        while let Err(TrySendError::Full(back)) = self.inbox.try_send(message) {
            message = back;
            sleep(Duration::from_millis(5)).await;
        }
    }

    async fn listen(&self, mut input: ChannelReadHalf) {
        let mut paid = Instant::now() - INPUT_STORE;
        loop {
            let (cost, message) = match input.wait().await {
                Some(ChannelMsg::Data { data }) => {
                    (data.len(), Message::Bytes(data.to_vec(), Instant::now()))
                }
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    *locked(&self.size) = size(col_width, row_height);
                    (RESIZE_BYTES, Message::Event(Event::Resize))
                }
                Some(ChannelMsg::Close) | None => return self.end("The link has dropped."),
                Some(_) => continue,
            };
            let now = Instant::now();
            paid = paid.max(now - INPUT_STORE)
                + Duration::from_secs(cost.max(MESSAGE_BYTES) as u64) / INPUT_RATE;
            match paid > now || self.ending.get().is_some() {
                true => self.end(
                    "Your terminal sent more than 32 KB a second, which is this server's limit.",
                ),
                false => self.post(message).await,
            }
        }
    }
}

/// Ends the visit if the connection is dropped first.
struct Plug(Arc<Line>);

impl Drop for Plug {
    fn drop(&mut self) {
        self.0.end("The link has dropped.");
    }
}

struct Remote {
    line: Arc<Line>,
    /// A console sends no frame before the last has been taken, so little ever waits here.
    outbox: UnboundedSender<Vec<u8>>,
    gate: Arc<Gate>,
    frames: usize,
}

impl Link for Remote {
    fn send(&self, bytes: Vec<u8>) -> bool {
        self.outbox.send(bytes).is_ok()
    }

    fn size(&self) -> Option<(u16, u16)> {
        Some(*locked(&self.line.size))
    }

    fn has_ended(&self) -> bool {
        self.line.ending.get().is_some()
    }

    fn most_fps(&self) -> u32 {
        (self.frames / self.gate.count().max(1)).max(FEWEST_FRAMES) as u32
    }
}

/// Plays until the visitor leaves. Returns what they are to be told.
pub async fn play(
    visitor: Visitor,
    terminal: Terminal,
    room: Option<String>,
    (input, output): (ChannelReadHalf, &ChannelWriteHalf<Msg>),
    pass: Arc<Pass>,
    server: &Server,
) -> Result<Vec<String>> {
    let ((waker, inbox), (outbox, mut frames)) = (mpsc::sync_channel(BACKLOG), unbounded_channel());
    let is_cut_off = Arc::<AtomicBool>::default();
    let plug = Plug(Arc::new(Line {
        size: terminal.size.into(),
        ending: OnceLock::new(),
        is_cut_off: Arc::clone(&is_cut_off),
        inbox: waker.clone(),
    }));
    let (line, gate) = (&plug.0, Arc::clone(&server.gate));
    let remote = Remote {
        line: Arc::clone(line),
        outbox,
        gate,
        frames: FRAMES_OF_A_CORE * threads::count(None),
    };
    let visit = Visit { house: Arc::clone(&server.house), visitor, waker, is_cut_off };
    let mut host = Host::visited(visit, terminal.style, server.idle)?;
    host.screen = host.terminal.fit(Some(terminal.size));
    let (done, outcome) = oneshot::channel();
    let visit = move || {
        let open = |host: &Host| Console::open(host.terminal, remote, inbox);
        let _ = done.send(live::visit(host, room.as_deref(), open));
        // The connection counts for as long as its thread runs.
        drop(pass);
    };
    thread::Builder::new().name("visitor".into()).spawn(visit).into_diagnostic()?;

    let mut speak = std::pin::pin!(async {
        while let Some(bytes) = frames.recv().await
            && output.data_bytes(bytes).await.is_ok()
        {
            line.post(Message::Written).await;
        }
    });
    let mut is_stopping = server.is_stopping.subscribe();
    let (mut outcome, mut listen) = (outcome, std::pin::pin!(line.listen(input)));
    let [mut speaks, mut listens, mut runs] = [true; 3];
    let outcome = loop {
        tokio::select! {
            outcome = &mut outcome => break outcome,
            () = &mut speak, if speaks => speaks = false,
            () = &mut listen, if listens => listens = false,
            _ = is_stopping.wait_for(|&it| it), if runs => {
                runs = false;
                line.end("The server is stopping. Its rooms are kept.");
            }
        }
    };
    if speaks {
        let _ = timeout(LINGER, speak).await;
    }
    match line.ending.get() {
        Some(reason) => Err(miette!("{reason}")),
        None => outcome.map_err(|_| {
            miette!("siltbox has failed, and your visit with it. The server's log says why.")
        })?,
    }
}
