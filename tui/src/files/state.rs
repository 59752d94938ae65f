//! A world's state as plain bytes. Taking it is quick; compressing it is the slow part, which can
//! then be done on other threads while the world moves on.

use std::io::{self, BufReader, Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::{Compress, Compression, FlushCompress, Status};
use rayon::prelude::*;
use siltbox_core::{Error, Setup, Storage, World};

/// A larger state is compressed in pieces of this size, side by side. Each piece starts without
/// the 32 KiB that deflate looks back on, which at this size costs next to nothing.
const PIECE_BYTES: usize = 16 << 20;

pub struct State {
    setup: Setup,
    bytes: Vec<u8>,
}

impl State {
    pub fn of(world: &World<'_>) -> Self {
        let mut bytes = Vec::new();
        world.save(&mut |piece| bytes.extend_from_slice(piece));
        Self { setup: *world.setup(), bytes }
    }

    /// Its size before it is compressed.
    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// A world with this state, which goes on by itself.
    pub fn world(&self) -> Result<World<'static>, Error> {
        load(self.setup, self.bytes.as_slice())
    }

    /// Writes it as one deflate stream.
    pub fn deflate(&self, out: &mut dyn Write, level: Compression) -> io::Result<()> {
        deflate(out, &self.bytes, PIECE_BYTES, level)
    }
}

fn deflate(out: &mut dyn Write, bytes: &[u8], piece: usize, level: Compression) -> io::Result<()> {
    let last = bytes.len().saturating_sub(1) / piece;
    if last == 0 {
        return out.write_all(&pack(bytes, level, true)?);
    }
    let pieces = bytes.par_chunks(piece).enumerate();
    let pieces: Vec<_> = pieces.map(|(index, piece)| pack(piece, level, index == last)).collect();
    pieces.into_iter().try_for_each(|piece| out.write_all(&piece?))
}

/// Compresses a piece. All but the last end on a whole byte and leave the stream open, so that
/// they can be joined.
fn pack(piece: &[u8], level: Compression, is_last: bool) -> io::Result<Vec<u8>> {
    let flush = if is_last { FlushCompress::Finish } else { FlushCompress::Sync };
    let (mut stream, mut packed) = (Compress::new(level, false), Vec::new());
    loop {
        packed.reserve(1 << 16);
        let status =
            stream.compress_vec(&piece[stream.total_in() as usize..], &mut packed, flush)?;
        // A flush is complete only if it left room to spare.
        let is_flushed =
            stream.total_in() == piece.len() as u64 && packed.len() < packed.capacity();
        if status == Status::StreamEnd || (is_flushed && !is_last) {
            return Ok(packed);
        }
    }
}

/// The world that [`State::deflate`] wrote.
pub fn inflate(setup: Setup, state: &[u8]) -> Result<World<'static>, Error> {
    load(setup, BufReader::new(DeflateDecoder::new(state)))
}

fn load(setup: Setup, mut state: impl Read) -> Result<World<'static>, Error> {
    World::load(setup, Storage::heap(), &mut |bytes| state.read_exact(bytes).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_into_one_stream_however_they_compress() {
        let noise = |index: u64| (index.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
        let bytes: Vec<_> = (0..600_000).map(noise).chain([7; 200_000]).collect();
        for (piece, level) in [(1000, 1), (65_530, 3), (200_000, 1), (200_000, 3), (1 << 20, 3)] {
            let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
            deflate(&mut packed, &bytes, piece, Compression::new(level)).unwrap();
            DeflateDecoder::new(packed.as_slice()).read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == bytes, "pieces of {piece} at level {level}");
        }
    }
}
