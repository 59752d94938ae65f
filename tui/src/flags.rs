//! The flags and values that several commands have, so that each is read in one way.

use std::num::NonZero;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use siltbox_core::{SceneKind, Size};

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

/// Reads a size such as `160x90`.
pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Size::new(width, height)),
        _ => Err("a size is a width and a height of at least 1, such as 160x90".into()),
    }
}

/// Reads the name of a scene.
pub fn scene() -> impl TypedValueParser<Value = SceneKind> {
    let scenes = || SceneKind::ALL.iter().copied();
    PossibleValuesParser::new(scenes().map(SceneKind::name)).try_map(move |name| {
        scenes().find(|scene| scene.name().eq_ignore_ascii_case(&name)).ok_or("it is no scene")
    })
}
