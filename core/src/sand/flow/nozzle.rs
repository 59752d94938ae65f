//! What happens to a stream that leaves a gap.
//!
//! A real one contracts past the gap's lips, so that six tenths of the gap carry it at the full
//! speed of its head. Nodes are too coarse to show that. So the faces at a lip hold it back, and in
//! the open it then gets the speed that this has cost.

use core::ops::Range;

use super::super::grid::Grid;
use super::super::lanes::{Lanes, runs};
use super::super::tag::Tag;
use super::super::version::Version;
use super::course::{CELL, MAX_SPEED, Way};
use super::faces::{Face, HELD, JET};
use super::nodes::{Nodes, WET, corner};
use super::{Flow, Tick};

/// A wider gap has enough nodes in it for its stream to contract.
const WIDEST: usize = 20;

/// How much wider than a gap the room behind it is. Less than that is only a slanted pipe.
const WIDENING: usize = 4;

/// What a lip takes off a speed of a cell a tick, in 64ths. It is fitted to a discharge of 0.6.
const LOSS: i32 = 18;

struct Walls<'w, T> {
    tags: &'w [T],
    masses: &'w [u16],
    stride: usize,
}

/// The gap that a face is at the side of.
struct Gap {
    /// Its tracks, counted from the face's first.
    tracks: Range<isize>,
    /// Whether gas lies behind the wall.
    is_in_the_open: bool,
}

impl Flow<'_> {
    /// Holds back the stream in each gap. Returns the columns in which a jet starts.
    #[inline(never)]
    pub(super) fn narrow<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        tick: &Tick<'_>,
    ) -> Range<usize> {
        let (nodes, region, stride) = (&mut self.nodes, &self.region, grid.stride);
        let walls = Walls { tags: &grid.tags, masses: &self.masses, stride };
        let mut jets = region.columns().end..0;
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for column in region.columns() {
                for axis in 0..2 {
                    for (first, is_new) in runs(zero, region.wet(column).rows(), region.high - 1) {
                        let mut lips = (is_new & may_be_lips(zero, nodes, column * nodes.stride + first, axis)).bits();
                        while lips != 0 {
                            let row = first + lips.trailing_zeros() as usize;
                            lips &= lips - 1;
                            if walls.hold_back(nodes, (column, row), axis) {
                                jets = jets.start.min(column)..column + 1;
                            }
                        }
                    }
                }
            }
        });
        jets.start.saturating_sub(WIDEST).max(1)..(jets.end + WIDEST).min(region.columns().end)
    }

    /// Gives the faces behind each lip in the open the speed of the contracted jet.
    #[inline(never)]
    pub(super) fn speed_up_jets(&mut self, columns: Range<usize>) {
        let high = self.nodes.stride;
        for (axis, step) in [(0, high), (1, 1)] {
            let (speeds, responses) = (&mut *self.nodes.speeds[axis], &*self.nodes.responses[axis]);
            for column in columns.clone() {
                for node in self.region.near(column).rows().map(|row| column * high + row) {
                    if i32::from(responses[node]) & JET != 0 {
                        speed_up(speeds, responses, node, step);
                    }
                }
            }
        }
    }
}

fn speed_up(speeds: &mut [i32], responses: &[u16], mut node: usize, step: usize) {
    let lip = Face::load(0, speeds, responses, node).speed;
    let (sign, jet) = (lip.signum(), (lip.abs() * 3 / 2).min(MAX_SPEED));
    // Far enough that no cell passes them all in one tick. The rim's faces stand still.
    for _ in 0..=jet / (2 * CELL) {
        node = node.wrapping_add_signed(sign as isize * step as isize);
        let face = Face::load(0, speeds, responses, node);
        if sign * face.speed <= 0 || face.response & JET != 0 {
            break;
        }
        Face { speed: sign * jet.max(sign * face.speed), ..face }.store_speeds(speeds, node);
    }
}

/// Where a stream passes a closed track that is open at the next face.
#[inline(always)]
fn may_be_lips<L: Lanes>(zero: L, nodes: &Nodes<'_>, node: usize, axis: usize) -> L {
    let (along, across) = if axis == 0 { (nodes.stride, 1) } else { (1, nodes.stride) };
    let (responses, forms) = (&*nodes.responses[axis], &*nodes.forms);
    let closed = !open_tracks(zero, responses, node, across) & 15;
    if !closed.have(15).any() {
        return zero;
    }
    let face = Face::load(zero, &nodes.speeds[axis], responses, node);
    let is_stream = face.gathered.magnitude().is_above(CELL / 8)
        & (zero.load(forms, node) & zero.load(forms, node - along)).have(WET)
        & face.mobility().is_above(0);
    if !is_stream.any() {
        return zero;
    }
    let [before, behind] = [
        open_tracks(zero, responses, node - along, across),
        open_tracks(zero, responses, node + along, across),
    ];
    is_stream & (face.gathered.is_above(0).select(behind, before) & closed).have(15)
}

/// A bit for each open track of a face, and for the nearest one on either side.
#[inline(always)]
fn open_tracks<L: Lanes>(zero: L, responses: &[u16], node: usize, across: usize) -> L {
    let (before, behind) =
        (zero.load(responses, node - across), zero.load(responses, node + across));
    before >> 1 & 1 | (zero.load(responses, node) & 3) << 1 | (behind & 1) << 3
}

impl<T: Tag> Walls<'_, T> {
    #[inline(always)]
    fn is_blocked(&self, index: usize) -> bool {
        self.tags.get(index).is_none_or(|tag| !tag.is_gas() && self.masses[index] == 0)
    }

    /// If a face is at a lip, holds back all faces of its gap. Returns whether a jet starts there.
    #[inline(never)]
    fn hold_back(&self, nodes: &mut Nodes<'_>, (column, row): (usize, usize), axis: usize) -> bool {
        let (speeds, responses) = (&mut *nodes.speeds[axis], &mut *nodes.responses[axis]);
        let (node, across) =
            (column * nodes.stride + row, if axis == 0 { 1 } else { nodes.stride });
        let lip = Face::load(0, speeds, responses, node);
        if lip.response & HELD != 0 {
            return false;
        }
        let Some(gap) = self.gap(corner(column, row, self.stride), Way::of(axis, lip.gathered))
        else {
            return false;
        };
        let marks = if gap.is_in_the_open { HELD | JET } else { HELD };
        for nth in gap.tracks.start >> 1..=(gap.tracks.end - 1) >> 1 {
            let node = node.wrapping_add_signed(nth * across as isize);
            let face = Face::load(0, speeds, responses, node);
            if face.mobility() != 0 {
                // What is left of a speed s is the u for which u + loss u² = s.
                let root = (256 * 256 + 4 * LOSS * 1024 * face.speed.abs() / CELL).isqrt();
                let kept = |value: i32| value * (2 * 256 * 256 / (256 + root)) / 256;
                Face { speed: kept(face.speed), ..face }.store_speeds(speeds, node);
                responses[node] = (kept(face.mobility()) << 4 | marks | face.response & 3) as u16;
            }
        }
        gap.is_in_the_open
    }

    /// The gap at the face before the cell at `corner`, for a stream that goes one way.
    fn gap(&self, corner: usize, way: Way) -> Option<Gap> {
        let (along, across) = if way.axis() == 0 { (self.stride, 1) } else { (1, self.stride) };
        // Tracks count from the face's first, and their cells from the one before it.
        let cell = |track: isize, nth: isize| {
            let nth = if way.sign() > 0 { nth - 1 } else { -nth };
            corner.wrapping_add_signed(track * across as isize + nth * along as isize)
        };
        let is_closed = |track: isize, face: isize| {
            self.is_blocked(cell(track, 2 * face)) || self.is_blocked(cell(track, 2 * face + 1))
        };
        let lip = (-1..=2).find(|&track| is_closed(track, 0) && !is_closed(track, 1))?;
        let own = isize::from(is_closed(0, 0));
        let open = |face: isize, most: usize| {
            let run = |step: isize| {
                (0..most as isize).take_while(|n| !is_closed(own + n * step, face)).count() as isize
            };
            own + 1 - run(-1)..own + run(1)
        };
        let tracks = open(0, WIDEST + 1);
        let room = tracks.len() + WIDENING;
        let is_gas = |nth: isize| self.tags.get(cell(lip, nth)).is_some_and(|tag| tag.is_gas());
        (tracks.len() <= WIDEST && open(1, room).len() >= room)
            .then(|| Gap { tracks, is_in_the_open: is_gas(2) || is_gas(3) })
    }
}
