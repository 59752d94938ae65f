//! One cell's turn, and the steps that all rules of motion are made of.
//!
//! Every move is a path of steps to one of four neighbours, each into something lighter. So
//! nothing passes a wall, however thin or slanted, and no move changes what there is.

use super::super::cell::{
    ACTED, AIR, FIRST_DENSE, FIRST_SOLID, FLAGS, MOVING, SPARE, Velocity, kind,
};
use super::super::element::Matter;
use super::super::gravity::Gravity;
use super::super::{Draws, purpose};
use super::gas::Drift;
use super::rest::Slope;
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
pub(super) struct Rules {
    pub pull: Pull,
    /// The distance between indices one step to the side.
    pub side: isize,
    pub gain: Velocity,
    /// The whole cells that each speed covers in this tick. Over five ticks it is exact.
    pub cells: [u8; 33],
    /// Along `down` and along `side`.
    pub drifts: [Drift; 2],
    pub dice: Dice,
    /// Whether gravity points straight down the columns.
    pub upright: bool,
    pub falls: Falls,
}

impl Rules {
    pub fn new(gravity: &Gravity, stride: usize, draws: Draws) -> Self {
        let ((down, side), lean, gain) =
            (gravity.offsets(stride), gravity.lean(), gravity.gain(draws.now));
        let pull = Pull::new(down, lean);
        // A step of 2 also visits all five phases while the speed rises or falls by one a tick.
        let phase = (draws.now % 5 * 2 % 5) as usize;
        let cells = core::array::from_fn(|speed| ((speed + phase) / CELL_A_TICK as usize) as u8);
        let upright = pull == Pull::UPRIGHT && gain.side == 0;
        let falls = core::array::from_fn(|speed| match speed as i32 {
            speed @ CELL_A_TICK..=TERMINAL if upright => {
                let next = (speed + gain.down).min(TERMINAL) as u8;
                cells[usize::from(next)] << 5 | next
            }
            _ => 0,
        });
        Self {
            pull,
            side,
            gain,
            cells,
            drifts: [Drift::new(lean.down), Drift::new(lean.side)],
            dice: draws.dice(purpose::MOTION),
            upright,
            falls,
        }
    }

    /// The neighbours that a cell at rest can start toward.
    #[inline(always)]
    pub fn offsets(&self) -> [isize; 3] {
        [self.pull.down, self.side, -self.side]
    }
}

pub(super) struct Mover<'m> {
    pub tags: &'m mut [u8],
    pub words: &'m mut [u32],
    /// The index in the whole grid of the first cell here.
    pub first: usize,
    pub rules: &'m Rules,
}

#[inline(always)]
pub(super) const fn beyond(index: usize, offset: isize) -> usize {
    index.wrapping_add_signed(offset)
}

/// Whether a liquid or a powder can take the place of `target`. Powders do not mix.
#[inline(always)]
pub(super) const fn sinks_into(mover: u8, target: u8) -> bool {
    target < FIRST_DENSE
        || target < mover & !FLAGS
            && (matches!(kind(target).matter, Matter::Liquid)
                || matches!(kind(mover).matter, Matter::Liquid))
}

impl Mover<'_> {
    /// Gives a cell its turn. Returns false only if it did nothing, whatever the dice, and will
    /// do nothing until a cell within two of it changes.
    #[inline(never)]
    pub fn act(&mut self, index: usize) -> bool {
        match self.tags[index] {
            AIR | FIRST_SOLID.. => false,
            tag if tag & ACTED != 0 => false,
            tag @ ..FIRST_DENSE => self.drift(index, tag),
            tag if tag & MOVING != 0 && !is_creeping(self.words[index]) => {
                self.fly_anywhere(index, tag)
            }
            tag => self.leave_rest(index, tag),
        }
    }

    #[inline(always)]
    pub fn roll(&self, index: usize) -> u32 {
        self.rules.dice.roll((self.first + index) as u32)
    }

    /// Swaps two cells, which both have acted then, unless one is air.
    #[inline(always)]
    pub fn swap(&mut self, from: usize, to: usize) {
        let (mover, displaced) = (self.tags[from], self.tags[to]);
        self.tags[from] = if displaced == AIR { AIR } else { displaced | ACTED };
        self.tags[to] = mover | ACTED;
        self.words.swap(from, to);
    }

    /// Sets the velocity of a liquid or a powder, which then has acted.
    #[inline(always)]
    pub fn launch(&mut self, index: usize, velocity: Velocity) {
        let bits = velocity.bits();
        self.words[index] = self.words[index] & !SPARE | bits;
        self.tags[index] = self.tags[index] & !FLAGS | ACTED | u8::from(bits != 0);
    }
}

/// A velocity of at most one unit on each axis only marks a cell that is sliding or sinking. Such
/// a cell follows the rules of rest.
#[inline(always)]
pub(super) fn is_creeping(word: u32) -> bool {
    // On the bits: with two like halves, the compiler takes a slow way through the vector unit.
    word.wrapping_add(1) & 63 <= 2 && word.wrapping_add(1 << 6) & (63 << 6) <= 2 << 6
}
