//! The outline of the dungeon scene: empty so far.

use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, words_for};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage};

/// The state of the dungeon scene.
pub struct Dungeon<'a>(Buffer<'a, u8>);

impl Dungeon<'_> {
    pub(crate) const fn storage_words(_: Size, _: &Capacity) -> usize {
        words_for::<u8>(1)
    }
}

impl<'a> Scene<'a> for Dungeon<'a> {
    type Command<'t> = &'static str;

    const ABOUT: About = About {
        summary: "dungeon",
        rules: 1,
        size: Size::new(160, 90),
        max_side: 8192,
        fit: |screen| screen,
        verbs: &["clear"],
        includes: &[],
        facts: &[],
        presets: presets!("dungeon": "empty"),
    };

    fn new(_: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        storage.take(1).map(Self)
    }

    fn parse<'t>(_: &str, _: &mut Words<'t>) -> Result<Self::Command<'t>, Error> {
        Ok("clear")
    }

    fn apply(&mut self, _: &Self::Command<'_>, _: u64) -> Result<(), Error> {
        Ok(())
    }

    fn expect(&self, _: &str, words: &mut Words<'_>) -> Result<(), Error> {
        words.finish()
    }

    fn tick(&mut self, _: u64, _: &Machine<'_>) {}

    fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.0[0]);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        source.get().map(|value| self.0[0] = value)
    }
}
