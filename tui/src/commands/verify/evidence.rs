//! The files that let another machine find out why an expectation failed on this one.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use miette::{IntoDiagnostic, ensure};
use siltbox_core::replay::Recorder;
use siltbox_core::{Journal, Machine, Size, TICKS_PER_SECOND, World};

use crate::files::output::Output;
use crate::files::snapshot::Snapshot;
use crate::files::target::unwritable;
use crate::pictures::{Camera, PictureFlags};
use crate::scenes::dump::{Dump, hex};
use crate::script::{Cue, Playback};

/// A small world's picture is enlarged to about so many pixels on its longer side.
const PICTURE_SIDE: u32 = 800;

/// A playback that has just failed an expectation.
pub struct Failure {
    pub playback: Playback,
    /// The `expect hash` lines that held before it.
    pub good_hashes: u64,
}

impl Failure {
    /// Writes the evidence into a folder of its own under `root`, and returns that.
    pub fn keep(mut self, root: &Path, machine: &Machine<'_>) -> miette::Result<PathBuf> {
        let folder = folder_for(root, self.playback.path());
        fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, &error))?;
        let create = |name| Output::create(&folder.join(name));

        // `diff` compares worlds once all commands of a tick are done, so these are too.
        finish_tick(&mut self.playback, machine, &mut ());
        let world = self.playback.world();
        create("failed.snap")?.fill(|out| Snapshot::of(world).write(out))?;
        create("failed.json")?.fill(|out| {
            serde_json::to_writer(&mut *out, &Dump(world))?;
            writeln!(out)
        })?;
        let mut camera = camera(world)?;
        create("failed.png")?.fill(|out| camera.write_png(world, out))?;

        // The file is played again, so that those that pass pay nothing for all this.
        let path = self.playback.path();
        ensure!(path.is_file(), "only a file can be played again, up to its last good hash");
        let mut again = self.at_last_good_hash(machine)?;
        create("last-good.snap")?.fill(|out| Snapshot::of(again.world()).write(out))?;
        let mut trace = match self.good_hashes {
            0 => again.recorder(create("trace.rec")?),
            _ => Recorder::from_state(create("trace.rec")?, again.world()),
        };
        while finish_tick(&mut again, machine, &mut trace) && again.world().ticks() < world.ticks()
        {
            again.tick(machine);
            trace.ticked(again.world());
            if !again.world().ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
                trace.command(&format_args!("expect hash {}", hex(again.world().hash())));
            }
        }
        trace.finish(again.world()).into_diagnostic()?.commit()?;
        let is_repeated = again.world().hash() == world.hash();
        ensure!(is_repeated, "played again on this machine, it came to another state");
        Ok(folder)
    }

    fn at_last_good_hash(&self, machine: &Machine<'_>) -> miette::Result<Playback> {
        let (mut playback, mut left) = (Playback::open(self.playback.path())?, self.good_hashes);
        while left > 0 {
            match playback.step(machine, &mut ()) {
                Ok(Cue::Checked) if playback.expected_hash().is_some() => left -= 1,
                Ok(Cue::Tick) => _ = playback.tick(machine),
                Ok(Cue::End) => break,
                Err(fault) if fault.failed_at.is_none() => return Err(fault.into()),
                // `--update` goes past hashes that differ.
                _ => {}
            }
        }
        Ok(playback)
    }
}

/// Carries out the commands that are left in this tick. Returns whether another tick follows.
fn finish_tick(playback: &mut Playback, machine: &Machine<'_>, journal: &mut dyn Journal) -> bool {
    playback.finish_tick(machine, journal).unwrap_or(false)
}

/// The file's own path, with `-failed` after it, kept inside `root`.
fn folder_for(root: &Path, file: &Path) -> PathBuf {
    let inside = file.components().filter_map(|component| match component {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("__".as_ref()),
        Component::RootDir => Some("_".as_ref()),
        Component::Prefix(_) | Component::CurDir => None,
    });
    let mut folder = root.join(inside.collect::<PathBuf>()).into_os_string();
    folder.push("-failed");
    folder.into()
}

fn camera(world: &World<'_>) -> miette::Result<Camera> {
    let Size { width, height } = world.setup().size;
    let scale = (PICTURE_SIDE / width.max(height)).max(1);
    Camera::new(&PictureFlags::new(Size::new(width * scale, height * scale), None), world)
}
