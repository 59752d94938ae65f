//! Compressed states along a timeline, spaced by the work that lies between them.
//!
//! The spacing depends on the clock, but no result does: only how long it takes to reach a moment.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use flate2::Compression;
use siltbox_core::{Setup, TICKS_PER_SECOND, World};

use crate::files::state::{self, State};
use crate::task::Task;

/// Play does at least so many times the work that its checkpoints take.
const THRIFT: u32 = 8;

/// More would take longer to thin out than to make.
const MOST: usize = 8192;

/// A larger state is compressed on another thread, since that would take more than a frame.
const SMALL_BYTES: usize = 512 << 10;

/// A compressed state, and what it took to make.
struct Packed {
    bytes: Box<[u8]>,
    cost: Duration,
}

/// A world at a moment.
#[derive(Clone)]
pub struct Checkpoint {
    pub moment: Moment,
    setup: Setup,
    state: Arc<OnceLock<Packed>>,
    /// What it takes to play to it from the one before.
    work: Duration,
}

impl Checkpoint {
    pub fn of(world: &World<'_>, moment: Moment, work: Duration) -> Self {
        let (start, state) = (Instant::now(), Arc::new(OnceLock::new()));
        let (plain, packed) = (State::of(world), Arc::clone(&state));
        let is_small = plain.bytes() <= SMALL_BYTES;
        let pack = move || {
            let mut bytes = Vec::new();
            plain.deflate(&mut bytes, Compression::fast()).expect("memory takes any bytes");
            packed.get_or_init(|| Packed { bytes: bytes.into(), cost: start.elapsed() });
        };
        if is_small {
            pack();
        } else {
            drop(Task::start(pack));
        }
        Self { moment, setup: *world.setup(), state, work }
    }

    pub fn world(&self) -> World<'static> {
        state::inflate(self.setup, &self.state.wait().bytes).expect("a world loads what it saved")
    }

    /// A state counts once it is compressed.
    pub fn bytes(&self) -> usize {
        self.state.get().map_or(0, |packed| packed.bytes.len()) + size_of::<Self>()
    }
}

/// In the order of their moments. There is always a first.
pub struct Checkpoints {
    list: Vec<Checkpoint>,
    /// The state that was added last.
    newest: Arc<OnceLock<Packed>>,
    /// The most that the newest is taken to have cost, since it may have been interrupted.
    ceiling: Duration,
}

impl Checkpoints {
    pub fn new(first: Checkpoint) -> Self {
        Self { newest: Arc::clone(&first.state), ceiling: Duration::MAX, list: vec![first] }
    }

    pub fn first(&self) -> &Checkpoint {
        &self.list[0]
    }

    /// The last one up to a moment, or else the first.
    pub fn before(&self, moment: Moment) -> &Checkpoint {
        &self.list[self.count_to(moment) - 1]
    }

    fn count_to(&self, moment: Moment) -> usize {
        self.list.partition_point(|checkpoint| checkpoint.moment <= moment).max(1)
    }

    /// What one takes to make, or `None` while the newest is in the making.
    fn cost(&self) -> Option<Duration> {
        self.newest.get().map(|packed| packed.cost.min(self.ceiling))
    }

    /// Whether so much work is worth a checkpoint.
    pub fn is_due(&self, work: Duration, budget: Budget) -> bool {
        self.cost().is_some_and(|cost| work >= budget.spacing.max(cost * THRIFT))
    }

    /// Adds one, and drops those that are missed least until the rest fit.
    pub fn insert(&mut self, checkpoint: Checkpoint, budget: Budget) {
        let (index, now) = (self.count_to(checkpoint.moment), checkpoint.moment.tick);
        if let Some(next) = self.list.get_mut(index) {
            next.work = next.work.saturating_sub(checkpoint.work);
        }
        self.ceiling = self.cost().map_or(self.ceiling, |cost| cost + cost / 2);
        self.newest = Arc::clone(&checkpoint.state);
        self.list.insert(index, checkpoint);
        let mut bytes: usize = self.list.iter().map(Checkpoint::bytes).sum();
        while bytes > budget.checkpoints || self.list.len() > MOST {
            let loss = |&index: &usize| {
                let [this, next] = [&self.list[index], &self.list[index + 1]];
                let age = if budget.favours_recent { now.abs_diff(this.moment.tick) } else { 0 };
                (this.work + next.work).as_nanos() / u128::from(age + u64::from(TICKS_PER_SECOND))
            };
            let Some(index) = (1..self.list.len() - 1).min_by_key(loss) else { break };
            let dropped = self.list.remove(index);
            self.list[index].work += dropped.work;
            bytes -= dropped.bytes();
        }
    }

    /// The work that the checkpoints after a moment save.
    pub fn work_after(&self, moment: Moment) -> Duration {
        self.list[self.count_to(moment)..].iter().map(|checkpoint| checkpoint.work).sum()
    }

    /// Drops those after a moment, and returns the most work that may lie before it.
    pub fn drop_after(&mut self, moment: Moment) -> Duration {
        self.list.drain(self.count_to(moment)..).next().map_or(Duration::ZERO, |next| next.work)
    }

    /// Drops the first one while `unwanted` holds of its moment and the next one's.
    pub fn drop_first_while(&mut self, unwanted: impl Fn(Moment, Moment) -> bool) {
        let pairs = self.list.windows(2);
        let count = pairs.take_while(|pair| unwanted(pair[0].moment, pair[1].moment)).count();
        self.list.drain(..count);
    }
}

/// The bytes that a past may take, and how they are spent.
#[derive(Clone, Copy)]
pub struct Budget {
    pub text: usize,
    pub checkpoints: usize,
    /// The least work between two checkpoints.
    pub spacing: Duration,
    /// Whether the last seconds matter more than those long ago.
    pub favours_recent: bool,
}

impl Budget {
    /// The spacing leaves a rewind time to draw each frame.
    pub const PLAY: Self = Self {
        text: 16 << 20,
        checkpoints: 64 << 20,
        spacing: Duration::from_millis(10),
        favours_recent: true,
    };
    pub const SHARED: Self = Self { text: 1 << 20, checkpoints: 3 << 20, ..Self::PLAY };
    /// A seek stays well under 200 ms, even after the checkpoints have thinned to half.
    pub const REPLAY: Self = Self {
        text: 64 << 20,
        checkpoints: 512 << 20,
        spacing: Duration::from_millis(30),
        favours_recent: false,
    };
}

/// A place in a recording. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub tick: u64,
    /// The bytes of text before it, forgotten ones included.
    pub offset: u64,
    /// The ticks that have passed of the `tick` line at that offset, written yet or not.
    pub into: u64,
}

impl Moment {
    /// Before the first line of the header.
    pub const START: Self = Self { tick: 0, offset: 0, into: 0 };

    /// After all the commands of a tick.
    pub fn end_of(tick: u64) -> Self {
        Self { tick, offset: u64::MAX, into: 0 }
    }
}
