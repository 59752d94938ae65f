//! Circuits, in worlds with all passes unless a test draws its own.

mod devices;
mod exactness;
mod logic;
mod nets;
mod presets;

use super::*;

/// A letter is a capital in a picture where the cell has power.
const LETTERS: [(char, &str); 18] = [
    ('.', "air"),
    ('#', "wall"),
    ('~', "water"),
    ('b', "battery"),
    ('w', "wire"),
    ('x', "switch"),
    ('l', "lamp"),
    ('h', "hotplate"),
    ('s', "steel"),
    ('n', "brine"),
    ('m', "mercury"),
    ('c', "crossing"),
    ('u', "button"),
    ('p', "input"),
    ('i', "inverter"),
    ('a', "and"),
    ('d', "delay"),
    ('t', "latch"),
];

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height).without(Passes::NONE), script)
}

/// A world whose solids stay where they are drawn.
fn drawn(rows: &[&str]) -> Tank {
    let mut world = Tank::new(setup(2, rows[0].len() as u32, rows.len() as u32), "");
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.to_lowercase().chars().enumerate() {
            let (_, name) = LETTERS.iter().find(|(known, _)| *known == letter).unwrap();
            world.run(&format!("rect {name} {x} {y} 1 1"));
        }
    }
    world
}

impl Tank {
    fn is_powered(&self, x: i32, y: i32) -> bool {
        self.sand().is_powered(x, y)
    }

    #[track_caller]
    fn assert_power(&self, rows: &[&str]) {
        let letter = |x, y| {
            let name = self.sand().element(x, y)?.name;
            let letter = LETTERS.iter().find(|known| known.1 == name).map_or('?', |known| known.0);
            Some(if self.is_powered(x, y) { letter.to_ascii_uppercase() } else { letter })
        };
        let row = |y| (0..).map_while(|x| letter(x, y)).collect();
        let found: Vec<String> = (0..self.sand().size().height as i32).map(row).collect();
        assert!(found == rows, "found\n{}", found.join("\n"));
    }
}
