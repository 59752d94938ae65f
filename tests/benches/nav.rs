//! Path finding, beside the `pathfinding` crate when that feature is on.
//!
//! With `MOVINGAI=FOLDER` it makes one pass over each `.map` and `.map.scen` there, and prints
//! the times and their ratios. Otherwise Criterion measures a map of scattered walls.

use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use criterion::Criterion;
use siltbox_core::nav::{Cell, Filter, Grid, JumpMap, Length, Moves, Query, Search, Terrain};
use siltbox_core::{Size, Storage};

type Map = Grid<Vec<Terrain>>;
type Trip = (Cell, Cell);

/// Each method sets itself up, and returns the summed lengths of the trips.
type Method = fn(&Map, &[Trip]) -> f64;

const METHODS: &[(&str, Method)] = &[
    #[cfg(feature = "pathfinding")]
    ("pathfinding", peer),
    ("A*", general),
    ("jump points", jumps),
];

fn cells(Length { straight, diagonal }: Length) -> f64 {
    f64::from(straight) + f64::from(diagonal) * std::f64::consts::SQRT_2
}

fn general(map: &Map, trips: &[Trip]) -> f64 {
    let mut search = Search::new(map.size().area(), Storage::heap()).unwrap();
    let length = |&(from, to): &Trip| {
        let path = search.find(map, Query::new(from, to).with_moves(Moves::Eight)).unwrap();
        path.map(|path| cells(path.length()))
    };
    trips.iter().filter_map(length).sum()
}

fn jumps(map: &Map, trips: &[Trip]) -> f64 {
    let mut search = Search::new(map.size().area(), Storage::heap()).unwrap();
    let mut map = JumpMap::new(map, Filter::WALKER, Storage::heap()).unwrap();
    let length = |&(from, to): &Trip| {
        map.find(&mut search, from, to).unwrap().map(|path| cells(path.length()))
    };
    trips.iter().filter_map(length).sum()
}

/// The same integer costs and estimate, with successors that allocate nothing.
#[cfg(feature = "pathfinding")]
fn peer(map: &Map, trips: &[Trip]) -> f64 {
    const STRAIGHT: u32 = 13_860;
    const DIAGONAL: u32 = 19_601;
    let successors = |&cell: &Cell| {
        let open = move |by| map.admits(cell.offset(by), Filter::WALKER);
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .filter(move |&(x, y)| open((x, y)) && (x * y == 0 || open((x, 0)) && open((0, y))))
            .map(move |(x, y)| (cell.offset((x, y)), if x * y == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let length = |&(from, to): &Trip| {
        let estimate = |cell: &Cell| {
            let (x, y) = (u32::from(cell.x.abs_diff(to.x)), u32::from(cell.y.abs_diff(to.y)));
            x.abs_diff(y) * STRAIGHT + x.min(y) * DIAGONAL
        };
        let path = pathfinding::prelude::astar(&from, successors, estimate, |&cell| cell == to);
        path.map(|(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    };
    trips.iter().filter_map(length).sum()
}

/// A benchmark's files, which are taken to be sound.
fn read(path: &Path) -> (Map, Vec<Trip>) {
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<&str> = text.lines().skip(4).collect();
    let terrain = rows.concat().bytes().map(|letter| Terrain((letter != b'.').into())).collect();
    let trip = |line: &str| {
        let at: Vec<u16> = line.split('\t').skip(4).take(4).map(|n| n.parse().unwrap()).collect();
        (Cell::new(at[0], at[1]), Cell::new(at[2], at[3]))
    };
    let scenario = fs::read_to_string(path.with_extension("map.scen")).unwrap();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    (Grid::new(size, terrain).unwrap(), scenario.lines().skip(1).map(trip).collect())
}

fn compare(folder: &str) {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let mut products = vec![1.0; METHODS.len()];
    for path in &paths {
        let ((map, trips), mut first) = (read(path), None);
        for ((name, method), product) in METHODS.iter().zip(&mut products) {
            let start = Instant::now();
            let (sum, seconds) = (method(&map, &trips), start.elapsed().as_secs_f64());
            let (expected, slowest) = *first.get_or_insert((sum, seconds));
            assert!((sum / expected - 1.0).abs() < 1e-8, "{name} finds other lengths");
            *product *= slowest / seconds;
            let (file, each) =
                (path.file_name().unwrap().display(), seconds * 1e3 / trips.len() as f64);
            println!("{file:24} {name:12} {each:8.4} ms a query {:7.1}x", slowest / seconds);
        }
    }
    for ((name, _), product) in METHODS.iter().zip(products) {
        println!(
            "{:24} {name:12} {:27.1}x",
            "geometric mean",
            product.powf(1.0 / paths.len() as f64)
        );
    }
}

fn main() {
    if let Ok(folder) = env::var("MOVINGAI") {
        return compare(&folder);
    }
    let random = |n: u64| (n.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(2) >> 40) as usize;
    let terrain = (0..256 * 256).map(|n| Terrain((random(n) % 8 == 0).into()));
    let map = Grid::new(Size::new(256, 256), terrain.collect()).unwrap();
    let open: Vec<Cell> = map.cells().filter(|&cell| map.admits(cell, Filter::WALKER)).collect();
    let pick = |n| open[random(n) % open.len()];
    let trips: Vec<Trip> = (0..200).map(|n| (pick(2 * n), pick(2 * n + 1))).collect();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (name, method) in METHODS {
        criterion.bench_function(&format!("200 paths, {name}"), |bencher| {
            bencher.iter(|| method(&map, &trips));
        });
    }
    criterion.final_summary();
}
