//! Finds the inks that a terminal has for the colours that a picture wants.
//!
//! The answer depends on the colours alone, so a still picture never shimmers.

use siltbox_core::Rgb;

use super::gamut::{Gamut, Match};
use super::ink::{Ink, error};
use super::scheme::{BASIC, XTERM};
use super::{Colors, Style};

/// Numbered colours are too coarse to show a smaller [`error`] between two pixels faithfully.
const NO_EDGE: f32 = 12.0 * 12.0;

/// The colours of one terminal.
pub struct Palette {
    /// `None` where colours have no numbers.
    gamut: Option<Gamut>,
    /// Whether the terminal has shade characters.
    shades: bool,
    /// By six bits of each channel, filled as colours turn up.
    matches: Vec<Option<Match>>,
}

impl Palette {
    pub fn new(Style { colors, unicode }: Style) -> Self {
        let scheme = match colors {
            Colors::Indexed => Some(&XTERM),
            Colors::Basic => Some(&BASIC),
            Colors::True | Colors::Mono => None,
        };
        Self {
            gamut: scheme.map(Gamut::new),
            shades: unicode,
            matches: vec![None; if scheme.is_some() { 1 << 18 } else { 0 }],
        }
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
        let gamut = self.gamut.as_ref()?;
        let [r, g, b] = [color.r >> 2, color.g >> 2, color.b >> 2];
        let slot = usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b);
        Some(*self.matches[slot].get_or_insert_with(|| {
            let [r, g, b] = [r, g, b].map(|part| part << 2 | part >> 4);
            gamut.find(Rgb::new(r, g, b))
        }))
    }
}
