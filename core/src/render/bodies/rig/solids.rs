//! Walls, beams and discs.

use super::super::{Ball, PIXEL, bar};
use super::{Canvas, STEEL, heading};
use crate::Rgb;
use crate::bodies::rig::{Particle, Wall};
use crate::math::{Cells, Vec2};

/// The width of the halo round the marked body.
const HALO: i32 = 5 * PIXEL / 4;

/// On a smaller disc, a mark of its spin would only flicker.
const SMALLEST_MARKED: i32 = 9 * PIXEL / 4;

impl Canvas<'_> {
    pub(super) fn wall(&mut self, wall: &Wall) {
        let [least, most] = wall.bounds();
        if !self.shows(least.y, most.y, Cells::ZERO) {
            return;
        }
        let half = (self.lens.length(wall.thickness()) / 2).max(PIXEL / 2);
        let (color, slope, mono) = (wall.label.color(), (56 << 16) / half, self.is_mono());
        bar(&mut self.band, wall.ends().map(|end| self.lens.place(end)), half, |_, up| {
            let gain = 232 + ((up.clamp(-half, half) * slope) >> 16);
            (if mono { Rgb::WHITE } else { color.scaled(gain as u32) }, PIXEL)
        });
    }

    /// A box that is lit from the upper left, with a dark edge that parts it from its neighbours.
    pub(super) fn beam(&mut self, beam: &Particle) {
        if !self.shows_body(beam) {
            return;
        }
        let ends = beam.ends().map(|end| self.lens.place(end));
        let half = (self.lens.length(beam.thickness()) / 2).max(PIXEL / 2);
        let length = 2 * self.lens.length(Vec2::from(beam.half()).x);
        let [cos, sin] = heading(beam);
        if self.marked == Some(beam.label.number) {
            let [[x, y], [far_x, far_y]] = ends;
            let [run, rise] = [cos, sin].map(|part| (part * HALO) >> 12);
            let ends = [[x - run, y - rise], [far_x + run, far_y + rise]];
            bar(&mut self.band, ends, half + HALO, |_, _| (Rgb::WHITE, PIXEL));
        }
        let girth = half.min(length / 2);
        // A pinned one is hatched, as what is fixed is in a technical drawing.
        let (stripe, is_pinned) = (1 << girth.max(2 * PIXEL).ilog2(), beam.is_pinned());
        let is_hatched = |along: i32, up: i32| is_pinned && (along + up) & stripe != 0;
        let depth = |along: i32, up: i32| along.min(length - along).min(half - up.abs());
        if self.is_mono() {
            let edge = if girth < 3 * PIXEL / 2 { -PIXEL } else { PIXEL * 3 / 4 };
            return bar(&mut self.band, ends, half, |along, up| {
                let is_gap = is_hatched(along, up) && (along + up) & (stripe / 2) != 0;
                (if is_gap || depth(along, up) < edge { Rgb::BLACK } else { Rgb::WHITE }, PIXEL)
            });
        }
        // Neighbours differ a little, as planks do.
        let grain = [256, 232, 248, 222, 240][beam.label.number as usize % 5];
        let color = self.color(beam);
        // How much of the light the side gets that `bar` calls up, in 64ths.
        let light = (52 * cos - 36 * sin) >> 12;
        let slope = (if ends[0] <= ends[1] { light } else { -light } << 16) / half;
        let edge = (girth / 6).clamp(PIXEL * 7 / 8, 4 * PIXEL);
        // A thin beam would be all edge.
        let darkness = ((girth - PIXEL / 2) / 3).clamp(0, 120);
        bar(&mut self.band, ends, half, |along, up| {
            let rim = (edge - depth(along, up) + PIXEL / 4).clamp(0, PIXEL);
            let shadow = ((rim * darkness) >> 8).max(if is_hatched(along, up) { 80 } else { 0 });
            let gain = grain + ((up.clamp(-half, half) * slope * 3) >> 18) - shadow;
            (color.scaled(gain as u32), PIXEL)
        });
    }

    /// One of a soft block is drawn with that, and gets only its halo and its nail here.
    pub(super) fn disc(&mut self, disc: &Particle) {
        let is_marked = self.marked == Some(disc.label.number);
        if !self.shows_body(disc) || disc.block().is_some() && !is_marked && !disc.is_pinned() {
            return;
        }
        let (at, radius) = (self.lens.place(disc.position()), self.lens.length(disc.radius()));
        if is_marked {
            Ball::new(radius + HALO).flat(&mut self.band, at, Rgb::WHITE);
        }
        let (ball, color) = (Ball::new(radius), self.color(disc));
        if disc.turns() && disc.block().is_none() && !disc.is_pinned() && radius >= SMALLEST_MARKED
        {
            ball.draw_quartered(&mut self.band, at, color, heading(disc));
        } else {
            ball.draw(&mut self.band, at, color);
        }
        if disc.is_pinned() && radius >= 3 * PIXEL / 2 {
            self.nail(at, radius * 3 / 8);
        }
    }

    pub(super) fn nail(&mut self, at: [i32; 2], radius: i32) {
        let color = self.ink(STEEL, Rgb::BLACK);
        Ball::new(radius).flat(&mut self.band, at, color);
    }
}
