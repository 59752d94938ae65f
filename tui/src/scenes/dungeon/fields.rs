//! The values of a level's JSON, read as people write them. A fault is noted with its line and
//! its key, and reading goes on, so that all are listed at once.

use std::cell::RefCell;
use std::fmt::Display;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use siltbox_core::dungeon::{Amount, MAX_NAME};
use siltbox_core::nav::Cell;

use crate::messages::printable;

/// What has been found wrong with a file.
pub struct Notes {
    /// Where each line of the file starts.
    lines: Vec<usize>,
    pub faults: RefCell<Vec<String>>,
    pub warnings: RefCell<Vec<String>>,
}

impl Notes {
    pub fn new(text: &str) -> Self {
        let lines = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1));
        Self { lines: lines.collect(), faults: RefCell::default(), warnings: RefCell::default() }
    }
}

/// Doubles each backslash that starts no escape, as those in `"Models\Slime.fbx"`.
pub fn mend_backslashes(text: String) -> String {
    if !text.contains('\\') {
        return text;
    }
    let (mut mended, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((before, after)) = rest.split_once('\\') {
        let escape = match after.as_bytes() {
            [b'"' | b'\'' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => &after[..1],
            [b'u', a, b, c, d, ..] if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit) => "u",
            _ => "",
        };
        mended.extend([before, "\\", if escape.is_empty() { "\\" } else { escape }]);
        rest = &after[escape.len()..];
    }
    mended + rest
}

/// Whether a name is a key in any letter case, with or without `_` and `-`.
pub fn is_key(name: &str, key: &str) -> bool {
    let letters = name.bytes().filter(|letter| !b"_- ".contains(letter));
    letters
        .map(|letter| letter.to_ascii_lowercase())
        .eq(key.bytes().map(|letter| letter.to_ascii_lowercase()))
}

/// An object of the file, and the way to it.
pub struct Fields<'f> {
    object: &'f Object<'f>,
    notes: &'f Notes,
    /// Such as `floors[0].monsters[2]`.
    path: String,
    /// Whether its faults are only warnings, and what they are about is left out.
    is_lenient: bool,
}

fn scalar<'v>(value: &'v Value<'_>) -> Option<&'v str> {
    match value {
        Value::StringLit(text) => Some(&text.value),
        Value::NumberLit(number) => Some(number.value),
        _ => None,
    }
}

fn shown(value: &Value<'_>) -> String {
    match value {
        Value::Object(_) => "an object".into(),
        Value::Array(list) => format!("a list of {}", list.elements.len()),
        Value::BooleanLit(flag) => flag.value.to_string(),
        _ => scalar(value).map_or("null".into(), |text| format!("`{text:.40}`")),
    }
}

/// Whether a number is such as `1,000`, which may be one or a thousand.
fn is_grouped(text: &str) -> bool {
    let Some((whole, rest)) = text.trim().split_once(',') else { return false };
    whole.parse().is_ok_and(|whole: i16| (1..1000).contains(&whole.unsigned_abs()))
        && rest.len() == 3
        && rest.bytes().all(|digit| digit.is_ascii_digit())
}

/// A number, perhaps in quotes or with a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|_| !is_grouped(text))
}

impl<'f> Fields<'f> {
    pub fn root(object: &'f Object<'f>, notes: &'f Notes) -> Self {
        Self { object, notes, path: String::new(), is_lenient: false }
    }

    pub fn lenient(&self) -> Self {
        Self { path: self.path.clone(), is_lenient: true, ..*self }
    }

    pub fn strict(self) -> Self {
        Self { is_lenient: false, ..self }
    }

    /// The value of a key. `null` is no value.
    fn get(&self, key: &str) -> Option<&'f Value<'f>> {
        let found =
            self.object.properties.iter().rfind(|property| is_key(property.name.as_str(), key));
        found.map(|property| &property.value).filter(|value| value.as_null_keyword().is_none())
    }

    fn placed(&self, key: &str, message: impl Display) -> String {
        let start = self.get(key).map_or(self.object.start(), Ranged::start);
        let line = self.notes.lines.partition_point(|&first| first <= start);
        let name = self.get("name").and_then(scalar).map(|name| format!(" \"{name:.40}\""));
        let place = match &*self.path {
            "" => String::new(),
            path => format!(", {path}{}", name.unwrap_or_default()),
        };
        printable(&format!("line {line}{place}: {message}"))
    }

    /// Notes a fault on the line of a key, or of the object if it lacks that key.
    pub fn fault(&self, key: &str, message: impl Display) {
        match self.is_lenient {
            true => self.warn(key, format_args!("{message}; it is left out")),
            false => self.notes.faults.borrow_mut().push(self.placed(key, message)),
        }
    }

    pub fn warn(&self, key: &str, message: impl Display) {
        self.notes.warnings.borrow_mut().push(self.placed(key, message));
    }

    /// A value that `read` accepts. `wanted` says what that is.
    fn required<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'f Value<'f>) -> Option<T>,
    ) -> Option<T> {
        let value = self.get(key);
        value.and_then(read).or_else(|| {
            match value {
                Some(value) => {
                    self.fault(key, format!("`{key}` must be {wanted}, not {}", shown(value)));
                }
                None => self.fault(key, format!("`{key}` is missing; it must be {wanted}")),
            }
            None
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The name, as one word of a command.
    pub fn name(&self, otherwise: &str) -> String {
        let given = self.has("name").then(|| self.required("name", "a text", scalar)).flatten();
        // Spaces that cannot be seen would make `expect weapon` fail for no visible reason.
        let name = given.map(str::trim).filter(|name| !name.is_empty()).unwrap_or(otherwise);
        let name = name.replace('\u{a0}', " ");
        if name.chars().count() > MAX_NAME {
            self.warn("name", format!("the name is cut to {MAX_NAME} characters"));
        }
        let name: String = name.chars().take(MAX_NAME).map(siltbox_core::printable).collect();
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\'"))
    }

    /// A path with forward slashes. In `"maps\first.ppm"` nobody means a form feed.
    pub fn path(&self, key: &str) -> Option<String> {
        let text = self.required(key, "the name of a file", scalar)?.trim_matches(' ').to_owned();
        let escapes =
            [('\\', "/"), ('\x08', "/b"), ('\x0c', "/f"), ('\n', "/n"), ('\r', "/r"), ('\t', "/t")];
        Some(escapes.into_iter().fold(text, |text, (escape, meant)| text.replace(escape, meant)))
    }

    /// One of some words, in any letter case.
    pub fn word(&self, key: &str, words: &[&'static str]) -> Option<&'static str> {
        self.required(key, &format!("one of {}", words.join(", ")), |_| self.hint(key, words))
    }

    /// The same, for a key that other programs may use for something else.
    pub fn hint(&self, key: &str, words: &[&'static str]) -> Option<&'static str> {
        let text = scalar(self.get(key)?)?.trim();
        words.iter().copied().find(|word| word.eq_ignore_ascii_case(text))
    }

    /// A number from `least` up. After a fault it is 1, so that the place can still be judged.
    pub fn amount(&self, key: &str, least: f64) -> f64 {
        self.number(key, least).unwrap_or(1.0)
    }

    pub fn number(&self, key: &str, least: f64) -> Option<f64> {
        let range = least..=f64::from(Amount::MAX.0) / 1000.0;
        let wanted = format!("a number from {least} to {}", range.end());
        let read = |value| number(scalar(value)?).filter(|number| range.contains(number));
        if let Some(text) = self.get(key).and_then(scalar).filter(|text| is_grouped(text)) {
            let [whole, decimal] = ["", "."].map(|mark| text.replace(',', mark));
            self.fault(
                key,
                format!("`{key}` is `{text}`, which is ambiguous: write {whole} or {decimal}"),
            );
            return None;
        }
        self.required(key, &wanted, read).map(f64::abs)
    }

    /// A whole number up to `most`, which is 1 if the key is absent.
    pub fn count(&self, key: &str, most: u16) -> Option<u16> {
        let is_count = |number: &f64| number.fract() == 0.0 && (1.0..=most.into()).contains(number);
        let read = |value| number(scalar(value)?).filter(is_count).map(|count| count as u16);
        let wanted = format!("a whole number from 1 to {most}");
        if self.has(key) { self.required(key, &wanted, read) } else { Some(1) }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.required(key, "true or false", |value| match value.as_boolean_lit() {
            Some(flag) => Some(flag.value),
            None => self.hint(key, &["true", "false"]).map(|word| word == "true"),
        })
    }

    pub fn origin(&self) -> Option<Cell> {
        self.cell("origin")
    }

    pub fn cell(&self, key: &str) -> Option<Cell> {
        let [x, y] = self.required(key, "[x, y], two whole numbers", |value| {
            let whole = |value| number(scalar(value)?).filter(|number| number.fract() == 0.0);
            let [x, y] = &value.as_array()?.elements[..] else { return None };
            Some([whole(x)?, whole(y)?].map(|along| along as i64))
        })?;
        let cell = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Cell::new(x, y));
        cell.or_else(|| {
            let what = if key == "origin" { key } else { "cell" };
            self.fault(key, format!("the {what} ({x}, {y}) is outside the map"));
            None
        })
    }

    /// The objects of a list, which may be absent.
    pub fn list(&self, key: &str) -> Vec<Self> {
        let list = self.has(key).then(|| self.required(key, "a list", Value::as_array)).flatten();
        let elements = list.into_iter().flat_map(|list| list.elements.iter().enumerate());
        let fields = elements.filter_map(|(index, element)| {
            let Some(object) = element.as_object() else {
                self.fault(
                    key,
                    format!("`{key}[{index}]` must be an object, not {}", shown(element)),
                );
                return None;
            };
            let path = format!("{}.{key}[{index}]", self.path).trim_start_matches('.').to_owned();
            Some(Self { object, path, ..*self })
        });
        fields.collect()
    }
}
