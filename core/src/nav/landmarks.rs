//! True distances from a few cells, which bound the distance between any two from below.
//!
//! By the triangle inequality the bound is consistent, so a search with it stays optimal. A
//! landmark is added only when searches have done about as much work as it costs.

use super::frontier::{DIAGONAL, STRAIGHT, distance};
use super::grid::each_step;
use super::lanes::Lanes;
use super::{Cell, Moves};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The distances of one cell fill half a cache line.
const COUNT: usize = 8;

/// Measuring so many cells takes as long as expanding one in a search.
const CELLS_PER_EXPANSION: usize = 4;

/// Where distances stop growing: 150,000 cells. Capped, they are still consistent.
const FAR: u32 = (1 << 31) - 1 - DIAGONAL;

pub(super) struct Landmarks<'a> {
    size: Size,
    /// One more than the cost from each landmark, or 0 where there is no way from it.
    costs: Buffer<'a, [u32; COUNT]>,
    /// While one is measured: its costs, and a queue of cells for each kind of step.
    fresh: Buffer<'a, u32>,
    queues: Buffer<'a, [Cell; 2]>,
    count: usize,
    /// Cells expanded since the last one was added.
    work: usize,
}

/// A lower bound of the cost to one cell.
pub(super) struct Estimate<'e> {
    /// Empty without landmarks.
    costs: &'e [[u32; COUNT]],
    width: usize,
    goal: Cell,
    at_goal: [u32; COUNT],
}

impl Estimate<'_> {
    #[inline(always)]
    pub fn from(&self, cell: Cell) -> u32 {
        let plain = distance(cell, self.goal, Moves::Eight);
        let Some(costs) = self.costs.get(index(cell, self.width)) else { return plain };
        (0..COUNT).fold(plain, |most, mark| most.max(costs[mark].abs_diff(self.at_goal[mark])))
    }
}

#[inline(always)]
fn index(cell: Cell, width: usize) -> usize {
    usize::from(cell.y) * width + usize::from(cell.x)
}

impl<'a> Landmarks<'a> {
    pub const fn storage_words(size: Size) -> usize {
        let cells = size.area();
        words_for::<[u32; COUNT]>(cells) + words_for::<u32>(cells) + words_for::<[Cell; 2]>(cells)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let cells = size.area();
        let (costs, fresh, queues) =
            (storage.take(cells)?, storage.take(cells)?, storage.take(cells)?);
        Ok(Self { size, costs, fresh, queues, count: 0, work: 0 })
    }

    /// Counts the cells that a search has expanded.
    pub fn charge(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// The bound toward `goal`, or `None` if a landmark shows that there is no way from `start`.
    pub fn estimate(&self, start: Cell, goal: Cell) -> Option<Estimate<'_>> {
        let (width, costs) =
            (self.size.width as usize, if self.count > 0 { &*self.costs } else { &[] });
        let [at_start, at_goal] =
            [start, goal].map(|cell| costs.get(index(cell, width)).copied().unwrap_or_default());
        let connected = at_start.map(|cost| cost == 0) == at_goal.map(|cost| cost == 0);
        connected.then_some(Estimate { costs, width, goal, at_goal })
    }

    /// Adds a landmark if it is due: of the cells that can be reached from `cell`, the one
    /// furthest from all earlier landmarks.
    pub fn consider(&mut self, rows: &Lanes<'_>, cell: Cell) {
        if self.count == COUNT || self.work <= self.size.area() / CELLS_PER_EXPANSION {
            return;
        }
        let width = self.size.width as usize;
        let known = self.costs[index(cell, width)];
        let landmark = match known.iter().position(|&cost| cost > 0) {
            None => self.measure(rows, cell),
            Some(mark) => {
                let nearest =
                    |costs: &[u32; COUNT]| costs.iter().map(|cost| cost.wrapping_sub(1)).min();
                let reachable = self.costs.iter().enumerate().filter(|(_, costs)| costs[mark] > 0);
                let far = reachable.max_by_key(|(_, costs)| nearest(costs)).map_or(0, |far| far.0);
                Cell::new((far % width) as u16, (far / width) as u16)
            }
        };
        self.measure(rows, landmark);
        for (costs, &cost) in self.costs.iter_mut().zip(self.fresh.iter()) {
            costs[self.count] = cost;
        }
        (self.count, self.work) = (self.count + 1, 0);
    }

    /// Fills `fresh` by Dijkstra's method, and returns the furthest cell. With only two costs of a
    /// step, two queues stay sorted by themselves, and a cell enters each at most once.
    fn measure(&mut self, rows: &Lanes<'_>, from: Cell) -> Cell {
        let (width, costs, queues) =
            (self.size.width as usize, &mut *self.fresh, &mut *self.queues);
        costs.fill(0);
        (costs[index(from, width)], queues[0][0]) = (1, from);
        let (mut heads, mut tails, mut last) = ([0, 0], [1, 0], from);
        loop {
            let first = [0, 1].map(|queue| {
                (heads[queue] < tails[queue])
                    .then(|| costs[index(queues[heads[queue]][queue], width)])
            });
            let queue = match first {
                [None, None] => return last,
                [straight, diagonal] => {
                    usize::from(diagonal.unwrap_or(u32::MAX) < straight.unwrap_or(u32::MAX))
                }
            };
            last = queues[heads[queue]][queue];
            heads[queue] += 1;
            let cost = costs[index(last, width)];
            each_step(
                Moves::Eight,
                #[inline(always)]
                |by, is_diagonal| {
                    let (next, queue) = (last.offset(by), usize::from(is_diagonal));
                    let open = rows.is_open(next.y, next.x);
                    let cost = (cost + [STRAIGHT, DIAGONAL][queue]).min(FAR);
                    if open && costs[index(next, width)].wrapping_sub(1) >= cost {
                        (costs[index(next, width)], queues[tails[queue]][queue]) = (cost, next);
                        tails[queue] += 1;
                    }
                    open
                },
            );
        }
    }
}
