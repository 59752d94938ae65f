//! The tuned exchange of heat in one stripe: a column at a time, each pair once, in loops that a
//! vector unit can run. It serves lanes of any width.

use core::ops::Range;

use bytemuck::Pod;

use super::super::cell::{ACTED, Heat, SPARE_BITS, kind};
use super::super::sleep::Bands;
use super::rate;

/// The scratch rows that a stripe needs.
pub const LANE_ROWS: usize = 10;

/// The arithmetic of one width of lane.
pub trait Width: Copy {
    type Lane: Lane;

    /// Fills in the temperatures and conductivities of some cells.
    fn read(
        self,
        tags: &[u8],
        words: &[u32],
        temperatures: &mut [Self::Lane],
        conductivities: &mut [Self::Lane],
    );

    /// The heat that goes from the first cell to the second, and the rate that it is rounded from.
    fn flow(from: [Self::Lane; 2], to: [Self::Lane; 2], dither: Heat) -> [Self::Lane; 2];
}

/// A number that wraps around.
pub trait Lane: Pod + PartialEq + Into<Heat> {
    /// Zero only if both rates are.
    fn either(a: Self, b: Self) -> Self;

    /// Keeps the low bits.
    fn narrow(heat: Heat) -> Self;
}

impl Lane for Heat {
    #[inline(always)]
    fn either(a: Heat, b: Heat) -> Heat {
        a | b
    }

    #[inline(always)]
    fn narrow(heat: Heat) -> Heat {
        heat
    }
}

/// Lanes for any cells.
#[derive(Clone, Copy)]
pub struct Wide;

impl Width for Wide {
    type Lane = Heat;

    #[inline(always)]
    fn read(
        self,
        tags: &[u8],
        words: &[u32],
        temperatures: &mut [Heat],
        conductivities: &mut [Heat],
    ) {
        for ((&tag, &word), (temperature, conductivity)) in
            tags.iter().zip(words).zip(temperatures.iter_mut().zip(conductivities))
        {
            (*temperature, *conductivity) =
                (kind(tag).temperature(word), kind(tag).conductivity.into());
        }
    }

    #[inline(always)]
    fn flow(from: [Heat; 2], to: [Heat; 2], dither: Heat) -> [Heat; 2] {
        let difference = from[0].wrapping_sub(to[0]);
        let rate = rate(difference, from[1].min(to[1]));
        let (amount, sign) = (rate.wrapping_add(dither) >> 4, difference >> 31);
        [(amount ^ sign).wrapping_sub(sign), rate]
    }
}

pub struct Stripe<'s> {
    pub tags: &'s mut [u8],
    pub words: &'s mut [u32],
    /// The column on the left, then the one on the right.
    pub halo: (&'s [u8], &'s [u32]),
    pub stride: usize,
    pub band_bits: u32,
    pub dither: Heat,
}

impl Stripe<'_> {
    /// Its own columns.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.tags.len() / self.stride
    }

    /// Some rows of a column. Its own are 1 to `width`, between those of the halo.
    #[inline(always)]
    pub fn column(&self, column: usize, rows: &Range<usize>) -> (&[u8], &[u32]) {
        let ((tags, words), top) = match column {
            0 => (self.halo, 0),
            _ if column * self.stride > self.tags.len() => (self.halo, self.stride),
            _ => ((&*self.tags, &*self.words), (column - 1) * self.stride),
        };
        (&tags[top..][rows.clone()], &words[top..][rows.clone()])
    }

    /// The bands that some rows lie in.
    pub fn bands(&self, rows: &Range<usize>) -> Bands {
        let last = (rows.end - 1) >> self.band_bits;
        Bands::MAX << (rows.start >> self.band_bits) & Bands::MAX >> (31 - last)
    }

    /// Exchanges heat within some rows, and returns the bands in which any flows.
    #[inline(always)]
    pub fn conduct<W: Width>(
        &mut self,
        width: W,
        rows: &Range<usize>,
        lanes: &mut [Heat],
    ) -> Bands {
        // Each scratch row has an entry before and after the cells, which conducts nothing.
        let len = rows.len();
        let mut lanes = scratch_rows(bytemuck::cast_slice_mut::<Heat, W::Lane>(lanes), len + 2);
        let [
            mut heat,
            mut conductivity,
            mut next_heat,
            mut next_conductivity,
            down,
            up_right,
            right,
            down_right,
            owed,
            rates,
        ] = core::array::from_fn(|_| lanes.next().unwrap_or_default());
        for column in 0..self.width() + 2 {
            core::mem::swap(&mut heat, &mut next_heat);
            core::mem::swap(&mut conductivity, &mut next_conductivity);
            let (tags, words) = self.column(column, rows);
            width.read(tags, words, &mut next_heat[1..=len], &mut next_conductivity[1..=len]);
            if column == 0 {
                continue;
            }
            flows::<W>(
                heat,
                conductivity,
                next_heat,
                next_conductivity,
                self.dither,
                down,
                up_right,
                right,
                down_right,
                rates,
            );
            // This column's temperatures are not needed again.
            balance::<W>(&mut heat[1..=len], owed, down, up_right, right, down_right);
            if column > 1 {
                let top = (column - 2) * self.stride + rows.start;
                for (word, &gained) in self.words[top..][..len].iter_mut().zip(&heat[1..]) {
                    *word = word.wrapping_add_signed(gained.into() << SPARE_BITS);
                }
                self.tags[top..][..len].iter_mut().for_each(|tag| *tag &= !ACTED);
            }
        }
        let mut flowing = 0;
        for (row, &rate) in rows.clone().zip(&rates[1..]) {
            flowing |= Bands::from(rate != W::Lane::narrow(0)) << (row >> self.band_bits);
        }
        flowing
    }
}

/// Zeroed rows of `len` lanes. Where there is room, each has its second lane at the start of a
/// cache line, and no two are a multiple of 4096 bytes apart, which would stall loads.
#[inline(always)]
fn scratch_rows<T: Pod>(lanes: &mut [T], len: usize) -> impl Iterator<Item = &mut [T]> {
    let line = 64 / size_of::<T>();
    let (skip, pitch) =
        (lanes[1..].as_ptr().align_offset(64), len.next_multiple_of(line) + 2 * line);
    let fits = skip < line && skip + LANE_ROWS * pitch <= lanes.len();
    let (skip, pitch) = if fits { (skip, pitch) } else { (0, len) };
    lanes[skip..].chunks_exact_mut(pitch).map(move |row| {
        row[..len].fill(T::zeroed());
        &mut row[..len]
    })
}

/// What each cell of a column gives to its four neighbours below and on the right.
#[inline(always)]
#[allow(clippy::too_many_arguments, reason = "as arguments, the rows are known not to overlap")]
fn flows<W: Width>(
    heat: &[W::Lane],
    conductivity: &[W::Lane],
    next_heat: &[W::Lane],
    next_conductivity: &[W::Lane],
    dither: Heat,
    down: &mut [W::Lane],
    up_right: &mut [W::Lane],
    right: &mut [W::Lane],
    down_right: &mut [W::Lane],
    rates: &mut [W::Lane],
) {
    let len = heat.len() - 2;
    let [heat, conductivity, next_heat, next_conductivity] = [
        shifts(heat, len),
        shifts(conductivity, len),
        shifts(next_heat, len),
        shifts(next_conductivity, len),
    ];
    let (down, up_right, right) =
        (&mut down[1..][..len], &mut up_right[1..][..len], &mut right[1..][..len]);
    let (down_right, rates) = (&mut down_right[1..][..len], &mut rates[1..][..len]);
    for row in 0..len {
        let cell = [heat[1][row], conductivity[1][row]];
        let a = W::flow(cell, [heat[2][row], conductivity[2][row]], dither);
        let b = W::flow(cell, [next_heat[0][row], next_conductivity[0][row]], dither);
        let c = W::flow(cell, [next_heat[1][row], next_conductivity[1][row]], dither);
        let d = W::flow(cell, [next_heat[2][row], next_conductivity[2][row]], dither);
        (down[row], up_right[row], right[row], down_right[row]) = (a[0], b[0], c[0], d[0]);
        rates[row] = Lane::either(
            Lane::either(rates[row], a[1]),
            Lane::either(Lane::either(b[1], c[1]), d[1]),
        );
    }
}

/// A scratch row as seen from each cell: the entry above, its own, the one below.
#[inline(always)]
fn shifts<T>(row: &[T], len: usize) -> [&[T]; 3] {
    [&row[..len], &row[1..][..len], &row[2..][..len]]
}

/// What each cell got from the left and from above, less what it gave. `owed` goes from what this
/// column gets from the left to what the next one does.
#[inline(always)]
fn balance<W: Width>(
    gained: &mut [W::Lane],
    owed: &mut [W::Lane],
    down: &[W::Lane],
    up_right: &[W::Lane],
    right: &[W::Lane],
    down_right: &[W::Lane],
) {
    let len = gained.len();
    let [down, up_right, right, down_right] =
        [shifts(down, len), shifts(up_right, len), shifts(right, len), shifts(down_right, len)];
    let owed = &mut owed[1..][..len];
    for row in 0..len {
        let got = owed[row].into().wrapping_add(down[0][row].into());
        let gave = sum::<W>(up_right[1][row], right[1][row], down_right[1][row])
            .wrapping_add(down[1][row].into());
        gained[row] = Lane::narrow(got.wrapping_sub(gave));
        owed[row] = Lane::narrow(sum::<W>(up_right[2][row], right[1][row], down_right[0][row]));
    }
}

#[inline(always)]
fn sum<W: Width>(a: W::Lane, b: W::Lane, c: W::Lane) -> Heat {
    a.into().wrapping_add(b.into()).wrapping_add(c.into())
}
