//! Chooses which cells to draw, and how well, so that a frame fits the link.
//!
//! One number, the tolerance, gives up detail in three ways: small changes wait, near colours
//! become one, and so do the two pixels of a cell. Text is always exact, and so is all else at
//! tolerance 0.

use siltbox_core::Rgb;

use super::encoder::{Change, Dialect, encode};
use super::look::{Look, Wish};
use super::palette::{Ink, Palette, distance};

/// The tolerances that are tried, as a [`distance`]. Past the last a picture would be mush, so
/// the frame rate gives way instead.
const TOLERANCES: [u32; 16] = [0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 31, 38, 48, 60];

/// What is wanted on the screen and what is there, row after row.
pub struct Grids<'g> {
    pub wanted: &'g [Wish],
    /// `None` where it is not known.
    pub shown: &'g [Option<Look>],
    pub palette: &'g mut Palette,
    pub dialect: Dialect,
}

/// A frame that could be sent.
pub struct Draft {
    pub changes: Vec<Change>,
    pub bytes: Vec<u8>,
    /// Whether the screen is as wanted after it.
    pub exact: bool,
}

/// The level at which nobody sees a difference in a moving picture.
const INVISIBLE: usize = 2;

/// How much of a picture changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// Next to nothing, so each frame makes a part of it exact.
    Calm,
    Lively,
    /// Much, in fine shades. Invisible changes wait even on a fast link: they are most of the bytes.
    Shimmering,
}

/// Remembers which tolerance fitted last, since the next frame is much the same.
#[derive(Default)]
pub struct Fidelity {
    level: usize,
}

impl Fidelity {
    /// The best frame of about `budget` bytes.
    pub fn draft(&mut self, grids: &mut Grids<'_>, budget: usize, motion: Motion) -> Draft {
        let finest = if motion == Motion::Shimmering { INVISIBLE } else { 0 };
        self.level = self.level.max(finest);
        let mut best = grids.draft(TOLERANCES[self.level], 0);
        while best.bytes.len() > budget && self.level + 1 < TOLERANCES.len() {
            let stride = 1 + (best.bytes.len() / budget.max(1)).ilog2() as usize;
            self.level = (self.level + stride).min(TOLERANCES.len() - 1);
            best = grids.draft(TOLERANCES[self.level], 0);
        }
        while best.bytes.len() < budget * 2 / 3 && self.level > finest {
            let finer = grids.draft(TOLERANCES[self.level - 1], 0);
            if finer.bytes.len() > budget {
                break;
            }
            (best, self.level) = (finer, self.level - 1);
        }
        let spare = budget.saturating_sub(best.bytes.len());
        if !best.exact && (motion == Motion::Calm || motion == Motion::Lively && spare > budget / 2)
        {
            best = grids.draft(TOLERANCES[self.level], 1 + spare / EXACT_CELL_BYTES);
        }
        best
    }
}

/// What an exact cell of a smooth picture takes.
const EXACT_CELL_BYTES: usize = 30;

impl Grids<'_> {
    /// A frame within a tolerance, in which the first `exact_cells` wrong cells are made exact.
    pub fn draft(&mut self, tolerance: u32, mut exact_cells: usize) -> Draft {
        let columns = usize::from(self.dialect.columns).max(1);
        let (mut changes, mut exact) = (Vec::new(), true);
        let mut inks = Inks::new(self.palette, tolerance);
        for (y, (wanted, shown)) in
            (0..).zip(self.wanted.chunks(columns).zip(self.shown.chunks(columns)))
        {
            let mut covered = false;
            for (x, (wish, &shown)) in (0..).zip(wanted.iter().zip(shown)) {
                let wide = matches!(wish.look, Look::Text(glyph) if glyph.wide);
                if std::mem::replace(&mut covered, wide) || shown == Some(wish.look) {
                    continue;
                }
                let look = match wish.look {
                    Look::Pixels(best) if tolerance > 0 && exact_cells == 0 => {
                        inks.approximate(wish.ideal, best, shown).map(Look::Pixels)
                    }
                    look => {
                        exact_cells -=
                            usize::from(exact_cells > 0 && matches!(look, Look::Pixels(_)));
                        Some(look)
                    }
                };
                exact &= look == Some(wish.look);
                changes.extend(look.map(|look| Change { x, y, look }));
            }
        }
        Draft { bytes: encode(&changes, self.dialect), changes, exact }
    }
}

/// The colours that one frame has used, to be used again.
struct Inks<'p> {
    palette: &'p mut Palette,
    tolerance: u32,
    /// Those of the last cell, which cost nothing.
    last: [Option<Ink>; 2],
    /// One for each neighbourhood of colours, by a hash of the neighbourhood.
    known: [Option<Ink>; 1024],
}

impl<'p> Inks<'p> {
    fn new(palette: &'p mut Palette, tolerance: u32) -> Self {
        Self { palette, tolerance, last: [None; 2], known: [None; 1024] }
    }

    /// Cheap pixels that are near enough, or `None` if those on the screen are.
    fn approximate(
        &mut self,
        ideal: [Rgb; 2],
        best: [Ink; 2],
        shown: Option<Look>,
    ) -> Option<[Ink; 2]> {
        // Only the error beyond what the terminal's own palette forces counts.
        let forced = [0, 1].map(|half| distance(best[half].rgb(), ideal[half]));
        let error =
            |ink: Ink, half: usize| distance(ink.rgb(), ideal[half]).saturating_sub(forced[half]);
        if let Some(Look::Pixels([upper, lower])) = shown
            && error(upper, 0).max(error(lower, 1)) <= self.tolerance
        {
            return None;
        }
        // What is drawn is well within the tolerance, or the next frame would draw it again.
        let near = self.tolerance * 2 / 3;
        let both = ideal[0].mix(ideal[1], 128);
        let inks = if distance(ideal[0], ideal[1]) <= self.tolerance {
            [self.choose(both, |ink| error(ink, 0).max(error(ink, 1)) <= near); 2]
        } else {
            [0, 1].map(|half| self.choose(ideal[half], |ink| error(ink, half) <= near))
        };
        self.last = match inks {
            [a, b] if a != b => [Some(a), Some(b)],
            [a, _] if self.last.contains(&Some(a)) => self.last,
            [a, _] => [Some(a), self.last[0]],
        };
        Some(inks).filter(|&inks| shown != Some(Look::Pixels(inks)))
    }

    fn choose(&mut self, color: Rgb, fits: impl Fn(Ink) -> bool) -> Ink {
        let side = 2 * self.tolerance;
        let [r, g, b] = [color.r, color.g, color.b].map(|part| (u32::from(part) / side) as usize);
        let slot = (r * 331 + g * 37 + b) % self.known.len();
        let used = self.last.into_iter().chain([self.known[slot]]).flatten();
        used.filter(|&ink| fits(ink)).min_by_key(|ink| distance(ink.rgb(), color)).unwrap_or_else(
            || {
                // A numbered colour is shorter, but its hue is often off, which shows more.
                let short = self.palette.nearest(color);
                let close = distance(short.rgb(), color) <= self.tolerance / 3;
                *self.known[slot].insert(if close { short } else { self.palette.solid(color) })
            },
        )
    }
}
