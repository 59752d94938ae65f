//! A frame of the dungeon at 200x110 on one thread, which is to take under 4 ms.

use criterion::Criterion;
use siltbox_core::render::{Frame, Painter, Quality, View};
use siltbox_core::{Machine, Rgb, SceneKind, Setup, Size, Storage, World};

const SIZE: Size = Size::new(200, 110);

/// Keys of the campaign: at the start, at the edge of the pool, and facing a wall.
const WALKS: [(&str, &str); 3] = [
    ("hall", "forward"),
    ("water", "forward forward forward open forward forward"),
    ("wall", "left"),
];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("dungeon frame");
    for (name, keys) in WALKS {
        let mut world = World::new(Setup::new(SceneKind::Dungeon), Storage::heap()).unwrap();
        let walk: String = keys.split(' ').map(|key| format!("press {key}\ntick 45\n")).collect();
        world.run(&format!("preset campaign\n{walk}"), &Machine::SERIAL).unwrap();
        for quality in [Quality::High, Quality::Low] {
            let frame = Frame::new(SIZE).with_quality(quality);
            let mut painter = Painter::new(world.setup(), frame, Storage::heap()).unwrap();
            let (view, mut pixels) = (View::new(&world, SIZE), vec![Rgb::BLACK; SIZE.area()]);
            group.bench_function(format!("{name}, {quality:?}"), |bencher| {
                bencher.iter(|| {
                    painter.prepare(&world, &view).unwrap();
                    painter.paint(&world, &view, 0, std::hint::black_box(&mut pixels));
                });
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
