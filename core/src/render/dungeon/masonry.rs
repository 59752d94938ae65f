//! The textures, as formulas: a material and a height for each place on a square of 256 by 256.

use super::eye::scenery;
use crate::Rgb;
use crate::dungeon::{Material, THEMES};
use crate::math::noise::perlin;
use crate::render::light::{Linear, ONE};

/// A material and its height, from 0 in a joint to 255.
type Relief = (Material, u8);

/// The colours of a floor of the dungeon.
pub(super) struct Theme {
    /// Stones are between these two.
    walls: [u32; 2],
    paving: [u32; 2],
    /// What grows or glows on them in patches.
    growth: Material,
    /// The cloth of its banners.
    banner: u32,
    /// The light that is everywhere.
    pub ambient: Linear,
}

const fn thousandths([r, g, b]: [i32; 3]) -> Linear {
    Linear([r * ONE / 1000, g * ONE / 1000, b * ONE / 1000])
}

impl Theme {
    /// In the order of [`THEMES`].
    pub const ALL: [Self; THEMES.len()] = [
        Self {
            walls: [0x68747c, 0x848880],
            paving: [0x545654, 0x707068],
            growth: Material::hex(0x4c6434, 250),
            banner: 0x284c9c,
            ambient: thousandths([36, 64, 120]),
        },
        Self {
            walls: [0x507074, 0x748880],
            paving: [0x485858, 0x647068],
            growth: Material::hex(0x38702c, 130),
            banner: 0x1c7470,
            ambient: thousandths([25, 95, 120]),
        },
        Self {
            walls: [0x645c78, 0x847c88],
            paving: [0x484454, 0x686070],
            growth: Material::hex(0x403858, 250),
            banner: 0x602c8c,
            ambient: thousandths([65, 45, 140]),
        },
        Self {
            walls: [0x504c54, 0x706460],
            paving: [0x403c40, 0x605450],
            growth: Material::hex(0xff5810, 250).glowing(70),
            banner: 0x941c18,
            ambient: thousandths([130, 45, 35]),
        },
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texture {
    Wall,
    /// A wall with a banner.
    Feature,
    Paving,
    Ceiling,
    Arch,
    Door,
    Stairs,
}

impl Texture {
    pub const ALL: [Self; 7] = [
        Self::Wall,
        Self::Feature,
        Self::Paving,
        Self::Ceiling,
        Self::Arch,
        Self::Door,
        Self::Stairs,
    ];

    /// `v` runs down.
    pub fn at(self, theme: &Theme, u: i32, v: i32) -> Relief {
        let wall = || {
            overgrown(theme, stones(theme.walls, 190, u + (v & 64), v, [7, 6]), u, v, v * 9 - 2500)
        };
        match self {
            Self::Wall => wall(),
            Self::Feature => banner(theme, u, v).unwrap_or_else(wall),
            Self::Paving => overgrown(theme, stones(theme.paving, 125, u, v, [7, 7]), u, v, -1200),
            Self::Ceiling => beam(u, v).unwrap_or_else(|| stones(theme.paving, 240, u, v, [6, 6])),
            Self::Arch => arch(u, v).unwrap_or_else(wall),
            Self::Door => door(u, v),
            Self::Stairs => stairs(u, v),
        }
    }
}

/// Noise from about -2,500 to 2,500, with features of 256 / 2^detail.
fn grain(u: i32, v: i32, detail: u32) -> i32 {
    perlin(scenery(2).within(detail), (u << (4 + detail)) + 700, (v << (4 + detail)) + 1900)
}

fn tinted(material: Material, gain: i32) -> Material {
    Material { base: material.base.scaled(gain.max(0) as u32), ..material }
}

/// Blocks with sides of 2^bits, with worn edges and joints between them.
fn stones(colors: [u32; 2], roughness: u8, u: i32, v: i32, bits: [u32; 2]) -> Relief {
    let u = u & 255;
    let inside =
        |along: i32, bits: u32| (along & ((1 << bits) - 1)).min(!along & ((1 << bits) - 1));
    let (coarse, fine) = (grain(u, v, 3), grain(u, v, 5));
    let (across, down) = (inside(u, bits[0]), inside(v, bits[1]));
    let edge = 16 * across.min(down).min((across + down) * 2 / 3 - 2) + coarse / 70 + fine / 160;
    if edge < 36 {
        return (tinted(Material::hex(colors[0], 255), 190 + fine / 40), 20);
    }
    let dice = scenery(3).roll((u >> bits[0] << 8 | v >> bits[1]) as u32);
    let base = Rgb::hex(colors[0]).mix(Rgb::hex(colors[1]), dice & 255);
    let gain = 236 + (dice >> 8 & 31) as i32 + coarse / 90 + fine / 110;
    let height = (20 + (edge - 36) * 2).min(205) + coarse / 60 + fine / 130;
    let stone =
        Material { base, ..Material::hex(0, (i32::from(roughness) + coarse / 90).min(255) as u8) };
    (tinted(stone, gain), height.clamp(0, 255) as u8)
}

/// Patches that start in the joints. A higher `bias` makes more.
fn overgrown(theme: &Theme, (stone, height): Relief, u: i32, v: i32, bias: i32) -> Relief {
    let patch = grain(u, v, 2) + grain(u, v, 4) / 2 + bias;
    if theme.growth.emission > 0 {
        let heat = if height <= 20 { ((patch + 1700) / 7).clamp(0, 256) } else { 0 };
        let base = stone.base.mix(theme.growth.base, heat as u32);
        let emission = ((i32::from(theme.growth.emission) * heat) >> 8) as u8;
        return (Material { base, emission, ..stone }, height);
    }
    let share = ((patch + (200 - i32::from(height)) * 4) / 5).clamp(0, 200) as u32;
    let roughness = if share > 100 { theme.growth.roughness } else { stone.roughness };
    (Material { base: stone.base.mix(theme.growth.base, share), roughness, ..stone }, height)
}

fn wood(color: u32, along: i32, across: i32, plank: i32) -> Material {
    let streaks = perlin(scenery(4), along * 50 + plank * 9000, across * 900);
    tinted(
        Material::hex(color, 150),
        236 + streaks / 50 + (scenery(5).roll(plank as u32) & 31) as i32,
    )
}

fn beam(u: i32, v: i32) -> Option<Relief> {
    let inside = 24 - (u - 128).abs().min((v - 128).abs());
    let (along, across) = if (u - 128).abs() < 24 { (v, u) } else { (u, v) };
    (inside > 0).then(|| (wood(0x504434, along, across, 0), (inside * 50).min(255) as u8))
}

const GOLD: Material = Material::hex(0xf0c050, 120).metal();
const IRON: Material = Material::hex(0x484a54, 130).metal();

fn banner(theme: &Theme, u: i32, v: i32) -> Option<Relief> {
    let off_centre = (u - 128).abs();
    if (22..30).contains(&v) && off_centre < 58 {
        return Some((IRON, 255));
    }
    let inside = (44 - off_centre).min((190 - v - off_centre) * 2 / 3);
    let emblem = off_centre * 3 / 2 + (v - 92).abs();
    let folds = (215 + super::eye::sine(u * 1900 + v * 90) / 110) as u8;
    let trimmed = (4..8).contains(&inside) || (22..32).contains(&emblem) || emblem < 10;
    let cloth =
        if trimmed { Material::hex(0xb89848, 200) } else { Material::hex(theme.banner, 250) };
    (v >= 30 && inside > 0).then_some((cloth, folds))
}

/// Half the width of a doorway, and the height from which it curves.
const OPENING: i32 = 84;
const SPRING: i32 = 136;

/// The height of a doorway at a distance from its middle, both in cells: 0 beside it.
pub(super) fn arch_height(off_centre: i32) -> i32 {
    let room = (OPENING * 16).pow(2) - off_centre.pow(2);
    if room > 0 { SPRING * 16 + room.isqrt() } else { 0 }
}

/// How far a place is outside the opening of a doorway.
fn outside_opening(u: i32, v: i32) -> i32 {
    ((u - 128).pow(2) + (256 - SPRING - v).max(0).pow(2)).isqrt() - OPENING
}

/// A ring of pale stones round a doorway.
fn arch(u: i32, v: i32) -> Option<Relief> {
    let outside = outside_opening(u, v);
    let above = 256 - SPRING - v;
    let round =
        i32::from(crate::math::Angle::of((u - 128).abs(), above.max(0)).0) / 114 + above.min(0);
    let joint = (round + 160) % 32;
    let edge = outside.min(29 - outside).min(joint.min(31 - joint) + 1);
    let stone = tinted(Material::hex(0xb0a898, 200), 250 + grain(u, v, 4) / 70);
    (outside < 31)
        .then(|| (tinted(stone, if edge < 2 { 150 } else { 256 }), (edge * 50).clamp(0, 255) as u8))
}

/// Two leaves of planks, with iron bands and brass rings.
fn door(u: i32, v: i32) -> Relief {
    let (off_centre, outside) = ((2 * u - 255).abs() / 2, outside_opening(u, v));
    let ring = ((off_centre - 24).pow(2) + (v - 152).pow(2)).isqrt();
    let band = (v - 98).abs().min((v - 208).abs());
    if outside > 0 {
        arch(u, v).unwrap_or((Material::hex(0x303034, 255), 0))
    } else if outside > -6 || off_centre < 3 {
        (Material::hex(0x140c08, 255), 0)
    } else if (7..15).contains(&ring) {
        (GOLD.glowing(5), (255 - (ring - 11).abs() * 25) as u8)
    } else if band < 9 {
        let rivet = (off_centre % 28 - 14).pow(2) + band.pow(2) < 18;
        if rivet { (GOLD, 255) } else { (IRON, 215) }
    } else {
        let joint = (off_centre % 28).min(28 - off_centre % 28);
        (wood(0xb4702c, v, u, u / 28).glowing(1), (70 + joint * 40).min(180) as u8)
    }
}

/// Steps that lead away into a green light.
fn stairs(u: i32, v: i32) -> Relief {
    let off_centre = (u - 128).abs();
    let bright = if v < 132 || off_centre > v - 84 {
        // The light spills from a smaller arch at the top of the steps.
        let beside = outside_opening(128 + off_centre * 2, v * 2 - 30).max(0) + (v - 132).max(0);
        256 * 60 / (60 + beside * 2)
    } else if ((v - 120) * 900).isqrt() % 48 < 18 {
        // Nearer steps are taller, and dimmer.
        230 - (v - 132)
    } else {
        60
    };
    (tinted(Material::hex(0x48e878, 255).glowing(28), bright), 255)
}

/// What a hit has in place of a texture where it shows the steps.
pub(super) const FLIGHT: u8 = Texture::ALL.len() as u8;
