//! A tick of the field: the wind carries itself along, and its pressure pushes it in waves.

use super::super::super::lanes::Lanes;
use super::{MAX_PRESSURE, MAX_SPEED, Wind};
use crate::Machine;

/// Each takes a wave half a tile further.
const PASSES: usize = 2;

/// The shares of its speed and of its pressure that the wind loses in a tick, as powers of a half.
const DRAG: u32 = 7;
const FADE: u32 = 6;

/// Loses a share, and one more, so that the field comes to exactly nothing.
#[inline(always)]
fn faded<L: Lanes>(value: L, share: u32) -> L {
    let size = value.magnitude();
    (size - (size >> share) - 1).most(value.splat(0)).signed_as(value)
}

impl Wind<'_> {
    #[inline(never)]
    pub fn step(&mut self, machine: &Machine<'_>) {
        if self.is_calm {
            return;
        }
        with_lanes!(machine, true, zero => {
            self.advect(zero);
            (0..PASSES).for_each(#[inline(always)] |_| self.press(zero));
            let mut all = zero;
            for tile in self.runs(zero) {
                let pressure = faded(zero.load(&self.pressures, tile), FADE) & !zero.load(&self.rooms, tile).is(0);
                pressure.store(&mut self.pressures, tile);
                all = all | pressure | zero.load(&self.speeds[0], tile) | zero.load(&self.speeds[1], tile);
            }
            self.is_calm = !(!all.is(0)).any();
        });
    }

    /// The first tile of each run of lanes. They take in some of the rim, where nothing is open.
    #[inline(always)]
    fn runs<L: Lanes>(&self, _: L) -> impl Iterator<Item = usize> + use<L> {
        (self.high + 1..self.high * (self.wide - 1)).step_by(L::LEN)
    }

    /// Each face takes on some of the speed of those upwind of it.
    #[inline(always)]
    fn advect<L: Lanes>(&mut self, zero: L) {
        for axis in 0..2 {
            for tile in self.runs(zero) {
                let open = zero.load(&self.tracks[axis], tile).is_above(0);
                (zero.load(&self.speeds[axis], tile).within(MAX_SPEED) & open)
                    .store(&mut self.speeds[axis], tile);
            }
        }
        // Warmth may have pushed the faces of the last rim.
        self.speeds[0][self.high * (self.wide - 1)..].fill(0);
        for (axis, along, across) in [(0, self.high, 1), (1, 1, self.high)] {
            for tile in self.runs(zero) {
                let (speeds, others, tracks) =
                    (&*self.speeds[axis], &*self.speeds[1 - axis], &*self.tracks[axis]);
                let own = zero.load(speeds, tile);
                let cross = zero.load(others, tile)
                    + zero.load(others, tile + across)
                    + zero.load(others, tile - along)
                    + zero.load(others, tile + across - along);
                let (cross, is_onward) = (cross.shift_round(2), cross.is_above(0));
                let behind = own
                    .is_above(0)
                    .select(zero.load(speeds, tile - along), zero.load(speeds, tile + along));
                let beside = is_onward
                    .select(zero.load(speeds, tile - across), zero.load(speeds, tile + across));
                // It slips along a wall.
                let is_open = is_onward
                    .select(zero.load(tracks, tile - across), zero.load(tracks, tile + across))
                    .is_above(0);
                let (ahead, aside) = (own.magnitude(), cross.magnitude() & is_open);
                let change =
                    ahead * (behind - own) + aside.least(-ahead + MAX_SPEED) * (beside - own);
                let next = faded(own + change.shift_round(MAX_SPEED.ilog2()), DRAG);
                (next & zero.load(tracks, tile).is_above(0)).store(&mut self.scratch[axis], tile);
            }
        }
        for axis in 0..2 {
            for tile in self.runs(zero) {
                zero.load(&self.scratch[axis], tile).store(&mut self.speeds[axis], tile);
            }
        }
    }

    #[inline(always)]
    fn press<L: Lanes>(&mut self, zero: L) {
        for tile in self.runs(zero) {
            let mut inflow = zero;
            for (axis, step) in [(0, self.high), (1, 1)] {
                let (speeds, tracks) = (&*self.speeds[axis], &*self.tracks[axis]);
                inflow = inflow + zero.load(speeds, tile) * zero.load(tracks, tile)
                    - zero.load(speeds, tile + step) * zero.load(tracks, tile + step);
            }
            let pressure =
                (zero.load(&self.pressures, tile) + inflow.shift_round(3)).within(MAX_PRESSURE);
            pressure.store(&mut self.pressures, tile);
            // Looking ahead damps the shortest waves, which would otherwise feed themselves.
            (pressure + inflow.shift_round(5)).store(&mut self.scratch[0], tile);
        }
        for (axis, step) in [(0, self.high), (1, 1)] {
            for tile in self.runs(zero) {
                let push =
                    zero.load(&self.scratch[0], tile - step) - zero.load(&self.scratch[0], tile);
                let speed =
                    (zero.load(&self.speeds[axis], tile) + push.shift_round(1)).within(MAX_SPEED);
                (speed & zero.load(&self.tracks[axis], tile).is_above(0))
                    .store(&mut self.speeds[axis], tile);
            }
        }
    }
}
