//! Fits each frame to the link, by finding the price of a byte at which it is small enough.
//!
//! Text is always exact. So is the picture whenever the budget allows, and a calm one becomes
//! exact however small the budget is.

use super::encoder::{Change, Dialect, encode};
use super::look::{ShownCell, WantedCell};
use super::palette::Palette;
use super::sketch::Sketcher;

/// Prices of a byte, in the [`error`](super::ink::error) that it must save. At the lowest
/// nobody sees a difference in a moving picture. Past the highest it would be mush, so the frame
/// rate gives way instead.
const LOWEST_PRICE: f32 = 2.0;
const HIGHEST_PRICE: f32 = 20_000.0;
/// Where the search starts when an exact frame turns out too large.
const FIRST_PRICE: f32 = 30.0;
/// The search ends at a frame that takes this share of the budget, or after so many that fit less.
const FULL_ENOUGH: f32 = 0.85;
const ATTEMPTS: u32 = 4;
/// What an exact cell of a smooth picture takes.
const EXACT_CELL_BYTES: usize = 30;

/// What is wanted on the screen and what is there, row after row.
pub struct Grids<'g> {
    pub wanted: &'g [WantedCell],
    /// `None` where it is not known.
    pub shown: &'g [Option<ShownCell>],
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

/// How much of a picture changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// Next to nothing, so each frame makes a part of it exact.
    Calm,
    Lively,
    /// Much, in fine shades. Invisible changes wait even on a fast link: they are most of the bytes.
    Shimmering,
}

/// Remembers the last price, since the next frame is much the same. `None` after an exact frame.
#[derive(Default)]
pub struct Fidelity {
    price: Option<f32>,
}

impl Fidelity {
    /// The best frame of about `budget` bytes.
    pub fn draft(&mut self, grids: &mut Grids<'_>, budget: usize, motion: Motion) -> Draft {
        if self.price.is_none() && motion != Motion::Shimmering {
            let exact = grids.draft(LOWEST_PRICE, usize::MAX);
            if exact.bytes.len() <= budget {
                return exact;
            }
        }
        let first = if motion == Motion::Shimmering { LOWEST_PRICE } else { FIRST_PRICE };
        let start = self.price.unwrap_or(first);
        // What a calm picture has to spare goes into exact cells, not into a finer sketch.
        let lowest = if motion == Motion::Calm { start } else { LOWEST_PRICE };
        let (price, mut best) = grids.search(start, lowest, budget);
        if motion == Motion::Calm || (motion == Motion::Lively && price == LOWEST_PRICE) {
            let spare = budget.saturating_sub(best.bytes.len());
            best = grids.draft(price, 1 + spare / EXACT_CELL_BYTES);
        }
        self.price = (!best.exact).then_some(price);
        best
    }
}

impl Grids<'_> {
    /// The lowest price at which a frame fits, roughly, and that frame.
    fn search(&mut self, mut price: f32, lowest: f32, budget: usize) -> (f32, Draft) {
        let (mut too_low, mut fitting) = (None, None::<(f32, Draft)>);
        for attempt in 1.. {
            let draft = self.draft(price, 0);
            let load = draft.bytes.len() as f32 / budget.max(1) as f32;
            if load <= 1.0 || price >= HIGHEST_PRICE {
                fitting = Some((price, draft));
                if load >= FULL_ENOUGH || price <= lowest {
                    break;
                }
            } else {
                too_low = Some(price);
            }
            price = match (too_low, &fitting) {
                (_, Some(_)) if attempt >= ATTEMPTS => break,
                (Some(low), Some((high, _))) => (low * high).sqrt(),
                // Ever longer strides, until the right price lies between two that were tried.
                _ => price * (load / FULL_ENOUGH).powf(0.5 * attempt as f32).clamp(0.2, 20.0),
            }
            .clamp(lowest, HIGHEST_PRICE);
        }
        fitting.expect("any frame fits at the highest price")
    }

    /// A frame in which the first `exact_cells` wrong cells of the picture are made exact, and the
    /// others as good as is worth the price.
    fn draft(&mut self, price: f32, mut exact_cells: usize) -> Draft {
        let Self { wanted, shown, palette, dialect } = self;
        let columns = usize::from(dialect.columns).max(1);
        let mut sketcher =
            (exact_cells < wanted.len()).then(|| Sketcher::new(palette, wanted, price));
        let (mut changes, mut exact, mut row) = (Vec::new(), true, Vec::new());
        for (y, (wanted, shown)) in (0..).zip(wanted.chunks(columns).zip(shown.chunks(columns))) {
            // The looks of this row after the frame.
            row.clear();
            row.extend(wanted.iter().map(|want| Some(want.look)));
            let mut first_rough = 0;
            while exact_cells > 0 && first_rough < columns {
                let want = wanted[first_rough].look;
                exact_cells -= usize::from(
                    matches!(want, ShownCell::Pixels(_)) && shown[first_rough] != Some(want),
                );
                first_rough += 1;
            }
            if let Some(sketcher) = &mut sketcher {
                sketcher.sketch(
                    &wanted[first_rough..],
                    &shown[first_rough..],
                    &mut row[first_rough..],
                );
            }
            let mut covered = false;
            for (x, ((want, &shown), &look)) in (0..).zip(wanted.iter().zip(shown).zip(&row)) {
                let wide = matches!(want.look, ShownCell::Text(glyph) if glyph.wide);
                if !std::mem::replace(&mut covered, wide) {
                    exact &= look.or(shown) == Some(want.look);
                    // A cell inside a run is drawn even if it is right: that is cheaper than a jump.
                    let in_run =
                        usize::from(x) >= first_rough && matches!(look, Some(ShownCell::Pixels(_)));
                    changes.extend(
                        look.filter(|&look| in_run || Some(look) != shown).map(|look| Change {
                            x,
                            y,
                            look,
                        }),
                    );
                }
            }
        }
        Draft { bytes: encode(&changes, *dialect), changes, exact }
    }
}
