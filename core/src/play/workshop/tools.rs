//! The editor of a rig, for any scene that holds one. It reads the rig and yields commands.

use super::dial;
use crate::Rgb;
use crate::bodies::rig::{
    Changes, Command, Edit, Launch, PartKind, Particle, Setting, Template, Trait,
};
use crate::bodies::{Pair, Rig};
use crate::math::{Cells, Vec2};
use crate::play::{Choice, Hud, Input, Key, Pen, SharedControls, Stroke};
use crate::render::Outline;

/// A stroke that stays within this many pixels of its start is a click.
const CLICK: Cells = Cells::lit("2.5");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Build,
    Grab,
    Pin,
    Delete,
}

const TOOLS: [(Tool, &str, &str, u32); 4] = [
    (Tool::Build, "build", "Click for a particle, drag for a wall, click two to join", 0xff_c23c),
    (Tool::Grab, "grab", "Take the nearest particle, and let go to throw it", 0x4f_d1e8),
    (Tool::Pin, "pin", "Fix a particle in place, or free it", 0xd8_dee9),
    (Tool::Delete, "delete", "Remove a particle, a spring or a wall", 0xff_4f5e),
];

/// The palette is the tools and then the templates.
pub(crate) struct Tools {
    tool: Tool,
    /// The template in use for each [`PartKind`].
    templates: [Template; 5],
    /// The entry of the palette that was chosen last.
    entry: usize,
    /// The kind whose template is being edited, and which of its dials has the keys.
    editing: PartKind,
    dial: usize,
    /// The particle that the stroke began on.
    touched: Option<u32>,
    /// Whether the stroke has become more than a click.
    dragged: bool,
    /// The particle that the next one clicked is joined to.
    chosen: Option<u32>,
}

/// A value that the keys can change.
#[derive(Clone, Copy)]
enum Dial {
    Trait(Trait),
    World(Setting),
}

impl Default for Tools {
    fn default() -> Self {
        let first = |kind| Template::all().find(|it| it.stock().kind == kind);
        Self {
            tool: Tool::Build,
            templates: PartKind::ALL.map(|kind| first(kind).unwrap_or(Template(0))),
            entry: 0,
            editing: PartKind::Particle,
            dial: 0,
            touched: None,
            dragged: false,
            chosen: None,
        }
    }
}

impl Tools {
    /// The entries of the palette.
    pub const ENTRIES: usize = TOOLS.len() + Template::RELEASED;

    /// Takes up an entry of the palette.
    pub fn choose(&mut self, entry: usize) {
        if let Some(&(tool, ..)) = TOOLS.get(entry) {
            (self.entry, self.tool) = (entry, tool);
        } else if let Some(template) = Template::all().nth(entry - TOOLS.len()) {
            (self.entry, self.tool, self.editing) = (entry, Tool::Build, template.stock().kind);
            (self.templates[self.editing as usize], self.dial) = (template, 0);
        }
    }

    /// Acts on Tab, BackTab, `Choose`, `t`, `[`, `]`, the wheel and Escape.
    pub fn input(
        &mut self,
        input: Input,
        rig: &Rig<'_>,
        shared: &mut SharedControls,
    ) -> Option<Command> {
        match input {
            Input::Choose(entry) => self.choose(entry),
            Input::Key(Key::Tab) => self.choose((self.entry + 1) % Self::ENTRIES),
            Input::Key(Key::BackTab) => {
                self.choose((self.entry + Self::ENTRIES - 1) % Self::ENTRIES);
            }
            Input::Key(Key::Char('t')) => self.dial = (self.dial + 1) % self.dials().count(),
            Input::Key(Key::Char('[')) | Input::Wheel(..=-1) => return self.turn(rig, false),
            Input::Key(Key::Char(']')) | Input::Wheel(1..) => return self.turn(rig, true),
            Input::Key(Key::Escape) => (self.chosen, shared.view.marked) = (None, None),
            _ => {}
        }
        None
    }

    /// Acts on the pen, and marks in the view the particle that is chosen or held.
    pub fn stroke(
        &mut self,
        stroke: Stroke,
        rig: &Rig<'_>,
        shared: &mut SharedControls,
    ) -> Option<Command> {
        let (pen, pixel) = (shared.pen, shared.view.camera.step);
        let tool = if pen.other { Tool::Delete } else { self.tool };
        if stroke == Stroke::Start {
            let slack = if tool == Tool::Grab { Cells::MAX } else { pixel };
            (self.touched, self.dragged) = (particle_at(rig, pen.at, slack), tool == Tool::Grab);
        }
        self.dragged |= (pen.at - pen.start).length() > pixel.saturating_mul(CLICK);
        // A rewind or a preset may have taken them away.
        [self.touched, self.chosen] =
            [self.touched, self.chosen].map(|it| it.filter(|&it| rig.particle(it).is_some()));
        let holds = self.dragged && matches!(tool, Tool::Build | Tool::Grab);
        let edit = match (tool, stroke, self.touched) {
            (_, Stroke::End, Some(_)) if holds => Some(Edit::Release),
            (_, _, Some(number)) if holds => Some(Edit::Grab(number, pen.at.into())),
            (Tool::Build, Stroke::End, _) => self.build(&pen),
            (Tool::Pin, Stroke::Start, Some(number)) => {
                Some(Edit::Pin(number, !rig.particle(number).is_some_and(Particle::is_pinned)))
            }
            (Tool::Delete, Stroke::Start | Stroke::Drag(_), _) => part_at(rig, pen.at, pixel),
            _ => None,
        };
        if tool != Tool::Build || self.dragged {
            self.chosen = None;
        }
        shared.view.marked =
            if holds && stroke != Stroke::End { self.touched } else { self.chosen };
        edit.map(Command::from)
    }

    /// Call before each tick: lets go of a particle that a rewind has left in the hand.
    pub fn before_tick(rig: &Rig<'_>, pen: &Pen) -> Option<Command> {
        (rig.is_holding() && !pen.down).then_some(Edit::Release.into())
    }

    fn build(&mut self, pen: &Pen) -> Option<Edit> {
        let make = |kind: PartKind| self.templates[kind as usize].into();
        let at = Pair::from(pen.at);
        match (self.chosen.take(), self.touched) {
            _ if self.dragged => (Pair::from(pen.start) != at)
                .then(|| Edit::Wall(pen.start.into(), at, make(PartKind::Wall))),
            (_, None) => Some(Edit::Particle(
                at,
                Launch { make: make(PartKind::Particle), ..Launch::default() },
            )),
            (Some(a), Some(b)) => {
                (a != b).then(|| Edit::Spring(a, b, make(PartKind::Spring), None))
            }
            (None, first) => {
                self.chosen = first;
                None
            }
        }
    }

    /// The shape of the cursor.
    pub fn outline(&self, rig: &Rig<'_>, pen: &Pen) -> Outline {
        let radius = rig.template(self.templates[PartKind::Particle as usize]).get(Trait::Radius);
        match self.chosen.and_then(|number| rig.particle(number)) {
            _ if self.tool != Tool::Build || pen.down && pen.other => Outline::Cross,
            _ if pen.down && self.touched.is_none() && self.dragged => Outline::Line(pen.start),
            Some(first) => Outline::Line(first.position()),
            None if pen.down || particle_at(rig, pen.at, Cells::ZERO).is_some() => Outline::Cross,
            None => Outline::Circle(radius.to_cells()),
        }
    }

    /// Gives the palette's entries. None is selected unless the tools are `in_hand`.
    pub fn palette(&self, rig: &Rig<'_>, in_hand: bool, hud: &mut dyn Hud) {
        for (tool, name, about, color) in TOOLS {
            let (color, selected) = (Rgb::hex(color), in_hand && tool == self.tool);
            hud.choice(Choice { group: "tools", name, about, color, selected });
        }
        for template in Template::all().take(Template::RELEASED) {
            let (stock, color) = (template.stock(), rig.template(template).color());
            let group = ["particles", "walls", "springs"][stock.kind as usize];
            let selected = in_hand && self.templates.contains(&template);
            hud.choice(Choice { group, name: stock.name, about: stock.about, color, selected });
        }
    }

    /// Gives the template that is being edited, and its values. The palette names the tool.
    pub fn settings(&self, rig: &Rig<'_>, hud: &mut dyn Hud) {
        let template = self.templates[self.editing as usize];
        hud.reading("", format_args!("{template}"));
        for (index, dial) in self.dials().enumerate() {
            let focused = index == self.dial;
            match dial {
                Dial::Trait(which) => {
                    let value = which.show(dial::rounded(which, rig.template(template).get(which)));
                    hud.setting(which.name(), format_args!("{value}"), focused);
                }
                Dial::World(setting) => {
                    let label = ["world bounce", "friction", "air drag"][setting as usize];
                    hud.setting(label, format_args!("{}", rig.setting(setting)), focused);
                }
            }
        }
        if let limited @ 1.. = rig.limited_springs() {
            hud.reading("too stiff, limited", format_args!("{limited}"));
        }
    }

    fn dials(&self) -> impl Iterator<Item = Dial> + use<> {
        self.editing
            .traits()
            .iter()
            .copied()
            .filter(|it| !it.is_newer())
            .map(Dial::Trait)
            .chain(Setting::ALL.map(Dial::World))
    }

    fn turn(&self, rig: &Rig<'_>, up: bool) -> Option<Command> {
        let template = self.templates[self.editing as usize];
        let edit = match self.dials().nth(self.dial)? {
            Dial::Trait(which) => {
                let value = dial::turn_trait(which, rig.template(template).get(which), up)?;
                Edit::Template(template, Changes::default().with(which, value))
            }
            Dial::World(it) => Edit::Set(it, dial::turn_setting(it, rig.setting(it), up)?),
        };
        Some(edit.into())
    }
}

/// The number of the nearest particle, if it is within `slack` of a place.
fn particle_at(rig: &Rig<'_>, place: Vec2, slack: Cells) -> Option<u32> {
    let gap = |it: &Particle| ((it.position() - place).length() - it.radius(), it.label.number);
    rig.particles().map(gap).min().filter(|&(gap, _)| gap <= slack).map(|(_, number)| number)
}

/// Deletes what is seen at a place.
fn part_at(rig: &Rig<'_>, place: Vec2, pixel: Cells) -> Option<Edit> {
    let particle =
        |slack| particle_at(rig, place, slack).map(|it| Edit::Delete(PartKind::Particle, it));
    let spring = rig.springs().rfind(|strung| {
        let [a, b] = strung.ends;
        let along = (place - a).dot((b - a).with_length(Cells::ONE)).saturating_to_num::<Cells>();
        let nearest = a + (b - a).with_length(along.clamp(Cells::ZERO, (b - a).length()));
        (place - nearest).length() <= pixel
    });
    let wall = rig.walls().rfind(|wall| wall.distance(place) <= pixel);
    particle(Cells::ZERO)
        .or(spring.map(|it| Edit::Delete(PartKind::Spring, it.spring.label.number)))
        .or(wall.map(|wall| Edit::Delete(PartKind::Wall, wall.label.number)))
        .or_else(|| particle(pixel))
}
