//! What an element is to a [circuit](super::super::circuits), and how it shows that it is on.

use super::Properties;
use crate::Rgb;

/// The digest holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Insulator = 0,
    /// It passes power on to all that it touches.
    Conductor = 1,
    /// It always has power. It is an anchor that no reaction or change of phase makes.
    Source = 2,
    /// It is a conductor while it is closed.
    Switch = 3,
    /// It takes power, and shares it with the cells of its own element alone.
    Load = 4,
}

#[derive(Clone, Copy)]
pub(crate) struct Electric {
    pub part: Part,
    /// A cell that has power, or a closed switch, takes on so many 256ths of this colour.
    pub tint: (Rgb, u8),
    /// The light that it then sheds on what is around it, up to 255.
    pub emission: u8,
}

impl Electric {
    pub const NONE: Self = Self { part: Part::Insulator, tint: (Rgb::BLACK, 0), emission: 0 };
}

/// The words of a table's rows.
impl Properties {
    pub(super) const fn part(self, part: Part) -> Self {
        Self { electric: Electric { part, ..self.electric }, ..self }
    }

    pub(super) const fn when_on(self, color: u32, share: u8, emission: u8) -> Self {
        let electric = Electric { tint: (Rgb::hex(color), share), emission, ..self.electric };
        Self { electric, ..self }
    }
}
