//! Worlds as image files. A picture is painted in bands, so its size costs little memory.

mod film;
mod palette;
mod taker;

use std::io::{self, Write};
use std::num::NonZero;

use miette::{IntoDiagnostic, miette};
use siltbox_core::render::{Frame, Painter, Quality, View};
use siltbox_core::{Rgb, Size, Storage, World};
pub use taker::{PictureTaker, Shots};

/// Rows painted at once.
const BAND: u32 = 256;

/// How pictures look. The flags that ask for one are in the group `picture`.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureFlags {
    /// Pixels along the side of a cell
    #[arg(long, value_name = "N", default_value = "1", requires = "picture")]
    scale: NonZero<u32>,
    /// The picture's size, in place of a scale
    #[arg(long, value_name = "WxH", conflicts_with = "scale", requires = "picture")]
    pixels: Option<Size>,
    /// One of the scene's views, such as `temperature`
    #[arg(long, value_name = "NAME", requires = "picture")]
    view: Option<String>,
    /// How finely to paint: low is as on a microcontroller
    #[arg(long, value_name = "LEVEL", default_value = "high", requires = "picture")]
    quality: Finish,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Finish {
    Low,
    High,
}

impl PictureFlags {
    /// A fine picture of this size, in the view of this name or else the first.
    pub fn new(pixels: Size, view: Option<&str>) -> Self {
        let (scale, view) = (NonZero::<u32>::MIN, view.map(Into::into));
        Self { scale, pixels: Some(pixels), view, quality: Finish::High }
    }

    /// The same at a size, whatever the world's.
    pub fn at_size(&self, size: Size) -> Self {
        Self { pixels: Some(size), ..self.clone() }
    }
}

/// Paints pictures of one size and view.
pub struct Camera {
    painter: Painter<'static>,
    view: View,
    band: Vec<Rgb>,
}

impl Camera {
    pub fn new(look: &PictureFlags, world: &World<'_>) -> miette::Result<Self> {
        let (setup, scaled) = (world.setup(), |side: u32| side.saturating_mul(look.scale.get()));
        let size =
            look.pixels.unwrap_or(Size::new(scaled(setup.size.width), scaled(setup.size.height)));
        let quality = match look.quality {
            Finish::Low => Quality::Low,
            Finish::High => Quality::High,
        };
        let frame = Frame::new(size).with_band(BAND.min(size.height)).with_quality(quality);
        let painter = Painter::new(setup, frame, Storage::heap()).into_diagnostic()?;
        let mut view = View::new(world, size);
        if let Some(name) = &look.view {
            let (scene, views) = (setup.scene.name(), setup.scene.views());
            view.mode = (views.iter().position(|view| view.eq_ignore_ascii_case(name)))
                .ok_or_else(|| miette!("{scene} has no view `{name}`; try {}", views.join(", ")))?;
        }
        Ok(Self { painter, view, band: vec![Rgb::BLACK; (size.width * frame.band) as usize] })
    }

    pub fn size(&self) -> Size {
        self.painter.frame().size
    }

    /// Hands the picture to `take`, in bands of whole rows from the top.
    fn paint(
        &mut self,
        world: &World<'_>,
        mut take: impl FnMut(&[Rgb]) -> io::Result<()>,
    ) -> io::Result<()> {
        let Frame { size, band, .. } = *self.painter.frame();
        self.painter.prepare(world, &self.view).map_err(io::Error::other)?;
        (0..size.height).step_by(band as usize).try_for_each(|top| {
            let pixels = &mut self.band[..(band.min(size.height - top) * size.width) as usize];
            self.painter.paint(world, &self.view, top, pixels);
            take(pixels)
        })
    }

    /// The whole picture.
    pub fn pixels(&mut self, world: &World<'_>) -> io::Result<Vec<Rgb>> {
        let mut pixels = Vec::with_capacity(self.size().area());
        self.paint(world, |band| {
            pixels.extend_from_slice(band);
            Ok(())
        })?;
        Ok(pixels)
    }

    pub fn write_png(&mut self, world: &World<'_>, out: &mut dyn Write) -> io::Result<()> {
        write_png(out, self.size(), |rows| self.paint(world, rows))
    }
}

/// Takes the next whole rows of a picture.
pub type Rows<'r> = dyn FnMut(&[Rgb]) -> io::Result<()> + 'r;

/// Writes a PNG of the rows that `paint` hands over.
pub fn write_png(
    out: &mut dyn Write,
    size: Size,
    paint: impl FnOnce(&mut Rows<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    paint(&mut |pixels| stream.write_all(bytemuck::cast_slice(pixels)))?;
    stream.finish()?;
    Ok(writer.finish()?)
}
