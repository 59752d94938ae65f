//! One cell's turn, and the steps that all rules of motion are made of.
//!
//! Every move is a path of steps to one of four neighbours, each into something lighter. So
//! nothing passes a wall, however thin or slanted, and no move changes what there is.

use super::super::cell::{SPARE, Velocity};
use super::super::elements::Matter;
use super::super::gravity::Gravity;
use super::super::grid::swap_colors;
use super::super::table::Kind;
use super::super::tag::{ACTED, FLAGS, MOVING, Tag};
use super::super::version::Version;
use super::super::{Draws, purpose};
use super::drift::Drifts;
use crate::math::{Dice, shift_round};

/// Units of velocity in a cell a tick.
pub(crate) const CELL_A_TICK: i32 = 5;

/// The speed at which a fall stops gaining: six cells a tick.
const TERMINAL: i32 = 30;

/// Gravity as the rules of motion see it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pull {
    /// The distance between indices one step down.
    pub down: isize,
    /// The direction in 256ths; zero if there is none.
    pub lean: Velocity,
    pub terminal: Velocity,
    /// The velocity that a fall starts with.
    pub start: Velocity,
    /// Toward negative and positive `side`.
    pub slopes: [Slope; 2],
}

impl Pull {
    /// Straight down the columns. Rules that are given this constant lose most of their branches.
    pub const UPRIGHT: Self = Self::new(1, Velocity { down: 256, side: 0 });

    const fn new(down: isize, lean: Velocity) -> Self {
        const fn along(lean: Velocity, speed: i32) -> Velocity {
            Velocity {
                down: shift_round(lean.down * speed, 8),
                side: shift_round(lean.side * speed, 8),
            }
        }
        let slopes = [Slope::new(lean, -1), Slope::new(lean, 1)];
        Self {
            down,
            lean,
            terminal: along(lean, TERMINAL),
            start: along(lean, CELL_A_TICK),
            slopes,
        }
    }
}

/// For each velocity that is a plain fall through air, the next one, and above its five bits the
/// cells that are covered. Others cover none.
pub(super) type Falls = [u8; 32];

/// What is the same for every cell in a tick.
pub(super) struct Params {
    pub pull: Pull,
    /// The distance between indices one step to the side.
    pub side: isize,
    pub stride: usize,
    pub gain: Velocity,
    /// The whole cells that each speed covers in this tick. Over five ticks it is exact.
    pub cells: [u8; 33],
    pub drifts: Drifts,
    pub dice: Dice,
    /// Whether gravity points straight down the columns.
    pub upright: bool,
    pub falls: Falls,
    /// Whether the liquids are left to the flow.
    flows: bool,
}

impl Params {
    pub fn new(
        gravity: &Gravity,
        stride: usize,
        draws: Draws,
        flows: bool,
        has_wind: bool,
    ) -> Self {
        let ((down, side), lean, gain) =
            (gravity.offsets(stride), gravity.lean(), gravity.gain(draws.now));
        let pull = Pull::new(down, lean);
        // A step of 2 also visits all five phases while the speed rises or falls by one a tick.
        let phase = (draws.now % 5 * 2 % 5) as usize;
        let cells = core::array::from_fn(|speed| ((speed + phase) / CELL_A_TICK as usize) as u8);
        let upright = pull == Pull::UPRIGHT && gain.side == 0;
        let falls = core::array::from_fn(|speed| match speed as i32 {
            speed @ CELL_A_TICK..=TERMINAL if upright => {
                let next = accelerated(speed, gain.down, TERMINAL) as u8;
                cells[usize::from(next)] << 5 | next
            }
            _ => 0,
        });
        Self {
            pull,
            side,
            stride,
            gain,
            cells,
            drifts: Drifts::new([down, side], lean, has_wind, draws.now),
            dice: draws.dice(purpose::MOTION),
            upright,
            falls,
            flows,
        }
    }

    /// A constant where it can be one, so that other worlds pay nothing for it.
    #[inline(always)]
    pub fn flows<V: Version>(&self) -> bool {
        cfg!(feature = "flow") && V::HAS_HEAVY_PASSES && self.flows
    }

    /// The neighbours that a cell at rest can start toward.
    #[inline(always)]
    pub fn offsets(&self) -> [isize; 3] {
        [self.pull.down, self.side, -self.side]
    }
}

/// Moves the cells of one column.
pub(super) struct Mover<'m, V: Version> {
    pub version: V,
    pub tags: &'m mut [V::Tag],
    pub words: &'m mut [u32],
    pub colors: &'m mut [u8],
    /// Makes the index of a cell of the column the key of its draw.
    pub key_offset: u32,
    pub params: &'m Params,
    /// Whether a gas is waiting for the step of the column's gases.
    pub has_met_gas: bool,
}

#[inline(always)]
pub(super) const fn beyond(index: usize, offset: isize) -> usize {
    index.wrapping_add_signed(offset)
}

impl<V: Version> Mover<'_, V> {
    /// Gives a cell its turn. Returns false only if it did nothing, whatever the dice, and will
    /// do nothing until a cell within two of it changes.
    #[inline(never)]
    pub fn act(&mut self, index: usize) -> bool {
        match self.tags[index] {
            tag if tag == Tag::AIR || tag.is_solid() || tag.has(ACTED) => false,
            tag if self.params.flows::<V>() && tag.is(Matter::Liquid) => false,
            tag if tag.is_gas() => self.gas_turn(index, tag),
            tag if tag.has(MOVING) && !is_creeping(self.words[index]) => {
                self.fly_anywhere(index, tag)
            }
            tag => self.leave_rest(index, tag),
        }
    }

    #[inline(always)]
    pub fn kind(&self, tag: V::Tag) -> &Kind {
        self.version.kind(tag)
    }

    /// The chance in 256 that a cell flows or gives way in a tick.
    #[inline(always)]
    pub fn fluidity(&self, tag: V::Tag) -> u32 {
        self.kind(tag).fluidity.into()
    }

    #[inline(always)]
    pub fn sinks_into(&self, mover: V::Tag, target: V::Tag) -> bool {
        self.version.sinks_into(mover, target)
    }

    #[inline(always)]
    pub fn roll(&self, index: usize) -> u32 {
        self.params.dice.roll(self.key_offset.wrapping_add(index as u32))
    }

    /// Swaps two cells, which both have acted then, unless one is air.
    #[inline(always)]
    pub fn swap(&mut self, from: usize, to: usize) {
        let (mover, displaced) = (self.tags[from], self.tags[to]);
        self.tags[from] = if displaced == Tag::AIR { Tag::AIR } else { displaced.with(ACTED) };
        self.tags[to] = mover.with(ACTED);
        self.words.swap(from, to);
        swap_colors(self.colors, [from, to], [mover, displaced]);
    }

    /// Sets the velocity of a liquid or a powder, which then has acted.
    #[inline(always)]
    pub fn launch(&mut self, index: usize, velocity: Velocity) {
        let bits = velocity.bits();
        self.words[index] = self.words[index] & !SPARE | bits;
        self.tags[index] = self.tags[index].without(FLAGS).with(ACTED | u32::from(bits != 0));
    }
}

/// A velocity of at most one unit on each axis only marks a cell that is sliding or sinking. Such
/// a cell follows the rules of rest.
#[inline(always)]
pub(super) fn is_creeping(word: u32) -> bool {
    // On the bits: with two like halves, the compiler takes a slow way through the vector unit.
    word.wrapping_add(1) & 63 <= 2 && word.wrapping_add(1 << 6) & (63 << 6) <= 2 << 6
}

/// The least slope that a powder slides down on one side, in the grid's frame. Each is the
/// flattest of the grid's slopes that gravity makes steeper than about 33°.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slope {
    None,
    /// Two cells down for one across.
    Steep,
    Diagonal,
    /// One cell down for two across.
    Gentle,
    Flat,
}

impl Slope {
    pub const fn new(lean: Velocity, toward: i32) -> Self {
        // The tangent of the tilt toward this side, in hundredths.
        match (100 * lean.side * toward).checked_div(lean.down) {
            None | Some(..-60) => Self::None,
            Some(-60..-21) => Self::Steep,
            Some(-21..14) => Self::Diagonal,
            Some(14..65) => Self::Gentle,
            Some(65..) => Self::Flat,
        }
    }
}

/// `speed` after a gain, which does not push it past the terminal speed.
#[inline(always)]
pub fn accelerated(speed: i32, gain: i32, terminal: i32) -> i32 {
    match gain {
        0 => speed,
        1.. => (speed + gain).min(terminal.max(speed)),
        _ => (speed + gain).max(terminal.min(speed)),
    }
}
