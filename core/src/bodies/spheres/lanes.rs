//! The grid's tuned kernel: a block of consecutive slots at a time, with no gathers.
//!
//! In grid order, the neighbours of eight consecutive spheres lie at nearly the same distance in
//! slots from each of them. So the block meets a few shifted copies of the arrays. Each sphere sums
//! its own contacts and writes only itself, so blocks can run on any thread.

use bytemuck::{Pod, Zeroable};

pub const LANES: usize = 8;

/// The shifts that a block must meet: where they start and end for the row above, for its own row
/// and for the row below. They ascend, so that no pair is met twice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Windows([[i32; 2]; 3]);

#[cfg(feature = "simd")]
pub(super) use kernel::{advance, frame};

#[cfg(feature = "simd")]
mod kernel {
    use core::array::from_fn;

    use super::super::grid::{Grid, REACH};
    use super::super::law::{self, Law, Press, Tally};
    use super::super::swarm::Swarm;
    use super::{LANES, Windows};
    use crate::Machine;

    type Lanes = [i32; LANES];

    /// The most jobs in a pass, and the fewest blocks that are worth one.
    const JOBS: usize = 32;
    const JOB_BLOCKS: usize = 256;

    fn job_blocks(spheres: usize) -> usize {
        spheres.div_ceil(LANES).div_ceil(JOBS).max(JOB_BLOCKS)
    }

    /// The values from `start` on. `outside` gives those of slots that do not exist.
    #[inline(always)]
    fn load(values: &[i32], start: isize, outside: impl Fn(isize) -> i32) -> Lanes {
        match values.get(start as usize..).and_then(<[i32]>::first_chunk) {
            Some(lanes) => *lanes,
            None => load_edge(values, start, &outside),
        }
    }

    #[cold]
    fn load_edge(values: &[i32], start: isize, outside: &dyn Fn(isize) -> i32) -> Lanes {
        from_fn(|lane| {
            let slot = start + lane as isize;
            values.get(slot as usize).copied().unwrap_or_else(|| outside(slot))
        })
    }

    /// Finds the windows of every block, after a sort.
    pub fn frame(swarm: &mut Swarm<'_>, grid: Grid, machine: &Machine<'_>) {
        let (keys, size) = (&swarm.keys[..swarm.len], job_blocks(swarm.len));
        let jobs = swarm.windows[..swarm.len.div_ceil(LANES)].chunks_mut(size).enumerate();
        machine.each(jobs, |(job, windows)| {
            vectorized!(machine, frame_blocks(keys, grid, job * size * LANES, windows));
        });
    }

    #[inline(always)]
    fn frame_blocks(keys: &[i32], grid: Grid, first: usize, windows: &mut [Windows]) {
        let rows = [-grid.stride, 0, grid.stride];
        let start = |key| keys.partition_point(|&other| other < key) as isize - first as isize;
        let mut shifts = rows.map(|row| [start(keys[first] + row); 2]);
        for (block, windows) in (first as isize..).step_by(LANES).zip(windows) {
            let own = load(keys, block, |_| keys[keys.len() - 1]);
            let mut floor = isize::MIN;
            for row in 0..3 {
                let [start, end] = &mut shifts[row];
                seek::<false>(keys, block, &own, rows[row] - REACH, start);
                seek::<true>(keys, block, &own, rows[row] + REACH + 1, end);
                windows.0[row] = [floor.max(*start) as i32, floor.max(*end) as i32];
                floor = floor.max(*end);
            }
        }
    }

    /// Moves `shift` to the least at which any lane, or `ALL`, meets a key `ahead` of its own or more.
    #[inline(always)]
    fn seek<const ALL: bool>(
        keys: &[i32],
        block: isize,
        own: &Lanes,
        ahead: i32,
        shift: &mut isize,
    ) {
        while reached::<ALL>(keys, block + *shift - 1, own, ahead) {
            *shift -= 1;
        }
        while !reached::<ALL>(keys, block + *shift, own, ahead) {
            *shift += 1;
        }
    }

    #[inline(always)]
    fn reached<const ALL: bool>(keys: &[i32], start: isize, own: &Lanes, ahead: i32) -> bool {
        let met = load(keys, start, |slot| if slot < 0 { i32::MIN } else { i32::MAX });
        let mut odd = false;
        for lane in 0..LANES {
            odd |= (met[lane] >= own[lane].wrapping_add(ahead)) != ALL;
        }
        odd != ALL
    }

    /// One substep of all spheres.
    pub fn advance(swarm: &mut Swarm<'_>, law: &Law, machine: &Machine<'_>) -> Tally {
        let (len, size) = (swarm.len, job_blocks(swarm.len));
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
            *tally = vectorized!(machine, advance_blocks(from, first, windows, to, law));
        });
        core::mem::swap(&mut swarm.motion, &mut swarm.spare);
        tallies.iter().fold(Tally::NONE, |mut sum, tally| {
            (0..2).for_each(|axis| sum.moved(axis, tally.least[axis]));
            (0..2).for_each(|axis| sum.moved(axis, tally.most[axis]));
            Tally { deepest: sum.deepest.max(tally.deepest), tests: sum.tests + tally.tests, ..sum }
        })
    }

    /// The spheres from a slot on. Those that do not exist are at rest, `far` outside the world.
    #[inline(always)]
    fn spheres([x, y, vx, vy]: [&[i32]; 4], start: isize, far: i32) -> [Lanes; 4] {
        let slots = start as usize..(start as usize).wrapping_add(LANES);
        if slots.start < slots.end && slots.end <= x.len() {
            let lanes =
                |values: &[i32]| *values[slots.clone()].first_chunk().unwrap_or(&[0; LANES]);
            return [lanes(x), lanes(y), lanes(vx), lanes(vy)];
        }
        let edge = |values, outside: i32| load_edge(values, start, &|_| outside);
        [edge(x, far), edge(y, far), edge(vx, 0), edge(vy, 0)]
    }

    #[inline(always)]
    fn advance_blocks(
        [x, y, vx, vy]: [&[i32]; 4],
        first: usize,
        windows: &[Windows],
        mut to: [&mut [i32]; 4],
        law: &Law,
    ) -> Tally {
        let from = [x, &y[..x.len()], &vx[..x.len()], &vy[..x.len()]];
        let (mut least, mut most, mut worst) = ([[0; LANES]; 2], [[0; LANES]; 2], [0; LANES]);
        let mut shifts = 0;
        for (index, windows) in windows.iter().enumerate() {
            let block = (first + index * LANES) as isize;
            let own = spheres(from, block, -2 * law::DIAMETER);
            let (mut kick, mut deepest) = ([[0i32; LANES]; 2], [0; LANES]);
            for [start, end] in windows.0 {
                shifts += (end - start) as u64;
                for shift in start..end {
                    if shift == 0 {
                        continue;
                    }
                    let met = spheres(from, block + shift as isize, -4 * law::DIAMETER);
                    for lane in 0..LANES {
                        let dx = own[0][lane].wrapping_sub(met[0][lane]);
                        let dy = own[1][lane].wrapping_sub(met[1][lane]);
                        let depth = law::depth(dx, dy);
                        let along_x = law::kick(depth, dx, met[2][lane].wrapping_sub(own[2][lane]));
                        let along_y = law::kick(depth, dy, met[3][lane].wrapping_sub(own[3][lane]));
                        kick[0][lane] = kick[0][lane].wrapping_add(along_x);
                        kick[1][lane] = kick[1][lane].wrapping_add(along_y);
                        deepest[lane] = deepest[lane].max(depth);
                    }
                }
            }
            let mut next = [[0; LANES]; 4];
            for lane in 0..LANES {
                let press = Press { kick: [kick[0][lane], kick[1][lane]], deepest: deepest[lane] };
                let was = [own[0][lane], own[1][lane], own[2][lane], own[3][lane]];
                [next[0][lane], next[1][lane], next[2][lane], next[3][lane]] =
                    law.advance(was, press);
                for axis in 0..2 {
                    let moved = next[axis][lane].wrapping_sub(was[axis]);
                    let moved = if was[axis] < 0 { 0 } else { moved };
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
            tests: (shifts - windows.len() as u64) * LANES as u64,
        }
    }
}
