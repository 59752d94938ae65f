//! The keys of a level file that rules 2 adds.
//!
//! Unknown keys have always been ignored, so an older file may use one of these for something else.
//! A value that makes no sense is therefore left out with a warning, and is no fault.

use siltbox_core::dungeon::MAX_SIDE;
use siltbox_core::nav::Cell;

use super::fields::Fields;

/// The lists that a floor may have.
pub const LISTS: [&str; 5] = ["locks", "levers", "traps", "secrets", "oil"];

/// The `type`s of a reward.
pub const REWARDS: [&str; 3] = ["key", "knives", "torches"];

const TACTICS: [&str; 4] = ["shoots", "flees", "calls", "boss"];
const COLORS: [&str; 3] = ["red", "blue", "gold"];
const MOST_THROWN: u16 = 9;

/// Whether an object has a key, and the rules know it.
fn uses(fields: &Fields<'_>, key: &str, rules: u32) -> bool {
    if fields.has(key) && rules < 2 {
        fields.warn(key, format!("`{key}` is ignored: it needs rules 2"));
    }
    fields.has(key) && rules >= 2
}

/// The command of each entry of a floor's lists, with its object.
pub fn of_floor<'f>(floor: &Fields<'f>, rules: u32) -> Vec<(String, Fields<'f>)> {
    let lists = LISTS.into_iter().filter(|list| uses(floor, list, rules));
    let entries =
        lists.flat_map(|list| floor.lenient().list(list).into_iter().map(move |it| (list, it)));
    entries.filter_map(|(list, entry)| Some((line(list, &entry)?, entry.strict()))).collect()
}

fn line(list: &str, entry: &Fields<'_>) -> Option<String> {
    let Cell { x, y } = entry.origin()?;
    Some(match list {
        "locks" => format!("lock {} {x} {y}", color(entry)?),
        "levers" => {
            let door = entry.cell("opens")?;
            format!("lever {x} {y} opens {} {}", door.x, door.y)
        }
        "traps" => {
            let trap = if entry.has("type") {
                entry.word("type", &["spikes", "darts"])?
            } else {
                "spikes"
            };
            match entry.has("damage") {
                true => format!("trap {trap} {x} {y} damage {}", entry.number("damage", 0.0)?),
                false => format!("trap {trap} {x} {y}"),
            }
        }
        "secrets" => format!("secret {x} {y}"),
        _ => {
            let side = |key| entry.count(key, MAX_SIDE as u16);
            format!("oil {x} {y} {} {}", side("width")?, side("height")?)
        }
    })
}

/// Red, unless another is named.
fn color(fields: &Fields<'_>) -> Option<&'static str> {
    match ["color", "colour"].into_iter().find(|key| fields.has(key)) {
        Some(key) => fields.word(key, &COLORS),
        None => Some(COLORS[0]),
    }
}

/// The command of a reward that has one of the [`REWARDS`].
pub fn reward(kind: &str, fields: &Fields<'_>, rules: u32) -> Option<String> {
    if rules < 2 {
        fields.fault("type", format!("a reward of the type `{kind}` needs rules 2"));
        return None;
    }
    let Cell { x, y } = fields.origin()?;
    Some(match kind {
        "key" => format!("key {} {x} {y}", color(fields)?),
        _ => format!("{kind} {x} {y} count {}", fields.count("count", MOST_THROWN)?),
    })
}

/// The words that end a monster's command, each after a space.
pub fn tactics(monster: &Fields<'_>, rules: u32) -> String {
    let has = |tactic: &&str| {
        uses(monster, tactic, rules) && monster.lenient().flag(tactic) == Some(true)
    };
    TACTICS.into_iter().filter(has).map(|tactic| format!(" {tactic}")).collect()
}
