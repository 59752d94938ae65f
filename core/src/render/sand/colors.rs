//! The colour of one cell, from what it is, where it is and how hot. Grain belongs to the place
//! and no colour depends on the tick, so what rests never shimmers.

use crate::Rgb;
use crate::math::Angle;
use crate::sand::cell::{DEGREE, Heat, SPARE, Velocity, celsius, heat_of};
use crate::sand::elements::{ElementId, Light, Matter};
use crate::sand::table::{Kind, shades};
use crate::sand::tag::Tag;
use crate::sand::version::Rulebook;
use crate::sand::{Grid, palette};

/// Where things start to glow.
pub const GLOWING: Heat = celsius(380);

/// The colours of glowing things, 256 °C apart.
const GLOW: [Rgb; 7] =
    hexes([0x50_0c08, 0xa8_1c0a, 0xe8_420c, 0xff_7414, 0xff_a628, 0xff_d668, 0xff_fadc]);

/// The colours of a flame, from its end to its root, 4 ticks of life apart.
const FLAME: [Rgb; 8] =
    hexes([0x4a_1410, 0xa0_2410, 0xe0_4410, 0xfa_7414, 0xff_a020, 0xff_c840, 0xff_e680, 0xff_f6c8]);

/// The scale of the temperature view, in °C.
pub const THERMAL: [(i32, Rgb); 9] = [
    (-200, Rgb::hex(0xe0_f8ff)),
    (-50, Rgb::hex(0x48_a8f8)),
    (0, Rgb::hex(0x1c_3cb0)),
    (20, Rgb::hex(0x28_2050)),
    (50, Rgb::hex(0x6c_2080)),
    (100, Rgb::hex(0xb8_2c6c)),
    (300, Rgb::hex(0xf0_5828)),
    (800, Rgb::hex(0xfc_b420)),
    (1600, Rgb::hex(0xff_fce0)),
];

const fn hexes<const N: usize>(values: [u32; N]) -> [Rgb; N] {
    let (mut colors, mut index) = ([Rgb::BLACK; N], 0);
    while index < N {
        colors[index] = Rgb::hex(values[index]);
        index += 1;
    }
    colors
}

pub const fn grey(level: u8) -> Rgb {
    Rgb::new(level, level, level)
}

/// Random bits that belong to a place.
#[inline(always)]
pub fn grain(index: usize) -> u32 {
    let bits = (index as u32).wrapping_mul(0x9e37_79b1);
    (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b)
}

/// The colour `at` 256ths along evenly spaced stops.
#[inline]
fn along(stops: &[Rgb], at: u32) -> Rgb {
    let stop = (at >> 8) as usize;
    match stops.get(stop + 1) {
        Some(&next) => stops[stop].mix(next, at & 255),
        None => stops[stops.len() - 1],
    }
}

/// A cell by itself, without light from around it.
#[inline(always)]
pub fn plain<V: Rulebook>(grid: &Grid<'_, V>, index: usize) -> Rgb {
    let (tag, word) = (grid.tags[index], grid.words[index]);
    let color = shade(grid, tag, index, grain(index));
    if may_shine(tag, word) { shining(color, grid.version.kind(tag), word, index) } else { color }
}

/// Air that is as warm as a cell.
#[inline(always)]
pub fn air<V: Rulebook>(grid: &Grid<'_, V>, index: usize) -> Rgb {
    let (kind, word) = (grid.version.kind(Tag::AIR), grid.words[index] & !SPARE);
    let color = shade_of(&kind.shades, grain(index));
    if heat_of(word) > GLOWING { shining(color, kind, word, index) } else { color }
}

#[inline(always)]
fn from_word(word: u32) -> Rgb {
    let [r, g, b, _] = word.to_le_bytes();
    Rgb::new(r, g, b)
}

/// What [`plain`] gives for a cell that does not shine, from the high bits of its grain.
#[inline(always)]
fn shade<V: Rulebook>(grid: &Grid<'_, V>, tag: V::Tag, index: usize, grain: u32) -> Rgb {
    let kind = grid.version.kind(tag);
    match tag.has(V::Tag::COLORED) {
        true => shade_of(&own_shades(grid, kind, index), grain),
        false => shade_of(&kind.shades, grain),
    }
}

/// One of four shades, by the high bits of a grain.
#[inline(always)]
pub fn shade_of(shades: &[u32; 4], grain: u32) -> Rgb {
    from_word(shades[(grain >> 30) as usize])
}

#[inline(never)]
fn own_shades<V: Rulebook>(grid: &Grid<'_, V>, kind: &Kind, index: usize) -> [u32; 4] {
    let air = grid.elements()[ElementId::AIR].color;
    shades(palette::color(grid.colors[index]), kind.appearance.grain.into(), air)
}

#[inline(always)]
pub fn may_shine(tag: impl Tag, word: u32) -> bool {
    heat_of(word) > GLOWING || tag.is_gas() && word & SPARE != 0
}

#[inline(never)]
fn shining(color: Rgb, kind: &Kind, word: u32, index: usize) -> Rgb {
    let heat = kind.temperature(word);
    match kind.appearance.light {
        Light::Flame => flame(word & SPARE),
        Light::Flash => FLAME[7],
        Light::Glow => color,
        _ if kind.matter == Matter::Gas => {
            color.mix(GLOW[0], ((heat - GLOWING).max(0) as u32 >> 11).min(110) & !7)
        }
        _ => glowing(color, heat + ((grain(index) >> 30) as Heat - 2) * 48 * DEGREE),
    }
}

/// A flame with so many ticks to live.
pub fn flame(life: u32) -> Rgb {
    along(&FLAME, life << 6)
}

/// A colour with the glow of its temperature over it.
pub fn glowing(color: Rgb, heat: Heat) -> Rgb {
    // In steps of 16 °C, so that a slow cooling seldom changes the picture.
    let degrees = ((heat - GLOWING).max(0) / DEGREE) as u32 & !15;
    color.mix(along(&GLOW, degrees), (degrees * 3 / 4).min(256))
}

/// How much light a cell sheds on what is around it, up to 255.
#[inline]
pub fn emission(kind: &Kind, word: u32) -> u32 {
    match kind.appearance.light {
        Light::Flame => 90 + (word & SPARE).min(27) * 6,
        Light::Flash => 255,
        Light::Glow => 140,
        _ if kind.matter == Matter::Gas => 0,
        _ => ((kind.temperature(word) - GLOWING).max(0) as u32 >> 10).min(200),
    }
}

pub fn thermal(heat: Heat) -> Rgb {
    on_scale(&THERMAL, heat - celsius(0))
}

/// The colour for so many 256ths of a scale's unit.
pub fn on_scale(stops: &[(i32, Rgb)], value: i32) -> Rgb {
    match stops.iter().position(|&(at, _)| value < 256 * at) {
        None => stops[stops.len() - 1].1,
        Some(0) => stops[0].1,
        Some(stop) => {
            let ((from, low), (to, high)) = (stops[stop - 1], stops[stop]);
            low.mix(high, ((value - 256 * from) / (to - from)) as u32 & !3)
        }
    }
}

/// The hue of a velocity's direction in x and y, the brighter the faster.
pub fn heading((x, y): (i32, i32)) -> Rgb {
    /// Right, down, left, up, and right again.
    const COMPASS: [Rgb; 5] = hexes([0xff_4838, 0x38_a0ff, 0x30_e868, 0xff_d830, 0xff_4838]);
    let speed = (x * x + y * y).isqrt().min(Velocity::MAX) as u32;
    along(&COMPASS, u32::from(Angle::of(x, y).0) >> 6).scaled(132 + 4 * speed)
}

/// [`heading`] for a body of a colour, whose velocity is in cells a second.
#[cfg(feature = "workshop")]
pub fn heading_of_body(velocity: crate::math::Vec2, color: Rgb) -> Rgb {
    let units = |part: crate::math::Cells| {
        part.to_num::<i32>() * crate::sand::CELL_A_TICK / crate::TICKS_PER_SECOND as i32
    };
    match (units(velocity.x), units(velocity.y)) {
        (0, 0) => grey(color.luma()),
        moving => heading(moving),
    }
}
