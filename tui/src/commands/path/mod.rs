//! `siltbox path`: the shortest lengths for a Moving AI scenario, in the order of its lines.

mod movingai;

use std::f64::consts::SQRT_2;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use miette::{IntoDiagnostic, miette};
use siltbox_core::nav::{Filter, JumpMap, Length, Moves, Query, Search};
use siltbox_core::{Error, Storage};

use self::movingai::{Fault, Map, Trip};
use crate::files::text;
use crate::messages::{print, printable, tell};
use crate::progress;

/// Published lengths have at least six digits.
const TOLERANCE: f64 = 1e-5;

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
            let matches = |(length, trip): &(&Option<f64>, &Trip)| {
                length.is_some_and(|length| (length - trip.length).abs() <= TOLERANCE * length)
            };
            let (equal, all) = (lengths.iter().zip(&trips).filter(matches).count(), trips.len());
            tell(format!("{equal} of {all} lengths are the scenario's, in {seconds:.3} s"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// All the work after reading, the memory and the preparation of the map included.
    fn search(&self, map: &Map, trips: &[Trip]) -> Result<Vec<Option<f64>>, Error> {
        let mut search = Search::new(map.size().area(), Storage::heap())?;
        let jumps = (!self.astar).then(|| JumpMap::new(map, Filter::WALKER, Storage::heap()));
        let mut jumps = jumps.transpose()?;
        let bar = progress::bar("searching", trips.len() as u64);
        let lengths = trips.iter().map(|&Trip { from, to, .. }| {
            bar.inc(1);
            let path = match &mut jumps {
                Some(jumps) => jumps.find(&mut search, from, to)?,
                None if !map.admits(from, Filter::WALKER) => None,
                None => search.find(map, Query::new(from, to).with_moves(Moves::Eight))?,
            };
            let cells =
                |Length { straight, diagonal }| f64::from(straight) + f64::from(diagonal) * SQRT_2;
            Ok(path.map(|path| cells(path.length())))
        });
        lengths.collect()
    }
}
