//! Finds the inks that a terminal has for the colours that a picture wants.
//!
//! The answer depends on the colours alone, so a still picture never shimmers.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use siltbox_core::Rgb;

use super::gamut::{Gamut, Match};
use super::ink::{Blend, Ink, error};
use super::scheme::{BASIC, XTERM};
use super::{Colors, Style};

/// Numbered colours are too coarse to show a smaller [`error`] between two pixels faithfully.
const NO_EDGE: f32 = 12.0 * 12.0;

// All terminals share these, so that a server has them once. Each is for 256 colours, then for 16.
static GAMUTS: [OnceLock<Gamut>; 2] = [const { OnceLock::new() }; _];
/// By six bits of each channel: the bytes of a [`Match`] once its colour has turned up, or else 0.
static MATCHES: [[AtomicU64; 1 << 18]; 2] = [const { [const { AtomicU64::new(0) }; _] }; _];

/// The colours of one terminal.
pub struct Palette {
    /// `None` where colours have no numbers.
    gamut: Option<(&'static Gamut, &'static [AtomicU64])>,
    /// Whether the terminal has shade characters.
    shades: bool,
}

impl Palette {
    pub fn new(Style { colors, unicode }: Style) -> Self {
        let scheme = match colors {
            Colors::Indexed => Some((&XTERM, 0)),
            Colors::Basic => Some((&BASIC, 1)),
            Colors::True | Colors::Mono => None,
        };
        let gamut = scheme.map(|(scheme, nth)| {
            (GAMUTS[nth].get_or_init(|| Gamut::new(scheme)), &MATCHES[nth][..])
        });
        Self { gamut, shades: unicode }
    }

    /// Whether every colour can be shown as it is.
    pub fn is_exact(&self) -> bool {
        self.gamut.is_none()
    }

    /// The best for text, or for half a cell.
    pub fn plain(&mut self, color: Rgb) -> Ink {
        self.find(color).map_or(Ink::exactly(color), |found| Ink::numbered(found.plain))
    }

    /// The best for a whole cell.
    pub fn fill(&mut self, color: Rgb) -> Ink {
        match self.find(color).map(|found| found.blend) {
            Some(blend) if self.shades && blend.quarters > 0 => Ink::Blend(blend),
            Some(blend) if self.shades => Ink::numbered(blend.ground),
            _ => self.plain(color),
        }
    }

    /// The best for the two pixels of a cell. A cell has two colours, which can show either the
    /// edge between its pixels or a blend, so it takes whichever would be missed more.
    pub fn pixels(&mut self, [upper, lower]: [Rgb; 2]) -> [Ink; 2] {
        let (Some(above), Some(below)) = (self.find(upper), self.find(lower)) else {
            return [upper, lower].map(Ink::exactly);
        };
        let gain = f32::from(above.gain).powi(2) + f32::from(below.gain).powi(2);
        // Each pixel is half the distance from the mean.
        if error(upper, lower) <= NO_EDGE + 2.0 * gain {
            [self.fill(upper.mix(lower, 128)); 2]
        } else {
            [above.plain, below.plain].map(Ink::numbered)
        }
    }

    fn find(&mut self, color: Rgb) -> Option<Match> {
        let (gamut, matches) = self.gamut?;
        let [r, g, b] = [color.r >> 2, color.g >> 2, color.b >> 2];
        let slot = &matches[usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b)];
        if let [1, plain, gain, ground, dots, quarters, ..] = slot.load(Relaxed).to_le_bytes() {
            return Some(Match { plain, gain, blend: Blend { ground, dots, quarters } });
        }
        let [r, g, b] = [r, g, b].map(|part| part << 2 | part >> 4);
        let found @ Match { plain, gain, blend } = gamut.find(Rgb::new(r, g, b));
        let bytes = [1, plain, gain, blend.ground, blend.dots, blend.quarters, 0, 0];
        slot.store(u64::from_le_bytes(bytes), Relaxed);
        Some(found)
    }
}
