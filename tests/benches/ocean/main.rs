//! The speed of the ocean: ticks beside a plain float version, on threads, and pictures.
//!
//! The table comes first. Its rivals take turns, so that a busy machine slows both alike.

mod floats;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use floats::{Fish, Vector};
use siltbox_core::Cells;
use siltbox_core::ocean::Swimmer;
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::{Rgb, SceneKind, Setup, Size, Storage, World};
use siltbox_tests::{Rayon, one_thread};

/// The ticks before any is timed, and those that are.
const SETTLING: usize = 120;
const TIMED: usize = 120;

fn dive(script: &str) -> World<'static> {
    let mut world = World::new(Setup::new(SceneKind::Ocean).with_seed(1), Storage::heap()).unwrap();
    world.run(script, &one_thread()).unwrap();
    world
}

fn fish(world: &World<'_>) -> impl Iterator<Item = (Fish, Cells)> {
    world.ocean().unwrap().fish().map(|Swimmer { position, velocity: v, seabed, .. }| {
        let velocity = Vector(v.map(|part| part.to_num()));
        (Fish { at: Vector(position.map(|along| along.to_num())), velocity }, seabed)
    })
}

/// The mean number of fish in a fish's own cell, which is what the work depends on.
fn crowding(fish: impl Iterator<Item = Fish>) -> f64 {
    let mut cells = HashMap::<_, f64>::new();
    for Fish { at: Vector([x, y, _]), .. } in fish {
        *cells.entry([x, y].map(|along| (along / 10.0).floor() as i32)).or_default() += 1.0;
    }
    cells.values().map(|count| count * count).sum::<f64>() / cells.values().sum::<f64>()
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The lower quartile of each column of timings, in milliseconds.
fn typical<const N: usize>(mut rows: Vec<[Duration; N]>) -> [f64; N] {
    std::array::from_fn(|column| {
        rows.sort_by_key(|row| row[column]);
        rows[rows.len() / 4][column].as_secs_f64() * 1e3
    })
}

fn table() {
    println!("   fish  ms a tick  ns a fish  two threads  floats  ratio  fish a cell (floats)");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for count in [800, 20_000, 200_000] {
        let [mut world, mut twin] = [(); 2].map(|()| dive(&format!("fish {count}")));
        let as_high = |(Fish { at, velocity }, seabed): (Fish, Cells)| Fish {
            at: at + Vector([0.0, 0.0, floats::floor(at) - seabed.to_num::<f32>()]),
            velocity,
        };
        let mut peer = floats::Sea::new(fish(&world).map(as_high).collect());
        let threads = one_thread().with_executor(&Rayon);
        let mut rows = Vec::from_iter((0..SETTLING + TIMED).map(|_| {
            let sharks = world.ocean().unwrap().sharks();
            let sharks =
                Vec::from_iter(sharks.map(|shark| Vector(shark.position.map(|x| x.to_num()))));
            [
                time(|| world.tick(&one_thread())),
                pool.install(|| time(|| twin.tick(&threads))),
                time(|| peer.tick(&sharks)),
            ]
        }));
        assert_eq!(world.hash(), twin.hash());
        let [one, two, floats] = typical(rows.split_off(SETTLING));
        let (each, ratio) = (one * 1e6 / f64::from(count), floats / one);
        let (ours, theirs) =
            (crowding(fish(&world).map(|(fish, _)| fish)), crowding(peer.fish.into_iter()));
        println!(
            "{count:7} {one:10.3} {each:10.1} {two:12.3} {floats:7.2} {ratio:5.1}x  {ours:.1} ({theirs:.1})"
        );
    }
}

fn main() {
    // `cargo test` runs benchmarks too, without this argument.
    if std::env::args().any(|argument| argument == "--bench") {
        table();
    }
    let mut criterion = Criterion::default().configure_from_args();
    for count in [800, 20_000] {
        criterion.bench_function(&format!("ocean/tick/{count}"), |bencher| {
            let mut world = dive(&format!("fish {count}\ntick 60"));
            bencher.iter(|| world.tick(&one_thread()));
        });
    }
    for size in [Size::new(80, 48), Size::new(200, 110)] {
        // A busy moment: a shark in a shoal, over a reef.
        let world = dive("tick 170");
        let mut painter = Painter::new(world.setup(), Frame::new(size), Storage::heap()).unwrap();
        let (view, mut pixels) = (View::new(&world, size), vec![Rgb::BLACK; size.area()]);
        criterion.bench_function(&format!("ocean/frame/{size}"), |bencher| {
            bencher.iter(|| {
                painter.prepare(&world, &view).unwrap();
                painter.paint(&world, &view, 0, black_box(&mut pixels));
            });
        });
    }
    criterion.final_summary();
}
