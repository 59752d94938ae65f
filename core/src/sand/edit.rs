//! Carries out the sand's commands. Each checks all that it can refuse before it changes a cell.

use super::cell::{COLDEST, Cell, HOTTEST, Heat, Velocity};
use super::elements::ElementId;
use super::flood::mark_connected;
use super::grid::Grid;
#[cfg(feature = "pieces")]
use super::pieces::Tick;
use super::tag::{ACTED, MOVING, Tag};
use super::version::Rulebook;
use super::{CELL_A_TICK, Command, Draws, Gravity, Shape, Simulation, gravity, purpose};
use crate::math::{Decimal, Vec2, div_round};
use crate::setup::needs_rules;
use crate::text::within;
use crate::{Error, Size, TICKS_PER_SECOND};

/// The least and the most speed that a cell can be given along an axis, in cells a second.
const SLOWEST: i32 = TICKS_PER_SECOND as i32 / CELL_A_TICK;
pub(crate) const FASTEST: i32 = 30 * SLOWEST;

/// The same for the wind.
pub(crate) const GALE: i32 = 4 * TICKS_PER_SECOND as i32;

impl<V: Rulebook> Simulation<'_, V> {
    pub(super) fn edit(&mut self, command: &Command<'_>, now: u64) -> Result<(), Error> {
        let _gravity = self.gravity;
        self.carry_out(command, self.draws(now))?;
        #[cfg(feature = "pieces")]
        {
            #[cfg(feature = "workshop")]
            if let (Command::Rig(_), Some(solids)) = (command, &mut self.solids) {
                solids.pieces.rouse_all();
            }
            self.tell_pieces(self.gravity != _gravity, now);
        }
        #[cfg(feature = "rules-2")]
        if V::HAS_CIRCUITS {
            self.circuits.after_edit(&self.grid, command, |seat| self.clipboards.copied(seat));
        }
        Ok(())
    }

    /// Lets the pieces take in what an edit has done to the cells, and perhaps to gravity.
    #[cfg(feature = "pieces")]
    pub(super) fn tell_pieces(&mut self, has_turned: bool, now: u64) {
        let tick = Tick::of_edit(&self.gravity, self.draws(now));
        if let Some(solids) = self.solids.as_mut().filter(|_| V::HAS_HEAVY_PASSES) {
            solids.pieces.after_edit(&mut self.grid.lend(), has_turned, &tick);
        }
    }

    // Not inlined: each version's frame would lie on a chip's stack under the other's.
    #[inline(never)]
    fn carry_out(&mut self, command: &Command<'_>, draws: Draws) -> Result<(), Error> {
        match *command {
            Command::Clear => {
                self.grid.clear();
                (self.gravity, self.ledger) = (Gravity::default(), 0);
                #[cfg(feature = "workshop")]
                self.bodies.clear();
                #[cfg(feature = "flow")]
                self.flow.iter_mut().for_each(|flow| flow.clear());
                #[cfg(feature = "air")]
                self.air.iter_mut().for_each(|air| air.clear());
                #[cfg(feature = "pieces")]
                self.solids.iter_mut().for_each(|solids| solids.clear());
            }
            Command::Gravity(parts) => {
                let most = Decimal::whole(gravity::STRONGEST);
                let [x, y] = parts.map(|part| {
                    within("gravity", part, Decimal::whole(-gravity::STRONGEST)..=most)
                });
                self.turn(Gravity::new(Vec2::new(x?.to_cells(), y?.to_cells())));
            }
            Command::Paint(shape, paint) => {
                let paint = self.checked(&paint, draws)?;
                self.each_cell(shape, |grid, index| paint.apply(grid, index));
            }
            Command::Flood(start, paint) => {
                let index = self.grid.inside(start)?;
                let paint = self.checked(&paint, draws)?;
                mark_connected(&mut self.grid, index);
                for index in self.grid.indices() {
                    if self.grid.tags[index].has(ACTED) {
                        self.grid.tags[index] = self.grid.tags[index].without(ACTED);
                        paint.apply(&mut self.grid, index);
                    }
                }
            }
            Command::Heat(degrees, [from, to], brush) => {
                let range = Decimal::whole(-4000)..=Decimal::whole(4000);
                let change = within("number of degrees", degrees, range)?.to_bits(8) as Heat;
                let dice = draws.dice(purpose::PAINT);
                self.each_cell(Shape::Line(from, to, brush), |grid, index| {
                    let cell = grid.get(index);
                    let heat = (cell.heat + change).clamp(COLDEST, HOTTEST);
                    let coin = dice.roll(grid.key(index)) & 1 != 0;
                    grid.turn(index, grid.elements().settled(Cell { heat, ..cell }, coin));
                });
            }
            Command::Stir(..) if !V::HAS_HEAVY_PASSES => return Err(needs_rules("stir", 2)),
            Command::Stir(velocity, [from, to], brush) => {
                self.stir(velocity, Shape::Line(from, to, brush))?;
            }
            Command::Blow(..) if !V::HAS_HEAVY_PASSES => return Err(needs_rules("blow", 2)),
            Command::Blow(velocity, [from, to], brush) => {
                self.blow(velocity, Shape::Line(from, to, brush))?;
            }
            Command::Handle(handling) if !V::HAS_HEAVY_PASSES => {
                return Err(needs_rules(handling.verb(), 2));
            }
            Command::Handle(_handling) =>
            {
                #[cfg(feature = "pieces")]
                if let Some(solids) = &mut self.solids {
                    let tick = Tick::of_edit(&self.gravity, draws);
                    solids.pieces.handle(&mut self.grid.lend(), _handling, &tick);
                }
            }
            #[cfg(feature = "rules-2")]
            Command::Toggle(_) if !V::HAS_CIRCUITS => return Err(needs_rules("toggle", 2)),
            #[cfg(feature = "rules-2")]
            Command::Toggle(at) => self.circuits.toggle(&mut self.grid, at)?,
            #[cfg(feature = "rules-2")]
            Command::Adjust(..) if !V::HAS_CIRCUITS => return Err(needs_rules("adjust", 2)),
            #[cfg(feature = "rules-2")]
            Command::Adjust(at, adjustment) => self.adjust(at, adjustment)?,
            // The rules that have these never hand them on to here.
            #[cfg(feature = "rules-2")]
            Command::Define(..) | Command::Redefine(_) => return Err(needs_rules("element", 2)),
            #[cfg(not(feature = "rules-2"))]
            Command::Never(never) => match *never {},
            Command::Copy(corner, size, seat) => {
                self.clipboards.copy(&self.grid, Shape::Rect(corner, size), seat)?;
            }
            Command::Paste(corner, seat) => self.clipboards.paste(&mut self.grid, corner, seat)?,
            #[cfg(feature = "workshop")]
            Command::Rig(command) => {
                self.bodies.apply(&command)?;
                self.grid.sleep.touch_all();
            }
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, element: ElementId, x: i32, y: i32, size: Size, now: u64) {
        let cell = self.grid.elements().cell(element);
        let dice = self.draws(now).dice(purpose::PAINT).within(self.scatters);
        let clip = |start: i32, len: u32, side: u32| {
            start.max(0)..start.saturating_add_unsigned(len).min(side as i32)
        };
        for x in clip(x, size.width, self.grid.size.width) {
            for y in clip(y, size.height, self.grid.size.height) {
                let index = self.grid.index(x, y);
                let roll = dice.roll(V::key(index, || (x, y)));
                self.grid.paint(index, self.grid.elements().varied(cell, roll));
            }
        }
        #[cfg(feature = "pieces")]
        self.tell_pieces(false, now);
        #[cfg(feature = "rules-2")]
        if V::HAS_CIRCUITS {
            self.circuits.update(&self.grid);
        }
    }

    fn stir(&mut self, velocity: [Decimal; 2], shape: Shape) -> Result<(), Error> {
        let [x, y] = velocity.map(|part| {
            let part =
                within("velocity", part, Decimal::whole(-FASTEST)..=Decimal::whole(FASTEST))?;
            Ok::<_, Error>(div_round(part.to_bits(8), i64::from(SLOWEST) << 8) as i32)
        });
        let spare = self.gravity.to_frame((x?, y?)).bits() as u16;
        self.each_cell(shape, |grid, index| {
            if grid.tags[index].is_dense() {
                grid.set(index, Cell { spare, ..grid.get(index) });
            }
        });
        Ok(())
    }

    /// Without the air it does nothing.
    fn blow(&mut self, velocity: [Decimal; 2], _shape: Shape) -> Result<(), Error> {
        let [x, y] = velocity.map(|part| {
            let part = within("velocity", part, Decimal::whole(-GALE)..=Decimal::whole(GALE))?;
            Ok::<_, Error>(div_round(part.to_bits(10), TICKS_PER_SECOND.into()) as i32)
        });
        let _velocity = [x?, y?];
        #[cfg(feature = "air")]
        if let Some(air) = &mut self.air {
            for (x, rows) in _shape.spans(self.grid.size) {
                let gases = rows.filter(|&y| self.grid.tags[self.grid.index(x, y)].is_gas());
                gases.for_each(|y| air.blow((x, y), _velocity));
            }
        }
        Ok(())
    }

    fn each_cell(&mut self, shape: Shape, mut edit: impl FnMut(&mut Grid<'_, V>, usize)) {
        for (x, rows) in shape.spans(self.grid.size) {
            for y in rows {
                let index = self.grid.index(x, y);
                edit(&mut self.grid, index);
            }
        }
    }

    /// Changes gravity. What is in flight keeps its course in the new frame.
    fn turn(&mut self, gravity: Gravity) {
        let (old, grid) = (core::mem::replace(&mut self.gravity, gravity), &mut self.grid);
        if old.down != gravity.down {
            for index in grid.indices() {
                if grid.tags[index].has(MOVING) {
                    let velocity = gravity.to_frame(old.to_world(Velocity::of(grid.words[index])));
                    grid.set(index, Cell { spare: velocity.bits() as u16, ..grid.get(index) });
                }
            }
        }
        grid.sleep.touch_all();
        #[cfg(feature = "flow")]
        if let Some(flow) = self.flow.as_mut().filter(|_| old != gravity) {
            flow.excite();
        }
    }
}
