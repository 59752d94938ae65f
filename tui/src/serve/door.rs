//! The server's side of SSH up to an open channel: who may log in, and what they may ask for.
//!
//! russh refuses forwarding of every kind unless it is told otherwise, and it is not.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, MethodKind, Pty, SshId};
use tokio::sync::oneshot;

use super::Server;
use crate::messages::{log, printable};

/// The letters of a player's name.
const LONGEST_NAME: usize = 16;

pub fn config(key: PrivateKey, needs_key: bool) -> Config {
    // Were `none` accepted, no client would show its key, and nobody could own a room. Someone who
    // has no key gets in by an interactive login without questions.
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-siltbox".into());
    config.methods = methods[..if needs_key { 1 } else { 2 }].into();
    config.keys = vec![key];
    config.auth_rejection_time = Duration::from_millis(200);
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    config.max_channels = 1;
    config.window_size = 1 << 16;
    config.channel_buffer_size = 16;
    config.event_buffer_size = 4;
    config.inactivity_timeout = None;
    config.keepalive_interval = Some(Duration::from_secs(10));
    config.keepalive_max = 3;
    config.nodelay = true;
    config
}

/// Someone who is in, and their channel.
pub struct Login {
    pub name: String,
    pub key: Option<String>,
    pub channel: Channel<Msg>,
}

pub struct Door {
    server: Arc<Server>,
    peer: SocketAddr,
    name: String,
    key: Option<String>,
    opened: Option<oneshot::Sender<Login>>,
}

/// A user name as it is shown. It is one word, so that an order can name it.
fn player_name(user: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let letters = printable(user)
        .chars()
        .map(|c| if is_plain(c) { c } else { '_' })
        .take(LONGEST_NAME)
        .collect();
    Some(letters).filter(|name: &String| !name.is_empty()).unwrap_or_else(|| "someone".into())
}

impl Door {
    pub fn new(server: Arc<Server>, peer: SocketAddr, opened: oneshot::Sender<Login>) -> Self {
        Self { server, peer, name: String::new(), key: None, opened: Some(opened) }
    }

    fn judge(&self, user: &str, key: &PublicKey) -> Auth {
        if self.server.guests.as_ref().is_none_or(|guests| guests.lists(key)) {
            return Auth::Accept;
        }
        let (name, fingerprint) = (player_name(user), key.fingerprint(HashAlg::Sha256));
        log(format_args!("{}: refused {name}, whose key {fingerprint} is not listed", self.peer));
        Auth::reject()
    }
}

impl Handler for Door {
    type Error = Error;

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.judge(user, offer.public_key))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        (self.name, self.key) =
            (player_name(user), Some(key.public_key.fingerprint(HashAlg::Sha256).to_string()));
        Ok(self.judge(user, key.public_key))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        (self.name, self.key) = (player_name(user), None);
        Ok(if self.server.guests.is_none() { Auth::Accept } else { Auth::reject() })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let _ = opened.send(Login { name: self.name.clone(), key: self.key.clone(), channel });
        }
        Ok(())
    }

    // The channel hears of these too, and acts on them.

    async fn pty_request(
        &mut self,
        id: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_one_short_word_without_control_codes() {
        for (typed, shown) in [
            ("Zoë", "Zoë"),
            ("", "someone"),
            ("a b\x1b[2J\u{202e}/", "a_b__2J__"),
            (&"x".repeat(99), &"x".repeat(16)),
        ] {
            assert_eq!(super::player_name(typed), shown);
        }
    }
}
