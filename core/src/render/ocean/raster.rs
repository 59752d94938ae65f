//! Triangles to rows of samples.
//!
//! A sample belongs to a triangle if its middle is inside, or on a top or left edge, so meshes
//! have no cracks. Every value is an exact function of the row's number, so the bands of a picture agree.

use super::eye::{Corner, SUBSAMPLE_BITS};

/// Fraction bits of a nearness along a span. A corner's other values have 8 more.
pub const FRACTION: u32 = 10;

const SAMPLE: i32 = 1 << SUBSAMPLE_BITS;

/// The samples that may be drawn.
#[derive(Clone, Copy)]
pub struct Clip {
    pub width: i32,
    /// The first row, and the one after the last.
    pub rows: [i32; 2],
}

/// A triangle's part of one row.
pub struct Span {
    /// The first sample, counted from the start of the clip.
    pub start: usize,
    pub len: usize,
    /// The nearness and the four values of the corners at that sample, and their steps to the next.
    pub values: [i32; 5],
    pub steps: [i32; 5],
}

/// The first sample whose middle is at or after a position.
#[inline]
fn first_from(position: i32) -> i32 {
    (position + SAMPLE / 2 - 1) >> SUBSAMPLE_BITS
}

/// The side of a triangle from an upper corner to a lower one.
#[derive(Clone, Copy)]
struct Edge {
    /// Where it crosses the present row, and how much further the next, with 16 more fraction bits.
    x: i64,
    step: i64,
}

impl Edge {
    /// At a row that it crosses.
    fn new(from: &Corner, to: &Corner, row: i32) -> Self {
        let (across, down) = (to.x - from.x, to.y - from.y);
        // Small chips divide 32 bits thirty times faster than 64.
        let slope = match across.checked_mul(1 << 16) {
            Some(across) => i64::from(across / down),
            None => (i64::from(across) << 16) / i64::from(down),
        };
        let below = row * SAMPLE + SAMPLE / 2 - from.y;
        Self {
            x: (i64::from(from.x) << 16) + i64::from(below) * slope,
            step: slope << SUBSAMPLE_BITS,
        }
    }

    #[inline]
    fn next_row(&mut self) -> i32 {
        self.x += self.step;
        first_from(((self.x - self.step) >> 16) as i32)
    }
}

/// How the values change over a triangle.
struct Plane {
    at_first: [i32; 5],
    /// From one sample to the next, along x and along y. They wrap around: in a sliver they can
    /// be huge, and yet give the right values inside it.
    steps: [[i32; 5]; 2],
}

impl Plane {
    fn new([a, b, c]: [&Corner; 3], area: i64, is_tiny: bool) -> Self {
        let values = |corner: &Corner| {
            let [r, g, b, s] = corner.values.map(|value| i32::from(value) << 8 | 128);
            [corner.nearness, r, g, b, s]
        };
        let (first, second, third) = (values(a), values(b), values(c));
        // One over the area, to 16 binary digits, so that ten divisions become products.
        let digits = area.unsigned_abs().ilog2() + 1;
        let leading = (area.unsigned_abs() << (64 - digits) >> 48) as u32;
        let inverse = i64::from(((1 << 31) + leading / 2) / leading) * area.signum();
        let shift = digits + 15 - FRACTION - SUBSAMPLE_BITS;
        let mut plane = Self { at_first: [0; 5], steps: [[0; 5]; 2] };
        for i in 0..5 {
            if is_tiny {
                plane.at_first[i] = (first[i] + second[i] + third[i]) * ((1 << FRACTION) / 3);
                continue;
            }
            let (to_b, to_c) = (i64::from(second[i] - first[i]), i64::from(third[i] - first[i]));
            let step = |b: i32, c: i32| {
                let change = to_b * i64::from(c) - to_c * i64::from(b);
                (change.wrapping_mul(inverse) >> shift) as i32
            };
            plane.at_first[i] = first[i] << FRACTION;
            plane.steps[0][i] = step(b.y - a.y, c.y - a.y);
            plane.steps[1][i] = step(a.x - b.x, a.x - c.x);
        }
        // From here on the values are those of the sample that the first corner is in.
        let [x, y] = [a.x, a.y].map(|along| SAMPLE / 2 - (along & (SAMPLE - 1)));
        for i in 0..5 {
            let part = |axis: usize, by: i32| (plane.steps[axis][i] >> SUBSAMPLE_BITS) * by;
            plane.at_first[i] = plane.at_first[i].wrapping_add(part(0, x)).wrapping_add(part(1, y));
        }
        plane
    }

    /// The values so many samples from the first corner's.
    #[inline]
    fn at(&self, x: i32, y: i32) -> [i32; 5] {
        let [across, down] = &self.steps;
        core::array::from_fn(|i| {
            self.at_first[i]
                .wrapping_add(across[i].wrapping_mul(x))
                .wrapping_add(down[i].wrapping_mul(y))
        })
    }
}

/// Twice the area. It is negative if the corners run counter-clockwise in the picture.
#[inline]
pub fn area([a, b, c]: [&Corner; 3]) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(c.x - a.x) * i64::from(b.y - a.y)
}

impl Clip {
    /// Whether a triangle's bounds hold the middle of any sample.
    #[inline]
    pub fn may_hold(&self, [a, b, c]: [&Corner; 3]) -> bool {
        let overlap = |a: i32, b: i32, c: i32, [from, to]: [i32; 2]| {
            first_from(a.min(b).min(c)).max(from) < first_from(a.max(b).max(c)).min(to)
        };
        overlap(a.y, b.y, c.y, self.rows) && overlap(a.x, b.x, c.x, [0, self.width])
    }

    /// Hands `draw` each row of a triangle.
    pub fn fill(&self, mut corners: [&Corner; 3], draw: &mut impl FnMut(&Span)) {
        for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
            if corners[upper].y > corners[lower].y {
                corners.swap(upper, lower);
            }
        }
        let ([a, b, c], area) = (corners, area(corners));
        if area == 0 {
            return;
        }
        let is_tiny =
            c.y - a.y < 2 * SAMPLE && a.x.max(b.x).max(c.x) - a.x.min(b.x).min(c.x) < 2 * SAMPLE;
        let mut plane = None;
        for (from, to) in [(a, b), (b, c)] {
            let rows = first_from(from.y).max(self.rows[0])..first_from(to.y).min(self.rows[1]);
            if rows.is_empty() {
                continue;
            }
            let [long, short] = [Edge::new(a, c, rows.start), Edge::new(from, to, rows.start)];
            let [mut left, mut right] = if area > 0 { [long, short] } else { [short, long] };
            for row in rows {
                let (start, end) = (left.next_row().max(0), right.next_row().min(self.width));
                if start < end {
                    let plane = plane.get_or_insert_with(|| Plane::new(corners, area, is_tiny));
                    draw(&Span {
                        start: ((row - self.rows[0]) * self.width + start) as usize,
                        len: (end - start) as usize,
                        values: plane
                            .at(start - (a.x >> SUBSAMPLE_BITS), row - (a.y >> SUBSAMPLE_BITS)),
                        steps: plane.steps[0],
                    });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn a_fan_over_the_window_covers_each_sample_once_and_blends_evenly(
            x in 0..20 * SAMPLE,
            y in 0..20 * SAMPLE,
        ) {
            let corner = |x, y| Corner { x, y, nearness: 5000 + 3 * x + y, ..Corner::default() };
            let rim = [(-333, -77), (555, -41), (401, 999), (-59, 432)].map(|(x, y)| corner(x, y));
            let mut drawn = [0; 400];
            for side in 0..4 {
                let corners = [&corner(x, y), &rim[side], &rim[(side + 1) % 4]];
                Clip { width: 20, rows: [0, 20] }.fill(corners, &mut |span| {
                    for (step, index) in (0..).zip(span.start..span.start + span.len) {
                        let middle = [index % 20, index / 20].map(|n| n as i32 * SAMPLE + SAMPLE / 2);
                        let nearness = (span.values[0] + step * span.steps[0]) >> FRACTION;
                        assert!(nearness.abs_diff(corner(middle[0], middle[1]).nearness) <= 1);
                        drawn[index] += 1;
                    }
                });
            }
            assert_eq!(drawn, [1; 400]);
        }
    }
}
