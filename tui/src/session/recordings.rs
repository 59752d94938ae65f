//! The two recordings of live play: the one asked for, and the one in the state folder.
//!
//! A file that cannot be written is given up with one message, and play goes on.

use std::fs::OpenOptions;
use std::io;
use std::time::{Duration, Instant};

use siltbox_core::World;

use super::autosave::Autosave;
use super::mirror::Mirror;
use super::timeline::{Moment, Timeline};
use super::{Config, Notices};
use crate::files::output::{is_device, unwritable};

/// How long play may go unwritten: so that a crash loses under a second, with a frame to spare.
const LAG: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Recordings {
    record: Option<Mirror>,
    autosave: Option<Autosave>,
    /// The head of the timeline at the last write, and when that was.
    written: Option<(Moment, Instant)>,
    /// Why the recording that was asked for is not whole.
    loss: Option<String>,
}

impl Recordings {
    /// Starts the files of a timeline that has forgotten nothing.
    pub fn open(
        &mut self,
        config: &Config,
        world: &World<'_>,
        notices: &mut Notices,
    ) -> miette::Result<()> {
        let Some(folder) = &config.plays else { return Ok(()) };
        let record = config.record.as_ref().map(|path| {
            let may_exist = config.overwrite || is_device(path);
            let mut options = OpenOptions::new();
            let file =
                options.write(true).create(true).truncate(true).create_new(!may_exist).open(path);
            file.map(|file| Mirror::whole(path.clone(), file))
                .map_err(|error| unwritable(path, &error))
        });
        let autosave = Autosave::new(folder, world.setup().scene);
        self.autosave = autosave.inspect_err(|error| no_autosave(error, notices)).ok();
        self.record = record.transpose()?;
        Ok(())
    }

    /// Notes a tick of live play, which took `work`.
    pub fn ticked(
        &mut self,
        timeline: &mut Timeline,
        world: &World<'_>,
        work: Duration,
        notices: &mut Notices,
    ) {
        if self.autosave.as_mut().is_some_and(|autosave| autosave.ticked(world, work)) {
            // The snapshot is of no use until its hash is in the file.
            self.write(timeline, world, notices);
        }
    }

    /// Notes that the timeline was cut.
    pub fn cut(&mut self, head: Moment) {
        self.record.iter_mut().for_each(|mirror| mirror.cut(head));
        self.autosave.iter_mut().for_each(|autosave| autosave.cut(head));
        // The head may come back to the same place by another way.
        self.written.iter_mut().for_each(|(moment, _)| *moment = Moment::end_of(head.tick));
    }

    /// Writes the files if that is due, or says how soon it will be.
    pub fn poll(
        &mut self,
        timeline: &mut Timeline,
        world: &World<'_>,
        notices: &mut Notices,
    ) -> Option<Duration> {
        let (_, when) = self.written.filter(|&(moment, _)| moment != timeline.head())?;
        let wait = LAG.checked_sub(when.elapsed());
        if wait.is_none() {
            self.write(timeline, world, notices);
        }
        wait
    }

    /// Brings the files up to the world at the head. Only then may the timeline forget.
    pub fn write(&mut self, timeline: &mut Timeline, world: &World<'_>, notices: &mut Notices) {
        timeline.flush();
        if let Some(mirror) = &mut self.record
            && let Err(error) = mirror.write(timeline)
        {
            let loss = format!("{}; the recording stops here", unwritable(&mirror.path, &error));
            notices.push(&loss);
            (self.record, self.loss) = (None, Some(loss));
        }
        if let Some(Err(error)) =
            self.autosave.as_mut().map(|autosave| autosave.write(timeline, world))
        {
            no_autosave(&error, notices);
            self.autosave = None;
        }
        timeline.forget_before(timeline.head(), world);
        self.written = Some((timeline.head(), Instant::now()));
    }

    /// Ends the files, and returns what went wrong with the one that was asked for.
    pub fn close(&mut self, timeline: &mut Timeline, world: &World<'_>) -> Vec<String> {
        if self.written.is_some() {
            self.write(timeline, world, &mut Notices::default());
        }
        let Self { record, autosave, loss, .. } = std::mem::take(self);
        autosave.into_iter().for_each(|autosave| autosave.end(world));
        let unended = record.and_then(|mut mirror| {
            mirror.end(world).err().map(|error| unwritable(&mirror.path, &error).to_string())
        });
        loss.into_iter().chain(unended).collect()
    }
}

fn no_autosave(error: &io::Error, notices: &mut Notices) {
    notices.push(format_args!("cannot autosave, but play goes on: {error}"));
}
