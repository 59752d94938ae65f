//! The peer: the same grid and the same rules as one would first write them, in `f32`.
//!
//! It has a floor of its own with the same three octaves, and is told where the sharks are.

use std::ops::{Add, Mul, Sub};

const VISION: f32 = 5.0;
const CELL: f32 = 2.0 * VISION;
const STEERING: f32 = 7.0;
const TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Default)]
pub struct Vector(pub [f32; 3]);

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([a + x, b + y, c + z])
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([a - x, b - y, c - z])
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self([self.0[0] * by, self.0[1] * by, self.0[2] * by])
    }
}

impl Vector {
    fn dot(self, Self([x, y, z]): Self) -> f32 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    fn cross(self, Self([x, y, z]): Self) -> Self {
        let Self([a, b, c]) = self;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    fn direction(self) -> Self {
        self * (1.0 / self.dot(self).sqrt().max(1e-6))
    }

    fn limited(self, least: f32, most: f32) -> Self {
        let length = self.dot(self).sqrt().max(1e-6);
        self * (length.clamp(least, most) / length)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Fish {
    pub at: Vector,
    pub velocity: Vector,
}

pub struct Sea {
    pub fish: Vec<Fish>,
    sorted: Vec<Fish>,
    starts: Vec<u32>,
    cells: i32,
    ticks: u32,
}

fn perlin(layer: u32, x: f32, y: f32) -> f32 {
    // Shifted to where a cast rounds down: without SSE4.1, `floor` is a call.
    let (x, y) = (x + 512.0, y + 512.0);
    let (column, row) = (x as i32, y as i32);
    let (u, v) = (x - column as f32, y - row as f32);
    let corner = |dx: i32, dy: i32| {
        let place = ((column + dx) | (row + dy) << 12) as u32 ^ layer << 28;
        let bits = place.wrapping_mul(0x9e37_79b1);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b) >> 16;
        (f32::from(bits as i8) * (u - dx as f32) + f32::from((bits >> 8) as i8) * (v - dy as f32))
            / 128.0
    };
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    blend(blend(corner(0, 0), corner(1, 0), u), blend(corner(0, 1), corner(1, 1), u), v)
}

pub fn floor(Vector([x, y, _]): Vector) -> f32 {
    let octave = |layer, side: f32, height| perlin(layer, x / side, y / side) * height;
    octave(0, 128.0, 42.0) + octave(1, 64.0, 17.0) + octave(2, 32.0, 7.0) - 88.0
}

/// Tests only the one of the 26 rays that points most nearly at the shark, as siltbox does.
fn fear(heading: Vector, offset: Vector) -> Vector {
    let square = offset.dot(offset);
    if square > 60.0 * 60.0 {
        return Vector::default();
    }
    let left = Vector([-heading.0[1], heading.0[0], 0.0]).direction();
    let [x, y, z] = [heading, left, heading.cross(left)].map(|axis| offset.dot(axis).abs());
    let edge = (x + y + z - x.min(y).min(z)) / 2_f32.sqrt();
    let along = x.max(y).max(z).max(edge).max((x + y + z) / 3_f32.sqrt());
    if square - along.min(50.0) * (2.0 * along - along.min(50.0)) > 10.0 * 10.0 {
        return Vector::default();
    }
    offset.direction() * (-STEERING * ((60.0 - square.sqrt()) / 50.0).min(1.0).powi(6))
}

impl Sea {
    pub fn new(fish: Vec<Fish>) -> Self {
        let cells = (fish.len() * 13 / 100).isqrt().max(26);
        let starts = vec![0; cells * cells + 2];
        Self { sorted: fish.clone(), fish, starts, cells: cells as i32, ticks: 0 }
    }

    fn sort(&mut self) {
        let (cells, half) = (self.cells, self.cells as f32 * VISION);
        let along = |x: f32| (((x + half) / CELL) as i32).min(cells - 1);
        let cell = |fish: &Fish| (along(fish.at.0[1]) * cells + along(fish.at.0[0])) as usize;
        self.starts.fill(0);
        self.fish.iter().for_each(|fish| self.starts[cell(fish) + 2] += 1);
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        for fish in &self.fish {
            let cursor = &mut self.starts[cell(fish) + 1];
            self.sorted[*cursor as usize] = *fish;
            *cursor += 1;
        }
    }

    /// Separation, alignment and cohesion.
    fn shoaling(&self, fish: &Fish, heading: Vector, whim: f32) -> Vector {
        let side = self.cells as f32 * CELL;
        // The two nearest cells along an axis, each with the shift that takes us round the box.
        let nearest = |x: f32| {
            let after = ((x + side / 2.0 + VISION) / CELL) as i32;
            [after - 1, after].map(|cell| match cell {
                ..0 => (cell + self.cells, side),
                _ if cell >= self.cells => (cell - self.cells, -side),
                _ => (cell, 0.0),
            })
        };
        let [mut offsets, mut crowding, mut common] = [Vector::default(); 3];
        for (row, y) in nearest(fish.at.0[1]) {
            for (column, x) in nearest(fish.at.0[0]) {
                let (cell, from) =
                    ((row * self.cells + column) as usize, fish.at + Vector([x, y, 0.0]));
                for other in
                    &self.sorted[self.starts[cell] as usize..self.starts[cell + 1] as usize]
                {
                    let offset = other.at - from;
                    let square = offset.dot(offset);
                    if square <= VISION * VISION
                        && offset.dot(heading).min(0.0).powi(2) <= 0.64 * square
                    {
                        offsets = offsets + offset;
                        crowding = crowding + offset * (1.0 - square / 19.1).max(0.0).powi(2);
                        common = common + other.velocity;
                    }
                }
            }
        }
        let course = common.direction();
        let course = course + Vector([-course.0[1], course.0[0], 0.0]) * whim;
        (crowding * -5.7).limited(0.0, STEERING) * 1.7
            + ((course * 9.0 - fish.velocity) * 2.0).limited(0.0, STEERING) * 1.3
            + (offsets * 0.1875).limited(0.0, STEERING) * 1.5
    }

    pub fn tick(&mut self, sharks: &[Vector]) {
        self.sort();
        let swing = |rate: f32| (self.ticks as f32 * rate / 65536.0 * std::f32::consts::TAU).sin();
        let (whim, side) = ((swing(41.0) + swing(23.0)) / -14.0, self.cells as f32 * CELL);
        let wrap =
            |x: f32| if (-side..side).contains(&(2.0 * x)) { x } else { x - side.copysign(x) };
        for slot in 0..self.sorted.len() {
            let fish = &self.sorted[slot];
            let heading = fish.velocity.direction();
            let mut force = self.shoaling(fish, heading, whim);

            let Vector([x, y, z]) = fish.at + fish.velocity * TICK;
            let floor = floor(Vector([wrap(x), wrap(y), z]));
            let at = Vector([wrap(x), wrap(y), z.max(floor + 1.5).min(-1.5)]);
            let highest = (floor + 55.0).min(-6.0) - 3.0;
            let outside = (floor + 15.0 - at.0[2]).max(0.0) - (at.0[2] - highest).max(0.0);
            force.0[2] += outside.clamp(-STEERING, STEERING);
            force.0[2] -= (fish.velocity.0[2] / 2.0).clamp(-STEERING, STEERING);
            for &shark in sharks {
                force = force + fear(heading, shark - at) * 10.0;
            }
            self.fish[slot] =
                Fish { at, velocity: (fish.velocity + force * TICK).limited(2.0, 24.0) };
        }
        self.ticks += 1;
    }
}
