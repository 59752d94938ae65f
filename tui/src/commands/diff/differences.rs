//! Which cells, bodies or other values differ between two worlds, by their names in `--dump`.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};
use siltbox_core::sand::{Atmospheres, Celsius, Sand};
use siltbox_core::{Size, World};

use crate::messages::printable;
use crate::scenes::dump::{self, Dump};

/// The differences that are listed. The rest are counted.
const LISTED: usize = 20;

/// What differs between two worlds.
#[derive(Default)]
pub struct Differences {
    /// The place of each, and what it is in either world.
    pub listed: Vec<(String, Value, Value)>,
    pub count: usize,
    /// The names of the parts of the state that differ, settings among them.
    pub parts: BTreeSet<&'static str>,
}

impl Differences {
    pub fn between(worlds: [&World<'_>; 2]) -> Self {
        let mut differences = Self::default();
        differences.find(worlds);
        differences
    }

    fn find(&mut self, worlds: [&World<'_>; 2]) {
        let [a, b] = worlds.map(|world| {
            let setup = world.setup();
            let (scene, size) = (setup.scene.name(), setup.size.to_string());
            let (seed, rules, without) = (setup.seed, setup.rules, setup.without.to_string());
            let without = Some(without).filter(|names| !names.is_empty());
            json!({"scene": scene, "size": size, "seed": seed, "rules": rules, "without": without})
        });
        self.compare("", &a, &b);
        if a["scene"] != b["scene"] || a["size"] != b["size"] {
            return;
        }
        let [these, those] = worlds.map(|world| world.part_hashes().collect::<BTreeSet<_>>());
        self.parts = these.symmetric_difference(&those).map(|&(name, _)| name).collect();
        // An item at a time, because the dump of a large world would not fit in memory.
        self.compare_lists("bodies", worlds.map(dump::bodies));
        if let [Some(a), Some(b)] = worlds.map(World::sand) {
            self.compare_cells([a, b]);
        } else if let [Some(a), Some(b)] = worlds.map(World::ocean) {
            self.compare("diver", &dump::swimmer(a.diver()), &dump::swimmer(b.diver()));
            self.compare_lists("fish", [a, b].map(|ocean| ocean.fish().map(dump::swimmer)));
            self.compare_lists("sharks", [a, b].map(|ocean| ocean.sharks().map(dump::shark)));
        } else if worlds[0].dungeon().is_some() {
            let [a, mut b] = worlds.map(|world| json!(Dump(world)));
            // That the hashes differ is what needs explaining.
            b["hash"] = a["hash"].clone();
            self.compare("", &a, &b);
        }
    }

    fn compare_lists<T: PartialEq + Serialize>(
        &mut self,
        name: &str,
        [mut these, mut those]: [impl Iterator<Item = T>; 2],
    ) {
        for index in 0.. {
            match (these.next(), those.next()) {
                (None, None) => break,
                (a, b) if a == b => {}
                (a, b) => self.compare(&format!("{name}[{index}]"), &json!(a), &json!(b)),
            }
        }
    }

    fn compare_cells(&mut self, worlds: [&Sand<'_>; 2]) {
        for ((x, y), [a, b]) in Reading::differing(worlds) {
            self.note(|| (format!("cell ({x}, {y})"), a.beside(&b).into(), b.beside(&a).into()));
        }
    }

    fn compare(&mut self, place: &str, a: &Value, b: &Value) {
        match (a, b) {
            _ if a == b => {}
            (Value::Object(fields), Value::Object(_)) => {
                let dot = if place.is_empty() { "" } else { "." };
                fields
                    .iter()
                    .for_each(|(key, a)| self.compare(&format!("{place}{dot}{key}"), a, &b[key]));
            }
            (Value::Array(these), Value::Array(those)) => {
                self.compare_lists(place, [these.iter(), those.iter()]);
            }
            _ => self.note(|| (place.into(), a.clone(), b.clone())),
        }
    }

    fn note(&mut self, difference: impl FnOnce() -> (String, Value, Value)) {
        self.count += 1;
        if self.listed.len() < LISTED {
            self.listed.push(difference());
        }
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &Value| match value {
            Value::Null => "nothing".into(),
            Value::String(text) => printable(text),
            _ => printable(&value.to_string()),
        };
        for (place, a, b) in &self.listed {
            write!(f, "\n  {place}: {} against {}", shown(a), shown(b))?;
        }
        if self.count > self.listed.len() {
            write!(f, "\n  and {} more", self.count - self.listed.len())?;
        }
        self.parts.iter().try_for_each(|part| write!(f, "\n  they differ in: {part}"))
    }
}

/// All that can be read of a cell.
#[derive(PartialEq)]
pub struct Reading<'w> {
    element: &'w str,
    celsius: Celsius,
    pressure: Option<Atmospheres>,
    is_powered: bool,
}

impl<'w> Reading<'w> {
    fn of(sand: &'w Sand<'_>, x: i32, y: i32) -> Option<Self> {
        let (element, celsius) = (sand.element(x, y)?.name, sand.cell(x, y)?.1);
        Some(Self {
            element,
            celsius,
            pressure: sand.pressure(x, y),
            is_powered: sand.is_powered(x, y),
        })
    }

    /// The places at which both worlds have a cell, and not the same, in reading order.
    pub fn differing([a, b]: [&'w Sand<'_>; 2]) -> impl Iterator<Item = ((i32, i32), [Self; 2])> {
        let Size { width, height } = a.size();
        let places = (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
        places
            .filter_map(|(x, y)| Some(((x, y), [Self::of(a, x, y)?, Self::of(b, x, y)?])))
            .filter(|(_, [a, b])| a != b)
    }

    /// Its element and temperature, and whatever else tells it from `other`.
    fn beside(&self, other: &Self) -> String {
        let alike = (self.element, self.celsius) == (other.element, other.celsius);
        let pressure = self.pressure.filter(|_| alike && self.pressure != other.pressure);
        let pressure = pressure.map(|pressure| format!(" and {pressure} atm")).unwrap_or_default();
        let power = if self.is_powered && !other.is_powered { ", powered" } else { "" };
        format!("{} at {} °C{pressure}{power}", self.element, self.celsius)
    }
}
