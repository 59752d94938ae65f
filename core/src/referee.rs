//! Stands between a command and its scene. It lets everything pass until a challenge has begun, and
//! ends a `loop` at the first edit.

#[cfg(feature = "challenges")]
use alloc::boxed::Box;

#[cfg(feature = "challenges")]
use crate::challenge::Challenge;
#[cfg(feature = "challenges")]
pub(crate) use crate::challenge::Judged;
use crate::state::{Sink, Source};
use crate::{Error, Journal, Setup};

/// A scene whose commands a referee can judge.
#[cfg(not(feature = "challenges"))]
pub(crate) trait Judged<'a>: crate::scene::Scene<'a> {}

#[cfg(not(feature = "challenges"))]
impl<'a, S: crate::scene::Scene<'a>> Judged<'a> for S {}

#[derive(Default)]
pub(crate) struct Referee {
    #[cfg(feature = "challenges")]
    pub challenge: Option<Box<Challenge>>,
    #[cfg(feature = "rules-2")]
    pub repeat: Option<crate::repeat::Repeat>,
}

impl Referee {
    /// Applies a command and, if it is accepted, tells the journal.
    pub fn issue<'a, S: Judged<'a>>(
        &mut self,
        scene: &mut S,
        command: &S::Command<'_>,
        now: u64,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        #[cfg(feature = "challenges")]
        if let Some(challenge) = self.challenge.as_deref_mut().filter(|it| it.has_begun()) {
            return challenge.play(scene, command, now).map(|()| journal.command(command));
        }
        scene.apply(command, now)?;
        self.note_edit();
        journal.command(command);
        Ok(())
    }

    pub fn note_edit(&mut self) {
        #[cfg(feature = "rules-2")]
        self.repeat.take();
    }

    /// Under rules 1 there is nothing to write.
    pub fn save(&self, _setup: &Setup, _sink: &mut Sink<'_>) {
        #[cfg(feature = "rules-2")]
        if _setup.rules > 1 {
            _sink.part("loop");
            _sink.put(self.repeat);
            #[cfg(feature = "challenges")]
            if let Some(challenge) = &self.challenge {
                _sink.part("challenge");
                _sink.put(true);
                return challenge.save(_sink);
            }
            _sink.part("");
            _sink.put(false);
        }
    }

    pub fn load(&mut self, _setup: &Setup, _source: &mut Source<'_>) -> Result<(), Error> {
        #[cfg(feature = "rules-2")]
        if _setup.rules > 1 {
            self.repeat = _source.get()?;
            if _source.get()? {
                cfg_select! {
                    feature = "challenges" => { self.challenge = Some(Challenge::load(_setup, _source)?.into()); }
                    _ => { return Err(error!(Unsupported, "this build leaves out the snapshot's challenge")); }
                }
            }
        }
        Ok(())
    }
}
