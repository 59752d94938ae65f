//! An hourglass that keeps time.
//!
//! No neck of whole cells has a rate that can be chosen. So this one is shut, and grains are moved
//! across it by commands as the clock says. All else is the sand's own physics, and a recording of
//! it is an ordinary one.

use core::fmt::Arguments;

use crate::sand::Element;
use crate::sentence::Sentence;
use crate::{Error, Journal, Size, Vec2, World};

/// In cells a second squared: so weak that a grain falls a cell in each tick, and never splashes.
const GRAVITY: i32 = 60;

/// The ticks that the neck may need for a grain, while the sand above it slides down.
const TICKS_A_GRAIN: u32 = 5;

/// The shape of an [`Hourglass`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glass {
    /// Two bulbs, one above the other.
    Bulbs,
    /// The same with walls that are not seen, for LEDs that could not tell them from the sand.
    HiddenBulbs,
    /// The top left and the bottom right quarter of a square world: two matrices, corner to corner.
    Diamonds,
}

/// Builds and runs an hourglass in a world of sand, under rules 2 and with room for cells' colours.
///
/// ```
/// use siltbox_core::play::{Glass, Hourglass};
/// use siltbox_core::{Machine, Passes, SceneKind, Setup, Size, Storage, World};
///
/// let setup = Setup::newest(SceneKind::Sand).without(Passes::ALL).with_size(Size::new(16, 16));
/// let mut world = World::new(setup, Storage::heap())?;
/// let mut hourglass = Hourglass::new(Glass::Bulbs, 10, 50, &mut world, &mut ())?;
/// for _ in 0..500 {
///     assert!(hourglass.millis_left() > 0);
///     world.tick(&Machine::SERIAL);
///     hourglass.run(20, &mut world, &mut ())?;
/// }
/// assert_eq!(hourglass.millis_left(), 0);
/// # Ok::<(), siltbox_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hourglass {
    glass: Glass,
    size: Size,
    millis: u32,
    grains: u32,
    /// Which bulb is on top: 1 for the one that starts so, and -1 for the other.
    top: i32,
    is_lying: bool,
    /// The grains in that bulb.
    above: u32,
    /// The milliseconds since the last grain was due, times all grains.
    credit: u64,
}

impl Hourglass {
    /// The longest time, in seconds: a day.
    pub const LONGEST: u32 = 86_400;

    /// Replaces a world's contents with an hourglass that takes so many seconds. The fewer ticks
    /// the world gets in a second, the less sand a short time has.
    ///
    /// # Errors
    ///
    /// If the time is not from a second to a day, or the world is too small or of another kind.
    pub fn new(
        glass: Glass,
        seconds: u32,
        ticks_per_second: u32,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<Self, Error> {
        let (size, longest) = (world.setup().size, Self::LONGEST);
        if !(1..=longest).contains(&seconds) {
            return Err(error!(
                Invalid,
                "an hourglass takes 1 to {longest} seconds, not {seconds}"
            ));
        } else if size.width < 5 || size.height < 7 {
            return Err(error!(Invalid, "an hourglass needs at least 5x7 cells, not {size}"));
        }
        let (millis, credit) = (1000 * seconds, 0);
        let mut hourglass =
            Self { glass, size, millis, grains: 0, top: 1, is_lying: false, above: 0, credit };
        let room = hourglass.cells(1).count() as u32;
        let most = seconds.saturating_mul(ticks_per_second) / TICKS_A_GRAIN;
        hourglass.grains = (room * 3 / 4).min(hourglass.pile()).min(most).max(1);
        hourglass.above = hourglass.grains;
        hourglass.build(world, journal)?;
        Ok(hourglass)
    }

    /// The milliseconds until the upper bulb is empty.
    pub fn millis_left(&self) -> u32 {
        let whole = u64::from(self.above) * u64::from(self.millis);
        (whole.saturating_sub(self.credit).div_ceil(self.grains.into()) as u32)
            .max(self.above.min(1))
    }

    /// Lets so many milliseconds pass. Call it after each tick. On its side the hourglass waits.
    pub fn run(
        &mut self,
        millis: u32,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        if self.is_lying || self.above == 0 {
            return Ok(());
        }
        self.credit += u64::from(millis) * u64::from(self.grains);
        let [from, to] = [self.top, -self.top].map(|bulb| self.cell(bulb, 0, 0));
        let holds = |(x, y), element| {
            world.sand().and_then(|sand| sand.cell(x, y)).is_some_and(|cell| cell.0 == element)
        };
        if self.credit >= u64::from(self.millis)
            && holds(from, Element::Sand)
            && holds(to, Element::Air)
        {
            // A diamond that drained at its neck would empty along one side, so its top grain goes.
            let highest = || self.cells(self.top).filter(|&cell| holds(cell, Element::Sand)).last();
            let (x, y) = (self.glass == Glass::Diamonds).then(highest).flatten().unwrap_or(from);
            execute(world, journal, format_args!("rect air {x} {y} 1 1"))?;
            put_grain(to, world, journal)?;
            (self.above, self.credit) = (self.above - 1, self.credit - u64::from(self.millis));
            if self.glass == Glass::Diamonds {
                // Sand falls along the axis that is nearer to gravity, so each has its turn.
                let (x, y) = (self.top * (GRAVITY + self.above as i32 % 2), self.top * GRAVITY);
                execute(world, journal, format_args!("gravity {x} {y}"))?;
            }
        }
        Ok(())
    }

    /// Takes the way that is down, in the plane of the picture. Within 45° of upright counts as
    /// upright, so that no grain stays behind on a desk that leans.
    pub fn tilt(
        &mut self,
        down: Vec2,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        let ((x, y), [down_x, down_y]) =
            (self.axis(), [down.x, down.y].map(|part| i64::from(part.to_bits())));
        let along = down_x * i64::from(x) + down_y * i64::from(y);
        let across = down_x * i64::from(y) - down_y * i64::from(x);
        if across.abs() > along.abs() {
            self.is_lying = true;
            let side = across.signum() as i32;
            return pull((side * y, -side * x), world, journal);
        }
        self.stand(if along < 0 { -1 } else { 1 }, world, journal)
    }

    /// Turns it over, as a button does on a board that cannot be tilted.
    pub fn turn_over(
        &mut self,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        self.stand(-self.top, world, journal)
    }

    fn stand(
        &mut self,
        top: i32,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        if top == self.top && !self.is_lying {
            return Ok(());
        } else if top != self.top {
            (self.top, self.above, self.credit) = (top, self.grains - self.above, 0);
        }
        self.is_lying = false;
        pull((top * self.axis().0, top * self.axis().1), world, journal)
    }

    /// From the first bulb toward the second.
    fn axis(&self) -> (i32, i32) {
        (i32::from(self.glass == Glass::Diamonds), 1)
    }

    /// The cells along a side of a diamond, or the rows of a bulb.
    fn depth(&self) -> i32 {
        let Size { width, height } = self.size;
        match self.glass {
            Glass::Bulbs if height >= 24 => (height as i32 - 1) / 2 - 1,
            Glass::Bulbs | Glass::HiddenBulbs => (height as i32 - 1) / 2,
            Glass::Diamonds => width.min(height) as i32 / 2,
        }
    }

    /// How many cells a bulb reaches to either side, so many rows from the neck. It widens by one a
    /// row at most, since sand stays on a flatter slope.
    fn reach(&self, row: i32) -> i32 {
        let wall = i32::from(self.glass == Glass::Bulbs);
        let widest = ((self.size.width as i32 - 1) / 2 - wall).min((self.depth() * 5 + 7) / 8);
        let straight = if self.depth() < 12 { widest } else { widest / 2 };
        match row - straight {
            ..=0 => row,
            // A parabola leads from the funnel into the upright side.
            rest => {
                let bend = (widest - straight).max(1);
                (straight + rest.min(2 * bend) - rest.min(2 * bend).pow(2) / (4 * bend)).min(widest)
            }
        }
    }

    /// The grains that a bulb takes before its pile reaches the neck, from where none slides aside.
    fn pile(&self) -> u32 {
        match self.glass {
            Glass::Diamonds => self.depth().pow(2) as u32,
            _ => (1..self.depth()).map(|row| 2 * self.reach(row).min(row - 1) as u32 + 1).sum(),
        }
    }

    /// The cell of a bulb that is so many rows from the neck, and so far along that row.
    fn cell(&self, bulb: i32, row: i32, along: i32) -> (i32, i32) {
        let Size { width, height } = self.size;
        match self.glass {
            Glass::Diamonds if bulb > 0 => {
                (self.depth() - 1 - along, self.depth() - 1 - row + along)
            }
            Glass::Diamonds => (self.depth() + along, self.depth() + row - along),
            _ => ((width as i32 - 1) / 2 + along, (height as i32 - 1) / 2 - bulb * (row + 1)),
        }
    }

    /// The cells of a bulb, from the neck on.
    fn cells(&self, bulb: i32) -> impl Iterator<Item = (i32, i32)> {
        let (depth, is_diamond) = (self.depth(), self.glass == Glass::Diamonds);
        (0..if is_diamond { 2 * depth - 1 } else { depth }).flat_map(move |row| {
            let span = match is_diamond {
                true => (row - depth + 1).max(0)..=row.min(depth - 1),
                false => -self.reach(row)..=self.reach(row),
            };
            span.map(move |along| self.cell(bulb, row, along))
        })
    }

    fn build(&self, world: &mut World<'_>, journal: &mut dyn Journal) -> Result<(), Error> {
        let mut line = |text: Arguments<'_>| execute(world, journal, text);
        line(format_args!("clear"))?;
        line(format_args!("rect wall 0 0 100% 100% color 000000"))?;
        let depth = self.depth();
        if self.glass == Glass::Diamonds {
            line(format_args!("rect air 0 0 {depth} {depth}"))?;
            line(format_args!("rect air {depth} {depth} {depth} {depth}"))?;
        }
        // Glass goes round every row, and then the rows are hollowed out.
        let passes: &[_] = match self.glass {
            Glass::Bulbs => &[("glass", 1), ("air", 0)],
            Glass::HiddenBulbs => &[("air", 0)],
            Glass::Diamonds => &[],
        };
        for &(element, beyond) in passes {
            for (bulb, row) in (0..depth + beyond).flat_map(|row| [(1, row), (-1, row)]) {
                let reach = self.reach(row.min(depth - 1)) + beyond;
                let ((x, y), width) = (self.cell(bulb, row, -reach), 2 * reach + 1);
                line(format_args!("rect {element} {x} {y} {width} 1"))?;
            }
        }
        if self.glass == Glass::Bulbs {
            let (x, y) = self.cell(1, -1, 0);
            for x in [x - 1, x + 1] {
                line(format_args!("rect glass {x} {y} 1 1"))?;
            }
        }
        let mut filled = self.cells(1).take(self.grains as usize);
        filled.try_for_each(|cell| put_grain(cell, world, journal))?;
        pull(self.axis(), world, journal)
    }
}

fn execute(
    world: &mut World<'_>,
    journal: &mut dyn Journal,
    line: Arguments<'_>,
) -> Result<(), Error> {
    world.execute(Sentence::new(line).as_str(), journal).map(drop)
}

/// As warm as the air, so that a world whose sand has run out can sleep.
fn put_grain(
    (x, y): (i32, i32),
    world: &mut World<'_>,
    journal: &mut dyn Journal,
) -> Result<(), Error> {
    execute(world, journal, format_args!("rect sand {x} {y} 1 1 temp 20"))
}

fn pull((x, y): (i32, i32), world: &mut World<'_>, journal: &mut dyn Journal) -> Result<(), Error> {
    execute(world, journal, format_args!("gravity {} {}", GRAVITY * x, GRAVITY * y))
}
