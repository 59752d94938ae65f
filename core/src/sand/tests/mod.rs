//! The facts of the sand, and what its tests share.

#[cfg(feature = "workshop")]
mod bodies;
mod chemistry;
mod edits;
mod heat;
mod liquids;
mod motion;
mod paths;
mod presets;
mod reference;

use super::Element::{self, *};
use crate::testing::fast;
use crate::{SceneKind, World};

const SYMBOLS: [(char, Element); 9] = [
    ('.', Air),
    ('#', Wall),
    ('s', Sand),
    ('w', Water),
    ('o', Oil),
    ('c', Co2),
    ('k', Smoke),
    ('m', Mercury),
    ('S', Stone),
];

struct Tank(World<'static>);

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    seeded(width, height, 0, script)
}

#[track_caller]
fn seeded(width: u32, height: u32, seed: u64, script: &str) -> Tank {
    Tank(crate::testing::world(SceneKind::Sand, width, height, seed, script))
}

fn picture(rows: &[&str]) -> Tank {
    let mut tank = tank(rows[0].len() as u32, rows.len() as u32, "");
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let (_, element) = SYMBOLS.iter().find(|(known, _)| *known == symbol).unwrap();
            tank.run(&format!("rect {element} {x} {y} 1 1"));
        }
    }
    tank
}

impl Tank {
    #[track_caller]
    fn run(&mut self, script: &str) -> &mut Self {
        if let Err(error) = self.0.run(script, &fast()) {
            panic!("{error}\n{}", self.rows().join("\n"));
        }
        self
    }

    fn sand(&self) -> &super::Sand<'static> {
        self.0.sand().unwrap()
    }

    fn rows(&self) -> Vec<String> {
        let symbol = |element| {
            SYMBOLS.iter().find(|(_, known)| *known == element).map_or('?', |found| found.0)
        };
        let row =
            |y| (0..).map_while(|x| self.sand().cell(x, y)).map(|cell| symbol(cell.0)).collect();
        (0..self.sand().size().height as i32).map(row).collect()
    }

    #[track_caller]
    fn assert_picture(&self, rows: &[&str]) {
        assert!(self.rows() == rows, "found\n{}", self.rows().join("\n"));
    }

    fn count(&self, element: Element) -> u64 {
        self.sand().count(element)
    }

    fn celsius(&self, x: i32, y: i32) -> f64 {
        self.sand().cell(x, y).unwrap().1.to_num()
    }

    fn places(&self, element: Element) -> Vec<(i32, i32)> {
        let size = self.sand().size();
        let all = (0..size.width as i32).flat_map(|x| (0..size.height as i32).map(move |y| (x, y)));
        all.filter(|&(x, y)| self.sand().cell(x, y).unwrap().0 == element).collect()
    }

    /// The centre of mass of an element.
    fn centre(&self, element: Element) -> (f64, f64) {
        let places = self.places(element);
        let mean = |part: fn(&(i32, i32)) -> i32| {
            f64::from(places.iter().map(part).sum::<i32>()) / places.len() as f64 + 0.5
        };
        (mean(|place| place.0), mean(|place| place.1))
    }

    /// The highest row of an element in a column.
    fn top(&self, element: Element, column: i32) -> i32 {
        self.places(element).iter().find(|place| place.0 == column).unwrap().1
    }

    fn balance(&self) -> i64 {
        self.sand().energy() - self.sand().ledger()
    }

    /// Ticks until a condition holds, and returns how long that took.
    #[track_caller]
    fn until(&mut self, limit: u32, done: impl Fn(&Self) -> bool) -> u32 {
        let ticks = (0..limit).find(|_| {
            let done = done(self);
            if !done {
                self.0.tick(&fast());
            }
            done
        });
        ticks.unwrap_or_else(|| panic!("not within {limit} ticks\n{}", self.rows().join("\n")))
    }
}
