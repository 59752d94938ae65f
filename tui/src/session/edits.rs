//! Undo and redo. An edit is all the commands of one gesture, and undoing it goes back in time.

use std::collections::VecDeque;

use siltbox_core::World;

use super::timeline::{Branch, Moment, Timeline};

/// The edits that can be undone.
const DEPTH: usize = 10_000;

/// What redo keeps, as a share of the memory for checkpoints.
const REDO_SHARE: usize = 4;

#[derive(Default)]
pub struct Edits {
    /// The moment before each edit, the latest last.
    done: VecDeque<Moment>,
    /// What each undo cut off, the latest last.
    undone: VecDeque<Branch>,
    /// Whether the last edit's gesture is still going on.
    open: bool,
}

impl Edits {
    /// Notes that the controls acted: from which moment, if they issued commands, and whether they
    /// are in the middle of a gesture now.
    pub fn note(&mut self, issued: Option<Moment>, busy: bool) {
        if let Some(before) = issued {
            self.undone.clear();
            if !self.open {
                self.done.drain(..self.done.len().saturating_sub(DEPTH - 1));
                self.done.push_back(before);
            }
        }
        self.open = busy && (self.open || issued.is_some());
    }

    /// Forgets the edits that a rewind to `head` took back.
    pub fn rewound(&mut self, head: Moment) {
        self.done.retain(|&edit| edit < head);
        self.undone.clear();
        self.open = false;
    }

    /// The moment to go back to. What comes after it is kept for a redo.
    pub fn undo(&mut self, timeline: &Timeline, world: &World<'_>) -> Option<Moment> {
        let edit = self.done.pop_back().filter(|&edit| edit >= timeline.first())?;
        let room = timeline.budget().checkpoints / REDO_SHARE;
        self.undone.push_back(timeline.branch(edit, world));
        while self.undone.len() > 1 && self.undone.iter().map(Branch::bytes).sum::<usize>() > room {
            self.undone.pop_front();
        }
        self.open = false;
        Some(edit)
    }

    /// What the last undo cut off.
    pub fn redo(&mut self, timeline: &Timeline) -> Option<Branch> {
        let branch = self.undone.pop_back().filter(|branch| branch.root() >= timeline.first())?;
        self.done.push_back(branch.root());
        Some(branch)
    }
}
