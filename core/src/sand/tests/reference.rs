//! Generates the tables of `docs/elements.md`, and fails if the page has others.

use std::fmt::Write;

use super::super::elements::reaction::{Effect, Partner, When};
use super::super::elements::{ElementId, Elements, Matter, Phase, Residue};

const MARK: &str =
    "<!-- From here on, generated: UPDATE=1 cargo test -p siltbox-core reference -->";

fn tables() -> Result<String, std::fmt::Error> {
    let mut text = format!("{MARK}\n\n## Elements\n\n");
    text += "| name | what it does | moves as | density | starts at | conducts | stores | gas | bears | changes |\n|---|---|---|---|---|---|---|---|---|---|\n";
    let name = |id: ElementId| Elements::RULES_2[id].name;
    for row in Elements::RULES_2.rows {
        let phase = |side: &str, phase: Phase| {
            let residue = match phase.residue {
                Residue::None => String::new(),
                Residue::Drawn(residue) | Residue::Carried(residue) => {
                    format!(" or {}", name(residue))
                }
            };
            format!("{}{residue} {side} {} °C", name(phase.into), phase.at)
        };
        let changes =
            [row.cooled.map(|to| phase("below", to)), row.warmed.map(|to| phase("above", to))];
        let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let density = match row.matter {
            Matter::Gas => (f64::from(row.density) / 1000.0).to_string(),
            Matter::Solid if row.is_anchor => String::new(),
            _ => row.density.to_string(),
        };
        let (matter, share) =
            (format!("{:?}", row.matter).to_lowercase(), f64::from(row.conductivity) / 40.96);
        let stored = row.stored + row.charge * i32::from(row.life);
        let gas = if row.gas > 1 { row.gas.to_string() } else { String::new() };
        let bears = row.rubble.map_or(String::new(), |rubble| {
            format!("{} atm, then {}", f64::from(row.strength) / 4.0, name(rubble))
        });
        writeln!(
            text,
            "| `{}` | {} | {matter} | {density} | {} °C | {share:.1}% | {stored} | {gas} | {bears} | {changes} |",
            row.name, row.about, row.temperature
        )?;
    }
    text += "\n## Reactions\n\n| a cell of | beside | one tick in | result |\n|---|---|---|---|\n";
    for row in Elements::RULES_2.reactions {
        let when = match row.when {
            When::Always => String::new(),
            When::Above(degrees) => format!(" above {degrees} °C"),
            When::Alive => " that is young".into(),
            When::Spent => " that is spent".into(),
        };
        let partner = match row.partner {
            Partner::None => String::new(),
            Partner::OneOf(elements) => {
                elements.iter().map(|&element| name(element)).collect::<Vec<_>>().join(", ")
            }
            Partner::Loose => "anything loose".into(),
        };
        let result = match row.effect {
            Effect::Become(Some(own), Some(other)) => {
                format!("they become {} and {}", name(own), name(other))
            }
            Effect::Become(Some(own), None) => format!("it becomes {}", name(own)),
            Effect::Become(None, Some(other)) => format!("the other becomes {}", name(other)),
            Effect::Become(None, None) => "they share their heat".into(),
            Effect::Feed(other) => format!("it spends fuel, and the other becomes {}", name(other)),
            Effect::Grow => "it grows into the air".into(),
            Effect::Pour => "it pours".into(),
            Effect::Swallow => "the other becomes air".into(),
            Effect::Hold => "it returns to its temperature".into(),
        };
        writeln!(text, "| {}{when} | {partner} | {} | {result} |", name(row.actor), row.one_in)?;
    }
    Ok(text)
}

#[test]
fn the_reference_in_the_manual_is_what_the_tables_say() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/elements.md");
    let page = std::fs::read_to_string(path).unwrap().replace('\r', "");
    let expected = page[..page.find(MARK).unwrap()].to_string() + &tables().unwrap();
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/elements.md is out of date: {MARK}");
}
