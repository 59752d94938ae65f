//! Hinges are rings, welds are square plates, and motors are cogs.

use super::super::legend::ramp;
use super::super::{Ball, PIXEL, bar};
use super::{Canvas, Coloring, STEEL, heading, strained};
use crate::Rgb;
use crate::bodies::rig::{BREAKING, Joint, PartKind};
use crate::math::Cells;

/// Of a motor and a weld that have been given no colour. On few pixels, shape tells nothing.
const BRASS: Rgb = Rgb::hex(0xff_c23c);
const TEMPERED: Rgb = Rgb::hex(0x3f_8cff);

/// A lead with current in it, and one without.
const LIVE: Rgb = Rgb::hex(0xff_f27a);
const DEAD: Rgb = Rgb::hex(0x8a_5a3c);

/// The radius of the largest mark.
const LARGEST: i32 = 48 * PIXEL;

impl Canvas<'_> {
    /// From a wired motor to its terminal. It is dashed while it is dead.
    pub(super) fn lead(&mut self, joint: &Joint<'_>) {
        let Some(terminal) = joint.hinge.terminal() else { return };
        let (place, is_live) = (joint.place(), joint.hinge.is_powered());
        if self.shows(place.y, terminal.y, Cells::ONE) {
            let color = self.ink(if is_live { LIVE } else { DEAD }, Rgb::WHITE);
            let ends = [place, terminal].map(|end| self.lens.place(end));
            let cell = self.lens.length(Cells::ONE);
            bar(&mut self.band, ends, (cell / 10).max(PIXEL * 3 / 8), |along, _| {
                (color, if is_live || (along / PIXEL) & 3 != 3 { PIXEL } else { 0 })
            });
            Ball::new((cell / 2).max(PIXEL * 3 / 4)).flat(&mut self.band, ends[1], color);
        }
    }

    pub(super) fn hinge(&mut self, joint: &Joint<'_>) {
        let &Joint { hinge, body, other } = joint;
        let y = body.position().y;
        if !self.shows(y, y, joint.arm().saturating_add(body.radius().saturating_mul_int(2))) {
            return;
        }
        let girth = other.map_or(body.girth(), |other| other.girth().min(body.girth()));
        // On a disc alone it is a hub, and on a beam it takes most of the thickness.
        let is_on_beam = body.is_beam() || other.is_some_and(|it| it.is_beam());
        let radius = (self.lens.length(girth) / 8 * if is_on_beam { 6 } else { 3 }).min(LARGEST);
        let own = match hinge.label.color() {
            own if own != PartKind::Hinge.plain().color() => own,
            _ if hinge.has_motor() => BRASS,
            _ if hinge.is_weld() => TEMPERED,
            plain => plain,
        };
        let color = match self.coloring {
            Coloring::Motion(_) if hinge.strain > 0 => ramp(hinge.strain.into()),
            _ if !hinge.is_powered() => strained(own.scaled(140), hinge.strain),
            _ => strained(own, hinge.strain),
        };
        let (at, color) = (self.lens.place(joint.place()), self.ink(color, Rgb::WHITE));
        if hinge.has_motor() {
            self.cog(at, (radius * 3 / 2).max(PIXEL * 3 / 2), heading(body), color);
        } else if hinge.is_weld() {
            self.plate(at, radius.max(PIXEL), heading(body), color);
        } else {
            // The many hinges of a thin rope stay small, unless they have something to show.
            let stands_out = other.is_none() || !body.is_beam() || hinge.strain > BREAKING / 2;
            if !body.is_beam() {
                // Or it would be lost in the glint of its disc.
                self.nail(at, self.lens.length(body.girth() / 2).min(2 * PIXEL));
            }
            self.ring(at, radius.max(if stands_out { PIXEL * 7 / 8 } else { 0 }), color);
        }
    }

    fn ring(&mut self, at: [i32; 2], radius: i32, color: Rgb) {
        if radius < PIXEL / 2 {
            return;
        }
        if radius >= PIXEL * 7 / 8 {
            self.nail(at, radius + (radius / 6).max(PIXEL / 2));
        }
        Ball::new(radius).flat(&mut self.band, at, color);
        if radius >= 2 * PIXEL {
            self.nail(at, radius * 2 / 5);
        }
    }

    /// It has a cross where there is room for one. In one bit it is black, as bodies are white.
    fn plate(&mut self, at: [i32; 2], half: i32, heading: [i32; 2], color: Rgb) {
        let (face, cross) = (self.ink(color, Rgb::BLACK), self.ink(STEEL, Rgb::WHITE));
        let width = if half >= 2 * PIXEL { (half / 5).max(PIXEL / 2) } else { -PIXEL };
        bar(&mut self.band, across(at, half, heading), half, |along, up| {
            let (along, up) = ((along - half).abs(), up.abs());
            let depth = (width - (along - up).abs()).min(half * 3 / 4 - along.max(up));
            (face.mix(cross, (depth + PIXEL / 2).clamp(0, PIXEL) as u32), PIXEL)
        });
    }

    fn cog(&mut self, at: [i32; 2], radius: i32, [cos, sin]: [i32; 2], color: Rgb) {
        self.nail(at, radius + (radius / 6).max(PIXEL / 2));
        if radius < 5 * PIXEL / 2 {
            return Ball::new(radius).flat(&mut self.band, at, color);
        }
        // Four teeth, and four more between them on a large one. 181 / 256 is the root of a half.
        let [x, y] = [cos - sin, cos + sin].map(|part| (part * 181) >> 8);
        let count = if radius < 5 * PIXEL { 2 } else { 4 };
        for &way in &[[cos, sin], [-sin, cos], [x, y], [-y, x]][..count] {
            let half = radius / (count as i32 + 2);
            bar(&mut self.band, across(at, radius, way), half, |_, _| (color, PIXEL));
        }
        Ball::new(radius * 11 / 16).flat(&mut self.band, at, color);
        self.nail(at, radius / 4);
    }
}

/// The ends of a line through a place, which reaches `half` each way.
fn across([x, y]: [i32; 2], half: i32, heading: [i32; 2]) -> [[i32; 2]; 2] {
    let [run, rise] = heading.map(|part| (part * half) >> 12);
    [[x - run, y - rise], [x + run, y + rise]]
}
