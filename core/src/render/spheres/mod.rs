//! The spheres' picture: balls where there are pixels enough, and a smooth blend where not.
//!
//! Spheres are taken by number, so the picture does not depend on the order of their slots.

mod overlay;
mod specks;

use overlay::Overlay;
use specks::Specks;

use super::bodies::legend::{SPEED_MODE, brisk, ramp};
use super::bodies::{Ball, Band, Lens, PIXEL, bar};
use super::{Frame, Paint, Shot};
use crate::bodies::Spheres;
use crate::bodies::spheres::law::Motion;
use crate::math::{Cells, Vec2};
use crate::{Capacity, Error, Rgb, Storage};

/// The index of the view that shows the broad phase.
pub(crate) const PAIRS_MODE: usize = 2;

const NOZZLE: Rgb = Rgb::hex(0x8a_94a8);

pub(crate) struct SpheresPainter<'a> {
    specks: Specks<'a>,
    overlay: Overlay<'a>,
}

impl SpheresPainter<'_> {
    pub const fn storage_words(frame: &Frame, capacity: &Capacity) -> usize {
        Specks::storage_words(frame) + Overlay::storage_words(capacity)
    }
}

fn place([x, y, ..]: Motion) -> Vec2 {
    Vec2::from_bits([x, y])
}

impl<'a> Paint<'a> for SpheresPainter<'a> {
    type World<'w> = Spheres<'w>;

    const MODES: &'static [&'static str] = &["normal", "speed", "broadphase"];

    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self { specks: Specks::new(frame, storage)?, overlay: Overlay::new(storage)? })
    }

    fn prepare(&mut self, shot: &Shot<'_, Spheres<'_>>) -> Result<(), Error> {
        if shot.view.mode == PAIRS_MODE { self.overlay.prepare(shot.world) } else { Ok(()) }
    }

    fn paint(&mut self, shot: &Shot<'_, Spheres<'_>>, top: u32, pixels: &mut [Rgb]) {
        let Shot { world, view, frame, .. } = *shot;
        let (band, in_cells) = (&mut Band::new(frame, top, pixels), Lens::new(&view.camera));
        band.clear(&in_cells, world.scale.size);
        let lens = in_cells.in_units(world.scale.radius.to_cells().saturating_mul_int(2));
        let diameter = lens.length(Cells::ONE);
        let brisk = Cells::from_num(brisk(world.scale.size));
        let full =
            if view.mode == SPEED_MODE { (world.scale.speed(brisk) >> 10).max(1) } else { 1 };
        let look = |motion: Motion, own: Rgb| match view.mode {
            SPEED_MODE => {
                // Within 7% of the length.
                let [x, y] = [motion[2].abs(), motion[3].abs()];
                ramp(((x.max(y) + x.min(y) / 8 * 3) / full) as u32)
            }
            PAIRS_MODE => own.scaled(150),
            _ => own,
        };
        let ball = Ball::new(diameter / 2);
        let shown = |[above, below]: [Cells; 2]| {
            let heights = above.to_bits()..=below.to_bits();
            let spheres = world.iter().filter(move |(motion, _)| heights.contains(&motion[1]));
            spheres.map(move |(motion, own)| (lens.place(place(motion)), look(motion, own)))
        };
        if self.specks.suits(diameter) {
            self.specks.draw(band, diameter, |strip| shown(strip.heights(&lens, 2 * PIXEL)));
        } else {
            let spheres = shown(band.heights(&lens, ball.reach() + PIXEL));
            spheres.for_each(|(at, color)| ball.draw(band, at, color));
        }
        for emitter in &world.emitters {
            let color = if frame.mono { Rgb::WHITE } else { NOZZLE };
            let ends = emitter.mouth().map(|end| lens.place(end));
            bar(band, ends, (diameter / 2).max(PIXEL * 3 / 4), |_, _| (color, PIXEL));
        }
        if view.mode == PAIRS_MODE {
            self.overlay.draw(band, &lens, world);
        }
    }
}
