//! `element NAME MATTER [OPTION]...`

use super::super::properties::{Lit, row};
use super::super::role::ON;
use super::super::{ElementId, Light, Matter, Phase, Properties, Role, Texture};
use super::{Resolve, name};
use crate::Error;
use crate::math::Decimal;
use crate::text::{Words, within};

pub(crate) const MATTERS: [(&str, Matter); 4] = [
    ("gas", Matter::Gas),
    ("liquid", Matter::Liquid),
    ("powder", Matter::Powder),
    ("solid", Matter::Solid),
];

#[rustfmt::skip]
const OPTIONS: [&str; 33] = [
    "like", "color", "density", "temp", "stores", "above", "below", "about", "leaving", "conducts",
    "life", "fuel", "flows", "slope", "densest", "expands", "gas", "bears", "shatters", "anchor",
    "roots", "living", "hidden", "explodes", "conductor", "wire", "device", "setting", "without",
    "grain", "mono", "look", "lit",
];

/// The kinds of device, and the setting that each starts with.
const DEVICES: [(&str, Role, i32); 20] = [
    ("tap", Role::Tap, 0),
    ("drain", Role::Drain, 0),
    ("thermostat", Role::Thermostat, 0),
    ("hotplate", Role::Hotplate, 500),
    ("fan", Role::Fan, 0),
    ("valve", Role::Valve, 0),
    ("door", Role::Door, 270),
    ("load", Role::Load, 0),
    ("battery", Role::Battery, 0),
    ("switch", Role::Switch, 0),
    ("button", Role::Button, 30),
    ("crossing", Role::Crossing, 0),
    ("input", Role::Input, 0),
    ("inverter", Role::Inverter, 0),
    ("and", Role::And, 0),
    ("delay", Role::Delay, 30),
    ("latch", Role::Latch, 0),
    ("heat-sensor", Role::HeatSensor, 50),
    ("liquid-sensor", Role::LiquidSensor, 0),
    ("weight-sensor", Role::WeightSensor, 1),
];

const LOOKS: [(&str, Light, Texture); 10] = [
    ("smooth", Light::Thermal, Texture::Smooth),
    ("bricks", Light::Thermal, Texture::Bricks),
    ("fibres", Light::Thermal, Texture::Fibres),
    ("patches", Light::Thermal, Texture::Patches),
    ("brushed", Light::Thermal, Texture::Brushed),
    ("glints", Light::Thermal, Texture::Glints),
    ("ribs", Light::Thermal, Texture::Ribs),
    ("flame", Light::Flame, Texture::Smooth),
    ("flash", Light::Flash, Texture::Smooth),
    ("glow", Light::Glow, Texture::Smooth),
];

/// The most characters in a description.
const LONGEST_ABOUT: usize = 120;

/// Which of the values that can be inferred a line has stated.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub stored: bool,
    pub temperature: bool,
}

/// The row of a line. With `parent` it starts as that one, as far as its matter allows.
pub fn read(
    words: &mut Words<'_>,
    parent: Option<&Properties>,
    resolve: Resolve<'_>,
) -> Result<(Properties, Given), Error> {
    let color = color_of(name(words)?);
    let matter = words.choose("kind of matter", MATTERS.iter(), |matter| matter.0)?.1;
    let (mut row, mut given, mut setting) = (start(matter, color, parent), Given::default(), None);
    while let Some(option) = words.option(&OPTIONS)? {
        let suited: &[Matter] = match option {
            "life" => &[Matter::Gas, Matter::Solid],
            "flows" => &[Matter::Liquid, Matter::Powder],
            "slope" => &[Matter::Powder],
            "densest" | "expands" => &[Matter::Liquid],
            "explodes" => &[Matter::Gas],
            "fuel" | "bears" | "shatters" | "anchor" | "roots" | "device" => &[Matter::Solid],
            _ => &[matter],
        };
        if !suited.contains(&matter) {
            return Err(error!(Invalid, "a {} has no `{option}`", MATTERS[matter as usize].0));
        }
        given.stored |= option == "stores";
        given.temperature |= option == "temp";
        match option {
            "setting" => {
                setting = Some(words.clone());
                words.word("setting")?;
            }
            _ => read_option(option, words, &mut row, resolve)?,
        }
    }
    match setting {
        Some(mut words) if parent.is_some() || row.parent == ElementId::NONE => {
            set(&mut words, &mut row, resolve)?;
        }
        // Without its parent, all that can be told is whether it is a name.
        Some(mut words) if words.clone().decimal("setting").is_err() => {
            resolve(&mut words)?;
        }
        _ => {}
    }
    row.is_anchor |= row.role.is_device();
    Ok((row, given))
}

/// A bright colour that follows from a name, so that elements which state none still differ.
fn color_of(name: &str) -> u32 {
    let bits =
        name.bytes().fold(7_u32, |bits, byte| (bits ^ u32::from(byte)).wrapping_mul(0x9e37_79b1));
    (bits >> 8 & 0x7f_7f7f) + 0x60_6060
}

fn start(matter: Matter, color: u32, parent: Option<&Properties>) -> Properties {
    let plain = match matter {
        Matter::Gas => row(matter, color, 1000, 5),
        Matter::Liquid => row(matter, color, 1000, 96),
        Matter::Powder => row(matter, color, 1600, 48),
        Matter::Solid => row(matter, color, 2000, 72),
    };
    match parent {
        None => plain,
        Some(parent) if parent.matter == matter => {
            Properties { is_hidden: false, inherits: true, ..*parent }
        }
        Some(parent) => {
            let has_density = matter != Matter::Gas && parent.matter != Matter::Gas;
            let Properties { stored, temperature, conductivity, warmed, cooled, color, .. } =
                *parent;
            Properties {
                density: if has_density { parent.density } else { plain.density },
                role: if parent.role == Role::Conductor { parent.role } else { plain.role },
                carries: parent.carries,
                stored,
                temperature,
                conductivity,
                warmed,
                cooled,
                color,
                ..plain
            }
        }
    }
}

fn degrees(words: &mut Words<'_>) -> Result<i16, Error> {
    words.integer("temperature", -273..=3500)
}

fn read_option(
    option: &str,
    words: &mut Words<'_>,
    row: &mut Properties,
    resolve: Resolve<'_>,
) -> Result<(), Error> {
    match option {
        "like" => row.parent = resolve(words)?,
        "color" => row.color = words.color()?,
        "density" if row.matter == Matter::Gas => {
            let (what, range) =
                ("density of a gas in kg/m³", Decimal::thousandths(1)..=Decimal::whole(60));
            let density = within(what, words.decimal("density")?, range)?;
            row.density = (density.billionths() / 1_000_000) as u16;
        }
        "density" => {
            let range = Decimal::whole(1)..=Decimal::whole(30_000);
            row.density =
                within("density in kg/m³", words.decimal("density")?, range)?.to_bits(0) as u16;
        }
        "temp" => row.temperature = degrees(words)?.into(),
        "stores" => row.stored = words.integer("stored energy", 0..=20_000)?,
        "above" => (row.warmed.at, row.warmed.into) = (degrees(words)?, resolve(words)?),
        "below" => (row.cooled.at, row.cooled.into) = (degrees(words)?, resolve(words)?),
        "leaving" => (row.warmed.residue, row.carries) = (resolve(words)?, true),
        "about" => {
            let length = words.name("description")?.chars().count();
            within("length of a description", length, 0..=LONGEST_ABOUT)?;
        }
        "conducts" => row.conductivity = words.integer("conductivity", 0..=240)?,
        "life" => row.life = words.integer("life", 0..=4095)?,
        "fuel" => row.charge = words.integer("fuel", 0..=2000)?,
        "flows" => row.fluidity = words.integer("fluidity", 1..=256)?,
        "slope" => row.slope = words.integer("slope", 26..=90)?,
        "densest" => row.densest = degrees(words)?,
        "expands" => row.expansion = words.integer("expansion", 0..=2000)?,
        "gas" => row.gas = words.integer("amount of gas", 1..=16)?,
        "bears" => {
            let range = Decimal::thousandths(250)..=Decimal::whole(60);
            row.strength = within("pressure", words.decimal("pressure")?, range)?.to_bits(2) as u8;
            row.rubble = resolve(words)?;
        }
        "shatters" => row.shatters = words.integer("speed", 0..=5000)?,
        "anchor" => row.is_anchor = true,
        "roots" => row.has_roots = true,
        "living" => row.is_living = true,
        "hidden" => row.is_hidden = true,
        "explodes" => row.role = Role::Explosion,
        "conductor" | "wire" => {
            row.life *= u16::from(!row.role.is_device());
            row.role = if option == "wire" { Role::Wire } else { Role::Conductor };
        }
        "device" => {
            let &(_, role, setting) = words.choose("device", DEVICES.iter(), |device| device.0)?;
            let spare = if role == Role::Valve { ON } else { 0 };
            (row.role, row.life) = (role, role.write(spare, setting));
        }
        "without" => match words.keyword("part", ["above", "below", "reactions"])? {
            "above" => (row.warmed, row.carries) = (Phase::NONE, false),
            "below" => row.cooled = Phase::NONE,
            _ => row.inherits = false,
        },
        "grain" => row.appearance.grain = words.integer("grain", 0..=100)?,
        "mono" => row.appearance.mono = words.integer("brightness", 0..=255)?,
        "look" => {
            let &(_, light, texture) = words.choose("look", LOOKS.iter(), |look| look.0)?;
            (row.appearance.light, row.appearance.texture) = (light, texture);
        }
        _ => {
            let color = words.color()?;
            let share = words.integer("share of the colour", 0..=255)?;
            row.lit = Lit { color, share, emission: words.integer("light", 0..=255)? };
        }
    }
    Ok(())
}

/// Reads the value after `setting`, once the kind of device is known.
fn set(words: &mut Words<'_>, row: &mut Properties, resolve: Resolve<'_>) -> Result<(), Error> {
    match (row.role, row.role.setting()) {
        (Role::Tap, _) => row.life = resolve(words)?.0.into(),
        (role, Some(setting)) => {
            let value = words.integer("setting", setting.range)?;
            row.life = role.write(row.life, value);
            row.temperature = if role == Role::Thermostat { value } else { row.temperature };
        }
        _ => return Err(error!(Invalid, "this is no `device` that has a `setting`")),
    }
    Ok(())
}
