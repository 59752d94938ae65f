//! The settings that go with each tool, and the one of them that the keys change.

use super::joining::{AXLE, MOTOR, RIVET, WHEEL, hub};
use super::palette::Tool;
use super::shapes::{FLESH, GEL, LINK, TIMBER};
use super::{Bench, dial};
use crate::bodies::Rig;
use crate::bodies::rig::{AUTO, Changes, Edit, Setting, Template, Trait};
use crate::math::Decimal;
use crate::play::Hud;

/// A value that the keys can change.
#[derive(Clone, Copy)]
enum Dial {
    Trait(Template, Trait),
    /// The force that breaks ropes yet to be made. Their hinges have no template.
    Rope,
    World(Setting),
}

pub(super) struct Settings {
    /// The last tool that makes something.
    tool: Tool,
    /// What is edited while that is `build`.
    template: Template,
    focus: usize,
    pub rope_breaks: Decimal,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tool: Tool::Build, template: Template(0), focus: 0, rope_breaks: AUTO }
    }
}

impl Settings {
    pub fn take_tool(&mut self, tool: Tool) {
        if tool != self.tool && (tool == Tool::Build || tool.makes_machines()) {
            (self.tool, self.focus) = (tool, 0);
        }
    }

    pub fn take_template(&mut self, template: Template) {
        (self.tool, self.template, self.focus) = (Tool::Build, template, 0);
    }

    pub fn focus_next(&mut self, rig: &Rig<'_>) {
        self.focus = (self.focus + 1) % self.dials(rig).count();
    }

    fn dials(&self, rig: &Rig<'_>) -> impl Iterator<Item = Dial> + use<> {
        use Trait::*;
        let all = |template: Template| (template, template.stock().kind.traits());
        let none = (self.template, &[][..]);
        let lists: [(Template, &[Trait]); 2] = match self.tool {
            Tool::Beam => [all(TIMBER), none],
            Tool::Wheel => [(hub(rig), &[Speed, Torque, Breaks]), all(WHEEL)],
            Tool::Hinge => [(AXLE, &[Breaks, Color]), none],
            Tool::Motor => [(MOTOR, &[Speed, Torque, Breaks, Color]), none],
            Tool::Weld => [(RIVET, &[Breaks, Color]), none],
            Tool::Rope => [all(LINK), none],
            Tool::Jelly => [(GEL, &[Stiffness, Damping, Breaks]), all(FLESH)],
            _ => [all(self.template), none],
        };
        let turns = rig.turns();
        let traits = lists.into_iter().flat_map(move |(template, traits)| {
            let known = traits.iter().filter(move |which| turns || !which.is_newer());
            known.map(move |&which| Dial::Trait(template, which))
        });
        let rope = (self.tool == Tool::Rope).then_some(Dial::Rope);
        rope.into_iter().chain(traits).chain(Setting::ALL.map(Dial::World))
    }

    /// Steps the setting that has the keys.
    pub fn turn(&mut self, up: bool, bench: &mut dyn Bench) {
        let rig = bench.rig();
        let edit = match self.dials(rig).nth(self.focus) {
            Some(Dial::Trait(template, which)) => {
                dial::turn_trait(which, rig.template(template).get(which), up)
                    .filter(|&value| rig.turns() || !which.needs_newer(value))
                    .map(|value| Edit::Template(template, Changes::default().with(which, value)))
            }
            Some(Dial::World(setting)) => dial::turn_setting(setting, rig.setting(setting), up)
                .filter(|&value| rig.check_setting(setting, value).is_ok())
                .map(|value| Edit::Set(setting, value)),
            Some(Dial::Rope) => {
                let now = self.rope_breaks;
                self.rope_breaks = dial::turn_trait(Trait::Breaks, now, up).unwrap_or(now);
                None
            }
            None => None,
        };
        edit.into_iter().for_each(|edit| bench.edit(edit));
    }

    /// Gives the values, those of a template after its name.
    pub fn show(&self, rig: &Rig<'_>, hud: &mut dyn Hud) {
        let mut named = None;
        for (index, dial) in self.dials(rig).enumerate() {
            let focused = index == self.focus;
            match dial {
                Dial::Trait(template, which) => {
                    if named.replace(template) != Some(template) {
                        hud.setting("", format_args!("{template}:"), false);
                    }
                    let value = which.show(dial::rounded(which, rig.template(template).get(which)));
                    hud.setting(which.name(), format_args!("{value}"), focused);
                }
                Dial::Rope => {
                    let value = Trait::Breaks.show(self.rope_breaks);
                    hud.setting("new rope breaks", format_args!("{value}"), focused);
                }
                Dial::World(setting) => {
                    let label = ["world bounce", "world friction", "air drag"][setting as usize];
                    hud.setting(label, format_args!("{}", rig.setting(setting)), focused);
                }
            }
        }
    }
}
