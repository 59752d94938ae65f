//! Saving and opening during play. A failure is explained, and the game goes on as it was.

use std::path::Path;

use super::{Game, Overlay};
use crate::live::Flow;
use crate::live::host::Host;
use crate::live::ui::prompt::Purpose;
use crate::messages::describe;
use crate::session::{SaveError, Session};

impl Game {
    /// Acts on the name that was entered in the prompt.
    pub(super) fn on_file_name(&mut self, path: &Path, host: &Host) -> Flow {
        let Some(Overlay::Prompt(prompt)) = &mut self.overlay else { return Flow::Stay };
        if prompt.purpose == Purpose::Open {
            match Session::resume(path, &host.config()) {
                Ok(session) => return Flow::Play(session.into()),
                Err(report) => prompt.complaint = describe(&report),
            }
            return Flow::Stay;
        }
        match self.session.save(path, prompt.purpose == Purpose::Replace) {
            Ok(()) => {
                self.overlay = None;
                self.say(format!("saved {}", path.display()));
            }
            Err(SaveError::Exists) => {
                prompt.purpose = Purpose::Replace;
                prompt.complaint = "That file exists.".into();
            }
            Err(SaveError::Failed(report)) => prompt.complaint = describe(&report),
        }
        Flow::Stay
    }

    /// Honours `--save`, whose file the host has already cleared for replacing.
    pub(super) fn save_on_leaving(&mut self, host: &mut Host) {
        let Some(path) = &self.save_to else { return };
        let saved = self.session.save(path, true);
        host.failed |= saved.is_err();
        host.farewells.push(match saved {
            Ok(()) => format!("saved {}", path.display()),
            Err(error) => error.to_string(),
        });
    }
}
