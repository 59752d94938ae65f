//! The sand's kernels on 1024x1024 cells. Throughput is in cell-ticks.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use siltbox_core::{Passes, SceneKind, Setup, Size, Storage, World};
use siltbox_tests::{Rayon, one_thread};

const SIZE: Size = Size::new(1024, 1024);

/// Cells that cannot move, at random temperatures, so that heat flows everywhere.
const MILD: &str = "rect stone 0 0 100% 100% temp 10\nrect steel 0 0 100% 100% percent 50 temp 90";
const FIERCE: &str =
    "rect stone 0 0 100% 100% temp 10\nrect steel 0 0 100% 100% percent 50 temp 900";

/// Level layers at one temperature.
const SETTLED: &str = "rect sand 0 75% 100% 25% temp 20\nrect water 0 50% 100% 25% temp 20\ntick 4";

fn sand(criterion: &mut Criterion) {
    let serial = one_thread();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads start");
    let mut group = criterion.benchmark_group("sand");
    group.sample_size(10);
    for (name, script, ticks, machine) in [
        ("churn", "preset churn", 200, serial),
        ("churn on two threads", "preset churn", 200, serial.with_executor(&Rayon)),
        ("settled", SETTLED, 200, serial),
        ("heat within 100 degrees", MILD, 50, serial),
        ("heat over 900 degrees", FIERCE, 20, serial),
    ] {
        let start = || {
            let setup = Setup::newest(SceneKind::Sand).without(Passes::ALL).with_size(SIZE);
            let mut world = World::new(setup, Storage::heap()).expect("it fits");
            world.run(script, &machine).expect("the script is valid");
            world
        };
        let run =
            |world: &mut World<'_>| pool.install(|| (0..ticks).for_each(|_| world.tick(&machine)));
        group.throughput(Throughput::Elements(ticks * SIZE.area() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(start, run, BatchSize::PerIteration);
        });
    }

    // What heat is measured against: a copy of a byte and a word for each cell.
    let (tags, words) = (vec![1_u8; SIZE.area()], vec![1_u32; SIZE.area()]);
    let (mut tags_copy, mut words_copy) = (tags.clone(), words.clone());
    group.throughput(Throughput::Elements(SIZE.area() as u64));
    group.bench_function("plain copy", |bencher| {
        bencher.iter(|| {
            black_box(&mut tags_copy).copy_from_slice(black_box(&tags));
            black_box(&mut words_copy).copy_from_slice(black_box(&words));
        });
    });
}

criterion_group!(benches, sand);
criterion_main!(benches);
