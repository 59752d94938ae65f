//! Finds the colours that a terminal has for those that a picture wants.
//!
//! The answer depends on the colour and the place alone, so a still picture never shimmers.

use siltbox_core::Rgb;

use super::Colors;

/// A colour as a terminal is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// The terminal's own foreground or background.
    Default,
    /// One of the first 16, whose looks the user may have changed.
    Basic(u8),
    /// One of xterm's colour cube and grey ramp: 16 to 255.
    Indexed(u8),
    True([u8; 3]),
}

/// The first 16 colours, about halfway between the common terminals' ideas of them.
const BASIC: [u32; 16] = [
    0x000000, 0xbb1111, 0x11aa11, 0xbb9911, 0x1122cc, 0xaa22aa, 0x11aabb, 0xcccccc, //
    0x6c6c6c, 0xff4433, 0x44ee44, 0xffff44, 0x5566ff, 0xff44ff, 0x44ffff, 0xffffff,
];

/// The steps of each channel in the colour cube.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Ink {
    pub fn exactly(color: Rgb) -> Self {
        Self::True([color.r, color.g, color.b])
    }

    /// What it looks like.
    pub fn rgb(self) -> Rgb {
        match self {
            Self::Default => Rgb::BLACK,
            Self::Basic(index) => Rgb::hex(BASIC[usize::from(index)]),
            Self::Indexed(index @ 232..) => {
                let grey = 8 + 10 * (index - 232);
                Rgb::new(grey, grey, grey)
            }
            Self::Indexed(index) => {
                let step = |weight: u8| CUBE[usize::from((index - 16) / weight % 6)];
                Rgb::new(step(36), step(6), step(1))
            }
            Self::True([r, g, b]) => Rgb::new(r, g, b),
        }
    }
}

/// How unlike two colours look: the mean square of the differences, of which the green counts
/// most. It is quick enough for every pixel of every try.
pub fn error(a: Rgb, b: Rgb) -> f32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    (3 * square(a.r, b.r) + 4 * square(a.g, b.g) + 2 * square(a.b, b.b)) as f32 / 9.0
}

/// A colour in Oklab, where distances are as the eye sees them.
#[derive(Clone, Copy)]
struct Lab([f32; 3]);

/// How much more a wrong hue counts than a wrong brightness. Without it the fine grey ramp wins
/// every dark colour, and a sea turns to fog.
const CHROMA_WEIGHT: f32 = 1.2;
/// So much colour may be lost at a discount: that of dark wood, and half that of deep water.
const FAINT_CHROMA: f32 = 0.06;
/// From this chroma on, a colour is known by its hue more than by its brightness: open water.
const VIVID_CHROMA: f32 = 0.1;
/// What it counts that a vivid, dark colour is shown too light. The cube has no dark tints, and a sea
/// that lies in the gap would be torn between teal and navy.
const TOO_LIGHT: f32 = 0.25;
/// The lightness of the darkest tints that the cube has.
const DARK: f32 = 0.52;
/// About the chroma of the first 16 colours, but for the greys.
const FULL_CHROMA: f32 = 0.26;

impl Lab {
    fn new(color: Rgb) -> Self {
        // The small offset stands for the room's light, in which the darkest steps look alike.
        let [r, g, b] =
            [color.r, color.g, color.b].map(|part| (f32::from(part) / 255.0).powf(2.2) + 0.004);
        let l = (0.412_221_5 * r + 0.536_332_5 * g + 0.051_446 * b).cbrt();
        let m = (0.211_903_5 * r + 0.680_699_5 * g + 0.107_397 * b).cbrt();
        let s = (0.088_302_5 * r + 0.281_718_8 * g + 0.629_978_7 * b).cbrt();
        Self([
            0.210_454_3 * l + 0.793_617_8 * m - 0.004_072 * s,
            (1.977_998_5 * l - 2.428_592_2 * m + 0.450_593_7 * s) * CHROMA_WEIGHT,
            (0.025_904 * l + 0.782_771_8 * m - 0.808_675_8 * s) * CHROMA_WEIGHT,
        ])
    }

    fn chroma(self) -> f32 {
        (self.0[1].powi(2) + self.0[2].powi(2)).sqrt()
    }

    /// From 0 for grey to 1.
    fn vividness(self) -> f32 {
        (self.chroma() / VIVID_CHROMA).min(1.0).powi(2)
    }

    /// With up to twice the chroma. Among 16 colours a tint would be a blend with grey, and a
    /// grey shark would be lost in it.
    fn saturated(self) -> Self {
        let gain = (1.0 + self.vividness()).min(FULL_CHROMA / self.chroma()).max(1.0);
        Self([self.0[0], self.0[1] * gain, self.0[2] * gain])
    }

    /// How wrong another colour looks in this one's place. A wrong hue or too strong a colour
    /// counts twice as much as a slightly pale one: brown stone may turn grey, but not red.
    fn error(self, shown: Self) -> f32 {
        let Self([light, a, b]) = shown.minus(self);
        let discount = if light > 0.0 && self.0[0] < DARK {
            self.vividness() * (1.0 - TOO_LIGHT)
        } else {
            0.0
        };
        (1.0 - discount) * light * light + 2.0 * (a * a + b * b)
            - (self.chroma() - shown.chroma()).clamp(0.0, FAINT_CHROMA).powi(2)
    }

    fn minus(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

/// The nearest entry, and another that takes so many quarters of the pixels.
#[derive(Clone, Copy)]
struct Blend {
    main: u8,
    other: u8,
    quarters: u8,
}

/// The order in which the pixels of a 2x2 tile go over to a blend's other colour.
const DITHER: [[u8; 2]; 2] = [[0, 2], [3, 1]];

/// A blend must lower the squared error by this much: about the least that can be seen.
const WORTHWHILE: f32 = 0.000_2;
/// What the variance of a pattern costs, against an error of the same size. A terminal's pixels
/// are too large to melt into each other, so only near colours blend.
const GRAIN_COST: f32 = 0.8;
/// Dots of colour that stand further than this from a grey ground look like a rash, not a shade.
/// Only 16 colours leave no choice.
const SPECKLE: f32 = 0.12;
const GREY_CHROMA: f32 = 0.01;

/// The colours of one terminal.
pub struct Palette {
    colors: Colors,
    entries: Vec<(u8, Lab)>,
    /// By six bits of each channel, filled as colours turn up.
    blends: Vec<Option<Blend>>,
}

impl Palette {
    pub fn new(colors: Colors) -> Self {
        let entry = |ink: fn(u8) -> Ink| move |index| (index, Lab::new(ink(index).rgb()));
        let entries = match colors {
            Colors::Basic => (0..16).map(entry(Ink::Basic)).collect(),
            _ => (16..=255).map(entry(Ink::Indexed)).collect(),
        };
        Self { colors, entries, blends: vec![None; 1 << 18] }
    }

    /// The best that the terminal has for text.
    pub fn solid(&mut self, color: Rgb) -> Ink {
        match self.colors {
            Colors::True => Ink::exactly(color),
            _ => {
                let index = self.blend(color).main;
                self.ink(index)
            }
        }
    }

    /// The best for a pixel at a place, where neighbours may blend.
    pub fn dithered(&mut self, color: Rgb, x: usize, y: usize) -> Ink {
        if self.colors == Colors::True {
            return Ink::exactly(color);
        }
        let blend = self.blend(color);
        self.ink(if DITHER[y % 2][x % 2] < blend.quarters { blend.other } else { blend.main })
    }

    /// The colour for a pixel that may be drawn as its `neighbourhood`, to share that with others.
    /// Numbered colours are few enough as they are.
    pub fn shared(&mut self, color: Rgb, neighbourhood: Rgb) -> Ink {
        self.solid(if self.colors == Colors::True { neighbourhood } else { color })
    }

    fn ink(&self, index: u8) -> Ink {
        match self.colors {
            Colors::True | Colors::Indexed => Ink::Indexed(index),
            Colors::Basic => Ink::Basic(index),
            Colors::Mono => Ink::Default,
        }
    }

    fn blend(&mut self, color: Rgb) -> Blend {
        let parts = [color.r, color.g, color.b].map(|part| part >> 2);
        let slot = parts.iter().fold(0, |slot, &part| slot << 6 | usize::from(part));
        self.blends[slot].unwrap_or_else(|| {
            let [r, g, b] = parts.map(|part| part << 2 | part >> 4);
            let wanted = Lab::new(Rgb::new(r, g, b));
            let blend =
                self.search(if self.colors == Colors::Basic { wanted.saturated() } else { wanted });
            *self.blends[slot].insert(blend)
        })
    }

    fn search(&self, wanted: Lab) -> Blend {
        let errors = self.entries.iter().map(|entry| (wanted.error(entry.1), *entry));
        let (error, (main, base)) =
            errors.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a palette has colours");
        let mut best = (error - WORTHWHILE, Blend { main, other: main, quarters: 0 });
        for &(other, color) in &self.entries {
            let step = color.minus(base);
            let contrast = step.0[0] * step.0[0] + step.0[1] * step.0[1] + step.0[2] * step.0[2];
            if GRAIN_COST * 0.25 * 0.75 * contrast >= best.0 {
                // Even the lightest pattern would cost more than all that is left to gain.
                continue;
            }
            let on_grey = base.chroma().min(color.chroma()) < GREY_CHROMA;
            if self.colors != Colors::Basic && on_grey && contrast > SPECKLE * SPECKLE {
                continue;
            }
            for quarters in [1, 2] {
                let share = f32::from(quarters) / 4.0;
                let mixed = Lab([0, 1, 2].map(|axis| base.0[axis] + share * step.0[axis]));
                let error = wanted.error(mixed) + GRAIN_COST * share * (1.0 - share) * contrast;
                if error < best.0 {
                    best = (error, Blend { main, other, quarters });
                }
            }
        }
        best.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_the_colours_that_xterm_gives_them() {
        for (index, rgb) in [(16, 0), (67, 0x5f87af), (208, 0xff8700), (232, 0x080808)] {
            assert_eq!(Ink::Indexed(index).rgb(), Rgb::hex(rgb));
        }
    }

    #[test]
    fn a_colour_of_the_cube_is_drawn_flat_with_its_own_number() {
        let mut palette = Palette::new(Colors::Indexed);
        for ink in (16..232).map(Ink::Indexed) {
            let tile = [0, 1, 2, 3].map(|at| palette.dithered(ink.rgb(), at % 2, at / 2));
            assert_eq!(tile, [ink; 4]);
        }
    }

    fn tile(colors: Colors, hex: u32) -> [Ink; 4] {
        let mut palette = Palette::new(colors);
        [0, 1, 2, 3].map(|at| palette.dithered(Rgb::hex(hex), at % 2, at / 2))
    }

    #[test]
    fn a_colour_between_two_near_entries_is_a_blend_of_them() {
        let (between, [darker, lighter]) = (0x87_c187, [0x87_af87, 0x87_d787].map(Rgb::hex));
        let shown = tile(Colors::Indexed, between).map(Ink::rgb);
        assert!(shown.contains(&darker) && shown.contains(&lighter), "{shown:?}");
    }

    #[test]
    fn open_water_is_one_flat_blue() {
        assert_eq!(tile(Colors::Indexed, 0x1c_48a0).map(Ink::rgb), [Rgb::hex(0x00_5faf); 4]);
        assert_eq!(tile(Colors::Basic, 0x1c_3c96), [Ink::Basic(4); 4]);
    }
}
