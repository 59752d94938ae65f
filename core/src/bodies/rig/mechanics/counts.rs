//! How much room a tick has. Results depend on that, so it follows from the parts alone.

use crate::rigid::Room;

const MOST_ROWS: usize = 2048;

/// Up to so many bodies, there is less room than they could use, so that they fit a microcontroller.
const SMALL: usize = 96;

/// How many parts of each kind there are, or there is room for.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Counts {
    /// The beams among them too.
    pub particles: usize,
    pub beams: usize,
    pub walls: usize,
    pub springs: usize,
    pub hinges: usize,
    /// Besides that of the first seat.
    pub other_hands: usize,
    pub is_among_cells: bool,
}

impl Counts {
    /// A disc in a close packing has three contacts to itself, and a box twice as many. Cells
    /// are met at several places.
    pub const fn room(self) -> Room {
        let Self { particles, beams, walls, .. } = self;
        let (spare, ground) = (32 * self.any(), self.is_among_cells as usize);
        Room {
            pairs: 4 * particles
                + 2 * particles.saturating_sub(SMALL)
                + 3 * beams
                + 2 * walls
                + 2 * spare,
            ground_pairs: ground * particles,
            contacts: (3 + 5 * ground) * particles
                + particles.saturating_sub(SMALL) * 2
                + 6 * beams
                + spare,
            ground_contacts: 0,
        }
    }

    /// Of pairs and joints, the hands among them.
    pub const fn members(self) -> usize {
        self.room().pairs + self.room().ground_pairs + self.springs + self.hinges + self.hands()
    }

    /// The most axes of one closer solve.
    pub const fn rows(self) -> usize {
        let for_contacts = self.particles.saturating_sub(SMALL) * 5 + 128 * self.any();
        let rows = for_contacts + 2 * (self.hinges + self.other_hands);
        if rows < MOST_ROWS { rows } else { MOST_ROWS }
    }

    pub const fn joint_rows(self) -> usize {
        let rows = 3 * self.hinges + self.springs + 2 * self.hands();
        if rows < self.rows() { rows } else { self.rows() }
    }

    pub const fn hands(self) -> usize {
        self.any() + self.other_hands
    }

    pub const fn any(self) -> usize {
        (self.particles > 0) as usize
    }
}
