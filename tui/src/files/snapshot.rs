//! Snapshot files, in the format of [`World::to_snapshot`]. Here the state is compressed later than
//! it is taken, and on several threads.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, CrcWriter};
use siltbox_core::replay::Player;
use siltbox_core::{Setup, World};

use super::state::State;
use super::unreadable;

/// How every snapshot starts, even one whose line ends were changed.
const MAGIC: &[u8] = b"\x89silt";

/// The bytes before the script, whose length is the last two.
const START_BYTES: usize = 14;

/// The thorough level more than halves the file of a plain world. On a busy world it gains 2% and
/// takes far longer, which for a state larger than this means seconds.
const LARGE_BYTES: usize = 32 << 20;
const THOROUGH: Compression = Compression::new(7);
const QUICK: Compression = Compression::new(3);

/// The largest world's state does not take so much even uncompressed.
const MAX_BYTES: u64 = 1 << 30;

/// Whether a file that starts with these bytes is meant to be a snapshot.
pub fn is_start(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A snapshot that has been taken, and is not compressed yet.
pub struct Snapshot {
    start: Vec<u8>,
    state: State,
}

impl Snapshot {
    pub fn of(world: &World<'_>) -> Self {
        Self { start: world.snapshot_start(), state: State::of(world) }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = CrcWriter::new(out);
        out.write_all(&self.start)?;
        let is_large = self.state.bytes() > LARGE_BYTES;
        self.state.deflate(&mut out, if is_large { QUICK } else { THOROUGH })?;
        let checksum = out.crc().sum();
        out.into_inner().write_all(&checksum.to_le_bytes())
    }
}

/// What a snapshot's first bytes say of its world. They are not checked.
pub fn setup(path: &Path) -> Option<Setup> {
    Some(*Player::new(&script(&mut File::open(path).ok()?)?).ok()?.setup())
}

fn script(source: &mut dyn Read) -> Option<String> {
    let mut start = [0; START_BYTES];
    source.read_exact(&mut start).ok().filter(|()| is_start(&start))?;
    io::read_to_string(source.take(u16::from_le_bytes(*start.last_chunk()?).into())).ok()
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
    if is_start(&bytes) {
        more(MAX_BYTES, &mut bytes)?;
    }
    let world = World::from_snapshot(&bytes).map_err(|error| error.message().to_owned())?;
    Ok((script(&mut bytes.as_slice()).unwrap_or_default(), world))
}
