//! A world's own `element` and `reaction` lines, and the table that they and the built-in ones make.
//!
//! The lines are kept as text, which snapshots hold. New ones wait until every name in them is
//! known, and then all are compiled anew. Until then the world goes on with the table that it has.

use bytemuck::Zeroable;

use core::fmt::{self, Write};

use super::elements::language::{self, Definition, MOST_DECLARED, MOST_REACTIONS, Room};
use super::elements::reaction::Reaction;
use super::elements::{ElementId, Elements, Label, Properties};
#[cfg(feature = "flow")]
use super::table::Fluid;
#[cfg(feature = "simd")]
use super::table::Lookups;
use super::table::{self, Kind, Table, Tables, WideTable};
use super::tag::Tag;
use super::version::{Rulebook, Rules, Rules2};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, List, words_for};
use crate::text::Words;
use crate::{Capacity, Error, Size, Storage};

const BUILT_IN: Elements<'static> = Elements::RULES_2;
static TABLES: Tables<RANKS> = Tables::new::<u16>(BUILT_IN);
const RANKS: usize = u16::RANKS;

/// The most lines that can be in force, and as many again can wait.
pub(crate) const MOST_LINES: usize = Elements::MOST - BUILT_IN.rows.len() + MOST_DECLARED;

/// What borrowed storage sets aside for each line: rows of reactions, and bytes. A line is no longer.
const REACTIONS_A_LINE: usize = 14;
const LONGEST_LINE: usize = 400;

pub(crate) struct Definitions<'a> {
    /// Each line as a [`Definition`] prints, with its end.
    text: List<'a, u8>,
    /// So many bytes of it are in force. The lines after those wait.
    in_force: usize,
    /// Where each waiting line is in its script. It is not state.
    numbers: List<'a, u32>,
    /// After `redefine`: how many more lines are to come. They then replace all before.
    awaited: Option<u16>,
    /// The numbers of rows and of reactions, unless the built-in table is the world's.
    counts: Option<(usize, usize)>,
    rows: Buffer<'a, Properties>,
    reactions: Buffer<'a, Reaction>,
    labels: Buffer<'a, Label>,
    kinds: Buffer<'a, Kind>,
    tags: Buffer<'a, u16>,
    #[cfg(feature = "simd")]
    lookups: Buffer<'a, Lookups>,
    #[cfg(feature = "flow")]
    fluids: Buffer<'a, Fluid>,
}

/// What the cells need after a new table has come into force.
pub(crate) struct Renumbering {
    /// The old id of each old rank, and the new id of each old one, or none if it is gone.
    pub ids: [ElementId; RANKS],
    pub successors: [ElementId; Elements::MOST],
}

/// The lengths of the buffers for so many lines.
struct Lengths {
    labels: usize,
    rows: usize,
    reactions: usize,
    ranks: usize,
}

impl Lengths {
    const fn new(lines: usize) -> Self {
        const fn least(a: usize, b: usize) -> usize {
            if a < b { a } else { b }
        }
        let (labels, any) = (least(lines, Elements::MOST - BUILT_IN.rows.len()), least(lines, 1));
        let reactions = any * BUILT_IN.reactions.len() + lines.saturating_mul(REACTIONS_A_LINE);
        Self {
            labels,
            rows: any * BUILT_IN.rows.len() + labels,
            reactions: least(reactions, MOST_REACTIONS + MOST_DECLARED),
            ranks: any * RANKS,
        }
    }
}

fn text_of(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

impl<'a> Definitions<'a> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        let (lines, lengths) = (capacity.definitions, Lengths::new(capacity.definitions));
        let words = words_for::<u8>(lines.saturating_mul(LONGEST_LINE))
            + words_for::<u32>(lines)
            + words_for::<Properties>(lengths.rows)
            + words_for::<Reaction>(lengths.reactions)
            + words_for::<Label>(lengths.labels)
            + words_for::<Kind>(lengths.ranks)
            + words_for::<u16>(lengths.ranks);
        #[cfg(feature = "simd")]
        let words = words + words_for::<Lookups>(lengths.ranks / RANKS);
        #[cfg(feature = "flow")]
        let words = words + words_for::<Fluid>(lengths.ranks);
        words
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let lines = storage.capacity().definitions;
        let lengths = Lengths::new(lines);
        Ok(Self {
            text: storage.list(lines.saturating_mul(LONGEST_LINE))?,
            in_force: 0,
            numbers: storage.list(lines)?,
            awaited: None,
            counts: None,
            rows: storage.take_checked(lengths.rows)?,
            reactions: storage.take_checked(lengths.reactions)?,
            labels: storage.take(lengths.labels)?,
            kinds: storage.take_checked(lengths.ranks)?,
            tags: storage.take(lengths.ranks)?,
            #[cfg(feature = "simd")]
            lookups: storage.take(lengths.ranks / RANKS)?,
            #[cfg(feature = "flow")]
            fluids: storage.take(lengths.ranks)?,
        })
    }

    /// On the heap, makes room for all that a world can have. Borrowed storage keeps what it has.
    fn reserve(&mut self) -> Result<(), Error> {
        if self
            .kinds
            .grow_with(RANKS, *TABLES.lend(BUILT_IN).kinds.first().expect("air"), "")
            .is_err()
        {
            return Err(error!(Full, "the storage has no room for elements of the world's own"));
        }
        self.tags.grow_to(RANKS, "elements")?;
        #[cfg(feature = "simd")]
        self.lookups.grow_to(1, "tables")?;
        #[cfg(feature = "flow")]
        self.fluids.grow_to(RANKS, "elements")?;
        if self.rows.is_empty() {
            let most = Lengths::new(MOST_LINES);
            self.labels.grow_with(most.labels, Label::zeroed(), "elements")?;
            self.reactions.grow_with(most.reactions, BUILT_IN.reactions[0], "reactions")?;
            self.rows.grow_with(most.rows, BUILT_IN.rows[0], "elements")?;
        }
        Ok(())
    }

    /// The lines that are in force.
    pub fn lines(&self) -> &str {
        text_of(&self.text[..self.in_force])
    }

    /// Where the lines start that will be in force next.
    fn start(&self) -> usize {
        if self.awaited.is_some() { self.in_force } else { 0 }
    }

    fn candidate(&self) -> &str {
        text_of(&self.text[self.start()..])
    }

    /// Moves an error from a line of the candidate to that of the script, if that is known.
    fn placed(&self, error: Error) -> Error {
        let earlier = text_of(&self.text[self.start()..self.in_force]).lines().count();
        let waiting = error.line().and_then(|line| (line as usize).checked_sub(earlier + 1));
        match waiting.and_then(|nth| self.numbers.get(nth)) {
            Some(&number @ 1..) => error.on_line(number),
            _ => error.unplaced(),
        }
    }

    /// Refuses to go on while lines wait.
    pub fn check_whole(&self) -> Result<(), Error> {
        match self.awaited {
            None if self.in_force == self.text.len() => Ok(()),
            Some(more @ 1..) => Err(error!(Syntax, "`redefine` waits for {more} more definitions")),
            _ => language::check_names(&BUILT_IN, self.candidate())
                .map_err(|error| self.placed(error)),
        }
    }

    /// Forgets the lines that wait, and lets the next so many replace all others.
    pub fn redefine(&mut self, lines: u16) -> Result<Option<Renumbering>, Error> {
        self.text.truncate(self.in_force);
        self.numbers.truncate(0);
        self.awaited = Some(lines);
        self.commit()
    }

    /// Takes in a line of a script, which has that number there.
    pub fn add(&mut self, line: Definition<'_>, number: u32) -> Result<Option<Renumbering>, Error> {
        let before = (self.text.len(), self.numbers.len(), self.awaited);
        let added = self.append(line, number).and_then(|()| self.commit());
        if added.is_err() {
            self.text.truncate(before.0);
            self.numbers.truncate(before.1);
            self.awaited = before.2;
        }
        added
    }

    fn append(&mut self, line: Definition<'_>, number: u32) -> Result<(), Error> {
        self.reserve()?;
        let mut printed = heapless::String::<LONGEST_LINE>::new();
        writeln!(printed, "{line}").map_err(|fmt::Error| {
            error!(Full, "a definition can have {LONGEST_LINE} bytes besides its comment")
        })?;
        self.awaited = self.awaited.map(|more| more.saturating_sub(1));
        let is_reaction = printed.starts_with(Definition::VERBS[1]);
        if is_reaction && self.candidate().split_inclusive('\n').any(|old| printed == old) {
            return Ok(());
        } else if self.numbers.len() == MOST_LINES {
            return Err(error!(Full, "too many: {MOST_LINES} definitions wait for a name already"));
        }
        self.numbers.push(number, "definitions")?;
        self.text.reserve(printed.len(), "bytes of definitions")?;
        printed.bytes().try_for_each(|byte| self.text.push(byte, "bytes of definitions"))
    }

    /// Puts the waiting lines into force, unless they have to wait on. A fault changes nothing.
    fn commit(&mut self) -> Result<Option<Renumbering>, Error> {
        if self.check_whole().is_err() || self.awaited.is_none() && self.numbers.is_empty() {
            return Ok(None);
        }
        let renumbering = self.renumbering();
        if let Err(error) = self.compile(self.start()..self.text.len()) {
            let error = self.placed(error);
            return self.compile(0..self.in_force).and(Err(error));
        }
        let len = self.text.len();
        self.drop_replaced();
        (self.in_force, self.awaited) = (self.text.len(), None);
        self.numbers.truncate(0);
        if self.in_force != len {
            self.compile(0..self.in_force)?;
        }
        self.make_table();
        Ok(Some(renumbering))
    }

    /// From the table in force to that of the candidate.
    fn renumbering(&self) -> Renumbering {
        let (table, first) = (self.wide(), BUILT_IN.rows.len());
        let mut successors =
            core::array::from_fn(
                |id| if id < first { ElementId(id as u8) } else { ElementId::NONE },
            );
        for (new, (_, definition)) in
            (first..Elements::MOST).zip(language::in_force(self.candidate()))
        {
            let is_it = |&id: &ElementId| Some(table.elements.name(id)) == definition.name();
            if let Some(old) = table.elements.ids().skip(first).find(is_it) {
                successors[usize::from(old.0)] = ElementId(new as u8);
            }
        }
        Renumbering { ids: core::array::from_fn(|rank| table.kinds[rank].element), successors }
    }

    /// Keeps of the text only those of the candidate's lines that no later one replaces.
    fn drop_replaced(&mut self) {
        let (mut kept, mut start) = (0, self.start());
        while let Some(line) = text_of(&self.text[start..]).split_inclusive('\n').next() {
            let mut names = Definition::all(text_of(&self.text[start..])).map(|line| line.1.name());
            let is_replaced =
                names.next().flatten().is_some_and(|own| names.any(|later| later == Some(own)));
            let end = start + line.len();
            drop(names);
            if !is_replaced {
                self.text.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        self.text.truncate(kept);
    }

    fn compile(&mut self, text: core::ops::Range<usize>) -> Result<(), Error> {
        let Self { rows, reactions, labels, .. } = self;
        self.counts = match text_of(&self.text[text]) {
            "" => None,
            text => Some(language::compile(&BUILT_IN, text, Room { rows, reactions, labels })?),
        };
        Ok(())
    }

    fn make_table(&mut self) {
        let Some((rows, reactions)) = self.counts else { return };
        let elements = Elements {
            rows: &self.rows[..rows],
            reactions: &self.reactions[..reactions],
            ..BUILT_IN
        };
        let _bounds = table::fill::<u16>(&elements, &mut self.kinds, &mut self.tags);
        #[cfg(feature = "simd")]
        {
            self.lookups[0] = Lookups::new(&self.kinds, rows, _bounds);
        }
        #[cfg(feature = "flow")]
        Fluid::fill(&elements, &self.kinds, &mut self.fluids);
    }

    #[inline(always)]
    fn wide(&self) -> WideTable<'_> {
        let built_in = TABLES.lend(BUILT_IN);
        let Some((rows, reactions)) = self.counts else { return built_in };
        // Nothing here can fail, so that what a caller does not read costs it nothing.
        WideTable {
            kinds: self.kinds.as_array().unwrap_or(built_in.kinds),
            tags: self.tags.as_array().unwrap_or(built_in.tags),
            #[cfg(feature = "simd")]
            lookups: self.lookups.first().unwrap_or(built_in.lookups),
            #[cfg(feature = "flow")]
            fluids: self.fluids.as_array().unwrap_or(built_in.fluids),
            elements: Elements {
                rows: self.rows.get(..rows).unwrap_or_default(),
                reactions: self.reactions.get(..reactions).unwrap_or_default(),
                labels: &self.labels,
                text: &self.text,
                ..BUILT_IN
            },
        }
    }

    /// Takes in so many lines of a snapshot as a script would.
    fn read_lines(&mut self, source: &mut Source<'_>, lines: u16) -> Result<(), Error> {
        for _ in 0..lines {
            let mut bytes = [0; LONGEST_LINE];
            let len = source.checked("definition", |&len: &u32| len as usize <= LONGEST_LINE)?;
            for byte in &mut bytes[..len as usize] {
                *byte = source.get()?;
            }
            let mut words = Words::new(text_of(&bytes[..len as usize]), Size::default());
            (words.keyword("command", Definition::VERBS))
                .and_then(|verb| Definition::parse(verb, &mut words))
                .and_then(|line| self.add(line, 0))
                .map_err(|error| match error.kind() {
                    crate::ErrorKind::Full => error,
                    _ => error!(Damaged, "the snapshot holds an impossible definition"),
                })?;
        }
        Ok(())
    }
}

fn write_lines(sink: &mut Sink<'_>, text: &[u8]) {
    sink.put(text_of(text).lines().count() as u16);
    text_of(text).lines().for_each(|line| sink.list(line.as_bytes()));
}

impl Rules for Definitions<'_> {
    type Tag = u16;

    const IS_NEWER: bool = true;

    #[inline(always)]
    fn table(&self) -> Table<'_> {
        self.wide().table()
    }
}

impl Rulebook for Definitions<'_> {
    type Lent<'t>
        = Rules2<'t>
    where
        Self: 't;

    #[inline(always)]
    fn lend(&self) -> Rules2<'_> {
        Rules2(self.wide())
    }

    /// The hash has the digest in place of the lines in force, so that their looks are no part of it.
    fn save(&self, sink: &mut Sink<'_>) {
        let (in_force, waiting) = self.text.split_at(self.in_force);
        sink.unhashed(|sink| write_lines(sink, in_force));
        sink.put(self.elements().digest());
        sink.put(self.awaited);
        write_lines(sink, waiting);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let lines = source.get()?;
        self.redefine(lines)?;
        self.read_lines(source, lines)?;
        if source.get::<u64>()? != self.elements().digest() || self.check_whole().is_err() {
            return Err(error!(Damaged, "the snapshot was made with other elements than these"));
        }
        let (awaited, lines): (Option<u16>, u16) = (source.get()?, source.get()?);
        self.awaited = awaited.map(|more| more.saturating_add(lines));
        self.read_lines(source, lines)
    }
}
