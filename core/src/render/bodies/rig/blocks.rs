//! Soft blocks, as jelly: a bright skin as thick as their particles, round a darker filling.

use super::super::{Ball, PIXEL, bar, middle};
use super::{Canvas, strained};
use crate::Rgb;
use crate::bodies::Rig;
use crate::bodies::rig::{Particle, Square};
use crate::math::Cells;

/// The brightness of the filling, in 256ths of the skin's.
const FILLING: u32 = 184;

impl Canvas<'_> {
    /// Every link gets a skin, and the filling then hides those inside. So a cut has one too.
    pub(super) fn blocks(&mut self, rig: &Rig<'_>) {
        let mut is_any = false;
        for particle in rig.particles().filter(|it| it.block().is_some()) {
            is_any = true;
            if self.shows_body(particle) {
                let (at, color) = (self.lens.place(particle.position()), self.skin(particle));
                // A little smaller, or its soft edge would add to those of the links as a bump.
                let radius = self.lens.length(particle.radius()) - PIXEL / 3;
                Ball::new(radius).flat(&mut self.band, at, color);
            }
        }
        if !is_any {
            return;
        }
        for [a, b] in rig.links() {
            if self.shows(a.position().y, b.position().y, a.radius()) {
                let ends = [a, b].map(|it| self.lens.place(it.position()));
                let (half, color) = (self.lens.length(a.radius()).max(PIXEL / 2), self.skin(a));
                bar(&mut self.band, ends, half, |_, _| (color, PIXEL));
            }
        }
        rig.squares().for_each(|square| self.square(&square));
    }

    fn skin(&self, particle: &Particle) -> Rgb {
        self.ink(self.color(particle), Rgb::WHITE)
    }

    fn square(&mut self, Square { corners, braces }: &Square<'_>) {
        let [a, b, c, d] = corners.map(|it| it.position().y);
        if !self.shows(a.min(b).min(c).min(d), a.max(b).max(c).max(d), Cells::ZERO) {
            return;
        }
        let skin = self.skin(corners[0]);
        let filling = strained(skin.scaled(FILLING), braces[0].strain.max(braces[1].strain));
        let places = corners.map(|it| self.lens.place(it.position()));
        self.fill(places, filling);
        // A bubble in some squares shows how the inside moves.
        let lot = corners[0].label.number.wrapping_mul(0x9e37_79b9) >> 29;
        let radius = self.lens.length(braces[0].spring.rest_length()) / (8 + 3 * lot as i32);
        if lot < 3 && radius >= PIXEL * 5 / 8 && !self.is_mono() {
            let [a, b, c, _] = places;
            let at = [0, 1].map(|axis| (a[axis] + b[axis] + c[axis]) / 3);
            Ball::new(radius).flat(&mut self.band, at, skin.mix(filling, 64));
        }
    }

    /// Fills between four corners. Two that share a side leave no gap. In one bit it is chequered.
    fn fill(&mut self, corners: [[i32; 2]; 4], color: Rgb) {
        let sides = [0, 1, 2, 3].map(|side| {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            let ([x, top], [far_x, bottom]) = if a[1] < b[1] { (a, b) } else { (b, a) };
            (x, top..bottom, (i64::from(far_x - x) << 16) / i64::from((bottom - top).max(1)))
        });
        let [a, b, c, d] = corners.map(|[_, y]| y);
        let mono = self.is_mono();
        for row in self.band.rows_within(a.min(b).min(c).min(d), a.max(b).max(c).max(d)) {
            let (mut left, mut right) = (i32::MAX / 2, i32::MIN / 2);
            for (x, heights, slope) in sides.iter().filter(|side| side.1.contains(&middle(row))) {
                let crossing = x + ((i64::from(middle(row) - heights.start) * slope) >> 16) as i32;
                (left, right) = (left.min(crossing), right.max(crossing));
            }
            let (first, pixels) = self.band.span(row, left, right);
            if mono {
                for (column, pixel) in (first >> 8..).zip(pixels) {
                    *pixel = if (column + row) & 1 == 0 { Rgb::WHITE } else { Rgb::BLACK };
                }
            } else {
                pixels.fill(color);
            }
        }
    }
}
