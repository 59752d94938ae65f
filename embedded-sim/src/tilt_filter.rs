//! Which readings of an accelerometer turn gravity.
//!
//! Passing on its noise would keep the world awake and fill the recording.

use siltbox_core::{Cells, Vec2};

/// Readings are in thousandths of g.
const G: i32 = 1000;

/// Less than this in the plane of the panel means that it lies flat.
const FLAT: i32 = 250;

/// A change of less than this is the sensor's noise or a trembling hand.
const TREMOR: i32 = 80;

/// The range of the widest sensors. Within it no sum below overflows.
const STRONGEST: i32 = 16 * G;

#[derive(Default)]
pub(crate) struct TiltFilter {
    /// The last reading that was passed on.
    last: Option<[i32; 2]>,
}

impl TiltFilter {
    /// Whether a reading has been passed on, so that the next one means that the panel moved.
    pub fn has_settled(&self) -> bool {
        self.last.is_some()
    }

    /// The reading in g, if it is news. While the panel lies flat, gravity stays as it was.
    pub fn read(&mut self, down: [i32; 2]) -> Option<Vec2> {
        let [x, y] = down.map(|part| part.clamp(-STRONGEST, STRONGEST));
        let distance = |[from_x, from_y]: [i32; 2]| (x - from_x).abs().max((y - from_y).abs());
        if distance([0, 0]) < FLAT || self.last.is_some_and(|last| distance(last) < TREMOR) {
            return None;
        }
        self.last = Some([x, y]);
        Some(Vec2::new(Cells::from_num(x) / G, Cells::from_num(y) / G))
    }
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
            readings.map(|down| tilt_filter.read(down)),
            [None, g("0", "1"), None, g("0.5", "0.875"), None, g("-16", "16")]
        );
    }
}
