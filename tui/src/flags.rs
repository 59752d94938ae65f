//! The flags and values that several commands have, so that each is read in one way.

use std::num::NonZero;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use miette::{IntoDiagnostic, ensure};
use siltbox_core::{Passes, SceneKind, Setup};

/// More threads than any world has stripes to keep busy, and few enough to start at once.
const MOST_THREADS: usize = 256;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct ThreadCount {
    /// Threads to compute with; the results are the same [default: one for each core]
    #[arg(id = "threads", long = "threads", value_name = "N", value_parser = threads)]
    pub count: Option<NonZero<usize>>,
}

fn threads(text: &str) -> Result<NonZero<usize>, String> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("threads are counted from 1 to {MOST_THREADS}"))
}

/// The physics of a new world.
#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub struct Physics {
    /// The version of the physics [default: the scene's newest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub rules: Option<u32>,
    /// Passes that the sand leaves out, with commas between: flow, air, pieces
    #[arg(long, value_name = "PASSES")]
    pub without: Option<Passes>,
}

impl Physics {
    /// A scene under just these rules, which it may not have.
    pub fn setup(self, scene: SceneKind) -> Setup {
        let setup = Setup::newest(scene).without(self.without.unwrap_or_default());
        self.rules.map_or(setup, |rules| setup.with_rules(rules))
    }

    /// A scene under as much of this as applies to it, for a player who may visit them all.
    pub fn nearest_setup(self, scene: SceneKind) -> Setup {
        let rules = self.rules.map(|rules| rules.min(scene.newest_rules()));
        Self { rules, without: self.without.filter(|_| scene == SceneKind::Sand) }.setup(scene)
    }

    /// Refuses what a scene does not have.
    pub fn check(self, scene: SceneKind) -> miette::Result<()> {
        ensure!(
            self.without.is_none() || self.rules != Some(1),
            "--without needs rules 2 or later: rules 1 has no passes to leave out"
        );
        self.setup(scene).check().into_diagnostic()
    }
}

/// Reads the name of a scene.
pub fn scene() -> impl TypedValueParser<Value = SceneKind> {
    let names = SceneKind::ALL.iter().map(|scene| scene.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
