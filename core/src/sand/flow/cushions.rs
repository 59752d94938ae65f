//! Gas that is shut in, as the flow feels it. Each pocket that touches liquid is a *cushion*: one
//! more unknown on every grid of the solver, tied to the nodes at its *shores*.

use bytemuck::{Pod, Zeroable};

use super::super::Gravity;
use super::super::air::Pockets;
use super::super::elements::Role;
use super::super::grid::Grid;
use super::super::lanes::{Lanes, runs};
use super::super::pressure::{ATMOSPHERE, Spring};
use super::super::tag::Tag;
use super::super::version::Version;
use super::Tick;
use super::course::{CELL, Way};
use super::faces::{Face, MOBILITY_BITS};
use super::nodes::{FULL, Nodes};
use super::region::Region;
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// An atmosphere as a node's pressure: 320 cells of water, each of which gains a fifth of a cell.
const HEAD: i64 = 320 * CELL as i64 / 5;

/// Liquid is as fast as it can be long before gas pushes with this.
const STRONGEST: i32 = 8 * ATMOSPHERE;

/// A cushion has the pressure that it would have if the present flow went on for so many ticks.
/// Cells pay their debts late, and this damps the ringing that follows.
const LOOK_AHEAD: i64 = 8;

/// The most cells of gas between a tap and its streams.
const SPOUT: u32 = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shore {
    /// The full node.
    pub column: u16,
    pub row: u16,
    /// The flow across it for a unit of pressure.
    pub link: u16,
    /// From there to the gas.
    way: u16,
    pub cushion: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cushion {
    /// The flow that nothing but a correction of its pressure can undo.
    pub inflow: i64,
    /// The flow that a unit of its pressure makes room for.
    pub give: i64,
    /// Sums over its shores.
    pub flow: i64,
    pub links: i64,
    /// Its pressure by the gas law, that with which the solver starts, and the solver's correction.
    law: i32,
    start: i32,
    pub correction: i32,
    pub change: i32,
}

pub struct Cushions<'a> {
    shores: Buffer<'a, Shore>,
    cushions: Buffer<'a, Cushion>,
    /// The cushion of each pocket that has one, counted from 1.
    numbers: Buffer<'a, u32>,
    lens: [usize; 2],
}

/// The most shores and cushions. Further shores count as the sky's.
const fn most(size: Option<Size>) -> (usize, usize) {
    match size {
        Some(size) => (size.area() / 8 + 64, Pockets::most(size)),
        None => (0, 0),
    }
}

impl Shore {
    /// The column and the row of the node with the gas.
    pub fn gas(self) -> [u16; 2] {
        let [x, y] = Way(self.way as u8).unit().map(|step| step as i16);
        [self.column.wrapping_add_signed(x), self.row.wrapping_add_signed(y)]
    }

    /// The full node, and the one with the gas.
    fn nodes(self, nodes: &Nodes<'_>) -> [usize; 2] {
        [[self.column, self.row], self.gas()]
            .map(|[column, row]| usize::from(column) * nodes.stride + usize::from(row))
    }

    fn face(self, nodes: &Nodes<'_>) -> Face<i32> {
        let (axis, [full, gas]) = (Way(self.way as u8).axis(), self.nodes(nodes));
        Face::load(0, &nodes.speeds[axis], &nodes.responses[axis], full.max(gas))
    }
}

impl<'a> Cushions<'a> {
    pub const fn storage_words(size: Option<Size>) -> usize {
        let (shores, pockets) = most(size);
        words_for::<Shore>(shores) + words_for::<Cushion>(pockets) + words_for::<u32>(pockets)
    }

    pub fn new(size: Option<Size>, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (shores, pockets) = most(size);
        Ok(Self {
            shores: storage.take(shores)?,
            cushions: storage.take(pockets)?,
            numbers: storage.take(pockets)?,
            lens: [0; 2],
        })
    }

    pub fn lists(&mut self) -> (&[Shore], &mut [Cushion]) {
        (&self.shores[..self.lens[0]], &mut self.cushions[..self.lens[1]])
    }

    /// Finds the shores, and gives the nodes with gas at them the pressure of the liquid beside
    /// them, which is that of the last tick.
    #[inline(never)]
    pub(super) fn find<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        nodes: &mut Nodes<'_>,
        region: &Region<'_>,
        pockets: Option<&Pockets<'_>>,
        tick: &Tick<'_>,
    ) {
        self.lens = [0; 2];
        let Some(pockets) = pockets.filter(|pockets| pockets.has_closed()) else { return };
        self.numbers[..pockets.count()].fill(0);
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for column in region.columns() {
                for (first, is_new) in runs(zero, region.wet(column).rows(), region.high - 1) {
                    let node = column * nodes.stride + first;
                    let is_full = is_new & zero.load(&nodes.forms, node).have(FULL);
                    let mut rows = 0;
                    for other in [node + nodes.stride, node - nodes.stride, node + 1, node - 1] {
                        let form = zero.load(&nodes.forms, other);
                        rows |= (is_full & form.have(15) & !form.have(FULL)).bits();
                    }
                    while rows != 0 {
                        let node = (column, first + rows.trailing_zeros() as usize);
                        self.add_shores(grid, nodes, pockets, tick.gravity, node);
                        rows &= rows - 1;
                    }
                }
            }
        });
        let (shores, cushions) = self.lists();
        for cushion in cushions.iter_mut() {
            cushion.start = (cushion.flow / cushion.links.max(1)) as i32;
            cushion.inflow = cushion.give * i64::from(cushion.law - cushion.start);
        }
        for shore in shores {
            let (start, [full, gas]) = (cushions[shore.cushion as usize].start, shore.nodes(nodes));
            nodes.pressures[gas] = start;
            if nodes.pressures[full] == 0 {
                nodes.pressures[full] = start;
            }
        }
    }

    #[inline(never)]
    fn add_shores<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        nodes: &Nodes<'_>,
        pockets: &Pockets<'_>,
        gravity: &Gravity,
        (column, row): (usize, usize),
    ) {
        for way in Way::ALL {
            let mut shore = Shore {
                column: column as u16,
                row: row as u16,
                link: 0,
                way: way.0.into(),
                cushion: 0,
            };
            let [full, gas] = shore.nodes(nodes);
            let form = i32::from(nodes.forms[gas]);
            if form & FULL != 0 || form & 15 == 0 || self.lens[0] == self.shores.len() {
                continue;
            }
            let corner = way.times(2, (2 * column as i32 - 2, 2 * row as i32 - 2));
            let Some(spring) =
                spring_of(grid, pockets, corner, form).filter(|spring| spring.id != 0)
            else {
                continue;
            };
            if spring.volume <= SPOUT && is_under_a_tap(grid, corner, gravity) {
                continue;
            }
            let number = &mut self.numbers[spring.id as usize - 1];
            if *number == 0 {
                self.cushions[self.lens[1]] = Cushion::new(spring);
                self.lens[1] += 1;
                *number = self.lens[1] as u32;
            }
            shore.cushion = *number - 1;
            let (cushion, pressure) =
                (&mut self.cushions[shore.cushion as usize], nodes.pressures[full]);
            (cushion.flow, cushion.links) =
                (cushion.flow + i64::from(pressure), cushion.links + i64::from(pressure != 0));
            self.shores[self.lens[0]] = shore;
            self.lens[0] += 1;
        }
    }

    /// Takes in the flow across the shores.
    pub fn link(&mut self, nodes: &Nodes<'_>) {
        for shore in &mut self.shores[..self.lens[0]] {
            let face = shore.face(nodes);
            shore.link = (face.mobility() * face.tracks()) as u16;
            let flow = Way(shore.way as u8).sign() * face.speed * face.tracks();
            self.cushions[shore.cushion as usize].inflow += i64::from(flow << MOBILITY_BITS);
        }
    }
}

impl Cushion {
    fn new(spring: Spring) -> Self {
        let as_head = |pressure: i32| i64::from(pressure) * HEAD / i64::from(ATMOSPHERE);
        let absolute = as_head(ATMOSPHERE + spring.pressure.clamp(-ATMOSPHERE / 2, STRONGEST));
        let give =
            i64::from(spring.volume) * (i64::from(CELL) << MOBILITY_BITS) / (absolute * LOOK_AHEAD);
        Self {
            law: as_head(spring.pressure.min(STRONGEST)) as i32,
            give: give.max(1),
            ..Self::zeroed()
        }
    }
}

/// The streams from a round tap shut in a little gas, which must not hold them back.
fn is_under_a_tap<V: Version>(grid: &Grid<'_, V>, (x, y): (i32, i32), gravity: &Gravity) -> bool {
    let (dx, dy) = gravity.down;
    let mut above = (0..4).filter_map(|cell| grid.find(x + cell / 2 - dx, y + cell % 2 - dy));
    above.any(|at| grid.kind(at).role == Role::Tap)
}

/// The gas in a node that is not full, or else beside its open cells.
fn spring_of<V: Version>(
    grid: &Grid<'_, V>,
    pockets: &Pockets<'_>,
    (x, y): (i32, i32),
    form: i32,
) -> Option<Spring> {
    let open = (0..4).filter(|cell| form >> cell & 1 != 0).map(|cell| (x + cell / 2, y + cell % 2));
    let beside = open.clone().flat_map(|place| Way::ALL.map(|way| way.from(place)));
    open.chain(beside)
        .filter(|&(x, y)| grid.tags[grid.index(x, y)].is_gas())
        .find_map(|place| pockets.spring(place))
}
