//! Measures the physics of rules 2 beside experiment and closed forms, and holds the table in
//! `docs/physics.md` to the results. The tests of the core say how far each may be off.

mod bodies;
mod cells;
mod fluids;

use std::fmt::Write;
use std::{env, fs};

use siltbox_core::sand::Sand;
use siltbox_core::{SceneKind, Setup, Size, Storage, World};
use siltbox_tests::{one_thread, root};

const MARK: &str =
    "<!-- From here on, generated: UPDATE=1 cargo test -p siltbox-tests --test physics -->";

/// The sand's gravity, in cells a tick squared.
const G: f64 = 0.2;

/// What is measured, what it is compared with, the right value and ours.
struct Row(String, &'static str, f64, f64);

fn row(what: impl Into<String>, source: &'static str, right: f64, found: f64) -> Row {
    Row(what.into(), source, right, found)
}

struct Lab(World<'static>);

impl Lab {
    fn new(scene: SceneKind, (width, height): (u32, u32), script: &str) -> Self {
        let setup = Setup::new(scene).with_rules(2).with_size(Size::new(width, height));
        let mut lab = Self(World::new(setup, Storage::heap()).unwrap());
        lab.run(script);
        lab
    }

    fn run(&mut self, script: &str) -> &mut Self {
        self.0.run(script, &one_thread()).unwrap();
        self
    }

    /// Returns the ticks that it took.
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> f64 {
        (1..9000).find(|_| done(self.run("tick 1"))).expect("it happens").into()
    }

    fn sand(&self) -> &Sand<'static> {
        self.0.sand().unwrap()
    }

    /// The x and the y of each cell of an element.
    fn cells(&self, name: &str) -> impl Iterator<Item = (f64, f64)> {
        let Size { width, height } = self.sand().size();
        let all = (0..width as i32).flat_map(move |x| (0..height as i32).map(move |y| (x, y)));
        let own = all.filter(move |&(x, y)| self.sand().element(x, y).unwrap().name == name);
        own.map(|(x, y)| (x.into(), y.into()))
    }

    fn count(&self, name: &str, is_inside: impl Fn(f64, f64) -> bool) -> f64 {
        self.cells(name).filter(|&(x, y)| is_inside(x, y)).count() as f64
    }
}

fn sand(size: (u32, u32), script: &str) -> Lab {
    Lab::new(SceneKind::Sand, size, script)
}

/// With three digits.
fn rounded(value: f64) -> String {
    format!("{value:.0$}", (2.0 - value.abs().log10().floor()).max(0.0) as usize)
}

#[test]
fn the_manual_has_the_figures_that_are_measured() {
    let path = root().join("docs/physics.md");
    let page = fs::read_to_string(&path).unwrap().replace('\r', "");
    let mut expected = format!("{}{MARK}\n", &page[..page.find(MARK).unwrap()]);
    for (title, rows) in [
        ("Liquids", fluids::liquids()),
        ("Gases", fluids::gases()),
        ("Heat", cells::heat()),
        ("Powders", cells::powders()),
        ("Solids that fall", bodies::pieces()),
        ("The workshop", bodies::workshop()),
    ] {
        expected +=
            &format!("\n## {title}\n\n| what | compared with | right | siltbox | off by |\n");
        expected += "|---|---|---|---|---|\n";
        for Row(what, source, right, found) in rows {
            let off = (100.0 * (found / right - 1.0)).round() as i32;
            let off = match off.abs() {
                0 => "under 0.5%".into(),
                1..=25 => format!("{off:+}%"),
                _ => format!("**{off:+}%**"),
            };
            let [right, found] = [right, found].map(rounded);
            writeln!(expected, "| {what} | {source} | {right} | {found} | {off} |").unwrap();
        }
    }
    if env::var_os("UPDATE").is_some() {
        return fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/physics.md is out of date: {MARK}");
}
