//! The two recordings of live play: the one asked for, and the one in the state folder.
//!
//! While a file cannot be written, play goes on and the timeline keeps what the file lacks. It is
//! tried again until it can be.

use super::mirror::Stage;
use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use siltbox_core::World;

use super::autosave::Autosave;
use super::checkpoints::Moment;
use super::mirror::Mirror;
use super::timeline::Timeline;
use super::{Config, Notices};
use crate::files::target::is_device;
use crate::files::target::unwritable;

/// How long play may go unwritten: so that a crash loses under a second, with a frame to spare.
const LAG: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Recordings {
    record: Option<Mirror>,
    autosave: Option<Autosave>,
    /// The head of the timeline at the last write, and when that was.
    written: Option<(Moment, Instant)>,
    /// Why the recording that was asked for is not up to date.
    loss: Option<String>,
    autosave_fails: bool,
}

impl Recordings {
    /// Starts the file in the state folder, of a timeline that has forgotten nothing.
    pub fn start_autosave(&mut self, config: &Config, timeline: &Timeline, notices: &mut Notices) {
        let Some(folder) = &config.plays else { return };
        self.autosave = Autosave::new(folder, timeline);
        if self.autosave.is_none() {
            notices.push("cannot autosave, but play goes on: there is no home folder");
        }
    }

    /// The same for the file that was asked for.
    pub fn open(&mut self, config: &Config) -> miette::Result<()> {
        let Some(path) = config.record.as_ref().filter(|_| config.has_files()) else {
            return Ok(());
        };
        let may_exist = config.overwrite || is_device(path);
        let mut options = OpenOptions::new();
        let file =
            options.write(true).create(true).truncate(true).create_new(!may_exist).open(path);
        let file = file.map_err(|error| unwritable(path, &error));
        self.loss = file.as_ref().err().map(ToString::to_string);
        self.record = Some(Mirror::whole(path.clone(), file?));
        Ok(())
    }

    /// Those of a play that has only this file.
    pub fn of(autosave: Option<Autosave>) -> Self {
        Self { autosave, ..Self::default() }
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
            self.write(Stage::Playing, timeline, world, notices);
        }
    }

    /// Notes that the timeline was cut.
    pub fn cut(&mut self, head: Moment) {
        self.record.iter_mut().for_each(|mirror| mirror.cut(head));
        self.autosave.iter_mut().for_each(|autosave| autosave.cut(head));
        // The head may come back to the same place by another way.
        self.written.iter_mut().for_each(|(moment, _)| *moment = Moment::end_of(head.tick));
    }

    /// Why the recording that was asked for is not up to date, if it is not.
    pub fn loss(&self) -> Option<&str> {
        self.loss.as_deref()
    }

    /// Whether another write may mend something.
    pub fn is_behind(&self) -> bool {
        (self.record.is_some() && self.loss.is_some())
            || self.autosave_fails
            || self.autosave.as_ref().is_some_and(Autosave::is_starting_anew)
    }

    /// The file of the recording that was asked for, if it is up to date.
    pub fn record_path(&self) -> Option<&Path> {
        self.record.as_ref().filter(|_| self.loss.is_none()).map(|mirror| mirror.path.as_path())
    }

    /// The play's file in the state folder, if it is up to date.
    pub fn autosave_path(&self) -> Option<PathBuf> {
        self.autosave.as_ref().filter(|_| !self.autosave_fails)?.path().map(Into::into)
    }

    /// Writes the files if that is due, or says how soon it will be.
    pub fn poll(
        &mut self,
        timeline: &mut Timeline,
        world: &World<'_>,
        notices: &mut Notices,
    ) -> Option<Duration> {
        let is_due = |&(moment, _): &(Moment, _)| moment != timeline.head() || self.is_behind();
        let (_, when) = self.written.filter(is_due)?;
        LAG.checked_sub(when.elapsed()).or_else(|| {
            self.write(Stage::Playing, timeline, world, notices);
            self.is_behind().then_some(LAG)
        })
    }

    /// Brings the files up to the world at the head. Only then may the timeline forget.
    pub fn write(
        &mut self,
        stage: Stage,
        timeline: &mut Timeline,
        world: &World<'_>,
        notices: &mut Notices,
    ) {
        timeline.flush();
        self.write_record(stage, timeline, world, notices);
        if let Some(autosave) = &mut self.autosave {
            let error = autosave.write(stage, timeline, world).err();
            match (std::mem::replace(&mut self.autosave_fails, error.is_some()), error) {
                (false, Some(error)) => {
                    notices.push(format_args!("cannot autosave, and will keep trying: {error}"));
                }
                (true, None) => notices.push("autosave works again"),
                _ => {}
            }
        }
        if stage == Stage::Crashing {
            return;
        }
        let behind = self.record.as_ref().filter(|_| self.loss.is_some()).map(Mirror::next);
        timeline.forget_before(behind.unwrap_or(timeline.head()), world);
        self.written = Some((timeline.head(), Instant::now()));
    }

    fn write_record(
        &mut self,
        stage: Stage,
        timeline: &Timeline,
        world: &World<'_>,
        notices: &mut Notices,
    ) {
        let Some(mirror) = &mut self.record else { return };
        let is_file = mirror.is_file();
        let mut write = || -> io::Result<()> {
            mirror.write(timeline)?;
            if stage == Stage::Closing || (stage == Stage::Resting && is_file) {
                mirror.end(world)?;
            }
            if stage == Stage::Closing { mirror.sync() } else { Ok(()) }
        };
        let outlook = match stage {
            Stage::Closing => "the recording is not whole",
            _ if is_file => "play is kept in memory until it can be written",
            _ => "the recording stops here",
        };
        let loss =
            write().err().map(|error| format!("{}; {outlook}", unwritable(&mirror.path, &error)));
        match (&self.loss, &loss) {
            (None, Some(loss)) => notices.push(loss),
            (Some(_), None) => {
                notices.push(format_args!("{} has caught up", mirror.path.display()));
            }
            _ => {}
        }
        self.record.take_if(|_| loss.is_some() && !is_file);
        self.loss = loss;
    }

    /// Gives the recording another handle to its file, such as one that cannot write.
    #[cfg(test)]
    pub fn swap_file(&mut self, file: std::fs::File) -> std::fs::File {
        std::mem::replace(&mut self.record.as_mut().unwrap().file, file)
    }

    /// Whether the files were opened, and have not been closed.
    pub fn is_open(&self) -> bool {
        self.written.is_some()
    }
}
