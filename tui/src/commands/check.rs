//! `siltbox check`: whether a level is valid, and each of its floors can be finished.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::ensure;
use siltbox_core::dungeon::{Dungeon, Walk};
use siltbox_core::{Journal, Machine, SceneKind};

use crate::files::snapshot;
use crate::messages::print;
use crate::scenes::dungeon::Level;
use crate::script::{self, Cue, Playback};

/// Check that a dungeon level is valid and can be finished
///
/// It follows keys to their locks and levers to their gates. Of a script it checks each level that
/// is started or generated. The exit status is 0 if all is well, 1 if a floor has no way from its
/// entry to its exit, and 2 if the level has faults, which are all listed.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  siltbox check levels/keep.json\n  siltbox check generated.silt"
)]
pub struct Args {
    /// A level file, or a script of the dungeon
    #[arg(value_name = "LEVEL.json|SCRIPT")]
    level: PathBuf,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let path = &self.level;
        let is_sound = if path == "-" || script::is_script(path) || snapshot::setup(path).is_some()
        {
            check_script(path)?
        } else {
            check(Level::open(path, SceneKind::Dungeon.newest_rules())?.dungeon())?
        };
        Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Prints a line for each floor. Returns whether all can be finished.
fn check(dungeon: &Dungeon<'_>) -> miette::Result<bool> {
    let mut is_sound = true;
    let floors = (0..)
        .map_while(|index| Some((index, dungeon.floor_name(index)?, dungeon.walkthrough(index)?)));
    for (index, name, walk) in floors {
        is_sound &= walk.is_ok();
        let verdict = match walk {
            Ok(Walk { moves: 1, errands: 0, .. }) => "can be finished in 1 move".into(),
            Ok(Walk { moves, errands: 0, .. }) => format!("can be finished in {moves} moves"),
            Ok(Walk { moves, .. }) => format!("can be finished in {moves} moves or fewer"),
            Err(obstacle) => format!("cannot be finished: {obstacle}"),
        };
        let name = name.replace('\\', "\\\\").replace('"', "\\'");
        print(format!("floors[{index}] \"{name}\" {verdict}"))?;
    }
    Ok(is_sound)
}

/// Hears when a level starts that has not been checked.
#[derive(Default)]
struct Starts {
    is_known: bool,
    is_due: bool,
}

impl Journal for Starts {
    fn command(&mut self, command: &dyn Display) {
        match command.to_string().split(' ').next() {
            Some("clear") => self.is_known = false,
            Some("generate") => (self.is_known, self.is_due) = (true, true),
            Some("start") => self.is_due |= !std::mem::replace(&mut self.is_known, true),
            _ => {}
        }
    }
}

/// No tick changes a level, so none is computed, and what the script expects is not judged.
fn check_script(path: &Path) -> miette::Result<bool> {
    let mut playback = Playback::open(path)?;
    let scene = playback.world().setup().scene;
    ensure!(
        scene == SceneKind::Dungeon,
        help = "`siltbox verify` checks what a script of any scene expects",
        "{} holds the scene {}, and `check` is for the dungeon",
        path.display(),
        scene.name()
    );
    let has_level = playback.world().dungeon().is_some_and(|dungeon| dungeon.floors() > 0);
    let (mut starts, mut verdict) = (Starts { is_known: has_level, is_due: has_level }, None);
    loop {
        if let Some(dungeon) =
            playback.world().dungeon().filter(|_| std::mem::take(&mut starts.is_due))
        {
            verdict = Some(check(dungeon)? && verdict != Some(false));
        }
        match playback.step(&Machine::SERIAL, &mut starts) {
            Ok(Cue::Tick) => playback.skip_ticks(),
            Ok(Cue::End) => break,
            Err(fault) if fault.failed_at.is_none() => return Err(fault.into()),
            _ => {}
        }
    }
    verdict.ok_or_else(|| {
        miette::miette!(
            "{} starts no level: it needs `start`, `generate`, `level` or `preset`",
            path.display()
        )
    })
}
