//! What the unit tests of all scenes share.

mod contract;
mod player;

pub use contract::{
    assert_exact, assert_exact_under, assert_refused, assert_sturdy, assert_sturdy_under,
};
pub use player::Player;

use crate::render::{Frame, Painter, View};
use crate::{
    Capacity, Error, Executor, Journal, Machine, Rgb, SceneKind, Setup, Size, Storage, World,
};

struct Rayon;

impl Executor for Rayon {
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}

/// The worst order that threads could produce, every time.
struct Backwards;

impl Executor for Backwards {
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        b();
        a();
    }
}

/// The tuned kernels with this processor's vector unit, on one thread.
pub fn fast() -> Machine<'static> {
    Machine::SERIAL.with_simd(fearless_simd::Level::new())
}

/// Every way to compute a tick, the plain loops first.
pub fn machines() -> [Machine<'static>; 5] {
    [
        Machine::PLAIN,
        Machine::SCALAR,
        Machine::SERIAL,
        fast().with_executor(&Backwards),
        fast().with_executor(&Rayon),
    ]
}

/// A world on the heap, after `script`.
#[track_caller]
pub fn world(scene: SceneKind, width: u32, height: u32, seed: u64, script: &str) -> World<'static> {
    world_of(Setup::new(scene).with_size(Size::new(width, height)).with_seed(seed), script)
}

/// The same for any rules.
#[track_caller]
pub fn world_of(setup: Setup, script: &str) -> World<'static> {
    let mut world = World::new(setup, Storage::heap()).unwrap();
    world.run(script, &fast()).unwrap();
    world
}

/// The lines that a world has accepted.
#[derive(Default)]
pub struct Tape(pub String);

impl Journal for Tape {
    fn command(&mut self, command: &dyn std::fmt::Display) {
        self.0 += &format!("{command}\n");
    }
}

pub fn saved(world: &World<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut |piece| bytes.extend_from_slice(piece));
    bytes
}

pub fn loaded(setup: Setup, mut bytes: &[u8]) -> Result<World<'static>, Error> {
    World::load(setup, Storage::heap(), &mut |piece| {
        std::io::Read::read_exact(&mut bytes, piece).is_ok()
    })
}

/// A picture made as unkindly as a caller may: in exactly the storage that the painter asks for,
/// which is dirty, as are the pixels, and from the last band to the first.
pub fn painted(world: &World<'_>, frame: Frame, mode: usize) -> Vec<Rgb> {
    let capacity = Capacity::NONE.with_spheres(5000);
    let mut words = vec![u64::MAX; Painter::storage_words(world.setup(), &frame, &capacity)];
    let mut painter =
        Painter::new(world.setup(), frame, Storage::borrowed(&mut words, capacity)).unwrap();
    let view = View { mode, ..View::new(world, frame.size) };
    let mut pixels = vec![Rgb::hex(0x12_3456); frame.size.area()];
    painter.prepare(world, &view).unwrap();
    let bands = pixels.chunks_mut((frame.band * frame.size.width) as usize);
    for (index, band) in bands.enumerate().rev() {
        painter.paint(world, &view, index as u32 * frame.band, band);
    }
    pixels
}

/// The whole picture of a world in one of its views.
pub fn picture(world: &World<'_>, size: Size, mode: usize) -> Vec<Rgb> {
    let mut view = View::new(world, size);
    view.mode = mode;
    let mut painter = Painter::new(world.setup(), Frame::new(size), Storage::heap()).unwrap();
    let mut pixels = vec![Rgb::BLACK; size.area()];
    painter.prepare(world, &view).unwrap();
    painter.paint(world, &view, 0, &mut pixels);
    pixels
}
