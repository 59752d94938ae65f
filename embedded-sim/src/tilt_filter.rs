//! Which readings of an accelerometer turn gravity.
//!
//! Passing on its noise would keep the world awake and fill the recording. Passing on a shake as it
//! is would show nothing, since its pulls last a frame or two and undo each other. So a jolt
//! becomes a throw, which pulls one way for some ticks.

use siltbox_core::{Cells, Vec2};

/// Readings are in thousandths of g.
const G: i32 = 1000;

/// Less than this in the plane of the panel means that it lies flat.
const FLAT: i32 = 250;

/// A change of less than this is the sensor's noise or a trembling hand.
const TREMOR: i32 = 80;

/// No turning of the panel reads this much, so it is a jolt.
const JOLT: i32 = 1500;

/// A strong pull that has changed by less than this since the last throw is a steady one.
const STEADY: i32 = 500;

/// The ticks that a throw pulls for: enough for sand to cross 40 cells.
const THROW_TICKS: u32 = 14;

/// The range of the widest sensors. Within it no sum below overflows.
const STRONGEST: i32 = 16 * G;

#[derive(Default)]
pub(crate) struct TiltFilter {
    /// The last reading that was passed on.
    last: Option<[i32; 2]>,
    /// The last of them that was no jolt.
    calm: Option<[i32; 2]>,
    /// The jolt that the panel has not been calm since, and the ticks that its throw still has.
    jolt: Option<([i32; 2], u32)>,
}

impl TiltFilter {
    /// Whether a reading has been passed on, so that the next one means that the panel moved.
    pub fn has_settled(&self) -> bool {
        self.last.is_some()
    }

    pub fn tick(&mut self) {
        self.jolt = self.jolt.map(|(jolt, ticks)| (jolt, ticks.saturating_sub(1)));
    }

    /// The pull in g, if it is news. While the panel lies flat, gravity stays as it was. Without
    /// `throws`, jolts are passed over.
    pub fn read(&mut self, down: [i32; 2], throws: bool) -> Option<Vec2> {
        let [x, y] = down.map(|part| part.clamp(-STRONGEST, STRONGEST));
        let distance = |[from_x, from_y]: [i32; 2]| (x - from_x).abs().max((y - from_y).abs());
        let is_jolt = x * x + y * y > JOLT * JOLT;
        let calm = self.calm.unwrap_or([0, G]);
        let pull = match self.jolt {
            Some((_, 1..)) => return None,
            _ if is_jolt && !throws => return None,
            // Only a board that is swung round has it, or a program that wants more gravity.
            _ if is_jolt && self.last.is_none() => [x, y],
            Some((jolt, _)) if is_jolt && distance(jolt) < STEADY => [x, y],
            _ if is_jolt => {
                self.jolt = Some(([x, y], THROW_TICKS));
                thrown([x, y], calm)
            }
            Some(_) if distance([0, 0]) < FLAT => calm,
            None if distance([0, 0]) < FLAT => return None,
            _ => [x, y],
        };
        if is_jolt {
            self.jolt = self.jolt.or(Some(([x, y], 0)));
        } else {
            (self.calm, self.jolt) = (Some(pull), None);
        }
        let is_near = |last: [i32; 2]| (0..2).all(|axis| (last[axis] - pull[axis]).abs() < TREMOR);
        if self.last.is_some_and(is_near) {
            return None;
        }
        self.last = Some(pull);
        Some(Vec2::new(Cells::from_num(pull[0]) / G, Cells::from_num(pull[1]) / G))
    }
}

/// The pull of a throw. What a jolt presses to the floor, the stop that follows lifts.
fn thrown(jolt: [i32; 2], calm: [i32; 2]) -> [i32; 2] {
    let along =
        (jolt[0] * calm[0] + jolt[1] * calm[1]).abs() + (jolt[0] * calm[0] + jolt[1] * calm[1]);
    let length = (calm[0] * calm[0] + calm[1] * calm[1]) / G;
    [0, 1].map(|axis| jolt[axis] - along / G * calm[axis] / length.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_and_lying_flat_do_not_tilt_and_no_reading_overflows() {
        let mut tilt_filter = TiltFilter::default();
        let readings = [[100, 100], [0, 1000], [30, 980], [500, 875], [0, 0], [i32::MIN, i32::MAX]];
        let g = |x, y| Some(Vec2::new(Cells::lit(x), Cells::lit(y)));
        assert_eq!(
            readings.map(|down| tilt_filter.read(down, true))[..5],
            [None, g("0", "1"), None, g("0.5", "0.875"), None]
        );
    }
}
