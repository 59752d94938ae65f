//! Where a show's commands go.

use core::fmt::{self, Display, Write};

use siltbox_core::replay::Recorder;
use siltbox_core::{Journal, World};

pub(crate) struct Tape<'a> {
    recorder: Option<Recorder<&'a mut dyn Write>>,
    /// How many commands it has heard. It wraps around.
    pub commands: u32,
}

impl<'a> Tape<'a> {
    /// Without `out` nothing is recorded. `has_state` says that the world does not start empty.
    pub fn new(out: Option<&'a mut dyn Write>, world: &World<'_>, has_state: bool) -> Self {
        let recorder = out.map(|out| match has_state {
            true => Recorder::from_state(out, world),
            false => Recorder::new(out, world.setup()),
        });
        Self { recorder, commands: 0 }
    }

    pub fn ticked(&mut self, world: &World<'_>) {
        self.recorder.iter_mut().for_each(|recorder| recorder.ticked(world));
    }

    pub fn expect_hash(&mut self, world: &World<'_>) {
        if self.recorder.is_some() {
            self.command(&format_args!("expect hash {:016x}", world.hash()));
        }
    }

    pub fn finish(&mut self, world: &World<'_>) -> fmt::Result {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(world).map(drop))
    }
}

impl Journal for Tape<'_> {
    fn command(&mut self, command: &dyn Display) {
        self.commands = self.commands.wrapping_add(1);
        self.recorder.iter_mut().for_each(|recorder| recorder.command(command));
    }
}
