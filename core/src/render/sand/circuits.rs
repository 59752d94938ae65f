//! How cells show that they have power, and switches that they are closed.

use crate::Rgb;
use crate::sand::Simulation;
use crate::sand::elements::Electric;
use crate::sand::version::Version;

/// False only if no cell is on.
#[inline(always)]
pub fn may_show<V: Version>(world: &Simulation<'_, V>) -> bool {
    V::HAS_CIRCUITS && world.circuits.may_be_on()
}

/// The look of a cell that is on.
#[inline(always)]
fn look<V: Version>(world: &Simulation<'_, V>, index: usize) -> Option<&'static Electric> {
    let grid = &world.grid;
    (may_show(world) && world.circuits.is_on(grid, index))
        .then(|| &grid.elements().row(grid.kind(index).element).electric)
}

/// A cell's colour, changed if it is on.
#[inline(always)]
pub fn tinted<V: Version>(world: &Simulation<'_, V>, index: usize, color: Rgb) -> Rgb {
    look(world, index).map_or(color, |look| color.mix(look.tint.0, look.tint.1.into()))
}

/// The light that a cell sheds because it is on.
#[inline(always)]
pub fn emission<V: Version>(world: &Simulation<'_, V>, index: usize) -> u32 {
    look(world, index).map_or(0, |look| look.emission.into())
}

/// Tints row `y` of the cells, once it has been painted without light. Without colour, what is on
/// is brighter. `columns` has the index of the top cell under each column of pixels.
#[inline(never)]
pub fn paint_over<V: Version>(
    world: &Simulation<'_, V>,
    (columns, y): (&[u32], usize),
    is_mono: bool,
    pixels: &mut [Rgb],
) {
    for (pixel, &top) in pixels.iter_mut().zip(columns) {
        if let Some(&Electric { tint: (color, share), .. }) = look(world, top as usize + y) {
            *pixel = pixel.mix(if is_mono { Rgb::WHITE } else { color }, share.into());
        }
    }
}
