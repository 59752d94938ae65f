//! A small picture of a world or of a file, by which a player knows it again in a list.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use image::imageops;
use image::{DynamicImage, RgbImage};
use siltbox_core::{Machine, Rgb, Size, World};

use crate::files::images;
use crate::pictures::{self, Camera, PictureFlags};
use crate::script::{self, Cue, Playback};

/// Several times what a list shows, so that thin things are averaged in and not missed.
const LARGEST: Size = Size::new(160, 100);

/// How long a script is played for its picture.
const PATIENCE: Duration = Duration::from_millis(700);

/// No larger world is made only to be looked at.
const MOST_CELLS: usize = 4 << 20;

#[derive(Clone)]
pub struct Thumbnail(RgbImage);

/// The largest size within `room` that has the proportions of `size`.
pub fn fitted(size: Size, room: Size) -> Size {
    let along = |side: u32, of: u32, to: u32| {
        ((u64::from(side) * u64::from(to) + u64::from(of / 2)) / u64::from(of.max(1))).max(1) as u32
    };
    match along(size.height, size.width, room.width) {
        height if height <= room.height => Size::new(room.width, height),
        _ => Size::new(along(size.width, size.height, room.height).min(room.width), room.height),
    }
}

impl Thumbnail {
    pub fn of(world: &World<'_>) -> Option<Self> {
        let cells = world.setup().size;
        let room = Size::new(cells.width.min(LARGEST.width), cells.height.min(LARGEST.height));
        let size = fitted(cells, room);
        let pixels = Camera::new(&PictureFlags::new(size, None), world).ok()?.pixels(world).ok()?;
        RgbImage::from_raw(size.width, size.height, bytemuck::cast_slice(&pixels).to_vec())
            .map(Self)
    }

    /// Of a picture, a snapshot or a script. A long script shows as far as it got in a moment.
    pub fn of_file(path: &Path) -> Option<Self> {
        if images::is_image(path) {
            return Self::load(path);
        }
        // Nobody has asked for the files that a script names to be read, and a pour takes long.
        if script::setup_of(path)?.size.area() > MOST_CELLS || script::includes_files(path) {
            return None;
        }
        let (mut playback, start) = (Playback::open(path).ok()?, Instant::now());
        while start.elapsed() < PATIENCE {
            match playback.step(&Machine::SERIAL, &mut ()) {
                Ok(Cue::Tick) => _ = playback.tick(&Machine::SERIAL),
                Ok(Cue::End) | Err(_) => break,
                Ok(Cue::Done | Cue::Checked) => {}
            }
        }
        Self::of(playback.world())
    }

    /// From an image file.
    pub(super) fn load(path: &Path) -> Option<Self> {
        let whole = Self(DynamicImage::from(images::open(path).ok()?).into_rgb8());
        let is_large = whole.size().width > LARGEST.width || whole.size().height > LARGEST.height;
        Some(if is_large { whole.within(LARGEST) } else { whole })
    }

    /// Writes it as a PNG. If that fails, the list makes one of its own.
    pub(super) fn store(&self, path: &Path) {
        let (mut bytes, pixels) = (Vec::new(), bytemuck::cast_slice(self.0.as_raw()));
        let encoded = pictures::write_png(&mut bytes, self.size(), |rows| rows(pixels));
        let _ = encoded.and_then(|()| fs::write(path, bytes));
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }

    /// As large as it fits in `room`.
    #[must_use]
    pub fn within(&self, room: Size) -> Self {
        let Size { width, height } = fitted(self.size(), room);
        Self(match width <= self.0.width() && height <= self.0.height() {
            true => imageops::thumbnail(&self.0, width, height),
            false => imageops::resize(&self.0, width, height, imageops::FilterType::Nearest),
        })
    }

    pub fn at(&self, x: u32, y: u32) -> Option<Rgb> {
        self.0.get_pixel_checked(x, y).map(|&image::Rgb([r, g, b])| Rgb { r, g, b })
    }
}
