//! The sand's controls: its keys, and what its status line says.

#[cfg(feature = "pieces")]
mod falling;
mod palette;
#[cfg(feature = "rules-2")]
mod settings;
#[cfg(feature = "rules-2")]
mod switching;
mod tools;

use palette::{FAVOURITES, Medium, Tool, media};
use tools::PaintTools;

#[cfg(feature = "challenges")]
use super::challenge;
#[cfg(feature = "workshop")]
use super::workshop::{Tools, driving};
use super::{Binding, Control, Dye, Hand, Hud, Input, Key, Pen, SharedControls, Stroke, gravity};
use crate::math::Decimal;
use crate::render::Outline;
use crate::render::sand::{TEMPERATURE, VELOCITY, colors};
use crate::sand::elements::{ElementId, Role};
use crate::sand::{Atmospheres, Command, Element, Gravity, Sand};

/// The sizes that the brush steps through.
const SIZES: [i32; 15] = [1, 2, 3, 4, 5, 7, 9, 12, 16, 20, 26, 32, 40, 50, 64];

#[derive(Default)]
pub(crate) struct SandControls {
    tools: PaintTools,
    #[cfg(feature = "pieces")]
    falling: falling::Falling,
    #[cfg(feature = "rules-2")]
    switching: switching::Switching,
    /// The workshop's tools, and whether they are in hand rather than the brush.
    #[cfg(feature = "workshop")]
    workshop: (Tools, bool),
}

impl SandControls {
    fn is_painting(&self) -> bool {
        #[cfg(feature = "workshop")]
        return !self.workshop.1;
        #[cfg(not(feature = "workshop"))]
        true
    }

    /// Takes up an entry of the palette.
    fn choose(&mut self, world: &Sand<'_>, entry: usize) {
        let (elements, tools) = (&world.definitions(), palette::tools(world));
        if let Some(medium) = media(elements).nth(entry) {
            self.tools.take_medium(elements, medium);
        } else if let Some(&(tool, ..)) = tools.get(entry - media(elements).count()) {
            self.tools.take_tool(tool);
        }
        #[cfg(feature = "workshop")]
        {
            let own = entry.checked_sub(media(elements).count() + tools.len());
            own.into_iter().for_each(|entry| self.workshop.0.choose(entry, world.rig()));
            self.workshop.1 = own.is_some();
        }
    }

    /// Takes up an entry, with a brush that suits so many cells of it.
    #[cfg(feature = "challenges")]
    pub(super) fn take_up(&mut self, world: &Sand<'_>, entry: usize, cells: u32) {
        self.choose(world, entry);
        self.tools.brush.size = if cells < 100 { 1 } else { 3 };
    }

    /// The entry of the palette that an input stands for.
    fn entry(&self, world: &Sand<'_>, input: Input) -> Option<usize> {
        let (elements, tools) = (&world.definitions(), palette::tools(world));
        let medium = |medium: Medium| media(elements).position(|other| other == medium);
        let tool = |tool: Tool| tools.iter().position(|&(other, ..)| other == tool);
        let media = media(elements).count();
        match input {
            Input::Choose(entry) => Some(entry),
            Input::Key(Key::Char(digit @ '1'..='9')) => {
                medium(Medium::Element(FAVOURITES[digit as usize - '1' as usize].id()))
            }
            Input::Key(Key::Char('0' | 'e')) => medium(Medium::ERASE),
            Input::Key(Key::Char('z')) => {
                let fan = elements.ids().find(|&id| elements[id].role == Role::Fan);
                medium(Medium::Element(fan?))
            }
            Input::Key(Key::Char('#')) => medium(Medium::Element(Element::Wall.id())),
            Input::Key(Key::Char(';')) => Some(media + tool(Tool::Hand)?),
            Input::Key(Key::Char('j')) => medium(Medium::Heat),
            Input::Key(Key::Char('k')) => medium(Medium::Cool),
            Input::Key(Key::Char('b')) => Some(media + tool(Tool::Brush)?),
            Input::Key(Key::Char('l')) => Some(media + tool(Tool::Line)?),
            Input::Key(Key::Char('x')) => Some(media + tool(Tool::Rectangle)?),
            Input::Key(Key::Char('f')) => Some(media + tool(Tool::Fill)?),
            _ if !self.is_painting() => None,
            Input::Key(Key::Char('t')) => Some(media + (tool(self.tools.tool)? + 1) % tools.len()),
            Input::Key(Key::Tab) => {
                Some(medium(self.tools.medium).map_or(0, |held| (held + 1) % media))
            }
            Input::Key(Key::BackTab) => {
                Some(medium(self.tools.medium).map_or(0, |held| (held + media - 1) % media))
            }
            _ => None,
        }
    }

    fn adjust_brush(&mut self, input: Input) {
        let size = &mut self.tools.brush.size;
        match input {
            Input::Key(Key::Char(']')) | Input::Wheel(1..) => {
                *size = SIZES.into_iter().find(|larger| larger > size).unwrap_or(*size);
            }
            Input::Key(Key::Char('[')) | Input::Wheel(..=-1) => {
                *size = SIZES.into_iter().rfind(|smaller| smaller < size).unwrap_or(*size);
            }
            Input::Key(Key::Char('r')) => self.tools.replace_only ^= true,
            _ => {}
        }
    }
}

impl Control for SandControls {
    type World<'w> = Sand<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("drag", "draw with the element in hand").hinted("to draw"),
        Binding::new("tab", "next element").hinted("element"),
        Binding::new("1-9", "sand, water, lava, stone..."),
        Binding::new("#", "wall, which holds solids up").hinted("wall"),
        Binding::new("e j k", "erase, heat, cool"),
        Binding::new("z", "fan; again to turn it"),
        Binding::new("[ ]", "brush smaller, larger").hinted("size"),
        Binding::new("t", "next tool").hinted("tool"),
        Binding::new("b l x f", "brush, line, box, fill"),
        Binding::new(";", "hand: carry and throw"),
        Binding::new("r", "replace only one element"),
        #[cfg(feature = "rules-2")]
        Binding::new("{ }", "set a device lower, higher"),
        #[cfg(all(feature = "workshop", feature = "rules-2"))]
        Binding::new("J K L", "motors back, stop, forward"),
        Binding { hint: None, ..gravity::TILT },
        gravity::SWITCH,
        Binding::new("c", "clear"),
    ];

    fn input(&mut self, input: Input, hand: &mut Hand<'_, Sand<'_>>) {
        self.tools.forget_missing(&hand.world().definitions());
        #[cfg(feature = "rules-2")]
        if hand.world().has_newer_words()
            && self.is_painting()
            && settings::input(input, &mut self.tools, hand)
        {
            return;
        }
        if let Input::Dye(dye) = input {
            self.tools.dye = if hand.world().has_newer_words() { dye } else { Dye::Natural };
        } else if let Some(turned) =
            gravity::turned(input, hand.world().gravity().vector, Gravity::default().vector)
        {
            hand.issue(Command::Gravity([turned.x.into(), turned.y.into()]));
        } else if input == Input::Key(Key::Char('c')) {
            hand.issue(Command::Clear);
        } else if let Some(entry) = self.entry(hand.world(), input) {
            self.choose(hand.world(), entry);
        } else if self.is_painting() {
            self.adjust_brush(input);
            #[cfg(feature = "workshop")]
            driving::input(input, hand);
        } else {
            #[cfg(feature = "workshop")]
            self.workshop.0.input(input, hand);
        }
    }

    fn stroke(&mut self, stroke: Stroke, hand: &mut Hand<'_, Sand<'_>>) {
        self.tools.forget_missing(&hand.world().definitions());
        if self.is_painting() {
            #[cfg(feature = "rules-2")]
            if self.switching.takes(stroke, &self.tools, hand) {
                return;
            }
            let edit = self.tools.stroke(stroke, &hand.shared.pen, hand.world());
            #[cfg(feature = "challenges")]
            let edit = edit.and_then(|edit| challenge::fitted(edit, hand));
            cfg_select! {
                feature = "pieces" => { falling::stroke(stroke, self.tools.tool, edit, hand); }
                _ => { hand.issue(edit); }
            }
        } else {
            #[cfg(feature = "workshop")]
            self.workshop.0.stroke(stroke, hand);
        }
    }

    fn before_tick(&mut self, hand: &mut Hand<'_, Sand<'_>>) {
        self.tools.forget_missing(&hand.world().definitions());
        #[cfg(feature = "pieces")]
        self.falling.before_tick(hand);
        if self.is_painting() {
            let edit = self.tools.held(&hand.world().definitions(), &hand.shared.pen);
            #[cfg(feature = "challenges")]
            let edit = edit
                .filter(|_| challenge::is_pouring(hand))
                .and_then(|it| challenge::fitted(it, hand));
            hand.issue(edit);
        }
        #[cfg(feature = "workshop")]
        Tools::before_tick(hand);
    }

    fn outline(&self, world: &Sand<'_>, pen: &Pen) -> Outline {
        #[cfg(feature = "workshop")]
        if !self.is_painting() {
            return self.workshop.0.outline(world.rig(), pen);
        }
        self.tools.outline(world, pen)
    }

    fn hud(&self, world: &Sand<'_>, shared: &SharedControls, hud: &mut dyn Hud) {
        #[cfg(feature = "workshop")]
        {
            if !self.is_painting() {
                self.workshop.0.status(world.rig(), hud);
            }
            driving::status(world.rig(), hud);
        }
        let (PaintTools { medium, tool, brush, replace_only, .. }, at) =
            (&self.tools, tools::cell(shared.pen.at));
        let degrees =
            |celsius: crate::sand::Celsius| Decimal::from_bits(celsius.to_bits().into(), 8);
        if let Some((element, celsius)) = world.element_at(at.x, at.y) {
            let (elements, name) = (world.definitions(), world.definitions().name(element));
            hud.reading("", format_args!("{name} {:.0}°C", degrees(celsius.round())));
            if shared.pen.shown && element != ElementId::AIR {
                let about = palette::about_of(&elements, element);
                cfg_select! {
                    feature = "rules-2" => {
                        hud.pointed(name, format_args!("{}{about}", settings::Hint::at(world, at)));
                    }
                    _ => { hud.pointed(name, format_args!("{about}")); }
                }
            }
        }
        // The usual pressure is no news, except in the view that is about it.
        let is_news = |pressure: &Atmospheres| {
            shared.view.mode > VELOCITY || pressure.dist(Atmospheres::ONE) > Atmospheres::ONE / 20
        };
        if let Some(pressure) =
            world.pressure(at.x, at.y).filter(|it| world.has_air() && is_news(it))
        {
            hud.reading(
                "",
                format_args!("{:.2} atm", Decimal::from_bits(pressure.to_bits().into(), 16)),
            );
        }
        if shared.view.mode == TEMPERATURE && hud.has_room() {
            hud.reading("mean", format_args!("{:.1}°C", degrees(world.mean_temperature())));
            hud.reading("energy", format_args!("{}", world.energy() / 256));
        }
        gravity::hud(world.gravity().vector, hud);
        palette::show(world, self.is_painting().then_some((*medium, *tool)), hud);
        if self.is_painting() {
            let (shape, only) = (
                if brush.square { "square brush" } else { "brush" },
                if *replace_only { " replacing" } else { "" },
            );
            hud.reading(shape, format_args!("{}{only}", brush.size));
            #[cfg(feature = "rules-2")]
            if world.has_newer_words() {
                settings::status(&world.definitions(), &self.tools, hud);
                hud.dye(self.tools.dye);
            }
        }
        #[cfg(feature = "workshop")]
        self.workshop.0.palette(world.rig(), !self.is_painting(), hud);
        match shared.view.mode {
            TEMPERATURE => colors::THERMAL
                .iter()
                .for_each(|(at, color)| hud.legend(*color, format_args!("{at}°"))),
            VELOCITY => {
                for (name, way) in
                    [("left", (-31, 0)), ("up", (0, -31)), ("down", (0, 31)), ("right", (31, 0))]
                {
                    hud.legend(colors::heading(way), format_args!("{name}"));
                }
                hud.legend(colors::grey(128), format_args!("at rest"));
            }
            #[cfg(feature = "air")]
            crate::render::sand::PRESSURE => {
                use crate::render::sand::air::{PRESSURES, STREAK};
                for (hundredths, color) in PRESSURES {
                    let unit = if hundredths == 100 { " atm" } else { "" };
                    hud.legend(
                        color,
                        format_args!("{}{unit}", Decimal::thousandths(10 * i64::from(hundredths))),
                    );
                }
                hud.legend(STREAK, format_args!("wind"));
            }
            _ => {}
        }
    }
}
