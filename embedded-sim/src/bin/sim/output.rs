//! The simulated panel, and the files that its frames go to.
//!
//! No file is touched before the play is over, so one that is refused leaves the old ones whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};
use image::{ImageFormat, RgbImage};

use crate::bus::Meter;
use crate::cli::Arguments;
use crate::film::Film;
use crate::panel::{Color, Form};
use crate::report::{Ending, Report, Traffic};

/// The longest side of an enlarged image.
const MAX_SIDE: u32 = 8192;

/// A nameless file, which is copied to its place at the end.
type Spool = BufWriter<File>;

pub struct Output<'a, C> {
    pub panel: Meter<SimulatorDisplay<C>>,
    arguments: &'a Arguments,
    zoom: u32,
    traffic: Traffic,
    film: Option<Film<Spool>>,
    checksums: Option<Spool>,
}

impl<'a, C: Color> Output<'a, C> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        check_paths(arguments)?;
        let (panel, zoom) = (arguments.panel(), arguments.zoom.unwrap_or(1));
        let image = panel.size * zoom;
        let side = image.width.max(image.height);
        ensure!(
            side <= MAX_SIDE,
            "--zoom {zoom} makes a side of {side}, and the most is {MAX_SIDE}"
        );
        let spool_for = |path: &Option<PathBuf>| path.is_some().then(spool).transpose();
        let film =
            spool_for(&arguments.gif)?.map(|out| Film::new(out, image.width, image.height, zoom));
        Ok(Self {
            panel: Meter { display: SimulatorDisplay::new(panel.size), areas: Vec::new() },
            arguments,
            zoom,
            traffic: Traffic::new(panel, C::Raw::BITS_PER_PIXEL),
            film: film.transpose()?,
            checksums: spool_for(&arguments.checksums)?,
        })
    }

    /// Takes what has been drawn since the last frame, at a time in milliseconds.
    pub fn frame(&mut self, millis: u32) -> Result<()> {
        self.traffic.add_frame(&std::mem::take(&mut self.panel.areas));
        if let Some(out) = &mut self.checksums {
            let checksum = crc32fast::hash(&self.arguments.panel().raw(&self.panel.display));
            writeln!(out, "{checksum:08x}").context(NO_SPOOL)?;
        }
        if let Some(film) = &mut self.film {
            film.add(image(&self.panel.display, 1, self.arguments), millis).context(NO_SPOOL)?;
        }
        Ok(())
    }

    /// Writes the files.
    pub fn finish(self, ending: Option<Ending>, recording: Option<&str>) -> Result<Report> {
        let Arguments { png, gif, checksums, record, .. } = self.arguments;
        if let Some(path) = png {
            let mut out = spool()?;
            let image = image(&self.panel.display, self.zoom, self.arguments);
            image.write_to(&mut out, ImageFormat::Png).context(NO_SPOOL)?;
            deliver(out, path)?;
        }
        if let Some((film, path)) = self.film.zip(gif.as_ref()) {
            deliver(film.finish().context(NO_SPOOL)?, path)?;
        }
        if let Some((out, path)) = self.checksums.zip(checksums.as_ref()) {
            deliver(out, path)?;
        }
        if let Some((text, path)) = recording.zip(record.as_ref()) {
            fs::write(path, text).with_context(|| cannot_write(path))?;
        }
        Ok(self.traffic.report(ending))
    }
}

fn image<C: Color>(display: &SimulatorDisplay<C>, zoom: u32, arguments: &Arguments) -> RgbImage {
    let image = display.to_rgb_output_image(&OutputSettingsBuilder::new().scale(zoom).build());
    let image = image.as_image_buffer();
    let (width, height, is_round) =
        (image.width(), image.height(), arguments.panel().form == Form::Round);
    // In half pixels of the panel.
    let off = |at: u32, side: u32| (at / zoom * 2 + 1).abs_diff(side / zoom).pow(2);
    let is_hidden =
        |x, y| is_round && off(x, width) + off(y, height) > (width.min(height) / zoom).pow(2);
    RgbImage::from_fn(width, height, |x, y| {
        if is_hidden(x, y) { [0; 3].into() } else { *image.get_pixel(x, y) }
    })
}

const NO_SPOOL: &str = "cannot write a temporary file";

fn spool() -> Result<Spool> {
    tempfile::tempfile().map(BufWriter::new).context(NO_SPOOL)
}

fn deliver(mut spool: Spool, path: &Path) -> Result<()> {
    spool.rewind().context(NO_SPOOL)?;
    let copied = File::create(path).and_then(|mut file| io::copy(spool.get_mut(), &mut file));
    copied.map(drop).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The files that the arguments ask for.
pub fn paths(arguments: &Arguments) -> Vec<&PathBuf> {
    let Arguments { png, gif, checksums, record, .. } = arguments;
    [png, gif, checksums, record].into_iter().flatten().collect()
}

/// Refuses, before any work is spent, an output that has no folder or would replace another file
/// of the command.
fn check_paths(arguments: &Arguments) -> Result<()> {
    let Arguments { scripts, readings, record, .. } = arguments;
    let place = |path: &PathBuf| fs::canonicalize(path).or_else(|_| path::absolute(path));
    let mut taken: Vec<_> = scripts.iter().chain(readings).flat_map(place).collect();
    for path in paths(arguments) {
        let (place, refusal) =
            (place(path).with_context(|| cannot_write(path))?, cannot_write(path));
        ensure!(place.parent().is_some_and(Path::is_dir), "{refusal}: its folder does not exist");
        ensure!(path != "-", "{refusal}: the standard output is for the report; name a file");
        ensure!(!place.is_dir(), "{refusal}: it is a folder");
        let is_taken = taken.iter().any(|other| *other == place || are_linked(other, &place));
        ensure!(!is_taken, "{refusal}: the command names that file twice");
        // `--png *.silt` hands the flag the first of the scripts.
        let is_script = place.is_file() && path.extension().is_some_and(|end| end == "silt");
        ensure!(
            !is_script || record.as_ref() == Some(path),
            "{refusal}: it is a script, and would be lost"
        );
        taken.push(place);
    }
    Ok(())
}

/// Whether two names are hard links to one file, so that writing one would change the other.
fn are_linked(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
