//! What the player can paint with, and the tools that put it there.

use super::super::{Choice, Hud, OwnChoice};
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

const GROUPS: [&str; 9] =
    ["powders", "liquids", "solids", "gases", "life", "devices", "circuits", "own", "effects"];

/// What the player can paint with, in the order of the palette.
pub fn media(elements: &Elements<'_>) -> impl Iterator<Item = Medium> + Clone {
    let shown = elements.ids().filter(|&id| !elements[id].is_hidden).map(Medium::Element);
    let media = shown.chain([Medium::Heat, Medium::Cool]);
    (0..GROUPS.len())
        .flat_map(move |group| media.clone().filter(move |medium| medium.group(elements) == group))
}

impl Medium {
    pub const ERASE: Self = Self::Element(ElementId::AIR);

    /// Its place in [`GROUPS`].
    fn group(self, elements: &Elements<'_>) -> usize {
        let Self::Element(id @ ElementId(1..)) = self else { return 8 };
        match (elements[id].role, elements[id].matter) {
            _ if elements.label(id).is_some() => 7,
            _ if elements[id].is_living => 4,
            (role, _) if role.is_wiring() => 6,
            (role, _) if role.is_device() => 5,
            (_, Matter::Powder) => 0,
            (_, Matter::Liquid) => 1,
            (_, Matter::Solid) => 2,
            (_, Matter::Gas) => 3,
        }
    }

    fn show(self, elements: &Elements<'_>, selected: bool, hud: &mut dyn Hud) {
        let ([name, about], color) = match self {
            Self::ERASE => {
                (["erase", "Puts air in the place of anything."], elements[ElementId::AIR].color)
            }
            Self::Heat => (["heat", "Warms what is under the brush."], Rgb::hex(0xff_5030)),
            Self::Cool => (["cool", "Chills what is under the brush."], Rgb::hex(0x58_c8ff)),
            Self::Element(id) => {
                (*elements.built_in.get(usize::from(id.0)).unwrap_or(&OWN), elements[id].color)
            }
        };
        let choice = Choice { group: GROUPS[self.group(elements)], name, about, color, selected };
        match self {
            Self::Element(id) if elements.label(id).is_some() => {
                hud.own_choice(OwnChoice {
                    choice,
                    name: elements.name(id),
                    about: about_of(elements, id),
                });
            }
            _ => hud.choice(choice),
        }
    }
}

/// What stands for the texts of an element of the world's own.
const OWN: [&str; 2] = ["own", "An element of this world's own."];

/// What an element does. It is never empty.
pub fn about_of<'t>(elements: &Elements<'t>, id: ElementId) -> &'t str {
    Some(elements.about(id)).filter(|about| !about.is_empty()).unwrap_or(OWN[1])
}

/// Gives the media and then the tools.
pub fn show(world: &Sand<'_>, in_hand: Option<(Medium, Tool)>, hud: &mut dyn Hud) {
    let elements = world.definitions();
    for medium in media(&elements) {
        medium.show(&elements, in_hand.is_some_and(|(held, _)| held == medium), hud);
    }
    for (tool, name, about) in tools(world) {
        let selected = in_hand.is_some_and(|(_, held)| held == tool);
        hud.choice(Choice { group: "tools", name, about, color: Rgb::hex(0xb8_c0d0), selected });
    }
}
