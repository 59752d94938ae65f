//! A player at the far end of a real SSH connection, whose link may be slow.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout_at};

const STATUS_QUERY: &[u8] = b"\x1b[5n";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Fast,
    /// 256 kbit/s.
    Slow,
    /// It stops reading after two seconds.
    Stalled,
}

/// The server is the benchmark's own, so its key is not looked at.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

pub struct Client {
    _handle: Handle<Trusting>,
    channel: Channel<Msg>,
    pub frames: usize,
    /// Only one who has to see the picture pays for a terminal.
    pub screen: Option<vt100::Parser>,
}

/// Carries a connection, with what the server sends held to the link's speed.
fn relay(stream: TcpStream, link: Link) -> tokio::io::DuplexStream {
    let ((near, far), (mut from_server, mut to_server)) =
        (tokio::io::duplex(4096), stream.into_split());
    let (mut from_client, mut to_client) = tokio::io::split(far);
    tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });
    tokio::spawn(async move {
        let (mut packet, start) = ([0; 1400], Instant::now());
        while let Ok(count @ 1..) = from_server.read(&mut packet).await
            && to_client.write_all(&packet[..count]).await.is_ok()
        {
            match link {
                Link::Stalled if start.elapsed().as_secs() >= 2 => std::future::pending().await,
                Link::Slow => sleep(Duration::from_secs(count as u64) / 32_000).await,
                _ => {}
            }
        }
    });
    near
}

impl Client {
    pub async fn connect(
        port: u16,
        name: &str,
        command: &str,
        size: Option<(u16, u16)>,
        link: Link,
    ) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.expect("the server listens");
        stream.set_nodelay(true).expect("it is TCP");
        let config = Arc::new(client::Config::default());
        let handle = match link {
            Link::Fast => client::connect_stream(config, stream, Trusting).await,
            _ => client::connect_stream(config, relay(stream, link), Trusting).await,
        };
        let mut handle = handle.expect("it speaks SSH");
        handle.authenticate_keyboard_interactive_start(name, None).await.expect("anyone may come");
        let channel = handle.channel_open_session().await.expect("it opens a channel");
        if let Some((columns, rows)) = size {
            let terminal = channel.request_pty(
                false,
                "xterm-256color",
                columns.into(),
                rows.into(),
                0,
                0,
                &[],
            );
            terminal.await.expect("it is open");
        }
        channel.exec(false, command).await.expect("it is open");
        Self { _handle: handle, channel, frames: 0, screen: None }
    }

    pub async fn press(&self, keys: impl Into<Vec<u8>>) {
        let _ = self.channel.data_bytes(keys.into()).await;
    }

    /// A report of the left button at a cell: 0 goes down, 32 moves, and 3 comes up.
    pub async fn mouse(&self, code: u8, (x, y): (u16, u16)) {
        let (code, end) = if code == 3 { (0, 'm') } else { (code, 'M') };
        self.press(format!("\x1b[<{code};{};{}{end}", x + 1, y + 1)).await;
    }

    /// Takes frames and answers queries, until a time or until the screen is as it is `wanted`.
    pub async fn watch(&mut self, until: Instant, wanted: impl Fn(&vt100::Screen) -> bool) {
        while let Ok(message) = timeout_at(until, self.channel.wait()).await {
            let ChannelMsg::Data { data } = message.expect("the server keeps the player") else {
                continue;
            };
            // A frame ends its packet, and a query follows it there.
            let end = &data[data.len().saturating_sub(END_OF_FRAME.len() + STATUS_QUERY.len())..];
            self.frames += usize::from(end.starts_with(END_OF_FRAME));
            if end.ends_with(STATUS_QUERY) {
                self.press(*b"\x1b[0n").await;
            }
            if let Some(screen) = &mut self.screen {
                screen.process(&data);
                if wanted(screen.screen()) {
                    return;
                }
            }
        }
    }

    /// All that a command writes.
    pub async fn output(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let _ = self.channel.make_reader().read_to_end(&mut bytes).await;
        bytes
    }
}
