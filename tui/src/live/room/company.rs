//! Coming and going, and who owns the room.

use std::sync::Arc;

use miette::{Result, bail, miette};
use siltbox_core::Size;
use siltbox_core::play::{Controls, Options, SeatId};

use super::charter::enlist;
use super::{Bell, Player, Room, Visitor};

impl Room {
    /// Gives someone the first free seat. A refusal is a sentence for them.
    pub fn admit(
        &mut self,
        visitor: Option<Visitor>,
        mut options: Options,
        bell: Arc<Bell>,
    ) -> Result<SeatId> {
        let is_free = |&seat: &SeatId| self.players.iter().all(|it| it.controls.seat() != seat);
        let seat = SeatId::all().find(is_free);
        let seat =
            seat.ok_or_else(|| miette!("That room is full: it has {} seats.", self.players.len()))?;
        let mut name = String::new();
        if let (Some(visitor), Some(kept)) = (&visitor, &self.charter) {
            let charter = kept.read().clone();
            options.guest = !visitor.key.as_ref().is_some_and(|key| charter.owners.contains(key));
            if options.guest && charter.barred.contains(&visitor.mark()) {
                bail!("The owner of that room has sent you out.");
            }
            kept.amend(|charter| enlist(&mut charter.inside, visitor.ticket()));
            let numbered = (2..).map(|number| format!("{}{number}", visitor.name));
            let mut names = [visitor.name.clone()].into_iter().chain(numbered);
            name = names.find(|name| self.named(name).is_none()).unwrap_or_default();
        }
        let controls =
            Controls::new(self.session.world(), Size::new(1, 1), options).with_seat(seat);
        self.players.push(Player { controls, name, visitor, bell });
        self.announce(seat, "came in");
        self.find_owner();
        Ok(seat)
    }

    /// Frees a seat. Someone who `may_return` was cut off, and comes back here when they log in.
    /// Nothing here touches the world, so it is safe in a panic.
    pub fn dismiss(&mut self, seat: SeatId, may_return: bool) {
        self.announce(seat, if may_return { "lost the link" } else { "left" });
        self.stop_rewinding(seat);
        let player = self.players.remove(self.index(seat));
        if let (Some(visitor), Some(kept), false) = (player.visitor, &self.charter, may_return) {
            kept.amend(|charter| charter.inside.retain(|ticket| *ticket != visitor.ticket()));
        }
        self.has_stray_hands = self.charter.is_some();
        self.find_owner();
        // Another seat may have to keep the time now.
        self.players.iter().for_each(|player| player.bell.wake());
    }

    pub(super) fn named(&self, name: &str) -> Option<SeatId> {
        let mut players = self.players.iter();
        let player = players.find(|player| player.name.to_lowercase() == name.to_lowercase());
        player.map(|player| player.controls.seat())
    }

    /// A room that no key owns belongs to whoever has been there longest.
    fn find_owner(&mut self) {
        let is_unowned = self.charter.as_ref().is_some_and(|kept| kept.read().owners.is_empty());
        if is_unowned
            && !self.players.iter().any(Player::is_owner)
            && let Some(first) = self.players.first()
        {
            self.make_owner(first.controls.seat());
        }
    }

    /// It lasts for a player who has a key, and else until they leave.
    pub(super) fn make_owner(&mut self, seat: SeatId) {
        self.controls_mut(seat).options_mut().guest = false;
        let key = self.player(seat).visitor.as_ref().and_then(|visitor| visitor.key.clone());
        if let (Some(key), Some(kept)) = (key, &self.charter) {
            kept.amend(|charter| enlist(&mut charter.owners, key));
        }
        self.redraw();
    }

    /// Ends a room whose world has panicked. Its recording keeps all that came before.
    pub fn break_down(&mut self) {
        self.session.end_files(false);
        self.dismiss_all("That room has broken down. Its recording is kept.");
    }

    pub(super) fn dismiss_all(&self, reason: &str) {
        self.players.iter().for_each(|player| player.bell.dismiss(reason.into()));
    }
}
