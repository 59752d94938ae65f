//! Circuits: which cells have power, and what that makes them do.
//!
//! Power is not state. Between ticks and edits it is what follows from the cells, so no hash or
//! snapshot holds it, and all of a tick sees the power that the tick started with.
//!
//! A source never moves and only an edit makes one, so a world without any is never searched.

mod devices;
mod marks;
mod switch;

use marks::Marks;

use super::elements::Part;
use super::grid::Grid;
use super::sleep::{Bands, REACH, bands_of, runs, widened};
use super::version::Version;
use super::{Command, Point, Shape};
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

pub(crate) struct Circuits<'a> {
    powered: Marks<'a>,
    /// For each column, where a source may be.
    sources: Buffer<'a, Bands>,
    /// These three only save work.
    has_sources: bool,
    has_closed_switches: bool,
    may_heat: bool,
}

/// What the cell at an index is to a circuit now: a switch is a conductor or nothing.
#[inline(always)]
fn part<V: Version>(grid: &Grid<'_, V>, index: usize) -> Part {
    match grid.kind(index).part {
        Part::Switch if switch::is_closed(grid, index) => Part::Conductor,
        Part::Switch => Part::Insulator,
        part => part,
    }
}

/// Whether a cell that has power gives it to one that touches it. This is the whole law of nets.
#[inline(always)]
fn feeds<V: Version>(grid: &Grid<'_, V>, from: usize, to: usize) -> bool {
    match (part(grid, from), part(grid, to)) {
        (Part::Source | Part::Conductor, Part::Conductor | Part::Load) => true,
        (Part::Load, Part::Load) => grid.kind(from).element == grid.kind(to).element,
        _ => false,
    }
}

/// The columns that need room, with the border. A version without circuits has none.
const fn columns<V: Version>(size: Size) -> usize {
    if V::HAS_CIRCUITS { size.width as usize + 2 } else { 0 }
}

impl<'a> Circuits<'a> {
    pub(super) const fn storage_words<V: Version>(size: Size) -> usize {
        let (columns, rows) = (columns::<V>(size), size.height as usize + 2);
        Marks::storage_words(columns, rows) + words_for::<Bands>(columns)
    }

    pub(super) fn new<V: Version>(
        grid: &Grid<'_, V>,
        storage: &mut Storage<'a>,
    ) -> Result<Self, Error> {
        let columns = columns::<V>(grid.size);
        Ok(Self {
            powered: Marks::new(columns, grid.stride, grid.sleep.band_bits, storage)?,
            sources: storage.take(columns)?,
            has_sources: false,
            has_closed_switches: false,
            may_heat: false,
        })
    }

    /// Whether the cell at a place has power. No place outside the world has.
    #[inline]
    pub fn is_powered(&self, (x, y): (i32, i32)) -> bool {
        self.has_sources && self.powered.has_place(x, y)
    }

    /// False only if no cell [is on](Self::is_on).
    #[inline]
    pub fn may_be_on(&self) -> bool {
        self.has_sources || self.has_closed_switches
    }

    /// Whether the cell at an index has power or is a closed switch.
    pub fn is_on<V: Version>(&self, grid: &Grid<'_, V>, index: usize) -> bool {
        match grid.kind(index).part {
            Part::Insulator => false,
            Part::Switch => switch::is_closed(grid, index),
            _ => self.is_powered(grid.place(index)),
        }
    }

    /// Ends a tick.
    pub(super) fn step<V: Version>(&mut self, grid: &Grid<'_, V>, machine: &Machine<'_>) {
        if machine.is_plain() { self.solve_plainly(grid) } else { self.update(grid) }
    }

    /// Ends an edit. `copied` is the size of what `paste` places.
    pub(super) fn after_edit<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        command: &Command,
        copied: Size,
    ) {
        let is_source = |element| grid.elements()[element].electric.part == Part::Source;
        self.has_closed_switches &= *command != Command::Clear;
        match *command {
            Command::Paint(shape, paint) if is_source(paint.element.id) => self.survey(grid, shape),
            Command::Flood(_, paint) if is_source(paint.element.id) => self.survey_all(grid),
            Command::Paste(corner) => self.survey(grid, Shape::Rect(corner, copied)),
            _ => self.update(grid),
        }
    }

    /// Takes in a world of which nothing is known.
    pub(super) fn survey_all<V: Version>(&mut self, grid: &Grid<'_, V>) {
        self.survey(grid, Shape::Rect(Point::default(), grid.size));
    }

    /// Takes in a part of the world that may have new sources and closed switches.
    fn survey<V: Version>(&mut self, grid: &Grid<'_, V>, shape: Shape) {
        for (x, rows) in shape.spans(grid.size).filter(|(_, rows)| !rows.is_empty()) {
            let (column, rows) = (x as usize + 1, rows.start as usize + 1..rows.end as usize + 1);
            self.sources[column] |= bands_of(&rows, grid.sleep.band_bits);
            self.has_closed_switches |= rows.map(|row| column * grid.stride + row).any(|index| {
                grid.kind(index).part == Part::Switch && switch::is_closed(grid, index)
            });
        }
        self.solve(grid);
    }

    /// Finds the power anew if a cell may have changed in or beside what has it.
    pub(super) fn update<V: Version>(&mut self, grid: &Grid<'_, V>) {
        let (touched, awake) = (&*grid.sleep.touched, &*grid.sleep.awake);
        let is_disturbed = |(column, &bands): (usize, &Bands)| {
            let near =
                &touched[column.saturating_sub(REACH)..touched.len().min(column + REACH + 1)];
            bands != 0
                && widened(near.iter().fold(awake[column], |all, one| all | one)) & bands != 0
        };
        if self.has_sources && self.powered.bands().iter().enumerate().any(is_disturbed) {
            self.solve(grid);
        }
    }

    /// Spreads the power from the sources, at a cost that grows with the cells that get it.
    fn solve<V: Version>(&mut self, grid: &Grid<'_, V>) {
        let (band_bits, feeds) = (grid.sleep.band_bits, |from, to| feeds(grid, from, to));
        self.powered.clear();
        for (column, bands) in self.sources.iter_mut().enumerate() {
            for row in runs(core::mem::take(bands), band_bits, grid.stride).flatten() {
                if part(grid, column * grid.stride + row) == Part::Source {
                    *bands |= 1 << (row >> band_bits);
                    self.powered.seed((column, row), feeds);
                }
            }
        }
        self.powered.spread(feeds);
        self.take_stock();
    }

    /// The specification: a cell has power if it is a source, or if one that has power feeds it.
    fn solve_plainly<V: Version>(&mut self, grid: &Grid<'_, V>) {
        let spot = |index: usize| (index / grid.stride, index % grid.stride);
        let (mut has_grown, feeds) = (false, |from, to| feeds(grid, from, to));
        self.powered.clear();
        for index in grid.indices().filter(|&index| part(grid, index) == Part::Source) {
            self.powered.mark(spot(index));
            has_grown = true;
        }
        let all = 0..(grid.size.width as usize + 2) * grid.stride;
        while core::mem::take(&mut has_grown) {
            for index in all.clone().chain(all.clone().rev()) {
                if part(grid, index) != Part::Insulator
                    && !self.powered.has(spot(index))
                    && self.powered.reaches(spot(index), feeds)
                {
                    self.powered.mark(spot(index));
                    has_grown = true;
                }
            }
        }
        self.take_stock();
    }

    fn take_stock(&mut self) {
        self.has_sources = self.powered.bands().iter().any(|&bands| bands != 0);
        // The next search for what heats will tell.
        self.may_heat = self.has_sources;
    }
}
