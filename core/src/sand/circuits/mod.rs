//! Circuits: which cells have power, and what that makes them do.
//!
//! Power is not state. Between ticks and edits it is what follows from the cells, so no hash or
//! snapshot holds it, and all of a tick sees the power that the tick started with. What gates,
//! sensors and buttons remember is in their cells, and changes once a tick.
//!
//! A *fixture* is any part but a conductor. It never moves, and only an edit or a door makes one, so
//! a world without any is never searched.

mod devices;
mod door;
mod law;
mod logic;
mod marks;
mod outlet;
mod settings;
mod valve;

pub(super) use devices::Scenery;
use law::{Part, each_beyond, feeds, is_on, part};
use marks::{Marks, Spot};

use super::elements::Role;
use super::grid::Grid;
use super::sleep::{Bands, REACH, bands_of, runs, widened};
use super::version::Rules;
use super::{Command, Point, Shape};
use crate::seats::SeatId;
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

pub(crate) struct Circuits<'a> {
    /// The cells that are fed. For a gate that is not its output, but what [`law`] says.
    fed: Marks<'a>,
    /// For each column, where a fixture may be.
    fixtures: Buffer<'a, Bands>,
    /// It only saves work.
    has_fixtures: bool,
}

/// The columns that need room, with the border. A version without circuits has none.
const fn columns<V: Rules>(size: Size) -> usize {
    if V::HAS_CIRCUITS { size.width as usize + 2 } else { 0 }
}

fn spot<V: Rules>(grid: &Grid<'_, V>, index: usize) -> Spot {
    (index / grid.stride, index % grid.stride)
}

/// The indices of the eight cells round one.
fn ring(index: usize, stride: usize) -> [usize; 8] {
    let (left, right) = (index - stride, index + stride);
    [left - 1, left, left + 1, index - 1, index + 1, right - 1, right, right + 1]
}

impl<'a> Circuits<'a> {
    pub(super) const fn storage_words<V: Rules>(size: Size) -> usize {
        let (columns, rows) = (columns::<V>(size), size.height as usize + 2);
        Marks::storage_words(columns, rows) + words_for::<Bands>(columns)
    }

    pub(super) fn new<V: Rules>(
        grid: &Grid<'_, V>,
        storage: &mut Storage<'a>,
    ) -> Result<Self, Error> {
        let columns = columns::<V>(grid.size);
        Ok(Self {
            fed: Marks::new(columns, grid.stride, grid.sleep.band_bits, storage)?,
            fixtures: storage.take(columns)?,
            has_fixtures: false,
        })
    }

    /// Whether the cell at a place has power. No place outside the world has.
    #[inline]
    pub fn is_powered<V: Rules>(&self, grid: &Grid<'_, V>, (x, y): (i32, i32)) -> bool {
        self.has_fixtures
            && grid.find(x, y).is_some_and(|index| match part(grid, index) {
                Part::Gate | Part::And => is_on(grid, index),
                _ => self.fed.has((x as usize + 1, y as usize + 1)),
            })
    }

    /// False only if no cell [is lit](Self::is_lit).
    #[inline]
    pub fn may_be_lit(&self) -> bool {
        self.has_fixtures
    }

    /// Whether the cell at an index has power or is a closed switch.
    pub fn is_lit<V: Rules>(&self, grid: &Grid<'_, V>, index: usize) -> bool {
        match grid.kind(index).role {
            Role::Plain => false,
            Role::Switch | Role::Button => is_on(grid, index),
            _ => self.is_powered(grid, grid.place(index)),
        }
    }

    /// Ends a tick.
    pub(super) fn step<V: Rules>(&mut self, grid: &Grid<'_, V>, machine: &Machine<'_>) {
        if machine.is_plain() { self.solve_plainly(grid) } else { self.update(grid) }
    }

    /// Ends an edit. `copied` is the size of what `paste` places.
    pub(super) fn after_edit<V: Rules>(
        &mut self,
        grid: &Grid<'_, V>,
        command: &Command<'_>,
        copied: impl Fn(SeatId) -> Size,
    ) {
        let is_fixture = |element| Part::of(grid.elements()[element].role).is_fixture();
        match *command {
            Command::Paint(shape, paint) if is_fixture(paint.element.id) => {
                self.survey(grid, shape);
            }
            Command::Flood(_, paint) if is_fixture(paint.element.id) => self.survey_all(grid),
            Command::Paste(corner, seat) => self.survey(grid, Shape::Rect(corner, copied(seat))),
            _ => self.update(grid),
        }
    }

    /// Takes in a world of which nothing is known.
    pub(super) fn survey_all<V: Rules>(&mut self, grid: &Grid<'_, V>) {
        self.survey(grid, Shape::Rect(Point::default(), grid.size));
    }

    /// Takes in a part of the world that may have new fixtures.
    fn survey<V: Rules>(&mut self, grid: &Grid<'_, V>, shape: Shape) {
        for (x, rows) in shape.spans(grid.size).filter(|(_, rows)| !rows.is_empty()) {
            let rows = rows.start as usize + 1..rows.end as usize + 1;
            self.fixtures[x as usize + 1] |= bands_of(&rows, grid.sleep.band_bits);
        }
        self.solve(grid);
    }

    /// Finds the power anew if a cell may have changed in or beside a fixture or what is fed.
    pub(super) fn update<V: Rules>(&mut self, grid: &Grid<'_, V>) {
        let (touched, awake) = (&*grid.sleep.touched, &*grid.sleep.awake);
        let is_disturbed = |column: usize| {
            let bands = self.fed.bands()[column] | self.fixtures[column];
            let near =
                &touched[column.saturating_sub(REACH)..touched.len().min(column + REACH + 1)];
            bands != 0
                && widened(near.iter().fold(awake[column], |all, one| all | one)) & bands != 0
        };
        if self.has_fixtures && (0..self.fixtures.len()).any(is_disturbed) {
            self.solve(grid);
        }
    }

    /// Spreads the power from what gives it, at a cost that grows with the cells that get it.
    fn solve<V: Rules>(&mut self, grid: &Grid<'_, V>) {
        let (Self { fed, fixtures, .. }, band_bits) = (&mut *self, grid.sleep.band_bits);
        let (passes, mut has_crossings, mut has_ands) =
            (|from, to| feeds(grid, from, to), false, false);
        fed.clear();
        for (column, bands) in fixtures.iter_mut().enumerate() {
            for row in runs(core::mem::take(bands), band_bits, grid.stride).flatten() {
                let index = column * grid.stride + row;
                let own = Part::of(grid.kind(index).role);
                *bands |= Bands::from(own.is_fixture()) << (row >> band_bits);
                has_crossings |= own == Part::Crossing;
                has_ands |= own == Part::And;
                law::each_given(grid, index, |to| fed.seed(spot(grid, to), passes));
            }
        }
        match has_crossings {
            true => fed.spread_with_leaps(passes, |from, leap| each_beyond(grid, from, leap)),
            false => fed.spread(passes),
        }
        self.has_fixtures = self.fixtures.iter().any(|&bands| bands != 0);
        if has_ands {
            self.hold_back_ands(grid);
        }
    }

    /// Marks the `and` gates that touch an input without power.
    fn hold_back_ands<V: Rules>(&mut self, grid: &Grid<'_, V>) {
        let (Self { fed, fixtures, .. }, stride) = (self, grid.stride);
        let is_joined = |from: usize, to: usize| {
            part(grid, from) == Part::And && grid.kind(from).element == grid.kind(to).element
        };
        for (column, &bands) in fixtures.iter().enumerate() {
            for row in runs(bands, grid.sleep.band_bits, stride).flatten() {
                let is_dead = |at| part(grid, at) == Part::Input && !fed.has(spot(grid, at));
                let index = column * stride + row;
                if part(grid, index) == Part::And && ring(index, stride).into_iter().any(is_dead) {
                    fed.seed((column, row), is_joined);
                }
            }
        }
        fed.spread(is_joined);
    }

    /// The specification: a cell is fed if it is given power, or if one that is fed passes that on.
    fn solve_plainly<V: Rules>(&mut self, grid: &Grid<'_, V>) {
        let fed = &mut self.fed;
        fed.clear();
        for index in grid.indices() {
            law::each_given(grid, index, |to| fed.mark(spot(grid, to)));
        }
        let (all, mut has_grown) = (0..(grid.size.width as usize + 2) * grid.stride, true);
        while core::mem::take(&mut has_grown) {
            for from in all.clone().chain(all.clone().rev()) {
                if part(grid, from) != Part::Insulator && fed.has(spot(grid, from)) {
                    let mut feed = |to: usize| {
                        has_grown |= !fed.has(spot(grid, to));
                        fed.mark(spot(grid, to));
                    };
                    let touching = ring(from, grid.stride).into_iter();
                    touching.filter(|&to| feeds(grid, from, to)).for_each(&mut feed);
                    each_beyond(grid, from, &mut feed);
                }
            }
        }
        self.has_fixtures =
            grid.indices().any(|index| Part::of(grid.kind(index).role).is_fixture());
        self.fixtures.fill(if self.has_fixtures { Bands::MAX } else { 0 });
        self.hold_back_ands(grid);
    }
}
