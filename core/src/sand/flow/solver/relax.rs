//! The sweeps that smooth the error on one grid: each colour in turn is set by the other.

use super::super::super::lanes::Lanes;
use super::super::Tick;
use super::level::Level;
use super::{Equations, Solver};

/// Bounds that keep all sums within 32 bits.
const MAX_INFLOW: i32 = 1 << 27;
const MAX_CORRECTION: i32 = 1 << 22;

/// A node whose links sum to less is shut in, and has no equation.
const WEAKEST: i32 = 16;

/// A gain is this over the sum of a node's links. Going half as far again speeds it up.
const GAIN_BITS: u32 = 19;
const GAIN: i32 = 3 << (GAIN_BITS - 1);

/// A sweep over fewer slots is too short to share among threads, and these are one job.
const WORTH_THREADS: usize = 8192;
const JOB: usize = 32;

/// The equations of one colour of a grid, and the links that it shares with the other.
pub struct Color<'c> {
    color: usize,
    slots: usize,
    inflows: &'c [i32],
    vents: &'c [u16],
    pub gains: &'c [u16],
    links: [[&'c [u16]; 2]; 2],
}

impl Color<'_> {
    /// The index of the neighbour above a slot of a column, within the other colour.
    #[inline(always)]
    fn above(&self, x: usize, at: usize) -> usize {
        at - (x + self.color) % 2
    }

    /// The net flow into some slots, given their corrections and those of the other colour.
    #[inline(always)]
    pub fn residual<L: Lanes>(&self, x: usize, at: usize, own: L, others: &[i32]) -> L {
        let ([[left, up], [right, down]], above) = (self.links, self.above(x, at));
        let mut sum = own
            .load(self.inflows, at)
            .wrapping_sum(own.load(self.vents, at).wrapping_product(-own));
        sum = sum.wrapping_sum(
            own.load(left, at).wrapping_product(own.load(others, at - self.slots) - own),
        );
        sum = sum.wrapping_sum(own.load(up, at).wrapping_product(own.load(others, above) - own));
        sum = sum.wrapping_sum(
            own.load(right, at + self.slots)
                .wrapping_product(own.load(others, at + self.slots) - own),
        );
        sum = sum.wrapping_sum(
            own.load(down, above + 1).wrapping_product(own.load(others, above + 1) - own),
        );
        sum.within(MAX_INFLOW)
    }

    /// Sweeps the slots of a column from `at` on, without a vector unit. Planes are cut to length
    /// first, so that the loop checks no index.
    #[inline(never)]
    fn relax_singly(&self, x: usize, at: usize, own: &mut [i32], others: &[i32]) {
        let (len, [[left, up], [right, down]], above) = (own.len(), self.links, self.above(x, at));
        let (inflows, vents, gains) =
            (&self.inflows[at..][..len], &self.vents[at..][..len], &self.gains[at..][..len]);
        let links = [(left, at), (right, at + self.slots), (up, at), (down, above + 1)];
        let links = links.map(|(plane, at)| &plane[at..][..len]);
        let others =
            [at - self.slots, at + self.slots, above, above + 1].map(|at| &others[at..][..len]);
        for slot in 0..len {
            let old = own[slot];
            let mut sum = inflows[slot].wrapping_sub(old.wrapping_mul(vents[slot].into()));
            for (links, others) in links.into_iter().zip(others) {
                sum = sum.wrapping_add((others[slot] - old).wrapping_mul(links[slot].into()));
            }
            own[slot] = relaxed(old, sum.within(MAX_INFLOW), gains[slot].into());
        }
    }
}

/// A correction after its sweep.
#[inline(always)]
fn relaxed<L: Lanes>(old: L, residual: L, gain: L) -> L {
    let change = residual.shift_round(8).wrapping_product(gain);
    (old + change.shift_round(GAIN_BITS - 8)).within(MAX_CORRECTION)
}

/// The part of a plane for one colour of a grid.
#[inline(always)]
pub fn part<T>(plane: &[T], level: Level, color: usize) -> &[T] {
    &plane[level.top(color, 0)..][..level.len()]
}

impl Equations<'_> {
    #[inline(always)]
    pub fn color(&self, level: Level, color: usize) -> Color<'_> {
        let links =
            |color: usize| [part(&self.links[0], level, color), part(&self.links[1], level, color)];
        Color {
            color,
            slots: level.slots,
            inflows: part(&self.inflows, level, color),
            vents: part(&self.vents, level, color),
            gains: part(&self.gains, level, color),
            links: [links(color), links(1 - color)],
        }
    }

    #[inline(never)]
    pub fn find_gains(&mut self, level: Level, tick: &Tick<'_>) {
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for x in level.columns() {
                for slot in level.runs(zero, self.span(level, x)) {
                    for color in 0..2 {
                        let ([across, down], at) = (&self.links, level.top(color, x) + slot);
                        let other = level.top(1 - color, x) + slot;
                        let sum = zero.load(&self.vents, at)
                            + (zero.load(across, at) + zero.load(across, other + level.slots))
                            + (zero.load(down, at) + zero.load(down, other + 1 - (x + color) % 2));
                        ((zero + GAIN).over(sum) & sum.is_above(WEAKEST - 1)).store(&mut self.gains, at);
                    }
                }
            }
        });
    }
}

impl Solver<'_> {
    #[inline(never)]
    pub(super) fn relax(&mut self, level: Level, sweeps: usize, tick: &Tick<'_>) {
        let spans = &self.equations.spans[level.first_span..][..level.wide];
        let is_shared = spans.iter().map(|span| span.rows().len()).sum::<usize>() >= WORTH_THREADS;
        let (machine, job) = if is_shared {
            (tick.machine, JOB)
        } else {
            (tick.machine.on_one_thread(), level.wide)
        };
        let (mut own, mut others) =
            self.corrections[level.first..][..2 * level.len()].split_at_mut(level.len());
        for half in 0..2 * sweeps {
            let jobs = own.chunks_mut(job * level.slots).zip((0..).step_by(job));
            machine.each(jobs, |(own, first)| with_lanes!(machine, tick.is_wide, zero => {
                let (color, others) = (self.equations.color(level, half % 2), &others[..level.len()]);
                for (x, own) in (first..).zip(own.chunks_exact_mut(level.slots)) {
                    if tick.is_scalar(zero) {
                        let slots = spans[x].rows();
                        if !slots.is_empty() {
                            color.relax_singly(x, x * level.slots + slots.start, &mut own[slots], others);
                        }
                        continue;
                    }
                    for slot in level.runs(zero, spans[x]) {
                        let (at, old) = (x * level.slots + slot, zero.load(own, slot));
                        let residual = color.residual(x, at, old, others);
                        relaxed(old, residual, zero.load(color.gains, at)).store(own, slot);
                    }
                }
            }));
            (own, others) = (others, own);
        }
    }
}
