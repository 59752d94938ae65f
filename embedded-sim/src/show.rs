//! What a board plays: a scene or a script, on a panel, within a capacity.
//!
//! A show of a scene is a constant, so its storage is sized at compile time.

use siltbox_core::replay::Player;
use siltbox_core::{Capacity, Error, SceneKind, Setup, Size, World};

use crate::{Layout, Screen};

/// What suits a scene on a chip of about 125 MHz.
struct Recipe {
    /// The scale is the least that brings the picture's shorter side down to this.
    side: u32,
    /// The pixels of the picture along a cell of the world.
    pixels: u32,
    /// The rows that are painted at once.
    band: u32,
    /// The most ticks in a frame: as many as leave the frame rate acceptable.
    ticks: u32,
    capacity: Capacity,
    /// Commands that scale the world down to that capacity.
    opening: &'static str,
}

const fn recipe(scene: SceneKind) -> Recipe {
    let capacity = Capacity::NONE;
    let flat = Recipe { side: 128, pixels: 1, band: 4, ticks: 1, capacity, opening: "" };
    match scene {
        #[cfg(all(feature = "sand", feature = "workshop"))]
        SceneKind::Sand => {
            let bodies = capacity.with_particles(32).with_walls(8).with_springs(64);
            Recipe { capacity: bodies.with_copied_cells(1024), ..flat }
        }
        #[cfg(feature = "spheres")]
        SceneKind::Spheres => {
            Recipe { pixels: 6, band: 8, capacity: capacity.with_spheres(1000), ..flat }
        }
        #[cfg(feature = "workshop")]
        SceneKind::Workshop => {
            let capacity = capacity.with_particles(300).with_walls(64).with_springs(600);
            Recipe { pixels: 2, band: 8, capacity, ..flat }
        }
        #[cfg(feature = "dungeon")]
        SceneKind::Dungeon => {
            Recipe { ticks: 5, capacity: siltbox_core::dungeon::Dungeon::CAMPAIGN, ..flat }
        }
        #[cfg(feature = "ocean")]
        SceneKind::Ocean => {
            let capacity = capacity.with_fish(60);
            Recipe { side: 64, band: 64, ticks: 4, capacity, opening: "fish 60", ..flat }
        }
        _ => flat,
    }
}

/// A scene or a script, and how it is shown. A [`Stage`](crate::Stage) plays it.
#[derive(Clone, Copy, Debug)]
pub struct Show<'t> {
    pub(crate) setup: Setup,
    pub(crate) layout: Layout,
    pub(crate) capacity: Capacity,
    pub(crate) ticks: u32,
    pub(crate) opening: &'t str,
    pub(crate) script: Option<&'t str>,
}

impl<'t> Show<'t> {
    /// A scene's presets, in a world that fills the panel.
    pub const fn new(scene: SceneKind, mut layout: Layout) -> Self {
        let Recipe { side, pixels, band, ticks, capacity, opening } = recipe(scene);
        if layout.scale.is_none() {
            let Size { width, height } = layout.upright();
            layout.scale = Some(if width < height { width } else { height }.div_ceil(side));
        }
        if layout.band.is_none() {
            layout.band = Some(band);
        }
        let Size { width, height } = layout.picture();
        let size = Size::new(width.div_ceil(pixels), height.div_ceil(pixels));
        Self {
            setup: Setup::new(scene).with_size(size),
            layout,
            capacity,
            ticks,
            opening,
            script: None,
        }
    }

    /// A script or a recording that names no files, such as `siltbox export` writes. After its
    /// last line the world goes on, and can be played.
    pub fn script(script: &'t str, mut layout: Layout) -> Result<Self, Error> {
        let setup = *Player::new(script)?.setup();
        if setup.scene.name() == "sand" && layout.scale.is_none() {
            // Cells stay sharp and equal only if each is a whole number of pixels.
            let room = layout.upright();
            let scale = (room.width / setup.size.width).min(room.height / setup.size.height);
            layout.scale = Some(scale.max(1));
            layout.picture = (scale > 0).then_some(setup.size);
        }
        Ok(Self { setup, script: Some(script), ..Self::new(setup.scene, layout) })
    }

    /// The same with room for other numbers of spheres, fish and so on.
    #[must_use]
    pub const fn with_capacity(self, capacity: Capacity) -> Self {
        Self { capacity, ..self }
    }

    /// The same with other commands before the first preset, such as `fish 200` for an ocean with
    /// room for as many. A script has no use for them.
    #[must_use]
    pub const fn with_opening(self, opening: &'t str) -> Self {
        Self { opening, ..self }
    }

    /// The same with another seed. A script has its own, and keeps it.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        if self.script.is_some() {
            self
        } else {
            Self { setup: self.setup.with_seed(seed), ..self }
        }
    }

    /// The same with at most so many ticks in a frame. On a chip that cannot keep up, more make
    /// the game faster and the frames fewer.
    #[must_use]
    pub const fn with_ticks_per_frame(self, ticks: u32) -> Self {
        Self { ticks: if ticks == 0 { 1 } else { ticks }, ..self }
    }

    /// The scene, and the size of its world.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The panel, and the picture on it.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The words of storage that a stage needs for it.
    pub const fn storage_words(&self) -> usize {
        let screen = Screen::storage_words(&self.setup, &self.layout, &self.capacity);
        World::storage_words(&self.setup, &self.capacity).saturating_add(screen)
    }
}
