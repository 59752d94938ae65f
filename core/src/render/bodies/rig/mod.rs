//! Draws a rig over a band that is already painted. From the back, its layers are walls, soft
//! blocks, beams, springs, discs and hinges.

mod blocks;
mod hinges;
mod solids;
mod springs;
#[cfg(all(test, feature = "rules-2"))]
mod tests;

use super::legend::ramp;
use super::{Band, Lens, PIXEL};
use crate::Rgb;
use crate::bodies::Rig;
use crate::bodies::rig::{BREAKING, Particle};
use crate::math::{Cells, Vec2};
use crate::render::{Frame, View};
use crate::rigid::Vector;

/// What the colours of a rig show.
#[derive(Clone, Copy)]
pub enum Coloring<'l> {
    /// Each part's own.
    Plain,
    /// The bodies' by a function; the rest as [`Coloring::Plain`].
    Tinted(&'l dyn Fn(&Particle) -> Rgb),
    /// Speed up to this many cells a second, and the springs' strain up to a tenth.
    Motion(Cells),
}

const STEEL: Rgb = Rgb::hex(0x20_2638);

/// The colour of a joint that is about to break.
const ALARM: Rgb = Rgb::hex(0xff_2a2a);

/// No mark reaches further than this beyond the body that it is on.
const MARGIN: i32 = 4 * PIXEL;

/// A band, and how a rig is seen in it.
struct Canvas<'c> {
    band: Band<'c>,
    lens: Lens,
    coloring: Coloring<'c>,
    marked: Option<u32>,
    /// The least and the most y that show in it.
    heights: [Cells; 2],
}

/// `pixels` are whole rows from row `top`. The body numbered `view.marked` gets a halo.
pub fn draw_rig(
    rig: &Rig<'_>,
    coloring: Coloring<'_>,
    view: &View,
    frame: &Frame,
    top: u32,
    pixels: &mut [Rgb],
) {
    // Most worlds of sand have no parts, and a small processor feels the divisions below.
    if !rig.has_particles() && rig.walls().next().is_none() {
        return;
    }
    let (band, lens) = (Band::new(frame, top, pixels), Lens::new(&view.camera));
    let heights = band.heights(&lens, MARGIN);
    let mut canvas = Canvas { band, lens, coloring, marked: view.marked, heights };
    rig.walls().for_each(|wall| canvas.wall(wall));
    if rig.turns() {
        canvas.blocks(rig);
        rig.particles().filter(|it| it.is_beam()).for_each(|beam| canvas.beam(beam));
    }
    rig.springs().filter(|it| !it.is_in_block()).for_each(|spring| canvas.spring(&spring));
    rig.particles().filter(|it| !it.is_beam()).for_each(|disc| canvas.disc(disc));
    if rig.turns() {
        rig.joints().for_each(|joint| canvas.lead(&joint));
        rig.joints().for_each(|joint| canvas.hinge(&joint));
    }
}

impl Canvas<'_> {
    /// Whether anything shows that is within a margin of the heights between two.
    fn shows(&self, a: Cells, b: Cells, margin: Cells) -> bool {
        let [above, below] = self.heights;
        a.max(b).saturating_add(margin) >= above && a.min(b).saturating_sub(margin) <= below
    }

    fn shows_body(&self, body: &Particle) -> bool {
        self.shows(body.position().y, body.position().y, body.radius())
    }

    fn is_mono(&self) -> bool {
        self.band.frame.mono
    }

    /// A colour, or what stands for it in one bit.
    fn ink(&self, color: Rgb, mono: Rgb) -> Rgb {
        if self.is_mono() { mono } else { color }
    }

    fn color(&self, body: &Particle) -> Rgb {
        match self.coloring {
            Coloring::Plain => body.label.color(),
            Coloring::Tinted(color) => color(body),
            Coloring::Motion(full) => ramp(ratio(speed(body), full)),
        }
    }
}

/// In cells a second. That of a beam is the root mean square over its length, so that turning counts.
fn speed(body: &Particle) -> Cells {
    let speed = body.velocity().length();
    if !body.is_beam() {
        return speed;
    }
    // Sixty ticks a second, over the root of 3.
    let turning = Vec2::from(Vector { x: body.spin() * 35, y: 0 }).x.saturating_mul(body.radius());
    Vec2::new(speed, turning).length()
}

/// In 1024ths.
fn ratio(part: Cells, whole: Cells) -> u32 {
    (part.saturating_div(whole.max(Cells::DELTA)).to_bits() >> 6) as u32
}

/// A colour that starts to redden at a quarter of the force that breaks a joint.
fn strained(color: Rgb, strain: u16) -> Rgb {
    let excess = u32::from(strain.saturating_sub(BREAKING / 4));
    color.mix(ALARM, (excess * 384 / u32::from(BREAKING)).min(256))
}

/// The cosine and the sine of a body's angle, with 12 fraction bits.
fn heading(body: &Particle) -> [i32; 2] {
    let Vector { x, y } = body.rotation().0;
    [x, y].map(|part| (part >> 12) as i32)
}
