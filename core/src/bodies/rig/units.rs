//! The units that a command is in: cells, or those of the stage that `fit` scales to the world.

use super::Pair;
use super::fine::Fine;
use crate::math::Decimal;
use crate::{Error, Size};

/// The stage that `fit` scales to the world, centred and standing on its floor.
const STAGE: Size = Size::new(120, 90);

/// The most velocity along an axis that a command gives, in cells a second.
const MAX_SPEED: i32 = 7_500;

/// Turns a command's numbers into cells: they are multiplied by `over / under`.
#[derive(Clone, Copy)]
pub(super) struct Units {
    over: i64,
    under: i64,
    origin: [i64; 2],
}

impl Units {
    pub const CELLS: Self = Self { over: 1, under: 1, origin: [0; 2] };

    pub fn stage(world: Size) -> Self {
        let [width, height, wide, high] =
            [world.width, world.height, STAGE.width, STAGE.height].map(i64::from);
        let (over, under) =
            if width * high < height * wide { (width, wide) } else { (height, high) };
        let spare = |side, stage| (side * under - stage * over) * Decimal::ONE.billionths() / under;
        Self { over, under, origin: [spare(width, wide) / 2, spare(height, high)] }
    }

    pub fn scale(self, value: Decimal, plus: i64) -> Decimal {
        let scaled = value.billionths().saturating_mul(self.over) / self.under;
        Decimal::from_billionths(scaled.saturating_add(plus))
    }

    pub fn place(self, Pair(x, y): Pair) -> Pair {
        Pair(self.scale(x, self.origin[0]), self.scale(y, self.origin[1]))
    }

    pub fn velocity(self, Pair(x, y): Pair) -> Result<Fine, Error> {
        let velocity = Pair(self.scale(x, 0), self.scale(y, 0)).at_most("velocity", MAX_SPEED)?;
        Ok(Fine::from(velocity).per_step())
    }
}
