//! The workshop under rules 2. With `--features rapier`, rapier2d runs the same bodies.

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use siltbox_core::{SceneKind, Setup, Size, Storage, World};
use siltbox_tests::one_thread;

/// A pile is timed from when most of it has landed, and is awake throughout.
const FALLING: u64 = 120;
const TICKS: u64 = 180;

/// The bodies of a pile lie in so many rows.
const DEEP: u32 = 25;

fn world(size: Size, script: &str) -> World<'static> {
    let setup = Setup::new(SceneKind::Workshop).with_rules(2).with_size(size);
    let mut world = World::new(setup, Storage::heap()).expect("the size is allowed");
    world.run(script, &one_thread()).expect("the script is valid");
    world
}

/// Bodies of one density and many sizes, of which so many in ten are boxes.
fn pile(count: u32, boxes: u32, restitution: f32) -> World<'static> {
    let columns = count / DEEP;
    let body = |n: u32| {
        let draw = |salt: u32| {
            let mixed = (4 * n + salt + 1).wrapping_mul(0x9e37_79b9);
            f64::from((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 22) / 1024.0
        };
        let x =
            2.0 + f64::from(3 * (n % columns)) + 0.8 * f64::from(n / columns % 2) + 0.3 * draw(0);
        let (y, half) = (f64::from(98 - 3 * (n / columns)), 0.8 + 0.45 * draw(1));
        if draw(2) * 10.0 >= f64::from(boxes) {
            return format!("particle {x:.4} {y} radius {half:.4} mass auto\n");
        }
        let (left, right, thickness) = (x - half, x + half, 1.2 + 0.8 * draw(3));
        format!("beam {left:.4} {y} {right:.4} {} thickness {thickness:.4} mass auto\n", y + 0.25)
    };
    let bodies: String = (0..count).map(body).collect();
    world(Size::new(3 * columns + 3, 100), &format!("restitution {restitution}\n{bodies}"))
}

/// The throughput is in body-ticks.
fn piles(criterion: &mut Criterion) {
    let (mut group, machine) = (criterion.benchmark_group("pile"), one_thread());
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, count, boxes, restitution) in [
        ("1000 mixed", 1000, 5, 0.0),
        ("1000 mixed, bouncy", 1000, 5, 0.5),
        ("1000 discs", 1000, 0, 0.0),
        ("1000 boxes", 1000, 10, 0.0),
        ("200 mixed", 200, 5, 0.0),
        ("5000 mixed", 5000, 5, 0.0),
        ("20000 mixed", 20_000, 5, 0.0),
    ] {
        group.throughput(Throughput::Elements(u64::from(count) * TICKS));
        let landed = || {
            let mut world = pile(count, boxes, restitution);
            (0..FALLING).for_each(|_| world.tick(&machine));
            world
        };
        let run = |mut world: World<'_>| {
            (0..TICKS).for_each(|_| world.tick(&machine));
            assert!(!world.is_asleep(), "a pile that sleeps costs nothing");
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched(landed, run, BatchSize::PerIteration);
        });
        #[cfg(feature = "rapier")]
        group.bench_function(format!("{name}, rapier2d"), |bencher| {
            let landed = || {
                let mut world = in_rapier(&pile(count, boxes, restitution), restitution);
                (0..FALLING).for_each(|_| world.step());
                world
            };
            let run =
                |mut world: rapier::prelude::PhysicsWorld| (0..TICKS).for_each(|_| world.step());
            bencher.iter_batched(landed, run, BatchSize::PerIteration);
        });
    }
}

/// The same bodies in the same box, with the same friction and rapier's own settings.
#[cfg(feature = "rapier")]
fn in_rapier(pile: &World<'_>, restitution: f32) -> rapier::prelude::PhysicsWorld {
    use rapier::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 20.0);
    let Size { width, height } = pile.setup().size;
    let half = Vector::new(width as f32, height as f32) / 2.0;
    for (x, y) in [(-1.0, 1.0), (3.0, 1.0), (1.0, -1.0), (1.0, 3.0)] {
        let side = ColliderBuilder::cuboid(half.x, half.y).translation(half * Vector::new(x, y));
        world.insert_collider(side.friction(0.5).restitution(restitution), None);
    }
    for body in pile.workshop().expect("it is a workshop").bodies() {
        let [x, y] = body.position.map(|part| part.to_num());
        let shape = match body.is_beam() {
            true => {
                ColliderBuilder::cuboid(body.length.to_num::<f32>() / 2.0, body.radius.to_num())
            }
            false => ColliderBuilder::ball(body.radius.to_num()),
        };
        let placed = RigidBodyBuilder::dynamic().translation(Vector::new(x, y));
        world.insert(
            placed.rotation(body.angle.to_num()).can_sleep(false),
            shape.friction(0.5).restitution(restitution),
        );
    }
    world
}

/// The first ten seconds of each preset.
fn presets(criterion: &mut Criterion) {
    let (mut group, machine) = (criterion.benchmark_group("preset"), one_thread());
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(600));
    for name in Setup::new(SceneKind::Workshop).with_rules(2).presets().iter().map(|it| it.name()) {
        let load = || world(Size::new(160, 90), &format!("preset {name}"));
        let run = |mut world: World<'_>| (0..600).for_each(|_| world.tick(&machine));
        group.bench_function(name, |bencher| {
            bencher.iter_batched(load, run, BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, piles, presets);
criterion_main!(benches);
