//! What the tests of spheres and particles share.

use super::Body;
use crate::World;
use crate::testing::fast;

/// A body in floats.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub radius: f64,
    pub mass: f64,
    pub length: f64,
    pub angle: f64,
    pub spin: f64,
}

impl Seen {
    pub fn speed(&self) -> f64 {
        self.vx.hypot(self.vy)
    }

    /// Of a uniform disc or box.
    pub fn inertia(&self) -> f64 {
        let square = self.radius.powi(2);
        self.mass
            * if self.length > 0.0 {
                self.length.powi(2) / 12.0 + square / 3.0
            } else {
                square / 2.0
            }
    }

    pub fn kinetic(&self) -> f64 {
        (self.mass * self.speed().powi(2) + self.inertia() * self.spin.powi(2)) / 2.0
    }

    pub fn distance(&self, other: &Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

pub fn seen(world: &World<'_>) -> Vec<Seen> {
    let mut bodies: Vec<Body> = vec![];
    #[cfg(feature = "workshop")]
    bodies.extend(world.workshop().into_iter().flat_map(|scene| scene.bodies()));
    #[cfg(feature = "spheres")]
    bodies.extend(world.spheres().into_iter().flat_map(|scene| scene.bodies()));
    let see =
        |Body {
             position: [x, y], velocity: [vx, vy], radius, mass, length, angle, spin, ..
         }| {
            let [x, y, vx, vy, radius, mass] = [x, y, vx, vy, radius, mass].map(|it| it.to_num());
            let [length, angle, spin] = [length, angle, spin].map(|it| it.to_num());
            Seen { x, y, vx, vy, radius, mass, length, angle, spin }
        };
    bodies.into_iter().map(see).collect()
}

/// The bodies after so many more ticks.
pub fn run(world: &mut World<'_>, ticks: u32) -> Vec<Seen> {
    let machine = fast();
    (0..ticks).for_each(|_| world.tick(&machine));
    seen(world)
}
