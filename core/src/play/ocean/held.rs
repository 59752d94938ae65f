//! Which keys are down, on terminals that report releases and on those that only repeat.

/// A key counts as down for so many ticks after a press: longer than a keyboard waits to repeat.
const FIRST_REPEAT: u8 = 42;

/// And for so many after a repeat: longer than the gap to the next, on a jerky link too.
const NEXT_REPEAT: u8 = 10;

/// The keys before this one swim, and the rest turn.
const FIRST_TURN: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Up,
    /// Pressed once, and down for so many more ticks.
    Pressed(u8),
    /// Repeating, and down for so many more ticks.
    Repeating(u8),
    /// Down until its release.
    Down,
}

/// Ten keys, in pairs that pull against each other.
#[derive(Default)]
pub struct Held([Hold; 10]);

impl Held {
    pub fn press(&mut self, key: usize, releases: bool) {
        if releases {
            self.0[key] = Hold::Down;
            return;
        }
        let first = self.0[key] == Hold::Up;
        let ticks = if first { FIRST_REPEAT } else { NEXT_REPEAT };
        self.0[key] = if first { Hold::Pressed(ticks) } else { Hold::Repeating(ticks) };
        self.0[key ^ 1] = Hold::Up;
        // Only the last key repeats, so a stroke that was being held goes on through a turn.
        for other in &mut self.0[..FIRST_TURN] {
            if let Hold::Repeating(left) = other
                && key >= FIRST_TURN
            {
                *left = ticks.max(*left);
            }
        }
    }

    pub fn release(&mut self, key: usize) {
        self.0[key] = Hold::Up;
    }

    pub fn tick(&mut self) {
        for hold in &mut self.0 {
            match hold {
                Hold::Pressed(1) | Hold::Repeating(1) => *hold = Hold::Up,
                Hold::Pressed(left) | Hold::Repeating(left) => *left -= 1,
                Hold::Up | Hold::Down => {}
            }
        }
    }

    /// `first` while a key may have been only tapped, and `steady` once it is known to be held.
    pub fn strength(&self, key: usize, first: i32, steady: i32) -> i32 {
        match self.0[key] {
            Hold::Up => 0,
            Hold::Pressed(_) => first,
            Hold::Repeating(_) | Hold::Down => steady,
        }
    }
}
