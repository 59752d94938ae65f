//! The header of a script as a value. A world exists only for one that [`Setup::check`] accepts.

use crate::state::Sink;
use crate::{Error, Passes, Preset, SceneKind, Size};

/// What is fixed for the life of a world: the header of its script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The scene.
    pub scene: SceneKind,
    /// The size in cells. The dungeon and the ocean have none, and use it for their pictures.
    pub size: Size,
    /// What all random draws start from.
    pub seed: u64,
    /// The version of the scene's physics.
    pub rules: u32,
    /// The passes that are left out. Only the sand has any, from rules 2 on.
    pub without: Passes,
}

impl Setup {
    /// A scene at its usual size, with seed 0 and rules 1, as a script that states no more.
    pub const fn new(scene: SceneKind) -> Self {
        Self { scene, size: scene.about().size, seed: 0, rules: 1, without: Passes::NONE }
    }

    /// The same with the newest rules in this build. Its hashes may differ in a later release.
    pub const fn newest(scene: SceneKind) -> Self {
        Self::new(scene).with_rules(scene.newest_rules())
    }

    /// The same under another version of the rules.
    #[must_use]
    pub const fn with_rules(self, rules: u32) -> Self {
        Self { rules, ..self }
    }

    /// The same with just these passes left out.
    #[must_use]
    pub const fn without(self, without: Passes) -> Self {
        Self { without, ..self }
    }

    /// The same at another size.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same with another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The ready-made worlds of its scene and its rules. Live play opens on the first.
    pub const fn presets(&self) -> &'static [Preset] {
        let (versions, index) = (self.scene.about().versions, self.rules.wrapping_sub(1) as usize);
        if index < versions.len() { versions[index] } else { &[] }
    }

    /// The passes that its scene can do without under its rules.
    pub const fn optional_passes(&self) -> Passes {
        match self.scene {
            #[cfg(feature = "sand")]
            SceneKind::Sand if self.rules >= 2 => Passes::ALL,
            _ => Passes::NONE,
        }
    }

    /// Whether its scene and its rules have these passes, and it leaves none of them out.
    pub const fn has(&self, passes: Passes) -> bool {
        self.optional_passes().contains(passes) && self.without.0 & passes.0 == 0
    }

    /// Refuses a size, a version of the rules or a pass that the scene does not have.
    pub fn check(&self) -> Result<(), Error> {
        let (name, max_side) = (self.scene.name(), self.scene.about().max_side);
        let (newest, found) = (self.scene.newest_rules(), self.rules);
        if !(1..=newest).contains(&found) {
            return Err(error!(
                Unsupported,
                "this siltbox has {name} rules up to {newest}, not {found}"
            ));
        }
        if self.without != Passes::NONE && self.optional_passes() == Passes::NONE {
            return Err(match self.with_rules(2).optional_passes() {
                Passes::NONE => error!(Invalid, "`without` is for the sand: {name} has no passes"),
                _ => needs_rules("without", 2),
            });
        }
        let built = [
            (Passes::FLOW, cfg!(feature = "flow")),
            (Passes::AIR, cfg!(feature = "air")),
            (Passes::PIECES, cfg!(feature = "pieces")),
        ];
        if let Some((pass, _)) = built.iter().find(|&&(pass, is_built)| !is_built && self.has(pass))
        {
            return Err(error!(
                Unsupported,
                "this siltbox was built without the feature `{pass}`, so it needs `without {pass}`"
            ));
        }
        if !self.size.has_sides_up_to(max_side) {
            let size = self.size;
            return Err(error!(Full, "{name} has sides of 1 to {max_side}, not {size}"));
        }
        Ok(())
    }

    /// Writes what a hash covers of it, besides the scene and the seed. Under rules 1 that is nothing.
    pub(crate) fn write_hashed(&self, sink: &mut Sink<'_>) {
        if self.rules > 1 {
            sink.put([self.rules, self.size.width, self.size.height]);
            sink.put(self.without.0);
        }
    }
}

/// The refusal of a word that is newer than a world's rules.
pub(crate) fn needs_rules(word: &str, rules: u32) -> Error {
    error!(Invalid, "`{word}` needs `rules {rules}` in the header")
}
