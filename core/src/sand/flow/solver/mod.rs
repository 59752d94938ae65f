//! Finds pressures by multigrid: a few sweeps on the nodes smooth the error, and the same on ever
//! coarser grids takes what is left.
//!
//! A coarse node is 2x2 finer ones, and its links are sums of theirs, so thin walls stay. Between
//! ticks all is zero, so no result depends on how far a run of lanes reaches past the liquid.

#[cfg(feature = "air")]
mod cushions;
mod level;
mod relax;
mod transfer;

use self::level::{Level, slots_of};
use super::super::lanes::Lanes;
use super::Tick;
#[cfg(feature = "air")]
use super::cushions::Cushions;
use super::region::Span;
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// A bound that keeps all sums within 32 bits.
const MAX_LINK: i32 = 1 << 14;

/// The sweeps on a grid before and after the coarser ones, and on the coarsest.
const SWEEPS: usize = 3;
const COARSEST_SWEEPS: usize = 4;

/// The balance of some nodes.
#[derive(Clone, Copy)]
pub struct Equation<L> {
    pub inflow: L,
    /// The flow that a unit of pressure sends to the node on its left and to the one above it.
    pub links: [L; 2],
    /// The same for all its neighbours that have no pressure.
    pub vent: L,
}

impl<L: Lanes> Equation<L> {
    #[inline(always)]
    fn none(zero: L) -> Self {
        Self { inflow: zero, links: [zero; 2], vent: zero }
    }
}

/// What the sweeps on all grids only read.
struct Equations<'a> {
    /// The slots of each column that are in use.
    spans: Buffer<'a, Span>,
    inflows: Buffer<'a, i32>,
    links: [Buffer<'a, u16>; 2],
    vents: Buffer<'a, u16>,
    /// The correction that a node's net inflow calls for, as a factor.
    gains: Buffer<'a, u16>,
}

pub struct Solver<'a> {
    shape: (usize, usize),
    finest: Level,
    equations: Equations<'a>,
    corrections: Buffer<'a, i32>,
    #[cfg(feature = "air")]
    pub cushions: Cushions<'a>,
}

impl<'a> Solver<'a> {
    pub const fn storage_words(shape: (usize, usize), _cushioned: Option<Size>) -> usize {
        let (levels, count) = Level::all(shape);
        let Level { first: len, first_span: spans, .. } = levels[count];
        let words =
            words_for::<Span>(spans) + 2 * words_for::<i32>(len) + 4 * words_for::<u16>(len);
        #[cfg(feature = "air")]
        let words = words + Cushions::storage_words(_cushioned);
        words
    }

    pub fn new(
        shape: (usize, usize),
        _cushioned: Option<Size>,
        storage: &mut Storage<'a>,
    ) -> Result<Self, Error> {
        let (levels, count) = Level::all(shape);
        let Level { first: len, first_span: spans, .. } = levels[count];
        let equations = Equations {
            spans: storage.take(spans)?,
            inflows: storage.take(len)?,
            links: [storage.take(len)?, storage.take(len)?],
            vents: storage.take(len)?,
            gains: storage.take(len)?,
        };
        Ok(Self {
            shape,
            finest: levels[0],
            equations,
            corrections: storage.take(len)?,
            #[cfg(feature = "air")]
            cushions: Cushions::new(_cushioned, storage)?,
        })
    }

    /// The first slot of each run that covers some rows. A run from slot n on has two rows for each
    /// lane, from row 2n - 1 on.
    #[inline(always)]
    pub fn slots<L: Lanes>(&self, zero: L, rows: Span) -> impl Iterator<Item = usize> + use<L> {
        self.finest.runs(zero, slots_of(rows))
    }

    /// The same for the rows of a column that are about to be [set](Self::set).
    #[inline(always)]
    pub fn open<L: Lanes>(
        &mut self,
        zero: L,
        x: usize,
        rows: Span,
    ) -> impl Iterator<Item = usize> + use<L> {
        self.equations.spans[x] = slots_of(rows);
        self.slots(zero, rows)
    }

    /// Sets the equations of the first and the second half of a run.
    #[inline(always)]
    pub fn set<L: Lanes>(&mut self, x: usize, slot: usize, halves: [Equation<L>; 2]) {
        self.equations.set(self.finest, x, slot, halves);
    }

    /// For both halves of a run: its corrections, those on their left, and those above them.
    #[inline(always)]
    pub fn corrections<L: Lanes>(&self, zero: L, x: usize, slot: usize) -> [[L; 2]; 3] {
        let (all, [odd, even], left) =
            (&*self.corrections, self.finest.tops(x), self.finest.tops(x - 1));
        let odd = zero.load(all, odd + slot);
        [
            odd.zip(zero.load(all, even + slot)),
            zero.load(all, left[0] + slot).zip(zero.load(all, left[1] + slot)),
            zero.load(all, even + slot - 1).zip(odd),
        ]
    }

    #[inline(never)]
    pub fn solve(&mut self, cycles: u32, tick: &Tick<'_>) {
        let (levels, count) = Level::all(self.shape);
        let (levels, coarsest) = (&levels[..count], levels[count - 1]);
        levels.windows(2).for_each(|pair| self.equations.coarsen(pair[0], pair[1], tick));
        levels.iter().for_each(|&level| self.equations.find_gains(level, tick));
        for _ in 0..cycles {
            for (depth, pair) in levels.windows(2).enumerate() {
                self.smooth(pair[0], depth, SWEEPS, tick);
                self.restrict(pair[0], pair[1], tick);
                self.leave(pair[0], depth);
            }
            self.smooth(coarsest, count - 1, COARSEST_SWEEPS, tick);
            for (depth, pair) in levels.windows(2).enumerate().rev() {
                self.leave(pair[1], depth + 1);
                self.prolong(pair[0], pair[1], tick);
                self.smooth(pair[0], depth, SWEEPS, tick);
            }
        }
        #[cfg(feature = "air")]
        self.lend();
    }

    /// Sweeps a grid that is so many coarser than the finest.
    fn smooth(&mut self, level: Level, _depth: usize, sweeps: usize, tick: &Tick<'_>) {
        #[cfg(feature = "air")]
        if !self.cushions.lists().0.is_empty() {
            for _ in 0..sweeps {
                self.balance(level, _depth);
                self.relax(level, 1, tick);
            }
            return self.balance(level, _depth);
        }
        self.relax(level, sweeps, tick);
    }

    fn leave(&mut self, _level: Level, _depth: usize) {
        #[cfg(feature = "air")]
        self.withdraw(_level, _depth);
    }

    #[inline(never)]
    pub fn clear(&mut self, tick: &Tick<'_>) {
        #[cfg(feature = "air")]
        {
            self.withdraw(self.finest, 0);
            self.lend();
        }
        let ((levels, count), Self { equations, corrections, .. }) = (Level::all(self.shape), self);
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for &level in &levels[..count] {
                for x in level.columns() {
                    for slot in level.runs(zero, core::mem::take(&mut equations.spans[level.first_span + x])) {
                        for top in level.tops(x) {
                            equations.put(top + slot, Equation::none(zero));
                            zero.store(&mut equations.gains, top + slot);
                            zero.store(corrections, top + slot);
                        }
                    }
                }
            }
        });
    }
}

impl Equations<'_> {
    #[inline(always)]
    fn span(&self, level: Level, x: usize) -> Span {
        self.spans[level.first_span + x]
    }

    #[inline(always)]
    fn set<L: Lanes>(&mut self, level: Level, x: usize, slot: usize, [a, b]: [Equation<L>; 2]) {
        let (inflows, vents) = (a.inflow.unzip(b.inflow), a.vent.unzip(b.vent));
        let (across, down) = (a.links[0].unzip(b.links[0]), a.links[1].unzip(b.links[1]));
        for nth in 0..2 {
            let links = [across[nth], down[nth]];
            self.put(
                level.tops(x)[nth] + slot,
                Equation { inflow: inflows[nth], links, vent: vents[nth] },
            );
        }
    }

    #[inline(always)]
    fn put<L: Lanes>(&mut self, at: usize, Equation { inflow, links, vent }: Equation<L>) {
        inflow.store(&mut self.inflows, at);
        links[0].least(vent.splat(MAX_LINK)).store(&mut self.links[0], at);
        links[1].least(vent.splat(MAX_LINK)).store(&mut self.links[1], at);
        vent.least(vent.splat(u16::MAX.into())).store(&mut self.vents, at);
    }
}
