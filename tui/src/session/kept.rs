//! A world that has a folder to itself, and one recording there that goes on from run to run.

use std::fs::{self, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom};
use std::time::Instant;

use miette::{Context, IntoDiagnostic, miette};
use siltbox_core::replay::Recorder;

use super::autosave::Autosave;
use super::mirror::Mirror;
use super::mirror::Stage;
use super::timeline::Timeline;
use super::{Config, Notices, Recordings, Session, folder};
use crate::script::{Cue, Playback};

impl Session {
    /// Goes on with the recording in the folder, however it was left. No rewind goes back past this.
    pub fn carry_on(config: &Config) -> miette::Result<Self> {
        let (start, missing) = (Instant::now(), || miette!("its recording is missing"));
        let plays = config.plays.as_ref().ok_or_else(missing)?;
        // There are two after a crash while the recording started anew. The older one is whole.
        let mut found = plays.plays();
        let path = found.pop().ok_or_else(missing)?.path;
        let reopen = || -> io::Result<_> {
            let mut file = OpenOptions::new().read(true).write(true).open(&path)?;
            let mut text = Vec::new();
            file.read_to_end(&mut text)?;
            text.truncate(text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
            let length = (text.len() - if text.ends_with(b"\nend\n") { 4 } else { 0 }) as u64;
            file.set_len(length)?;
            file.seek(SeekFrom::Start(length))?;
            Ok((file, length))
        };
        let (file, length) = reopen().into_diagnostic().wrap_err("cannot open its recording")?;
        let mut playback = plays.shortcut(&path).map_or_else(|| Playback::open(&path), Ok)?;
        let machine = config.threads.machine();
        loop {
            match playback.step(&machine, &mut ())? {
                Cue::Tick => _ = playback.tick(&machine),
                Cue::End => break,
                Cue::Done | Cue::Checked => {}
            }
        }
        found.iter().for_each(|play| folder::remove(&play.path));

        let world = playback.into_world();
        let timeline =
            Timeline::new(Recorder::continued(String::new(), 0), &world, config.budget());
        let mirror = Mirror::appending(path, file, length, timeline.head());
        let autosave = Autosave::new(plays, &timeline);
        let mut session = Self::new(world, timeline, config, Notices::default());
        session.recordings =
            Recordings::of(autosave.map(|it| it.continuing(mirror, start.elapsed())));
        session.write_files(Stage::Playing);
        Ok(session)
    }

    /// The recording in the folder, whole and with its ending.
    pub fn kept_recording(&mut self) -> miette::Result<Vec<u8>> {
        self.write_files(Stage::Resting);
        let path = self.recordings.autosave_path();
        fs::read(path.ok_or_else(|| miette!("the recording cannot be written just now"))?)
            .into_diagnostic()
    }

    /// Whether the recording in the folder is up to date.
    pub fn is_kept(&self) -> bool {
        self.recordings.autosave_path().is_some()
    }

    fn write_files(&mut self, stage: Stage) {
        self.recordings.write(stage, &mut self.timeline, &self.world, &mut self.notices);
    }
}
