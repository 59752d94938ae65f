//! Colours in Oklab, where distances are as the eye sees them.

use siltbox_core::Rgb;

#[derive(Clone, Copy)]
pub struct Lab {
    /// From black to white, at 1.
    pub light: f32,
    /// From green to red, and from blue to yellow. Grey has neither.
    pub a: f32,
    pub b: f32,
}

impl Lab {
    pub fn new(color: Rgb) -> Self {
        // The small offset stands for the room's light, in which the darkest steps look alike.
        let [r, g, b] =
            [color.r, color.g, color.b].map(|part| (f32::from(part) / 255.0).powf(2.2) + 0.004);
        let l = (0.412_221_5 * r + 0.536_332_5 * g + 0.051_446 * b).cbrt();
        let m = (0.211_903_5 * r + 0.680_699_5 * g + 0.107_397 * b).cbrt();
        let s = (0.088_302_5 * r + 0.281_718_8 * g + 0.629_978_7 * b).cbrt();
        Self {
            light: 0.210_454_3 * l + 0.793_617_8 * m - 0.004_072 * s,
            a: 1.977_998_5 * l - 2.428_592_2 * m + 0.450_593_7 * s,
            b: 0.025_904 * l + 0.782_771_8 * m - 0.808_675_8 * s,
        }
    }

    /// How far from grey it is.
    pub fn chroma(self) -> f32 {
        (self.a * self.a + self.b * self.b).sqrt()
    }

    /// In degrees: red is near 30, yellow near 110, and blue near -95.
    pub fn hue(self) -> f32 {
        self.b.atan2(self.a).to_degrees()
    }

    /// The square of the distance.
    pub fn contrast(self, other: Self) -> f32 {
        let (light, a, b) = (self.light - other.light, self.a - other.a, self.b - other.b);
        light * light + a * a + b * b
    }
}
