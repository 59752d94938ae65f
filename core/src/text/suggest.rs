//! What someone who typed an unknown word may have meant.

use super::Found;
use crate::Error;

/// No name is longer, so the rest of a word cannot bring it closer to one.
const LONGEST: usize = 24;

/// The room for a list of names, in bytes: what a message has left after the word.
const LIST: usize = 92;

type Names<'i, 'n> = dyn Iterator<Item = &'n str> + 'i;

/// The error for a `word` that is none of `names`, if a third of one's letters or fewer differ.
pub(super) fn slip(what: &str, word: &str, names: &mut Names<'_, '_>) -> Option<Error> {
    let (edits, name) = names.map(|name| (distance(word, name), name)).min()?;
    (edits <= name.len().div_ceil(3))
        .then(|| error!(Syntax, "unknown {what} {}; did you mean `{name}`?", Found(word)))
}

/// The error for a `word` that is like none of `names`. It lists as many as fit.
pub(super) fn list(what: &str, word: &str, names: &mut Names<'_, '_>) -> Error {
    let (mut list, mut more) = (heapless::String::<LIST>::new(), "");
    for name in names {
        let comma = if list.is_empty() { "" } else { ", " };
        if list.len() + comma.len() + name.len() + ", ...".len() > LIST {
            more = ", ...";
            break;
        }
        // There is room for both.
        let _ = list.push_str(comma).and(list.push_str(name));
    }
    error!(Syntax, "unknown {what} {}; try {list}{more}", Found(word))
}

/// The fewest letters added, dropped, replaced or swapped, whatever their case.
pub(super) fn distance(word: &str, name: &str) -> usize {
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
