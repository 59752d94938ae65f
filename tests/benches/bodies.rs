//! The spheres and the workshop. With `--features rapier`, rapier2d runs the first pile too.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::{Rgb, SceneKind, Setup, Size, Storage, World};
use siltbox_tests::{Rayon, one_thread};

/// The ticks in which a fresh lattice collapses and settles.
const TICKS: u64 = 600;

fn world(scene: SceneKind, width: u32, height: u32, script: &str) -> World<'static> {
    let setup = Setup::new(scene).with_size(Size::new(width, height));
    let mut world = World::new(setup, Storage::heap()).expect("the size is allowed");
    world.run(script, &one_thread()).expect("the script is valid");
    world
}

fn pile(width: u32, height: u32, count: u64) -> World<'static> {
    world(SceneKind::Spheres, width, height, &format!("fill {count}"))
}

/// The first ten seconds of a pile. The throughput is in sphere-ticks.
fn collapse(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("collapse");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let (one, all) = (one_thread(), one_thread().with_executor(&Rayon));
    for (name, width, height, count, machine) in [
        ("10k", 120, 120, 10_000, one),
        ("100k, as deep", 1200, 120, 100_000, one),
        ("100k, 260 deep", 340, 340, 100_000, one),
        ("100k, 260 deep, all threads", 340, 340, 100_000, all),
    ] {
        // From inside the pool, as the binary does it.
        let run =
            |mut world: World<'_>| rayon::scope(|_| (0..TICKS).for_each(|_| world.tick(&machine)));
        group.throughput(Throughput::Elements(count * TICKS)).bench_function(name, |bencher| {
            bencher.iter_batched(|| pile(width, height, count), run, BatchSize::PerIteration);
        });
    }
    #[cfg(feature = "rapier")]
    group.throughput(Throughput::Elements(10_000 * TICKS)).bench_function(
        "10k, rapier2d",
        |bencher| {
            let run =
                |mut world: rapier::prelude::PhysicsWorld| (0..TICKS).for_each(|_| world.step());
            bencher.iter_batched(
                || in_rapier(&pile(120, 120, 10_000)),
                run,
                BatchSize::PerIteration,
            );
        },
    );
}

/// The same spheres in the same box, without friction or spin.
#[cfg(feature = "rapier")]
fn in_rapier(pile: &World<'_>) -> rapier::prelude::PhysicsWorld {
    use rapier::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 20.0);
    let Size { width, height } = pile.setup().size;
    let half = Vector::new(width as f32, height as f32) / 2.0;
    for (x, y) in [(-1.0, 1.0), (3.0, 1.0), (1.0, -1.0), (1.0, 3.0)] {
        let side = ColliderBuilder::cuboid(half.x, half.y).translation(half * Vector::new(x, y));
        world.insert_collider(side.friction(0.0), None);
    }
    for sphere in pile.spheres().expect("it is a pile of spheres").bodies() {
        let [x, y] = sphere.position.map(|part| part.to_num());
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(x, y)).lock_rotations();
        world.insert(body, ColliderBuilder::ball(0.5).friction(0.0));
    }
    world
}

/// A tick of 2,000 spheres that have settled.
fn broad_phases(criterion: &mut Criterion) {
    let (mut group, machine) = (criterion.benchmark_group("broad phase"), one_thread());
    for phase in ["grid", "quadtree", "brute"] {
        let script = format!("fill 2000\ntick {TICKS}\nbroadphase {phase}");
        let mut world = world(SceneKind::Spheres, 60, 60, &script);
        group.bench_function(phase, |bencher| bencher.iter(|| world.tick(&machine)));
    }
}

/// The first second of each of the workshop's presets.
fn workshop(criterion: &mut Criterion) {
    let (mut group, machine) = (criterion.benchmark_group("workshop"), one_thread());
    for name in SceneKind::Workshop.presets().iter().map(|preset| preset.name()) {
        let load = || world(SceneKind::Workshop, 160, 90, &format!("preset {name}"));
        let run = |mut world: World<'_>| (0..60).for_each(|_| world.tick(&machine));
        group.bench_function(name, |bencher| {
            bencher.iter_batched(load, run, BatchSize::PerIteration);
        });
    }
}

/// A picture of 10,000 spheres, as specks and as shaded balls.
fn painting(criterion: &mut Criterion) {
    let (mut group, world) = (criterion.benchmark_group("paint spheres"), pile(120, 120, 10_000));
    for size in [Size::new(120, 120), Size::new(720, 720)] {
        let (view, mut pixels) = (View::new(&world, size), vec![Rgb::BLACK; size.area()]);
        let painter = Painter::new(world.setup(), Frame::new(size), Storage::heap());
        let mut painter = painter.expect("the size is allowed");
        group.bench_function(size.to_string(), |bencher| {
            bencher.iter(|| painter.paint(&world, &view, 0, black_box(&mut pixels)));
        });
    }
}

criterion_group!(benches, collapse, broad_phases, workshop, painting);
criterion_main!(benches);
