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

/// Levenshtein's distance, whatever the letter case.
fn distance(word: &str, name: &str) -> usize {
    let word = &word.as_bytes()[..word.len().min(LONGEST)];
    let mut row: [u8; LONGEST + 1] = core::array::from_fn(|index| index as u8);
    for letter in name.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, typed) in word.iter().enumerate() {
            let replaced = diagonal + u8::from(!typed.eq_ignore_ascii_case(&letter));
            diagonal = row[index + 1];
            row[index + 1] = replaced.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[word.len()].into()
}
