//! The editor of a rig, for any scene that holds one. It turns keys and strokes into edits.

use super::joining::{self, Site, WHEEL};
use super::palette::{Entry, Tool};
use super::pick::{self, Spot};
use super::settings::Settings;
use super::shapes::{self, TIMBER};
use super::{Bench, driving};
use crate::bodies::rig::{Edit, End, Launch, PartKind, Particle, Template, Trait};
use crate::bodies::{Pair, Rig};
use crate::math::{Cells, Vec2};
use crate::play::{Hud, Input, Key, Pen, Stroke};
use crate::render::Outline;

/// A stroke that stays within this many pixels of its start is a click.
const CLICK: Cells = Cells::lit("2.5");

pub(crate) struct Tools {
    /// The one entry of the palette that is in hand.
    entry: Entry,
    /// What `build` makes particles, walls and springs from.
    templates: [Template; 3],
    settings: Settings,
    /// The side of a pixel at the last stroke.
    pixel: Cells,
    /// The place on a body that the stroke began on.
    touched: Option<Spot>,
    /// Whether the stroke has become more than a click.
    dragged: bool,
    /// The place that a spring goes to from the next one clicked.
    chosen: Option<Spot>,
    /// The motor that the stroke would wire.
    motor: Option<u32>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            entry: Entry::Tool(Tool::Build),
            templates: const {
                [Template::named("ball"), Template::named("plank"), Template::named("coil")]
            },
            settings: Settings::default(),
            pixel: Cells::ONE,
            touched: None,
            dragged: false,
            chosen: None,
            motor: None,
        }
    }
}

impl Tools {
    /// Takes up the entry of the palette at an index.
    pub fn choose(&mut self, index: usize, rig: &Rig<'_>) {
        self.take(Entry::all(rig).nth(index));
    }

    fn take(&mut self, entry: Option<Entry>) {
        self.entry = entry.unwrap_or(self.entry);
        match entry {
            Some(Entry::Tool(tool)) => self.settings.take_tool(tool),
            Some(Entry::Template(template)) => {
                self.templates[template.stock().kind as usize] = template;
                self.settings.take_template(template);
            }
            None => {}
        }
    }

    /// Takes up the entry that follows the present one in an order, going round at the end.
    fn take_next(&mut self, order: impl Iterator<Item = Entry> + Clone) {
        self.take(order.clone().chain(order).skip_while(|&it| it != self.entry).nth(1));
    }

    /// Acts on Tab, BackTab, `Choose`, `t`, `[`, `]`, the wheel, Escape and the keys that drive.
    pub fn input(&mut self, input: Input, bench: &mut dyn Bench) {
        match input {
            Input::Choose(index) => self.choose(index, bench.rig()),
            Input::Key(Key::Tab) => self.take_next(Entry::all(bench.rig())),
            Input::Key(Key::BackTab) => self.take_next(Entry::all(bench.rig()).rev()),
            Input::Key(Key::Char('t')) => self.settings.focus_next(bench.rig()),
            Input::Key(Key::Char('[')) | Input::Wheel(..=-1) => self.settings.turn(false, bench),
            Input::Key(Key::Char(']')) | Input::Wheel(1..) => self.settings.turn(true, bench),
            Input::Key(Key::Escape) => (self.chosen, bench.shared().view.marked) = (None, None),
            _ => driving::input(input, bench),
        }
    }

    /// Acts on the pen, and marks in the view the body that is chosen or held.
    pub fn stroke(&mut self, stroke: Stroke, bench: &mut dyn Bench) {
        self.pixel = bench.shared().view.camera.step;
        let (pen, pixel, rig) = (bench.shared().pen, self.pixel, bench.rig());
        let tool = if pen.other { Tool::Delete } else { self.entry.tool() };
        if stroke == Stroke::Start {
            let slack = if tool == Tool::Grab { Cells::MAX } else { pixel };
            self.touched = pick::body_at(rig, pen.at, slack).map(|body| Spot::on(body, pen.at));
            (self.dragged, self.motor) = (tool == Tool::Grab, None);
        }
        self.dragged |= (pen.at - pen.start).length() > pixel.saturating_mul(CLICK);
        [self.touched, self.chosen] =
            [self.touched, self.chosen].map(|it| it.filter(|it| it.place(rig).is_some()));
        let touched = self.touched.map(|spot| spot.body);
        let holds = self.dragged && matches!(tool, Tool::Build | Tool::Grab);
        let edit = match (tool, stroke, touched) {
            (_, Stroke::End, Some(_)) if holds => Some(Edit::Release(pen.seat)),
            (_, _, Some(number)) if holds => Some(Edit::Grab(number, pen.at.into(), pen.seat)),
            (Tool::Build, Stroke::End, _) => self.build(rig, &pen),
            (Tool::Pin, Stroke::Start, Some(number)) => {
                Some(Edit::Pin(number, !rig.particle(number).is_some_and(Particle::is_pinned)))
            }
            (Tool::Delete, Stroke::Start | Stroke::Drag(_), _) => {
                pick::deletion(rig, pen.at, pixel)
            }
            _ if rig.turns() => self.assemble(tool, stroke, &pen, bench),
            _ => None,
        };
        if tool != Tool::Build || self.dragged {
            self.chosen = None;
        }
        let marked = if holds && stroke != Stroke::End { self.touched } else { self.chosen };
        bench.shared().view.marked = marked.map(|spot| spot.body);
        edit.into_iter().for_each(|edit| bench.edit(edit));
    }

    /// Call before each tick: lets go of a body that a rewind has left in the hand.
    pub fn before_tick(bench: &mut dyn Bench) {
        let Pen { down, seat, .. } = bench.shared().pen;
        if bench.rig().is_holding(seat) && !down {
            bench.edit(Edit::Release(seat));
        }
    }

    fn build(&mut self, rig: &Rig<'_>, pen: &Pen) -> Option<Edit> {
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
                let is_on_beam = |it: Spot| rig.particle(it.body).is_some_and(Particle::is_beam);
                let places = [a.place(rig)?.into(), b.place(rig)?.into()];
                let places = (is_on_beam(a) || is_on_beam(b)).then_some(places);
                (a.body != b.body)
                    .then(|| Edit::Spring(a.body, b.body, make(PartKind::Spring), places))
            }
            (None, first) => {
                self.chosen = first;
                None
            }
        }
    }

    /// The tools of rules 2. Joints are made as the pen goes down, before their bodies move on.
    fn assemble(
        &mut self,
        tool: Tool,
        stroke: Stroke,
        pen: &Pen,
        bench: &mut dyn Bench,
    ) -> Option<Edit> {
        let rig = bench.rig();
        match (tool, stroke) {
            (Tool::Beam, Stroke::End) => return Some(shapes::beam(self.span(rig, pen))),
            (Tool::Jelly, Stroke::End) => return Some(shapes::jelly(rig, self.span(rig, pen))),
            (Tool::Rope, Stroke::End) => {
                let [from, to] = self.span(rig, pen);
                let end = |place| shapes::rope_end(place, self.pixel, bench);
                let first = self.touched.map_or_else(|| end(from), |it| (End::Body(it.body), from));
                return Some(shapes::rope(rig, [first, end(to)], self.settings.rope_breaks));
            }
            (Tool::Drive, Stroke::Start) => driving::toward(pen.at, bench),
            (Tool::Wheel, Stroke::Start) => joining::add_wheel(pen.at, bench),
            (Tool::Hinge | Tool::Motor | Tool::Weld, Stroke::Start) => {
                let may_wire = tool == Tool::Motor && rig.is_among_cells();
                self.motor = joining::join(tool, pen.at, self.pixel, bench).filter(|_| may_wire);
            }
            (Tool::Motor, Stroke::End) if self.dragged => {
                joining::wire(self.motor.take()?, pen.at, bench);
            }
            _ => {}
        }
        None
    }

    /// The two places that the stroke has marked out. A rope's first moves with its body.
    fn span(&self, rig: &Rig<'_>, pen: &Pen) -> [Vec2; 2] {
        let tool = self.entry.tool();
        let first = self.touched.filter(|_| tool == Tool::Rope).and_then(|spot| spot.place(rig));
        match self.dragged {
            true => [first.unwrap_or(pen.start), pen.at],
            false => shapes::usual_span(tool, rig, first.unwrap_or(pen.at)),
        }
    }

    /// The shape of the cursor, which shows what would be made.
    pub fn outline(&self, rig: &Rig<'_>, pen: &Pen) -> Outline {
        let size = |template, which| rig.template(template).get(which).to_cells();
        let tool = self.entry.tool();
        let span =
            || if pen.down { self.span(rig, pen) } else { shapes::usual_span(tool, rig, pen.at) };
        match tool {
            _ if pen.down && pen.other => Outline::Cross,
            Tool::Build => match self.chosen.and_then(|spot| spot.place(rig)) {
                _ if pen.down && self.touched.is_none() && self.dragged => Outline::Line(pen.start),
                Some(first) => Outline::Line(first),
                None if pen.down || pick::body_at(rig, pen.at, Cells::ZERO).is_some() => {
                    Outline::Cross
                }
                None => Outline::Circle(size(self.templates[0], Trait::Radius)),
            },
            _ if !rig.turns() => Outline::Cross,
            Tool::Beam => Outline::Bar(span(), size(TIMBER, Trait::Thickness)),
            Tool::Rope => Outline::Bar(span(), Cells::ZERO),
            Tool::Jelly => {
                let [a, b] = span();
                Outline::Box(a, b)
            }
            Tool::Wheel => {
                let axle = joining::axle(rig, pen.at).map_or(pen.at, |(_, place)| place);
                Outline::Ring(axle, size(WHEEL, Trait::Radius))
            }
            Tool::Motor if pen.down && self.dragged && self.motor.is_some() => {
                let motor = rig.joints().find(|it| Some(it.hinge.label.number) == self.motor);
                motor.map_or(Outline::Cross, |joint| Outline::Line(joint.place()))
            }
            Tool::Hinge | Tool::Motor | Tool::Weld => Site::at(rig, pen.at, self.pixel)
                .map_or(Outline::Cross, |site| {
                    Outline::Ring(site.place, self.pixel.saturating_mul_int(2))
                }),
            Tool::Grab | Tool::Pin | Tool::Delete | Tool::Drive => Outline::Cross,
        }
    }

    /// Gives the palette's entries. One is selected if the tools are `in_hand`, and else none.
    pub fn palette(&self, rig: &Rig<'_>, in_hand: bool, hud: &mut dyn Hud) {
        Entry::all(rig).for_each(|it| hud.choice(it.choice(rig, in_hand && it == self.entry)));
    }

    /// Gives the settings of the tool. The palette names it.
    pub fn status(&self, rig: &Rig<'_>, hud: &mut dyn Hud) {
        if self.entry == Entry::Tool(Tool::Build) {
            hud.reading("", format_args!("{}", self.templates[PartKind::Particle as usize]));
        }
        self.settings.show(rig, hud);
        if let limited @ 1.. = rig.limited_springs() {
            hud.reading("too stiff, limited", format_args!("{limited}"));
        }
    }
}
