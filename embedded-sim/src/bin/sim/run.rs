//! The loop of a board, with its readings from a file, a window or a steady clock.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use siltbox_core::{SceneKind, TICKS_PER_SECOND};
use siltbox_embedded::{Show, Stage, draw_test_pattern};

use crate::cli::Arguments;
use crate::output::{Color, Output, cannot_write};
use crate::readings::{self, Reading};

/// The seconds that a scene is played when nothing else says how long.
const SECONDS: u32 = 5;

/// Where the readings come from.
enum Source {
    /// No button is ever down. Without a last frame, it goes on to the end of the scripts.
    Clock {
        fps: u32,
        frame: u64,
        last: Option<u64>,
    },
    File(std::vec::IntoIter<Reading>),
    #[cfg(feature = "window")]
    Window(Box<crate::window::Player>),
}

impl Source {
    fn new(arguments: &Arguments) -> Result<Self> {
        if let Some(path) = &arguments.readings {
            let readings = readings::parse(&read(path)?).with_context(|| name(path))?;
            return Ok(Self::File(readings.into_iter()));
        }
        if arguments.window {
            #[cfg(feature = "window")]
            return Ok(Self::Window(Box::new(crate::window::Player::new(arguments)?)));
            #[cfg(not(feature = "window"))]
            bail!("this build has no window: install SDL2, and build with `--features window`");
        }
        let seconds = arguments.seconds.or(arguments.scripts.is_empty().then_some(SECONDS));
        let last = seconds.map(|seconds| u64::from(seconds * arguments.fps));
        Ok(Self::Clock { fps: arguments.fps, frame: 0, last })
    }

    #[allow(unused_variables, reason = "only a window looks at the panel")]
    fn next<C: Color>(&mut self, output: &Output<'_, C>) -> Option<Reading> {
        match self {
            Self::Clock { frame, last: Some(last), .. } if *frame > *last => None,
            Self::Clock { fps, frame, .. } => {
                let millis = (*frame * 1000).div_ceil(u64::from(*fps)) as u32;
                *frame += 1;
                Some(Reading { millis, ..Reading::default() })
            }
            Self::File(readings) => readings.next(),
            #[cfg(feature = "window")]
            Self::Window(player) => player.next(&output.panel.display),
        }
    }
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let Ok(text) = String::from_utf8(bytes) else {
        bail!("{} is not UTF-8, as firmware needs; `siltbox export` converts a script", name(path));
    };
    Ok(text)
}

/// Plays what the arguments ask for on a panel of `C` pixels.
pub fn run<C: Color>(arguments: &Arguments) -> Result<()> {
    let texts = arguments.scripts.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let layout = arguments.layout::<C>();
    let mut shows = Vec::new();
    for (path, text) in arguments.scripts.iter().zip(&texts) {
        shows.push((name(path), Show::script(text, layout).with_context(|| name(path))?));
    }
    let mut scenes = SceneKind::ALL.to_vec();
    let first = scenes.iter().position(|&scene| Some(scene) == arguments.scene);
    scenes.rotate_left(first.unwrap_or(0));
    shows.extend(scenes.iter().map(|&scene| (scene.name().to_owned(), Show::new(scene, layout))));

    let (mut source, mut output) = (Source::new(arguments)?, Output::<C>::new(arguments)?);
    if arguments.test_pattern {
        let Ok(()) = draw_test_pattern(&mut output.panel);
        output.frame()?;
        return output.finish();
    }
    let turns =
        if matches!(source, Source::Clock { last: None, .. }) { texts.len() } else { usize::MAX };
    let mut recording = String::new();
    for (name, show) in shows.iter().cycle().take(turns) {
        recording.clear();
        let tape = arguments.record.is_some().then_some(&mut recording as &mut dyn std::fmt::Write);
        if !play(show, &mut source, &mut output, tape, name)? {
            break;
        }
    }
    if let Some(path) = &arguments.record {
        fs::write(path, recording).with_context(|| cannot_write(path))?;
    }
    output.finish()
}

/// Plays one show, and returns whether the readings outlasted it.
fn play<C: Color>(
    show: &Show<'_>,
    source: &mut Source,
    output: &mut Output<'_, C>,
    tape: Option<&mut dyn std::fmt::Write>,
    name: &str,
) -> Result<bool> {
    let (mut words, tape) = (Vec::new(), tape.map(|tape| tape as _));
    let named = || name.to_owned();
    // A board's readings repeat its run only within the board's limits.
    let stage = if matches!(source, Source::File(_)) {
        words.try_reserve_exact(show.storage_words()).with_context(named)?;
        words.resize(show.storage_words(), 0);
        Stage::recording(show, &mut words, tape)
    } else {
        Stage::on_heap(&show.with_ticks_per_frame(TICKS_PER_SECOND), &mut words, tape)
    };
    let mut stage = stage.with_context(named)?;
    let to_the_end = matches!(source, Source::Clock { last: None, .. });
    let outlasted = loop {
        let Some(Reading { millis, buttons, down }) = source.next(output) else { break false };
        down.into_iter().for_each(|down| stage.tilt(down));
        stage.update(millis, buttons).with_context(named)?;
        stage.draw(&mut output.panel).with_context(named)?;
        output.frame()?;
        if stage.is_over() || (to_the_end && !stage.is_scripted()) {
            break true;
        }
    };
    stage.finish()?;
    output.ended(show, &stage);
    Ok(outlasted)
}
