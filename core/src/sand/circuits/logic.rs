//! What gates, buttons and sensors remember from one tick to the next.

use super::super::Gravity;
use super::super::cell::{Cell, DEGREE, celsius};
use super::super::elements::Matter;
use super::super::elements::role::{ON, Role, Timer};
use super::super::grid::Grid;
use super::super::tag::{ANCHORING, Tag};
use super::super::version::Version;

/// A heat sensor that is on stays so until it is this much below its setting, or it would chatter.
const HYSTERESIS: i32 = DEGREE;

/// A latch remembers whether it was fed.
const WAS_FED: u16 = 1;

/// The density of water, which weights are counted in, and which a body counts as having.
const WATER: i32 = 1000;

/// The spare of a cell after this tick.
pub fn next_state<V: Version>(
    grid: &Grid<'_, V>,
    (index, Cell { spare, heat, .. }): (usize, Cell),
    is_fed: bool,
    gravity: &Gravity,
) -> u16 {
    let (role, was_on) = (grid.kind(index).role, spare & ON != 0);
    let with = |spare: u16, is_on: bool| (spare % ON) | (ON * u16::from(is_on));
    match role {
        Role::Inverter | Role::And => with(spare, !is_fed),
        Role::Latch => with(WAS_FED * u16::from(is_fed), was_on ^ (is_fed && spare & WAS_FED == 0)),
        // A count that has begun goes on to its end, so that no short pulse is lost.
        Role::Delay | Role::Button => match Timer::of(spare) {
            Timer { passed: 0, .. } if was_on == is_fed && role == Role::Delay => spare,
            _ if role == Role::Button && !was_on => spare,
            timer if timer.passed + 1 < timer.ticks => spare + 1,
            timer => with(Timer { passed: 0, ..timer }.bits(), !was_on),
        },
        Role::HeatSensor => {
            with(spare, heat + HYSTERESIS * i32::from(was_on) > celsius(role.read(spare)))
        }
        Role::LiquidSensor => {
            with(spare, grid.around(index).into_iter().any(|at| grid.tags[at].is(Matter::Liquid)))
        }
        _ => with(spare, bears(grid, index, WATER * role.read(spare), gravity)),
    }
}

/// Whether the cells that stand on one weigh so much. A solid or a body may rest a cell above it.
fn bears<V: Version>(grid: &Grid<'_, V>, index: usize, weight: i32, gravity: &Gravity) -> bool {
    let up = -gravity.offsets(grid.stride).0;
    let first = index.wrapping_add_signed(up);
    let has_gap = grid.tags[first].is_gas() && grid.tags[first.wrapping_add_signed(up)].is_solid();
    let column = (1 + isize::from(has_gap)..).map(|cells| index.wrapping_add_signed(up * cells));
    let presses = |&at: &usize| {
        let tag = grid.tags[at];
        !(tag.is_gas() || tag.has(ANCHORING) || tag.rank() == V::Tag::BORDER.rank())
    };
    let mut sum = 0;
    !gravity.is_none()
        && column.take_while(presses).any(|at| {
            let density = grid.elements()[grid.kind(at).element].density.into();
            sum += if grid.tags[at] >= Tag::COVERED { WATER } else { density };
            sum >= weight
        })
}
