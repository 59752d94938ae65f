//! Turns strokes of the pen into edits of the sand.

use super::super::{Dye, Pen, Stroke};
use super::palette::{Medium, Tool};
use crate::Size;
use crate::math::{Cells, Decimal, Vec2};
use crate::render::Outline;
use crate::sand::elements::{ElementId, Elements, Matter, Role};
use crate::sand::{
    Brush, Command, Element, FASTEST, GALE, Handling, Paint, Point, Replacing, Sand, Shape,
};

/// What the heat and cool brushes add or take in a tick, in °C.
const WARMING: i32 = 25;

/// The share of its cells that a brush held still pours in a tick, in per cent.
const POURING: Decimal = Decimal::whole(18);

/// The speed of a stir for each cell that the pen has moved, in cells a second.
const STIRRING: i32 = 60;

pub struct PaintTools {
    pub medium: Medium,
    pub tool: Tool,
    pub brush: Brush,
    /// Whether a stroke changes only the element that it started on.
    pub replace_only: bool,
    /// The element under the start of the stroke.
    under: ElementId,
    /// What a new tap pours.
    pub pouring: ElementId,
    /// What the device in hand is set to, unless that is as usual.
    pub setting: Option<i32>,
    pub dye: Dye,
    /// The velocity that this stroke has stirred or blown with last.
    current: Option<[Decimal; 2]>,
}

impl Default for PaintTools {
    fn default() -> Self {
        Self {
            medium: Medium::Element(Element::Sand.id()),
            tool: Tool::Brush,
            brush: Brush { size: 5, square: false },
            replace_only: false,
            under: ElementId::AIR,
            pouring: Element::Water.id(),
            setting: None,
            dye: Dye::Natural,
            current: None,
        }
    }
}

pub fn cell(place: Vec2) -> Point {
    Point { x: place.x.to_num(), y: place.y.to_num() }
}

/// The rectangle that a stroke spans, within the world.
fn spanned(pen: &Pen, world: Size) -> (Point, Size) {
    let [a, mut b] = pen.corners().map(cell);
    b.y = b.y.min(world.height as i32 - 1);
    (
        Point { x: a.x.min(b.x), y: a.y.min(b.y) },
        Size::new(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1),
    )
}

/// The top left cell of a copy whose middle is at a cell.
fn paste_corner(copied: Size, at: Point) -> Point {
    Point { x: at.x - copied.width as i32 / 2, y: at.y - copied.height as i32 / 2 }
}

impl PaintTools {
    pub fn take_medium(&mut self, elements: &Elements<'_>, medium: Medium) {
        if let Medium::Element(element) = medium
            && elements[element].is_loose()
            && medium != Medium::ERASE
        {
            self.pouring = element;
        }
        // Choosing a fan or a door again turns it.
        self.setting = match self.device(elements).filter(|_| medium == self.medium) {
            Some((Role::Fan, angle)) => Some((angle + 315) % 360),
            Some((Role::Door, angle)) => Some((angle + 270) % 360),
            Some(_) => self.setting,
            None => None,
        };
        self.medium = medium;
        let can_use = matches!(medium, Medium::Element(_))
            && matches!(self.tool, Tool::Rectangle | Tool::Fill);
        if !can_use && self.tool != Tool::Line {
            self.tool = Tool::Brush;
        }
    }

    /// The role and the setting of the element in hand, if it has a setting.
    pub fn device(&self, elements: &Elements<'_>) -> Option<(Role, i32)> {
        let Medium::Element(id) = self.medium else { return None };
        let role = elements.rows.get(usize::from(id.0))?.role;
        role.setting().map(|_| (role, self.setting.unwrap_or(role.read(elements.cell(id).spare))))
    }

    /// Puts down the elements that the world no longer has, as after an undo.
    pub fn forget_missing(&mut self, elements: &Elements<'_>) {
        let (row, usual) = (|id: ElementId| elements.rows.get(usize::from(id.0)), Self::default());
        if matches!(self.medium, Medium::Element(id) if row(id).is_none()) {
            self.medium = usual.medium;
        }
        if row(self.pouring).is_none_or(|row| !row.is_loose()) {
            self.pouring = usual.pouring;
        }
        if row(self.under).is_none() {
            self.under = usual.under;
        }
    }

    pub fn take_tool(&mut self, tool: Tool) {
        self.brush.square ^= tool == Tool::Brush && self.tool == Tool::Brush;
        self.tool = tool;
        if matches!(tool, Tool::Rectangle | Tool::Fill)
            && !matches!(self.medium, Medium::Element(_))
        {
            self.medium = Medium::Element(self.pouring);
        }
    }

    /// The edit that a stroke makes. With the other button, a tool that paints erases.
    pub fn stroke(
        &mut self,
        stroke: Stroke,
        pen: &Pen,
        world: &Sand<'_>,
    ) -> Option<Command<'static>> {
        let (start, at, elements) = (cell(pen.start), cell(pen.at), &world.definitions());
        if stroke == Stroke::Start {
            self.current = None;
            self.under = world.element_at(at.x, at.y)?.0;
        }
        match (self.tool, stroke) {
            (Tool::Brush, Stroke::Start) => Some(self.line(elements, at, at, pen)),
            (Tool::Brush, Stroke::Drag(from)) => Some(self.line(elements, cell(from), at, pen)),
            (Tool::Line, Stroke::End) => Some(self.line(elements, start, at, pen)),
            (Tool::Rectangle, Stroke::End) => {
                let (corner, size) = spanned(pen, world.size());
                Some(Command::Paint(Shape::Rect(corner, size), self.paint(elements, pen)?))
            }
            (Tool::Fill, Stroke::Start) => Some(Command::Flood(
                at,
                Paint { replacing: Replacing::All, ..self.paint(elements, pen)? },
            )),
            (Tool::Pick, Stroke::End) => {
                self.take_medium(elements, Medium::Element(self.under));
                None
            }
            (Tool::Copy, Stroke::End) => {
                let (corner, size) = spanned(pen, world.size());
                self.tool = Tool::Paste;
                Some(Command::Copy(corner, size, pen.seat))
            }
            (Tool::Paste, Stroke::Start) => {
                Some(Command::Paste(paste_corner(world.copied(pen.seat), at), pen.seat))
            }
            (Tool::Hand, Stroke::Start | Stroke::Drag(_)) => {
                Some(Command::Handle(Handling::Carry(at, pen.seat)))
            }
            (Tool::Stir | Tool::Blow, Stroke::Drag(from)) => {
                let (way, most) =
                    (pen.at - from, if self.tool == Tool::Stir { FASTEST } else { GALE });
                let speed = way
                    .length()
                    .saturating_mul_int(STIRRING)
                    .clamp(Cells::from_num(FASTEST / 3), Cells::from_num(most - 1));
                let Vec2 { x, y } = way.with_length(speed);
                self.current = Some([x, y].map(|part| Decimal::whole(part.round().to_num())));
                self.push([cell(from), at])
            }
            _ => None,
        }
    }

    /// What a brush that is held down does in each tick: it pours, heats, cools or pushes.
    pub fn held(&self, elements: &Elements<'_>, pen: &Pen) -> Option<Command<'static>> {
        let at = cell(pen.at);
        match self.line(elements, at, at, pen) {
            _ if pen.down && matches!(self.tool, Tool::Stir | Tool::Blow) => self.push([at, at]),
            _ if !pen.down || self.tool != Tool::Brush => None,
            Command::Paint(_, paint) if !elements[paint.element.id].is_loose() => None,
            Command::Paint(shape, paint)
                if paint.element.id != ElementId::AIR && self.brush.size > 2 =>
            {
                Some(Command::Paint(shape, Paint { percent: Some(POURING), ..paint }))
            }
            command => Some(command),
        }
    }

    fn push(&self, ends: [Point; 2]) -> Option<Command<'static>> {
        let command = if self.tool == Tool::Stir { Command::Stir } else { Command::Blow };
        Some(command(self.current?, ends, self.brush))
    }

    fn line(&self, elements: &Elements<'_>, from: Point, to: Point, pen: &Pen) -> Command<'static> {
        match self.paint(elements, pen) {
            Some(paint) => Command::Paint(Shape::Line(from, to, self.brush), paint),
            None => {
                let degrees = if self.medium == Medium::Heat { WARMING } else { -WARMING };
                Command::Heat(Decimal::whole(degrees), [from, to], self.brush)
            }
        }
    }

    fn paint(&self, elements: &Elements<'_>, pen: &Pen) -> Option<Paint> {
        let Medium::Element(element) = (if pen.other { Medium::ERASE } else { self.medium }) else {
            return None;
        };
        let replacing = match element {
            _ if self.replace_only => Replacing::Only(elements.named(self.under)),
            // Pouring over a vessel should not cut it.
            _ if element != ElementId::AIR && elements[element].is_loose() => Replacing::Loose,
            _ => Replacing::All,
        };
        let row = &elements[element];
        // A tap that starts empty finds its element by itself.
        let pouring =
            (row.role == Role::Tap && row.life != 0).then(|| elements.named(self.pouring));
        let mut paint = Paint { replacing, pouring, ..Paint::new(elements.named(element)) };
        match (row.role, self.setting.filter(|_| row.role.setting().is_some()).map(Decimal::whole))
        {
            (Role::Thermostat, degrees) => paint.temperature = degrees,
            (Role::Fan | Role::Door, degrees) => paint.angle = degrees,
            (_, value) => paint.setting = value,
        }
        paint.color = match self.dye {
            _ if row.matter == Matter::Gas => None,
            Dye::Natural => None,
            Dye::Color(color) => Some(crate::sand::Dye::Color(color)),
            Dye::Rainbow => Some(crate::sand::Dye::Rainbow),
        };
        Some(paint)
    }

    pub fn outline(&self, world: &Sand<'_>, pen: &Pen) -> Outline {
        let middle = |x: i32, y: i32| {
            Vec2::new(Cells::from_num(x), Cells::from_num(y))
                + Vec2::new(const { Cells::lit("0.5") }, const { Cells::lit("0.5") })
        };
        let (at, extent) = (cell(pen.at), self.brush.extent());
        match self.tool {
            Tool::Line if pen.down => Outline::Line(pen.start),
            Tool::Rectangle | Tool::Copy if pen.down => {
                let [upper, lower] = pen.corners();
                Outline::Box(upper, lower)
            }
            Tool::Brush | Tool::Line | Tool::Stir | Tool::Blow if self.brush.square => {
                Outline::Box(
                    middle(at.x + extent.start - 1, at.y + extent.start - 1),
                    middle(at.x + extent.end, at.y + extent.end),
                )
            }
            Tool::Brush | Tool::Line | Tool::Stir | Tool::Blow => {
                Outline::Circle(Cells::from_num(self.brush.size) / 2)
            }
            Tool::Paste if world.copied(pen.seat).area() > 0 => {
                let (Point { x, y }, Size { width, height }) =
                    (paste_corner(world.copied(pen.seat), at), world.copied(pen.seat));
                Outline::Box(middle(x, y), middle(x + width as i32 - 1, y + height as i32 - 1))
            }
            _ => Outline::Cross,
        }
    }
}
