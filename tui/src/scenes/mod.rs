//! What each scene needs from a host: files turned into commands, and its state as JSON.

pub mod bodies;
pub mod dungeon;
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
        resolve(self.folder, self.argument)
    }

    fn execute(&mut self, line: &str) -> miette::Result<()> {
        self.world.execute(line, self.journal).map(drop).into_diagnostic()
    }
}

/// The command that makes a scene's world from an image, if it has one.
pub fn image_verb(scene: SceneKind) -> Option<&'static str> {
    match scene {
        SceneKind::Spheres => Some("picture"),
        SceneKind::Sand => Some("image"),
        _ => None,
    }
}

/// The line of script that loads a file. Refuses a name that a line cannot hold.
pub fn loading(verb: &str, file: &Path) -> miette::Result<String> {
    match file.to_str().filter(|name| !name.contains(['"', '\n', '\r'])) {
        Some(name) => Ok(format!("{verb} \"{name}\"")),
        None => miette::bail!(
            "rename {file:?}: a name must be UTF-8, without a double quote or a line end"
        ),
    }
}

/// A file that another one names, perhaps with the backslashes of Windows.
pub fn resolve(folder: &Path, name: &str) -> PathBuf {
    Some(folder.join(name))
        .filter(|path| path.exists())
        .unwrap_or_else(|| folder.join(name.replace('\\', "/")))
}

/// The state as `--dump` writes it.
pub fn state(world: &World<'_>) -> impl serde::Serialize {
    #[derive(serde::Serialize)]
    struct State<Own> {
        scene: &'static str,
        tick: u64,
        hash: String,
        #[serde(flatten)]
        own: Own,
    }
    let (scene, hash) = (world.setup().scene.name(), format!("{:016x}", world.hash()));
    State { scene, tick: world.ticks(), hash, own: dump(world) }
}

/// The keys that `--dump` has besides `scene`, `tick` and `hash`, as one object.
pub fn dump(world: &World<'_>) -> impl serde::Serialize {
    #[derive(serde::Serialize)]
    #[serde(untagged)]
    enum Dump<Cells> {
        /// Written as it is made, because there may be millions.
        Cells(Cells),
        Whole(serde_json::Value),
    }
    if let Some(sand) = world.sand() {
        return Dump::Cells(sand::dump(sand));
    }
    let whole = (world.spheres().map(bodies::dump_spheres))
        .or_else(|| world.workshop().map(bodies::dump_workshop))
        .or_else(|| world.dungeon().map(dungeon::dump))
        .or_else(|| world.ocean().map(ocean::dump))
        .unwrap_or_default();
    Dump::Whole(whole)
}
