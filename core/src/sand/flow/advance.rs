//! How a surface advances: cells step into the gas ahead of them, and leave [holes](super::holes).

use super::super::version::Version;
use super::cells::Cells;
use super::course::{CELL, HALF, MAX_SPEED, Way};
use super::sweep::Sieve;

/// The cells of a front that step in turn, so that none runs ahead of its neighbours.
const TOGETHER: usize = 256;

type Front = heapless::Vec<(i16, i16), TOGETHER>;

impl<V: Version> Cells<'_, '_, V> {
    #[inline(never)]
    pub fn advance(&mut self) {
        let mut front = Front::new();
        self.sweep(Sieve::BesideGas, |cells, index, (x, y)| {
            if cells.way_out(index).is_some() {
                let _has_room = front.push((x as i16, y as i16));
                if front.is_full() {
                    cells.run(&mut front);
                }
            }
        });
        self.run(&mut front);
    }

    /// Lets the cells of a front step for as long as they owe a step.
    #[inline(never)]
    fn run(&mut self, front: &mut Front) {
        for _ in 0..=MAX_SPEED / CELL {
            front.retain_mut(|(x, y)| {
                let place = (i32::from(*x), i32::from(*y));
                let from = self.index(place);
                let Some(way) = self.way_out(from).filter(|_| self.is_afloat(from)) else {
                    return false;
                };
                self.step(from, way);
                let place = way.from(place);
                self.region.include(place);
                (*x, *y) = (place.0 as i16, place.1 as i16);
                self.fill(from, way);
                true
            });
        }
        front.clear();
    }

    /// Whose debt moves a cell one way, and how large it is: its own, or else that of the cell
    /// behind it, which an idle one would hold up.
    #[inline(always)]
    pub fn urge(&self, index: usize, way: Way) -> Option<(i32, usize)> {
        let (speed, debt) = self.toward(index, way);
        if debt > HALF {
            return (speed >= 0).then_some((debt, index));
        }
        let behind = self.next(index, way.back());
        let (speed, debt) = self.toward(behind, way);
        (debt > HALF && speed > 0 && self.is_afloat(behind)).then_some((debt, behind))
    }

    /// The way into gas that a cell is urged most.
    #[inline(always)]
    fn way_out(&self, index: usize) -> Option<Way> {
        let mut best = (0, None);
        for way in self.tick.ways {
            let ahead = self.next(index, way);
            if self.is_gas(ahead)
                && let Some((debt, _)) = self.urge(index, way)
                && debt > best.0
            {
                best = (debt, Some(way));
            }
        }
        best.1
    }

    /// Moves a cell that is urged into the gas ahead of it.
    #[inline(always)]
    pub fn step(&mut self, from: usize, way: Way) {
        if let Some((_, urging)) = self.urge(from, way) {
            self.courses[way.axis()][from] = self.courses[way.axis()][urging];
        }
        self.pay(from, way);
        self.swap(from, self.next(from, way));
    }

    #[inline(always)]
    pub fn gas_neighbours(&self, index: usize) -> usize {
        Way::ALL.into_iter().filter(|&way| self.is_gas(self.next(index, way))).count()
    }
}
