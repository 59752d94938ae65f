//! What rollback costs: a clone and a snapshot of the first preset of each scene, beside a tick.

use std::hint::black_box;
use std::time::Instant;

use siltbox_core::{Machine, SceneKind, Setup, Storage, World};

/// The median of 31 runs, in milliseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [(); 31].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[15].as_secs_f64() * 1e3
}

fn main() -> Result<(), siltbox_core::Error> {
    println!("scene     size       tick   clone  snapshot  (ms)");
    for setup in SceneKind::ALL.iter().map(|&scene| Setup::newest(scene)) {
        let mut world = World::new(setup, Storage::heap())?;
        world.run(&format!("preset {}\ntick 600", setup.presets()[0].name()), &Machine::SERIAL)?;
        let (clone, snapshot) = (time(|| world.try_clone()), time(|| world.to_snapshot()));
        let tick = time(|| world.tick(&Machine::SERIAL));
        let (scene, size) = (setup.scene.name(), setup.size.to_string());
        println!("{scene:9} {size:8} {tick:6.3} {clone:7.3} {snapshot:9.3}");
    }
    Ok(())
}
