//! Gaps between solids. Gas passes them at a limited speed, so that a small hole vents slowly.
//!
//! The gas in a gap is a pocket of its own. Two pockets that touch share one pressure for a tick if
//! the gas that this takes can cross in that tick. Otherwise that much crosses, as a jet.

use super::super::pressure::ATMOSPHERE;
use super::bits::{Bits, Word};
use super::pockets::{GROUP, Pocket, Pockets, ROOM};
use super::runs::touching;
use super::wind::{ONE, Wind};
use super::{CELLFUL, Place};

/// The speed of a jet grows with the root of the pressure behind it, up to these.
const CHOKED: i32 = 3 * ONE;
const CHOKING: i32 = ATMOSPHERE / 4;

/// So much gas crosses however small the difference.
const TRICKLE: i64 = CELLFUL as i64 / 16;

/// Marks the places that lie between solids three cells apart or less, or between two that nearly
/// touch on a slant.
#[inline(always)]
pub fn mark(bits: &mut Bits<'_>) {
    for x in bits.columns() {
        let (mut runs, mut above) = (0, [0; 2]);
        for nth in 0..bits.high {
            let pocket = bits.column(x)[nth].pocket;
            let narrow = if pocket == 0 { 0 } else { pocket & between_solids(bits, x, nth) };
            let starts = !(pocket << 1 | above[0]) | narrow ^ (narrow << 1 | above[1]);
            runs += (pocket & starts).count_ones() as usize;
            above = [pocket >> 63, narrow >> 63];
            bits.column_mut(x)[nth].narrow = narrow;
        }
        // Without gaps, every column fits its share of the list of runs.
        if runs > super::bits::most_in_column(bits.size.height) {
            bits.column_mut(x).iter_mut().for_each(|word| word.narrow = 0);
        }
    }
}

#[inline(always)]
fn between_solids(bits: &Bits<'_>, x: i32, nth: usize) -> u64 {
    let solid = |dx: i32, dy: i32| bits.shifted(x + dx, nth, dy, |word: &Word| word.solid);
    // Of each pair, one lies in this column or to the left.
    if solid(-3, 0)
        | solid(-2, 0)
        | solid(-1, -1)
        | solid(-1, 0)
        | solid(-1, 1)
        | solid(0, -1)
        | solid(0, 1)
        | solid(0, 2)
        == 0
    {
        return 0;
    }
    let gap = |[a, b, c]: [u64; 3], [d, e, f]: [u64; 3]| a & (d | e | f) | b & (d | e) | c & d;
    let (left, up, right, down) = (solid(-1, 0), solid(0, -1), solid(1, 0), solid(0, 1));
    let straight = gap([left, solid(-2, 0), solid(-3, 0)], [right, solid(2, 0), solid(3, 0)])
        | gap([up, solid(0, -2), solid(0, -3)], [down, solid(0, 2), solid(0, 3)]);
    let ([nw, sw], [ne, se]) = ([solid(-1, -1), solid(-1, 1)], [solid(1, -1), solid(1, 1)]);
    straight
        | (nw & se | sw & ne) & !(up | down)
        | (nw & right | left & ne) & !up
        | (sw & right | left & se) & !down
        | (nw & down | up & sw) & !left
        | (ne & down | up & se) & !right
}

impl Pockets<'_> {
    /// Lets gas through all gaps. Returns whether any pressures still differ across one.
    #[inline(never)]
    pub(super) fn vent(&mut self, bits: &Bits<'_>, wind: &mut Wind<'_>) -> bool {
        let has_gaps = |x: i32| bits.column(x).iter().any(|word| word.narrow != 0);
        let (mut is_venting, mut had_gaps) = (false, false);
        for x in bits.columns() {
            let (column, has_gaps) = (self.column(x), has_gaps(x));
            let before = (x > 0 && (has_gaps || had_gaps)).then(|| self.column(x - 1));
            let mut table = Table(&mut self.table[..self.len]);
            for pair in self.runs[column.clone()].windows(2).take_while(|_| has_gaps) {
                if pair[0].end() == pair[1].start {
                    let (pockets, place) =
                        ([pair[0].pocket, pair[1].pocket], (x, pair[1].start.into()));
                    is_venting |= table.cross(pockets, place, 1, wind);
                }
            }
            touching(&mut self.runs, [before.unwrap_or(0..0), column], |runs, a, b| {
                let (a, b) = (runs[a], runs[b]);
                for y in (a.start.max(b.start)..a.end().min(b.end()))
                    .take_while(|_| a.pocket != b.pocket)
                {
                    is_venting |= table.cross([a.pocket, b.pocket], (x, y.into()), 0, wind);
                }
            });
            had_gaps = has_gaps;
        }
        self.share_out();
        is_venting
    }
}

struct Table<'t>(&'t mut [Pocket]);

impl Table<'_> {
    fn root(&mut self, mut pocket: usize, link: usize) -> usize {
        while self.0[pocket].links[link] as usize != pocket {
            self.0[pocket].links[link] = self.0[self.0[pocket].links[link] as usize].links[link];
            pocket = self.0[pocket].links[link] as usize;
        }
        pocket
    }

    /// Lets gas cross one side of a cell, from the pocket before it on an axis or to that. Returns
    /// whether their pressures still differ.
    fn cross(&mut self, pockets: [u32; 2], place: Place, axis: usize, wind: &mut Wind<'_>) -> bool {
        let pockets = pockets.map(|pocket| pocket as usize);
        if pockets.iter().any(|&pocket| pocket >= self.0.len()) {
            return false;
        }
        let [a, b] = pockets.map(|pocket| self.root(pocket, ROOM));
        self.0[a.max(b)].links[ROOM] = a.min(b) as u32;
        let [a, b] = pockets.map(|pocket| self.root(pocket, GROUP));
        if a == b {
            return false;
        }
        let drop = self.0[a].gas.pressure() - self.0[b].gas.pressure();
        let (from, to) = if drop > 0 { (a, b) } else { (b, a) };
        let speed = CHOKED * (drop.abs().min(CHOKING) << 16).isqrt() / (CHOKING << 16).isqrt();
        let most = self.0[from].gas.density() * i64::from(speed) / i64::from(ONE) + TRICKLE;
        if self.0[from].gas.surplus(&self.0[to].gas) <= most {
            let joined = self.0[a].gas.and(&self.0[b].gas);
            self.0[a.min(b)].gas = joined;
            self.0[a.max(b)].links[GROUP] = a.min(b) as u32;
            return false;
        }
        self.0[from].gas.amount -= most;
        self.0[to].gas.amount += most;
        wind.jet(place, axis, speed * drop.signum());
        true
    }
}
