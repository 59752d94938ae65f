//! Reads the maps and scenarios of Sturtevant's Moving AI benchmarks. Any text is either read
//! or refused with its line.

use siltbox_core::Size;
use siltbox_core::nav::{Cell, Grid, MAX_SIDE, Terrain};

pub type Map = Grid<Vec<Terrain>>;

/// The flag of the cells that are open and not water.
pub const LAND: Terrain = Terrain(16);

/// A line, from 1, and what is wrong with it.
pub type Fault = (usize, String);

/// A line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub from: Cell,
    pub to: Cell,
    /// As the file states it.
    pub length: f64,
    /// The decimals that it is stated with.
    pub decimals: usize,
}

/// What parts the columns, also as a spreadsheet saves them, and what DOS ends a file with.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | '"' | '\0' | '\x1a')
}

/// The lines that are neither blank nor a comment.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(|line| line.trim_matches(is_gap)))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn whole(what: &str, word: &str, range: std::ops::RangeInclusive<u32>) -> Result<u32, String> {
    word.trim_end_matches(".0").parse().ok().filter(|value| range.contains(value)).ok_or_else(
        || {
            let (least, most) = range.into_inner();
            format!("the {what} must be a whole number from {least} to {most}, not `{word:.24}`")
        },
    )
}

fn terrain(letter: char) -> Option<Terrain> {
    match letter.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(LAND),
        '@' | 'O' | 'T' => Some(Terrain::WALL),
        'W' => Some(Terrain::WATER),
        _ => None,
    }
}

pub fn map(text: &str) -> Result<Map, Fault> {
    let (mut lines, last) = (lines(text), text.lines().count().max(1));
    let (mut width, mut height) = (None, None);
    let size = loop {
        let (number, line) = lines.next().ok_or((last, "the line `map` is missing".into()))?;
        let line = line.to_lowercase();
        let side = |what, word| whole(what, word, 1..=MAX_SIDE).map_err(|fault| (number, fault));
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", word] => width = Some(side("width", word)?),
            ["height", word] => height = Some(side("height", word)?),
            ["map"] => match width.zip(height) {
                Some((width, height)) => break Size::new(width, height),
                None => {
                    return Err((number, "`width N` and `height N` must come before `map`".into()));
                }
            },
            _ => {
                let expected = "`type octile`, `height N`, `width N` or `map`";
                return Err((number, format!("expected {expected}, found `{line:.24}`")));
            }
        }
    };
    let mut cells = Vec::new();
    for (number, row) in lines {
        let found = row.chars().count();
        // Some published maps have notes after their last row.
        let is_row =
            || found == size.width as usize && row.chars().all(|letter| terrain(letter).is_some());
        if cells.len() == size.area() && !is_row() {
            break;
        }
        if found != size.width as usize {
            return Err((
                number,
                format!("the row has {found} cells, and the width is {}", size.width),
            ));
        }
        if cells.len() == size.area() {
            return Err((number, format!("there are more rows than the height, {}", size.height)));
        }
        for (x, letter) in row.chars().enumerate() {
            let unknown = || (number, format!("`{letter}` at x {x} is none of . G S @ O T W"));
            cells.push(terrain(letter).ok_or_else(unknown)?);
        }
    }
    let rows = cells.len() / size.width as usize;
    Grid::new(size, cells)
        .map_err(|_| (last, format!("the map ends after {rows} of {} rows", size.height)))
}

pub fn scenario(text: &str, size: Size) -> Result<Vec<Trip>, Fault> {
    let mut lines = lines(text).peekable();
    let version = lines.next_if(|(_, line)| {
        line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
    });
    match version {
        Some((number, line))
            if line[7..].trim_matches(|letter| letter == ',' || is_gap(letter)).parse()
                != Ok(1.0) =>
        {
            Err((number, format!("only `version 1` is known, not `{line:.24}`")))
        }
        None if lines.peek().is_none() => Err((1, "the scenario is empty".into())),
        _ => {
            lines.map(|(number, line)| trip(line, size).map_err(|fault| (number, fault))).collect()
        }
    }
}

fn trip(line: &str, size: Size) -> Result<Trip, String> {
    // The name of the map may have spaces in it, so the numbers are counted from the end.
    let columns = |gap: char| -> Vec<&str> {
        line.split(|letter| letter == gap || is_gap(letter))
            .filter(|word| !word.is_empty())
            .collect()
    };
    // Eight commas part the columns. A single one is a decimal comma.
    let words = if line.matches(',').count() == 8 { columns(',') } else { columns(' ') };
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] = words[..] else {
        let columns = "bucket, map, width, height, start x, start y, goal x, goal y, length";
        return Err(format!("expected 9 columns ({columns}), found {}", words.len()));
    };
    let (width, height) =
        (whole("width", width, 1..=MAX_SIDE)?, whole("height", height, 1..=MAX_SIDE)?);
    if Size::new(width, height) != size {
        return Err(format!("it is for a map of {width}x{height}, and the map is {size}"));
    }
    let cell = |x, y| -> Result<Cell, String> {
        let (x, y) = (whole("x", x, 0..=size.width - 1)?, whole("y", y, 0..=size.height - 1)?);
        Ok(Cell::new(x as u16, y as u16))
    };
    let decimals = length.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let length = (length.replace(',', ".").parse())
        .map_err(|_| format!("the length must be a number, not `{length:.24}`"))?;
    Ok(Trip { from: cell(from_x, from_y)?, to: cell(to_x, to_y)?, length, decimals })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n";
    const SCENARIO: &str = "version 1\n0\tmy maps/a.map\t3\t2\t0\t0\t1\t1\t2.5\n";

    /// A sample with a piece replaced by other text.
    fn damaged(sample: &'static str) -> impl Strategy<Value = String> {
        (0..sample.len(), 0..4usize, "[0-9.@ \t\n#-]{0,12}|\\PC{0,3}").prop_map(
            move |(at, len, new)| {
                format!("{}{new}{}", &sample[..at], &sample[sample.len().min(at + len)..])
            },
        )
    }

    #[test]
    fn x_is_the_column_and_y_the_row_from_the_top() {
        let map = map(MAP).unwrap();
        let terrain: Vec<Terrain> = map.cells().map(|cell| map.at(cell)).collect();
        let [floor, wall] = [LAND, Terrain::WALL];
        assert_eq!(terrain, [floor, wall, wall, floor, floor, Terrain::WATER]);
        let trip = Trip { from: Cell::new(0, 0), to: Cell::new(1, 1), length: 2.5, decimals: 1 };
        assert_eq!(scenario(SCENARIO, map.size()), Ok(vec![trip]));
    }

    #[test]
    fn a_scenario_that_went_through_a_spreadsheet_is_the_same() {
        let size = Size::new(3, 2);
        for text in [
            "\"version 1\";;\n\"0\";\"a.map\";\"3\";\"2\";\"0\";\"0\";\"1\";\"1\";\"2,5\"",
            "version 1,,,,,,,,\n0,my maps/a.map,3,2,0,0,1,1,2.5",
            "version 1\t\t\n0.0\ta.map\t3.0\t2.0\t0.0\t0.0\t1.0\t1.0\t2.5",
        ] {
            assert_eq!(scenario(text, size), scenario(SCENARIO, size));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_map_is_whole_or_refused_on_one_of_its_lines(text in damaged(MAP)) {
            match map(&text) {
                Ok(map) => prop_assert!(map.size().area() > 0 && map.size().area() < text.len()),
                Err((line, _)) => prop_assert!((1..=text.lines().count()).contains(&line)),
            }
        }

        #[test]
        fn a_damaged_scenario_stays_on_the_map_or_is_refused(text in damaged(SCENARIO)) {
            let map = map(MAP).unwrap();
            match scenario(&text, map.size()) {
                Ok(trips) => prop_assert!(trips.iter().all(|trip| map.contains(trip.from) && map.contains(trip.to))),
                Err((line, _)) => prop_assert!((1..=text.lines().count()).contains(&line)),
            }
        }
    }
}
