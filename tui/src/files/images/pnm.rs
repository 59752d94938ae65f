//! PNM files as editors and small programs write them, made fit for the decoder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageResult};

pub fn decoder(mut file: BufReader<File>) -> ImageResult<Box<dyn ImageDecoder>> {
    Ok(match file.fill_buf()? {
        [b'P', b'1'..=b'3', ..] => {
            let text = Uncommented { text: file, is_in_comment: false };
            Box::new(PnmDecoder::new(BufReader::new(text))?)
        }
        _ => Box::new(PnmDecoder::new(without_stray_feed(file)?)?),
    })
}

/// A PNM that is written as text, with spaces for its comments. The decoder takes them only in
/// the header.
struct Uncommented<R> {
    text: R,
    is_in_comment: bool,
}

impl<R: Read> Read for Uncommented<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let len = self.text.read(bytes)?;
        for byte in &mut bytes[..len] {
            self.is_in_comment = *byte == b'#' || self.is_in_comment && !b"\r\n".contains(byte);
            if self.is_in_comment {
                *byte = b' ';
            }
        }
        Ok(len)
    }
}

/// A PNM's header ends with one byte of white space. Where a program ended it with CR LF, the LF
/// would shift every sample by one.
fn without_stray_feed(mut file: BufReader<File>) -> ImageResult<impl Read> {
    let start = file.stream_position()?;
    let samples = PnmDecoder::new(&mut file)?.total_bytes();
    let end = file.stream_position()?;
    let has_spare = file.get_ref().metadata()?.len().saturating_sub(end) > samples;
    let mut header = vec![0; (end - start) as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut header)?;
    if has_spare && header.ends_with(b"\r") && file.fill_buf()?.starts_with(b"\n") {
        file.consume(1);
    }
    Ok(io::Cursor::new(header).chain(file))
}
