//! `siltbox export`: writes a script that names no other file, so that the core alone plays it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::{IntoDiagnostic, ensure};
use siltbox_core::replay::Recorder;
use siltbox_core::{Capacity, Machine, Passes, SceneKind, Setup, Size, Storage, World};

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::files::{has_extension, images};
use crate::flags::Physics;
use crate::messages::tell;
use crate::scenes::{Contents, Site};
use crate::script::Playback;
use crate::threads::Threads;
use crate::{flags, progress};

/// The bytes that a Pico has for cells that flow, beside the flow's code and the picture, and those
/// that its room for bodies takes from them.
const PICO_BYTES: usize = 146 * 1024;
const BODIES_BYTES: usize = 66 * 1024;

/// Turn a level, a picture, a preset or a script into one self-contained script
#[derive(clap::Args)]
#[command(after_help = "Firmware plays the result through `include_str!`. Unless --without says
otherwise, sand leaves out air and pieces, and flow if a Raspberry Pi Pico cannot hold it at its size.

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
    #[arg(long, value_name = "NAME", value_parser = flags::scene(), ignore_case = true)]
    scene: Option<SceneKind>,
    /// The world's size in cells [default: the scene's usual one]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What all chance starts from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    physics: Physics,
    /// Ticks to play after it is set up [default: 0]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Where to write it; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Refuse a script that reads this file: `siltbox-sim` names its own outputs so
    #[arg(long, value_name = "FILE", hide = true)]
    spare: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        overlap::distinct(&self.file, [&self.output])?;
        overlap::declare(self.spare.iter().chain([&self.output]), Role::Other);
        Threads::new(None)?.install(|machine| {
            let contents = match self.file.clone() {
                None => Contents::Preset(self.preset.clone().unwrap_or_default()),
                Some(file) if has_extension(&file, "json") => Contents::Level(file),
                Some(file) if images::is_image(&file) => Contents::Image(file),
                Some(script) => return self.play(&script, machine),
            };
            self.build(&contents, machine).map(|()| ExitCode::SUCCESS)
        })
    }

    fn setup(&self, scene: SceneKind) -> miette::Result<Setup> {
        self.physics.check(scene)?;
        let setup = self.physics.setup(scene).with_seed(self.seed.unwrap_or(0));
        let setup = self.size.map_or(setup, |size| setup.with_size(size));
        setup.check().into_diagnostic()?;
        Ok(if self.physics.without.is_some() {
            setup
        } else {
            fitted_to_pico(setup, self.preset.as_deref())
        })
    }

    /// Records a new world.
    fn build(&self, contents: &Contents, machine: &Machine<'_>) -> miette::Result<()> {
        let setup = self.setup(contents.scene(self.scene)?)?;
        let mut world = World::new(setup, Storage::heap()).into_diagnostic()?;
        let mut recorder = Recorder::new(Output::create(&self.output)?, &setup);
        contents.load(&mut Site { world: &mut world, machine, journal: &mut recorder })?;
        let ticks = self.ticks.unwrap_or(0);
        for _ in progress::bar("running", ticks.into()).wrap_iter(0..ticks) {
            world.tick(machine);
            recorder.ticked(&world);
        }
        recorder.finish(&world).into_diagnostic()?.commit()
    }

    /// Records a script or a snapshot.
    fn play(&self, script: &Path, machine: &Machine<'_>) -> miette::Result<ExitCode> {
        let mut playback = Playback::open(script)?;
        ensure!(
            (self.scene, self.size, self.seed, self.ticks) == (None, None, None, None),
            "a script states its own scene, size, seed and ticks"
        );
        ensure!(
            self.physics == Physics::default(),
            "a script states its own rules: leave out --rules and --without"
        );
        let mut recorder = playback.recorder(Output::create(&self.output)?);
        if let (_, Some(fault)) = playback.play(machine, Some(&mut recorder), |_| Ok(()))? {
            tell(format_args!("failed: {fault}"));
            return Ok(ExitCode::FAILURE);
        }
        recorder.finish(playback.world()).into_diagnostic()?.commit().map(|()| ExitCode::SUCCESS)
    }
}

/// Leaves out the passes that the Pico's firmware lacks, and the flow too if its memory is short.
fn fitted_to_pico(setup: Setup, preset: Option<&str>) -> Setup {
    let preset = setup
        .presets()
        .iter()
        .find(|own| preset.is_some_and(|name| name.eq_ignore_ascii_case(own.name())));
    let has_bodies = preset.is_some_and(|preset| preset.script().contains("particle "));
    let room = PICO_BYTES - if has_bodies { BODIES_BYTES } else { 0 };
    let fewest = setup.without(setup.optional_passes());
    let fits = |setup: &Setup| 8 * World::storage_words(setup, &Capacity::NONE) <= room;
    let flowing = setup.without(Passes::PIECES.and(Passes::AIR));
    if flowing.check().is_ok() && fits(&flowing) { flowing } else { fewest }
}
