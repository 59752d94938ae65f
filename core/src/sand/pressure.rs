//! The unit of pressure, and gas that has one.

/// The unit of a pocket's pressure. It holds up 320 cells of water.
pub(crate) const ATMOSPHERE: i32 = 1 << 16;

/// A pocket of fewer cells is only a crack between solids, and pushes no piece.
#[cfg(any(feature = "air", feature = "pieces"))]
pub(crate) const CRACK: u32 = 12;

/// Some gas that has one pressure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spring {
    /// Zero for the sky.
    pub id: u32,
    /// Above one atmosphere.
    pub pressure: i32,
    pub volume: u32,
}

impl Spring {
    pub const SKY: Self = Self { id: 0, pressure: 0, volume: 0 };

    /// The pressure that it gains for each cell that it loses. Near a vacuum, it counts as more.
    pub fn stiffness(self) -> i32 {
        let absolute = (ATMOSPHERE + self.pressure).max(ATMOSPHERE / 2) as u32;
        if self.id == 0 { 0 } else { absolute.div_ceil(self.volume) as i32 }
    }
}
