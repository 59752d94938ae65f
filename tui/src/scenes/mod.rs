//! What each scene needs from a host: files turned into commands, and its state as JSON.

mod bodies;
mod dungeon;
mod ocean;
mod sand;

use std::path::{Path, PathBuf};

use miette::IntoDiagnostic;
use siltbox_core::{Journal, Machine, SceneKind, World};

/// A line that the core left to the host, and what it takes to carry it out.
pub struct Include<'i, 'w> {
    pub verb: &'i str,
    pub argument: &'i str,
    /// The folder of the script.
    pub folder: &'i Path,
    pub world: &'i mut World<'w>,
    pub machine: &'i Machine<'i>,
    pub journal: &'i mut dyn Journal,
}

impl Include<'_, '_> {
    /// Executes the commands that the line stands for. The journal hears those, not the line.
    pub fn expand(&mut self) -> miette::Result<()> {
        match self.world.setup().scene {
            SceneKind::Sand => sand::expand(self),
            SceneKind::Spheres => bodies::expand(self),
            SceneKind::Dungeon => dungeon::expand(self),
            scene => miette::bail!("{} has no command `{}`", scene.name(), self.verb),
        }
    }

    /// The file that the line names.
    fn path(&self) -> PathBuf {
        self.folder.join(self.argument)
    }

    fn execute(&mut self, line: &str) -> miette::Result<()> {
        self.world.execute(line, self.journal).map(drop).into_diagnostic()
    }
}

/// The keys that `--dump` has besides `scene`, `tick` and `hash`, as one object.
pub fn dump(world: &World<'_>) -> serde_json::Value {
    (world.sand().map(sand::dump))
        .or_else(|| world.spheres().map(bodies::dump_spheres))
        .or_else(|| world.workshop().map(bodies::dump_workshop))
        .or_else(|| world.dungeon().map(dungeon::dump))
        .or_else(|| world.ocean().map(ocean::dump))
        .unwrap_or_default()
}
