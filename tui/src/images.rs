//! Reads PNG, JPEG, GIF and PNM files, upright, whatever their names end in.

use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use miette::{Context, IntoDiagnostic, ensure};

/// The most pixels in an image: more than the largest world has cells.
const MAX_PIXELS: u64 = 100_000_000;

/// The image in a file. One that is too large is refused before it is decoded.
pub fn open(path: &Path) -> miette::Result<RgbaImage> {
    read(path).wrap_err_with(|| format!("cannot read the image {}", path.display()))
}

fn read(path: &Path) -> miette::Result<RgbaImage> {
    let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
    let mut decoder = reader.into_diagnostic()?.into_decoder().into_diagnostic()?;
    let (width, height) = decoder.dimensions();
    ensure!(
        (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))),
        "it is {width}x{height}, and an image may have 1 to {MAX_PIXELS} pixels"
    );
    let orientation = decoder.orientation().into_diagnostic()?;
    let mut image = DynamicImage::from_decoder(decoder).into_diagnostic()?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}
