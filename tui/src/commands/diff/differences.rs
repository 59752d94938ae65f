//! Which cells, bodies or other values differ between two worlds, by their names in `--dump`.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};
use siltbox_core::World;
use siltbox_core::sand::Sand;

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
}

impl Differences {
    pub fn find(&mut self, worlds: [&World<'_>; 2]) {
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
        let size = worlds[0].size();
        for (x, y) in
            (0..size.height as i32).flat_map(|y| (0..size.width as i32).map(move |x| (x, y)))
        {
            let cells = worlds.map(|sand| sand.cell(x, y));
            if cells[0] != cells[1] {
                self.note(|| {
                    let [a, b] = cells
                        .map(|cell| cell.map(|(element, heat)| format!("{element} at {heat} °C")));
                    (format!("cell ({x}, {y})"), a.into(), b.into())
                });
            }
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
        match self.count - self.listed.len() {
            0 if self.count == 0 => {
                write!(f, "\n  in state that has no effect yet, such as a setting or a speed")
            }
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}
