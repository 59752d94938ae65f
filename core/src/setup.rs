//! The header of a script as a value. A world exists only for one that [`Setup::check`] accepts.

use crate::scene::About;
use crate::{Error, SceneKind, Size};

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
}

impl Setup {
    /// A scene at its usual size, with seed 0 and the newest rules.
    pub const fn new(scene: SceneKind) -> Self {
        Self { scene, size: scene.about().size, seed: 0, rules: scene.rules() }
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

    /// Refuses a size or a version of the rules that the scene does not have.
    pub fn check(&self) -> Result<(), Error> {
        let (name, About { max_side, rules, .. }) = (self.scene.name(), self.scene.about());
        if !(1..=*rules).contains(&self.rules) {
            let found = self.rules;
            return Err(error!(
                Unsupported,
                "this siltbox has {name} rules up to {rules}, not {found}"
            ));
        }
        if !self.size.has_sides_up_to(*max_side) {
            let size = self.size;
            return Err(error!(Full, "{name} has sides of 1 to {max_side}, not {size}"));
        }
        Ok(())
    }
}
