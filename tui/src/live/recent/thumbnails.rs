//! The thumbnails of a list. One that was not stored is made on another thread once it is in view.

use std::collections::HashMap;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Source;
use crate::live::host::Host;
use crate::live::picture::show_thumbnail;
use crate::messages;
use crate::session::{PlayFolder, Thumbnail};
use crate::task::{self, Task};

#[derive(Default)]
struct Slot {
    whole: Option<Thumbnail>,
    /// Whether there is no more to try.
    is_settled: bool,
}

pub struct Thumbnails {
    folder: Option<PlayFolder>,
    slots: HashMap<Source, Slot>,
    making: Option<(Source, Task<Option<Thumbnail>>)>,
}

impl Thumbnails {
    pub fn new(host: &Host) -> Self {
        let slots = host.parked.games().iter().map(|game| {
            let slot = Slot { whole: game.thumbnail.clone(), is_settled: true };
            (Source::Parked(game.id), slot)
        });
        Self { folder: host.config().plays, slots: slots.collect(), making: None }
    }

    /// Takes a thumbnail that has become ready. Returns whether one has.
    pub fn poll(&mut self) -> bool {
        let Some((source, task)) = self.making.take_if(|(_, task)| task.is_done()) else {
            return false;
        };
        self.slots.insert(source, Slot { whole: task.finish(), is_settled: true });
        true
    }

    pub fn next_poll(&self, now: Instant) -> Option<Instant> {
        self.making.as_ref().map(|_| now + task::POLL)
    }

    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, source: &Source) {
        let slot = self.slots.entry(source.clone()).or_insert_with(|| {
            let whole = match (source, &self.folder) {
                (Source::File(path), Some(folder)) => folder.thumbnail(path),
                _ => None,
            };
            Slot { is_settled: whole.is_some(), whole }
        });
        if let (false, None, Source::File(path)) = (slot.is_settled, &self.making, source) {
            let path = path.clone();
            let make = move || {
                // Nobody has asked to open the file, so what is wrong with it is no news.
                messages::mute_thread();
                Thumbnail::of_file(&path)
            };
            self.making = Some((source.clone(), Task::start(make)));
        }
        show_thumbnail(buffer, area, slot.whole.as_ref());
    }
}
