//! Finds the pockets: the runs of each column are joined to those that they touch in the next.

use super::bits::Run;
use core::ops::Range;

use super::bits::{Bits, ones};
use super::pockets::{Pocket, Pockets};

/// Visits each pair of runs of two columns that have rows in common.
#[inline(always)]
pub fn touching(
    runs: &mut [Run],
    [mut left, mut right]: [Range<usize>; 2],
    mut visit: impl FnMut(&mut [Run], usize, usize),
) {
    while !left.is_empty() && !right.is_empty() {
        let (a, b) = (runs[left.start], runs[right.start]);
        if a.start < b.end() && b.start < a.end() {
            visit(runs, left.start, right.start);
        }
        left.start += usize::from(a.end() <= b.end());
        right.start += usize::from(b.end() <= a.end());
    }
}

#[inline(always)]
fn root(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].pocket as usize != run {
        runs[run].pocket = runs[runs[run].pocket as usize].pocket;
        run = runs[run].pocket as usize;
    }
    run
}

impl Pockets<'_> {
    #[inline(always)]
    pub(super) fn label(&mut self, bits: &Bits<'_>) {
        let mut len = 0;
        for x in bits.columns() {
            len = self.cut(bits, x, len);
            self.firsts[x as usize + 1] = len as u32;
            if x > 0 {
                let columns = [self.column(x - 1), self.column(x)];
                touching(&mut self.runs, columns, |runs, a, b| {
                    if runs[a].is_narrow() == runs[b].is_narrow() {
                        let (a, b) = (root(runs, a), root(runs, b));
                        runs[a.max(b)].pocket = a.min(b) as u32;
                    }
                });
            }
        }
        self.len = 0;
        for run in 0..len {
            self.runs[run].pocket = match self.runs[run].pocket as usize {
                earlier if earlier != run => self.runs[earlier].pocket,
                _ if self.len == self.table.len() => u32::MAX,
                _ => {
                    self.table[self.len] = Pocket::new(self.len);
                    self.len += 1;
                    self.len as u32 - 1
                }
            };
            let Run { start, pocket, .. } = self.runs[run];
            if let Some(pocket) = self.table.get_mut(pocket as usize).filter(|_| start == 0) {
                pocket.gas.is_sky = 1;
            }
        }
    }

    /// Lists the runs of a column from an index on, and returns the next.
    #[inline(always)]
    fn cut(&mut self, bits: &Bits<'_>, x: i32, mut len: usize) -> usize {
        let (mut start, mut above) = (0, [0; 2]);
        for (nth, word) in bits.column(x).iter().enumerate() {
            let (pocket, narrow) = (word.pocket << 1 | above[0], word.narrow << 1 | above[1]);
            for bit in ones(word.pocket ^ pocket | word.narrow ^ narrow) {
                let row = (64 * nth + bit) as u16;
                if pocket >> bit & 1 != 0 {
                    let end = row << 1 | (narrow >> bit & 1) as u16;
                    self.runs[len] = Run { start, end, pocket: len as u32 };
                    len += 1;
                }
                start = row;
            }
            above = [word.pocket >> 63, word.narrow >> 63];
        }
        len
    }
}
