//! Scenes that play by themselves. Nothing of them is recorded.
//!
//! Each world is made for the size at which it is shown, so a thumbnail costs little.

use siltbox_core::play::{Controls, Options};
use siltbox_core::render::Quality;
use siltbox_core::{Error, Machine, SceneKind, Setup, Size, Storage, TICKS_PER_SECOND, World};

use crate::live::layout::for_presets;
use crate::live::picture::Picture;

/// A preview of each scene at one size. Each is made when it is first shown.
pub struct Previews {
    mono: bool,
    /// The ticks that each plays before it is first shown.
    head_start: u32,
    quality: Quality,
    size: Size,
    made: Vec<Option<Preview>>,
}

impl Previews {
    pub fn large(mono: bool) -> Self {
        Self {
            mono,
            head_start: 0,
            quality: Quality::High,
            size: Size::default(),
            made: Vec::new(),
        }
    }

    /// They appear with something to see. They are scaled down, so one sample a pixel will do.
    pub fn thumbnails(mono: bool) -> Self {
        Self { head_start: 3 * TICKS_PER_SECOND, quality: Quality::Low, ..Self::large(mono) }
    }

    /// The picture of the scene with this index. At another size, all start anew.
    pub fn paint(
        &mut self,
        index: usize,
        size: Size,
        machine: &Machine<'_>,
    ) -> Result<&Picture, Error> {
        if size != self.size {
            (self.size, self.made) = (size, SceneKind::ALL.iter().map(|_| None).collect());
        }
        let preview = match &mut self.made[index] {
            Some(preview) => preview,
            empty => {
                let picture = Picture::new(self.mono, self.quality);
                let preview = empty.insert(Preview::new(SceneKind::ALL[index], size, picture)?);
                (0..self.head_start).for_each(|_| preview.tick(machine));
                preview
            }
        };
        if std::mem::take(&mut preview.has_changed) {
            preview.picture.paint(&preview.world, preview.controls.view(), size)?;
        }
        Ok(&preview.picture)
    }

    /// Advances the scene with this index, if it has been shown.
    pub fn tick(&mut self, index: usize, machine: &Machine<'_>) {
        if let Some(Some(preview)) = self.made.get_mut(index) {
            preview.tick(machine);
        }
    }
}

struct Preview {
    world: World<'static>,
    controls: Controls,
    picture: Picture,
    /// Whether the world has ticked since it was painted.
    has_changed: bool,
}

impl Preview {
    /// The scene's first preset, in a world that suits `screen`.
    fn new(scene: SceneKind, screen: Size, picture: Picture) -> Result<Self, Error> {
        let setup = for_presets(Setup::newest(scene).with_size(scene.size_for(screen)));
        let mut world = World::new(setup, Storage::heap())?;
        if let Some(preset) = setup.presets().first() {
            world.load_preset(preset, &mut ())?;
        }
        let mut options = Options::default();
        options.autopilot = true;
        let controls = Controls::new(&world, screen, options);
        Ok(Self { world, controls, picture, has_changed: true })
    }

    fn tick(&mut self, machine: &Machine<'_>) {
        self.controls.before_tick(&mut self.world, &mut ());
        self.world.tick(machine);
        self.has_changed = true;
    }
}
