//! `siltbox challenge --list` and `--judge`, which need no terminal.

use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;

use serde_json::{Value, json};
use siltbox_core::challenge::Score;

use crate::challenges::{self, Judgement, Original, Scoreboard, stars};
use crate::messages::{print, printable};
use crate::threads::Threads;

fn score_json(score: Score) -> Value {
    json!({ "material": score.material, "ticks": score.ticks })
}

pub fn list(json: bool) -> miette::Result<ExitCode> {
    let board = Scoreboard::of_user();
    let best = |original: &Original| {
        let board = board.as_ref()?;
        board.best(original).map(|entry| (entry.score(), board.recording(original, &entry)))
    };
    let mut all = Vec::new();
    for original in challenges::built_in() {
        let (challenge, scene, best) =
            (original.challenge(), original.world.setup().scene.name(), best(original));
        let earned = best.as_ref().map_or(0, |best| best.0.stars(challenge.par()));
        if !json {
            print(format!(
                "{:12} {scene:9} {}  {}",
                original.name,
                stars(earned),
                challenge.title()
            ))?;
        }
        all.push(json!({
            "name": original.name,
            "title": challenge.title(),
            "scene": scene,
            "brief": challenge.brief(),
            "par": challenge.par().map(score_json),
            "stars": earned,
            "best": best.as_ref().map(|best| score_json(best.0)),
            "recording": best.map(|best| best.1.to_string_lossy().into_owned()),
        }));
    }
    if json {
        print(json!({ "challenges": all }))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn judge(
    name: &Path,
    recording: &Path,
    threads: Option<NonZero<usize>>,
    json: bool,
) -> miette::Result<ExitCode> {
    let original = challenges::find(name)?;
    let judgement = Threads::new(threads)?.install(|machine| original.judge(recording, machine))?;
    let (name, par) = (printable(&original.name), original.challenge().par());
    let (score, cause) = match judgement {
        Judgement::Solved(score) => (Some(score), None),
        Judgement::Unsolved(cause) => (None, Some(cause)),
    };
    match score {
        _ if json => print(json!({
            "name": name,
            "solved": score.is_some(),
            "score": score.map(score_json),
            "par": par.map(score_json),
            "stars": score.map_or(0, |score| score.stars(par)),
            "cause": cause,
        })),
        Some(score) => {
            let against = par.map(|par| format!(" (par: {par})")).unwrap_or_default();
            print(format!("solves {name} {}: {score}{against}", stars(score.stars(par))))
        }
        None => print(format!("no solution of {name}: {}", cause.unwrap_or_default())),
    }?;
    Ok(if score.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
