//! A script as firmware needs it: UTF-8 text that names no other file.
//!
//! Levels, pictures, snapshots and other encodings have one reader, which is in `siltbox`. A script
//! that needs it goes through `siltbox export`, as it would on its way to a board.

use std::env;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};
use siltbox_core::replay::{Lines, Player};
use siltbox_core::{Error, Step, Storage};

/// The most bytes in a file: weeks of recorded play, and far more than any board's flash.
const LARGEST: u64 = 1 << 28;

/// The warnings that one script gets: a cloth may have thousands alike.
const WARNINGS: usize = 5;

pub struct Script {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

/// `siltbox export` has refused a script, and has said why.
#[derive(Debug)]
pub struct Refused {
    pub status: u8,
}

impl Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`siltbox export` ended with status {}", self.status)
    }
}

impl Script {
    /// `-` is the standard input. A script that reads one of the `outputs` is refused.
    pub fn open(path: &Path, outputs: &[&PathBuf]) -> Result<Self> {
        let (name, bytes) = (path.display().to_string(), read(path)?);
        let text = str::from_utf8(&bytes).ok();
        let mut warnings = Vec::new();
        let survey = text.map_or(Survey::NeedsHost, |text| Survey::of(text, &mut warnings));
        // Otherwise `siltbox export` tells them.
        for warning in warnings.iter().filter(|_| survey == Survey::Whole) {
            crate::tell(format_args!("warning: {name}: {warning}"));
        }
        if survey == Survey::CutOff {
            crate::tell(format_args!(
                "warning: {name}: the recording was cut off: it has no `end`"
            ));
        }
        let exported = (survey != Survey::Whole).then(|| export(path, &bytes, outputs));
        match (exported, text) {
            (Some(Ok(Output { status, stdout, .. })), _) if status.success() => {
                Ok(Self { name: format!("{name}, as exported"), text: String::from_utf8(stdout)? })
            }
            (Some(Ok(Output { status, .. })), _) => match status.code() {
                Some(status @ (1 | 2)) => bail!(Refused { status: status as u8 }),
                _ => bail!("`siltbox export {name}` ended with {status}"),
            },
            // Without `siltbox`, the core plays what it can, and says what it cannot.
            (_, Some(text)) => Ok(Self { name, text: text.to_owned() }),
            _ => bail!("{name} is not UTF-8, and `siltbox`, which converts it, is not installed"),
        }
    }
}

/// All the bytes of a file, or of the standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut take = |source: &mut dyn Read| source.take(LARGEST + 1).read_to_end(&mut bytes);
    let len = match path == "-" {
        true => take(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| take(&mut file)),
    };
    let name = path.display();
    let len = len.with_context(|| format!("cannot read {name}"))?;
    ensure!(len as u64 <= LARGEST, "{name} is longer than {} MB", LARGEST >> 20);
    Ok(bytes)
}

/// What a look through a text finds, without a tick being computed.
#[derive(Clone, Copy, PartialEq)]
enum Survey {
    /// The core can play it, or can say what is wrong with a command.
    Whole,
    NeedsHost,
    CutOff,
}

impl Survey {
    fn of(text: &str, warnings: &mut Vec<Error>) -> Self {
        // To the core, a carriage return alone ends no line.
        if text.split("\r\n").any(|part| part.contains('\r')) {
            return Self::NeedsHost;
        }
        let Ok(mut player) = Player::new(text) else { return Self::NeedsHost };
        let Ok(mut world) = player.start(Storage::heap()) else { return Self::Whole };
        let mut ended = false;
        while player.skip(|_| true) == Ok(true) {
            match world.execute(player.lines().current(), &mut ()) {
                Ok(Step::Include { .. }) => return Self::NeedsHost,
                step => ended |= step == Ok(Step::End),
            }
            let warning = world.take_warning().filter(|_| warnings.len() < WARNINGS);
            warnings.extend(warning.map(|warning| warning.on_line(player.line())));
        }
        if player.awaits_end() && !ended { Self::CutOff } else { Self::Whole }
    }
}

/// Runs the `siltbox` that lies beside this program, or else the one on the `PATH`.
fn export(path: &Path, bytes: &[u8], outputs: &[&PathBuf]) -> io::Result<Output> {
    let name = PathBuf::from("siltbox").with_extension(env::consts::EXE_EXTENSION);
    let beside = env::current_exe().map(|own| own.with_file_name(&name));
    let mut command = Command::new(beside.ok().filter(|path| path.is_file()).unwrap_or(name));
    command.arg("export").stderr(Stdio::inherit());
    // Only `siltbox` knows which files the script and its levels name.
    for output in outputs.iter().filter(|output| output.is_file()) {
        command.arg("--spare").arg(Path::new(".").join(output));
    }
    command.arg("--");
    if path != "-" && path.is_file() {
        return command.arg(path).output();
    }
    // A pipe can be read only once.
    let mut copy = tempfile::tempfile()?;
    copy.write_all(bytes)?;
    copy.rewind()?;
    command.arg("-").stdin(copy).output()
}
