//! What makes cells look like things: light from above, depth, foam and texture.

use super::colors::{GLOWING, air, flame, grain, plain};
use crate::Rgb;
use crate::sand::Simulation;
use crate::sand::cell::{SPARE, Velocity, heat_of};
use crate::sand::elements::{ElementId, Light, Matter, Texture};
use crate::sand::tag::{MOVING, Tag};
use crate::sand::version::Rulebook;

/// How many cells above a liquid's cell are looked at for its depth, and how many to the side of those.
const DEPTHS: [isize; 6] = [2, 4, 7, 11, 16, 23];
const ASIDE: [isize; 2] = [9, 27];

/// The colour of a cell.
pub fn lit<V: Rulebook>(world: &Simulation<'_, V>, index: usize) -> Rgb {
    let (grid, (down, side)) = (&world.grid, world.gravity.offsets(world.grid.stride));
    let (tag, word) = (grid.tags[index], grid.words[index]);
    let (kind, color) = (grid.version.kind(tag), plain(grid, index));
    #[cfg(feature = "rules-2")]
    let color = super::circuits::tinted(world, index, color);
    let at = |offset: isize| grid.tags.get(index.wrapping_add_signed(offset)).copied();
    let is_open = |offset: isize| at(offset).is_some_and(Tag::is_gas);
    let is_same = |offset: isize| at(offset).is_some_and(|other| other.rank() == tag.rank());
    match kind.matter {
        Matter::Gas if kind.appearance.light == Light::Flash => color,
        Matter::Gas if kind.element == ElementId::AIR || kind.appearance.light == Light::Flame => {
            burning(world, index, air(grid, index))
        }
        Matter::Gas if super::mist::is_vapour(grid, tag) => air(grid, index),
        // A cloud is thicker inside.
        Matter::Gas => {
            let like =
                [down, -down, side, -side].into_iter().filter(|&offset| is_same(offset)).count();
            grid.elements()[ElementId::AIR].color.mix(color, 128 + 32 * like as u32)
        }
        _ if heat_of(word) > GLOWING + 300 * 256 => color,
        #[cfg(feature = "flow")]
        Matter::Liquid if world.flows() => super::liquid::lit(world, index, color),
        Matter::Liquid if tag.has(MOVING) => {
            let Velocity { down, side } = Velocity::of(word);
            color.mix(
                Rgb::WHITE,
                (16 + 3 * (down.unsigned_abs() + side.unsigned_abs())).min(80) & !15,
            )
        }
        Matter::Liquid if is_open(-down) => color.mix(Rgb::WHITE, 72),
        Matter::Liquid => color.scaled(256 - 14 * depth(world, index)),
        Matter::Powder if !tag.has(MOVING) && is_open(-down) => color.mix(Rgb::WHITE, 36),
        Matter::Powder => color,
        Matter::Solid => {
            let (place, owner) = pattern_place(world, index);
            let color = color.scaled(brightness(kind.appearance.texture, place));
            let is_joined = |offset: isize| {
                is_same(offset) && owner_at(world, index.wrapping_add_signed(offset)) == owner
            };
            let is_cracked = || is_same(grid.stride as isize) && !is_joined(grid.stride as isize);
            // No light falls on what hangs from the ceiling.
            match (is_joined(-1) || at(-1) == Some(Tag::BORDER), is_joined(1)) {
                (false, _) => color.mix(Rgb::WHITE, 44),
                (_, false) => color.scaled(200),
                _ if is_cracked() => color.scaled(200),
                _ => color,
            }
        }
    }
}

/// How many of [`DEPTHS`] a cell is under the surface. Only liquid counts, so nothing above the surface
/// casts a shadow; and it may be to the side, so that no bubble or ball casts light.
pub fn depth<V: Rulebook>(world: &Simulation<'_, V>, index: usize) -> u32 {
    let (grid, (down, side)) = (&world.grid, world.gravity.offsets(world.grid.stride));
    let ((x, y), size) = (grid.place(index), grid.size);
    let room = match world.gravity.down {
        (0, 1) => y,
        (0, _) => size.height as i32 - 1 - y,
        (1, _) => x,
        _ => size.width as i32 - 1 - x,
    } as isize;
    let at = |offset: isize| grid.tags.get(index.wrapping_add_signed(offset));
    let is_liquid = |offset: isize| at(offset).is_some_and(|tag| tag.is(Matter::Liquid));
    let is_under = |up: isize| {
        let beside = |way: isize| ASIDE.iter().any(|cells| is_liquid(up + way * cells * side));
        is_liquid(up)
            || beside(-1) && beside(1)
            || at(up).is_some_and(|tag| !tag.is_gas()) && (beside(-1) || beside(1))
    };
    DEPTHS.iter().take_while(|&&cells| cells <= room && is_under(-down * cells)).count() as u32
}

/// The number of the piece that a solid belongs to, or 0.
#[inline(always)]
fn owner_at<V: Rulebook>(_world: &Simulation<'_, V>, _index: usize) -> usize {
    cfg_select! {
        feature = "pieces" => { _world.pieces().map_or(0, |pieces| pieces.number_at(_index)) }
        _ => { 0 }
    }
}

/// Where a solid is in its pattern, which moves along with a piece, and its owner.
fn pattern_place<V: Rulebook>(world: &Simulation<'_, V>, index: usize) -> ((i32, i32), usize) {
    let (place, owner) = (world.grid.place(index), owner_at(world, index));
    #[cfg(feature = "pieces")]
    if let Some(pieces) = world.pieces().filter(|_| owner != 0) {
        return (pieces.own_place(owner, place), owner);
    }
    (place, owner)
}

/// Air with the flames in and around it. Each is drawn out toward the top, so that the scattered
/// cells of a fire join into tongues.
fn burning<V: Rulebook>(world: &Simulation<'_, V>, index: usize, air: Rgb) -> Rgb {
    let (grid, (down, side)) = (&world.grid, world.gravity.offsets(world.grid.stride));
    let shape = [
        (0, 7),
        (down, 4),
        (2 * down, 3),
        (3 * down, 1),
        (-down, 3),
        (side, 2),
        (-side, 2),
        (down + side, 1),
        (down - side, 1),
    ];
    let light = |(offset, weight): (isize, u32)| {
        let at = index.wrapping_add_signed(offset);
        let is_fire = grid
            .tags
            .get(at)
            .is_some_and(|&tag| grid.version.kind(tag).appearance.light == Light::Flame);
        if is_fire { weight * (5 + (grid.words[at] & SPARE).min(32)) } else { 0 }
    };
    match shape.into_iter().map(light).sum::<u32>() & !7 {
        0 => air,
        light => air.mix(flame(light / 14), (4 * light).min(256)),
    }
}

/// The brightness of a solid at a place, in 256ths.
fn brightness(texture: Texture, (x, y): (i32, i32)) -> u32 {
    let patch = |x: i32, y: i32| grain((x << 14 ^ y) as usize) >> 30;
    match texture {
        Texture::Bricks if y % 3 == 2 || (x + y / 3 * 3) % 6 == 5 => 200,
        Texture::Fibres => 214 + 20 * patch(x, (y + x * 3) / 5),
        Texture::Patches => 222 + 14 * patch((x + y / 2) / 3, y / 2),
        Texture::Brushed => 238 + 8 * patch((x + y * 5) / 9, y),
        Texture::Glints if (x + y) % 9 < 2 => 286,
        Texture::Ribs if x % 2 == 0 => 196,
        _ => 256,
    }
}
