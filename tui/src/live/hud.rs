//! Keeps what a scene's controls have to say, so that it can be laid out and compared.

use std::borrow::Cow;
use std::fmt::Arguments;

use siltbox_core::play::{self, Controls, Dye, OwnChoice};
use siltbox_core::{Rgb, World};

/// One description of the interface.
#[derive(Default, PartialEq)]
pub struct Hud {
    pub readings: Vec<(String, String)>,
    /// Labels, values, and whether the keys change this one.
    pub settings: Vec<(String, String, bool)>,
    pub gauges: Vec<Gauge>,
    /// Labels, how each stands, and whether it holds.
    pub goals: Vec<(String, String, bool)>,
    pub choices: Vec<Choice>,
    pub legend: Vec<(Rgb, String)>,
    pub traces: Vec<(String, Rgb, i64)>,
    pub messages: Vec<String>,
    pub banner: Option<(String, String)>,
    /// The name of what is under the cursor, and what it does.
    pub pointed: Option<(String, String)>,
    /// The colour of the brush, if it can have one.
    pub dye: Option<Dye>,
}

/// An entry of the palette.
#[derive(PartialEq)]
pub struct Choice {
    pub group: &'static str,
    pub name: Cow<'static, str>,
    pub about: Cow<'static, str>,
    pub color: Rgb,
    pub selected: bool,
}

impl From<play::Choice> for Choice {
    fn from(play::Choice { group, name, about, color, selected, .. }: play::Choice) -> Self {
        Self { group, name: name.into(), about: about.into(), color, selected }
    }
}

#[derive(PartialEq)]
pub struct Gauge {
    pub label: String,
    pub value: u32,
    pub full: u32,
    pub color: Rgb,
}

impl Hud {
    pub fn of(controls: &Controls, world: &World<'_>) -> Self {
        let mut hud = Self::default();
        controls.hud(world, &mut hud);
        hud
    }

    /// The name of the one entry that is in hand, if the palette may be showing another group.
    pub fn tool(&self) -> Option<&str> {
        let mut selected = self.choices.iter().filter(|choice| choice.selected);
        let (first, is_alone) = (selected.next()?, selected.next().is_none());
        let is_grouped = self.choices.iter().any(|choice| choice.group != first.group);
        (is_alone && is_grouped).then_some(&first.name)
    }
}

/// The groups of a palette, each as its entries with their indices.
pub fn groups<'c>(
    choices: impl IntoIterator<Item = (usize, &'c Choice)>,
) -> Vec<Vec<(usize, &'c Choice)>> {
    let choices: Vec<_> = choices.into_iter().collect();
    choices.chunk_by(|a, b| a.1.group == b.1.group).map(<[_]>::to_vec).collect()
}

impl play::Hud for Hud {
    fn reading(&mut self, label: &str, value: Arguments<'_>) {
        self.readings.push((label.into(), value.to_string()));
    }

    fn setting(&mut self, label: &str, value: Arguments<'_>, focused: bool) {
        self.settings.push((label.into(), value.to_string(), focused));
    }

    fn gauge(&mut self, label: &str, value: u32, full: u32, color: Rgb) {
        self.gauges.push(Gauge { label: label.into(), value, full, color });
    }

    fn choice(&mut self, choice: play::Choice) {
        self.choices.push(choice.into());
    }

    fn own_choice(&mut self, own: OwnChoice<'_>) {
        let [name, about] = [own.name, own.about].map(|text| text.to_owned().into());
        self.choices.push(Choice { name, about, ..own.choice.into() });
    }

    fn pointed(&mut self, name: &str, about: Arguments<'_>) {
        self.pointed = Some((name.into(), about.to_string()));
    }

    fn dye(&mut self, dye: Dye) {
        self.dye = Some(dye);
    }

    fn legend(&mut self, color: Rgb, label: Arguments<'_>) {
        self.legend.push((color, label.to_string()));
    }

    fn trace(&mut self, label: &str, color: Rgb, value: i64) {
        self.traces.push((label.into(), color, value));
    }

    fn goal(&mut self, label: &str, progress: Arguments<'_>, is_met: bool) {
        self.goals.push((label.into(), progress.to_string(), is_met));
    }

    fn message(&mut self, text: Arguments<'_>) {
        self.messages.push(text.to_string());
    }

    fn banner(&mut self, title: Arguments<'_>, text: Arguments<'_>) {
        self.banner = Some((title.to_string(), text.to_string()));
    }
}
