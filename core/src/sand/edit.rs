//! Carries out the sand's commands. Each checks all that it can refuse before it changes a cell.

use super::cell::{ACTED, COLDEST, Cell, DEGREE, HOTTEST, Heat, MOVING, Velocity, celsius};
use super::grid::Grid;
use super::{
    Command, Draws, Element, Gravity, Paint, Point, Replacing, Sand, Shape, gravity, purpose,
};
use crate::math::{Decimal, Dice, Vec2};
use crate::storage::{Buffer, words_for};
use crate::text::within;
use crate::{Capacity, Error, Size, Storage};

/// A copied region, column by column.
pub(super) struct Clipboard<'a> {
    pub size: Size,
    pub tags: Buffer<'a, u8>,
    pub words: Buffer<'a, u32>,
}

impl<'a> Clipboard<'a> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        words_for::<u8>(capacity.copied_cells) + words_for::<u32>(capacity.copied_cells)
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let cells = storage.capacity().copied_cells;
        Ok(Self { size: Size::default(), tags: storage.take(cells)?, words: storage.take(cells)? })
    }

    pub fn resize(&mut self, size: Size) -> Result<(), Error> {
        self.tags.grow_to(size.area(), "copied cells")?;
        self.words.grow_to(size.area(), "copied cells")?;
        self.size = size;
        Ok(())
    }
}

/// The heat at a temperature that a command may ask for.
pub(super) fn heat_at(degrees: Decimal) -> Result<Heat, Error> {
    let range = Decimal::thousandths(-273_150)..=Decimal::whole((HOTTEST - celsius(0)) / DEGREE);
    within("temperature", degrees, range).map(|degrees| celsius(0) + degrees.to_bits(8) as Heat)
}

/// A paint that has been checked.
struct Pot {
    cell: Cell,
    /// Out of 2^32.
    chance: u64,
    replacing: Replacing,
    dice: Dice,
}

impl Pot {
    fn paint(&self, grid: &mut Grid<'_>, index: usize) {
        let allowed = match self.replacing {
            Replacing::All => true,
            Replacing::Loose => grid.get(index).element.is_loose(),
            Replacing::Only(element) => grid.get(index).element == element,
        };
        let roll = self.dice.roll(index as u32);
        if allowed && u64::from(roll) < self.chance {
            grid.set(index, self.cell.aged(roll));
        }
    }
}

impl Sand<'_> {
    pub(super) fn edit(&mut self, command: &Command, draws: Draws) -> Result<(), Error> {
        match *command {
            Command::Clear => {
                self.grid.clear();
                (self.gravity, self.ledger) = (Gravity::default(), 0);
                #[cfg(feature = "workshop")]
                self.bodies.clear();
            }
            Command::Gravity(parts) => {
                let most = Decimal::whole(gravity::STRONGEST);
                let [x, y] = parts.map(|part| {
                    within("gravity", part, Decimal::whole(-gravity::STRONGEST)..=most)
                });
                self.turn(Gravity::new(Vec2::new(x?.to_cells(), y?.to_cells())));
            }
            Command::Paint(shape, paint) => {
                let pot = self.pot(&paint, draws)?;
                self.each_cell(shape, |grid, index| pot.paint(grid, index));
            }
            Command::Flood(start, paint) => {
                let Some(index) = self.grid.find(start.x, start.y) else {
                    return Err(error!(
                        Invalid,
                        "the cell {start} is outside the world, which is {}",
                        self.size()
                    ));
                };
                let pot = self.pot(&paint, draws)?;
                mark_connected(&mut self.grid, index);
                for index in self.grid.indices() {
                    if self.grid.tags[index] & ACTED != 0 {
                        self.grid.tags[index] &= !ACTED;
                        pot.paint(&mut self.grid, index);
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
                    grid.set(
                        index,
                        Cell { heat, ..cell }.settled(dice.roll(index as u32) & 1 != 0),
                    );
                });
            }
            Command::Copy(corner, size) => self.copy(Shape::Rect(corner, size))?,
            Command::Paste(corner) => self.paste(corner)?,
            #[cfg(feature = "workshop")]
            Command::Rig(command) => {
                self.bodies.apply(&command)?;
                self.grid.sleep.touch_all();
            }
        }
        Ok(())
    }

    /// What `rect` does without options, by a way that needs none of the other commands' code.
    pub(crate) fn fill(&mut self, element: Element, x: i32, y: i32, size: Size, now: u64) {
        let dice = Draws { seed: self.seed, now }.dice(purpose::PAINT).within(self.scatters);
        let clip = |start: i32, len: u32, side: u32| {
            start.max(0)..start.saturating_add_unsigned(len).min(side as i32)
        };
        for x in clip(x, size.width, self.size().width) {
            for y in clip(y, size.height, self.size().height) {
                let index = self.grid.index(x, y);
                self.grid.set(index, Cell::new(element).aged(dice.roll(index as u32)));
            }
        }
    }

    /// The size of what `paste` would place.
    pub(crate) fn copied(&self) -> Size {
        self.clipboard.size
    }

    fn each_cell(&mut self, shape: Shape, mut edit: impl FnMut(&mut Grid<'_>, usize)) {
        for (x, rows) in shape.spans(self.size()) {
            for y in rows {
                let index = self.grid.index(x, y);
                edit(&mut self.grid, index);
            }
        }
    }

    fn pot(&mut self, paint: &Paint, draws: Draws) -> Result<Pot, Error> {
        let mut cell = match paint.temperature {
            Some(degrees) => Cell::at(paint.element, heat_at(degrees)?),
            None => Cell::new(paint.element),
        };
        match paint.pouring {
            Some(_) if paint.element != Element::Tap => {
                return Err(error!(Invalid, "only a tap is `pouring`, not {}", paint.element));
            }
            Some(poured) if !poured.is_loose() => {
                return Err(error!(
                    Invalid,
                    "a tap pours a powder, a liquid or a gas, not {poured}"
                ));
            }
            Some(poured) => cell.spare = poured as u16,
            None => {}
        }
        let all = Decimal::whole(100);
        let percent = within("percentage", paint.percent.unwrap_or(all), Decimal::ZERO..=all)?;
        self.scatters = self.scatters.wrapping_add(u32::from(percent != all));
        let dice = draws.dice(purpose::PAINT).within(self.scatters);
        Ok(Pot { cell, chance: percent.to_bits(32) as u64 / 100, replacing: paint.replacing, dice })
    }

    /// Changes gravity. What is in flight keeps its course in the new frame.
    fn turn(&mut self, gravity: Gravity) {
        let (old, grid) = (core::mem::replace(&mut self.gravity, gravity), &mut self.grid);
        if old.down != gravity.down {
            for index in grid.indices() {
                if grid.tags[index] & MOVING != 0 {
                    let velocity = gravity.to_frame(old.to_world(Velocity::of(grid.words[index])));
                    grid.set(index, Cell { spare: velocity.bits() as u16, ..grid.get(index) });
                }
            }
        }
        grid.sleep.touch_all();
    }

    fn copy(&mut self, region: Shape) -> Result<(), Error> {
        let spans = || region.spans(self.grid.size);
        let size = Size::new(
            spans().count() as u32,
            spans().next().map_or(0, |(_, rows)| rows.len() as u32),
        );
        if size.area() == 0 {
            return Err(error!(
                Invalid,
                "there is nothing to copy there: the world is {}",
                self.size()
            ));
        }
        self.clipboard.resize(size)?;
        let cells = spans().flat_map(|(x, rows)| rows.map(move |y| (x, y)));
        for (slot, (x, y)) in cells.enumerate() {
            let index = self.grid.index(x, y);
            let cell = self.grid.get(index);
            let spare = if self.grid.tags[index] & MOVING == 0 { cell.spare } else { 0 };
            (self.clipboard.tags[slot], self.clipboard.words[slot]) = Cell { spare, ..cell }.pack();
        }
        Ok(())
    }

    /// The air in a copy leaves the world as it is.
    fn paste(&mut self, corner: Point) -> Result<(), Error> {
        let Clipboard { size, tags, words } = &self.clipboard;
        if size.area() == 0 {
            return Err(error!(Invalid, "there is nothing to paste: `copy` comes first"));
        }
        for (x, rows) in Shape::Rect(corner, *size).spans(self.grid.size) {
            for y in rows {
                let slot = (x - corner.x) as usize * size.height as usize + (y - corner.y) as usize;
                let cell = Cell::unpack(tags[slot], words[slot]);
                if cell.element != Element::Air {
                    self.grid.set(self.grid.index(x, y), cell);
                }
            }
        }
        Ok(())
    }
}

/// Marks as acted just the cells of one element that are connected to `start` by their sides.
/// The list of places to go on from is bounded; what it drops, a search of the grid finds again.
fn mark_connected(grid: &mut Grid<'_>, start: usize) {
    grid.tags.iter_mut().for_each(|tag| *tag &= !ACTED);
    let (wanted, stride, all) = (grid.tags[start] >> 2, grid.stride, grid.indices());
    let (tags, mut dropped) = (&mut *grid.tags, false);
    let is_open = |tag: u8| tag >> 2 == wanted && tag & ACTED == 0;
    let fill = |tags: &mut [u8], from: usize, dropped: &mut bool| {
        let mut pending = heapless::Vec::<usize, 64>::from_array([from]);
        while let Some(mut index) = pending.pop() {
            while is_open(tags[index]) && is_open(tags[index - 1]) {
                index -= 1;
            }
            let top = index;
            while is_open(tags[index]) {
                tags[index] |= ACTED;
                for beside in [index - stride, index + stride] {
                    if is_open(tags[beside]) && (index == top || !is_open(tags[beside - 1])) {
                        *dropped |= pending.push(beside).is_err();
                    }
                }
                index += 1;
            }
        }
    };
    fill(tags, start, &mut dropped);
    while core::mem::take(&mut dropped) {
        for index in all.clone() {
            if is_open(tags[index]) && (tags[index - stride] | tags[index + stride]) & ACTED != 0 {
                fill(tags, index, &mut dropped);
            }
        }
    }
}
