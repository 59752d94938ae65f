//! `siltbox export`: writes a script that names no other file, so that the core alone plays it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::{IntoDiagnostic, bail, miette};
use siltbox_core::replay::FORMAT;
use siltbox_core::{SceneKind, Size};

use crate::output::{Output, tell};
use crate::scenes::{image_verb, loading};
use crate::script::Playback;
use crate::threads::Threads;

/// Turn a level, a picture, a preset or a script into one self-contained script
#[derive(clap::Args)]
#[command(after_help = "Firmware plays the result through `include_str!`.

Examples:
  siltbox export castle.json -o castle.silt
  siltbox export cat.png --scene spheres --size 24x24 -o cat.silt
  siltbox export --preset hourglass --size 64x32 -o hourglass.silt")]
pub struct Args {
    /// A level (.json), an image, a script or a snapshot
    #[arg(required_unless_present = "preset", conflicts_with = "preset")]
    file: Option<PathBuf>,
    /// A ready-made world, in place of a file
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// The scene of the preset, or what an image becomes: spheres (the default) or sand
    #[arg(long, value_name = "NAME", value_parser = scene)]
    scene: Option<SceneKind>,
    /// The world's size in cells [default: the scene's usual one]
    #[arg(long, value_name = "WxH", value_parser = crate::cli::size)]
    size: Option<Size>,
    /// What random draws start from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks to play after it is set up [default: 0]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Where to write it; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

fn scene(name: &str) -> Result<SceneKind, String> {
    let scenes = SceneKind::ALL.iter().copied();
    scenes.clone().find(|scene| scene.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("the scenes are {}", scenes.map(SceneKind::name).collect::<Vec<_>>().join(", "))
    })
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        crate::output::distinct(&self.file, [&self.output])?;
        let (mut playback, is_file) = match (self.opening()?, &self.file) {
            (None, Some(script)) => (Playback::open(script)?, true),
            (opening, _) => (self.playback(opening.unwrap_or_else(|| self.preset()))?, false),
        };
        let mut recorder = Some(playback.recorder(Output::create(&self.output)?));
        let played = Threads::new(None)?
            .install(|machine| playback.play(machine, &mut recorder, |_| Ok(())));
        // The lines of a script that was made up here would mean nothing to the user.
        let (_, failure) = played.map_err(|report| match report.downcast_ref() {
            Some(crate::script::Fault { message, .. }) if !is_file => miette!("{message}"),
            _ => report,
        })?;
        if let Some(fault) = failure {
            tell(format_args!("failed: {fault}"));
            return Ok(ExitCode::from(1));
        }
        if let Some(recorder) = recorder {
            recorder.finish(playback.world()).into_diagnostic()?.commit()?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The scene and the line that load the file, unless there is none or it is a script itself.
    fn opening(&self) -> miette::Result<Option<(SceneKind, String)>> {
        let Some(file) = &self.file else { return Ok(None) };
        let is_level = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let painted = self.scene.unwrap_or(SceneKind::Spheres);
        let (scene, verb) = match (is_level, is_image(file), self.scene) {
            (true, _, None | Some(SceneKind::Dungeon)) => (SceneKind::Dungeon, "level"),
            (_, true, _) if let Some(verb) = image_verb(painted) => (painted, verb),
            (false, false, None) if (self.size, self.seed, self.ticks) == (None, None, None) => {
                return Ok(None);
            }
            (false, false, _) if !file.exists() => bail!("there is no file {}", file.display()),
            (false, false, _) => bail!("a script states its own scene, size, seed and ticks"),
            _ => bail!("a level becomes a dungeon, and an image becomes spheres or sand"),
        };
        Ok(Some((scene, loading(verb, file)?)))
    }

    /// The line that loads the preset, and the scene that has it.
    fn preset(&self) -> (SceneKind, String) {
        let name = self.preset.as_deref().unwrap_or("");
        let has_it = |scene: &SceneKind| {
            scene.presets().iter().any(|preset| preset.name().eq_ignore_ascii_case(name))
        };
        let scene = self.scene.or_else(|| SceneKind::ALL.iter().copied().find(has_it));
        (scene.unwrap_or(SceneKind::Sand), format!("preset \"{name}\""))
    }

    fn playback(&self, (scene, line): (SceneKind, String)) -> miette::Result<Playback> {
        let (scene, seed, ticks) = (scene.name(), self.seed.unwrap_or(0), self.ticks.unwrap_or(0));
        let size = self.size.map(|size| format!("size {} {}", size.width, size.height));
        let size = size.unwrap_or_default();
        let script =
            format!("siltbox {FORMAT}\nscene {scene}\n{size}\nseed {seed}\n{line}\ntick {ticks}");
        Playback::of_text(Path::new(""), script).map_err(|fault| miette!("{}", fault.message))
    }
}

/// By its first bytes, whatever its name ends in. A pipe is not, since a look would use it up.
fn is_image(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok()
        && image::guess_format(&start).is_ok()
}
