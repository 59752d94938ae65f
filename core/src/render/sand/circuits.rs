//! How cells show that they have power, and switches that they are closed.

use crate::Rgb;
use crate::sand::Simulation;
use crate::sand::elements::Lit;
use crate::sand::version::Rulebook;

/// False only if no cell is on.
#[inline(always)]
pub fn may_show<V: Rulebook>(world: &Simulation<'_, V>) -> bool {
    V::HAS_CIRCUITS && world.circuits.may_be_lit()
}

/// The look of a cell that is on.
#[inline(always)]
fn look<V: Rulebook>(world: &Simulation<'_, V>, index: usize) -> Option<Lit> {
    let grid = &world.grid;
    (may_show(world) && world.circuits.is_lit(grid, index))
        .then(|| grid.elements()[grid.kind(index).element].lit)
}

/// A cell's colour, changed if it is on.
#[inline(always)]
pub fn tinted<V: Rulebook>(world: &Simulation<'_, V>, index: usize, color: Rgb) -> Rgb {
    look(world, index).map_or(color, |look| color.mix(look.color, look.share.into()))
}

/// The light that a cell sheds because it is on.
#[inline(always)]
pub fn emission<V: Rulebook>(world: &Simulation<'_, V>, index: usize) -> u32 {
    look(world, index).map_or(0, |look| look.emission.into())
}

/// Tints row `y` of the cells, once it has been painted without light. Without colour, what is on
/// is brighter. `columns` has the index of the top cell under each column of pixels.
#[inline(never)]
pub fn paint_over<V: Rulebook>(
    world: &Simulation<'_, V>,
    (columns, y): (&[u32], usize),
    is_mono: bool,
    pixels: &mut [Rgb],
) {
    for (pixel, &top) in pixels.iter_mut().zip(columns) {
        if let Some(Lit { color, share, .. }) = look(world, top as usize + y) {
            *pixel = pixel.mix(if is_mono { Rgb::WHITE } else { color }, share.into());
        }
    }
}
