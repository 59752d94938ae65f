//! Pictures of a world, a band of rows at a time, at any resolution.
//!
//! There is no framebuffer, and painting never changes state. However a picture is cut into
//! bands, its pixels are the same.

mod cursor;
pub(crate) mod light;
mod view;
#[cfg(feature = "challenges")]
mod zones;

#[cfg(any(feature = "spheres", feature = "workshop"))]
pub(crate) mod bodies;
#[cfg(feature = "dungeon")]
pub(crate) mod dungeon;
#[cfg(feature = "ocean")]
mod ocean;
#[cfg(feature = "sand")]
pub(crate) mod sand;
#[cfg(feature = "spheres")]
pub(crate) mod spheres;
#[cfg(feature = "workshop")]
mod workshop;

pub(crate) use cursor::{Cursor, Outline};
pub(crate) use view::Camera;
pub use view::View;

use crate::world::AnyScene;
use crate::{Capacity, Error, Rgb, SceneKind, Setup, Size, Storage, World};

/// The brightness from which an LED that cannot be dimmed is on.
const HALF_LIT: u8 = 96;

/// How much work a picture is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// For microcontrollers: one sample a pixel, and no costly light.
    Low,
    /// Everything.
    High,
}

/// The pictures that a painter makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// In pixels.
    pub size: Size,
    /// The most rows that are painted at once. Fewer take less storage.
    pub band: u32,
    /// How much work a picture is worth.
    pub quality: Quality,
    /// Whether the screen lacks colour, so that things must differ in brightness, on black.
    pub mono: bool,
    /// Whether each pixel is only on or off, so that sand is told apart by outlines and patterns.
    pub one_bit: bool,
    /// Whether the pixels are the few lamps of an LED matrix. Air is then off, and each grain is on.
    pub leds: bool,
}

impl Frame {
    /// The longest side of a picture.
    pub const MAX_SIDE: u32 = 8192;

    /// Colour pictures of the best quality, in one band.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            band: size.height,
            quality: Quality::High,
            mono: false,
            one_bit: false,
            leds: false,
        }
    }

    /// The same in bands of at most so many rows.
    #[must_use]
    pub const fn with_band(self, band: u32) -> Self {
        Self { band, ..self }
    }

    /// The same at another quality.
    #[must_use]
    pub const fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// The same for a screen with or without colour.
    #[must_use]
    pub const fn with_mono(self, mono: bool) -> Self {
        Self { mono, ..self }
    }

    /// The same for a screen whose pixels are only on or off, which is also one without colour.
    #[must_use]
    pub const fn with_one_bit(self, one_bit: bool) -> Self {
        Self { one_bit, mono: self.mono || one_bit, ..self }
    }

    /// The same for an LED matrix, or for a screen.
    #[must_use]
    pub const fn with_leds(self, leds: bool) -> Self {
        Self { leds, ..self }
    }
}

/// Fills pixels a word at a time, which is four times as quick on a small processor.
#[cfg(any(feature = "sand", feature = "spheres", feature = "workshop"))]
#[inline(never)]
fn flood(pixels: &mut [Rgb], color: Rgb) {
    let words: [u32; 3] = bytemuck::cast([color; 4]);
    // After so many pixels of three bytes, the next one starts a word.
    let (first, pixels) = pixels.split_at_mut((pixels.as_ptr().addr() % 4).min(pixels.len()));
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    if let Ok(fours) = bytemuck::try_cast_slice_mut::<_, [u32; 3]>(fours) {
        fours.iter_mut().for_each(|[a, b, c]| [*a, *b, *c] = words);
    }
    first.fill(color);
    rest.fill(color);
}

/// All that one picture depends on.
pub(crate) struct Shot<'s, W> {
    pub world: &'s W,
    pub view: &'s View,
    pub frame: &'s Frame,
    /// The ticks so far, for what moves only in the picture.
    pub now: u64,
}

/// The painter of one scene. What it keeps is scratch: no picture depends on an earlier one.
///
/// A painter also has `const fn storage_words(frame: &Frame, capacity: &Capacity) -> usize`.
pub(crate) trait Paint<'a>: Sized {
    type World<'w>;

    /// The names of the scene's views. [`View::mode`] counts through them.
    const MODES: &'static [&'static str];

    /// No side of the frame is zero.
    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error>;

    /// The work that all bands of a picture share.
    fn prepare(&mut self, _shot: &Shot<'_, Self::World<'_>>) -> Result<(), Error> {
        Ok(())
    }

    /// Sets every pixel of 1 to `frame.band` whole rows, the first of which is row `top`.
    fn paint(&mut self, shot: &Shot<'_, Self::World<'_>>, top: u32, pixels: &mut [Rgb]);
}

macro_rules! any_painter {
    ([] $($feature:literal $name:ident $world:tt ($($painter:tt)*) $controls:tt)*) => {
        #[allow(clippy::large_enum_variant, reason = "there is no heap to box a variant in")]
        enum AnyPainter<'a> {
            $(#[cfg(feature = $feature)] $name($($painter)*<'a>),)*
        }

        impl<'a> AnyPainter<'a> {
            fn new(scene: SceneKind, frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
                match scene {
                    $(#[cfg(feature = $feature)]
                    SceneKind::$name => Paint::new(frame, storage).map(Self::$name),)*
                }
            }

            const fn storage_words(scene: SceneKind, frame: &Frame, capacity: &Capacity) -> usize {
                match scene {
                    $(#[cfg(feature = $feature)]
                    SceneKind::$name => $($painter)*::storage_words(frame, capacity),)*
                }
            }
        }

        impl SceneKind {
            /// The names of the scene's views, which [`View::mode`] counts through.
            pub const fn views(self) -> &'static [&'static str] {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name => $($painter)*::MODES,)*
                }
            }
        }
    };
}

with_scenes!(any_painter);

macro_rules! match_shot {
    ([$self:ident, $any:ident, $view:ident, $painter:ident, $shot:ident => $then:expr, $else:expr]
     $($feature:literal $name:ident $world:tt $painters:tt $controls:tt)*) => {
        #[allow(unreachable_patterns, reason = "a build may have one scene")]
        match (&mut $self.scene, &$any.scene) {
            $(#[cfg(feature = $feature)]
            (AnyPainter::$name($painter), AnyScene::$name(world)) => {
                let $shot = &Shot { world, view: $view, frame: &$self.frame, now: $any.ticks() };
                $then
            })*
            _ => $else,
        }
    };
}

/// Paints the worlds of one scene: [`prepare`](Self::prepare) once a picture, then
/// [`paint`](Self::paint) its rows.
pub struct Painter<'a> {
    frame: Frame,
    scene: AnyPainter<'a>,
}

opaque_debug!(Painter<'_>: frame);

impl<'a> Painter<'a> {
    /// The words of borrowed storage that a painter needs, for worlds of a capacity.
    pub const fn storage_words(setup: &Setup, frame: &Frame, capacity: &Capacity) -> usize {
        AnyPainter::storage_words(setup.scene, frame, capacity)
    }

    /// A painter of pictures with sides of 1 to [`Frame::MAX_SIDE`].
    pub fn new(setup: &Setup, frame: Frame, mut storage: Storage<'a>) -> Result<Self, Error> {
        let (size, most) = (frame.size, Frame::MAX_SIDE);
        for size in [size, Size::new(size.width, frame.band)] {
            if !size.has_sides_up_to(most) {
                return Err(error!(
                    Invalid,
                    "a picture and its bands have sides of 1 to {most}, not {size}"
                ));
            }
        }
        storage.require(Self::storage_words(setup, &frame, &storage.capacity()))?;
        Ok(Self { frame, scene: AnyPainter::new(setup.scene, &frame, &mut storage)? })
    }

    /// The pictures that it makes.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Starts a picture. The world and the view must not change until its last row is painted.
    pub fn prepare(&mut self, world: &World<'_>, view: &View) -> Result<(), Error> {
        with_scenes!(match_shot self, world, view, painter, shot => painter.prepare(shot), {
            Err(error!(Invalid, "this painter was not made for {}", world.setup().scene.name()))
        })
    }

    /// Paints as many whole rows as `pixels` holds and the picture has, from row `top` down.
    pub fn paint(&mut self, world: &World<'_>, view: &View, top: u32, pixels: &mut [Rgb]) {
        let (width, band) = (self.frame.size.width as usize, self.frame.band as usize);
        let rows = (pixels.len() / width).min(self.frame.size.height.saturating_sub(top) as usize);
        for (top, pixels) in
            (top..).step_by(band).zip(pixels[..rows * width].chunks_mut(band * width))
        {
            with_scenes!(match_shot self, world, view, painter, shot => painter.paint(shot, top, pixels), {
                pixels.fill(Rgb::BLACK);
            });
            #[cfg(feature = "challenges")]
            if let Some(challenge) = world.challenge() {
                zones::draw(challenge, world.setup().size, &view.camera, (width, top), pixels);
            }
            if let Some(cursor) = &view.cursor {
                cursor.draw(&view.camera, width, top, pixels);
            }
            // Among so few pixels a dither would read as things.
            if self.frame.leds && self.frame.one_bit {
                for pixel in pixels {
                    *pixel = if pixel.luma() < HALF_LIT { Rgb::BLACK } else { Rgb::WHITE };
                }
            }
        }
    }
}
