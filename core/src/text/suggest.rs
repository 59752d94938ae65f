//! What someone who typed an unknown word may have meant.

use super::Found;
use crate::Error;

/// No name is longer, so the rest of a word cannot bring it closer to one.
const LONGEST: usize = 24;

/// The error for a `word` that is none of `names`.
pub fn unknown(what: &str, word: &str, names: &mut dyn Iterator<Item = &'static str>) -> Error {
    let mut list: heapless::String<96> = heapless::String::new();
    let mut nearest = (usize::MAX, "");
    for name in names {
        nearest = nearest.min((distance(word, name), name));
        let parts = match list.len() {
            0 => ["", name],
            _ if list.ends_with('.') => continue,
            len if len + name.len() > 88 => [", ", "..."],
            _ => [", ", name],
        };
        // The margin above leaves room for both.
        let _ = parts.into_iter().try_for_each(|part| list.push_str(part));
    }
    let (edits, name) = nearest;
    if edits <= name.len().div_ceil(3) {
        error!(Syntax, "unknown {what} {}; did you mean `{name}`?", Found(word))
    } else {
        error!(Syntax, "unknown {what} {}; try {list}", Found(word))
    }
}

/// The fewest letters added, dropped, replaced or swapped, whatever their case.
fn distance(word: &str, name: &str) -> usize {
    let (word, name) = (&word.as_bytes()[..word.len().min(LONGEST)], name.as_bytes());
    let same = |typed: usize, meant: usize| word[typed].eq_ignore_ascii_case(&name[meant]);
    let mut last: [u8; LONGEST + 1] = core::array::from_fn(|index| index as u8);
    let mut before_last = last;
    for meant in 0..name.len() {
        let mut row = [last[0] + 1; LONGEST + 1];
        for typed in 0..word.len() {
            let mut edits = (last[typed] + u8::from(!same(typed, meant))).min(last[typed + 1] + 1);
            if typed > 0 && meant > 0 && same(typed, meant - 1) && same(typed - 1, meant) {
                edits = edits.min(before_last[typed - 1] + 1);
            }
            row[typed + 1] = edits.min(row[typed] + 1);
        }
        (before_last, last) = (last, row);
    }
    last[word.len()].into()
}
