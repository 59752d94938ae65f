//! The facts of gas with pressure, and of wind.

mod bursting;
mod law;
mod liquids;
mod wind;

use super::*;

/// With the flow, if there is one, and without it.
const EITHER: [Passes; 2] =
    [if cfg!(feature = "flow") { Passes::NONE } else { Passes::FLOW }, Passes::FLOW];

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    tank_without(EITHER[0], width, height, script)
}

#[track_caller]
fn tank_without(passes: Passes, width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height).without(passes.and(Passes::PIECES)), script)
}

impl Tank {
    #[track_caller]
    fn pressure(&self, x: i32, y: i32) -> f64 {
        self.sand().pressure(x, y).unwrap().to_num()
    }

    /// The highest pressure in a row.
    fn pressure_in_row(&self, y: i32) -> f64 {
        let row = (0..self.sand().size().width as i32).filter_map(|x| self.sand().pressure(x, y));
        row.max().unwrap().to_num()
    }
}
