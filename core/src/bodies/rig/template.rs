//! What the parts of a rig are made of: their traits, and the templates that set them.
//!
//! One table gives each trait's name and range, for scripts, snapshots and the editor alike.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::math::{Decimal, div_round};
use crate::text::{Words, within};
use crate::{Error, Rgb};

/// The kinds of part. Hinges and beams need rules 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Particle,
    Wall,
    Spring,
    Hinge,
    /// It is listed and numbered along with the particles.
    Beam,
}

/// A property that a script can name and a template can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Color,
    Radius,
    Mass,
    Restitution,
    Thickness,
    Bounce,
    Stiffness,
    Length,
    Damping,
    Friction,
    Breaks,
    Speed,
    Torque,
}

/// Written `auto`: the world's restitution or friction, the length that a spring had when it was
/// made, or the mass that suits a size. Of `breaks` it is written `never`.
pub const AUTO: Decimal = Decimal::from_billionths(i64::MIN);

/// The most traits of a kind. The last has no word of its own: it is kept in thousandths, in the
/// bits that the colour leaves, so that a part is no larger than rules 1 needs.
const SLOTS: usize = 5;
const COLOR: usize = 3;
const COLOR_BITS: u32 = 24;
const THOUSANDTH: i64 = 1_000_000;

impl PartKind {
    pub const ALL: [Self; 5] = [Self::Particle, Self::Wall, Self::Spring, Self::Hinge, Self::Beam];

    pub const fn name(self) -> &'static str {
        ["particle", "wall", "spring", "hinge", "beam"][self as usize]
    }

    /// The kind whose list and numbers it has.
    pub const fn listed(self) -> Self {
        if matches!(self, Self::Beam) { Self::Particle } else { self }
    }

    pub const fn is_newer(self) -> bool {
        matches!(self, Self::Hinge | Self::Beam)
    }

    pub const fn traits(self) -> &'static [Trait] {
        use Trait::*;
        match self {
            Self::Particle => &[Radius, Mass, Restitution, Color, Friction],
            Self::Wall => &[Thickness, Bounce, Color, Friction],
            Self::Spring => &[Stiffness, Length, Damping, Color, Breaks],
            Self::Hinge => &[Speed, Torque, Color, Breaks],
            Self::Beam => &[Thickness, Mass, Restitution, Color, Friction],
        }
    }

    /// The traits of a part that is made from no template.
    pub const fn plain(self) -> Traits {
        match self {
            Self::Particle => body(1_000, Decimal::ONE, AUTO, 0xff_b347),
            Self::Wall => wall(1_000, 1_000, 0x8a_94a8),
            Self::Spring => spring(100, 0, 0xb8_c4d8),
            Self::Hinge => hinge(0, 0, 0xe8_ecf4),
            Self::Beam => body(1_000, Decimal::ONE, AUTO, 0xd9_a566),
        }
    }
}

impl Trait {
    /// Its name, its place among its kind's traits, and its range in billionths.
    const fn row(self) -> (&'static str, usize, i64, i64) {
        const ONE: i64 = Decimal::ONE.billionths();
        match self {
            Self::Radius => ("radius", 0, ONE / 100, 4096 * ONE),
            Self::Mass => ("mass", 1, ONE / 1_000_000, 1_000_000_000 * ONE),
            Self::Restitution => ("restitution", 2, 0, ONE),
            Self::Thickness => ("thickness", 0, 0, 8192 * ONE),
            Self::Bounce => ("bounce", 1, 0, ONE),
            Self::Stiffness => ("stiffness", 0, 0, i64::MAX),
            Self::Length => ("length", 1, 0, 16_384 * ONE),
            Self::Damping => ("damping", 2, 0, i64::MAX),
            Self::Color => ("color", COLOR, 0, 0xff_ffff),
            Self::Friction => ("friction", SLOTS - 1, 0, 10 * ONE),
            Self::Breaks => ("breaks", SLOTS - 1, THOUSANDTH, 1_000_000_000 * ONE),
            Self::Speed => ("speed", 0, -120 * ONE, 120 * ONE),
            Self::Torque => ("torque", 1, 0, i64::MAX),
        }
    }

    pub const fn name(self) -> &'static str {
        self.row().0
    }

    pub const fn is_length(self) -> bool {
        matches!(self, Self::Radius | Self::Thickness | Self::Length)
    }

    /// How many times `fit` scales it. Masses and times stay, so a force goes as a length.
    pub const fn lengths(self) -> usize {
        match self {
            Self::Torque => 2,
            _ => (self.is_length() || matches!(self, Self::Breaks)) as usize,
        }
    }

    pub const fn may_be_auto(self) -> bool {
        matches!(
            self,
            Self::Restitution | Self::Length | Self::Mass | Self::Friction | Self::Breaks
        )
    }

    /// Whether only rules 2 knows it.
    pub const fn is_newer(self) -> bool {
        self.row().1 == SLOTS - 1
    }

    /// Whether only rules 2 knows this value of it.
    pub fn needs_newer(self, value: Decimal) -> bool {
        self.is_newer() || self == Self::Mass && value == AUTO
    }

    /// The word for [`AUTO`].
    const fn auto(self) -> &'static str {
        if matches!(self, Self::Breaks) { "never" } else { "auto" }
    }

    /// Refuses a value outside its range.
    pub fn check(self, value: Decimal) -> Result<Decimal, Error> {
        let (name, _, least, most) = self.row();
        if value == AUTO && self.may_be_auto() {
            return Ok(value);
        }
        within(name, value, Decimal::from_billionths(least)..=Decimal::from_billionths(most))
    }

    pub(super) fn parse(self, words: &mut Words<'_>) -> Result<Decimal, Error> {
        let is_auto =
            words.clone().next().is_some_and(|word| word.eq_ignore_ascii_case(self.auto()));
        match self {
            _ if is_auto && self.may_be_auto() => words.word("value").map(|_| AUTO),
            Self::Color => words.color().map(color_value),
            _ if self.is_length() => words.span(self.name()),
            _ => words.decimal(self.name()),
        }
    }

    /// A value as a script writes it.
    pub fn show(self, value: Decimal) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Color => write!(f, "{:06x}", value.billionths()),
            _ if value == AUTO => f.write_str(self.auto()),
            _ => write!(f, "{value}"),
        })
    }
}

/// A colour as the value of [`Trait::Color`].
pub const fn color_value(color: Rgb) -> Decimal {
    Decimal::from_billionths(u32::from_be_bytes([0, color.r, color.g, color.b]) as i64)
}

/// The values of all traits of one kind. Each is within its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Traits([i64; SLOTS - 1]);

impl Traits {
    #[inline]
    pub const fn get(&self, which: Trait) -> Decimal {
        Decimal::from_billionths(match (which.row().1, self.0[COLOR] as u64 >> COLOR_BITS) {
            (COLOR, _) => self.0[COLOR] & ((1 << COLOR_BITS) - 1),
            (slot @ ..COLOR, _) => self.0[slot],
            (_, 0) => AUTO.billionths(),
            (_, last) => (last as i64 - 1) * THOUSANDTH,
        })
    }

    pub const fn color(&self) -> Rgb {
        Rgb::hex(self.get(Trait::Color).billionths() as u32)
    }

    pub(super) const fn set(&mut self, which: Trait, value: Decimal) {
        let (color, value) = (self.get(Trait::Color).billionths(), value.billionths());
        match which.row().1 {
            COLOR => self.0[COLOR] ^= color ^ value,
            slot @ ..COLOR => self.0[slot] = value,
            _ if value == AUTO.billionths() => self.0[COLOR] = color,
            _ => self.0[COLOR] = color | (div_round(value, THOUSANDTH) + 1) << COLOR_BITS,
        }
    }

    const fn with_friction(mut self, thousandths: i64) -> Self {
        self.set(Trait::Friction, Decimal::thousandths(thousandths));
        self
    }

    pub(super) fn change(&mut self, kind: PartKind, changes: &Changes) {
        changes.of(kind).for_each(|(which, value)| self.set(which, value));
    }
}

/// The traits that a command names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes([Option<Decimal>; SLOTS]);

impl Changes {
    #[must_use]
    pub fn with(mut self, which: Trait, value: Decimal) -> Self {
        self.0[which.row().1] = Some(value);
        self
    }

    pub fn of(self, kind: PartKind) -> impl Iterator<Item = (Trait, Decimal)> {
        kind.traits().iter().filter_map(move |&which| Some((which, self.0[which.row().1]?)))
    }
}

/// One of [`TEMPLATES`], by its index. Snapshots hold these, so the list only ever grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template(pub u8);

/// A template as it is in a new world.
pub struct Stock {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: PartKind,
    pub traits: Traits,
}

/// `size` is a particle's radius or a beam's thickness.
const fn body(size: i64, mass: Decimal, restitution: Decimal, color: i64) -> Traits {
    Traits([size * 1_000_000, mass.billionths(), restitution.billionths(), color])
}

const fn particle(radius: i64, mass: i64, restitution: Decimal, color: i64) -> Traits {
    body(radius, Decimal::thousandths(mass), restitution, color)
}

const fn hinge(speed: i64, torque: i64, color: i64) -> Traits {
    Traits([speed * 1_000_000_000, torque * 1_000_000_000, 0, color])
}

/// The restitution of what machines are made of.
const DULL: Decimal = Decimal::thousandths(100);

const fn wall(thickness: i64, bounce: i64, color: i64) -> Traits {
    Traits([thickness * 1_000_000, bounce * 1_000_000, 0, color])
}

const fn spring(stiffness: i64, damping: i64, color: i64) -> Traits {
    Traits([stiffness * 1_000_000_000, AUTO.billionths(), damping * 1_000_000, color])
}

macro_rules! templates {
    ($($name:literal $kind:ident $traits:expr, $about:literal;)*) => {
        /// Lengths, masses, shares and damping are in thousandths here.
        pub const TEMPLATES: &[Stock] =
            &[$(Stock { name: $name, about: $about, kind: PartKind::$kind, traits: $traits },)*];
    };
}

templates! {
    "ball" Particle particle(2_500, 12_000, AUTO, 0xff_6b4a), "A ball for everyday use";
    "bead" Particle particle(1_000, 2_000, AUTO, 0x4f_d1e8), "Small, for chains and cloth";
    "boulder" Particle particle(5_000, 240_000, Decimal::thousandths(300), 0xa8_b2c4),
        "Heavy, and hardly bounces";
    "bubble" Particle particle(3_500, 10_000, AUTO, 0xc8_8cff), "Large and light";
    "plank" Wall wall(1_500, 1_000, 0xc4_9a62), "A wall that takes no energy";
    "cushion" Wall wall(3_000, 200, 0x5f_8f78), "A wall that deadens a blow";
    "coil" Spring spring(120, 500, 0x9b_e564), "A soft spring";
    "rod" Spring spring(40_000, 60_000, 0xd8_dee9), "A stiff link";
    "wheel" Particle body(4_000, AUTO, DULL, 0x6f_7f9c).with_friction(2_000), "It grips";
    "flesh" Particle particle(1_500, 3_000, DULL, 0x7b_e08a), "What a soft block is made of";
    "gel" Spring spring(1_500, 6_000, 0x4f_b88a), "What holds a soft block together";
    "timber" Beam body(2_500, AUTO, DULL, 0xd9_a566), "A beam for everyday use";
    "girder" Beam body(1_500, AUTO, DULL, 0x7f_a6d8), "A slender beam";
    "link" Beam body(1_000, AUTO, Decimal::ZERO, 0xe6_d3a3), "What a rope is made of";
    "axle" Hinge hinge(0, 0, 0xe8_ecf4), "A hinge that turns freely";
    "motor" Hinge hinge(6, 300_000, 0xff_c23c), "A hinge that turns by itself";
    "rivet" Hinge hinge(0, 0, 0x3f_8cff), "What a weld is made of";
    "hub" Hinge hinge(6, 2_000, 0xff_c23c), "A gentle motor for the wheel of a cart";
    "tractor" Hinge hinge(6, 150_000, 0xff_c23c), "The same for the strong gravity of the sand";
}

impl Template {
    /// How many rules 1 has.
    pub const RELEASED: usize = 8;

    pub const fn is_newer(self) -> bool {
        self.0 as usize >= Self::RELEASED
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TEMPLATES.len() as u8).map(Self)
    }

    pub fn stock(self) -> &'static Stock {
        &TEMPLATES[usize::from(self.0)]
    }

    /// Reads the name of a template, of one kind or of any.
    pub(super) fn parse(words: &mut Words<'_>, kind: Option<PartKind>) -> Result<Self, Error> {
        let fitting = Self::all().filter(|each| kind.is_none_or(|kind| each.stock().kind == kind));
        words.choose("template", fitting, |each| each.stock().name)
    }
}

/// How a command wants a part made: from a template or from none, and what differs from that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Make {
    pub template: Option<Template>,
    pub changes: Changes,
}

impl From<Template> for Make {
    fn from(template: Template) -> Self {
        Self { template: Some(template), ..Self::default() }
    }
}
