//! Undo and redo. An edit is all the commands of one gesture, and undoing it goes back in time.

use std::collections::VecDeque;

use siltbox_core::World;
use siltbox_core::play::SeatId;

use super::checkpoints::Moment;
use super::timeline::{Branch, Timeline};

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
    /// By seat, whether the gesture of its last edit is still going on.
    open: u32,
}

impl Edits {
    /// Notes that the controls acted: from which moment, if they issued commands, and whether they
    /// are in the middle of a gesture now.
    pub fn note(&mut self, issued: Option<Moment>, busy: bool, seat: SeatId) {
        let bit = 1 << seat.number();
        if let Some(before) = issued {
            self.undone.clear();
            if self.open & bit == 0 {
                self.done.drain(..self.done.len().saturating_sub(DEPTH - 1));
                self.done.push_back(before);
            }
        }
        match (busy, issued) {
            (false, _) => self.open &= !bit,
            (true, Some(_)) => self.open |= bit,
            (true, None) => {}
        }
    }

    /// Forgets the edits that a rewind to `head` took back.
    pub fn rewound(&mut self, head: Moment) {
        self.done.retain(|&edit| edit < head);
        self.undone.clear();
        self.open = 0;
    }

    /// The moment to go back to. What comes after it is kept for a redo.
    pub fn undo(&mut self, timeline: &Timeline, world: &World<'_>) -> Option<Moment> {
        let edit = self.done.pop_back().filter(|&edit| edit >= timeline.first())?;
        let room = timeline.budget().checkpoints / REDO_SHARE;
        self.undone.push_back(timeline.branch(edit, world));
        while self.undone.len() > 1 && self.undone.iter().map(Branch::bytes).sum::<usize>() > room {
            self.undone.pop_front();
        }
        self.open = 0;
        Some(edit)
    }

    /// What the last undo cut off.
    pub fn redo(&mut self, timeline: &Timeline) -> Option<Branch> {
        let branch = self.undone.pop_back().filter(|branch| branch.root() >= timeline.first())?;
        self.done.push_back(branch.root());
        Some(branch)
    }
}
