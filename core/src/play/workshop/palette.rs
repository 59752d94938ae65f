//! The entries of the editor's palette: tools, and then the templates that `build` can use.

use crate::Rgb;
use crate::bodies::Rig;
use crate::bodies::rig::Template;
use crate::play::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Build,
    Grab,
    Pin,
    Delete,
    Drive,
    Beam,
    Wheel,
    Hinge,
    Motor,
    Weld,
    Rope,
    Jelly,
}

/// In the order of [`Tool`].
const TOOLS: [(Tool, &str, &str, u32); 12] = [
    (Tool::Build, "build", "Click for a particle, drag for a wall, click two to join", 0xff_c23c),
    (Tool::Grab, "grab", "Take the nearest body, and let go to throw it", 0x4f_d1e8),
    (Tool::Pin, "pin", "Fix a body in place, or free it", 0xd8_dee9),
    (Tool::Delete, "delete", "Remove any part", 0xff_4f5e),
    (Tool::Drive, "drive", "Click beside a cart to drive that way, and on it to stop", 0x9b_e564),
    (Tool::Beam, "beam", "Drag from end to end", 0xd9_a566),
    (Tool::Wheel, "wheel", "Click on a beam to give it a wheel with a motor", 0x6f_7f9c),
    (Tool::Hinge, "hinge", "Click to hinge two bodies together, or one to the world", 0xe8_ecf4),
    (Tool::Motor, "motor", "Click for a hinge that turns by itself", 0xff_c23c),
    (Tool::Weld, "weld", "Click to fix two bodies together, or one to the world", 0x3f_8cff),
    (Tool::Rope, "rope", "Drag from end to end; each holds on to what it lies on", 0xe6_d3a3),
    (Tool::Jelly, "jelly", "Drag from corner to corner for a soft block", 0x7b_e08a),
];

/// How many of those rules 1 has.
const RELEASED: usize = 4;

const WIRING: &str = "Click for a motor, or drag from its axle to a wire that powers it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Tool(Tool),
    Template(Template),
}

impl Entry {
    /// Those that a rig's rules have, in order.
    pub fn all(rig: &Rig<'_>) -> impl DoubleEndedIterator<Item = Self> + Clone + use<> {
        let tools = &TOOLS[..if rig.turns() { TOOLS.len() } else { RELEASED }];
        let templates = (0..Template::RELEASED as u8).map(Template).map(Self::Template);
        tools.iter().map(|&(tool, ..)| Self::Tool(tool)).chain(templates)
    }

    pub fn tool(self) -> Tool {
        match self {
            Self::Tool(tool) => tool,
            Self::Template(_) => Tool::Build,
        }
    }

    pub fn choice(self, rig: &Rig<'_>, selected: bool) -> Choice {
        match self {
            Self::Tool(tool) => {
                let (_, name, about, color) = TOOLS[tool as usize];
                let group = if tool.makes_machines() { "machines" } else { "tools" };
                let about =
                    if tool == Tool::Motor && rig.is_among_cells() { WIRING } else { about };
                Choice { group, name, about, color: Rgb::hex(color), selected }
            }
            Self::Template(template) => {
                let (stock, color) = (template.stock(), rig.template(template).color());
                let group = ["particles", "walls", "springs"][stock.kind as usize];
                Choice { group, name: stock.name, about: stock.about, color, selected }
            }
        }
    }
}

impl Tool {
    pub fn makes_machines(self) -> bool {
        self as usize >= Self::Beam as usize
    }
}
