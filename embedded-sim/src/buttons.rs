//! The buttons of a board, as one value.

bitflags::bitflags! {
    /// The buttons that are down. A board may have any few of them.
    ///
    /// ```
    /// use siltbox_embedded::Buttons;
    ///
    /// let (pin_is_low, stick) = (true, (-1900, 40));
    /// let buttons = Buttons::PEN.when(pin_is_low) | Buttons::from_stick(stick.0, stick.1, 2048);
    /// assert_eq!(buttons, Buttons::PEN | Buttons::LEFT);
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        /// The arrow up.
        const UP = 1;
        /// The arrow down.
        const DOWN = 1 << 1;
        /// The arrow left.
        const LEFT = 1 << 2;
        /// The arrow right.
        const RIGHT = 1 << 3;
        /// Uses the tool once, or opens a door: `Enter`.
        const USE = 1 << 4;
        /// Puts the pen down or lifts it, or attacks: space.
        const PEN = 1 << 5;
        /// Takes the next tool: `Tab`.
        const TOOL = 1 << 6;
        /// Shows the next view. Held, it hides or shows the status bar.
        const VIEW = 1 << 7;
        /// Loads the next preset. Held, it ends the show.
        const NEXT = 1 << 8;
    }
}

impl Buttons {
    /// These buttons if `down`, and otherwise none.
    #[must_use]
    pub const fn when(self, down: bool) -> Self {
        if down { self } else { Self::empty() }
    }

    /// The arrows of an analogue stick, whose axes run right and down from `-reach` to `reach`.
    /// The middle half of its travel does nothing.
    pub const fn from_stick(x: i32, y: i32, reach: i32) -> Self {
        let edge = reach / 2;
        let across = Self::LEFT.when(x < -edge).union(Self::RIGHT.when(x > edge));
        across.union(Self::UP.when(y < -edge)).union(Self::DOWN.when(y > edge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_middle_and_diagonals() {
        assert_eq!(Buttons::from_stick(900, -900, 2048), Buttons::empty());
        assert_eq!(Buttons::from_stick(2000, -2000, 2048), Buttons::RIGHT | Buttons::UP);
    }
}
