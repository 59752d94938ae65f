//! `siltbox path`: the shortest lengths for a Moving AI scenario, in the order of its lines.

mod movingai;

use std::f64::consts::SQRT_2;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use miette::{IntoDiagnostic, miette};
use siltbox_core::nav::{Filter, JumpMap, Length, Moves, Query, Search, Terrain};
use siltbox_core::{Error, Storage};

use self::movingai::{Fault, LAND, Map, Trip};
use crate::files::text;
use crate::messages::{print, printable, tell};
use crate::progress;

/// Scenarios without a fixed number of decimals give a length to six digits or more.
const TOLERANCE: f64 = 1e-5;

/// As in the benchmark's own code, a path stays on land or stays in water.
const FILTERS: [Filter; 2] = [Filter::WALKER, Filter::FLYER.avoiding(LAND)];

/// Find the shortest paths of a Moving AI benchmark scenario
///
/// Paths go in eight directions and cut no corners. Each line of the result is a length, or
/// `no path`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  siltbox path arena.map --scen arena.map.scen --json")]
pub struct Args {
    /// A map of type `octile`
    map: PathBuf,
    /// The starts and goals
    #[arg(long, value_name = "FILE")]
    scen: PathBuf,
    /// Print {"lengths", "search_seconds"}
    #[arg(long)]
    json: bool,
    /// Use the general A* in place of jump point search
    #[arg(long)]
    astar: bool,
}

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> miette::Result<T> {
    parse(&text::read(path)?).map_err(|(line, message)| {
        miette!("{}: line {line}: {}", path.display(), printable(&message))
    })
}

/// How many lengths are those of their trips, as nearly as the scenario states them.
fn agreeing(lengths: &[Option<f64>], trips: &[Trip]) -> usize {
    // A writer may drop the zeros at the end, so the longest number tells how all were rounded.
    let rounding = match trips.iter().map(|trip| trip.decimals).max() {
        Some(decimals @ 1..) => 0.5 / 10f64.powf(decimals as f64),
        _ => 0.0,
    };
    let agrees = |(length, trip): &(&Option<f64>, &Trip)| {
        length.is_some_and(|length| (length - trip.length).abs() <= rounding + TOLERANCE * length)
    };
    lengths.iter().zip(trips).filter(agrees).count()
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let map = read(&self.map, movingai::map)?;
        let trips = read(&self.scen, |text| movingai::scenario(text, map.size()))?;
        let start = Instant::now();
        let lengths = self.search(&map, &trips).into_diagnostic()?;
        let seconds = start.elapsed().as_secs_f64();
        if self.json {
            print(serde_json::json!({ "lengths": lengths, "search_seconds": seconds }))?;
        } else {
            for length in &lengths {
                print(length.map_or("no path".into(), |length| format!("{length:.8}")))?;
            }
            let (equal, all) = (agreeing(&lengths, &trips), trips.len());
            tell(format!("{equal} of {all} lengths are the scenario's, in {seconds:.3} s"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// All the work after reading, the memory and the preparation of the map included.
    fn search(&self, map: &Map, trips: &[Trip]) -> Result<Vec<Option<f64>>, Error> {
        let mut search = Search::new(map.size().area(), Storage::heap())?;
        // Each is made when the first path needs it.
        let mut jump_maps = FILTERS.map(|_| None::<JumpMap<'_>>);
        let bar = progress::bar("searching", trips.len() as u64);
        let lengths = trips.iter().map(|&Trip { from, to, .. }| {
            bar.inc(1);
            let medium = usize::from(map.at(from).has(Terrain::WATER));
            let filter = FILTERS[medium];
            let path = match &mut jump_maps[medium] {
                _ if !map.admits(from, filter) => None,
                _ if self.astar => search
                    .find(map, Query::new(from, to).with_filter(filter).with_moves(Moves::Eight))?,
                Some(jumps) => jumps.find(&mut search, from, to)?,
                unmade => {
                    let jumps = unmade.insert(JumpMap::new(map, filter, Storage::heap())?);
                    jumps.find(&mut search, from, to)?
                }
            };
            let cells =
                |Length { straight, diagonal }| f64::from(straight) + f64::from(diagonal) * SQRT_2;
            Ok(path.map(|path| cells(path.length())))
        });
        lengths.collect()
    }
}
