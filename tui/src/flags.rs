//! The flags and values that several commands have, so that each is read in one way.

use std::num::NonZero;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use siltbox_core::SceneKind;

/// More threads than any world has stripes to keep busy, and few enough to start at once.
const MOST_THREADS: usize = 256;

#[derive(Clone, Copy, clap::Args)]
pub struct ThreadCount {
    /// Threads to compute with; the results are the same [default: one for each core]
    #[arg(id = "threads", long = "threads", value_name = "N", value_parser = threads)]
    pub count: Option<NonZero<usize>>,
}

fn threads(text: &str) -> Result<NonZero<usize>, String> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("threads are counted from 1 to {MOST_THREADS}"))
}

/// Reads the name of a scene.
pub fn scene() -> impl TypedValueParser<Value = SceneKind> {
    let names = SceneKind::ALL.iter().map(|scene| scene.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
