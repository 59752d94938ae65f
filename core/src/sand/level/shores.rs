//! The pockets of gas that a body of liquid touches. Their pressures count as heights, so a body
//! is levelled between two of them at a time, or within one.

#[cfg(feature = "air")]
use super::super::air::{CELLFUL, add};
use super::super::gravity::STANDARD;
use super::super::pressure::{ATMOSPHERE, Spring};
use super::super::version::Version;
use super::Leveller;

/// The closed pockets that count for one body.
const MOST: usize = 8;

/// The highest surface and the lowest opening of a body in one pocket.
#[derive(Clone, Copy)]
struct Shore {
    gas: Spring,
    /// With the index of its gas.
    surface: Option<(i32, usize)>,
    opening: Option<i32>,
}

#[derive(Default)]
pub struct Shores(heapless::Vec<Shore, { MOST + 1 }>);

/// Where a body takes cells, and where it puts them.
#[derive(Clone, Copy, Default)]
pub struct Route {
    /// The ids of both pockets.
    pub from: u32,
    pub to: u32,
    /// What their pressures add to the level of the surfaces, after a cell has moved.
    pub bias: i32,
    /// What each further cell takes off that.
    pub stiffness: i32,
}

impl Shores {
    pub fn note(&mut self, gas: Spring, surface: Option<(i32, usize)>, opening: Option<i32>) {
        let closed = self.0.iter().filter(|shore| shore.gas.id != 0).count();
        match self.0.iter_mut().find(|shore| shore.gas.id == gas.id) {
            Some(shore) => {
                shore.surface = shore.surface.max(surface);
                shore.opening = shore.opening.into_iter().chain(opening).min();
            }
            None if gas.id == 0 || closed < MOST => {
                let _cannot_be_refused = self.0.push(Shore { gas, surface, opening });
            }
            None => {}
        }
    }

    /// Whether any pocket is large enough to give way by a cell.
    pub fn hold_much(&self) -> bool {
        self.0.iter().any(|shore| shore.gas.volume >= 8)
    }

    pub fn are_closed(&self) -> bool {
        self.0.iter().any(|shore| shore.gas.id != 0)
    }
}

impl<V: Version> Leveller<'_, '_, V> {
    /// Without the flow, liquid runs out of a closed vessel whatever the pressure. So gas comes in
    /// for it, from the outlet to the highest surface. Returns whether any has.
    #[cfg(feature = "air")]
    pub(super) fn gulp(&mut self, shores: &Shores, outlet: Option<usize>) -> bool {
        let outside = outlet.and_then(|index| self.atmosphere.spring(|| self.grid.place(index)));
        let top = shores.0.iter().max_by_key(|shore| shore.surface);
        let (Some(from), Some(outside), Some(&Shore { gas, surface: Some((_, to)), .. })) =
            (outlet, outside, top)
        else {
            return false;
        };
        let missing = (outside.pressure - gas.pressure)
            / (2 * (gas.stiffness() + outside.stiffness())).max(1);
        if missing > 0 {
            let cellfuls = missing.min(8) * CELLFUL;
            let given = add(&mut self.grid.amounts[to], cellfuls);
            let taken = add(&mut self.grid.amounts[from], -given);
            self.grid.gas_ledger[0] += i64::from(given + taken);
        }
        missing > 0
    }

    /// The route with the greatest head, and that.
    pub(super) fn steepest(&self, shores: &Shores, liquid: V::Tag) -> Option<(Route, i32)> {
        let density = self.grid.elements()[self.grid.version.kind(liquid).element].density;
        let weight =
            i64::from(density) * i64::from(self.gravity.vector.length().to_num::<i32>().max(1));
        let height = |pressure: i32| {
            let height = i64::from(pressure)
                * (320 * 256 * 1000 * i64::from(STANDARD) / i64::from(ATMOSPHERE));
            (height / weight).clamp(-1 << 24, 1 << 24) as i32
        };
        let pairs = shores.0.iter().flat_map(|from| shores.0.iter().map(move |to| (from, to)));
        let routes = pairs.filter_map(|(from, to)| {
            let (a, b) = (from.gas, to.gas);
            let stiffness =
                if a.id == b.id { 0 } else { height(a.stiffness() + b.stiffness()) + 1 };
            let route = Route {
                from: a.id,
                to: b.id,
                bias: height(a.pressure - b.pressure) - stiffness,
                stiffness,
            };
            Some((route, from.surface?.0 + route.bias - to.opening?))
        });
        routes.max_by_key(|&(_, head)| head)
    }
}
