//! The language of `element` and `reaction` lines, and how a text of them becomes rows.
//!
//! A text is compiled as a whole, so a name may be used before its definition. What compiles is
//! safe to run: `checks` refuses all that a tick could not cope with. Errors name their line.

mod checks;
mod element_line;
mod inheritance;
mod reaction_line;

use core::fmt::{self, Write};

pub(crate) use element_line::MATTERS;

use super::reaction::Reaction;
use super::{ElementId, Elements, Label, Named, Properties};
use crate::sentence::printable;
use crate::text::{Found, Words};
use crate::{Error, Size};

/// The most `reaction` lines, and the most rows that those and the built-in ones come to.
pub(crate) const MOST_DECLARED: usize = 500;
pub(crate) const MOST_REACTIONS: usize = 3000;

/// The classes of cells that a reaction can name in place of an element.
pub(crate) const CLASSES: [(&str, ElementId); 3] =
    [("loose", ElementId::LOOSE), ("firm", ElementId::FIRM), ("liquid", ElementId::LIQUID)];

/// Gives the id of the element that the next word names.
type Resolve<'r> = &'r mut dyn FnMut(&mut Words<'_>) -> Result<ElementId, Error>;

/// Where rows are put. `reactions` also holds the declared ones while it is filled.
pub(crate) struct Room<'r> {
    pub rows: &'r mut [Properties],
    pub reactions: &'r mut [Reaction],
    pub labels: &'r mut [Label],
}

/// One `element` or `reaction` line whose form is right. It prints with single spaces and in small
/// letters, and without its comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Definition<'t> {
    is_element: bool,
    /// All that follows the verb.
    rest: &'t str,
}

impl<'t> Definition<'t> {
    pub const VERBS: [&'static str; 2] = ["element", "reaction"];

    /// Reads the rest of a line, whatever elements it names.
    pub fn parse(verb: &str, words: &mut Words<'t>) -> Result<Self, Error> {
        let definition = Self { is_element: verb == Self::VERBS[0], rest: words.unread() };
        definition.each_name(&mut |words| name(words).map(|_| ElementId::AIR))?;
        while words.next().is_some() {}
        Ok(definition)
    }

    /// The definitions of a text, with the numbers of their lines.
    pub fn all(text: &'t str) -> impl Iterator<Item = (u32, Self)> + Clone {
        (1..).zip(text.lines()).filter_map(|(number, line)| {
            let (verb, rest) = line.split_once(' ')?;
            let is_element = verb == Self::VERBS[0];
            Self::VERBS.contains(&verb).then_some((number, Self { is_element, rest }))
        })
    }

    fn words(&self) -> Words<'t> {
        Words::new(self.rest, Size::default())
    }

    /// The name of the element that it defines, if it does.
    pub fn name(&self) -> Option<&'t str> {
        self.is_element.then(|| self.rest.trim_start().split(' ').next())?
    }

    /// No name is `about`, so the first such word is the option.
    fn about(&self) -> Option<&'t str> {
        let mut words = self.words();
        core::iter::from_fn(|| words.next()).skip_while(|&word| word != "about").nth(1)
    }

    fn each_name(&self, resolve: Resolve<'_>) -> Result<(), Error> {
        match self.is_element {
            true => element_line::read(&mut self.words(), None, resolve).map(drop),
            false => reaction_line::read(&mut self.words(), resolve).map(drop),
        }
    }
}

impl fmt::Display for Definition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::VERBS[usize::from(!self.is_element)])?;
        let (mut words, mut is_text) = (self.words(), false);
        while let Some(word) = words.next() {
            let quote = if is_text { "\"" } else { "" };
            write!(f, " {quote}")?;
            word.chars().try_for_each(|c| {
                f.write_char(match c {
                    _ if !is_text => c.to_ascii_lowercase(),
                    '"' => '\'',
                    _ if c.is_whitespace() => ' ',
                    _ => printable(c),
                })
            })?;
            f.write_str(quote)?;
            is_text = !is_text && word.eq_ignore_ascii_case("about");
        }
        Ok(())
    }
}

/// The next word, which has to be fit for an element's name.
fn name<'t>(words: &mut Words<'t>) -> Result<&'t str, Error> {
    let word = words.word("element")?;
    let is_plain = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let mut reserved = (CLASSES.iter().map(|class| class.0))
        .chain(reaction_line::WORDS)
        .chain(["about", "or", "same", "none"]);
    if !is_plain || word.len() > Named::LONGEST {
        return Err(error!(
            Syntax,
            "a name starts with a letter, and has up to {} of a to z, 0 to 9, - and _, not {}",
            Named::LONGEST,
            Found(word)
        ));
    } else if reserved.any(|reserved| reserved.eq_ignore_ascii_case(word)) {
        return Err(error!(Syntax, "an element belongs here, and {} cannot be one", Found(word)));
    }
    Ok(word)
}

/// The definitions of elements in a text that no later one replaces.
pub(crate) fn in_force(text: &str) -> impl Iterator<Item = (u32, Definition<'_>)> {
    let mut rest = Definition::all(text).filter(|(_, definition)| definition.is_element);
    core::iter::from_fn(move || {
        loop {
            let (number, definition) = rest.next()?;
            if rest.clone().all(|(_, later)| later.name() != definition.name()) {
                return Some((number, definition));
            }
        }
    })
}

/// Refuses the first name in a text that is neither built in nor defined there.
pub(crate) fn check_names(base: &Elements<'_>, text: &str) -> Result<(), Error> {
    let own = Definition::all(text).filter_map(|(_, definition)| definition.name());
    let names = base.built_in.iter().map(|label| label[0]).chain(own);
    Definition::all(text).try_for_each(|(number, definition)| {
        let resolve: Resolve<'_> = &mut |words| {
            words.choose("element", names.clone(), |name| *name).map(|_| ElementId::AIR)
        };
        definition.each_name(resolve).map_err(|error| error.on_line(number))
    })
}

/// Fills `room` with the elements of `base` and those of a text in which the lines are as a
/// [`Definition`] prints. Returns how many rows and reactions there are.
pub(crate) fn compile(
    base: &Elements<'_>,
    text: &str,
    Room { rows, reactions, labels }: Room<'_>,
) -> Result<(usize, usize), Error> {
    let (first, mut len) = (base.rows.len(), 0);
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        [start as u32, (start + part.len()) as u32]
    };
    for (number, definition) in in_force(text) {
        let (name, room) =
            (definition.name().unwrap_or(text), labels.len().min(rows.len() - first));
        if base.built_in.iter().any(|label| label[0] == name) {
            let error =
                error!(Invalid, "`{name}` is built in: name yours otherwise, `like {name}`");
            return Err(error.on_line(number));
        } else if len == room {
            return Err(too_many("elements of its own", room, first + len == Elements::MOST)
                .on_line(number));
        }
        let about = definition.about().map_or([0; 2], span);
        labels[len] = Label { name: span(name), about, line: span(definition.rest), number };
        len += 1;
    }
    let (rows, labels) = (&mut rows[..first + len], &labels[..len]);
    rows[..first].copy_from_slice(base.rows);

    let names = Elements { rows: &[], labels, text: text.as_bytes(), ..*base };
    let ids = (0..rows.len() as u8).map(ElementId);
    let resolve: Resolve<'_> =
        &mut |words| words.choose("element", ids.clone(), |&id| names.name(id));
    let given = inheritance::read_rows(&names, rows, resolve)?;
    checks::infer(first, rows, &given);
    let elements = Elements { rows, ..names };
    for id in elements.ids().skip(first) {
        checks::element(&elements, id)?;
    }

    let lines = Definition::all(text).filter(|(_, definition)| !definition.is_element);
    let count = lines.clone().count().min(MOST_DECLARED).min(reactions.len());
    let (reactions, declared) = reactions.split_at_mut(reactions.len() - count);
    let mut last = 0;
    for (nth, (number, definition)) in lines.enumerate() {
        let full = || too_many("reactions of its own", count, count == MOST_DECLARED);
        let read = reaction_line::read(&mut definition.words(), resolve)
            .and_then(|line| checks::reaction(&elements, line))
            .and_then(|row| declared.get_mut(nth).map(|slot| *slot = row).ok_or_else(full));
        read.map_err(|error| error.on_line(number))?;
        last = number;
    }
    let last = labels.last().map_or(last, |label| label.number.max(last));
    let reaction_count = inheritance::spread_reactions(&elements, declared, reactions)
        .map_err(|error| error.on_line(last))?;
    Ok((first + len, reaction_count))
}

fn too_many(what: &str, room: usize, is_the_limit: bool) -> Error {
    match is_the_limit {
        true => error!(Full, "too many: a world can have {room} {what}"),
        false => error!(Full, "the storage has room for {room} {what}"),
    }
}

impl Elements<'_> {
    /// Places an error on the line of an element of the world's own.
    fn blame(&self, id: ElementId, error: Error) -> Error {
        match self.label(id) {
            Some(label) => error.on_line(label.number),
            None => error,
        }
    }
}
