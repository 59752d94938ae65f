//! Fish and sharks as swimming shapes: a body of rings, flat fins, and a wave that runs to the tail.

use bytemuck::{Pod, Zeroable};

use super::canvas::{Canvas, Skin};
use super::eye::{BITS, Corner, Eye};
use super::models::{FISH, FRY, Model, Ring, SHARK, SMALL_FISH};
use super::sun::{self, Shadows};
use crate::Rgb;
use crate::math::{Angle, mix};
use crate::ocean::arrow::{Arrow, Axes, UNIT, UNIT_BITS};
use crate::ocean::fish::{Fish, Shoals};
use crate::ocean::shark::Pose;

/// From the middle of a fish to its nose, give or take a sixth, and of a shark.
const FISH_SIZE: i32 = 7 << (BITS - 2);
const SHARK_SIZE: i32 = 11 << BITS;

/// Fish nearer than this are shown further off, and none nearer than half of it.
const SHYNESS: i32 = 16 << BITS;

/// Fish shrink away over so many units before they wrap around. They are a pixel long by then.
const VANISHING: i32 = 20;

/// Fish with a radius under so many samples get a simpler model, and then the simplest.
const SMALL: [i32; 2] = [26, 11];

/// The cosine and sine, in 256ths, of the eight places round a ring, from the top to the left.
const ROUND: [(i32, i32); 8] =
    [(256, 0), (181, 181), (0, 256), (-181, 181), (-256, 0), (-181, -181), (0, -256), (181, -181)];

/// A model in the water.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Animal {
    /// From the eye.
    at: Arrow,
    axes: Axes,
    size: i32,
    /// How far its tail is through a beat.
    beat: Angle,
    /// The sun that its scales throw at the eye, up to 255.
    glint: u16,
}

impl Animal {
    pub fn shark(pose: &Pose, eye: &Eye, now: u64) -> Self {
        let beat = Angle((now as u16).wrapping_mul(560).wrapping_add(pose.quirk() as u16));
        Self { at: eye.offset(pose.at), axes: pose.axes(), size: SHARK_SIZE, beat, glint: 0 }
    }

    fn fish(fish: &Fish, at: Arrow, size: i32, now: u64) -> Self {
        let quirk = mix(fish.id);
        let beat = Angle(
            (now as u16).wrapping_mul(2300 + (quirk >> 23) as u16).wrapping_add(quirk as u16),
        );
        let axes = Axes::along(fish.motion.polar().0);
        // A flank is a mirror, and flashes when it is square to the line between sun and eye.
        let halfway = (sun::DIRECTION - at.shrunk(2).polar().0).shrunk(1).polar().0;
        let square = (axes.left.dot(halfway) >> UNIT_BITS).abs() + (beat.sin().to_bits() >> 7);
        let glint =
            ((square - UNIT * 3 / 8) >> 5).clamp(0, 215) as u16 * (3 + (quirk >> 8 & 5) as u16) / 8;
        Self { at, axes, size, beat, glint }
    }

    /// A place in the model, in hundredths of `size`, as an offset from the eye.
    fn place(&self, model: &Model, x: i32, y: i32, z: i32) -> Arrow {
        // The head barely moves, and the wave grows toward the tail.
        let aft = 110 - x;
        let wave = (self.beat - Angle((aft * 200) as u16)).sin().to_bits() >> 8;
        let sway = ((((aft * aft) >> 6) + 60) * model.sway * wave) >> 14;
        let parts = Arrow::new(x << 4, (y << 4) + sway, z << 4);
        self.at + self.axes.place(parts.times((self.size * 41) >> 4).shrunk(12))
    }

    /// Hands over its triangles, with corners made from a place, a colour and a share of sun.
    fn trace(
        &self,
        model: &Model,
        corner: &dyn Fn(Arrow, [u8; 4]) -> Corner,
        triangle: &mut dyn FnMut([&Corner; 3], &Skin<'_>),
    ) {
        let light = self.axes.measure(sun::DIRECTION);
        let ring = |&Ring { x, z, height, width }: &Ring, corners: &mut [Corner; 8]| {
            for (side, slot) in corners[..model.sides].iter_mut().enumerate() {
                let around = side * ROUND.len() / model.sides;
                let (up, left) = ROUND[around];
                let facing = (light.z * up + light.y * left) >> UNIT_BITS;
                let sun =
                    (40 + facing.max(0) * 3 / 4 + ((i32::from(self.glint) * left.abs()) >> 8))
                        .min(255);
                let Rgb { r, g, b } = Rgb::hex(model.colors[around.min(ROUND.len() - around)]);
                let at = self.place(model, x, (width * left) >> 8, z + ((height * up) >> 8));
                *slot = corner(at, [r, g, b, sun as u8]);
            }
        };
        let mut rings = [[Corner::default(); 8]; 2];
        for (index, shape) in model.rings.iter().enumerate() {
            ring(shape, &mut rings[index % 2]);
            let (fore, aft) = (&rings[1 - index % 2], &rings[index % 2]);
            for side in (0..model.sides).filter(|_| index > 0) {
                let next = (side + 1) & (model.sides - 1);
                triangle([&fore[side], &fore[next], &aft[next]], &Skin::Body);
                triangle([&fore[side], &aft[next], &aft[side]], &Skin::Body);
            }
        }
        for &(color, points) in model.fins {
            let Rgb { r, g, b } = Rgb::hex(color);
            let is_paired = points.iter().any(|&[_, y, _]| y != 0);
            for &side in &[1, -1][..1 + usize::from(is_paired)] {
                let [a, b, c] = points.map(|[x, y, z]| {
                    corner(
                        self.place(model, x.into(), i32::from(y) * side, z.into()),
                        [r, g, b, 120],
                    )
                });
                triangle([&a, &b, &c], &Skin::Fin);
            }
        }
    }

    fn draw(&self, model: &Model, canvas: &mut Canvas<'_>) {
        let eye = canvas.eye;
        self.trace(model, &|at, values| eye.corner(at, values), &mut |corners, skin| {
            canvas.triangle(corners, skin);
        });
    }
}

/// Where a fish at an offset is shown: none swims through the diver's mask.
#[inline]
fn aside(at: Arrow) -> Arrow {
    if at.boxed(SHYNESS) != at {
        return at;
    }
    let (away, distance) = at.polar();
    at + away.stretched((SHYNESS - distance).max(0).pow(2) / (2 * SHYNESS))
}

/// Draws the sharks that reach the canvas.
pub fn draw_sharks(canvas: &mut Canvas<'_>, sharks: &[Animal]) {
    for shark in sharks {
        if canvas.eye.extent(shark.at, SHARK_SIZE * 5 / 4, canvas.clip.rows).is_some() {
            shark.draw(&SHARK, canvas);
        }
    }
}

/// Draws the fish that reach the canvas.
pub fn draw_fish(canvas: &mut Canvas<'_>, shoals: &Shoals<'_>, now: u64) {
    // Where two are equally near, the first stays, so the order must be one that is state.
    for fish in shoals.in_order() {
        let at = aside(canvas.eye.offset(fish.place()));
        let room = (shoals.sight() << BITS) - at.x.abs().max(at.y.abs());
        if let Some(extent) = canvas.eye.extent(at, FISH_SIZE * 3 / 2, canvas.clip.rows)
            && room > 0
        {
            let size = FISH_SIZE * (214 + (mix(!fish.id) & 63) as i32 * 4 / 3) / 256;
            let size = size * (room / VANISHING).min(256) / 256;
            let model =
                [&FISH, &SMALL_FISH, &FRY][SMALL.iter().filter(|&&small| extent < small).count()];
            Animal::fish(fish, at, size, now).draw(model, canvas);
        }
    }
}

/// Casts the shadows of all animals.
pub fn cast(shadows: &mut Shadows<'_>, eye: &Eye, shoals: &Shoals<'_>, sharks: &[Animal]) {
    let map = shadows.map;
    for shark in sharks.iter().filter(|shark| map.may_hold(shark.at, SHARK_SIZE)) {
        shark.trace(&SHARK, &|at, _| map.corner(at), &mut |corners, _| shadows.triangle(corners));
    }
    for fish in shoals.all() {
        let at = aside(eye.offset(fish.place()));
        if eye.is_in_range(at, 0) && map.may_hold(at, FISH_SIZE) {
            let half = fish.motion.polar().0.stretched(FISH_SIZE / 2);
            for (part, radius) in [(at + half, 4), (at, 3), (at - half, 5)] {
                shadows.blot(part, FISH_SIZE / radius);
            }
        }
    }
}
