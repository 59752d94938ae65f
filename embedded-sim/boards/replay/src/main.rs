//! Plays a recording, and prints its state hash and the hashes of its pictures as it goes.
//!
//! It needs no standard library, so the same program runs on every processor. All that differs
//! is in `platform`: how the recording is read, and how text is written.

#![no_std]
#![no_main]

#[allow(unsafe_code, reason = "it calls what lies outside Rust")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "none", path = "semihosted.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
mod platform;

use core::fmt::{self, Write};

use siltbox_core::render::{Frame, Painter, Quality, View};
use siltbox_core::replay::Player;
use siltbox_core::{Capacity, Error, ErrorKind, Machine, Rgb, Size, Storage, World};
use xxhash_rust::xxh64::Xxh64;

/// Odd, so that no row is a whole number of vectors or words.
const PICTURE: Size = Size::new(61, 43);

const FRAMES: [Frame; 3] = [
    Frame::new(PICTURE),
    Frame::new(PICTURE).with_quality(Quality::Low),
    Frame::new(PICTURE).with_quality(Quality::Low).with_mono(true),
];

/// The ticks between two lines of hashes.
const PERIOD: u64 = 60;

const CAPACITY: Capacity = Capacity::NONE
    .with_copied_cells(8192)
    .with_cell_colors()
    .with_spheres(4000)
    .with_particles(1000)
    .with_beams(200)
    .with_hinges(400)
    .with_definitions(250)
    .with_walls(200)
    .with_springs(2000)
    .with_level_cells(65_536)
    .with_entities(2048)
    .with_fish(1000);

/// Within the 16 MB of the smallest machine.
struct Memory {
    script: [u8; 1 << 19],
    world: [u64; 3 << 19],
    painter: [u64; 1 << 17],
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        platform::write(text.as_bytes());
        Ok(())
    }
}

fn say(text: fmt::Arguments<'_>) {
    // The console takes any text.
    let _ = Console.write_fmt(text);
}

fn run() -> ! {
    static mut MEMORY: Memory = Memory { script: [0; _], world: [0; _], painter: [0; _] };
    let memory = &raw mut MEMORY;
    #[allow(unsafe_code, reason = "it is too large for the stack")]
    // SAFETY: the platform calls this once, and it never returns.
    let result = replay(unsafe { &mut *memory });
    platform::exit(result.inspect_err(|error| say(format_args!("{error}\n"))).is_ok())
}

fn replay(memory: &mut Memory) -> Result<(), Error> {
    let len = platform::read(&mut memory.script);
    let text = str::from_utf8(&memory.script[..len]).ok().filter(|_| len < memory.script.len());
    let unreadable = format_args!("the recording is too long, or not UTF-8");
    let mut player = Player::new(text.ok_or(Error::new(ErrorKind::Invalid, unreadable))?)?;
    let mut world = player.start(Storage::borrowed(&mut memory.world, CAPACITY))?;
    while player.tick(&mut world, &Machine::SERIAL, &mut ())? {
        if world.ticks().is_multiple_of(PERIOD) {
            report(&world, &mut memory.painter)?;
        }
    }
    report(&world, &mut memory.painter)
}

/// Prints the tick, the state's hash, and for each kind of frame one hash of all views.
fn report(world: &World<'_>, words: &mut [u64]) -> Result<(), Error> {
    say(format_args!("tick {} state {:016x} frames", world.ticks(), world.hash()));
    for frame in FRAMES {
        let mut painter = Painter::new(world.setup(), frame, Storage::borrowed(words, CAPACITY))?;
        let (mut view, mut pixels) = (View::new(world, PICTURE), [Rgb::BLACK; PICTURE.area()]);
        let mut hasher = Xxh64::new(0);
        for mode in 0..world.setup().scene.views().len() {
            view.mode = mode;
            painter.prepare(world, &view)?;
            painter.paint(world, &view, 0, &mut pixels);
            hasher.update(bytemuck::cast_slice(&pixels));
        }
        say(format_args!(" {:016x}", hasher.digest()));
    }
    say(format_args!("\n"));
    Ok(())
}

#[panic_handler]
fn panic(panic: &core::panic::PanicInfo<'_>) -> ! {
    say(format_args!("{panic}\n"));
    platform::exit(false)
}
