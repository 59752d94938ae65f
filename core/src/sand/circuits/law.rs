//! Which cell gives power to which. Cells touch by their sides and by their corners.

use super::super::elements::role::{ON, Role};
use super::super::grid::Grid;
use super::super::version::Rules;
use super::ring;

/// What a cell is to a circuit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Insulator,
    /// It passes power on to all that it touches.
    Conductor,
    /// It always has power.
    Battery,
    /// The same while any of its cells is on.
    Sensor,
    /// It is a conductor while it is on.
    Switch,
    /// What enters it by a side leaves it on the opposite one.
    Crossing,
    /// It takes power, and shares it with the cells of its own element alone.
    Load,
    /// The same, and it feeds the gates that it touches.
    Input,
    /// It is fed while an input has power. While it is on, it gives power to all but inputs.
    Gate,
    /// A gate that counts as fed while an input has none.
    And,
}

impl Part {
    #[inline(always)]
    pub const fn of(role: Role) -> Self {
        match role {
            Role::Plain | Role::Explosion | Role::Tap | Role::Drain | Role::Thermostat => {
                Self::Insulator
            }
            Role::Conductor | Role::Wire => Self::Conductor,
            Role::Battery => Self::Battery,
            Role::HeatSensor | Role::LiquidSensor | Role::WeightSensor => Self::Sensor,
            Role::Switch | Role::Button => Self::Switch,
            Role::Crossing => Self::Crossing,
            Role::Hotplate | Role::Fan | Role::Valve | Role::Door | Role::Load => Self::Load,
            Role::Input => Self::Input,
            Role::Inverter | Role::Delay | Role::Latch => Self::Gate,
            Role::And => Self::And,
        }
    }

    #[inline(always)]
    pub const fn is_fixture(self) -> bool {
        !matches!(self, Self::Insulator | Self::Conductor)
    }
}

/// For a switch, a gate or a sensor.
#[inline(always)]
pub fn is_on<V: Rules>(grid: &Grid<'_, V>, index: usize) -> bool {
    grid.words[index] as u16 & ON != 0
}

/// What the cell at an index is now: a switch is a conductor or nothing.
#[inline(always)]
pub fn part<V: Rules>(grid: &Grid<'_, V>, index: usize) -> Part {
    match Part::of(grid.kind(index).role) {
        Part::Switch if is_on(grid, index) => Part::Conductor,
        Part::Switch => Part::Insulator,
        part => part,
    }
}

/// Whether a cell that is fed passes that on to one that touches it.
#[inline(always)]
pub fn feeds<V: Rules>(grid: &Grid<'_, V>, from: usize, to: usize) -> bool {
    use Part::*;
    match (part(grid, from), part(grid, to)) {
        (Battery | Sensor | Conductor, Conductor | Load | Input) | (Input, Gate) => true,
        (Sensor | Load | Input | Gate, _) => grid.kind(from).element == grid.kind(to).element,
        _ => false,
    }
}

/// Visits the first cell beyond each crossing that a cell has at a side, if `is_taken` holds for it,
/// and the cells of the crossing on the way, so that it shows its power.
#[inline(always)]
fn each_across<V: Rules>(
    grid: &Grid<'_, V>,
    from: usize,
    is_taken: impl Fn(usize) -> bool,
    visit: &mut dyn FnMut(usize),
) {
    let is_crossing = |at: &usize| grid.kind(*at).role == Role::Crossing;
    for next in grid.around(from).into_iter().filter(is_crossing) {
        let line = (1..)
            .map(|cells: usize| from.wrapping_add(next.wrapping_sub(from).wrapping_mul(cells)));
        if let Some(beyond) = line.clone().find(|at| !is_crossing(at)).filter(|&at| is_taken(at)) {
            line.take_while(is_crossing).chain([beyond]).for_each(&mut *visit);
        }
    }
}

/// Visits what a cell that is fed passes that on to through crossings.
pub fn each_beyond<V: Rules>(grid: &Grid<'_, V>, from: usize, visit: &mut dyn FnMut(usize)) {
    if part(grid, from) != Part::Crossing {
        each_across(grid, from, |to| feeds(grid, from, to), visit);
    }
}

/// Visits what a cell gives power to whether it is fed or not.
#[inline(always)]
pub fn each_given<V: Rules>(grid: &Grid<'_, V>, index: usize, mut visit: impl FnMut(usize)) {
    match part(grid, index) {
        Part::Battery => visit(index),
        Part::Sensor if is_on(grid, index) => visit(index),
        Part::Gate | Part::And if is_on(grid, index) => {
            let is_taken = |to: usize| matches!(part(grid, to), Part::Conductor | Part::Load);
            ring(index, grid.stride).into_iter().filter(|&to| is_taken(to)).for_each(&mut visit);
            each_across(grid, index, is_taken, &mut visit);
        }
        _ => {}
    }
}
