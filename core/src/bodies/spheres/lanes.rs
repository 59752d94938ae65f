//! The grid's tuned kernel: a block of consecutive slots at a time, with no gathers.
//!
//! In grid order, the neighbours of consecutive spheres lie at nearly the same distance in
//! slots from each of them. So the block meets a few shifted copies of the arrays. Each sphere sums
//! its own contacts and writes only itself, so blocks can run on any thread.

use core::array::from_fn;
use core::ops::Range;

use fearless_simd::Simd;

use super::grid::{Grid, REACH};
use super::law::{self, DIAMETER, Law, Tally};
use super::swarm::{NARROW, Swarm, Windows};
use crate::Machine;

/// The slots of a block where vectors have 512 bits. With narrower ones it would be slower.
const WIDE: usize = 2 * NARROW;

/// The most jobs in a pass, and the fewest spheres that are worth one.
const JOBS: usize = 32;
const JOB_SPHERES: usize = 2048;

fn job_blocks(spheres: usize, lanes: usize) -> usize {
    spheres.div_ceil(JOBS).max(JOB_SPHERES).div_ceil(lanes)
}

/// The values from a slot on, if all of them exist.
#[inline(always)]
fn load<const LANES: usize>(values: &[i32], start: isize) -> Option<&[i32; LANES]> {
    values.get(start as usize..)?.first_chunk()
}

/// The values from a slot on, with others for the slots `before` the first and `after` the last.
#[cold]
fn load_edge<const LANES: usize>(
    values: &[i32],
    start: isize,
    before: i32,
    after: i32,
) -> [i32; LANES] {
    from_fn(|lane| match usize::try_from(start + lane as isize) {
        Ok(slot) => values.get(slot).copied().unwrap_or(after),
        Err(_) => before,
    })
}

/// Finds the windows of every block, after a sort.
pub fn frame(swarm: &mut Swarm<'_>, grid: Grid, machine: &Machine<'_>) {
    swarm.is_wide = fearless_simd::dispatch!(machine.simd(), simd => native_lanes(simd)) >= WIDE;
    match swarm.is_wide {
        true => frame_in::<WIDE>(swarm, grid, machine),
        false => frame_in::<NARROW>(swarm, grid, machine),
    }
}

fn native_lanes<S: Simd>(_: S) -> usize {
    size_of::<S::i32s>() / size_of::<i32>()
}

fn frame_in<const LANES: usize>(swarm: &mut Swarm<'_>, grid: Grid, machine: &Machine<'_>) {
    let (keys, size) = (&swarm.keys[..swarm.len], job_blocks(swarm.len, LANES));
    let jobs = swarm.windows[..swarm.len.div_ceil(LANES)].chunks_mut(size).enumerate();
    machine.each(jobs, |(job, windows)| {
        vectorized!(machine, frame_blocks::<LANES>(keys, grid, job * size * LANES, windows));
    });
}

#[inline(always)]
fn frame_blocks<const LANES: usize>(
    keys: &[i32],
    grid: Grid,
    first: usize,
    windows: &mut [Windows],
) {
    let (rows, last) = ([-grid.stride, 0, grid.stride], keys[keys.len() - 1]);
    let start = |key| keys.partition_point(|&other| other < key) as isize - first as isize;
    let mut shifts = rows.map(|row| [start(keys[first] + row); 2]);
    for (block, windows) in (first as isize..).step_by(LANES).zip(windows) {
        let own = load(keys, block).copied().unwrap_or_else(|| load_edge(keys, block, 0, last));
        let mut floor = isize::MIN;
        for ((row, [start, end]), window) in rows.into_iter().zip(&mut shifts).zip(windows) {
            *start = seek::<false, LANES>(keys, block + *start, &own, row - REACH) - block;
            *end = seek::<true, LANES>(keys, block + *end, &own, row + REACH + 1) - block;
            *window = [floor.max(*start) as i32, floor.max(*end) as i32];
            floor = floor.max(*end);
        }
    }
}

/// The first slot from which any lane, or `ALL`, meets a key that is `ahead` of its own or more.
/// It is near `slot`.
#[inline(always)]
fn seek<const ALL: bool, const LANES: usize>(
    keys: &[i32],
    mut slot: isize,
    own: &[i32; LANES],
    ahead: i32,
) -> isize {
    while reached::<ALL, LANES>(keys, slot - 1, own, ahead) {
        slot -= 1;
    }
    while !reached::<ALL, LANES>(keys, slot, own, ahead) {
        slot += 1;
    }
    slot
}

#[inline(always)]
fn reached<const ALL: bool, const LANES: usize>(
    keys: &[i32],
    slot: isize,
    own: &[i32; LANES],
    ahead: i32,
) -> bool {
    match load(keys, slot) {
        Some(met) => reaches::<ALL, LANES>(met, own, ahead),
        None => reaches::<ALL, LANES>(&load_edge(keys, slot, i32::MIN, i32::MAX), own, ahead),
    }
}

#[inline(always)]
fn reaches<const ALL: bool, const LANES: usize>(
    met: &[i32; LANES],
    own: &[i32; LANES],
    ahead: i32,
) -> bool {
    let mut odd = false;
    for lane in 0..LANES {
        odd |= (met[lane] >= own[lane].wrapping_add(ahead)) != ALL;
    }
    odd != ALL
}

/// One substep of all spheres.
pub fn advance(swarm: &mut Swarm<'_>, law: &Law, machine: &Machine<'_>) -> Tally {
    match swarm.is_wide {
        true => advance_in::<WIDE>(swarm, law, machine),
        false => advance_in::<NARROW>(swarm, law, machine),
    }
}

fn advance_in<const LANES: usize>(
    swarm: &mut Swarm<'_>,
    law: &Law,
    machine: &Machine<'_>,
) -> Tally {
    let (len, size) = (swarm.len, job_blocks(swarm.len, LANES));
    let from = swarm.motion.each_ref().map(|array| &array[..len]);
    let mut to = swarm.spare.each_mut().map(|array| &mut array[..len]);
    let mut tallies = [Tally::NONE; JOBS];
    let windows = swarm.windows[..len.div_ceil(LANES)].chunks(size);
    let jobs = windows.zip(&mut tallies).enumerate().map(|(job, (windows, tally))| {
        let count = to[0].len().min(size * LANES);
        let to = to.each_mut().map(|rest| rest.split_off_mut(..count).unwrap_or_default());
        (job * size * LANES, windows, to, tally)
    });
    machine.each(jobs, |(first, windows, to, tally)| {
        *tally = vectorized!(machine, advance_blocks::<LANES>(from, first, windows, to, law));
    });
    core::mem::swap(&mut swarm.motion, &mut swarm.spare);
    tallies.iter().fold(Tally::NONE, |sum, tally| Tally {
        least: from_fn(|axis| sum.least[axis].min(tally.least[axis])),
        most: from_fn(|axis| sum.most[axis].max(tally.most[axis])),
        deepest: sum.deepest.max(tally.deepest),
        tests: sum.tests + tally.tests,
    })
}

/// The spheres from a slot on. Those that do not exist are at rest, `far` outside the world.
#[cold]
fn spheres_at_edge<const LANES: usize>(
    [x, y, vx, vy]: [&[i32]; 4],
    start: isize,
    far: i32,
) -> [[i32; LANES]; 4] {
    [(x, far), (y, far), (vx, 0), (vy, 0)]
        .map(|(values, none)| load_edge(values, start, none, none))
}

/// The contacts of each lane so far.
#[derive(Clone, Copy)]
struct Presses<const LANES: usize> {
    kick: [[i32; LANES]; 2],
    deepest: [i32; LANES],
}

impl<const LANES: usize> Presses<LANES> {
    #[inline(always)]
    fn meet(&mut self, own: &[[i32; LANES]; 4], met: [&[i32; LANES]; 4]) {
        for lane in 0..LANES {
            let dx = own[0][lane].wrapping_sub(met[0][lane]);
            let dy = own[1][lane].wrapping_sub(met[1][lane]);
            let depth = law::depth(dx, dy);
            let along_x = law::kick(depth, dx, met[2][lane].wrapping_sub(own[2][lane]));
            let along_y = law::kick(depth, dy, met[3][lane].wrapping_sub(own[3][lane]));
            self.kick[0][lane] = self.kick[0][lane].wrapping_add(along_x);
            self.kick[1][lane] = self.kick[1][lane].wrapping_add(along_y);
            self.deepest[lane] = self.deepest[lane].max(depth);
        }
    }

    /// Meets the spheres from each of some slots on, all of which exist.
    #[inline(always)]
    fn meet_each<'v>(
        &mut self,
        own: &[[i32; LANES]; 4],
        [x, y, vx, vy]: [&'v [i32]; 4],
        starts: Range<isize>,
    ) {
        let slots = starts.start as usize..starts.end as usize + LANES - 1;
        let shifted = |values: &'v [i32]| values[slots.clone()].array_windows();
        for ((x, y), (vx, vy)) in shifted(x).zip(shifted(y)).zip(shifted(vx).zip(shifted(vy))) {
            self.meet(own, [x, y, vx, vy]);
        }
    }

    /// The same where some may not exist.
    #[cold]
    fn at_edge(mut self, own: [[i32; LANES]; 4], from: [&[i32]; 4], starts: Range<isize>) -> Self {
        starts.for_each(|start| {
            self.meet(&own, spheres_at_edge(from, start, -4 * DIAMETER).each_ref());
        });
        self
    }
}

#[inline(always)]
fn advance_blocks<const LANES: usize>(
    [x, y, vx, vy]: [&[i32]; 4],
    first: usize,
    windows: &[Windows],
    mut to: [&mut [i32]; 4],
    law: &Law,
) -> Tally {
    let from @ [x, y, vx, vy] = [x, &y[..x.len()], &vx[..x.len()], &vy[..x.len()]];
    let (mut least, mut most, mut worst) = ([[0; LANES]; 2], [[0; LANES]; 2], [0; LANES]);
    let mut shifts = 0;
    for (index, windows) in windows.iter().enumerate() {
        let block = (first + index * LANES) as isize;
        let own = match (load(x, block), load(y, block), load(vx, block), load(vy, block)) {
            (Some(x), Some(y), Some(vx), Some(vy)) => [*x, *y, *vx, *vy],
            _ => spheres_at_edge(from, block, -2 * DIAMETER),
        };
        let mut presses = Presses { kick: [[0; LANES]; 2], deepest: [0; LANES] };
        for &[start, end] in windows {
            // On each side of the shift at which a sphere would meet itself.
            for (start, end) in [(start, end.min(0)), (start.max(1), end)] {
                let starts = block + start as isize..block + end as isize;
                if starts.is_empty() {
                    continue;
                }
                shifts += starts.len() as u64;
                if starts.start >= 0 && starts.end as usize + LANES <= x.len() {
                    presses.meet_each(&own, from, starts);
                } else {
                    presses = presses.at_edge(own, from, starts);
                }
            }
        }
        let (Presses { kick, deepest }, mut next) = (presses, [[0; LANES]; 4]);
        for lane in 0..LANES {
            let grip = law.grip(own[0][lane], own[1][lane], deepest[lane]);
            for axis in 0..2 {
                let (was, velocity) = (own[axis][lane], own[2 + axis][lane]);
                let [at, velocity] = law.advance(axis, was, velocity, kick[axis][lane], grip);
                (next[axis][lane], next[2 + axis][lane]) = (at, velocity);
                let moved = if was < 0 { 0 } else { at.wrapping_sub(was) };
                least[axis][lane] = least[axis][lane].min(moved);
                most[axis][lane] = most[axis][lane].max(moved);
            }
            worst[lane] = worst[lane].max(deepest[lane]);
        }
        for (to, next) in to.iter_mut().zip(next) {
            let rest = &mut to[index * LANES..];
            match rest.first_chunk_mut() {
                Some(lanes) => *lanes = next,
                None => rest.copy_from_slice(&next[..rest.len()]),
            }
        }
    }
    Tally {
        least: least.map(|lanes| lanes.into_iter().fold(0, i32::min)),
        most: most.map(|lanes| lanes.into_iter().fold(0, i32::max)),
        deepest: worst.into_iter().fold(0, i32::max),
        tests: shifts * LANES as u64,
    }
}
