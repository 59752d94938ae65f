//! The facts of the sand, and what its tests share.

#[cfg(feature = "air")]
mod air;
#[cfg(all(feature = "flow", feature = "air"))]
#[allow(clippy::duplicate_mod, reason = "the same properties hold with all passes")]
mod all_passes;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod circuits;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod draws;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod elements;
mod first_presets;
#[cfg(feature = "flow")]
mod flow;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod gallery;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod machines;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces"))]
mod pieces;
#[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
mod random_worlds;
#[cfg(feature = "rules-2")]
mod reference;
#[cfg(feature = "rules-2")]
mod tables;
#[cfg(feature = "rules-2")]
mod versions;

#[path = "."]
mod rules_1 {
    const RULES: u32 = 1;
    pub(super) mod each_version;
}

#[cfg(feature = "rules-2")]
#[path = "."]
#[allow(clippy::duplicate_mod, reason = "the same facts hold under each version")]
mod rules_2 {
    const RULES: u32 = 2;
    mod each_version;
}

use super::Element::{self, *};
use crate::testing::fast;
use crate::{Passes, SceneKind, Setup, Size, Storage, World};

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

/// The sand under some rules, with only the passes that all versions have.
fn setup(rules: u32, width: u32, height: u32) -> Setup {
    let setup = Setup::new(SceneKind::Sand).with_rules(rules).with_size(Size::new(width, height));
    setup.without(if rules == 1 { Passes::NONE } else { Passes::ALL })
}

#[cfg(any(feature = "flow", feature = "air"))]
#[track_caller]
fn assert_near(what: &str, found: f64, right: f64, share: f64) {
    assert!((found / right - 1.0).abs() <= share, "{what}: {found:.3} for {right:.3}");
}

impl Tank {
    #[track_caller]
    fn new(setup: Setup, script: &str) -> Self {
        let mut tank = Self(World::new(setup, Storage::heap()).unwrap());
        tank.run(script);
        tank
    }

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

    /// The cells of each element, with rubble counted as what it has come from.
    fn census(&self) -> std::collections::BTreeMap<String, u32> {
        let (size, mut counts) = (self.sand().size(), std::collections::BTreeMap::new());
        for (x, y) in
            (0..size.width as i32).flat_map(|x| (0..size.height as i32).map(move |y| (x, y)))
        {
            let name = match self.sand().element(x, y).unwrap().name {
                "gravel" => "stone",
                "scrap" | "rust" => "steel",
                "sawdust" => "wood",
                "shards" => "glass",
                name => name,
            };
            *counts.entry(name.to_string()).or_default() += 1;
        }
        counts
    }

    /// The places of any of the world's elements.
    #[cfg(all(feature = "flow", feature = "air", feature = "pieces", feature = "workshop"))]
    fn all(&self, name: &str) -> Vec<(i32, i32)> {
        let (sand, Size { width, height }) = (self.sand(), self.sand().size());
        let all = (0..width as i32).flat_map(|x| (0..height as i32).map(move |y| (x, y)));
        all.filter(|&(x, y)| sand.element(x, y).unwrap().name == name).collect()
    }

    /// How many cells of an element a rectangle has.
    #[cfg(any(feature = "flow", feature = "air"))]
    fn within(&self, element: Element, x: i32, y: i32, width: i32, height: i32) -> i32 {
        let places = (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x, y)));
        places
            .filter(|&(x, y)| self.sand().cell(x, y).is_some_and(|cell| cell.0 == element))
            .count() as i32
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

    /// The place and the speed of a body.
    #[cfg(feature = "workshop")]
    fn body(&self, nth: usize) -> (f64, f64, f64) {
        let (body, _) = self.sand().bodies().nth(nth).unwrap();
        let [x, y, vx, vy] =
            [body.position[0], body.position[1], body.velocity[0], body.velocity[1]]
                .map(|part| part.to_num::<f64>());
        (x, y, vx.hypot(vy))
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
