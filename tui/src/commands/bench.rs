//! `siltbox bench`: the standard scenes, timed, with the hashes that any machine must agree on.

use std::process::ExitCode;
use std::time::Instant;

use miette::IntoDiagnostic;
use serde::Serialize;
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::{Machine, Passes, Rgb, SceneKind, Setup, Size, Storage, World};

use crate::flags::ThreadCount;
use crate::messages::print;
use crate::progress;
use crate::threads::Threads;

/// Time the standard scenes, and print their hashes.
///
/// Run it on two machines: the times may differ, and the hashes must not.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  siltbox bench\n  siltbox bench churn --threads 1 --json")]
pub struct Args {
    /// Only the scenes of these names.
    #[arg(value_name = "NAME", value_parser = clap::builder::PossibleValuesParser::new(WORKS.map(|work| work.name)))]
    names: Vec<String>,
    /// Print JSON instead of a table.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadCount,
}

/// One standard scene.
struct Work {
    name: &'static str,
    setup: Setup,
    script: &'static str,
    ticks: u64,
    /// What the time of a tick is divided among, and how many there are.
    things: (&'static str, u64),
}

const BOX: Size = Size::new(1024, 1024);
const CELLS: (&str, u64) = ("cell", 1024 * 1024);

/// The picture of a large terminal. Works that count its pixels also paint it after every tick.
const SCREEN: Size = Size::new(200, 110);
const PIXELS: (&str, u64) = ("pixel", 200 * 110);

#[rustfmt::skip]
const WORKS: [Work; 33] = {
    use SceneKind::*;
    const fn work(name: &'static str, scene: SceneKind, size: Size, ticks: u64, things: (&'static str, u64), script: &'static str) -> Work {
        Work { name, setup: Setup::new(scene).with_size(size), script, ticks, things }
    }
    /// One of the six that are compared with other programs, with the passes that those have too.
    const fn sand(name: &'static str, script: &'static str) -> Work {
        let setup = Setup::new(Sand).with_rules(2).without(Passes::ALL).with_size(Size::new(512, 512));
        Work { name, setup, script, ticks: 200, things: ("cell", 512 * 512) }
    }
    /// A preset as a terminal of the usual size has it, with all passes.
    const fn preset(name: &'static str, ticks: u64, script: &'static str) -> Work {
        let setup = Setup::new(Sand).with_rules(2).with_size(Size::new(120, 72));
        Work { name, setup, script, ticks, things: ("cell", 120 * 72) }
    }
    /// So many cells of water that move all the while, with the flow alone.
    const fn water(name: &'static str, size: Size, ticks: u64, cells: u64, script: &'static str) -> Work {
        let setup = Setup::new(Sand).with_rules(2).without(Passes::AIR.and(Passes::PIECES)).with_size(size);
        Work { name, setup, script, ticks, things: ("drop", cells) }
    }
    /// A world of 512x512 with the air, and without these passes.
    const fn air(name: &'static str, without: Passes, script: &'static str) -> Work {
        let work = sand(name, script);
        Work { setup: work.setup.without(without), ..work }
    }
    /// 200 pieces of 50 cells, which fall and pile up, with or without some water under them.
    const fn crowd(name: &'static str, without: Passes, script: &'static str) -> Work {
        let setup = Setup::new(Sand).with_rules(2).without(without).with_size(Size::new(240, 400));
        Work { name, setup, script, ticks: 100, things: ("piece", 200) }
    }
    macro_rules! crowd {
        () => {
            "rect wood 0 0 10 5\nrect stone 14 3 5 10\nrect wood 24 7 10 5\nrect wood 38 0 5 10\nrect stone 48 4 10 5
            copy 0 0 60 15\npaste 61 0\npaste 120 0\npaste 178 0\ncopy 0 0 240 15\nclear
            paste 1 100\npaste 2 116\npaste 1 132\npaste 2 148\npaste 1 164\npaste 2 180\npaste 1 196\npaste 2 212\npaste 1 228\npaste 2 244\n"
        };
    }
    const FOREST: &str = "scatter fire 0 256 512 256 0.2\nscatter plant 0 256 512 256 60\nscatter wood 0 256 512 256 37.5";
    const ACID: &str = "rect wood 0 256 512 256\nscatter acid 0 0 512 256 40";
    const OIL: &str = "rect water 0 384 512 128\nrect oil 0 256 512 128\nrect fire 0 252 512 4";
    const LAVA: &str = "rect lava 0 320 512 192\nscatter water 0 0 512 256 30";
    const GAS: &str = "scatter methane 0 0 512 512 30";
    const CHURN: &str = "scatter sand 0 0 100% 50% 25\nscatter water 0 0 100% 50% 33.333";
    const SMOKE: &str = "rect heater 0 510 512 2\nscatter smoke 0 256 512 254 20\nblow 0 400 511 300 120 0 size 60";
    [
        work("churn", Sand, BOX, 200, CELLS, "preset churn"),
        work("heat", Sand, BOX, 60, CELLS, "rect stone 0 0 100% 100% temp 10\nrect steel 0 0 100% 100% percent 50 temp 90"),
        work("settled", Sand, BOX, 200, CELLS, "rect sand 0 75% 100% 25% temp 20\nrect water 0 50% 100% 25% temp 20"),
        work("spheres", Spheres, Size::new(120, 120), 600, ("sphere", 10_000), "fill 10000"),
        work("fish", Ocean, SCREEN, 120, ("fish", 20_000), "fish 20000"),
        work("forest-frames", Sand, SCREEN, 300, PIXELS, "preset forest"),
        work("workshop-frames", Workshop, SCREEN, 300, PIXELS, "preset cloth"),
        work("dungeon-frames", Dungeon, SCREEN, 120, PIXELS, "preset campaign\npress forward"),
        work("ocean-frames", Ocean, SCREEN, 120, PIXELS, "swim 1 0 0"),
        sand("forest", FOREST),
        sand("acid", ACID),
        sand("oil", OIL),
        sand("lava", LAVA),
        sand("gas", GAS),
        sand("churn-512", CHURN),
        air("forest-all", Passes::NONE, FOREST),
        air("acid-all", Passes::NONE, ACID),
        air("oil-all", Passes::NONE, OIL),
        air("lava-all", Passes::NONE, LAVA),
        air("gas-all", Passes::NONE, GAS),
        air("churn-all", Passes::NONE, CHURN),
        sand("churn-own", "element grit powder like sand\nelement juice liquid like water\nscatter grit 0 0 100% 50% 25\nscatter juice 0 0 100% 50% 33.333"),
        preset("terrarium", 3600, "preset terrarium"),
        preset("counter", 3600, "preset counter"),
        water("dam-break", Size::new(200, 120), 600, 40 * 80, "rect water 0 40 40 80 temp 20"),
        water("flood-512", Size::new(512, 512), 400, 256 * 512, "rect water 0 0 256 512 temp 20"),
        sand("smoke", SMOKE),
        air("smoke-air", Passes::FLOW.and(Passes::PIECES), SMOKE),
        air("flood-air", Passes::PIECES, "rect water 0 128 341 384 temp 20"),
        air("flood-all", Passes::NONE, "rect water 0 128 341 384 temp 20"),
        crowd("pieces", Passes::FLOW.and(Passes::AIR), crowd!()),
        crowd("pieces-air", Passes::NONE, crowd!()),
        crowd("pieces-water", Passes::NONE, concat!(crowd!(), "rect water 0 300 240 100 temp 20")),
    ]
};

#[derive(Serialize)]
struct Timing {
    name: &'static str,
    scene: &'static str,
    rules: u32,
    ticks: u64,
    seconds: f64,
    /// What `nanoseconds_each` is for, in each tick.
    unit: &'static str,
    nanoseconds_each: f64,
    hash: String,
}

impl Work {
    fn time(&self, machine: &Machine<'_>) -> Result<Timing, siltbox_core::Error> {
        let mut world = World::new(self.setup, Storage::heap())?;
        world.run(self.script, machine)?;
        let (view, mut pixels) = (View::new(&world, SCREEN), vec![Rgb::BLACK; SCREEN.area()]);
        let mut painter = Painter::new(&self.setup, Frame::new(SCREEN), Storage::heap())?;
        let start = Instant::now();
        for _ in 0..self.ticks {
            world.tick(machine);
            if self.things == PIXELS {
                painter.prepare(&world, &view)?;
                painter.paint(&world, &view, 0, &mut pixels);
            }
        }
        let (seconds, (unit, count)) = (start.elapsed().as_secs_f64(), self.things);
        Ok(Timing {
            name: self.name,
            scene: self.setup.scene.name(),
            rules: self.setup.rules,
            ticks: self.ticks,
            seconds,
            unit,
            nanoseconds_each: seconds * 1e9 / (self.ticks * count) as f64,
            hash: format!("{:016x}", world.hash()),
        })
    }
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let is_wanted =
            |work: &&Work| self.names.is_empty() || self.names.iter().any(|name| name == work.name);
        let works: Vec<&Work> = WORKS.iter().filter(is_wanted).collect();
        let bar = progress::bar("timing", works.len() as u64);
        let time_all = |machine: &Machine<'_>| {
            bar.wrap_iter(works.iter())
                .map(|work| work.time(machine))
                .collect::<Result<Vec<_>, _>>()
        };
        let timings = Threads::new(self.threads.count)?.install(time_all).into_diagnostic()?;
        bar.finish_and_clear();
        if self.json {
            print(serde_json::json!({ "benchmarks": timings }))?;
            return Ok(ExitCode::SUCCESS);
        }
        print(format_args!(
            "{:16} {:>5} {:>10} {:>20}  hash",
            "name", "ticks", "ms a tick", "ns a tick for each"
        ))?;
        for Timing { name, ticks, seconds, unit, nanoseconds_each, hash, .. } in timings {
            let tick = seconds * 1e3 / ticks as f64;
            print(format_args!(
                "{name:16} {ticks:5} {tick:10.3} {nanoseconds_each:13.3} {unit:6}  {hash}"
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
