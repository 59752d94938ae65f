//! The turns of up to 32 cells of a column, for a processor with no vector unit and few registers.
//!
//! Under upright gravity two small loops deal with most cells: those that stay, and those that
//! fall. The result is that of giving every cell its turn.

use core::hint::black_box;
use core::mem::replace;

use super::super::cell::{ACTED, AIR, FIRST_DENSE, FIRST_SOLID, FLAGS, MOVING, SPARE, kind};
use super::super::scan::LANES;
use super::chunk::Window;
use super::mover::{CELL_A_TICK, Falls, Mover, is_creeping, sinks_into};
use super::nth;

/// The tags of a chunk, and of the cell below it.
type Tags = [u8; LANES + 1];

/// For each tag of a liquid or a powder, a bit for each rank that sinks into it without fail.
static SINKS: [u32; FIRST_SOLID as usize] = {
    let (mut sinks, mut pair) = ([0; FIRST_SOLID as usize], FIRST_DENSE as usize * 32);
    while pair < sinks.len() * 32 {
        let (medium, tag) = ((pair / 32) as u8, (pair % 32 * 4) as u8);
        let is_certain = kind(tag).fluidity == 256 && kind(medium).fluidity == 256;
        let sinks_in = tag < FIRST_SOLID && medium & ACTED == 0 && sinks_into(tag, medium);
        sinks[pair / 32] |= ((is_certain && sinks_in) as u32) << (pair % 32);
        pair += 1;
    }
    sinks
};

impl Mover<'_> {
    /// Returns whether any of the `len` cells from `top` on was restless.
    #[inline(never)]
    pub fn sweep_cells(&mut self, top: usize, len: usize, upward: bool) -> bool {
        if !self.rules.upright {
            let turns = (0..len).map(|n| nth(&(top..top + len), n, upward));
            return turns.fold(false, |restless, index| {
                restless | (self.tags[index] != AIR && self.act(index))
            });
        }
        let (stride, mut row, mut restless) = (self.rules.side as u16 as usize, len, false);
        // Said once here, these spare every cell its checks of indices.
        assert!((stride..1 << 30).contains(&top) && top + stride + LANES < self.tags.len());
        assert!(top + 2 * LANES <= self.tags.len() && self.words.len() == self.tags.len());
        loop {
            let tags = |first: usize| self.tags[first..=first + LANES].as_array().expect("it fits");
            row = last_able(tags(top), tags(top - stride), tags(top + stride), row);
            if row >= LANES {
                return restless;
            }
            let (index, tag) = (top + row, self.tags[top + row]);
            let (spare, below) = (self.words[index] & SPARE, self.tags[index + 1]);
            restless |= if tag & MOVING == 0 || spare <= 1 {
                self.start(index, tag, below)
            } else if spare >= 32 {
                match is_creeping(spare) {
                    true => self.leave_rest_upright(index, tag),
                    false => self.fly_anywhere(index, tag),
                }
            } else if below == AIR
                && let Some(Window { tags, words, falls }) = self.window(top)
                && let done = drop_cells(tags, words, falls, row)
                && done <= row
            {
                row = done;
                true
            } else {
                self.fly_straight(index, tag, spare)
            };
        }
    }

    /// The turn of a cell that has no speed.
    #[inline(always)]
    fn start(&mut self, index: usize, tag: u8, below: u8) -> bool {
        let sinks = |ranks: &u32| ranks >> ((tag >> 2) % 32) & 1 != 0;
        let (displaced, speed) = match below {
            _ if tag < FIRST_DENSE => return self.drift(index, tag),
            AIR => (AIR, CELL_A_TICK as u32),
            _ if SINKS.get(usize::from(below)).is_some_and(sinks) => (below | ACTED, 1),
            _ => return self.leave_rest_upright(index, tag),
        };
        (self.tags[index], self.tags[index + 1]) = (displaced, tag | FLAGS);
        let word = self.words[index] & !SPARE | speed;
        self.words[index] = replace(&mut self.words[index + 1], word);
        true
    }
}

/// The last row before `end` whose cell may be able to act, or a number beyond all rows.
#[inline(never)]
fn last_able(own: &Tags, left: &Tags, right: &Tags, end: usize) -> usize {
    let mut row = end;
    loop {
        row = row.wrapping_sub(1);
        if row >= LANES {
            return row;
        }
        let tag = own[row];
        if tag == AIR || tag & ACTED != 0 {
            continue;
        }
        let is_open = |side: &Tags| side[row] < tag && side[row + 1] < tag;
        if tag & MOVING != 0
            || tag < FIRST_SOLID
                && (own[row + 1] < tag || tag < FIRST_DENSE || is_open(left) || is_open(right))
        {
            return row;
        }
    }
}

/// From a row with air below it up, lets cells fall for as long as that is all that they do.
/// Returns the last row that is done with.
#[inline(never)]
fn drop_cells(
    tags: &mut [u8; 2 * LANES],
    words: &mut [u32; 2 * LANES],
    falls: &Falls,
    first: usize,
) -> usize {
    let mut row = first % LANES;
    // All between the row and the floor is air.
    let mut floor = (row + 2..row + 7).find(|&row| tags[row] != AIR).unwrap_or(row + 7);
    while row < LANES {
        if tags[row] != AIR {
            if tags[row] & FLAGS != MOVING {
                break;
            }
            let word = words[row];
            let Some(&fall) = falls.get((word & SPARE) as usize) else { break };
            let to = row + usize::from(fall >> 5);
            if to >= floor || fall < 32 {
                break;
            }
            floor = to;
            words[row] = replace(&mut words[to], word & !31 | u32::from(fall % 32));
            // Keeps the compiler from loading more than it has registers for.
            black_box(());
            tags[to] = replace(&mut tags[row], AIR) + ACTED;
        }
        row = row.wrapping_sub(1);
    }
    row.wrapping_add(1)
}
