//! The loop of a board: the scripts and then the scenes, one show after the other.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Error, Result};
use siltbox_core::{ErrorKind, TICKS_PER_SECOND};
use siltbox_embedded::{Programme, Show, Stage, draw_message, draw_test_pattern};

use crate::cli::Arguments;
use crate::input::Input;
use crate::output::{self, Output};
use crate::panel::Color;
use crate::readings::Reading;
use crate::report::{Ending, Report};
use crate::script::Script;

/// Whether an expectation failed, as opposed to the input being bad.
pub fn is_failure(error: &Error) -> bool {
    error.downcast_ref().map(siltbox_core::Error::kind) == Some(ErrorKind::Expectation)
}

/// Plays what the arguments ask for on a panel of `C` pixels.
pub fn run<C: Color>(arguments: &Arguments) -> Result<()> {
    let mut output = Output::<C>::new(arguments)?;
    if arguments.test_pattern || arguments.message.is_some() {
        let Ok(()) = match &arguments.message {
            Some(message) => draw_message(&mut output.panel, message),
            None => draw_test_pattern(&mut output.panel),
        };
        output.frame(0)?;
        return print(&output.finish(None, None)?, arguments);
    }
    let outputs = output::paths(arguments);
    let scripts = arguments.scripts.iter().map(|path| Script::open(path, &outputs));
    let scripts = scripts.collect::<Result<Vec<_>>>()?;
    let texts: Vec<_> = scripts.iter().map(|script| script.text.as_str()).collect();
    let shows = named(&arguments.programme::<C>(&texts), &scripts)?;
    let input = Input::new(arguments)?;
    let turns = if input.is_endless() { scripts.len() } else { usize::MAX };
    let mut board = Board { arguments, input, output, recording: String::new(), ending: None };
    let mut shows = shows.iter().cycle().take(turns);
    let played = loop {
        match shows.next().map(|(name, show)| board.play(show).with_context(|| name.to_string())) {
            Some(Ok(true)) => {}
            // The picture of a failure is worth having.
            Some(Err(error)) if is_failure(&error) => break Err(error),
            Some(Err(error)) => return Err(error),
            Some(Ok(false)) | None => break Ok(()),
        }
    };
    let recording = played.is_ok().then_some(board.recording.as_str());
    print(&board.output.finish(board.ending, recording)?, arguments)?;
    played
}

/// The shows in their order, and what messages call them.
fn named<'s>(programme: &Programme<'s>, scripts: &'s [Script]) -> Result<Vec<(&'s str, Show<'s>)>> {
    let shows = programme.shows().enumerate().map(|(number, (name, show))| {
        let name = name.unwrap_or_else(|| &scripts[number].name);
        Ok((name, show.with_context(|| name.to_string())?))
    });
    shows.collect()
}

fn print(report: &Report, arguments: &Arguments) -> Result<()> {
    let text = if arguments.json { serde_json::to_string(report)? } else { report.to_string() };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the report"),
    }
}

struct Board<'a, C> {
    arguments: &'a Arguments,
    input: Input,
    output: Output<'a, C>,
    /// Of the last show that had a frame.
    recording: String,
    ending: Option<Ending>,
}

impl<C: Color> Board<'_, C> {
    /// Plays one show, and returns whether it ended before the readings did.
    fn play(&mut self, show: &Show<'_>) -> Result<bool> {
        let Self { arguments, input, output, .. } = self;
        let Some(mut reading) = input.next(&output.panel.display) else { return Ok(false) };
        // A board's readings repeat its run only within the board's limits.
        let played = match arguments.board || arguments.readings.is_some() {
            true => *show,
            false => show.with_heap().with_ticks_per_frame(TICKS_PER_SECOND),
        };
        let mut words = Vec::new();
        words.try_reserve_exact(played.storage_words())?;
        words.resize(played.storage_words(), 0);
        self.recording.clear();
        let tape = arguments.record.is_some().then_some(&mut self.recording as &mut dyn fmt::Write);
        let mut stage = Stage::recording(&played, &mut words, tape)?;
        let result = loop {
            let Reading { millis, buttons, tilt, touch } = reading;
            if let Some((x, y)) = tilt {
                stage.tilt(x, y);
            }
            stage.touch(touch);
            let updated = stage.update(millis, buttons);
            stage.draw(&mut output.panel)?;
            output.frame(millis)?;
            if updated.is_err() || stage.is_over() || (input.is_endless() && !stage.is_scripted()) {
                break updated.map(|()| true);
            }
            let Some(next) = input.next(&output.panel.display) else { break Ok(false) };
            reading = next;
        };
        stage.finish_recording()?;
        self.ending = Some(Ending::new(show, &stage));
        Ok(result?)
    }
}
