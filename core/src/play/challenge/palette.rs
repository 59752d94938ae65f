//! The entries of a scene's palette that a challenge allows.

use alloc::string::String;
use alloc::vec::Vec;

use super::super::{Choice, Controls, Hud, OwnChoice};
use super::allows;
use crate::World;
use crate::challenge::Challenge;

/// The ways to apply an element.
const SHAPES: [&str; 3] = ["brush", "line", "box"];

struct Entry {
    /// Its place in the scene's whole palette.
    index: usize,
    /// What `allow` calls it.
    tool: String,
    is_selected: bool,
    /// Whether the sand's brush applies it.
    is_medium: bool,
}

#[derive(Default)]
pub(super) struct Palette(Vec<Entry>);

impl Hud for Palette {
    fn has_room(&self) -> bool {
        false
    }

    fn choice(&mut self, choice: Choice) {
        self.own_choice(OwnChoice { choice, name: choice.name, about: "" });
    }

    fn own_choice(&mut self, OwnChoice { choice, name, .. }: OwnChoice<'_>) {
        let is_medium =
            !["tools", "machines", "particles", "walls", "springs"].contains(&choice.group);
        let tool = match name {
            // Flipping switches is the tool, and painting them is not.
            "switch" => "",
            "hand" if !is_medium => "switch",
            "delete" if !is_medium => "cut",
            name => name,
        };
        self.0.push(Entry {
            index: self.0.len(),
            tool: tool.into(),
            is_selected: choice.selected,
            is_medium,
        });
    }
}

impl Palette {
    pub fn of(controls: &Controls, world: &World<'_>, challenge: &Challenge) -> Self {
        let mut palette = Self::default();
        controls.scene_hud(world, &mut palette);
        let paints =
            palette.0.iter().any(|entry| entry.is_medium && allows(challenge, &entry.tool));
        palette.0.retain(|entry| allows(challenge, &entry.tool) || paints && entry.is_shape());
        palette
    }

    /// Whether it has the entry at a place in the whole palette.
    pub fn has(&self, index: usize) -> bool {
        self.0.iter().any(|entry| entry.index == index)
    }

    /// The place in the whole palette of one of its entries.
    pub fn nth(&self, nth: usize) -> Option<usize> {
        self.0.get(nth).map(|entry| entry.index)
    }

    pub fn entry_of(&self, tool: &str) -> Option<usize> {
        self.0.iter().find(|entry| entry.tool == tool).map(|entry| entry.index)
    }

    /// The places of all but the shapes, and whether each is in hand.
    pub fn tools(&self) -> impl DoubleEndedIterator<Item = (usize, bool)> + Clone {
        let tools = self.0.iter().filter(|entry| !entry.is_shape());
        tools.map(|entry| {
            (entry.index, entry.is_selected && (!entry.is_medium || self.holds_brush()))
        })
    }

    /// The tool after the one in hand, or before it.
    pub fn beside_held(&self, is_after: bool) -> Option<usize> {
        let mut tools = Vec::from_iter(self.tools());
        if !is_after {
            tools.reverse();
        }
        let next = tools.iter().position(|tool| tool.1).map_or(0, |held| held + 1);
        tools.get(next).or(tools.first()).map(|tool| tool.0)
    }

    pub fn has_brush(&self) -> bool {
        self.0.iter().any(Entry::is_shape)
    }

    pub fn holds_brush(&self) -> bool {
        self.0.iter().any(|entry| entry.is_shape() && entry.is_selected)
    }
}

impl Entry {
    fn is_shape(&self) -> bool {
        !self.is_medium && SHAPES.contains(&self.tool.as_str())
    }
}
