//! Two worlds side by side, and a third panel that marks where they differ.

use std::io::{self, Write};

use miette::IntoDiagnostic;
use siltbox_core::render::View;
use siltbox_core::{Cells, Rgb, Size, Vec2, World};

use super::differences::Reading;
use crate::pictures::{self, Camera, PictureFlags};
use crate::scenes::dump::{self, Body};

/// Pixels between the panels.
const GAP: usize = 4;

/// What marks a pixel that differs. No scene has much of it.
const MARK: Rgb = Rgb::hex(0xff_20e0);

/// A camera for each world, with pictures of one size.
pub struct Pictures([Camera; 2]);

impl Pictures {
    pub fn new(look: &PictureFlags, [a, b]: [&World<'_>; 2]) -> miette::Result<Self> {
        let first = Camera::new(look, a)?;
        let second = Camera::new(&look.at_size(first.size()), b)?;
        Ok(Self([first, second]))
    }

    fn pixels(&mut self, [a, b]: [&World<'_>; 2]) -> io::Result<[Vec<Rgb>; 2]> {
        Ok([self.0[0].pixels(a)?, self.0[1].pixels(b)?])
    }

    pub fn differ(&mut self, worlds: [&World<'_>; 2]) -> miette::Result<bool> {
        self.pixels(worlds).map(|[a, b]| a != b).into_diagnostic()
    }

    pub fn write_png(&mut self, worlds: [&World<'_>; 2], out: &mut dyn Write) -> io::Result<()> {
        let ([a, b], size) = (self.pixels(worlds)?, self.0[0].size());
        let dim = |color: &Rgb| Rgb::BLACK.mix(Rgb::WHITE, u32::from(color.luma()) / 2);
        let pixels = a.iter().zip(&b).map(|(a, b)| if a == b { dim(a) } else { MARK });
        let mut panel = Panel { pixels: pixels.collect(), size, view: View::new(worlds[0], size) };
        panel.mark_cells(worlds);
        panel.mark_bodies(worlds);
        let width = size.width as usize;
        pictures::write_png(out, Size::new((3 * width + 2 * GAP) as u32, size.height), |rows| {
            (0..size.area()).step_by(width).try_for_each(|start| {
                let panels = [&a, &b, &panel.pixels].map(|pixels| &pixels[start..][..width]);
                rows(&panels.join(&[Rgb::WHITE; GAP][..]))
            })
        })
    }
}

/// The third panel, on which to mark what differs and looks the same.
struct Panel {
    pixels: Vec<Rgb>,
    size: Size,
    view: View,
}

impl Panel {
    fn mark(&mut self, (x, y): (i32, i32)) {
        let Size { width, height } = self.size;
        if (0..width as i32).contains(&x) && (0..height as i32).contains(&y) {
            self.pixels[y as usize * width as usize + x as usize] = MARK;
        }
    }

    /// Marks the pixels between two corners whose middles are `inside`.
    fn mark_within(&mut self, corners: [[f64; 2]; 2], inside: impl Fn(f64, f64) -> bool) {
        let [(left, top), (right, bottom)] = corners.map(|corner| self.pixel_of(corner));
        for y in top.max(0)..=bottom.min(self.size.height as i32) {
            for x in left.max(0)..=right.min(self.size.width as i32) {
                let place = self.view.place_at(x, y);
                if inside(place.x.to_num(), place.y.to_num()) {
                    self.mark((x, y));
                }
            }
        }
        // What is smaller than a pixel gets one too.
        self.mark(self.pixel_of([0, 1].map(|axis| corners[0][axis].midpoint(corners[1][axis]))));
    }

    fn pixel_of(&self, place: [f64; 2]) -> (i32, i32) {
        let [x, y] = place.map(Cells::saturating_from_num);
        self.view.pixel_of(Vec2::new(x, y))
    }

    fn mark_cells(&mut self, worlds: [&World<'_>; 2]) {
        let [Some(a), Some(b)] = worlds.map(World::sand) else { return };
        for (place, _) in Reading::differing([a, b]) {
            let (left, top) = (f64::from(place.0), f64::from(place.1));
            let inside = |x: f64, y: f64| (x.floor() as i32, y.floor() as i32) == place;
            self.mark_within([[left, top], [left + 1.0, top + 1.0]], inside);
        }
    }

    fn mark_bodies(&mut self, worlds: [&World<'_>; 2]) {
        let [these, those] = worlds.map(dump::bodies);
        for body in these.zip(those).filter(|(a, b)| a != b).flat_map(<[Body; 2]>::from) {
            let (half, (sin, cos)) = (body.length.unwrap_or(0.0) / 2.0, body.angle.sin_cos());
            let corners = [-1.0, 1.0]
                .map(|side| [body.x, body.y].map(|middle| middle + side * (half + body.radius)));
            self.mark_within(corners, |x, y| {
                let (dx, dy) = (x - body.x, y - body.y);
                let along = ((dx * cos + dy * sin).abs() - half).max(0.0);
                along.hypot(dy * cos - dx * sin) <= body.radius
            });
        }
    }
}
