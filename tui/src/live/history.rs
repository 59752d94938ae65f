//! Remembers a scene's traces for their sparklines. It holds nothing from after the present tick.

use std::collections::VecDeque;

use super::hud::Hud;

/// The ticks from one sample of the traces to the next.
const SAMPLE_TICKS: u64 = 12;
/// The samples kept: as many as the widest sparkline has columns.
pub const SAMPLES: usize = 40;

/// The recent values of the traces, oldest first, each with the tick that it was taken at.
#[derive(Default)]
pub struct History(pub VecDeque<(u64, Vec<i64>)>);

impl History {
    /// Takes a sample if one is due, and forgets those from a future that was rewound.
    pub fn note(&mut self, hud: &Hud, tick: u64) {
        self.0.retain(|(then, values)| *then <= tick && values.len() == hud.traces.len());
        if self.0.back().is_none_or(|(then, _)| tick - then >= SAMPLE_TICKS) {
            self.0.push_back((tick, hud.traces.iter().map(|trace| trace.2).collect()));
        }
        self.0.drain(..self.0.len().saturating_sub(SAMPLES));
    }
}
