//! Snapshot files: a world's whole state, compressed. One that is not intact is never loaded.
//!
//! In order: the magic bytes; the version and the length of a script, as 16 bits each; that
//! script, which has the world's header and its hash; the state, deflated; and the CRC-32 of all
//! that. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, Crc, CrcWriter};
use siltbox_core::replay::{Player, Recorder};
use siltbox_core::{Error, Setup, World};

use super::state::{State, inflate};
use super::unreadable;

/// No text starts with the first byte, and a transfer that changes line ends spoils the last two.
const MAGIC: &[u8; 10] = b"\x89siltbox\r\n";

const VERSION: u16 = 1;

/// The thorough level more than halves the file of a plain world. On a busy world it gains 2% and
/// takes far longer, which for a state larger than this means seconds.
const LARGE_BYTES: usize = 32 << 20;
const THOROUGH: Compression = Compression::new(7);
const QUICK: Compression = Compression::new(3);

/// The largest world's state does not take so much even uncompressed.
const MAX_BYTES: u64 = 1 << 30;

const DAMAGED: &str = "the snapshot is damaged or cut off: its checksum does not match";

/// Whether a file that starts with these bytes is meant to be a snapshot.
pub fn is_start(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..5])
}

/// A snapshot that has been taken, and is not compressed yet.
pub struct Snapshot {
    script: String,
    state: State,
}

impl Snapshot {
    pub fn of(world: &World<'_>) -> Self {
        let script = Recorder::new(String::new(), world.setup()).finish(world);
        Self { script: script.expect("memory takes any text"), state: State::of(world) }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = CrcWriter::new(out);
        let length = self.script.len() as u16;
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes()].concat())?;
        out.write_all(self.script.as_bytes())?;
        let is_large = self.state.bytes() > LARGE_BYTES;
        self.state.deflate(&mut out, if is_large { QUICK } else { THOROUGH })?;
        let checksum = out.crc().sum();
        out.into_inner().write_all(&checksum.to_le_bytes())
    }
}

/// What a snapshot's first bytes say of its world. They are not checked.
pub fn setup(path: &Path) -> Option<Setup> {
    let (mut file, mut start) = (File::open(path).ok()?, [0; MAGIC.len() + 4]);
    file.read_exact(&mut start).ok().filter(|()| is_start(&start))?;
    let mut script = vec![0; u16::from_le_bytes(*start.last_chunk()?).into()];
    file.read_exact(&mut script).ok()?;
    Some(*Player::new(str::from_utf8(&script).ok()?).ok()?.setup())
}

/// The world in a file, or the reason why there is none.
pub fn open(path: &Path) -> Result<World<'static>, String> {
    let mut file = File::open(path).map_err(unreadable)?;
    read(&mut file).map(|(_, world)| world)
}

/// A snapshot's script and its world, or the reason why it is refused.
pub fn read(source: &mut dyn Read) -> Result<(String, World<'static>), String> {
    let mut bytes = Vec::new();
    let mut more = |count, bytes: &mut Vec<u8>| {
        let read = source.take(count).read_to_end(bytes);
        read.map_err(unreadable)
    };
    more(MAGIC.len() as u64, &mut bytes)?;
    if !is_start(&bytes) {
        return Err("this is not a snapshot, as `--save` writes them".into());
    }
    more(MAX_BYTES, &mut bytes)?;
    let (script, state) = parts(&bytes)?;
    let load = || {
        let mut player = Player::new(script)?;
        let mut world = inflate(*player.setup(), state)?;
        player.step(&mut world, &mut ())?;
        Ok(world)
    };
    load().map(|world| (script.into(), world)).map_err(|error: Error| error.message().into())
}

fn parts(bytes: &[u8]) -> Result<(&str, &[u8]), String> {
    let (covered, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
    let (version, rest) =
        covered.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(DAMAGED)?;
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "this is a snapshot of version {version}, newer than {VERSION}: update siltbox"
        ));
    }
    let mut crc = Crc::new();
    crc.update(covered);
    let (length, rest) =
        rest.split_first_chunk().filter(|_| crc.sum().to_le_bytes() == *checksum).ok_or(DAMAGED)?;
    let (script, state) =
        rest.split_at_checked(u16::from_le_bytes(*length).into()).ok_or(DAMAGED)?;
    Ok((str::from_utf8(script).map_err(|_| DAMAGED)?, state))
}

/// A world with the same state, which goes on by itself.
pub fn copy(world: &World<'_>) -> Result<World<'static>, Error> {
    State::of(world).world()
}
