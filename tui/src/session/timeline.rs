//! The past of a world: the text of its recording, and checkpoints along it.
//!
//! Any moment is reached by playing the text from the checkpoint before it. Both have a budget of
//! memory: checkpoints thin out, and the oldest text is forgotten.

use super::checkpoints::{Budget, Moment};
use std::fmt::Display;
use std::time::{Duration, Instant};

use siltbox_core::replay::Recorder;
use siltbox_core::{Journal, Machine, Step, World};

use super::checkpoints::{Checkpoint, Checkpoints};

/// A stretch of the past that was cut off, and can be put back.
pub struct Branch {
    root: Moment,
    text: String,
    tip: Checkpoint,
}

impl Branch {
    /// Where it was cut off.
    pub fn root(&self) -> Moment {
        self.root
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.tip.bytes()
    }
}

/// A recording in memory.
pub struct Timeline {
    recorder: Recorder<String>,
    /// The bytes of text before those that the recorder holds.
    forgotten: u64,
    /// The tick at the head.
    ticks: u64,
    checkpoints: Checkpoints,
    /// What it took to get from the last checkpoint to the head.
    work: Duration,
    budget: Budget,
}

impl Journal for Timeline {
    fn command(&mut self, command: &dyn Display) {
        self.recorder.command(command);
    }
}

impl Timeline {
    /// Starts from a recording whose text leads to `world`.
    pub fn new(recorder: Recorder<String>, world: &World<'_>, budget: Budget) -> Self {
        let ticks = world.ticks();
        let start = Moment { tick: ticks, offset: recorder.get_ref().len() as u64, into: 0 };
        let checkpoints = Checkpoints::new(Checkpoint::of(world, start, Duration::ZERO));
        Self { recorder, forgotten: 0, ticks, checkpoints, work: Duration::ZERO, budget }
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The earliest moment that can be reached.
    pub fn first(&self) -> Moment {
        self.checkpoints.first().moment
    }

    /// The latest moment that takes no play to reach.
    pub fn last_checkpoint(&self) -> Moment {
        self.checkpoints.before(self.head()).moment
    }

    /// What it takes to play from the first moment to the head.
    pub fn work(&self) -> Duration {
        self.work + self.checkpoints.work_after(self.first())
    }

    /// The latest moment.
    pub fn head(&self) -> Moment {
        let offset = self.forgotten + self.recorder.get_ref().len() as u64;
        Moment { tick: self.ticks, offset, into: self.recorder.unwritten() }
    }

    /// Whether no text has been forgotten.
    pub fn is_whole(&self) -> bool {
        self.forgotten == 0
    }

    /// Whether it still has the text from a moment on.
    pub fn remembers(&self, moment: Moment) -> bool {
        moment.offset >= self.forgotten
    }

    /// Whether the text is over its budget.
    pub fn is_full(&self) -> bool {
        self.recorder.get_ref().len() > self.budget.text
    }

    /// The text from an offset that is not forgotten.
    pub fn text_from(&self, offset: u64) -> &str {
        &self.recorder.get_ref()[(offset - self.forgotten) as usize..]
    }

    /// Puts the last ticks into the text.
    pub fn flush(&mut self) {
        self.recorder.flush();
    }

    /// Counts the work of commands at the head.
    pub fn spent(&mut self, work: Duration) {
        self.work += work;
    }

    /// Records a tick of the world at the head, which took `work`.
    pub fn ticked(&mut self, world: &World<'_>, work: Duration) {
        self.recorder.ticked(world);
        (self.ticks, self.work) = (world.ticks(), self.work + work);
        if self.checkpoints.is_due(self.work, self.budget) {
            self.mark(world);
        }
    }

    fn mark(&mut self, world: &World<'_>) {
        let checkpoint = Checkpoint::of(world, self.head(), std::mem::take(&mut self.work));
        self.checkpoints.insert(checkpoint, self.budget);
    }

    /// The world at the last checkpoint up to a moment.
    pub fn restore(&self, moment: Moment) -> (Moment, World<'static>) {
        let checkpoint = self.checkpoints.before(moment);
        (checkpoint.moment, checkpoint.world())
    }

    /// Takes `world` from one moment to another, or as near as the timeline reaches.
    pub fn travel(
        &mut self,
        world: &mut World<'static>,
        mut at: Moment,
        to: Moment,
        machine: &Machine<'_>,
    ) -> Moment {
        let to = to.max(Moment { offset: to.offset, ..self.first() }).min(self.head());
        // Playing on is no slower than a restore for the next tick, and far quicker without one.
        if to < at || self.checkpoints.before(to).moment.tick > at.tick + 1 {
            (at, *world) = self.restore(to);
        }
        let mut start = Instant::now();
        while at < to && self.step(world, &mut at, to.tick, machine) {
            // A rewind that goes on will pass here again.
            if self.budget.favours_recent && self.checkpoints.is_due(start.elapsed(), self.budget) {
                self.checkpoints.insert(Checkpoint::of(world, at, start.elapsed()), self.budget);
                start = Instant::now();
            }
        }
        at
    }

    /// Plays one command or one tick. Returns false instead of going past `last_tick`.
    fn step(
        &self,
        world: &mut World<'_>,
        at: &mut Moment,
        last_tick: u64,
        machine: &Machine<'_>,
    ) -> bool {
        let line = self.text_from(at.offset).split_inclusive('\n').next().unwrap_or("");
        let ticks = match line {
            "" => self.recorder.unwritten(),
            // These held when they were written, and a hash takes as long as a tick.
            _ if line.starts_with("expect") => 0,
            _ => match world.execute(line, &mut ()) {
                Ok(Step::Ticks(ticks)) => ticks,
                _ => 0,
            },
        };
        // The player was told when the command was new.
        world.take_warning();
        if at.into < ticks && at.tick < last_tick {
            world.tick(machine);
            (at.tick, at.into) = (at.tick + 1, at.into + 1);
        } else if at.into >= ticks && !line.is_empty() {
            (at.offset, at.into) = (at.offset + line.len() as u64, 0);
        } else {
            return false;
        }
        true
    }

    /// Makes a moment the head, and drops all that came after.
    pub fn cut(&mut self, moment: Moment) {
        let mut text = std::mem::take(self.recorder.get_mut());
        text.truncate((moment.offset - self.forgotten) as usize);
        (self.recorder, self.ticks) = (Recorder::continued(text, moment.into), moment.tick);
        self.work += self.checkpoints.drop_after(moment);
    }

    /// A copy for another thread, which reaches from `from` or earlier up to `to`.
    pub fn excerpt(&self, from: Moment, to: Moment) -> Self {
        let first = self.checkpoints.before(from).clone();
        let text = self.recorder.get_ref()[..(to.offset - self.forgotten) as usize].into();
        Self {
            recorder: Recorder::continued(text, to.into),
            forgotten: self.forgotten,
            ticks: to.tick,
            checkpoints: Checkpoints::new(first),
            work: Duration::ZERO,
            // It is played once, so checkpoints on the way would be wasted.
            budget: Budget { favours_recent: false, ..self.budget },
        }
    }

    /// A recording of all that it reaches, without an ending. If the start has been forgotten, it
    /// opens with the state at the first moment.
    pub fn into_recording(mut self) -> String {
        self.flush();
        if self.is_whole() {
            return std::mem::take(self.recorder.get_mut());
        }
        let (first, world) = self.restore(self.first());
        let mut text = std::mem::take(Recorder::from_state(String::new(), &world).get_mut());
        let mut rest = self.text_from(first.offset);
        // The first moment may lie in the middle of a `tick` line.
        if first.into > 0
            && let Some((line, after)) = rest.split_once('\n')
            && let Some(Ok(ticks)) = line.strip_prefix("tick ").map(str::parse::<u64>)
        {
            let mut recorder = Recorder::continued(&mut text, ticks - first.into);
            recorder.flush();
            rest = after;
        }
        text + rest
    }

    /// A copy of all that came after `root`, up to the world at the head.
    pub fn branch(&self, root: Moment, world: &World<'_>) -> Branch {
        let work = self.work + self.checkpoints.work_after(root);
        let tip = Checkpoint::of(world, self.head(), work);
        Branch { root, text: self.text_from(root.offset).into(), tip }
    }

    /// Puts a branch in the place of all that came after its root, and returns its world.
    pub fn graft(&mut self, Branch { root, text, tip }: Branch) -> World<'static> {
        self.cut(root);
        self.recorder.get_mut().push_str(&text);
        self.cut(tip.moment);
        let world = tip.world();
        self.checkpoints.insert(tip, self.budget);
        self.work = Duration::ZERO;
        world
    }

    /// If the text is over its budget, forgets the older half, but nothing from `kept` on. `world`
    /// is the one at the head.
    pub fn forget_before(&mut self, kept: Moment, world: &World<'_>) {
        if !self.is_full() || kept < self.first() {
            return;
        }
        let half = self.head().offset - self.budget.text as u64 / 2;
        if self.last_checkpoint().offset < half {
            self.mark(world);
        }
        self.checkpoints.drop_first_while(|first, next| first.offset < half && next <= kept);
        let offset = self.first().offset;
        self.recorder.get_mut().drain(..(offset - self.forgotten) as usize);
        self.forgotten = offset;
    }
}
