//! An edit as the line of script that it stands for, built on the stack.

use core::fmt::{self, Display, Write};
use core::marker::PhantomData;

use fixed::traits::ToFixed;
use fixed::types::I32F32;

use crate::math::Decimal;
use crate::{Error, Journal, Rgb, World};

/// In bytes. A beam with all of its options, each of nine decimals, takes under 300.
const LONGEST: usize = 384;

/// An edit that is not made yet. `K` is its [kind](super::kind), which decides its options.
#[must_use = "an edit does nothing until it is applied"]
pub struct Edit<'e, 'w, K = ()> {
    pub(super) world: &'e mut World<'w>,
    journal: &'e mut dyn Journal,
    text: heapless::String<LONGEST>,
    /// The first argument that no script could hold.
    fault: Option<&'static str>,
    kind: PhantomData<K>,
}

impl<K> fmt::Debug for Edit<'_, '_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Edit").field(&self.text.trim_start()).finish()
    }
}

impl<'e, 'w, K> Edit<'e, 'w, K> {
    pub(super) fn new(world: &'e mut World<'w>, journal: &'e mut dyn Journal) -> Self {
        Self { world, journal, text: heapless::String::new(), fault: None, kind: PhantomData }
    }

    fn refused(mut self, cause: &'static str) -> Self {
        self.fault = self.fault.or(Some(cause));
        self
    }

    /// Adds words of the library's own.
    pub(super) fn words(mut self, words: impl Display) -> Self {
        match write!(self.text, " {words}") {
            Ok(()) => self,
            Err(_) => self.refused("an edit may take at most 384 bytes as a line of script"),
        }
    }

    pub(super) fn number(self, number: impl ToFixed) -> Self {
        let Some(number) = number.checked_to_fixed::<I32F32>() else {
            return self.refused("an edit's numbers must lie within 2 billion of zero");
        };
        let billionths = (i128::from(number.to_bits()) * 1_000_000_000 + (1 << 31)) >> 32;
        self.words(Decimal::from_billionths(billionths as i64))
    }

    pub(super) fn pair(self, (x, y): (impl ToFixed, impl ToFixed)) -> Self {
        self.number(x).number(y)
    }

    /// Adds a caller's word, which must not become two, or a comment.
    pub(super) fn name(self, name: impl AsRef<str>) -> Self {
        let name = name.as_ref();
        match !name.is_empty()
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
        {
            true => self.words(name),
            false => self.refused("a name is one word of letters, digits and hyphens"),
        }
    }

    pub(super) fn rgb(self, color: Rgb) -> Self {
        self.words(color)
    }

    pub(super) fn switch(self, is_on: bool) -> Self {
        self.words(if is_on { "on" } else { "off" })
    }

    pub(super) fn issue(self) -> Result<(), Error> {
        match self.fault {
            Some(cause) => Err(error!(Invalid, "{cause}")),
            None => self.world.execute(&self.text, self.journal).map(drop),
        }
    }
}
