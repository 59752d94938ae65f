//! What the player can paint with, and the tools that put it there.

use super::super::{Choice, Hud};
use crate::Rgb;
use crate::sand::elements::{ElementId, Elements, Matter};
use crate::sand::{Element, Sand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Element(ElementId),
    Heat,
    Cool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Pick,
    Copy,
    Paste,
    Stir,
    Blow,
    Hand,
}

const TOOLS: [(Tool, &str, &str); 10] = [
    (Tool::Brush, "brush", "Paints where the pen goes. Choose it again for a square one."),
    (Tool::Line, "line", "Drag to draw a straight line as wide as the brush."),
    (Tool::Rectangle, "box", "Drag to fill a rectangle."),
    (Tool::Fill, "fill", "Fills all that is joined to the cell and like it."),
    (Tool::Pick, "pick", "Takes up the element under the cursor."),
    (Tool::Copy, "copy", "Drag over a region to copy it."),
    (Tool::Paste, "paste", "Places the copy. Its air leaves the world as it is."),
    (Tool::Stir, "stir", "Drag to stir liquids and powders. Hold still to push on."),
    (Tool::Blow, "blow", "Drag to start a wind. Hold still to blow on."),
    (Tool::Hand, "hand", "Drag to carry a solid that nothing holds. Let go to throw it."),
];

/// The tools that a world's rules have, with their names and what they do.
pub fn tools(
    world: &Sand<'_>,
) -> heapless::Vec<(Tool, &'static str, &'static str), { TOOLS.len() }> {
    let is_there = |&(tool, ..): &(Tool, _, _)| match tool {
        Tool::Stir => world.has_newer_words(),
        Tool::Blow => world.has_air(),
        Tool::Hand => world.has_pieces(),
        _ => true,
    };
    TOOLS.into_iter().filter(is_there).collect()
}

/// The elements on the keys 1 to 9.
pub const FAVOURITES: [Element; 9] = {
    use Element::*;
    [Sand, Water, Lava, Stone, Wood, Oil, Fire, Ice, Gunpowder]
};

const GROUPS: [&str; 6] = ["powders", "liquids", "solids", "gases", "devices", "effects"];

/// The entries before the tools.
pub fn media(elements: &Elements) -> usize {
    elements.rows.len() + 2
}

impl Medium {
    pub const ERASE: Self = Self::Element(ElementId::AIR);

    /// In the order of the palette.
    pub fn all(elements: &Elements) -> impl Iterator<Item = Self> + Clone {
        let media = elements.ids().map(Self::Element).chain([Self::Heat, Self::Cool]);
        GROUPS.into_iter().flat_map(move |group| {
            media.clone().filter(move |medium| medium.group(elements) == group)
        })
    }

    fn group(self, elements: &Elements) -> &'static str {
        GROUPS[match self {
            Self::ERASE | Self::Heat | Self::Cool => 5,
            Self::Element(element) if elements[element].is_device() => 4,
            Self::Element(element) => match elements[element].matter {
                Matter::Powder => 0,
                Matter::Liquid => 1,
                Matter::Solid => 2,
                Matter::Gas => 3,
            },
        }]
    }

    fn choice(self, elements: &Elements, selected: bool) -> Choice {
        let (name, about, color) = match self {
            Self::ERASE => {
                ("erase", "Puts air in the place of anything.", elements[ElementId::AIR].color)
            }
            Self::Heat => ("heat", "Warms what is under the brush.", Rgb::hex(0xff_5030)),
            Self::Cool => ("cool", "Chills what is under the brush.", Rgb::hex(0x58_c8ff)),
            Self::Element(id) => (elements[id].name, elements[id].about, elements[id].color),
        };
        Choice { group: self.group(elements), name, about, color, selected }
    }
}

/// Gives the media and then the tools.
pub fn show(world: &Sand<'_>, in_hand: Option<(Medium, Tool)>, hud: &mut dyn Hud) {
    let elements = world.definitions();
    for medium in Medium::all(elements) {
        hud.choice(medium.choice(elements, in_hand.is_some_and(|(held, _)| held == medium)));
    }
    for (tool, name, about) in tools(world) {
        let selected = in_hand.is_some_and(|(_, held)| held == tool);
        hud.choice(Choice { group: "tools", name, about, color: Rgb::hex(0xb8_c0d0), selected });
    }
}
