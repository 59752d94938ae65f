//! Seaweed, corals and sponges: two crossed billboards each, swaying in the current.

use bytemuck::{Pod, Zeroable};

use super::canvas::{Canvas, Skin};
use super::eye::{BITS, Corner, Eye};
use super::sun::Shadows;
use super::texture::Texture;
use crate::Rgb;
use crate::math::{Angle, Vec3};
use crate::ocean::arrow::Arrow;
use crate::ocean::chunk::{PLOTS, PlantKind, SIDE, Sea};
use crate::ocean::seabed::{DEEPEST, HIGHEST};

/// How a kind of plant looks. Lengths are in tenths of a unit.
struct Habit {
    width: i32,
    height: i32,
    /// How far its top sways.
    sway: i32,
    /// The billboards bend at so many heights.
    joints: i32,
    /// From dark to light, for each of its varieties.
    colors: [[u32; 16]; 4],
}

/// The steps between each dark colour and its light one, with the bytes in a sample's order.
const fn ramps(ends: [[u32; 2]; 4]) -> [[u32; 16]; 4] {
    let (mut ramps, mut index) = ([[0; 16]; 4], 0);
    while index < 64 {
        let [dark, light] = ends[index / 16];
        let Rgb { r, g, b } = Rgb::hex(dark).mix(Rgb::hex(light), index as u32 % 16 * 17);
        ramps[index / 16][index % 16] = u32::from_le_bytes([r, g, b, 0]);
        index += 1;
    }
    ramps
}

/// In the order of [`PlantKind::ALL`].
static HABITS: [Habit; 6] = [
    Habit {
        width: 80,
        height: 340,
        sway: 36,
        joints: 5,
        colors: ramps([
            [0x14381c, 0x8cc83c],
            [0x203814, 0xc0c040],
            [0x0e3424, 0x50c060],
            [0x14381c, 0x78b434],
        ]),
    },
    Habit {
        width: 80,
        height: 90,
        sway: 14,
        joints: 2,
        colors: ramps([
            [0x0c3820, 0x58d868],
            [0x143c18, 0xa0d848],
            [0x083828, 0x38c890],
            [0x481828, 0xe86878],
        ]),
    },
    Habit {
        width: 105,
        height: 90,
        sway: 2,
        joints: 1,
        colors: ramps([
            [0x902030, 0xff9890],
            [0x983810, 0xffb850],
            [0x582880, 0xe0a8ff],
            [0x982050, 0xff88b8],
        ]),
    },
    Habit {
        width: 125,
        height: 115,
        sway: 8,
        joints: 1,
        colors: ramps([
            [0x801018, 0xff5038],
            [0x581878, 0xd858e8],
            [0x904008, 0xffa828],
            [0x881038, 0xff5080],
        ]),
    },
    Habit {
        width: 90,
        height: 72,
        sway: 1,
        joints: 1,
        colors: ramps([
            [0x583018, 0xf8c070],
            [0x284828, 0xb0e088],
            [0x602838, 0xf898a0],
            [0x383060, 0xa8a0f0],
        ]),
    },
    Habit {
        width: 70,
        height: 90,
        sway: 3,
        joints: 1,
        colors: ramps([
            [0x582808, 0xffd030],
            [0x301050, 0xb868f8],
            [0x581408, 0xff7828],
            [0x582808, 0xf8e058],
        ]),
    },
];

/// No plant is taller, or reaches further from its stem.
const TALLEST: i32 = 46 << BITS;
const WIDEST: i32 = 12 << BITS;

/// Plants are rooted this deep, so that none floats over a coarse mesh or a slope.
const ROOT: i32 = 1 << BITS;

/// A plant gets a joint for so many samples of its radius.
const JOINT: i32 = 8;

/// A plant in view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Billboard {
    root: Arrow,
    rotation: Angle,
    kind: u8,
    looks: u8,
}

/// The most plants that are listed for an eye that sees so many units: all that fit a quarter of
/// the square around it.
pub const fn most(sight: i32) -> usize {
    (sight * PLOTS / SIDE + 1).pow(2) as usize
}

/// The plants that may be in view.
pub fn in_view(eye: &Eye, sea: Sea) -> impl Iterator<Item = Billboard> {
    let bed = sea.bed();
    let may_see = move |at: crate::math::Vec2, radius| {
        let deepest = eye.offset(Vec3::new(at.x, at.y, (DEEPEST as i16).into()));
        eye.may_see(deepest, ((HIGHEST - DEEPEST) << BITS) + TALLEST, radius)
    };
    sea.chunks()
        .filter(move |chunk| may_see(chunk.centre, (SIDE * 3 / 4) << BITS))
        .flat_map(move |chunk| chunk.plants(bed, move |at| may_see(at, WIDEST)))
        .map(move |plant| {
            let root = eye.offset(Vec3::new(plant.at.x, plant.at.y, bed.sound(plant.at)));
            let root = Arrow { z: root.z - ROOT, ..root };
            Billboard { root, rotation: plant.rotation, kind: plant.kind as u8, looks: plant.looks }
        })
        .filter(|plant| eye.may_see(plant.root, TALLEST, WIDEST))
}

impl Billboard {
    fn habit(&self) -> &'static Habit {
        &HABITS[usize::from(self.kind)]
    }

    /// One of its habit's lengths, at its own size: from 60% to 130%.
    fn grown(&self, tenths: i32) -> i32 {
        (tenths * (246 + i32::from(self.looks >> 2) * 9 / 2)) >> 4
    }

    pub fn cast(&self, shadows: &mut Shadows<'_>) {
        let Habit { width, height, .. } = *self.habit();
        let rise = self.grown(height).min(8 << BITS) / 2;
        shadows.blot(self.root + Arrow::new(0, 0, rise + ROOT), self.grown(width) * 5 / 16);
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, sprites: &[u8], now: u64) {
        let (habit, eye) = (self.habit(), canvas.eye);
        let (width, height) = (self.grown(habit.width), self.grown(habit.height));
        let middle = self.root + Arrow::new(0, 0, height / 2);
        let radius = (width + height) * 7 / 16;
        let Some(extent) = eye.extent(middle, radius, canvas.clip.rows) else { return };
        let joints = habit.joints.min(1 + extent / JOINT);
        let texels = sprites.len() / PlantKind::ALL.len();
        let sprite = Texture::new(&sprites[usize::from(self.kind) * texels..][..texels]);
        let skin = Skin::Sprite(sprite, &habit.colors[usize::from(self.looks & 3)]);

        // A wave every five seconds, which travels along x and up the stem.
        let place = eye.world.x.wrapping_add(self.root.x);
        let phase = (now as i32).wrapping_mul(218).wrapping_sub(place.wrapping_mul(3));
        let phase = Angle(phase as u16) + Angle(self.rotation.0 / 6);
        let level = |joint: i32| {
            let share = joint * 255 / joints;
            let wave = (phase - Angle((share * height / 64) as u16)).sin().to_bits() >> 8;
            let sway = (((self.grown(habit.sway) * share) >> 8) * wave) >> 8;
            let stem = self.root + Arrow::new(sway / 2, sway, (height * share) >> 8);
            [self.rotation, self.rotation + Angle::QUARTER].map(|angle| {
                let across = Arrow::new(angle.cos().to_bits(), angle.sin().to_bits(), 0);
                let half = across.times(width).shrunk(17);
                let values = |u| [u, share as u8, 70 + (share / 2) as u8, 0];
                [eye.corner(stem - half, values(0)), eye.corner(stem + half, values(255))]
            })
        };
        let mut below: [[Corner; 2]; 2] = level(0);
        for joint in 1..=joints {
            let above = level(joint);
            for ([a, b], [d, c]) in below.iter().zip(&above) {
                canvas.quad([a, b, c, d], &skin);
            }
            below = above;
        }
    }
}
