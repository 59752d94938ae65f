//! Draws a picture roughly, where bytes have a price.
//!
//! Each row becomes runs of equal cells, and gaps that stay as they are, so that the error plus
//! the price of the bytes is least. A higher price thus leaves small changes out, merges the two
//! pixels of a cell and then neighbouring cells, and makes do with fewer colours.

use siltbox_core::Rgb;

use super::ink::{Ink, error};
use super::look::{ShownCell, WantedCell};
use super::palette::Palette;

/// The bytes that start a run: a jump, and its share of a colour. Pairs of colours recur less.
const SOLID_BYTES: f32 = 7.0;
const PAIR_BYTES: f32 = 14.0;
/// The side of the cubes of RGB that become one colour each, by the root of the price.
const CUBE_SIDE: f32 = 2.0;
const LARGEST_CUBE: f32 = 32.0;
/// The cubes are hashed to so many slots.
const SLOTS: usize = 4096;
/// An error in a cell that has stopped changing would stay for long, so it counts this much more.
const STILL_WEIGHT: f32 = 6.0;

/// The cheapest known way to draw a row up to some cell.
#[derive(Clone, Copy)]
struct Path {
    cost: f32,
    /// What its last run draws. `None` leaves the screen as it is.
    inks: Option<[Ink; 2]>,
    /// Where that run starts.
    start: usize,
}

pub struct Sketcher<'p> {
    palette: &'p mut Palette,
    price: f32,
    /// 65536 over the side of a cube.
    scale: u32,
    /// The mean of the picture's colours in each cube.
    means: Vec<Rgb>,
}

impl<'p> Sketcher<'p> {
    pub fn new(palette: &'p mut Palette, picture: &[WantedCell], price: f32) -> Self {
        let side = (CUBE_SIDE * price.sqrt()).min(LARGEST_CUBE);
        let mut sketcher =
            Self { palette, price, scale: (65536.0 / side) as u32, means: Vec::new() };
        let mut sums = vec![[0_u32; 4]; SLOTS];
        for want in picture.iter().filter(|want| matches!(want.look, ShownCell::Pixels(_))) {
            for color in want.ideal {
                let [r, g, b, count] = &mut sums[sketcher.slot(color)];
                (*r, *g, *b) =
                    (*r + u32::from(color.r), *g + u32::from(color.g), *b + u32::from(color.b));
                *count += 1;
            }
        }
        let mean = |&[r, g, b, count]: &[u32; 4]| {
            let [r, g, b] = [r, g, b].map(|sum| (sum / count.max(1)) as u8);
            Rgb::new(r, g, b)
        };
        sketcher.means = sums.iter().map(mean).collect();
        sketcher
    }

    fn slot(&self, color: Rgb) -> usize {
        let [r, g, b] =
            [color.r, color.g, color.b].map(|part| (u32::from(part) * self.scale) >> 16);
        (r * 757 + g * 53 + b) as usize % SLOTS
    }

    /// A colour like this one that other cells are likely to have too. Numbered colours are few enough
    /// as they are.
    fn shared(&self, color: Rgb) -> Rgb {
        if !self.palette.is_exact() {
            return color;
        }
        let mean = self.means[self.slot(color)];
        // The slot may be empty, or shared with a cube far away.
        let side = (65536 / self.scale + 1) as u8;
        let near = error(mean, color) <= error(Rgb::BLACK, Rgb::new(side, side, side));
        if near { mean } else { color }
    }

    /// Replaces each look of pixels in `row` with what to draw there, or `None` for nothing.
    pub fn sketch(
        &mut self,
        wanted: &[WantedCell],
        shown: &[Option<ShownCell>],
        row: &mut [Option<ShownCell>],
    ) {
        // The best path that ends at each cell, and all that may yet become the best.
        let mut best: Vec<Path> = Vec::with_capacity(wanted.len());
        let mut open: Vec<Path> = Vec::new();
        for (x, (want, shown)) in wanted.iter().zip(shown).enumerate() {
            let before = best.last().map_or(0.0, |path| path.cost);
            let mut cheapest = Path { cost: before, inks: None, start: x };
            let ShownCell::Pixels(exact) = want.look else {
                open.clear();
                best.push(cheapest);
                continue;
            };
            // Halfway to the palette's blend, so that blends come back when bytes are cheap.
            let [upper, lower] = [0, 1].map(|half| want.ideal[half].mix(exact[half].rgb(), 128));
            let weight = if want.still { STILL_WEIGHT } else { 1.0 };
            let miss = |[a, b]: [Ink; 2]| weight * (error(a.rgb(), upper) + error(b.rgb(), lower));
            let stale = match shown {
                Some(ShownCell::Pixels(inks)) => miss(*inks),
                _ => f32::INFINITY,
            };
            cheapest.cost += stale;
            if stale > miss(exact) + self.price {
                let mean = self.shared(want.ideal[0].mix(want.ideal[1], 128));
                let pair = want.ideal.map(|color| self.palette.plain(self.shared(color)));
                for inks in
                    [[self.palette.plain(mean); 2], [self.palette.fill(mean); 2], pair, exact]
                {
                    let cost = before + self.price * opening_bytes(inks, inks == exact);
                    match open.iter_mut().find(|path| path.inks == Some(inks)) {
                        Some(path) if path.cost <= cost => {}
                        Some(path) => (path.cost, path.start) = (cost, x),
                        None => open.push(Path { cost, inks: Some(inks), start: x }),
                    }
                }
            }
            for path in &mut open {
                let Some(inks) = path.inks else { continue };
                path.cost += miss(inks) + self.price * if is_blank(inks) { 1.0 } else { 3.0 };
                if path.cost < cheapest.cost {
                    cheapest = *path;
                }
            }
            open.retain(|path| path.cost <= cheapest.cost + self.price * PAIR_BYTES);
            best.push(cheapest);
        }
        let mut end = best.len();
        while let Some(&Path { inks, start, .. }) = best[..end].last() {
            for look in
                row[start..end].iter_mut().filter(|look| matches!(look, Some(ShownCell::Pixels(_))))
            {
                *look = inks.map(ShownCell::Pixels);
            }
            end = start;
        }
    }
}

/// Whether a space draws them, which takes one byte and one colour.
fn is_blank([upper, lower]: [Ink; 2]) -> bool {
    upper == lower && !matches!(upper, Ink::Blend(_))
}

/// RGB that is `unshared` with other cells costs its whole length.
fn opening_bytes(inks: [Ink; 2], unshared: bool) -> f32 {
    let (bytes, colors) = if is_blank(inks) { (SOLID_BYTES, 1.0) } else { (PAIR_BYTES, 2.0) };
    if unshared && matches!(inks[0], Ink::True(_)) { SOLID_BYTES + colors * 17.0 } else { bytes }
}
