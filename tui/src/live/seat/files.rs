//! Saving and opening during play. A failure is explained, and the game goes on as it was.

use std::path::Path;

use siltbox_core::World;

use super::{Overlay, Seat};
use crate::live::Flow;
use crate::live::host::Host;
use crate::live::house;
use crate::live::recent::{Browser, Outcome};
use crate::live::ui::prompt::Prompt;
use crate::session::SaveError;

impl Seat {
    pub(super) fn ask_to_save(&mut self) {
        match self.has_files {
            true => {
                let name = self.room().session.suggested_name();
                self.open(Overlay::Prompt(Prompt::new(&name)));
            }
            false => self.say(match &self.place.entry {
                Some(entry) => format!(
                    "this room is always saved; `get {}` after your ssh command fetches it",
                    entry.kept.name
                ),
                None => "saving is off in a kiosk".into(),
            }),
        }
    }

    pub(super) fn ask_to_open(&mut self, host: &Host) {
        match self.has_files {
            true => self.open(Overlay::Browser(Browser::new(host).into())),
            false => self.say("opening files is off in a kiosk".into()),
        }
    }

    /// Saves under the name that was entered in the prompt.
    pub(super) fn save_as(&mut self, path: &Path) {
        let Some(Overlay::Prompt(prompt)) = &mut self.overlay else { return };
        let mut room = house::write(&self.place.room);
        let view = room.player(self.place.seat).controls.view().mode;
        match room.session.save(path, prompt.replaces, view) {
            Ok(()) => (self.overlay, self.notice) = (None, None),
            Err(SaveError::Exists) => {
                (prompt.replaces, prompt.complaint) = (true, "That file exists.".into());
            }
            Err(error) => prompt.complaint = error.to_string(),
        }
    }

    /// Lets the browser act, if it is open, and follows what the player chose in it.
    pub(super) fn browse(
        &mut self,
        act: impl FnOnce(&mut Browser, Option<&World<'_>>) -> Option<Outcome>,
    ) -> Flow {
        let Some(Overlay::Browser(browser)) = &mut self.overlay else { return Flow::Stay };
        let room = house::read(&self.place.room);
        let world =
            Some(room.session.world()).filter(|it| !room.is_replay() && it.challenge().is_none());
        let Some(outcome) = act(browser, world) else { return Flow::Stay };
        drop(room);
        self.overlay = None;
        self.place.bell.repaint();
        match outcome {
            Outcome::Cancelled => {}
            Outcome::Go(flow) => return flow,
            Outcome::Edit(lines) => {
                self.room().session.apply(&lines);
                self.say("the picture has replaced the world; u undoes that".into());
            }
        }
        Flow::Stay
    }
}
