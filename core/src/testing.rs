//! What the unit tests of all scenes share.

use crate::render::{Frame, Painter, View};
use crate::{Executor, Machine, Rgb, SceneKind, Setup, Size, Storage, World};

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
pub fn machines() -> [Machine<'static>; 4] {
    [
        Machine::PLAIN,
        Machine::SERIAL,
        fast().with_executor(&Backwards),
        fast().with_executor(&Rayon),
    ]
}

/// A world on the heap, after `script`.
#[track_caller]
pub fn world(scene: SceneKind, width: u32, height: u32, seed: u64, script: &str) -> World<'static> {
    let setup = Setup::new(scene).with_size(Size::new(width, height)).with_seed(seed);
    let mut world = World::new(setup, Storage::heap()).unwrap();
    world.run(script, &fast()).unwrap();
    world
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
