//! What surfaces are made of, in the terms of physically based shading.

use crate::Rgb;

/// How a surface answers light. Shares run from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// The colour of its diffuse light, or of a metal's reflections.
    pub base: Rgb,
    /// How much of it is metal.
    pub metallic: u8,
    /// How far its highlights spread.
    pub roughness: u8,
    /// The light that it gives off in its base colour, in 32nds of a white surface's.
    pub emission: u8,
    /// How much light passes through, tinted by the base colour.
    pub transmission: u8,
}

impl Material {
    /// An opaque non-metal.
    pub const fn new(base: Rgb, roughness: u8) -> Self {
        Self { base, metallic: 0, roughness, emission: 0, transmission: 0 }
    }

    /// The same from `0xRRGGBB`, for tables.
    pub(crate) const fn hex(base: u32, roughness: u8) -> Self {
        Self::new(Rgb::hex(base), roughness)
    }

    /// The same as a metal.
    #[must_use]
    pub const fn metal(self) -> Self {
        Self { metallic: 255, ..self }
    }

    /// The same with an emission.
    #[must_use]
    pub const fn glowing(self, emission: u8) -> Self {
        Self { emission, ..self }
    }

    /// The same with a transmission.
    #[must_use]
    pub const fn translucent(self, transmission: u8) -> Self {
        Self { transmission, ..self }
    }
}

built_in! { Material, MATERIALS:
    /// Polished steel.
    pub STEEL = Material::hex(0xc8d4e4, 115).metal();
    /// Dark wrought iron.
    pub IRON = Material::hex(0x7c7f88, 130).metal();
    /// Gold.
    pub GOLD = Material::hex(0xffc840, 100).metal();
    /// Wood, and leather.
    pub WOOD = Material::hex(0x7a4a26, 190);
    /// Bone, teeth and horn.
    pub BONE = Material::hex(0xd8ceb0, 150);
    /// Clear glass.
    pub GLASS = Material::hex(0xc8e8ff, 60).glowing(6).translucent(110);
    /// The outside of a flame.
    pub FLAME = Material::hex(0xff7018, 255).glowing(90);
    /// The heart of a flame.
    pub SPARK = Material::hex(0xffe090, 255).glowing(130);
    pub(crate) BLACK = Material::hex(0x08080c, 200);
    pub(crate) EYE = Material::hex(0xffffff, 80).glowing(10);
    pub(crate) RED_EYE = Material::hex(0xff2810, 255).glowing(130);
    pub(crate) GREEN_JELLY = Material::hex(0x38b828, 80).glowing(2).translucent(30);
    pub(crate) VIOLET_JELLY = Material::hex(0x8440d0, 80).glowing(2).translucent(30);
    pub(crate) FUR = Material::hex(0x84587c, 220).glowing(2);
    pub(crate) WING = Material::hex(0xb04870, 170).glowing(3);
    pub(crate) SHROUD = Material::hex(0x98ccf8, 200).glowing(8).translucent(110);
    pub(crate) CHITIN = Material::hex(0xa08030, 90).glowing(1);
    pub(crate) HIDE = Material::hex(0xc83424, 150).glowing(1);
    pub(crate) ELIXIR = Material::hex(0xff1838, 60).glowing(14);
    pub(crate) SKIN = Material::hex(0xc08860, 170);
    pub(crate) RUNE = Material::hex(0x60c8ff, 120).glowing(50);
    pub(crate) RUBY = Material::hex(0xff3020, 90).glowing(24);
    pub(crate) SAPPHIRE = Material::hex(0x3070ff, 90).glowing(36);
    pub(crate) TOPAZ = Material::hex(0xffc020, 90).glowing(16);
    pub(crate) CLOAK = Material::hex(0x2c7a48, 230).glowing(2);
    pub(crate) IMP_HIDE = Material::hex(0xe08828, 150).glowing(2);
}
