//! Short cuts for a processor with no vector unit and few registers. Each gives the result of the
//! general code for the cells inside a liquid, which are most.
//!
//! The loops are small and not inlined, so that each has all the registers.

use super::super::cell::{SPARE, heat_of};
use super::super::lanes::Lanes;
use super::super::tag::Tag;
use super::Fluid;
use super::course::{CELL, MAX_DEBT, MAX_SPEED, Pull, course, debt, speed};
use super::fluid::HEAVIEST;
use super::masks::is_awake;

/// Sets the masses of a column. Neighbours are mostly of one element and equally warm.
#[inline(never)]
pub fn weigh<T: Tag>(tags: &[T], words: &[u32], fluids: &[Fluid], masses: &mut [u16]) {
    #[inline(never)]
    fn mass_of<T: Tag>(tag: T, word: u32, fluids: &[Fluid]) -> u16 {
        if is_awake(tag) { fluids[tag.rank()].mass(word) } else { 0 }
    }
    let mut last = (T::AIR, 0, 0);
    for ((&tag, &word), mass) in tags.iter().zip(words).zip(masses) {
        if tag != last.0 || heat_of(word) != last.1 {
            last = (tag, heat_of(word), mass_of(tag, word, fluids));
        }
        *mass = last.2;
    }
}

/// Lets the cells of a column that have a mass [adopt](Pull::adopt) the velocities in their words.
#[inline(never)]
pub fn adopt(pull: &Pull, words: &[u32], masses: &[u16], [xs, ys]: [&mut [i32]; 2]) {
    let mut row = 0;
    while row < words.len() {
        let [downs, sides] = pull.turned([&xs[row..], &ys[row..]]);
        row += match pull.down.sign() {
            1 => agreeing::<1>(&words[row..], downs, sides),
            _ => agreeing::<-1>(&words[row..], downs, sides),
        };
        if masses.get(row).is_some_and(|&mass| mass != 0) {
            [xs[row], ys[row]] = pull.adopt([xs[row], ys[row]], words[row] as i32, -1);
        }
        row += 1;
    }
}

/// How many cells from the first on surely have nothing to adopt.
#[inline(never)]
fn agreeing<const SIGN: i32>(words: &[u32], downs: &[i32], sides: &[i32]) -> usize {
    let cells = words.iter().zip(downs).zip(sides);
    let agrees =
        |word: u32, down: i32, side: i32| Pull::agrees(word, SIGN * speed(down), speed(side));
    cells.take_while(|&((&word, &down), &side)| agrees(word, down, side)).count()
}

/// Takes the marks off the masses of a column, forgives debts, and tells the words of the courses.
#[inline(always)]
pub fn publish<T: Tag>(
    pull: &Pull,
    (tags, words): (&[T], &mut [u32]),
    masses: &mut [u16],
    [xs, ys]: [&mut [i32]; 2],
) {
    forgive(masses, xs);
    forgive(masses, ys);
    let [downs, sides] = pull.turned([&*xs, &*ys]);
    match pull.down.sign() {
        1 => tell::<T, 1>(tags, words, downs, sides),
        _ => tell::<T, -1>(tags, words, downs, sides),
    }
}

#[inline(never)]
fn forgive(masses: &mut [u16], courses: &mut [i32]) {
    for (mass, own) in masses.iter_mut().zip(courses) {
        *mass &= HEAVIEST;
        if *mass == 0 {
            *own = 0;
        } else if debt(*own).within(MAX_DEBT) != debt(*own) {
            *own = course(speed(*own), debt(*own).within(MAX_DEBT));
        }
    }
}

#[inline(never)]
fn tell<T: Tag, const SIGN: i32>(tags: &[T], words: &mut [u32], downs: &[i32], sides: &[i32]) {
    for (((&tag, word), &down), &side) in tags.iter().zip(words).zip(downs).zip(sides) {
        if is_awake(tag) {
            *word = *word & !SPARE | Pull::upright(SIGN).spare([side, down]) as u32;
        }
    }
}

/// How many cells at the end of a column have this tag, or this mass.
#[inline(never)]
pub fn trailing<T: Tag>(tags: &[T], tag: T) -> usize {
    let mut rest = tags;
    while let [others @ .., a, b, c, d] = rest
        && [a, b, c, d].into_iter().all(|&own| own == tag)
    {
        rest = others;
    }
    while let [others @ .., own] = rest
        && *own == tag
    {
        rest = others;
    }
    tags.len() - rest.len()
}

/// A bit for each cell that owes a whole step.
#[inline(never)]
pub fn behind(courses: &[i32]) -> u32 {
    courses.iter().rfold(0, |bits, &course| bits << 1 | u32::from(debt(course).abs() >= CELL))
}

/// The two cells beside a face take its speed, in a full node whose tracks are all open. Each of the
/// faces is given as it is stored.
#[inline(never)]
pub fn carry([near, far]: [i32; 2], &[drag, dither]: &[i32; 2], cells: [&mut i32; 2]) {
    let field = (speed(near) * 3 + speed(far)).shift_round(2);
    for own in cells {
        let kept = (speed(near) + (speed(*own) - debt(near)).shift_round(1)).within(MAX_SPEED);
        let loss = (kept.abs() * drag + dither) >> 10;
        *own = course((kept - loss.signed_as(kept)).within(MAX_SPEED), debt(*own) + field);
    }
}
