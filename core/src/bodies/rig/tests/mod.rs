//! The rig against the laws that it claims to obey.

#[cfg(feature = "rules-2")]
mod commands;
#[cfg(feature = "rules-2")]
mod contacts;
#[cfg(feature = "rules-2")]
mod joints;
#[cfg(feature = "rules-2")]
mod presets;
mod released;
mod released_presets;
#[cfg(feature = "rules-2")]
mod turning;

use crate::bodies::testing::Seen;

#[path = "."]
mod rules_1 {
    use super::{crowd, kinetic, momentum, worst_overlap};
    const RULES: u32 = 1;
    mod laws;
}

#[cfg(feature = "rules-2")]
#[path = "."]
#[allow(clippy::duplicate_mod, reason = "the same tests run under each version")]
mod rules_2 {
    use super::{crowd, kinetic, momentum, worst_overlap};
    const RULES: u32 = 2;
    mod laws;
}

/// A workshop of 120 x 90 under rules 2, after a script.
#[cfg(feature = "rules-2")]
#[track_caller]
fn newer(script: &str) -> crate::World<'static> {
    let setup = crate::Setup::new(crate::SceneKind::Workshop).with_rules(2).with_seed(1);
    crate::testing::world_of(setup.with_size(crate::Size::new(120, 90)), script)
}

#[cfg(feature = "rules-2")]
#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "found {found}, expected {expected}");
}

fn kinetic(bodies: &[Seen]) -> f64 {
    bodies.iter().map(Seen::kinetic).sum()
}

fn momentum(bodies: &[Seen]) -> [f64; 2] {
    bodies.iter().fold([0.0; 2], |[x, y], it| [x + it.mass * it.vx, y + it.mass * it.vy])
}

fn worst_overlap(bodies: &[Seen]) -> f64 {
    let pairs =
        bodies.iter().enumerate().flat_map(|(i, a)| bodies[..i].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.radius + b.radius - a.distance(b)).fold(0.0, f64::max)
}

/// Unequal particles on a lattice, with velocities of up to `speed` each way.
fn crowd(count: u32, columns: u32, speed: u32) -> String {
    let line = |n: u32| {
        let draw = |salt: u32| f64::from(crate::math::mix(n * 4 + salt + 1) % 1000) / 1000.0;
        let [vx, vy] = [0, 1].map(|axis| (draw(axis) * 2.0 - 1.0) * f64::from(speed));
        let (x, y) = (f64::from(4 + n % columns * 6) + draw(0), 4 + n / columns * 6);
        let (radius, mass) = (0.5 + 2.0 * draw(2), 0.2 + 20.0 * draw(3));
        format!("particle {x} {y} radius {radius} mass {mass} velocity {vx} {vy}\n")
    };
    (0..count).map(line).collect()
}
