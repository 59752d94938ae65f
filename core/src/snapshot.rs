//! A world as the bytes of a snapshot file.
//!
//! Such a file has, in order: the magic bytes; the version and the length of a script, as 16 bits
//! each; that script, which has the world's header and its hash; the state, deflated; and the CRC-32
//! of all that. Numbers are little-endian.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateFlush, Status};

use crate::replay::{Player, Recorder};
use crate::{Error, Storage, World};

/// No text starts with the first byte, and a transfer that changes line ends spoils the last two.
const MAGIC: &[u8; 10] = b"\x89siltbox\r\n";
const VERSION: u16 = 1;
const WINDOW_BITS: u8 = 15;

/// The bytes that are packed or unpacked at once.
const PIECE: usize = 1 << 16;

impl World<'_> {
    /// The bytes of a snapshot, as `siltbox run --save` writes one. Unlike those of
    /// [`save`](Self::save) they hold the setup, a version and a checksum.
    pub fn to_snapshot(&self) -> Vec<u8> {
        let mut bytes = self.snapshot_start();
        let (state, mut piece) = (self.state(), vec![0; PIECE]);
        let (mut stream, mut status) = (Deflate::new(3, false, WINDOW_BITS), Status::Ok);
        while status != Status::StreamEnd {
            let (left, before) = (&state[stream.total_in() as usize..], stream.total_out());
            status = (stream.compress(left, &mut piece, DeflateFlush::Finish))
                .expect("any bytes can be packed");
            bytes.extend_from_slice(&piece[..(stream.total_out() - before) as usize]);
        }
        bytes.extend(crc32(0, &bytes).to_le_bytes());
        bytes
    }

    /// All of a snapshot that comes before its state, for a program that packs that itself.
    pub fn snapshot_start(&self) -> Vec<u8> {
        // The state stands for the ticks, so the script has none.
        let header = Recorder::new(String::new(), self.setup()).get_ref().clone();
        let script = Recorder::continued(header, 0).finish(self).expect("memory takes any text");
        let numbers = [VERSION, script.len() as u16].map(u16::to_le_bytes);
        [MAGIC, numbers.as_flattened(), script.as_bytes()].concat()
    }
}

impl World<'static> {
    /// The world of a snapshot, on the heap. One that is not intact is never loaded.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, Error> {
        let (script, packed) = parts(bytes)?;
        let mut player = Player::new(script)?;
        let mut stream = Inflate::new(false, WINDOW_BITS);
        let (mut piece, mut unread) = (vec![0; PIECE], 0..0);
        let read = &mut |bytes: &mut [u8]| {
            bytes.iter_mut().all(|byte| {
                if unread.is_empty() {
                    let (left, before) =
                        (&packed[stream.total_in() as usize..], stream.total_out());
                    // What is unpacked before a fault is used, and then the state is cut off.
                    let _ = stream.decompress(left, &mut piece, InflateFlush::NoFlush);
                    unread = 0..(stream.total_out() - before) as usize;
                }
                unread.next().map(|index| *byte = piece[index]).is_some()
            })
        };
        let mut world = Self::load(*player.setup(), Storage::heap(), read)?;
        player.step(&mut world, &mut ())?;
        Ok(world)
    }
}

fn parts(bytes: &[u8]) -> Result<(&str, &[u8]), Error> {
    if !bytes.starts_with(&MAGIC[..5]) {
        return Err(error!(Damaged, "this is not a snapshot, as `--save` writes them"));
    }
    let damaged =
        || error!(Damaged, "the snapshot is damaged or cut off: its checksum does not match");
    let (covered, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let (version, rest) =
        covered.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(error!(
            Unsupported,
            "this is a snapshot of version {version}, newer than {VERSION}: update siltbox"
        ));
    }
    let is_intact = crc32(0, covered).to_le_bytes() == *checksum;
    let (length, rest) = rest.split_first_chunk().filter(|_| is_intact).ok_or_else(damaged)?;
    let (script, state) =
        rest.split_at_checked(u16::from_le_bytes(*length).into()).ok_or_else(damaged)?;
    Ok((str::from_utf8(script).map_err(|_| damaged())?, state))
}
