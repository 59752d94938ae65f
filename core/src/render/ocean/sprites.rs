//! The shapes of plants, drawn with a round brush. 0 is a hole, and other values are shades from
//! the plant's dark colour to its light one.

use crate::math::{Angle, mix};
use crate::ocean::chunk::PlantKind;

/// A sprite being drawn. Places are in 256ths of its side, from the bottom left.
struct Sheet<'s> {
    texels: &'s mut [u8],
    bits: u32,
    /// How many draws have been made.
    draws: u32,
}

/// The end of a stroke.
#[derive(Clone, Copy)]
struct Tip {
    x: i32,
    y: i32,
    /// In degrees to the right of straight up.
    lean: i32,
    radius: i32,
}

pub fn draw(kind: PlantKind, texels: &mut [u8]) {
    let mut sheet = Sheet { bits: texels.len().ilog2() / 2, texels, draws: kind as u32 * 1000 };
    let root = |x, lean, radius| Tip { x, y: 0, lean, radius };
    match kind {
        PlantKind::Kelp => {
            let mut stem = root(128, 0, 7);
            for node in 0..13 {
                let side = if node % 2 == 0 { 1 } else { -1 };
                stem = sheet.stroke(Tip { lean: 14 * side, ..stem }, 16, 0, 7, [40, 90]);
                let leaf = Tip { lean: side * sheet.between(66, 80), radius: 4, ..stem };
                let length = sheet.between(34, 54);
                let middle = sheet.stroke(leaf, length, -side * 6, 9, [60, 130 + node * 7]);
                sheet.stroke(middle, length, -side * 22, 2, [130 + node * 7, 255]);
            }
        }
        PlantKind::Grass => {
            for blade in [-3, 3, -2, 2, -1, 1, 0_i32] {
                let length = sheet.between(190, 250) - blade.abs() * 22;
                sheet.stroke(root(128 + blade * 13, blade * 4, 9), length, blade * 9, 2, [1, 255]);
            }
        }
        PlantKind::Staghorn => {
            for lean in [-44, 44, 0] {
                sheet.branch(root(128 + lean / 3, lean, 12), 74 - lean.abs() / 3, 3, [24, 9]);
            }
        }
        PlantKind::Fan => {
            let stalk = sheet.stroke(root(128, 0, 9), 36, 0, 7, [1, 30]);
            for lean in [-50, 50, -24, 24, 0_i32] {
                sheet.branch(Tip { lean, radius: 6, ..stalk }, 66 - lean.abs() * 4 / 9, 4, [14, 4]);
            }
        }
        PlantKind::Brain => {
            for (x, y, radius) in [(120, 90, 96), (56, 36, 52), (192, 44, 60), (122, 14, 50)] {
                sheet.boulder(x, y, radius);
            }
        }
        PlantKind::Sponge => {
            for (x, lean, length) in
                [(122, -3, 222), (150, 13, 170), (100, -20, 140), (160, 34, 92)]
            {
                let mouth = sheet.stroke(root(x, lean, 15), length, -lean / 2, 26, [20, 255]);
                for x in [mouth.x - 9, mouth.x, mouth.x + 9] {
                    sheet.disc(x, mouth.y + 10, 9, |_, _| 1);
                }
            }
        }
    }
}

impl Sheet<'_> {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.draws += 1;
        low + (mix(self.draws) % (high - low + 1) as u32) as i32
    }

    /// `shade` gets a texel's offset from the middle. The smallest disc is one texel.
    fn disc(&mut self, x: i32, y: i32, radius: i32, shade: impl Fn(i32, i32) -> i32) {
        let (coarser, last) = (8 - self.bits, (1 << self.bits) - 1);
        let radius = radius.max(5 << coarser >> 3);
        let span = |middle: i32| {
            ((middle - radius) >> coarser).max(0)..=((middle + radius) >> coarser).min(last)
        };
        for (row, column) in span(y).flat_map(|row| span(x).map(move |column| (row, column))) {
            let [dx, dy] =
                [(column, x), (row, y)].map(|(n, middle)| ((2 * n + 1) << coarser >> 1) - middle);
            if dx * dx + dy * dy <= radius * radius {
                self.texels[(row << self.bits | column) as usize] =
                    shade(dx, dy).clamp(1, 255) as u8;
            }
        }
    }

    /// A rounded stroke that turns by `curl` degrees and ends with another radius and shade.
    fn stroke(&mut self, from: Tip, length: i32, curl: i32, radius: i32, shades: [i32; 2]) -> Tip {
        let (mut x, mut y, steps) = (from.x << 16, from.y << 16, length / 2);
        for step in 0..steps {
            let along = |from: i32, to: i32| from + (to - from) * step / steps;
            let lean = Angle::degrees(along(from.lean, from.lean + curl));
            (x, y) = (x + 2 * lean.sin().to_bits(), y + 2 * lean.cos().to_bits());
            let (radius, shade) = (along(from.radius, radius), along(shades[0], shades[1]));
            self.disc(x >> 16, y >> 16, radius, |dx, _| {
                shade - (dx + radius / 3).abs() * 56 / radius
            });
        }
        Tip { x: x >> 16, y: y >> 16, lean: from.lean + curl, radius }
    }

    /// A stroke that forks `forks - 1` more times, by about `spread` degrees each way.
    fn branch(&mut self, from: Tip, length: i32, forks: i32, [spread, thinnest]: [i32; 2]) {
        let shades = [from.y, if forks == 1 { 290 } else { from.y + length }];
        let radius = (from.radius * 4 / 5).max(thinnest * 2 / 3);
        let tip = self.stroke(from, length, -from.lean / 4, radius, shades);
        for side in [-1, 1].into_iter().filter(|_| forks > 1) {
            let lean = tip.lean + side * self.between(spread * 2 / 3, spread * 3 / 2);
            let length = length * self.between(66, 96) / 100;
            self.branch(Tip { lean, ..tip }, length, forks - 1, [spread, thinnest]);
        }
    }

    /// A ball that is lit from above and furrowed.
    fn boulder(&mut self, x: i32, y: i32, radius: i32) {
        self.disc(x, y, radius, |dx, dy| {
            let wave = |along: i32| Angle((along * 1500) as u16).sin().to_bits() >> 12;
            let furrow = wave(dx * 2 + wave(dy) * 2 + dy);
            130 + (dy * 120 - dx * 30) / radius - (dx * dx + dy * dy) * 30 / (radius * radius)
                + furrow * 3 / 2
        });
    }
}
