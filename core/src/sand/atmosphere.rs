//! What liquids and bodies know of the gas round them. In a world without the air, all is sky.

#[cfg(feature = "air")]
use super::air::Pockets;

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

#[derive(Clone, Copy, Default)]
pub(super) struct Atmosphere<'p, 'a> {
    #[cfg(feature = "air")]
    pub pockets: Option<&'p Pockets<'a>>,
    /// Whether gas is on the move.
    #[cfg_attr(not(feature = "pieces"), allow(dead_code))]
    pub is_restless: bool,
    /// The highest pressure of any pocket that is no crack, above one atmosphere.
    #[cfg_attr(not(feature = "pieces"), allow(dead_code))]
    pub highest: i32,
    lifetimes: core::marker::PhantomData<&'p &'a ()>,
}

impl Atmosphere<'_, '_> {
    /// Whether any gas is shut in.
    #[inline(always)]
    pub fn has_closed(self) -> bool {
        cfg_select! {
            feature = "air" => { self.pockets.is_some_and(Pockets::has_closed) }
            _ => { false }
        }
    }

    /// The gas at a place, unless it has come there since the pockets were found.
    #[inline(always)]
    pub fn spring(self, _place: impl FnOnce() -> (i32, i32)) -> Option<Spring> {
        #[cfg(feature = "air")]
        if let Some(pockets) = self.pockets.filter(|pockets| pockets.has_closed()) {
            return pockets.spring(_place());
        }
        Some(Spring::SKY)
    }
}
