//! The cursor of the flat scenes, drawn over the picture.

use super::Camera;
use crate::Rgb;
use crate::math::{Cells, Vec2};

/// Where the tool is, and what it would touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub at: Vec2,
    pub outline: Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    /// Four pixels round the place itself.
    Cross,
    /// A circle of this radius.
    Circle(Cells),
    /// A line from this place.
    Line(Vec2),
    /// A rectangle between these two corners.
    Box(Vec2, Vec2),
    /// The cross, and a circle of this radius round another place.
    #[cfg(feature = "workshop")]
    Ring(Vec2, Cells),
    /// The cross, and a box of this thickness between the middles of its ends.
    #[cfg(feature = "workshop")]
    Bar([Vec2; 2], Cells),
}

impl Cursor {
    /// The plainer cursors that it is made of, if it is not one of those.
    #[cfg(feature = "workshop")]
    fn parts(&self, pixel: Cells) -> Option<heapless::Vec<Self, 5>> {
        let cross = Self { outline: Outline::Cross, ..*self };
        match self.outline {
            Outline::Ring(at, radius) => {
                Some([cross, Self { at, outline: Outline::Circle(radius) }].into_iter().collect())
            }
            Outline::Bar([from, at], thickness) if thickness / 2 < pixel => {
                Some([cross, Self { at, outline: Outline::Line(from) }].into_iter().collect())
            }
            Outline::Bar([from, to], thickness) => {
                let side = (to - from).turned().with_length(thickness / 2);
                let corners = [from + side, to + side, to - side, from - side];
                let edge = |n: usize| Self {
                    at: corners[n],
                    outline: Outline::Line(corners[(n + 1) % corners.len()]),
                };
                Some((0..corners.len()).map(edge).chain([cross]).collect())
            }
            _ => None,
        }
    }

    pub fn draw(&self, camera: &Camera, width: usize, top: u32, pixels: &mut [Rgb]) {
        #[cfg(feature = "workshop")]
        if let Some(parts) = self.parts(camera.step) {
            return parts.iter().for_each(|part| part.draw(camera, width, top, pixels));
        }
        let pixel = |place: Vec2| {
            let Vec2 { x, y } = camera.project(place);
            // Bounded, so that the products below fit.
            [x, y].map(|part| part.to_num::<i32>().clamp(-10_000, 10_000))
        };
        let [x, y] = pixel(self.at);
        let radius = match self.outline {
            Outline::Circle(radius) => camera.pixels(radius).to_num::<i32>().clamp(0, 10_000),
            _ => 0,
        };
        let ([ax, ay], [bx, by]) = match self.outline {
            Outline::Line(from) => (pixel(from), [x, y]),
            Outline::Box(a, b) => (pixel(a), pixel(b)),
            _ => ([x - radius - 1, y - radius - 1], [x + radius + 1, y + radius + 1]),
        };
        let covers = |column: i32, row: i32| match self.outline {
            Outline::Line(_) => {
                let off = (column - ax) * (by - ay) - (row - ay) * (bx - ax);
                off.abs() <= (bx - ax).abs().max((by - ay).abs()) / 2
            }
            Outline::Box(..) => column == ax || column == bx || row == ay || row == by,
            _ => {
                let (dx, dy) = ((column - x).abs(), (row - y).abs());
                let inside = |dx: i32, dy: i32| dx * dx + dy * dy <= radius * radius + radius;
                !inside(dx, dy) && (inside((dx - 1).max(0), dy) || inside(dx, (dy - 1).max(0)))
            }
        };
        for (row, pixels) in (top as i32..).zip(pixels.chunks_exact_mut(width)) {
            if !(ay.min(by)..=ay.max(by)).contains(&row) {
                continue;
            }
            for column in ax.min(bx).max(0)..=ax.max(bx).min(width as i32 - 1) {
                if covers(column, row) {
                    let pixel = &mut pixels[column as usize];
                    *pixel =
                        pixel.mix(if pixel.luma() < 150 { Rgb::WHITE } else { Rgb::BLACK }, 140);
                }
            }
        }
    }
}
