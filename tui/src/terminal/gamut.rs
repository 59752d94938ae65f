//! What 256 or 16 colours can show, alone and in blends, and which of those stands for a colour.
//!
//! The nearest is often not the best. xterm's cube has no dark tints, so its fine ramp of greys
//! would win soil, wood and deep water. Here a hue counts for more than a brightness.

use std::ops::RangeInclusive;

use siltbox_core::Rgb;

use super::ink::{Blend, Ink};
use super::oklab::Lab;
use super::scheme::Scheme;

const GREY_CHROMA: f32 = 0.01;
/// From this chroma and this lightness on, a colour is never grey, even where it cannot be a
/// blend: a grain of soil is too bright rather than a grain of stone.
const CLEAR_TINT: (f32, f32) = (0.05, 0.36);
/// The lightness from which the cube has every hue. Below it there are only maroon and navy.
const DARKEST_TINTS: f32 = 0.46;

/// What a wrong hue and a wrong chroma count, against a wrong lightness.
const HUE_WEIGHT: f32 = 4.0;
const CHROMA_WEIGHT: f32 = 1.5;
/// A blend takes more bytes than a plain colour, so it must lower the squared error by this much.
const WORTHWHILE: f32 = 0.001;
/// What the variance of a blend costs, against an error of the same size. It is little, since the
/// dots of a shade character melt into their ground.
const GRAIN_COST: f32 = 0.03;
/// Two colours that are further apart than this blend only where there are 16.
const WIDEST_BLEND: f32 = 0.36;

/// What stands for a colour.
#[derive(Clone, Copy)]
pub struct Match {
    /// The best number on its own.
    pub plain: u8,
    /// The best of all, which may have no dots.
    pub blend: Blend,
    /// How much closer the blend comes, in about the steps of a channel of RGB.
    pub gain: u8,
}

/// Something that a cell can be filled with.
struct Swatch {
    blend: Blend,
    color: Lab,
    chroma: f32,
    /// What counts against it even where its colour is right.
    cost: f32,
}

pub struct Gamut {
    scheme: &'static Scheme,
    /// Both from dark to light.
    plain: Vec<Swatch>,
    blends: Vec<Swatch>,
}

impl Gamut {
    pub fn new(scheme: &'static Scheme) -> Self {
        let swatch = |ground, dots, quarters, cost| {
            let blend = Blend { ground, dots, quarters };
            let color = Lab::new(Ink::Blend(blend).rgb());
            Swatch { blend, color, chroma: color.chroma(), cost }
        };
        let mut plain: Vec<_> =
            scheme.numbers.clone().map(|index| swatch(index, index, 0, 0.0)).collect();
        plain.sort_by(|a, b| a.color.light.total_cmp(&b.color.light));
        let mut blends = Vec::new();
        for (at, lighter) in plain.iter().enumerate() {
            for darker in &plain[..at] {
                let (dark, light) = (darker.blend.ground, lighter.blend.ground);
                let contrast = darker.color.contrast(lighter.color);
                let is_near = light < 16 || contrast <= WIDEST_BLEND * WIDEST_BLEND;
                if is_near && ((scheme.blends)(dark, light) || (scheme.blends)(light, dark)) {
                    let cost =
                        |share: f32| WORTHWHILE + GRAIN_COST * share * (1.0 - share) * contrast;
                    blends.push(swatch(dark, light, 1, cost(0.25)));
                    blends.push(swatch(dark, light, 2, cost(0.5)));
                    blends.push(swatch(light, dark, 1, cost(0.25)));
                }
            }
        }
        blends.sort_by(|a, b| a.color.light.total_cmp(&b.color.light));
        Self { scheme, plain, blends }
    }

    pub fn find(&self, color: Rgb) -> Match {
        let wanted = self.scheme.aim(Lab::new(color));
        let chroma = wanted.chroma();
        let chromas = 0.0..=if chroma <= GREY_CHROMA { GREY_CHROMA } else { 1.0 };
        let best_plain = |wanted, chromas| {
            nearest(&self.plain, wanted, chromas, f32::MAX).expect("it has both kinds")
        };
        let (error, alone) = best_plain(wanted, chromas.clone());
        let plain = if chroma >= CLEAR_TINT.0 && wanted.light >= CLEAR_TINT.1 {
            let lifted = Lab { light: wanted.light.max(DARKEST_TINTS), ..wanted };
            best_plain(lifted, GREY_CHROMA..=1.0).1
        } else {
            alone
        };
        let (least, blend) =
            nearest(&self.blends, wanted, chromas, error).unwrap_or((error, alone));
        Match { plain: plain.ground, blend, gain: (255.0 * (error - least).sqrt()) as u8 }
    }
}

/// The least error of a swatch with such a chroma, and that swatch, if the error is below `least`.
fn nearest(
    swatches: &[Swatch],
    wanted: Lab,
    chromas: RangeInclusive<f32>,
    mut least: f32,
) -> Option<(f32, Blend)> {
    let (chroma, mut best) = (wanted.chroma(), None);
    let middle = swatches.partition_point(|swatch| swatch.color.light < wanted.light);
    let (darker, lighter) = swatches.split_at(middle);
    let outwards: [&mut dyn Iterator<Item = &Swatch>; 2] =
        [&mut darker.iter().rev(), &mut lighter.iter()];
    for side in outwards {
        for swatch in side {
            let light = (swatch.color.light - wanted.light).powi(2);
            if light >= least {
                break;
            }
            let strength = (swatch.chroma - chroma).powi(2);
            let hue = swatch.color.contrast(wanted) - light - strength;
            let error = light + HUE_WEIGHT * hue + CHROMA_WEIGHT * strength + swatch.cost;
            if error < least && chromas.contains(&swatch.chroma) {
                (least, best) = (error, Some((error, swatch.blend)));
            }
        }
    }
    best
}
