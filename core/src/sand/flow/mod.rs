//! Liquids with momentum and pressure, still made of whole cells.
//!
//! A cell of liquid that is awake has a [course](course). Cells give their momentum to the faces
//! of nodes of 2x2 cells, a pressure is found that lets no node swell or shrink, and the cells
//! take the result back. They then move by swaps alone, so counts and heat stay exact and walls
//! stay tight. A body of liquid that has been calm for a while falls asleep, and is left to the
//! [leveller](super::level), which wakes it when it is far out of level.

mod advance;
#[cfg(feature = "air")]
mod bubbles;
mod calm;
mod cells;
mod course;
#[cfg(feature = "air")]
mod cushions;
mod eddies;
mod faces;
mod holes;
mod masks;
mod nodes;
mod nozzle;
mod press;
mod region;
mod rest;
mod scalar;
mod scatter;
mod settle;
mod shore;
mod snapshot;
mod solver;
mod surface;
mod sweep;
mod weigh;

pub(super) use shore::lifting;

use self::cells::Cells;
use self::course::{Pull, Way};
use self::nodes::Nodes;
use self::region::Region;
use self::solver::Solver;
use super::atmosphere::Atmosphere;
use super::grid::{self, Grid};
use super::lanes::{Lanes, WIDEST};
use super::stripes::Order;
use super::table::fluid::{self, Fluid};
use super::version::Version;
use super::{Draws, Gravity, purpose};
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Passes, Setup, Size, Storage};

/// Cycles of the solver in a tick in which a body has woken, and has no pressure to start from.
const COLD_CYCLES: u32 = 6;

/// With fewer nodes at work than this, threads cost more than they gain.
const WORTH_THREADS: usize = 8192;

pub(super) struct Flow<'a> {
    /// By the grid's indices. Between ticks they are zero for all that is not afloat.
    courses: [Buffer<'a, i32>; 2],
    /// By the grid's indices: see [`cells`].
    masses: Buffer<'a, u16>,
    nodes: Nodes<'a>,
    solver: Solver<'a>,
    region: Region<'a>,
    /// Whether heat has moved since sleeping liquid was last searched for warmth under cold. It
    /// only saves work.
    unsearched: bool,
}

/// What is the same for every cell in a tick.
struct Tick<'t> {
    gravity: &'t Gravity,
    pull: Pull,
    now: u64,
    dice: crate::math::Dice,
    machine: Machine<'t>,
    /// Whether columns are long enough for a vector unit.
    is_wide: bool,
    /// The order in which ties are decided.
    ways: [Way; 4],
}

impl Tick<'_> {
    /// The order in which cells get their turns changes, so that it favours no side.
    fn order(&self) -> Order {
        Order { leftward: self.now & 1 != 0, upward: self.now & 2 != 0 }
    }

    /// Whether work in these lanes takes the [short cuts](scalar) for one number at a time.
    #[inline(always)]
    fn is_scalar<L: Lanes>(&self, _: L) -> bool {
        L::LEN == 1 && !self.machine.is_plain()
    }

    #[inline(always)]
    fn roll(&self, (x, y): (i32, i32)) -> u32 {
        self.dice.roll((x as u32) << 16 | y as u32)
    }
}

/// The last nodes of a world of odd width look at one column more.
const fn len(size: Size) -> usize {
    grid::len(Size::new(size.width + 1, size.height))
}

/// The size of a world whose gas can be shut in.
const fn cushioned(setup: &Setup) -> Option<Size> {
    if setup.has(Passes::AIR) { Some(setup.size) } else { None }
}

impl<'a> Flow<'a> {
    pub const fn storage_words(setup: &Setup) -> usize {
        let size = setup.size;
        2 * words_for::<i32>(len(size))
            + words_for::<u16>(len(size))
            + Nodes::storage_words(size)
            + Solver::storage_words(region::shape(size), cushioned(setup))
            + Region::storage_words(size)
    }

    pub fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let size = setup.size;
        Ok(Self {
            courses: [storage.take(len(size))?, storage.take(len(size))?],
            masses: storage.take(len(size))?,
            nodes: Nodes::new(size, storage)?,
            solver: Solver::new(region::shape(size), cushioned(setup), storage)?,
            region: Region::new(size, storage)?,
            unsearched: true,
        })
    }

    pub fn clear(&mut self) {
        self.courses.iter_mut().for_each(|plane| plane.fill(0));
        self.nodes.pressures.fill(0);
        self.excite();
    }

    /// Lets all waves be young again.
    pub fn excite(&mut self) {
        self.nodes.calms.fill(0);
    }

    pub fn is_at_work(&self) -> bool {
        !self.region.is_empty()
    }

    /// The velocity of a cell along x and y, in 64ths of a cell a tick.
    pub fn current(&self, index: usize) -> (i32, i32) {
        self.courses
            .each_ref()
            .map(|plane| course::speed(plane[index]) / (course::CELL / 64))
            .into()
    }

    pub fn is_asleep(&self) -> bool {
        !self.unsearched && self.region.is_empty()
    }

    /// Moves the liquid that is awake. Returns whether a body has fallen asleep.
    pub fn step<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        gravity: &Gravity,
        draws: Draws,
        has_changed: bool,
        _atmosphere: Atmosphere<'_, '_>,
        machine: &Machine<'_>,
    ) -> bool {
        let (pull, dice) = (Pull::new(gravity), draws.dice(purpose::FLOW));
        let (now, is_wide) = (draws.now, self.region.high - 2 >= WIDEST);
        let ways = Way::ALL.map(|way| Way(way.0 ^ (now >> way.axis()) as u8 & 1));
        let mut tick = Tick { gravity, pull, now, dice, machine: *machine, is_wide, ways };
        let is_census = draws.now % rest::PERIOD == rest::PERIOD - 2;
        self.unsearched |= has_changed;
        if is_census && (core::mem::take(&mut self.unsearched) || machine.is_plain()) {
            rest::wake_unstable(grid, &tick);
        }
        self.region.find(grid, machine);
        if self.region.is_empty() {
            return false;
        }
        if self.region.area() < WORTH_THREADS {
            tick.machine = machine.on_one_thread();
        }
        self.weigh(grid, &tick);
        let has_woken = Cells::new(grid, self, &tick).spread();
        #[cfg(feature = "air")]
        let pockets = _atmosphere.pockets.filter(|pockets| pockets.has_closed());
        #[cfg(feature = "air")]
        pockets.into_iter().for_each(|pockets| Cells::new(grid, self, &tick).board(pockets));
        self.nodes.classify(grid, &self.masses, &self.region, &tick);
        #[cfg(feature = "air")]
        self.solver.cushions.find(grid, &mut self.nodes, &self.region, pockets, &tick);
        self.gather(grid, &tick);
        let jets = self.narrow(grid, &tick);
        self.press(if has_woken { COLD_CYCLES } else { 1 }, &tick);
        self.speed_up_jets(jets);
        self.scatter(grid, &tick);
        let mut cells = Cells::new(grid, self, &tick);
        cells.advance();
        // The search is costly, and debts can wait. These ticks have each of the four orders.
        if (now ^ now >> 2) & 1 == 0 {
            cells.turn_eddies();
        }
        cells.settle();
        #[cfg(feature = "air")]
        if pockets.is_some() {
            grid.gas_ledger[0] -= cells.unload();
        }
        self.publish(grid, &tick);
        let has_slept = is_census && Cells::new(grid, self, &tick).census();
        self.region.finish(&mut grid.sleep);
        has_slept
    }
}
