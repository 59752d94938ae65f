//! One connection, from its first byte to its last sentence.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, miette};
use russh::server::{Handle, Msg, start_stream};
use russh::{ChannelWriteHalf, Disconnect};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::door::{Door, Login};
use super::errand::{Errand, Request};
use super::gate::Pass;
use super::{Server, remote};
use crate::live::Visitor;
use crate::messages::{log, printable};

/// The time to log in for someone who is only to be told of a limit.
const BRIEF_LOGIN: Duration = Duration::from_secs(10);
/// How long the last words may take to leave, and a recording or a picture.
const LINGER: Duration = Duration::from_secs(2);
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);
/// The number of the standard error among SSH's streams.
const STDERR: u32 = 1;

pub async fn run(stream: TcpStream, peer: SocketAddr, server: Arc<Server>) {
    let pass = match server.gate.enter(peer.ip()) {
        Ok(pass) => Arc::new(pass),
        Err(refusal) => {
            log(format_args!("{peer}: turned away: {refusal}"));
            // SSH allows lines of text before the server's version.
            let _ = stream.into_std().and_then(|mut it| {
                std::io::Write::write(&mut it, format!("{refusal}\r\n").as_bytes())
            });
            return;
        }
    };
    let _ = stream.set_nodelay(true);
    let login_time =
        pass.refusal.as_ref().map_or(server.login_time, |_| BRIEF_LOGIN.min(server.login_time));
    let (deadline, (opened, login)) = (Instant::now() + login_time, oneshot::channel());
    let door = Door::new(Arc::clone(&server), peer, opened);
    let Ok(Ok((handle, session))) =
        timeout_at(deadline, start_stream(Arc::clone(&server.ssh), stream, door)).await
    else {
        return log(format_args!("{peer}: did not speak SSH"));
    };
    // If the link goes first, what the visitor was doing is dropped, and that ends it.
    let visit = async {
        attend(login, deadline, (peer, Arc::clone(&pass)), &handle, &server).await;
        sleep(LINGER).await;
    };
    tokio::select! {
        _ = pin!(session) => {}
        () = visit => {}
    }
    log(format_args!("{peer}: closed"));
}

async fn attend(
    login: oneshot::Receiver<Login>,
    deadline: Instant,
    (peer, pass): (SocketAddr, Arc<Pass>),
    handle: &Handle,
    server: &Arc<Server>,
) {
    let asked = async {
        let Login { name, key, channel } = login.await.ok()?;
        let (mut input, output) = channel.split();
        let request = Request::read(&mut input).await?;
        Some((Visitor { name, key, address: pass.address }, request, input, output))
    };
    let Ok(Some((visitor, request, input, output))) = timeout_at(deadline, asked).await else {
        log(format_args!("{peer}: did not log in"));
        let goodbye = handle.disconnect(
            Disconnect::ByApplication,
            "The time to log in is over.".into(),
            String::new(),
        );
        let _ = timeout(LINGER, goodbye).await;
        return;
    };
    let (name, key) = (visitor.name.clone(), visitor.key.as_deref().unwrap_or("no key"));
    log(format_args!("{peer}: {name} logged in with {key}, for {}", request.summary()));
    let newline = if request.terminal.is_some() { "\r\n" } else { "\n" };
    let outcome = match (pass.refusal.clone(), request.errand()) {
        (Some(refusal), _) => Err(miette!("{refusal}")),
        (_, Err(refusal)) => Err(refusal),
        (_, Ok(Errand::Play(terminal, room))) => {
            remote::play(visitor, terminal, room, (input, &output), pass, server).await
        }
        (_, Ok(Errand::Fetch(room, is_picture))) => {
            drop(input);
            let sent = timeout(DOWNLOAD_TIME, send(room, is_picture, &output, server)).await;
            sent.unwrap_or_else(|_| Err(miette!("That took too long."))).map(|()| Vec::new())
        }
    };
    let (lines, status) =
        outcome.map_or_else(|refusal| (vec![refusal.to_string()], 1), |lines| (lines, 0));
    lines.iter().for_each(|line| log(format_args!("{peer}: told {name}: {line}")));
    let last_words = async {
        for line in &lines {
            output.extended_data_bytes(STDERR, printable(line) + newline).await?;
        }
        output.exit_status(status).await?;
        output.eof().await?;
        output.close().await
    };
    // On a slow link the end of a download may still be on its way, so the client hangs up first.
    if timeout(LINGER, last_words).await.is_ok()
        && lines.is_empty()
        && !*server.is_stopping.borrow()
    {
        let _ = timeout(DOWNLOAD_TIME / 10, server.is_stopping.subscribe().changed()).await;
    }
}

async fn send(
    room: String,
    is_picture: bool,
    output: &ChannelWriteHalf<Msg>,
    server: &Server,
) -> Result<()> {
    let (house, _turn) = (Arc::clone(&server.house), server.downloads.acquire().await);
    // Whatever may wait for a room is kept off the thread that carries all connections.
    let made = spawn_blocking(move || {
        house.find(&room).and_then(|it| if is_picture { it.picture() } else { it.recording() })
    });
    let bytes = made.await.map_err(|_| miette!("That room has broken down."))??;
    output.data_bytes(bytes).await.into_diagnostic()
}
