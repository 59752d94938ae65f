//! How a world is looked at. None of it is state.

use super::Cursor;
use crate::math::{Cells, Vec2, div_round, narrow};
use crate::{Size, World};

/// Which part of a world is shown, in which way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// An index into [`SceneKind::views`](crate::SceneKind::views).
    pub mode: usize,
    pub(crate) camera: Camera,
    pub(crate) cursor: Option<Cursor>,
    /// A thing to mark, by its number in the scene.
    pub(crate) marked: Option<u32>,
}

impl View {
    /// The whole world in its first view, on a screen of so many pixels, with no cursor.
    pub fn new(world: &World<'_>, screen: Size) -> Self {
        Self {
            mode: 0,
            camera: Camera::fit(world.setup().size, screen),
            cursor: None,
            marked: None,
        }
    }

    /// Puts a place of a flat world in the middle of the screen, at `zoom` pixels a cell.
    ///
    /// The zoom is at most 32, and at least what shows the whole world. Near an edge the view stops
    /// there. The dungeon and the ocean are seen through their player's eyes whatever is set here.
    pub fn look_at(&mut self, world: &World<'_>, screen: Size, centre: Vec2, zoom: Cells) {
        let size = world.setup().size;
        let step = Cells::ONE.saturating_div(zoom.max(Cells::DELTA));
        let step = step.max(Camera::FINEST).min(Camera::fit(size, screen).step);
        // By whole pixels, so that cells keep their sharp edges.
        let first = |centre: Cells, pixels: u32| {
            let step = i64::from(step.to_bits());
            narrow((i64::from(centre.to_bits()).div_euclid(step) - i64::from(pixels / 2)) * step)
        };
        let origin = Vec2::new(first(centre.x, screen.width), first(centre.y, screen.height));
        self.camera = Camera { origin, step }.confined(size, screen);
    }

    /// The pixels along the side of a cell.
    pub fn zoom(&self) -> Cells {
        self.camera.pixels(Cells::ONE)
    }

    /// The cell that a pixel shows. It may lie outside the world.
    pub fn cell_at(&self, x: i32, y: i32) -> (i32, i32) {
        let place = self.place_at(x, y);
        (place.x.to_num(), place.y.to_num())
    }

    /// The place in the middle of a pixel, in cells.
    pub fn place_at(&self, x: i32, y: i32) -> Vec2 {
        self.camera.place(x, y)
    }

    /// The pixel that shows a place. It may lie outside the screen.
    pub fn pixel_of(&self, place: Vec2) -> (i32, i32) {
        let pixel = self.camera.project(place);
        (pixel.x.to_num(), pixel.y.to_num())
    }

    /// The pixel of this view at which another view's cursor is, if that shows one.
    pub fn cursor_of(&self, other: &Self) -> Option<(i32, i32)> {
        Some(self.pixel_of(other.cursor?.at))
    }
}

/// Where the pixels of the screen lie in a flat world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Camera {
    /// The top left corner of the first pixel.
    pub origin: Vec2,
    /// The side of a pixel. Positive.
    pub step: Cells,
}

impl Camera {
    /// The closest zoom: 32 pixels a cell.
    pub const FINEST: Cells = Cells::lit("0.03125");

    /// Shows the whole world, centred, as large as it goes.
    pub fn fit(world: Size, screen: Size) -> Self {
        let ratio =
            |cells: u32, pixels: u32| div_round(i64::from(cells) << 16, pixels.max(1).into());
        let step = ratio(world.width, screen.width).max(ratio(world.height, screen.height));
        let step = narrow(step.max(1));
        Self { origin: Vec2::ZERO, step }.confined(world, screen)
    }

    /// On a part in the middle of the floor, or of the world, with as many whole pixels to a cell as
    /// leave all of that part in view.
    pub fn close_on(part: Size, is_afloat: bool, world: Size, screen: Size) -> Self {
        let (whole, pixels) = (
            Self::fit(world, screen),
            (screen.width / part.width).min(screen.height / part.height),
        );
        let step = Cells::ONE / pixels.clamp(1, 16) as i32;
        let slack = |cells: u32, pixels: u32| {
            Cells::saturating_from_num(cells) - step.saturating_mul_int(pixels as i32)
        };
        let (across, down) = (slack(world.width, screen.width), slack(world.height, screen.height));
        let origin =
            Vec2::new((across / 2).floor(), if is_afloat { (down / 2).floor() } else { down });
        if pixels > 1 && step < whole.step {
            Self { origin, step }.confined(world, screen)
        } else {
            whole
        }
    }

    /// Moved as little as it takes to fill the screen, or centred where the world is too small.
    #[must_use]
    pub fn confined(self, world: Size, screen: Size) -> Self {
        let step = i64::from(self.step.to_bits());
        let axis = |origin: Cells, cells: u32, pixels: u32| {
            let slack = (i64::from(cells) << 16) - i64::from(pixels) * step;
            // Centred by whole pixels, so that cells keep their sharp edges.
            let bits = if slack < 0 {
                slack / 2 / step * step
            } else {
                slack.min(origin.to_bits().max(0).into())
            };
            narrow(bits)
        };
        let x = axis(self.origin.x, world.width, screen.width);
        Self { origin: Vec2::new(x, axis(self.origin.y, world.height, screen.height)), ..self }
    }

    /// The place in the middle of a pixel.
    #[inline]
    pub fn place(&self, x: i32, y: i32) -> Vec2 {
        let along =
            |pixels: i32| self.step.saturating_mul_int(pixels).saturating_add(self.step / 2);
        self.origin + Vec2::new(along(x), along(y))
    }

    /// A length in pixels.
    #[inline]
    pub fn pixels(&self, length: Cells) -> Cells {
        length.saturating_div(self.step)
    }

    /// A place in pixels from the top left corner of the screen.
    #[inline]
    pub fn project(&self, place: Vec2) -> Vec2 {
        let offset = place - self.origin;
        Vec2::new(self.pixels(offset.x), self.pixels(offset.y))
    }
}
