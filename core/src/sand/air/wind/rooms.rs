//! Finds the room of each tile, and the tracks between them.

use super::super::bits::{Bits, Word};
use super::Wind;

/// The cells of a tile in its first and last row.
const TOP: u16 = 0x1111;
const BOTTOM: u16 = 0x8888;

/// One of the fields of four columns of words, for the tile that starts at a bit.
#[inline(always)]
pub fn of_tile(words: &[u64; 4], bit: usize) -> u16 {
    (0..4).fold(0, |all, column| all | ((words[column] >> bit & 15) as u16) << (4 * column))
}

/// A field of the `nth` words of the cells in a column of tiles.
#[inline(always)]
pub fn across(
    bits: &Bits<'_>,
    column: usize,
    nth: usize,
    field: impl Fn(&Word) -> u64,
) -> [u64; 4] {
    [0, 1, 2, 3].map(|x| field(&bits.column(4 * column as i32 - 4 + x)[nth]))
}

/// The largest connected part of some cells.
#[inline(always)]
fn largest_part(mut open: u16) -> u16 {
    let mut largest: u16 = 0;
    while open.count_ones() > largest.count_ones() {
        let (mut part, mut last) = (open & open.wrapping_neg(), 0);
        while part != last {
            last = part;
            part |= (part << 1 & !TOP | part >> 1 & !BOTTOM | part << 4 | part >> 4) & open;
        }
        largest = if part.count_ones() > largest.count_ones() { part } else { largest };
        open &= !part;
    }
    largest
}

impl Wind<'_> {
    #[inline(always)]
    pub fn find_rooms(&mut self, bits: &Bits<'_>) {
        let high = self.high;
        for column in 1..self.wide - 1 {
            let rooms = &mut self.rooms[column * high + 1..][..high - 2];
            for (nth, rooms) in rooms.chunks_mut(16).enumerate() {
                match across(bits, column, nth, |word| word.open) {
                    [u64::MAX, u64::MAX, u64::MAX, u64::MAX] => rooms.fill(u16::MAX),
                    [0, 0, 0, 0] => rooms.fill(0),
                    open => {
                        for (row, room) in rooms.iter_mut().enumerate() {
                            let cells = of_tile(&open, 4 * row);
                            *room = if cells == u16::MAX { cells } else { largest_part(cells) };
                        }
                    }
                }
            }
        }
        let count = |cells: u16| ((cells & TOP).wrapping_mul(TOP) >> 12) as u8;
        let (rooms, [across, down]) = (&*self.rooms, &mut self.tracks);
        for ((tracks, &own), &left) in across[high..].iter_mut().zip(&rooms[high..]).zip(rooms) {
            // Spread out, so that one product adds them up.
            let cells = own & left >> 12;
            *tracks = count(cells | cells << 3 & 0x10 | cells << 6 & 0x100 | cells << 9 & 0x1000);
        }
        for ((tracks, &own), &above) in down[1..].iter_mut().zip(&rooms[1..]).zip(rooms) {
            *tracks = count(own & above >> 3);
        }
    }
}
