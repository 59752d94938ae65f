//! Paths as pictures, both searches against Dijkstra's method in floats, and crowds of agents.

use std::collections::HashSet;

use super::*;
use crate::math::{Dice, Purpose};
use crate::{Capacity, Size, Storage};

type Map = Grid<Vec<Terrain>>;

fn search() -> Search<'static> {
    Search::new(0, Storage::heap()).unwrap()
}

/// A grid, and the cells marked `a` and `b`.
fn picture(rows: &[&str]) -> (Map, Cell, Cell) {
    let (letters, width) = (rows.concat(), rows[0].len());
    let terrain = |letter| match letter {
        '#' => Terrain::WALL,
        '~' => Terrain::WATER,
        'D' => Terrain::DOOR,
        _ => Terrain::FLOOR,
    };
    let size = Size::new(width as u32, rows.len() as u32);
    let [a, b] = ['a', 'b'].map(|mark| letters.find(mark).unwrap());
    let cell = |index| Cell::new((index % width) as u16, (index / width) as u16);
    (Grid::new(size, letters.chars().map(terrain).collect()).unwrap(), cell(a), cell(b))
}

/// The picture with the path from `a` to `b` drawn in stars.
fn drawn(rows: &[&str], filter: Filter, moves: Moves) -> Option<Vec<String>> {
    let (grid, a, b) = picture(rows);
    let mut rows: Vec<String> = rows.iter().map(ToString::to_string).collect();
    let query = Query::new(a, b).with_filter(filter).with_moves(moves);
    for cell in search().find(&grid, query).unwrap()?.filter(|&cell| cell != b) {
        rows[usize::from(cell.y)].replace_range(usize::from(cell.x)..=cell.x.into(), "*");
    }
    Some(rows)
}

#[test]
#[rustfmt::skip]
fn a_walker_goes_round_a_flyer_over_water_and_a_ghost_through_the_door() {
    let map = ["aD#b",
               ".~~.",
               "...."];
    assert_eq!(drawn(&map, Filter::WALKER, Moves::Four).unwrap(), ["aD#b", "*~~*", "****"]);
    assert_eq!(drawn(&map, Filter::FLYER, Moves::Four).unwrap(), ["aD#b", "****", "...."]);
    assert_eq!(drawn(&map, Filter::GHOST, Moves::Four).unwrap(), ["a**b", ".~~.", "...."]);
}

#[test]
fn a_diagonal_never_cuts_a_corner() {
    assert_eq!(drawn(&["a.", ".b"], Filter::WALKER, Moves::Eight).unwrap(), ["a.", ".b"]);
    assert_eq!(drawn(&["a#", ".b"], Filter::WALKER, Moves::Eight).unwrap(), ["a#", "*b"]);
    assert_eq!(drawn(&["a#", "#b"], Filter::WALKER, Moves::Eight), None);
}

#[test]
fn a_path_may_be_as_long_as_the_reach_and_no_longer() {
    let (grid, a, b) = picture(&["a#b", "..."]);
    let found = |reach| search().find(&grid, Query::new(a, b).within(reach)).unwrap().is_some();
    assert_eq!([3, 4].map(found), [false, true]);
}

#[test]
fn a_line_of_sight_grazes_one_corner_but_does_not_pass_between_two() {
    for (rows, clear) in [
        (["a#.", ".b."], true),
        (["a#.", "#b."], false),
        (["a~.", "#~b"], true),
        (["a..", ".Db"], false),
    ] {
        let (grid, a, b) = picture(&rows);
        assert_eq!([(a, b), (b, a)].map(|(x, y)| grid.is_clear(x, y, Filter::FLYER)), [clear; 2]);
    }
}

fn random_map(seed: u64) -> (Map, Dice) {
    let dice = Dice::new(seed, 0, Purpose::new('t', 0));
    // Some are wider or taller than a word of bits.
    let [long, short] = [1 + dice.below(0, 140), 1 + dice.below(1, 24)];
    let size = if seed.is_multiple_of(2) { Size::new(long, short) } else { Size::new(short, long) };
    let cells = (0..size.area() as u32)
        .map(|cell| Terrain((dice.within(2).below(cell, 100) < dice.below(3, 40)).into()));
    (Grid::new(size, cells.collect()).unwrap(), dice)
}

fn step_cost(grid: &Map, from: Cell, to: Cell, moves: Moves) -> Option<f64> {
    let (dx, dy) = from.toward(to);
    let corners = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    let allowed = dx.abs().max(dy.abs()) == 1 && (moves == Moves::Eight || dx * dy == 0);
    (allowed && corners.iter().all(|&cell| grid.admits(cell, Filter::WALKER)))
        .then(|| f64::from(dx).hypot(dy.into()))
}

fn dijkstra(grid: &Map, from: Cell, moves: Moves) -> std::collections::HashMap<Cell, f64> {
    weighted_dijkstra(grid, from, moves, |_| 1.0)
}

fn weighted_dijkstra(
    grid: &Map,
    from: Cell,
    moves: Moves,
    weight: impl Fn(Cell) -> f64,
) -> std::collections::HashMap<Cell, f64> {
    let (mut done, mut open) = (std::collections::HashMap::new(), vec![(0.0f64, from)]);
    while let Some(best) = (0..open.len()).min_by(|&a, &b| open[a].0.total_cmp(&open[b].0)) {
        let (cost, cell) = open.swap_remove(best);
        if let std::collections::hash_map::Entry::Vacant(entry) = done.entry(cell) {
            entry.insert(cost);
            let around = (0..9).map(|by| cell.offset((by % 3 - 1, by / 3 - 1)));
            open.extend(around.filter_map(|to| {
                Some((cost + step_cost(grid, cell, to, moves)? * weight(to), to))
            }));
        }
    }
    done
}

#[track_caller]
fn assert_shortest(
    grid: &Map,
    ends: (Cell, Cell),
    moves: Moves,
    path: Option<Path<'_>>,
    best: Option<f64>,
) {
    assert_eq!(path.is_some(), best.is_some(), "{ends:?}");
    let (Some(path), Some(best)) = (path, best) else { return };
    let Length { straight, diagonal } = path.length();
    assert!((f64::from(straight) + f64::from(diagonal) * 2f64.sqrt() - best).abs() < 1e-9);
    let (end, walked) = path.fold((ends.0, 0.0), |(at, walked), next| {
        (next, walked + step_cost(grid, at, next, moves).expect("every step is legal"))
    });
    assert!(end == ends.1 && (walked - best).abs() < 1e-9);
}

#[test]
fn both_searches_agree_with_dijkstra_on_random_maps_with_one_scratch() {
    let mut words = vec![u64::MAX; Search::storage_words(140 * 24)];
    let mut search = Search::new(140 * 24, Storage::borrowed(&mut words, Capacity::NONE)).unwrap();
    let mut answers = [0; 2];
    for seed in 0..120 {
        let (grid, dice) = random_map(seed);
        let mut words = vec![u64::MAX; JumpMap::storage_words(grid.size())];
        let storage = Storage::borrowed(&mut words, Capacity::NONE);
        let mut jumps = JumpMap::new(&grid, Filter::WALKER, storage).unwrap();
        let open: Vec<Cell> =
            grid.cells().filter(|&cell| grid.admits(cell, Filter::WALKER)).collect();
        let pick = |draw| open[dice.within(4).below(draw, open.len() as u32) as usize];
        for round in 0..if open.is_empty() { 0 } else { 6 } {
            let (from, moves) = (pick(round), if round == 0 { Moves::Four } else { Moves::Eight });
            let best = dijkstra(&grid, from, moves);
            for to in (0..30).map(|draw| pick(100 * (round + 1) + draw)) {
                let best = best.get(&to).copied();
                let path = search.find(&grid, Query::new(from, to).with_moves(moves)).unwrap();
                assert_shortest(&grid, (from, to), moves, path, best);
                if moves == Moves::Eight {
                    let path = jumps.find(&mut search, from, to).unwrap();
                    assert_shortest(&grid, (from, to), moves, path, best);
                }
                answers[usize::from(best.is_some())] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}

#[test]
fn a_cheapest_path_costs_what_dijkstra_finds() {
    let (mut search, mut detours) = (search(), 0);
    for seed in 0..60 {
        let (grid, dice) = random_map(seed);
        let Size { width, height } = grid.size;
        let moves = [Moves::Four, Moves::Eight, Moves::Eight][seed as usize % 3];
        let cost = |cell: Cell| {
            let key = u32::from(cell.y) * width + u32::from(cell.x);
            [0, 1, 1, 2, 3, 9, 255][dice.within(7).below(key, 7) as usize]
        };
        let weight = |cell| f64::from(u8::max(cost(cell), 1));
        let cells = (0..24).map(|key| {
            let [x, y] =
                [(8, width), (9, height)].map(|(of, side)| dice.within(of).below(key, side));
            Cell::new(x as u16, y as u16)
        });
        let mut cells = cells.filter(|&cell| grid.admits(cell, Filter::WALKER));
        let Some(from) = cells.next() else { continue };
        let best = weighted_dijkstra(&grid, from, moves, weight);
        let price = |path: Path<'_>| {
            let step =
                |(at, sum), to| (to, sum + step_cost(&grid, at, to, moves).unwrap() * weight(to));
            path.fold((from, 0.0), step)
        };
        for to in cells {
            let query = Query::new(from, to).with_moves(moves);
            let found = search.find_cheapest(&grid, query, cost).unwrap().map(price);
            assert_eq!(found.is_some(), best.contains_key(&to), "seed {seed}");
            let Some((end, paid)) = found else { continue };
            assert!(end == to && (paid - best[&to]).abs() < 1e-4, "seed {seed}: {paid}");
            let shortest = price(search.find(&grid, query).unwrap().unwrap()).1;
            detours += usize::from(paid < shortest - 0.1);
        }
    }
    assert!(detours > 200, "{detours}");
}

#[test]
fn a_cost_too_large_to_count_is_an_error_and_no_wrong_path() {
    // Walls that leave one winding corridor, of 320,000 cells.
    let is_wall = |x: usize, y: usize| y % 2 == 1 && x != [799, 0][y / 2 % 2];
    let cells = (0..640_000).map(|cell| Terrain(is_wall(cell % 800, cell / 800).into()));
    let grid: Map = Grid::new(Size::new(800, 800), cells.collect()).unwrap();
    let (mut search, query) = (search(), Query::new(Cell::new(0, 0), Cell::new(0, 798)));
    let path = search.find_cheapest(&grid, query, |_| 240).unwrap().unwrap();
    assert_eq!(path.length().straight, 400 * 799 + 798);
    let error = search.find_cheapest(&grid, query, |_| 255).unwrap_err();
    assert_eq!(error.kind(), crate::ErrorKind::Full);
}

#[test]
fn no_path_starts_outside_or_ends_in_a_wall_and_only_a_star_may_start_in_one() {
    // The border is open, so that a cell past it would be taken for one of the next row.
    let (grid, a, b) = picture(&["a.#.", "...b"]);
    let (wall, mut search) = (Cell::new(2, 0), search());
    let mut jumps = JumpMap::new(&grid, Filter::WALKER, Storage::heap()).unwrap();
    let outside = [(4, 0), (0, 2), (64, 0), (0, 9), (u16::MAX, 0)].map(|(x, y)| Cell::new(x, y));
    for cell in outside.into_iter().chain([wall]) {
        for (from, to) in [(cell, b), (a, cell), (cell, cell)] {
            let found = search.find(&grid, Query::new(from, to)).unwrap().is_some();
            assert_eq!(found, from == wall, "{from} to {to}");
            assert!(jumps.find(&mut search, from, to).unwrap().is_none(), "{from} to {to}");
        }
    }
}

/// Any lower estimate would give the same paths, and only take longer.
#[test]
fn the_estimate_is_the_true_cost_where_nothing_is_in_the_way() {
    let (grid, a, _) = picture(&[".........", "..a......", ".........", ".........", "........b"]);
    for moves in [Moves::Four, Moves::Eight] {
        for (cell, cost) in dijkstra(&grid, a, moves) {
            let estimate = f64::from(frontier::distance(a, cell, moves));
            assert!((estimate / f64::from(frontier::STRAIGHT) - cost).abs() < 1e-6, "{cell}");
        }
    }
}

#[test]
fn a_tie_is_broken_the_same_way_whatever_was_asked_before() {
    let (grid, a, b) = picture(&["a....", ".....", "....b"]);
    let mut used = search();
    used.find(&grid, Query::new(b, Cell::new(1, 1))).unwrap();
    let path = |search: &mut Search<'_>| -> Vec<Cell> {
        search.find(&grid, Query::new(a, b)).unwrap().unwrap().collect()
    };
    assert_eq!(path(&mut used), path(&mut search()));
}

#[test]
fn scratch_that_is_too_small_is_an_error() {
    let (grid, a, b) = picture(&["a.b"]);
    let mut words = [0; Search::storage_words(2)];
    let mut search = Search::new(2, Storage::borrowed(&mut words, Capacity::NONE)).unwrap();
    let error = search.find(&grid, Query::new(a, b)).err().unwrap();
    assert_eq!(error.message(), "the storage has room for 2 cells to search, not 3");
}

#[test]
fn an_agent_keeps_its_speed_exactly_and_turns_round_only_at_a_centre() {
    let ((mut grid, a, b), mut search) = (picture(&["a.......b"]), search());
    let mut agent = Agent::enter(&mut grid, a, Filter::WALKER, Moves::Four, 700).unwrap();
    agent.go_to(b, u32::MAX);
    let mut tick = |agent: &mut Agent| agent.tick(&mut grid, &mut search).unwrap();
    (0..640).for_each(|_| assert_eq!(tick(&mut agent), Progress::Moving));
    assert!((agent.position().x.to_num::<f64>() - 0.7 * 640.0 / 60.0).abs() < 1e-3);
    agent.go_to(a, u32::MAX);
    // 8 cells at 0.7 a second take 686 ticks.
    (640..686).for_each(|_| assert_eq!(tick(&mut agent), Progress::Moving));
    assert_eq!(agent.cell(), b);
    tick(&mut agent);
    assert_eq!(agent.next_cell(), Cell::new(7, 0));
}

#[test]
fn agents_in_a_crowd_never_share_swap_or_cross_and_still_get_somewhere() {
    let (mut grid, ..) = picture(&["a..#...", ".~...#.", "...#..b", "......."]);
    let (mut search, cells) = (search(), grid.cells().collect::<Vec<_>>());
    let enter = |n: usize| {
        let filter = [Filter::WALKER, Filter::FLYER, Filter::GHOST][n % 3];
        Agent::enter(
            &mut grid,
            cells[21 + n],
            filter,
            [Moves::Four, Moves::Eight][n % 2],
            3000 + 900 * n as u32,
        )
    };
    let mut agents: Vec<Agent> = (0..7).filter_map(enter).collect();
    let mut arrivals = 0;
    for tick in 0..20_000 {
        let dice = Dice::new(1, tick, Purpose::new('t', 0));
        for (n, agent) in (0..).zip(&mut agents) {
            if agent.destination().is_none() || dice.below(n + 9, 200) == 0 {
                agent.go_to(cells[dice.below(n, 28) as usize], u32::MAX);
            }
            arrivals += u32::from(agent.tick(&mut grid, &mut search).unwrap() == Progress::Arrived);
        }
        // Cells and the middles of steps, in half cells.
        let mut used = HashSet::new();
        for (a, b) in agents.iter().map(|agent| (agent.cell(), agent.next_cell())) {
            let own = HashSet::from([(a, a), (a, b), (b, b)].map(|(p, q)| (p.x + q.x, p.y + q.y)));
            assert!(own.into_iter().all(|place| used.insert(place)), "tick {tick}");
        }
    }
    assert!(arrivals > 500, "{arrivals}");
}
