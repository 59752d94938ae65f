//! Solves many axes at once, by conjugate gradients.
//!
//! Taking contacts and joints in turn passes on only a thousandth of a load where a light body
//! holds up one a thousand times as heavy. This needs about as many steps as there are axes,
//! whatever the masses. Every step lowers the kinetic energy, so it may stop at any one.

use bytemuck::{Pod, Zeroable};

use super::axis::{Axis, Motion};
use super::band::{Factors, factorize, substitute};
use super::{BITS, Body, ONE, Vector, times, wide_times};

/// Errors are scaled to so many bits, and the directions of search stay within that many.
const ERROR_BITS: u32 = 19;
const LONGEST: i64 = 1 << 37;

/// How much rows give way when positions are put right. A chain that is pulled straight would need an
/// endless move sideways to close exactly.
const LENIENT: i32 = (ONE / 1024) as i32;

/// One axis of a contact or a joint, copied for a solve.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row {
    pub(super) axis: Axis,
    pub(super) way: [i32; 2],
    /// The least and the most impulse.
    pub(super) range: [i64; 2],
    /// The speed of parting that it wants, and the one that would undo its error of position.
    pub(super) speed: i32,
    pub(super) mending: i32,
    /// The speed at which it gives way, for a unit of impulse.
    pub(super) give: i32,
    pub bodies: [u16; 2],
    /// What it is a copy of, in the caller's own terms.
    pub source: u32,
    /// Of a contact's tangent: the place of its normal among the rows, and the most impulse for a
    /// unit of that one's, with 16 fraction bits. It is 0 for any other.
    pub normal: u32,
    pub(super) grip: i64,
    /// The mass that it moves, with 30 fraction bits. Zero once it has reached a limit.
    pub(super) mass: i64,
    error: i64,
    /// The impulse that would take the errors away, were it only for the rows along its chain.
    pub(super) guess: i64,
    direction: i64,
    response: i64,
    change: i64,
}

impl Row {
    pub(super) fn new(axis: Axis, way: [i32; 2], mass: i64, range: [i64; 2]) -> Self {
        Self { axis, way, mass: mass.max(1), range, ..Self::zeroed() }
    }

    pub fn impulse(&self) -> i64 {
        self.axis.impulse
    }

    /// How far it is from where it should be, as a speed.
    pub fn mending(&self) -> i64 {
        i64::from(self.mending).abs()
    }

    #[inline(always)]
    pub(super) fn way(&self) -> Vector {
        Vector { x: self.way[0].into(), y: self.way[1].into() }
    }

    /// The speed that a spring gives way at, for an impulse.
    #[inline(always)]
    pub(super) fn yielding(&self, impulse: i64) -> i64 {
        if self.give == 0 { 0 } else { times(impulse, self.give.into()) }
    }

    /// Adds an impulse to what `step` and `turn` hold of its bodies.
    #[inline(always)]
    fn try_out(&self, bodies: &mut [Body], impulse: i64) {
        let [a, b] = self.bodies.map(usize::from);
        let mut trial = self.trial(bodies);
        trial.apply(&self.axis, self.way(), impulse);
        ([bodies[a].step, bodies[b].step], [bodies[a].turn, bodies[b].turn]) = (trial.0, trial.1);
    }

    #[inline(always)]
    fn trial(&self, bodies: &[Body]) -> Motion {
        let [a, b] = self.bodies.map(|id| &bodies[usize::from(id)]);
        Motion([a.step, b.step], [a.turn, b.turn])
    }
}

fn clear_trials(bodies: &mut [Body], rows: &[Row]) {
    for id in rows.iter().flat_map(|row| row.bodies) {
        (bodies[usize::from(id)].step, bodies[usize::from(id)].turn) = (Vector::ZERO, 0);
    }
}

/// Before the bodies move: changes their velocities and the rows' impulses until the errors sum to
/// less than `tolerance`, in at most so many `steps`. Returns how many it has taken.
pub fn solve_velocities(
    bodies: &mut [Body],
    rows: &mut [Row],
    factors: &[Factors],
    tolerance: i64,
    steps: u32,
) -> u32 {
    for row in rows.iter_mut() {
        let [a, b] = row.bodies.map(|id| &bodies[usize::from(id)]);
        let parting =
            Motion([a.velocity, b.velocity], [a.spin, b.spin]).parting(&row.axis, row.way());
        row.error = i64::from(row.speed) - parting - row.yielding(row.axis.impulse);
    }
    let taken = search(bodies, rows, factors, tolerance, steps);
    for row in rows.iter_mut().filter(|row| row.change != 0) {
        let two = bodies.get_disjoint_mut(row.bodies.map(usize::from)).expect("they are two");
        let (mut motion, way) = (Motion::of(&two), row.way());
        let impulse = (row.axis.impulse + row.change).clamp(row.range[0], row.range[1]);
        motion.change(&mut row.axis, way, impulse);
        motion.store(two);
    }
    taken
}

/// Leaves in each body's `step` and `turn` a velocity that undoes the rows' errors of position.
/// It is for [`Body::drift`] alone, so it adds no energy. Masses count as equal here, or a chain
/// would rather crumple than lift its load.
pub fn solve_positions(
    bodies: &mut [Body],
    rows: &mut [Row],
    factors: &mut [Factors],
    tolerance: i64,
    steps: u32,
) {
    for row in rows.iter_mut() {
        (row.axis, row.mass) =
            row.axis.evened(row.bodies.map(|id| &bodies[usize::from(id)]), row.way());
        row.grip = 0;
        (row.error, row.mass, row.give) =
            (row.mending.into(), row.mass.max(1), row.give.max(LENIENT));
    }
    factorize(bodies, rows, factors);
    search(bodies, rows, factors, tolerance, steps);
    clear_trials(bodies, rows);
    rows.iter().for_each(|row| row.try_out(bodies, row.change));
}

/// Finds each row's `change`. One that reaches a limit stays there, and the search starts anew.
fn search(
    bodies: &mut [Body],
    rows: &mut [Row],
    factors: &[Factors],
    tolerance: i64,
    steps: u32,
) -> u32 {
    let (mut largest, mut heaviest) = (1, 1);
    for row in rows.iter_mut() {
        if row.axis.impulse == row.range[usize::from(row.error > 0)] {
            (row.mass, row.error) = (0, 0);
        }
        (row.error, row.change, row.direction) = (row.error.clamp(-1 << 31, 1 << 31), 0, 0);
        (largest, heaviest) = (row.error.abs().max(largest), row.mass.max(heaviest));
    }
    // One of the two shifts is zero.
    let (up, down) =
        (ERROR_BITS.saturating_sub(largest.ilog2()), largest.ilog2().saturating_sub(ERROR_BITS));
    let (scaled, lighter) = (|value: i64| value << up >> down, heaviest.ilog2().saturating_sub(23));
    rows.iter_mut().for_each(|row| row.error = scaled(row.error));
    let tolerance = scaled(tolerance) + (rows.len() as i64) * (1 << up);
    let weighted =
        |row: &Row, a: i64, b: i64| i128::from(a) * i128::from(b * (row.mass >> lighter | 1));
    let (mut last, mut taken) = (0, 0);
    while taken < steps {
        if rows.iter().filter(|row| row.mass != 0).map(|row| row.error.abs()).sum::<i64>()
            <= tolerance
        {
            break;
        }
        rows.iter_mut().for_each(|row| row.guess = if row.mass == 0 { 0 } else { row.error });
        substitute(rows, factors);
        let mut measure = 0;
        for row in rows.iter_mut().filter(|row| row.mass != 0) {
            row.guess = row.guess.clamp(-LONGEST, LONGEST);
            measure += weighted(row, row.error, row.guess);
        }
        if measure <= 0 {
            break;
        }
        taken += 1;
        let kept = if last == 0 { 0 } else { ((measure << BITS) / last).min(1 << 44) as i64 };
        clear_trials(bodies, rows);
        for row in rows.iter_mut().filter(|row| row.mass != 0) {
            row.direction =
                (row.guess + wide_times(row.direction, kept, BITS)).clamp(-LONGEST, LONGEST);
            row.try_out(bodies, row.direction);
        }
        let mut curvature = 0;
        for row in rows.iter_mut().filter(|row| row.mass != 0) {
            let response =
                row.trial(bodies).parting(&row.axis, row.way()) + row.yielding(row.direction);
            row.response = response.clamp(-LONGEST, LONGEST);
            curvature += weighted(row, row.direction, row.response);
        }
        // Joints that contradict each other have no answer, and would be pulled ever harder.
        if curvature <= measure >> 20 {
            break;
        }
        let (mut length, mut stopped) = (((measure << BITS) / curvature) as i64, None);
        for (nth, row) in rows.iter().enumerate().filter(|(_, row)| row.mass != 0) {
            let now = |row: &Row| scaled(row.axis.impulse) + row.change;
            let mut stop_at = |room: i64, speed: i64| {
                if speed > 0 && wide_times(speed, length, BITS) > room {
                    length = ((i128::from(room.max(0)) << BITS) / i128::from(speed)) as i64;
                    stopped = Some(nth);
                }
            };
            if row.grip == 0 {
                let (sign, limit) =
                    (row.direction.signum(), row.range[usize::from(row.direction > 0)]);
                stop_at(sign * (scaled(limit) - now(row)), row.direction.abs());
                continue;
            }
            // Friction has more room as the push that it comes from grows.
            let normal = &rows[row.normal as usize];
            let growth = if normal.mass == 0 { 0 } else { normal.direction };
            let [most, growth] = [now(normal), growth].map(|it| wide_times(it, row.grip, 16));
            stop_at(most - now(row), row.direction - growth);
            stop_at(most + now(row), -row.direction - growth);
        }
        for row in rows.iter_mut().filter(|row| row.mass != 0) {
            row.change += wide_times(row.direction, length, BITS).clamp(-1 << 56, 1 << 56);
            row.error =
                (row.error - wide_times(row.response, length, BITS)).clamp(-LONGEST, LONGEST);
        }
        last = if stopped.is_some() { 0 } else { measure };
        stopped.into_iter().for_each(|nth| rows[nth].mass = 0);
    }
    rows.iter_mut().for_each(|row| {
        row.change = (row.change + (1 << up >> 1)).clamp(-1 << 48, 1 << 48) >> up << down;
    });
    taken
}
