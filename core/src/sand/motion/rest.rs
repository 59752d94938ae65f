//! How a liquid or a powder at rest starts to fall, sink or slide.
//!
//! Every such move ends lower along gravity than it began, so piles and pools come to rest.

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::table::STICKY;
use super::super::tag::{ACTED, MOVING, Tag};
use super::super::version::Version;
use super::mover::Slope;
use super::mover::{CELL_A_TICK, Mover, Pull, beyond};
use crate::math::mix;

/// The sideways speed that water gains by flowing off an edge. Thicker liquids gain less.
const RUN: i32 = 3 * CELL_A_TICK;

impl<V: Version> Mover<'_, V> {
    #[inline(always)]
    pub fn leave_rest(&mut self, index: usize, tag: V::Tag) -> bool {
        match self.params.upright {
            true => self.leave_rest_upright(index, tag),
            false => self.leave_rest_tilted(index, tag),
        }
    }

    #[inline(never)]
    pub fn leave_rest_upright(&mut self, index: usize, tag: V::Tag) -> bool {
        self.leave_rest_under(&Pull::UPRIGHT, index, tag)
    }

    #[inline(never)]
    fn leave_rest_tilted(&mut self, index: usize, tag: V::Tag) -> bool {
        self.leave_rest_under(&self.params.pull, index, tag)
    }

    #[inline(always)]
    fn leave_rest_under(&mut self, pull: &Pull, index: usize, tag: V::Tag) -> bool {
        if pull.lean.down != 0 {
            let below = beyond(index, pull.down);
            if self.yields(tag, below) {
                self.sink(pull, index, tag, below);
                return true;
            }
            let (left, right) = (self.way(pull, index, tag, -1), self.way(pull, index, tag, 1));
            if let Some(only) = left.or(right) {
                let roll = self.roll(index);
                let (to, toward) = if roll & 1 == 0 { only } else { right.unwrap_or(only) };
                self.slide(index, tag, to, toward, roll);
                return true;
            }
        }
        let was_moving = tag.has(MOVING);
        if was_moving {
            self.launch(index, Velocity::default());
        }
        was_moving
    }

    /// Whether a cell at rest can displace another. What has been displaced once in this tick
    /// stays, or a bubble would cross a whole pool at once.
    #[inline(always)]
    fn yields(&self, tag: V::Tag, target: usize) -> bool {
        let target = self.tags[target];
        !target.has(ACTED) && self.sinks_into(tag, target)
    }

    /// One cell down, and under a tilt sometimes one aside.
    #[inline(always)]
    fn sink(&mut self, pull: &Pull, index: usize, tag: V::Tag, below: usize) {
        let (params, medium) = (self.params, self.tags[below]);
        let mut velocity = pull.start;
        if !medium.is_gas() {
            // The thicker of the two sets the pace.
            if self.roll(index) >> 24 >= self.fluidity(medium).min(self.fluidity(tag)) {
                return;
            }
            #[cfg(feature = "flow")]
            if params.flows::<V>() && self.is_suspended(index, tag, below) {
                return;
            }
            velocity = Velocity { down: 1, side: 0 };
        }
        let mut to = below;
        if pull.lean.side != 0 {
            let aside = beyond(below, params.side * pull.lean.side.signum() as isize);
            let chance =
                (self.roll(index) & 255) as i32 * pull.lean.down < pull.lean.side.abs() << 8;
            if chance && self.tags[aside].rank() == medium.rank() && self.yields(tag, aside) {
                to = aside;
            }
        }
        self.swap(index, to);
        self.launch(to, velocity);
    }

    /// Whether the current under a grain keeps it from sinking in this tick.
    #[cfg(feature = "flow")]
    #[inline(never)]
    fn is_suspended(&self, index: usize, tag: V::Tag, below: usize) -> bool {
        let [own, liquid] = [(tag, index), (self.tags[below], below)]
            .map(|(tag, at)| self.version.fluid(tag).mass(self.words[at]));
        let current = Velocity::of(self.words[below]).side.abs();
        current > super::super::flow::lifting(own, liquid, CELL_A_TICK, self.roll(index))
    }

    /// Where a cell can slide to on one side.
    #[inline(always)]
    fn way(&self, pull: &Pull, index: usize, tag: V::Tag, toward: i32) -> Option<(usize, i32)> {
        let params = self.params;
        let step = params.side * toward as isize;
        let beside = beyond(index, step);
        if !self.yields(tag, beside) {
            return None;
        }
        let downhill = pull.lean.side * toward;
        let slope = match self.kind(tag).matter {
            Matter::Powder => self.own_slope(pull.slopes[usize::from(toward > 0)], index, tag),
            _ if downhill > 0 => Slope::Flat,
            _ if downhill + pull.lean.down > 0 => Slope::Diagonal,
            _ => Slope::None,
        };
        let (diagonal, further) = (beyond(beside, pull.down), beyond(beside, step));
        let open = |index: usize| self.yields(tag, index);
        let to = match slope {
            Slope::None => None,
            Slope::Steep => {
                (open(diagonal) && open(beyond(diagonal, pull.down))).then_some(diagonal)
            }
            _ if open(diagonal) => Some(diagonal),
            Slope::Diagonal => None,
            Slope::Gentle => (open(further) && open(beyond(further, pull.down))).then_some(beside),
            Slope::Flat => Some(beside),
        };
        to.map(|to| (to, toward))
    }

    /// The slope that a powder slides down at a place, given that of one which piles at 45°. The
    /// place alone decides, so that a pile which has come to rest stays so.
    #[inline(always)]
    fn own_slope(&self, usual: Slope, index: usize, tag: V::Tag) -> Slope {
        let steepness = self.kind(tag).steepness;
        if !V::HAS_SLOPES || steepness == 0 {
            return usual;
        }
        let is_usual = mix(self.key_offset.wrapping_add(index as u32)) >> 24
            >= u32::from(steepness.unsigned_abs());
        match (usual, steepness > 0) {
            _ if steepness == STICKY => Slope::None,
            _ if is_usual => usual,
            (Slope::Steep, false) | (Slope::Gentle, true) => Slope::Diagonal,
            (Slope::Diagonal, false) | (Slope::Flat, true) => Slope::Gentle,
            (Slope::Gentle, false) => Slope::Flat,
            (Slope::Diagonal, true) => Slope::Steep,
            _ => usual,
        }
    }

    #[inline(always)]
    fn slide(&mut self, index: usize, tag: V::Tag, to: usize, toward: i32, roll: u32) {
        let (own, medium) = (self.fluidity(tag), self.tags[to]);
        if roll >> 24 >= own.min(self.fluidity(medium)) {
            return;
        }
        let runs = medium.is_gas() && self.kind(tag).matter == Matter::Liquid;
        let speed = if runs { (RUN * (own * (128 + (roll >> 8 & 127))) as i32) >> 16 } else { 0 };
        self.swap(index, to);
        self.launch(to, Velocity { down: 1, side: toward * speed.max(1) });
    }
}
