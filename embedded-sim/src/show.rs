//! What a board plays: a scene or a script, on a panel, within a capacity.
//!
//! A show can be a constant, so its storage is sized at compile time.

use siltbox_core::replay::Player;
use siltbox_core::{
    Capacity, Error, Passes, SceneKind, Setup, Size, Storage, TICKS_PER_SECOND, World,
};

use crate::layout::least;
use crate::outline::{Needs, setup_of};
use crate::screen::require;
use crate::{Layout, Screen};

/// How a world becomes a picture.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "a build may have one scene")]
enum Projection {
    /// A cell is a pixel, which stays sharp only at whole scales.
    Grains,
    /// A cell is so many pixels wide.
    Shapes(u32),
    /// From within, so that it does no harm if the status bar covers some.
    Depth,
}

/// On LEDs things move at half speed, since so few cells are crossed in a blink.
const LED_RATE: u32 = TICKS_PER_SECOND / 2;

/// A world of shapes has at least so many cells along its shorter side, where it has the pixels.
const FEWEST_CELLS: u32 = 4;

/// What `copy` has room for.
const COPIED_CELLS: usize = 1024;

/// What a show opens on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Content<'t> {
    /// The commands of its recipe, and then the first preset.
    Presets(&'t str),
    /// The user's commands. If they put nothing into the world, the first preset follows.
    Opening(&'t str),
    Script(&'t str),
    /// These commands, and no preset.
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    Toy(&'static str),
    /// One that takes so many seconds.
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    Hourglass(siltbox_core::play::Glass, u32),
}

/// What suits a scene on a chip of about 125 MHz.
struct Recipe {
    /// The scale is the least that brings the picture's shorter side down to this.
    side: u32,
    projection: Projection,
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
    let flat = Recipe {
        side: 128,
        projection: Projection::Grains,
        band: 4,
        ticks: 1,
        capacity,
        opening: "",
    };
    match scene {
        #[cfg(all(feature = "sand", feature = "workshop"))]
        SceneKind::Sand => {
            let bodies = capacity.with_particles(32).with_walls(8).with_springs(64);
            Recipe { capacity: bodies.with_copied_cells(COPIED_CELLS).with_cell_colors(), ..flat }
        }
        #[cfg(feature = "spheres")]
        SceneKind::Spheres => Recipe {
            projection: Projection::Shapes(6),
            band: 8,
            capacity: capacity.with_spheres(1000),
            ..flat
        },
        #[cfg(feature = "workshop")]
        SceneKind::Workshop => {
            let capacity = capacity.with_particles(300).with_walls(64).with_springs(600);
            Recipe { projection: Projection::Shapes(2), band: 16, capacity, ..flat }
        }
        #[cfg(feature = "dungeon")]
        SceneKind::Dungeon => Recipe { projection: Projection::Depth, ticks: 5, ..flat },
        #[cfg(feature = "ocean")]
        SceneKind::Ocean => {
            let capacity = capacity.with_fish(60);
            Recipe {
                side: 64,
                projection: Projection::Depth,
                band: 64,
                ticks: 4,
                capacity,
                opening: "fish 60",
            }
        }
        _ => flat,
    }
}

/// The capacity of a recipe under some rules. From rules 2 on a body takes five times the room.
const fn capacity(scene: SceneKind, rules: u32) -> Capacity {
    let capacity = recipe(scene).capacity;
    match (scene, rules) {
        #[cfg(all(feature = "sand", feature = "workshop"))]
        (SceneKind::Sand, 2..) => {
            capacity.with_particles(14).with_beams(4).with_hinges(6).with_springs(28)
        }
        #[cfg(feature = "workshop")]
        (SceneKind::Workshop, 2..) => {
            let bodies = capacity.with_particles(84).with_beams(20);
            bodies.with_hinges(20).with_walls(36).with_springs(150)
        }
        #[cfg(feature = "dungeon")]
        (SceneKind::Dungeon, _) => siltbox_core::dungeon::Dungeon::campaign_capacity(rules),
        _ => capacity,
    }
}

/// A scene or a script, and how it is shown. A [`Stage`](crate::Stage) plays it.
///
/// Each scene starts with settings that suit a chip of about 125 MHz and 256 KB.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use siltbox_embedded::{Capacity, Layout, SceneKind, Show};
///
/// const PANEL: Layout = Layout::new::<Rgb565>(240, 240);
/// const OCEAN: Show = Show::newest(SceneKind::Ocean, PANEL);
/// const SHOAL: Show = OCEAN.with_capacity(Capacity::NONE.with_fish(200)).with_opening("fish 200");
/// const { assert!(SHOAL.storage_words() > OCEAN.storage_words()) };
///
/// let pour = Show::script("siltbox 1\nscene sand\nsize 80 60\nrect sand 30 0 9 9", PANEL)?;
/// assert_eq!(pour.setup().scene, SceneKind::Sand);
/// # Ok::<(), siltbox_embedded::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Show<'t> {
    pub(crate) setup: Setup,
    pub(crate) layout: Layout,
    /// `None` for what suits its scene and its rules.
    capacity: Option<Capacity>,
    needs: Needs,
    pub(crate) ticks: u32,
    /// Ticks a second.
    pub(crate) rate: u32,
    pub(crate) content: Content<'t>,
    /// The seconds that a world stays while nobody plays, if they have been chosen.
    pub(crate) idle: Option<Option<u32>>,
    on_heap: bool,
}

impl<'t> Show<'t> {
    /// A scene's presets under rules 1, in a world that fills the panel.
    pub const fn new(scene: SceneKind, mut layout: Layout) -> Self {
        let Recipe { side, projection, band, ticks, opening, .. } = recipe(scene);
        if layout.scale.is_none() {
            let Size { width, height } = layout.upright();
            layout.scale = Some(if layout.leds { 1 } else { least(width, height).div_ceil(side) });
        }
        if layout.band.is_none() {
            layout.band = Some(band);
        }
        layout = match (projection, layout.round) {
            (Projection::Depth, _) | (Projection::Grains, true) => layout,
            (Projection::Shapes(_), true) => layout.within_glass(),
            (_, false) => layout.below_bar(),
        };
        let mut size = layout.picture();
        if let Projection::Shapes(mut pixels) = projection {
            let side = least(size.width, size.height);
            if layout.leds || side / pixels < FEWEST_CELLS {
                pixels = least(pixels, cells(side, 2 * FEWEST_CELLS));
            }
            size = Size::new(cells(size.width, pixels), cells(size.height, pixels));
        }
        let setup = Setup::new(scene).with_size(size);
        Self {
            setup,
            layout,
            capacity: None,
            needs: Needs { definitions: 0, has_bodies: true, has_things: true },
            ticks,
            rate: if layout.leds && matches!(projection, Projection::Grains) {
                LED_RATE
            } else {
                TICKS_PER_SECOND
            },
            content: Content::Presets(opening),
            idle: None,
            on_heap: false,
        }
    }

    /// The same under the newest rules in this build. Its hashes and its need of storage may differ
    /// in a later release.
    pub const fn newest(scene: SceneKind, layout: Layout) -> Self {
        Self::new(scene, layout).with_rules(scene.newest_rules())
    }

    /// A script or a recording that names no files, such as `siltbox export` writes. After its
    /// last line the world goes on, can be played, and stays. It has room for the elements that it
    /// defines.
    ///
    /// # Errors
    ///
    /// If its header is refused. Later lines are read as they are played.
    pub fn script(script: &'t str, layout: Layout) -> Result<Self, Error> {
        Ok(Self::with_header(*Player::new(script)?.setup(), script, layout))
    }

    /// The same as a constant, so that its storage can be a `static` of just the right size.
    ///
    /// ```
    /// use embedded_graphics::pixelcolor::Rgb565;
    /// use siltbox_embedded::{Layout, Show, Stage};
    ///
    /// const GOO: &str = "siltbox 1\nscene sand\nrules 2\nwithout flow air pieces\nsize 32 32
    ///     element goo liquid color 66cc44\nrect goo 8 0 16 8";
    /// const SHOW: Show = Show::of_script(GOO, Layout::new::<Rgb565>(128, 128));
    /// let mut words = [0; SHOW.storage_words()];
    /// let stage = Stage::new(&SHOW, &mut words)?;
    /// # Ok::<(), siltbox_embedded::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the header's scene, size, seed, rules or passes cannot be read. In a constant, that stops
    /// the build. [`Stage::new`](crate::Stage::new) refuses its other faults.
    pub const fn of_script(script: &'t str, layout: Layout) -> Self {
        Self::with_header(setup_of(script), script, layout)
    }

    const fn with_header(setup: Setup, script: &'t str, mut layout: Layout) -> Self {
        let (room, grains) =
            (layout.upright(), matches!(recipe(setup.scene).projection, Projection::Grains));
        let largest = match (
            room.width.checked_div(setup.size.width),
            room.height.checked_div(setup.size.height),
        ) {
            (Some(across), Some(down)) => least(across, down),
            _ => 0,
        };
        if grains && layout.scale.is_none() {
            layout.scale = Some(if layout.leds || largest == 0 { 1 } else { largest });
        }
        let (needs, content) = (Needs::of(script), Content::Script(script));
        let mut show = Self { setup, needs, content, ..Self::new(setup.scene, layout) };
        if grains && layout.scale() <= largest {
            show.layout.picture = Some(setup.size);
        }
        show
    }

    /// The same with room for other numbers of spheres, fish and so on.
    #[must_use]
    pub const fn with_capacity(self, capacity: Capacity) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    const fn capacity(&self) -> Capacity {
        let Needs { definitions, has_bodies, .. } = self.needs;
        let capacity = match self.capacity {
            Some(own) => own,
            // Elements and the flow take the room that bodies would have.
            None if !has_bodies && (definitions > 0 || self.setup.has(Passes::FLOW)) => {
                Capacity::NONE.with_copied_cells(COPIED_CELLS).with_cell_colors()
            }
            None => capacity(self.setup.scene, self.setup.rules),
        };
        if definitions > capacity.definitions() {
            capacity.with_definitions(definitions)
        } else {
            capacity
        }
    }

    const fn is_script(&self) -> bool {
        matches!(self.content, Content::Script(_))
    }

    /// Whether it is seen from the side, and played with a pen.
    pub(crate) const fn is_flat(&self) -> bool {
        !matches!(recipe(self.setup.scene).projection, Projection::Depth)
    }

    /// How many of its scene's presets it goes through. A board has room for one dungeon, the campaign.
    pub(crate) fn preset_count(&self) -> usize {
        if self.setup.scene.name() == "dungeon" { 1 } else { self.setup.presets().len().max(1) }
    }

    /// The same with its world on the heap, where it grows as needed, whatever the capacity.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub const fn with_heap(self) -> Self {
        Self { on_heap: true, ..self }
    }

    /// The same with other commands to start with. If they put sand, spheres or parts into the
    /// world, that world is played, and stays. Otherwise the first preset follows them, as after
    /// `fish 200` in an ocean with room for as many. A script has no use for them.
    #[must_use]
    pub const fn with_opening(self, opening: &'t str) -> Self {
        if self.is_script() {
            return self;
        }
        let needs = Needs::of(opening);
        let needs = Needs { has_bodies: needs.has_bodies || needs.definitions == 0, ..needs };
        Self { content: Content::Opening(opening), needs, ..self }
    }

    /// The same with the seconds after which a world that nobody plays gives way to the next
    /// preset, or with `None` never. Without this, presets have 20 seconds, and a world stays
    /// that comes from a script, an opening or the player's hand.
    #[must_use]
    pub const fn with_idle_seconds(self, seconds: Option<u32>) -> Self {
        Self { idle: Some(seconds), ..self }
    }

    /// The same with 1 to 60 ticks in a second. With fewer, all moves more slowly, and no hash
    /// changes. Sand on LEDs starts with 30, and all else with 60.
    #[must_use]
    pub const fn with_ticks_per_second(self, ticks: u32) -> Self {
        Self { rate: if ticks == 0 { 1 } else { least(ticks, TICKS_PER_SECOND) }, ..self }
    }

    /// The same with another seed. A script has its own, and keeps it.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        if self.is_script() { self } else { Self { setup: self.setup.with_seed(seed), ..self } }
    }

    /// The same under another version of the rules. From rules 2 on, the sand leaves out the passes
    /// that a small chip has no room for. A script has its own rules, and keeps them.
    #[must_use]
    pub const fn with_rules(self, rules: u32) -> Self {
        if self.is_script() {
            return self;
        }
        let setup = self.setup.with_rules(rules);
        Self { setup: setup.without(setup.optional_passes()), ..self }
    }

    /// The same with just these passes left out. A script keeps its own.
    #[must_use]
    pub const fn without(self, passes: Passes) -> Self {
        if self.is_script() { self } else { Self { setup: self.setup.without(passes), ..self } }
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

    /// The words of storage that a stage needs for it.
    pub const fn storage_words(&self) -> usize {
        if self.on_heap {
            return Screen::own_words(&self.layout);
        }
        let screen = Screen::storage_words(&self.setup, &self.layout, &self.capacity());
        World::storage_words(&self.setup, &self.capacity()).saturating_add(screen)
    }

    /// Shares out its words: the storage of the world and of the painter, and the screen's own.
    pub(crate) fn share<'a>(
        &self,
        words: &'a mut [u64],
    ) -> Result<([Storage<'a>; 2], &'a mut [u64]), Error> {
        self.layout.check()?;
        require(words, self.storage_words())?;
        let (own, words) = words.split_at_mut(Screen::own_words(&self.layout));
        #[cfg(feature = "alloc")]
        if self.on_heap {
            return Ok(([Storage::heap(), Storage::heap()], own));
        }
        let (world, painter) =
            words.split_at_mut(World::storage_words(&self.setup, &self.capacity()));
        Ok(([world, painter].map(|words| Storage::borrowed(words, self.capacity())), own))
    }
}

/// The whole cells along a side of the picture, and at least one.
const fn cells(side: u32, pixels: u32) -> u32 {
    if side < pixels { 1 } else { side / pixels }
}
