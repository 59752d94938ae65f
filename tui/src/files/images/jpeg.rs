//! Refuses a JPEG that is cut off. `image` fills in what is missing and cannot be told to object,
//! so the decoder underneath it is asked first.

use std::io::{self, Cursor, Read};

use image::codecs::jpeg::JpegDecoder;
use image::{ImageDecoder, ImageResult};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::MAX_PIXELS;

const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];

pub fn decoder(mut file: impl Read) -> ImageResult<impl ImageDecoder> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if is_cut_off(&bytes) {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    JpegDecoder::new(Cursor::new(bytes))
}

/// The last bytes alone do not tell: phones put a film after the end, and some cameras write all
/// the pixels and no end.
fn is_cut_off(jpeg: &[u8]) -> bool {
    !jpeg.ends_with(END_OF_IMAGE)
        && decode(jpeg, false).is_err_and(|error| error.is_recoverable_eof())
        && decode(&[jpeg, END_OF_IMAGE].concat(), true).is_err()
}

/// Running out of bytes is an error. If `is_strict`, so is an end that comes too early.
fn decode(jpeg: &[u8], is_strict: bool) -> Result<(), DecodeErrors> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.set_strict_mode(is_strict);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.set_incremental_mode(true);
    decoder.decode_headers()?;
    // Any number of its scans make a picture, so only its end shows that it has them all.
    if is_strict && decoder.info().is_some_and(|info| info.sof.is_progressive()) {
        return Err(DecodeErrors::ExhaustedData);
    }
    match decoder.dimensions() {
        Some((width, height)) if (width * height) as u64 <= MAX_PIXELS => {
            decoder.decode().map(drop)
        }
        // The caller refuses it for its size.
        _ => Ok(()),
    }
}
