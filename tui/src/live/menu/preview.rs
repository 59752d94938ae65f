//! A scene that plays by itself, shown large or small. Nothing of it is recorded.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use siltbox_core::play::{Controls, Options};
use siltbox_core::render::View;
use siltbox_core::{Error, Machine, SceneKind, Setup, Size, Storage, World};

use crate::live::picture::{Picture, pixels_in, show};

/// A thumbnail is painted this many times too large and scaled down, so that grains blend.
const OVERSAMPLING: u32 = 2;

pub struct Preview {
    world: World<'static>,
    controls: Controls,
    /// The size of the large picture.
    screen: Size,
    thumbnail: Picture,
    large: Picture,
}

impl Preview {
    /// The scene's first preset, in a world that suits `screen`.
    pub fn new(scene: SceneKind, screen: Size, mono: bool) -> Result<Self, Error> {
        let setup = Setup::new(scene).with_size(scene.size_for(screen));
        let mut world = World::new(setup, Storage::heap())?;
        if let Some(preset) = scene.presets().first() {
            world.load_preset(preset, &mut ())?;
        }
        let mut options = Options::default();
        options.autopilot = true;
        let controls = Controls::new(&world, screen, options);
        Ok(Self {
            world,
            controls,
            screen,
            thumbnail: Picture::new(mono),
            large: Picture::new(mono),
        })
    }

    pub fn tick(&mut self, machine: &Machine<'_>) {
        self.controls.before_tick(&mut self.world, &mut ());
        self.world.tick(machine);
    }

    /// The large picture. One that cannot be painted is black, and playing the scene says why.
    pub fn paint(&mut self) -> &Picture {
        let _ = self.large.paint(&self.world, self.controls.view(), self.screen);
        &self.large
    }

    /// Shows as much of the middle of the scene as has the shape of `area`.
    pub fn draw_thumbnail(&mut self, buffer: &mut Buffer, area: Rect) {
        let Size { width, height } = pixels_in(area);
        let (width, height) = (width * OVERSAMPLING, height * OVERSAMPLING);
        let size = Size::new(
            width.max(height * self.screen.width / self.screen.height),
            height.max(width * self.screen.height / self.screen.width),
        );
        let _ = self.thumbnail.paint(&self.world, &View::new(&self.world, size), size);
        let (left, top) = ((size.width - width) / 2, (size.height - height) / 2);
        show(buffer, area, |x, y| {
            let (x, y) = (left + x * OVERSAMPLING, top + y * OVERSAMPLING);
            let pair = |y| self.thumbnail.at(x, y).mix(self.thumbnail.at(x + 1, y), 128);
            pair(y).mix(pair(y + 1), 128)
        });
    }
}
