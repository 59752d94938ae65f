//! A picture as the commands that bring it into a world. They are found on a copy of that world,
//! on another thread, because rehearsing a pour takes seconds.

use std::path::Path;

use miette::IntoDiagnostic;
use siltbox_core::World;
use siltbox_core::replay::Recorder;

use crate::files::state::State;
use crate::scenes::{Contents, Site};
use crate::task::Task;
use crate::threads::Threads;

/// A world of spheres with fewer rows has several pixels to a cell, and a picture needs small spheres.
const COARSE: u32 = 32;

/// The lines for [`Session::apply`](super::Session::apply). They hold only while the world, which
/// is of sand or of spheres, stays as it is.
pub fn rehearse(picture: &Path, world: &World<'_>) -> Task<miette::Result<String>> {
    let (contents, state) = (Contents::Image(picture.into()), State::of(world));
    Task::start(move || {
        let mut world = state.world().into_diagnostic()?;
        let mut lines = Recorder::continued(String::new(), 0);
        let size = world.setup().size;
        if world.spheres().is_some() && size.height < COARSE {
            world
                .execute("clear", &mut lines)
                .and(world.execute("radius 0.1", &mut lines))
                .into_diagnostic()?;
        }
        // Not the threads of play, which a rehearsal that was given up would keep busy.
        Threads::new(None)?.install(|machine| {
            contents.load(&mut Site { world: &mut world, machine, journal: &mut lines })
        })?;
        Ok(std::mem::take(lines.get_mut()))
    })
}
