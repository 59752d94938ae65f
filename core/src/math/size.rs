//! The extent of a world or a picture.

use core::fmt;
use core::str::FromStr;

use crate::Error;

/// A width and a height, in cells or pixels. As text it is such as `160x90`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Along x.
    pub width: u32,
    /// Along y.
    pub height: u32,
}

impl Size {
    /// A size from its sides.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub(crate) fn shorter(self) -> u32 {
        self.width.min(self.height)
    }

    pub(crate) fn longer(self) -> u32 {
        self.width.max(self.height)
    }

    /// Whether both sides are from 1 to `most`.
    pub(crate) fn has_sides_up_to(self, most: u32) -> bool {
        self.shorter() > 0 && self.longer() <= most
    }

    /// The number of cells or pixels.
    pub const fn area(self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Self::new(width, height)),
            _ => {
                Err(error!(Syntax, "a size is a width and a height of at least 1, such as 160x90"))
            }
        }
    }
}
