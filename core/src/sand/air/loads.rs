//! What the pressure of a pocket does to the solids and the powders round it.
//!
//! A line is followed outward from each cell of its edge, to the gas on the other side. The solids
//! on it share the difference, and burst if it outlasts them. Powder alone is blown out.

use super::super::cell::Cell;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::pressure::ATMOSPHERE;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::super::{CELL_A_TICK, Gravity};
use super::bits::Bits;
use super::pockets::Pockets;
use super::{Place, STEPS};
use crate::math::mix;
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The least pressure that loads anything, and the least that is followed through a liquid.
const LEAST: i32 = ATMOSPHERE / 32;
const LEAST_IN_LIQUID: i32 = ATMOSPHERE / 2;

/// The longest line.
const LONGEST: i32 = 96;

/// The pressure of a pocket of so many cells counts half. A bubble of new steam has much of it,
/// but cannot do much with it.
const SMALL: u32 = 16;

/// The ticks for which a solid bears too much.
pub const ENDURANCE: u8 = 8;

/// How far a tear runs to each side.
const TEAR: i32 = 5;

/// In a count: the patch has borne too much in this tick.
const OVERLOADED: u8 = 128;

/// The pressure that lifts a cell of water, and the cells of that which powder holds by friction.
const CELL_OF_WATER: i32 = ATMOSPHERE / 320;
const GRIP: i32 = 8;

pub struct Strains<'a> {
    /// For each patch of 4x4 cells, the ticks in a row for which a solid in it has borne too much.
    pub counts: Buffer<'a, u8>,
    high: usize,
    pub are_any: bool,
}

/// What lies on a line.
#[derive(Default)]
struct Line {
    cells: i32,
    /// In quarters of an atmosphere.
    strength: i32,
    first_solid: Option<Place>,
    /// The sum of its densities, and whether any is a liquid's.
    mass: i32,
    is_wet: bool,
}

const fn len(size: Size) -> usize {
    size.width.div_ceil(4) as usize * size.height.div_ceil(4) as usize
}

impl<'a> Strains<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<u8>(len(size))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            counts: storage.take(len(size))?,
            high: size.height.div_ceil(4) as usize,
            are_any: false,
        })
    }

    /// Returns whether any solid is bearing too much.
    #[inline(never)]
    pub fn load<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        bits: &Bits<'_>,
        pockets: &Pockets<'_>,
        gravity: &Gravity,
    ) -> bool {
        for (x, run, pocket) in pockets.each_run().take_while(|_| pockets.has_closed()) {
            if pocket.pressure.abs() < LEAST {
                continue;
            }
            let (volume, rows) = (pockets.group(pocket).volume, run.rows());
            let felt =
                (i64::from(pocket.pressure) * i64::from(volume) / i64::from(volume + SMALL)) as i32;
            let mut press = |y: usize, step: Place| {
                self.press(grid, pockets, gravity, ((x, y as i32), step), felt);
            };
            press(rows.start, STEPS[0]);
            press(rows.end - 1, STEPS[3]);
            for step in [STEPS[1], STEPS[2]] {
                let beside = bits.column(x + step.0);
                Bits::among(rows.clone(), |nth| !beside[nth].pocket, |y| press(y, step));
            }
        }
        if self.are_any {
            let kept = |count: u8| if count & OVERLOADED != 0 { count & !OVERLOADED } else { 0 };
            self.counts.iter_mut().for_each(|count| *count = kept(*count));
            self.are_any = self.counts.iter().any(|&count| count != 0);
        }
        self.are_any
    }

    fn press<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        pockets: &Pockets<'_>,
        gravity: &Gravity,
        ((x, y), (dx, dy)): (Place, Place),
        pressure: i32,
    ) {
        let along = |cells: i32| (x + cells * dx, y + cells * dy);
        let Some(line) = follow(grid, along, pressure.abs() >= LEAST_IN_LIQUID) else { return };
        let beyond = pockets.spring(along(line.cells + 1)).map_or(0, |gas| gas.pressure);
        let load = pressure - beyond;
        // Each line is followed from both ends, and the one that is further from the sky's counts.
        if pressure.abs() <= beyond.abs() {
            return;
        }
        let weight = line.mass * CELL_OF_WATER / 1000;
        let gives_way = match line.first_solid {
            Some(solid) => self.bursts(solid, line.strength, load.abs()),
            None => !line.is_wet && load.abs() > weight + GRIP * CELL_OF_WATER,
        };
        if !gives_way {
            return;
        }
        // As a fall through so many cells would make it.
        let speed =
            (40 * load.abs() / weight.max(1)).isqrt().clamp(2 * CELL_A_TICK, 6 * CELL_A_TICK)
                * load.signum();
        throw(grid, gravity, along, line.cells, (dx * speed, dy * speed));
        // A tear runs on along a wall that is no thicker.
        let tear = if line.first_solid.is_some() { TEAR } else { 0 };
        for side in [-1, 1] {
            for aside in (1..=tear).map(|cells| side * cells) {
                let along = |cells: i32| (x + cells * dx + aside * dy, y + cells * dy + aside * dx);
                let is_inside =
                    grid.find(along(0).0, along(0).1).is_some_and(|at| !grid.tags[at].is_solid());
                let next = is_inside.then(|| follow(grid, along, true)).flatten();
                let Some(next) = next.filter(|next| (1..=line.strength).contains(&next.strength))
                else {
                    break;
                };
                let (ahead, outward) =
                    (speed * (2 * TEAR - aside.abs()) / (2 * TEAR), speed * aside / (3 * TEAR));
                throw(
                    grid,
                    gravity,
                    along,
                    next.cells,
                    (dx * ahead + dy * outward, dy * ahead + dx * outward),
                );
            }
        }
    }

    /// Whether solids that start at a place have borne too much for too long.
    fn bursts(&mut self, (x, y): Place, strength: i32, load: i32) -> bool {
        // Some patches are up to a quarter stronger, so that a vessel tears in one place.
        let luck = (mix(((x as u32 / 4) << 16) | (y as u32 / 4)) >> 26) as i32;
        if load / (ATMOSPHERE / 4 / 256) <= strength * (256 + luck) {
            return false;
        }
        let count = &mut self.counts[x as usize / 4 * self.high + y as usize / 4];
        if *count & OVERLOADED == 0 {
            *count = (*count + 1).min(ENDURANCE) | OVERLOADED;
        }
        self.are_any = true;
        *count == ENDURANCE | OVERLOADED
    }
}

/// Breaks the solids on a line, and gives them and the powders on it a velocity along x and y.
fn throw<V: Version>(
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    along: impl Fn(i32) -> Place,
    cells: i32,
    velocity: Place,
) {
    let (spare, version) = (gravity.to_frame(velocity).bits() as u16, grid.version);
    let elements = version.elements();
    for (x, y) in (1..=cells).map(along) {
        let index = grid.index(x, y);
        let cell = grid.get(index);
        let loose = match elements[cell.element].rubble.get() {
            Some(rubble) => elements.turned_into(cell, rubble),
            None => Some(cell),
        };
        match loose {
            Some(loose) if elements[loose.element].matter == Matter::Powder => {
                grid.set(index, Cell { spare, color: cell.color, ..loose });
            }
            // What is about to melt does so.
            Some(loose) => grid.turn(index, loose),
            None => {}
        }
    }
}

/// The cells from the first of a line to the next gas, unless something on it never gives way.
fn follow<V: Version>(
    grid: &Grid<'_, V>,
    along: impl Fn(i32) -> Place,
    may_be_wet: bool,
) -> Option<Line> {
    let mut line = Line::default();
    for place in (1..=LONGEST).map(along) {
        let index = grid.index(place.0, place.1);
        let (tag, row) = (grid.tags[index], &grid.elements()[grid.kind(index).element]);
        match row.matter {
            _ if tag >= Tag::COVERED => return None,
            Matter::Gas => return (line.cells > 0).then_some(line),
            Matter::Liquid if !may_be_wet => return None,
            Matter::Liquid => line.is_wet = true,
            Matter::Powder if tag.has(MOVING) => return None,
            Matter::Powder => {}
            Matter::Solid => {
                line.strength += row.rubble.get().map(|_| i32::from(row.strength))?;
                line.first_solid = line.first_solid.or(Some(place));
            }
        }
        (line.cells, line.mass) = (line.cells + 1, line.mass + i32::from(row.density));
    }
    None
}
