//! The normal view where pixels are too few or too coarse for shades: LEDs, and screens of one bit.
//!
//! Air is dark, and a grain is never lost. A cell that has been coloured black is dark too.

use super::colors;
use crate::Rgb;
use crate::render::Frame;
use crate::sand::Grid;
use crate::sand::cell::heat_of;
use crate::sand::elements::{ElementId, Light, Matter};
use crate::sand::tag::Tag;
use crate::sand::version::Rulebook;

/// The least value of an LED's brightest channel, for what moves and for what is in the background.
/// Darker ones vanish once gamma is corrected.
const LOOSE: u32 = 160;
const BACKGROUND: u32 = 96;

/// From these greys on, each kind of matter has the denser of its two patterns.
const LIGHT_POWDER: u8 = 128;
const LIGHT_LIQUID: u8 = 64;
const LIGHT_SOLID: u8 = 240;

/// Paints row `y` of the cells. `columns` has the index of the top cell under each column of pixels.
#[inline(never)]
pub fn paint<V: Rulebook>(
    grid: &Grid<'_, V>,
    frame: &Frame,
    columns: &[u32],
    y: usize,
    pixels: &mut [Rgb],
) {
    for (x, (pixel, &top)) in pixels.iter_mut().zip(columns).enumerate() {
        let index = top as usize + y;
        let tag = grid.tags[index];
        *pixel = match (frame.leds, frame.mono) {
            _ if grid.kind(index).element == ElementId::AIR || is_blacked_out(grid, index) => {
                Rgb::BLACK
            }
            (true, false) => {
                vivid(colors::plain(grid, index), if tag.is_dense() { LOOSE } else { BACKGROUND })
            }
            (false, _) if !is_inked(grid, index, x, y) => Rgb::BLACK,
            _ => Rgb::WHITE,
        };
    }
}

fn is_blacked_out<V: Rulebook>(grid: &Grid<'_, V>, index: usize) -> bool {
    grid.tags[index].has(V::Tag::COLORED)
        && crate::sand::palette::color(grid.colors[index]) == Rgb::BLACK
}

/// The same hue, with a channel of at least `least`.
fn vivid(color: Rgb, least: u32) -> Rgb {
    match u32::from(color.r.max(color.g).max(color.b)) {
        0 => colors::grey(least as u8),
        brightest => color.scaled((256 * least).div_ceil(brightest).max(256)),
    }
}

/// Whether a cell's pixel is on. Surfaces are, and each kind of matter has a pattern inside.
fn is_inked<V: Rulebook>(grid: &Grid<'_, V>, index: usize, x: usize, y: usize) -> bool {
    let (tag, kind) = (grid.tags[index], grid.kind(index));
    let is_hot = heat_of(grid.words[index]) > colors::GLOWING;
    let sides = [index - 1, index + 1, index - grid.stride, index + grid.stride];
    let is_open = |at: usize| match grid.tags[at] {
        other if tag.is_solid() => !other.is_solid(),
        other => other.is_gas(),
    };
    match kind.matter {
        Matter::Gas => {
            matches!(kind.appearance.light, Light::Flame | Light::Flash)
                || y.is_multiple_of(2) && (x + y).is_multiple_of(4)
        }
        _ if sides.into_iter().any(is_open) => true,
        Matter::Powder => kind.appearance.mono >= LIGHT_POWDER || (x + y).is_multiple_of(2),
        Matter::Liquid if is_hot => y.is_multiple_of(2),
        Matter::Liquid => {
            let dash = if kind.appearance.mono >= LIGHT_LIQUID { 3 } else { 1 };
            y.is_multiple_of(3) && (x + 3 * (y / 3)) % 6 < dash
        }
        Matter::Solid => {
            (x + y).is_multiple_of(if kind.appearance.mono >= LIGHT_SOLID { 3 } else { 4 })
        }
    }
}
