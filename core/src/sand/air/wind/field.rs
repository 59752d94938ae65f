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

/// The planes of the wind as slices of one length, so that loops check few bounds.
struct Field<'f> {
    speeds: [&'f mut [i32]; 2],
    pressures: &'f mut [i32],
    tracks: [&'f [u8]; 2],
    scratch: [&'f mut [i32]; 2],
    high: usize,
    /// The tile after the last one inside the rim.
    end: usize,
}

impl Wind<'_> {
    #[inline(never)]
    pub fn step(&mut self, _machine: &Machine<'_>) {
        if self.is_calm {
            return;
        }
        let (len, high) = (self.rooms.len(), self.high);
        self.is_calm = with_lanes!(_machine, true, zero => {
            let ([xs, ys], [first, second], [across, down]) = (&mut self.speeds, &mut self.scratch, &self.tracks);
            let mut field = Field {
                speeds: [&mut xs[..len], &mut ys[..len]],
                pressures: &mut self.pressures[..len],
                tracks: [&across[..len], &down[..len]],
                scratch: [&mut first[..len], &mut second[..len]],
                high,
                end: high * (self.wide - 1),
            };
            field.advect(zero);
            for _ in 0..PASSES {
                field.press(zero);
            }
            field.fade(zero, &self.rooms[..len])
        });
    }
}

impl Field<'_> {
    /// The first tile of each run of lanes. They take in some of the rim, where nothing is open.
    #[inline(always)]
    fn runs<L: Lanes>(&self, _: L) -> impl Iterator<Item = usize> + use<L> {
        (self.high + 1..self.end).step_by(L::LEN)
    }

    /// Each face takes on some of the speed of those upwind of it.
    #[inline(always)]
    fn advect<L: Lanes>(&mut self, zero: L) {
        for axis in 0..2 {
            let faces = self.speeds[axis].iter().zip(self.tracks[axis]);
            for (old, (&speed, &tracks)) in self.scratch[axis].iter_mut().zip(faces) {
                *old = if tracks == 0 { 0 } else { speed.clamp(-MAX_SPEED, MAX_SPEED) };
            }
        }
        // Warmth may have pushed the faces of the last rim.
        self.speeds[0][self.end..].fill(0);
        self.advect_along(zero, 0, [self.high, 1]);
        self.advect_along(zero, 1, [1, self.high]);
    }

    #[inline(always)]
    fn advect_along<L: Lanes>(&mut self, zero: L, axis: usize, [along, across]: [usize; 2]) {
        for tile in self.runs(zero) {
            let (speeds, others, tracks) =
                (&*self.scratch[axis], &*self.scratch[1 - axis], self.tracks[axis]);
            let (own, is_open) = (zero.load(speeds, tile), zero.load(tracks, tile).is_above(0));
            let cross = zero.load(others, tile)
                + zero.load(others, tile + across)
                + zero.load(others, tile - along)
                + zero.load(others, tile + across - along);
            let (cross, is_onward) = (cross.shift_round(2), cross.is_above(0));
            // Two faces that blow apart would otherwise swap their speeds, and pump for ever.
            let behind = own.is_above(0).select(
                zero.load(speeds, tile - along).most(zero),
                zero.load(speeds, tile + along).least(zero),
            );
            let beside = is_onward
                .select(zero.load(speeds, tile - across), zero.load(speeds, tile + across));
            // It slips along a wall.
            let feeds = is_onward
                .select(zero.load(tracks, tile - across), zero.load(tracks, tile + across))
                .is_above(0);
            let (ahead, aside) = (own.magnitude(), cross.magnitude() & feeds);
            let change = ahead * (behind - own) + aside.least(-ahead + MAX_SPEED) * (beside - own);
            (faded(own + change.shift_round(MAX_SPEED.ilog2()), DRAG) & is_open)
                .store(self.speeds[axis], tile);
        }
    }

    #[inline(always)]
    fn press<L: Lanes>(&mut self, zero: L) {
        let (first, second, high) = (self.runs(zero), self.runs(zero), self.high);
        let Self {
            speeds: [xs, ys], pressures, tracks: [across, down], scratch: [felt, _], ..
        } = self;
        for tile in first {
            let inflow = flow(zero, xs, across, tile) - flow(zero, xs, across, tile + high)
                + flow(zero, ys, down, tile)
                - flow(zero, ys, down, tile + 1);
            let pressure =
                (zero.load(pressures, tile) + inflow.shift_round(3)).within(MAX_PRESSURE);
            pressure.store(pressures, tile);
            // Looking ahead damps the shortest waves, which would otherwise feed themselves.
            (pressure + inflow.shift_round(5)).store(felt, tile);
        }
        for tile in second {
            let own = zero.load(felt, tile);
            push(zero.load(felt, tile - high) - own, xs, across, tile);
            push(zero.load(felt, tile - 1) - own, ys, down, tile);
        }
    }

    /// Returns whether all is zero.
    #[inline(always)]
    fn fade<L: Lanes>(&mut self, zero: L, rooms: &[u16]) -> bool {
        let mut all = zero;
        for tile in self.runs(zero) {
            let pressure =
                faded(zero.load(self.pressures, tile), FADE) & !zero.load(rooms, tile).is(0);
            pressure.store(self.pressures, tile);
            all =
                all | pressure | zero.load(self.speeds[0], tile) | zero.load(self.speeds[1], tile);
        }
        !(!all.is(0)).any()
    }
}

#[inline(always)]
fn flow<L: Lanes>(zero: L, speeds: &[i32], tracks: &[u8], face: usize) -> L {
    zero.load(speeds, face) * zero.load(tracks, face)
}

/// Speeds up some faces by the pressure that falls across them.
#[inline(always)]
fn push<L: Lanes>(drop: L, speeds: &mut [i32], tracks: &[u8], face: usize) {
    let speed = (drop.load(speeds, face) + drop.shift_round(1)).within(MAX_SPEED);
    (speed & drop.load(tracks, face).is_above(0)).store(speeds, face);
}
