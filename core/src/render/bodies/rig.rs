//! Draws a rig over a band that is already painted: walls, then springs, then particles.

use super::legend::ramp;
use super::{Ball, Band, Lens, PIXEL, bar};
use crate::Rgb;
use crate::bodies::Rig;
use crate::bodies::rig::{Particle, Spring, Strung, Trait};
use crate::math::{Cells, Decimal, Vec2};
use crate::render::{Frame, View};

/// What the colours of a rig show.
#[derive(Clone, Copy)]
pub enum Coloring<'l> {
    /// Each part's own.
    Plain,
    /// The particles' by a function; the rest as [`Coloring::Plain`].
    Tinted(&'l dyn Fn(&Particle) -> Rgb),
    /// Speed up to this many cells a second, and the springs' strain up to a tenth.
    Motion(Cells),
}

/// Springs with less stiffness than this are drawn as coils.
const SOFT: Decimal = Decimal::whole(1_000);

const STEEL: Rgb = Rgb::hex(0x20_2638);

/// `pixels` are whole rows from row `top`. The particle numbered `view.marked` gets a halo.
pub fn draw_rig(
    rig: &Rig<'_>,
    look: Coloring<'_>,
    view: &View,
    frame: &Frame,
    top: u32,
    pixels: &mut [Rgb],
) {
    // Most worlds of sand have no parts, and a small processor feels the divisions below.
    if !rig.has_particles() && rig.walls().next().is_none() {
        return;
    }
    let (band, lens) = (&mut Band::new(frame, top, pixels), Lens::new(&view.camera));
    let [above, below] = band.heights(&lens, 3 * PIXEL);
    let shows = |a: Cells, b: Cells, margin: Cells| {
        a.max(b).saturating_add(margin) >= above && a.min(b).saturating_sub(margin) <= below
    };
    for wall in rig.walls() {
        let [least, most] = wall.bounds();
        if shows(least.y, most.y, Cells::ZERO) {
            let half = (lens.length(wall.thickness()) / 2).max(PIXEL / 2);
            let (color, slope) = (wall.label.color(), (56 << 16) / half);
            bar(band, wall.ends().map(|end| lens.place(end)), half, |_, up| {
                let gain = 232 + ((up.clamp(-half, half) * slope) >> 16);
                (if frame.mono { Rgb::WHITE } else { color.scaled(gain as u32) }, PIXEL)
            });
        }
    }
    for Strung { spring, bodies: [a, b], ends, .. } in rig.springs() {
        let radius = a.radius().min(b.radius());
        if shows(ends[0].y, ends[1].y, radius) {
            let color = match look {
                _ if frame.mono => Rgb::WHITE,
                Coloring::Motion(_) => ramp(strain(spring, ends)),
                _ => spring.label.color(),
            };
            draw_spring(band, &lens, spring, ends, lens.length(radius), color);
        }
    }
    for particle in rig.particles() {
        let (place, radius) = (particle.position(), particle.radius());
        if !shows(place.y, place.y, radius) {
            continue;
        }
        let (at, radius) = (lens.place(place), lens.length(radius));
        if view.marked == Some(particle.label.number) {
            Ball::new(radius + 5 * PIXEL / 4).flat(band, at, Rgb::WHITE);
        }
        let color = match look {
            Coloring::Plain => particle.label.color(),
            Coloring::Tinted(color) => color(particle),
            Coloring::Motion(full) => ramp(ratio(particle.velocity().length(), full)),
        };
        Ball::new(radius).draw(band, at, color);
        if particle.is_pinned() && radius >= 3 * PIXEL / 2 {
            Ball::new(radius * 3 / 8).flat(band, at, if frame.mono { Rgb::BLACK } else { STEEL });
        }
    }
}

/// In 1024ths.
fn ratio(part: Cells, whole: Cells) -> u32 {
    (part.saturating_div(whole.max(Cells::DELTA)).to_bits() >> 6) as u32
}

/// From 0 at its rest length to 1024 a tenth off it.
fn strain(spring: &Spring, [a, b]: [Vec2; 2]) -> u32 {
    ratio((a - b).length().dist(spring.rest_length()), spring.rest_length() / 10)
}

/// A coil if it is soft and there are pixels enough for one, or else a thread.
fn draw_spring(
    band: &mut Band<'_>,
    lens: &Lens,
    spring: &Spring,
    ends: [Vec2; 2],
    radius: i32,
    color: Rgb,
) {
    let (swing, rest) = ((radius * 5 / 8).min(64 * PIXEL), lens.length(spring.rest_length()));
    let thread = (radius / 8).clamp(PIXEL * 3 / 8, 16 * PIXEL);
    let places = ends.map(|end| lens.place(end));
    if spring.label.traits.get(Trait::Stiffness) >= SOFT || swing < PIXEL || rest < 8 * swing {
        let cover = if band.frame.mono { PIXEL } else { PIXEL * 3 / 4 };
        return bar(band, places, thread, |_, _| (color, cover));
    }
    // As many turns at any stretch, so that the coil is seen to open and close.
    let turns = i64::from((rest / (3 * swing)).min(64));
    let pace = (turns << 32) / i64::from(lens.length((ends[0] - ends[1]).length()).max(PIXEL));
    let steepness = PIXEL + ((pace * i64::from(swing)) >> 23).min(4096) as i32;
    let width = (thread * steepness) >> 8;
    bar(band, places, swing + thread, |along, up| {
        let phase = ((i64::from(along) * pace) >> 22) as i32 & 1023;
        let wave = (((phase - 512).abs() - 256) * swing) >> 8;
        (color, (width - (up - wave).abs()) * PIXEL / steepness + PIXEL / 2)
    });
}
