//! Compiles `elements/*.silt` with the code that compiles a world's own, and prints the rows as Rust.

use std::fs;

use bytemuck::Zeroable;

use crate::sand::elements::language::{self, Definition, Room};
use crate::sand::elements::reaction::{Change, Effect, Reaction};
use crate::sand::elements::{ElementId, Elements, Label, Matter, row};
use crate::text::Words;
use crate::{Error, Size};

/// The order gives the ids, and the released elements keep theirs.
const FILES: [&str; 5] = ["released", "rubble", "circuits", "life", "materials"];

/// The fields that hold an enum, whose variants print without its name.
const ENUMS: [(&str, &str); 5] = [
    ("matter", "Matter"),
    ("role", "Role"),
    ("light", "Light"),
    ("texture", "Texture"),
    ("effect", "Effect"),
];

/// The lines of the files as a world keeps them, and where each has come from.
fn read() -> (String, Vec<String>) {
    let (mut text, mut places) = (String::new(), Vec::new());
    for file in FILES.map(|name| format!("elements/{name}.silt")) {
        println!("cargo::rerun-if-changed={file}");
        let lines = fs::read_to_string(&file).expect("the crate has its elements");
        for (number, line) in (1..).zip(lines.lines()) {
            let mut words = Words::new(line, Size::default());
            if !words.is_empty() {
                let definition = (words.keyword("command", Definition::VERBS))
                    .and_then(|verb| Definition::parse(verb, &mut words));
                let definition =
                    definition.unwrap_or_else(|error| panic!("{file}:{number}: {error}"));
                text += &format!("{definition}\n");
                places.push(format!("{file}:{number}"));
            }
        }
    }
    (text, places)
}

pub fn tables() -> String {
    let (text, places) = read();
    let none = Elements { rows: &[], reactions: &[], built_in: &[], labels: &[], text: &[] };
    let mut rows = vec![row(Matter::Gas, 0, 0, 0); Elements::MOST];
    let mut labels = vec![Label::zeroed(); Elements::MOST];
    let blank = Reaction::new(ElementId::AIR, &[], 1, Change::new(Effect::Become));
    let mut reactions = vec![blank; language::MOST_REACTIONS];
    let room = Room { rows: &mut rows, reactions: &mut reactions, labels: &mut labels };
    let (len, count) = language::compile(&none, &text, room).unwrap_or_else(|error: Error| {
        panic!("{}: {}", places[error.line().unwrap_or(1) as usize - 1], error.message())
    });
    let all = Elements { rows: &rows[..len], labels: &labels, text: text.as_bytes(), ..none };
    let labels: Vec<[&str; 2]> = all.ids().map(|id| [all.name(id), all.about(id)]).collect();
    let tables = format!(
        "static ROWS: [Properties; {len}] = {:?};\nstatic REACTIONS: [Reaction; {count}] = {:?};\n",
        all.rows,
        &reactions[..count]
    );
    let tables = ENUMS.iter().fold(tables, |tables, (field, name)| {
        tables.replace(&format!(" {field}: "), &format!(" {field}: {name}::"))
    });
    tables + &format!("static LABELS: [[&str; 2]; {len}] = {labels:?};\n")
}
