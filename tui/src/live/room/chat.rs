//! A room's line of chat: what players say, who did what, and the owner's typed orders.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use miette::{Result, bail, ensure, miette};
use siltbox_core::Rgb;
use siltbox_core::play::{Binding, SeatId};

use super::Room;
use super::charter::enlist;
use crate::messages::{log, printable};
use crate::scenes::sand::pack::{Pack, own_definitions};

/// The remarks that are kept, and the letters of one.
const KEPT: usize = 16;
const LONGEST: usize = 200;
/// The same remark again within this time is not a new one.
const ECHO: Duration = Duration::from_secs(3);

pub const ORDERS: [Binding; 7] = [
    Binding::new("/preset NAME", "load that preset"),
    Binding::new("/element ...", "define an element"),
    Binding::new("/reaction ...", "define a reaction"),
    Binding::new("/share NAME", "make them an owner too"),
    Binding::new("/out NAME", "send them out"),
    Binding::new("/pardon", "let all back in"),
    Binding::new("/delete ROOM", "delete this room"),
];

pub struct Remark {
    pub name: String,
    pub color: Rgb,
    pub text: String,
    /// Whether the text tells what the player did, and not what they said.
    pub is_deed: bool,
    pub at: Instant,
}

/// The oldest first.
#[derive(Default)]
pub struct Chat(pub VecDeque<Remark>);

impl Room {
    /// Returns false for an echo.
    fn remark(&mut self, seat: SeatId, text: &str, is_deed: bool) -> bool {
        let (player, text) = (self.player(seat), printable(text).chars().take(LONGEST).collect());
        let new = Remark {
            name: player.name.clone(),
            color: player.color(),
            text,
            is_deed,
            at: Instant::now(),
        };
        let remarks = &mut self.chat.0;
        let echo = remarks.pop_back_if(|last| {
            (&last.name, &last.text) == (&new.name, &new.text) && new.at - last.at < ECHO
        });
        remarks.drain(..remarks.len().saturating_sub(KEPT - 1));
        remarks.push_back(new);
        self.redraw();
        echo.is_none()
    }

    /// Tells everyone, and the log, what a player has done.
    pub(super) fn announce(&mut self, seat: SeatId, deed: impl Display) {
        if let Some(room) = self.name().map(str::to_owned)
            && self.remark(seat, &deed.to_string(), true)
        {
            log(format_args!("room {room}: {} {deed}", self.player(seat).name));
        }
    }

    /// Takes a line that a player has typed.
    pub fn hear(&mut self, seat: SeatId, line: &str) {
        match line.trim().strip_prefix('/') {
            None if line.trim().is_empty() => {}
            None => _ = self.remark(seat, line.trim(), false),
            Some(order) if self.permits(seat) => match self.obey(seat, order) {
                Ok(deed) => self.announce(seat, deed),
                Err(refusal) => self.player(seat).bell.tell(printable(&refusal.to_string())),
            },
            Some(_) => {}
        }
    }

    /// Returns what the player has done.
    fn obey(&mut self, seat: SeatId, order: &str) -> Result<String> {
        let kept = self.charter.clone().ok_or_else(|| miette!("This is not a server's room."))?;
        let (verb, rest) =
            order.split_once(' ').map_or((order, ""), |(verb, rest)| (verb, rest.trim()));
        let named = self.named(rest).ok_or_else(|| miette!("Nobody here is called `{rest}`."));
        Ok(match verb {
            "preset" => {
                let presets = self.session.world().setup().presets();
                let names = || presets.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ");
                let preset = presets.iter().find(|preset| preset.name() == rest);
                let preset = preset.ok_or_else(|| miette!("The presets are {}.", names()))?;
                let mut loaded = Ok(());
                let index = self.index(seat);
                self.session.act(&mut self.players[index].controls, |_, world, journal| {
                    loaded = world.load_preset(preset, journal);
                });
                self.repaint();
                loaded
                    .map(|()| format!("loaded the preset {rest}"))
                    .map_err(|error| miette!("{error}"))?
            }
            "element" | "reaction" => {
                ensure!(self.session.world().sand().is_some(), "Only the sand has elements.");
                let tried =
                    Pack::of_line(order).tried_after(&own_definitions(self.session.world()));
                tried.map_err(|fault| miette!("{}", fault.message))?;
                self.session.apply(order);
                self.pass_notices(Some(seat));
                self.repaint();
                format!("defined: {order}")
            }
            "share" => {
                let other = named?;
                self.make_owner(other);
                format!("shared the room with {}", self.player(other).name)
            }
            "out" => {
                let other = self.player(named?);
                ensure!(!other.is_owner(), "An owner cannot be sent out.");
                let marks = other.visitor.iter().map(|visitor| visitor.mark());
                kept.amend(|charter| marks.for_each(|mark| enlist(&mut charter.barred, mark)));
                other.bell.dismiss(format!(
                    "{} has sent you out of {}.",
                    self.player(seat).name,
                    kept.name
                ));
                format!("sent {} out", other.name)
            }
            "pardon" => {
                kept.amend(|charter| charter.barred.clear());
                "let everyone back in".into()
            }
            "delete" => {
                ensure!(
                    rest == kept.name,
                    "To delete this room for good, type /delete {}",
                    kept.name
                );
                kept.amend(|charter| charter.is_deleted = true);
                self.dismiss_all(&format!("{} has deleted {rest}.", self.player(seat).name));
                "deleted the room".into()
            }
            _ => bail!("The orders are {}.", ORDERS.map(|order| order.keys).join(", ")),
        })
    }
}
