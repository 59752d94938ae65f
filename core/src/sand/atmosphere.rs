//! What liquids and bodies know of the gas round them. In a world without the air, all is sky.

#[cfg(feature = "air")]
use super::air::Pockets;
use super::pressure::Spring;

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
