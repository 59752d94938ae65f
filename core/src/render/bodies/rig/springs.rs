//! Springs: coils where there are pixels enough for one, and threads elsewhere.

use super::super::legend::ramp;
use super::super::{Ball, PIXEL, bar};
use super::{Canvas, Coloring, ratio, strained};
use crate::Rgb;
use crate::bodies::rig::{Particle, Strung, Trait};
use crate::math::Decimal;

/// Springs with less stiffness than this are drawn as coils.
const SOFT: Decimal = Decimal::whole(1_000);

/// A zigzag that swings less far than this is noise to the eye.
const LEAST_SWING: i32 = 9 * PIXEL / 4;

impl Canvas<'_> {
    pub(super) fn spring(&mut self, strung: &Strung<'_>) {
        let &Strung { spring, bodies, ends, strain } = strung;
        let size = |body: &Particle| if body.is_beam() { body.thickness() } else { body.radius() };
        let size = size(bodies[0]).min(size(bodies[1]));
        if !self.shows(ends[0].y, ends[1].y, size) {
            return;
        }
        let color = match self.coloring {
            _ if self.is_mono() => Rgb::WHITE,
            Coloring::Motion(_) => ramp(stretch(strung).max(strain.into())),
            _ => strained(spring.label.color(), strain),
        };
        let (size, rest) = (self.lens.length(size), self.lens.length(spring.rest_length()));
        let swing = (size * 5 / 8).min(rest / 12).min(64 * PIXEL);
        let thread = (size / 8).min(rest / 48).clamp(PIXEL * 3 / 8, 16 * PIXEL);
        let places = ends.map(|end| self.lens.place(end));
        let is_soft = spring.label.traits.get(Trait::Stiffness) < SOFT;
        if is_soft && swing >= LEAST_SWING {
            let length = self.lens.length((ends[0] - ends[1]).length());
            // As many turns at any stretch, so that the coil is seen to open and close.
            let turns = (rest / (3 * swing)).min(64);
            self.coil(places, [length, swing, thread], turns, color);
        } else {
            let cover = if self.is_mono() { PIXEL } else { PIXEL * 3 / 4 };
            bar(&mut self.band, places, thread, |_, _| (color, cover));
        }
        for (body, at) in bodies.into_iter().zip(places) {
            if body.is_beam() {
                self.nail(at, 2 * thread + PIXEL / 4);
                Ball::new(thread).flat(&mut self.band, at, color);
            }
        }
    }

    /// A zigzag between two straight ends, each of which is an eighth of its length.
    fn coil(&mut self, places: [[i32; 2]; 2], sizes: [i32; 3], turns: i32, color: Rgb) {
        let [length, swing, thread] = sizes;
        let (lead, wound) = (length / 8, (length - length / 4).max(PIXEL));
        // A turn is 2^10 of phase. Long coils lose low bits, so that the product fits 32 bits.
        let coarseness = wound.ilog2().saturating_sub(14);
        let pace = (turns << 24) / (wound >> coarseness);
        let steepness = PIXEL + (4 * turns * swing / (wound >> 8) / 2).min(4096);
        let sharpness = (PIXEL << 8) / steepness;
        bar(&mut self.band, places, swing + thread, |along, up| {
            let along = along - lead;
            let off = if (0..wound).contains(&along) {
                let phase = ((((along >> coarseness) * pace) >> 14) + 256) & 1023;
                let wave = (((phase - 512).abs() - 256) * swing) >> 8;
                ((up - wave).abs() * sharpness) >> 8
            } else {
                up.abs()
            };
            (color, thread - off + PIXEL / 2)
        });
    }
}

/// From 0 at its rest length to 1024 a tenth off it.
fn stretch(&Strung { spring, ends: [a, b], .. }: &Strung<'_>) -> u32 {
    let rest = spring.rest_length();
    ratio((a - b).length().dist(rest), rest / 10)
}
