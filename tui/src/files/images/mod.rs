//! Reads PNG, JPEG, GIF, BMP, WebP and PNM files, upright, whatever their names end in.

mod jpeg;
mod pnm;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use image::error::UnsupportedErrorKind;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, RgbaImage,
};
use miette::{Context, ensure, miette};

/// The most pixels in an image: more than the largest world has cells.
const MAX_PIXELS: u64 = 100_000_000;

/// What an editor may put before a PNM that is written as text.
const BOM: &[u8] = "\u{feff}".as_bytes();

/// The image in a file. One that is too large is refused before it is decoded.
pub fn open(path: &Path) -> miette::Result<RgbaImage> {
    read(path).wrap_err_with(|| format!("cannot read the image {}", path.display()))
}

/// The width and the height that a file's header states.
pub fn dimensions(path: &Path) -> Option<(u32, u32)> {
    decoder(path).ok().map(|decoder| decoder.dimensions())
}

/// Whether a file starts as an image does. A pipe does not, since a look would use it up.
pub fn is_image(path: &Path) -> bool {
    reader(path).is_ok_and(|reader| reader.format().is_some())
}

fn read(path: &Path) -> miette::Result<RgbaImage> {
    let mut decoder = decoder(path).map_err(cause)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))),
        "it is {width}x{height}, and an image may have 1 to {MAX_PIXELS} pixels"
    );
    let orientation = decoder.orientation().map_err(cause)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(cause)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn reader(path: &Path) -> io::Result<ImageReader<BufReader<File>>> {
    // Decoders seek, and a pipe without a writer would not even open.
    match fs::metadata(path)? {
        found if found.is_file() => {}
        found if found.is_dir() => return Err(io::Error::other("it is a folder")),
        _ => return Err(io::Error::other("it is a device or a pipe, not a file")),
    }
    let mut file = BufReader::new(File::open(path)?);
    if file.fill_buf()?.starts_with(BOM) {
        file.consume(BOM.len());
    }
    ImageReader::new(file).with_guessed_format()
}

fn decoder(path: &Path) -> ImageResult<Box<dyn ImageDecoder>> {
    let reader = reader(path)?;
    Ok(match reader.format() {
        Some(ImageFormat::Pnm) => pnm::decoder(reader.into_inner())?,
        Some(ImageFormat::Jpeg) => Box::new(jpeg::decoder(reader.into_inner())?),
        _ => Box::new(reader.into_decoder()?),
    })
}

/// The decoder's own words, but for the two common faults, which it does not name plainly.
fn cause(error: ImageError) -> miette::Report {
    match error {
        ImageError::Unsupported(error)
            if matches!(error.kind(), UnsupportedErrorKind::Format(_)) =>
        {
            miette!("it is not a PNG, JPEG, GIF, BMP, WebP or PNM image")
        }
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            miette!("the file is cut off")
        }
        error => miette!("{error}"),
    }
}
