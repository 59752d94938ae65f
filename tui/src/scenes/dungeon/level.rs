//! A level file as commands. One that opens has no fault, so no world on the heap refuses them.
//!
//! What is wrong with the JSON or an image is found here. What is wrong with the level that they
//! describe is for the core to say, in a world of its own.

use std::path::Path;

use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use miette::{IntoDiagnostic, miette};
use siltbox_core::dungeon::{Dungeon, Look, MAX_FLOORS, THEMES};
use siltbox_core::nav::Cell;
use siltbox_core::{SceneKind, Setup, Storage, World};

use super::fields::{Fields, Notes, mend_backslashes};
use super::{fittings, limits, map};
use crate::files::{folder_of, text};
use crate::messages::{printable, warn};

/// Words in the name of a model that pick a look, besides the look's own name.
const ALIASES: [(&str, &str); 12] = [
    ("knight", "warrior"),
    ("zombie", "skeleton"),
    ("wraith", "ghost"),
    ("spirit", "ghost"),
    ("ogre", "demon"),
    ("troll", "demon"),
    ("boss", "demon"),
    ("flask", "potion"),
    ("elixir", "potion"),
    ("knife", "dagger"),
    ("blade", "sword"),
    ("mace", "hammer"),
];

/// More faults or warnings than this are only counted.
const LISTED: usize = 500;

/// A level file without faults.
pub struct Level {
    /// From `clear` to `start`.
    pub commands: Vec<String>,
    floors: usize,
    world: World<'static>,
}

/// A floor that has a map, and the objects of its things in the order of their commands.
struct Placed<'f> {
    floor: Fields<'f>,
    things: Vec<Fields<'f>>,
}

impl Level {
    /// Prints the file's warnings, and fails with all of its faults.
    pub fn open(path: &Path, rules: u32) -> miette::Result<Self> {
        let text = mend_backslashes(text::read(path)?);
        let (file, options) = (
            path.display(),
            ParseOptions { allow_missing_commas: false, ..ParseOptions::default() },
        );
        limits::check(&text).map_err(|fault| miette!("{file}: {fault}"))?;
        let json = parse_to_ast(&text, &CollectOptions::default(), &options)
            .map_err(|error| miette!("{file} is not JSON: {}", explained(&error, &text)))?;
        let root = (json.value.as_ref().and_then(|value| value.as_object()))
            .ok_or_else(|| miette!("{file} is not a level: it must be an object with `floors`"))?;
        let setup = Setup::new(SceneKind::Dungeon).with_rules(rules);
        let world = World::new(setup, Storage::heap()).into_diagnostic()?;
        let (mut level, notes) =
            (Self { commands: Vec::new(), floors: 0, world }, Notes::new(&text));
        level.read(&Fields::root(root, &notes), path)?;
        let (faults, warnings) = (notes.faults.into_inner(), notes.warnings.into_inner());
        listed(&warnings).for_each(|warning| warn(format_args!("{file}: {warning}")));
        if faults.is_empty() {
            return level.run("start".into()).map(|()| level);
        }
        let (count, plural) = (faults.len(), if faults.len() > 1 { "s" } else { "" });
        let faults: Vec<String> = listed(&faults).collect();
        Err(miette!("{file} has {count} fault{plural}:\n{}", faults.join("\n")))
    }

    /// The level as it starts.
    pub fn dungeon(&self) -> &Dungeon<'static> {
        self.world.dungeon().expect("the scene is the dungeon")
    }

    fn run(&mut self, line: String) -> miette::Result<()> {
        self.world.execute(&line, &mut ()).into_diagnostic()?;
        self.commands.push(line);
        Ok(())
    }

    fn read(&mut self, root: &Fields<'_>, path: &Path) -> miette::Result<()> {
        let floors = root.list("floors");
        if floors.is_empty() {
            root.fault("floors", format!("`floors` must list 1 to {MAX_FLOORS} floors, not 0"));
            return Ok(());
        }
        self.run("clear".into())?;
        self.run(format!(
            "title {}",
            root.name(&path.file_stem().unwrap_or_default().to_string_lossy())
        ))?;
        let mut placed = Vec::new();
        for floor in floors {
            placed.extend(self.read_floor(floor, folder_of(path))?);
        }
        self.dungeon().faults(|fault| {
            let Placed { floor, things } = &placed[fault.floor];
            let (object, key) =
                fault.thing.map_or((floor, "map"), |thing| (&things[thing], "origin"));
            let place = fault.cell.map(|cell| format!("at {cell} ")).unwrap_or_default();
            object.fault(key, format!("{place}{fault}"));
        });
        Ok(())
    }

    fn read_floor<'f>(
        &mut self,
        floor: Fields<'f>,
        folder: &Path,
    ) -> miette::Result<Option<Placed<'f>>> {
        self.floors += 1;
        let (name, rules) =
            (floor.name(&format!("Floor {}", self.floors)), self.world.setup().rules);
        let theme = floor.hint("theme", THEMES).map(|theme| format!(" theme {theme}"));
        if theme.is_none() && floor.has("theme") {
            floor
                .warn("theme", format!("`theme` is none of {}, and is ignored", THEMES.join(", ")));
        }
        let (rewards, monsters) = (floor.list("rewards"), floor.list("monsters"));
        let rows = map::rows(&floor, folder);
        let rewards = rewards
            .into_iter()
            .filter_map(|thing| Some((reward(&thing, rows.as_deref(), rules)?, thing)));
        let monsters =
            monsters.into_iter().filter_map(|thing| Some((monster(&thing, rules)?, thing)));
        let (mut lines, mut things): (Vec<String>, Vec<_>) = rewards.chain(monsters).unzip();
        for (line, thing) in fittings::of_floor(&floor, rules) {
            lines.push(line);
            things.push(thing);
        }
        let Some(rows) = rows else { return Ok(None) };
        self.run(format!("floor {name}{}", theme.unwrap_or_default()))?;
        rows.iter()
            .map(|row| format!("row \"{row}\""))
            .chain(lines)
            .try_for_each(|line| self.run(line))?;
        Ok(Some(Placed { floor, things }))
    }
}

/// The parser's words, and the text that it stopped at, which they do not show.
fn explained(error: &ParseError, text: &str) -> String {
    let found = text.get(error.range().start..).and_then(|rest| rest.lines().next());
    printable(&match found.unwrap_or_default() {
        "" => error.to_string(),
        found if found.starts_with(['“', '”', '„', '‘', '’']) => {
            format!("{error}: `{found:.24}` has typographic quotes, and JSON needs straight ones")
        }
        found => format!("{error}: `{found:.24}`"),
    })
}

fn listed(notes: &[String]) -> impl Iterator<Item = String> {
    let more = (notes.len() > LISTED).then(|| format!("and {} more", notes.len() - LISTED));
    notes.iter().take(LISTED).cloned().chain(more)
}

fn reward(fields: &Fields<'_>, rows: Option<&[String]>, rules: u32) -> Option<String> {
    if let Some(kind) = fields.hint("type", &fittings::REWARDS) {
        return fittings::reward(kind, fields, rules);
    }
    let newer: &[&str] = if rules < 2 { &[] } else { &fittings::REWARDS };
    let (verb, name, options) = match fields.word("type", &[&["weapon", "heal"], newer].concat()) {
        Some("weapon") => {
            let [damage, speed] = ["damage", "attackSpeed"].map(|key| fields.amount(key, 0.0));
            ("weapon", "a weapon", format!("damage {damage} attack-speed {speed}"))
        }
        Some(_) => ("heal", "a potion", format!("healing {}", fields.amount("healing", 0.0))),
        None => ("heal", "a potion", "healing 0".into()),
    };
    let (name, look, Cell { x, y }) =
        (fields.name(name), look(fields, true, rules), fields.origin()?);
    let row = rows.and_then(|rows| rows.iter().rev().nth(y.into()));
    if row.and_then(|row| row.chars().nth(x.into())) == Some('~') {
        fields
            .warn("origin", format!("at ({x}, {y}) it is on water, where the player cannot step"));
    }
    Some(format!("{verb} {name} {x} {y} {options}{look}"))
}

fn monster(fields: &Fields<'_>, rules: u32) -> Option<String> {
    let health = fields.amount("health", 0.001);
    let [strength, rate, speed] =
        ["strength", "attackSpeed", "speed"].map(|key| fields.amount(key, 0.0));
    // After a fault it is a ghost, which no place is wrong for.
    let movement = match fields.has("movement") {
        true => fields.word("movement", &["walk", "fly", "ghost"]).unwrap_or("ghost"),
        false => "walk",
    };
    let (name, look, Cell { x, y }) =
        (fields.name("A monster"), look(fields, false, rules), fields.origin()?);
    let tactics = fittings::tactics(fields, rules);
    Some(format!(
        "monster {name} {x} {y} health {health} strength {strength} attack-speed {rate} \
         speed {speed} movement {movement}{look}{tactics}"
    ))
}

/// The option for the look that the stem of `model` names. Of several, the last counts, so
/// `SlimeWarrior` is a warrior. An item never looks like a monster, so `BattleAxe` is no bat.
fn look(fields: &Fields<'_>, is_item: bool, rules: u32) -> String {
    let model = fields.has("model").then(|| fields.path("model")).flatten().unwrap_or_default();
    let stem = Path::new(&model).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut looks: Vec<&str> =
        if is_item { Look::item_names().collect() } else { Look::monster_names().collect() };
    // Not `imp`, which is in too many other words.
    looks.extend((rules >= 2 && !is_item).then_some("archer"));
    let words = looks.iter().map(|&name| (name, name)).chain(ALIASES);
    let fitting = words.filter(|(_, look)| looks.contains(look));
    let found = fitting.filter_map(|(word, look)| Some((stem.rfind(word)?, look))).max();
    found.map(|(_, look)| format!(" look {look}")).unwrap_or_default()
}
