//! Every preset at 200x110, as a large terminal plays it: a tick and a picture, on one thread.
//! Arguments choose presets by their scene or their name.

use std::env;
use std::time::Instant;

use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::{Error, Preset, Rgb, SceneKind, Setup, Size, Storage, World};

const SCREEN: Size = Size::new(200, 110);
const SECONDS: usize = 10;

/// For each second of play, the mean milliseconds of a tick and of a picture.
fn time(setup: Setup, preset: &Preset) -> Result<Vec<[f64; 2]>, Error> {
    let mut world = World::new(setup, Storage::heap())?;
    world.load_preset(preset, &mut ())?;
    let (view, mut pixels) = (View::new(&world, SCREEN), vec![Rgb::BLACK; SCREEN.area()]);
    let mut painter = Painter::new(&setup, Frame::new(SCREEN), Storage::heap())?;
    let (machine, mut seconds) = (siltbox_tests::one_thread(), vec![[0.0; 2]; SECONDS]);
    for tick in 0..60 * SECONDS {
        let start = Instant::now();
        world.tick(&machine);
        let ticked = Instant::now();
        painter.prepare(&world, &view)?;
        painter.paint(&world, &view, 0, &mut pixels);
        for (sum, part) in seconds[tick / 60].iter_mut().zip([ticked - start, ticked.elapsed()]) {
            *sum += part.as_secs_f64() * 1e3 / 60.0;
        }
    }
    Ok(seconds)
}

fn main() -> Result<(), Error> {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("{:22} {:>7} {:>7} {:>7} {:>13}", "ms", "tick", "picture", "both", "worst second");
    for &scene in SceneKind::ALL {
        let setup = Setup::newest(scene).with_size(SCREEN);
        for preset in setup.presets() {
            if !wanted.is_empty()
                && !wanted.iter().any(|it| it == scene.name() || it == preset.name())
            {
                continue;
            }
            let seconds = time(setup, preset)?;
            let [tick, picture] =
                [0, 1].map(|part| seconds.iter().map(|it| it[part]).sum::<f64>() / SECONDS as f64);
            let worst = seconds.iter().map(|it| it[0] + it[1]).fold(0.0, f64::max);
            let (name, both) = (format!("{} {}", scene.name(), preset.name()), tick + picture);
            println!("{name:22} {tick:7.2} {picture:7.2} {both:7.2} {worst:13.2}");
        }
    }
    Ok(())
}
