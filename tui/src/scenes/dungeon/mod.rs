//! The host's part of the dungeon: level files become commands, and the state becomes JSON.

mod fields;
mod level;
mod map;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use miette::{Context, IntoDiagnostic, ensure};
use serde_json::{Value, json};
use siltbox_core::dungeon::{Amount, Body, Dungeon, Fighter};

pub use self::level::Level;

/// The longest level, map or scenario in text, in bytes.
const MAX_TEXT: u64 = 32 << 20;

pub fn expand(include: &mut super::Include<'_, '_>) -> miette::Result<()> {
    ensure!(!include.argument.is_empty(), "`level` needs the name of a file");
    Level::open(&include.path())?.commands.iter().try_for_each(|line| include.execute(line))
}

pub fn dump(dungeon: &Dungeon<'_>) -> Value {
    let parts = |entity| dungeon.get::<Body>(entity).zip(dungeon.get::<Fighter>(entity));
    let number = |Amount(thousandths)| match thousandths % 1000 {
        0 => json!(thousandths / 1000),
        _ => json!(f64::from(thousandths) / 1000.0),
    };
    let player = parts(dungeon.player()).map(|(body, fighter)| {
        json!({
            "x": body.cell().x,
            "y": body.cell().y,
            "facing": body.facing.name(),
            "health": number(fighter.health),
            "weapon": dungeon.weapon(),
            "damage": number(fighter.damage),
            "attack_speed": number(fighter.attack_speed),
        })
    });
    let monsters = dungeon.monsters().filter_map(|monster| {
        let (body, fighter) = parts(monster)?;
        Some(json!({
            "name": dungeon.name(monster),
            "x": body.cell().x,
            "y": body.cell().y,
            "facing": body.facing.name(),
            "health": number(fighter.health),
        }))
    });
    json!({
        "status": dungeon.status().name(),
        "floor": dungeon.floor(),
        "player": player,
        "monsters": monsters.collect::<Value>(),
    })
}

/// A whole file as text: UTF-8, UTF-16 with its mark, or else Windows-1252.
pub fn read_text(path: &Path) -> miette::Result<String> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(MAX_TEXT + 1).read_to_end(&mut bytes)))
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_TEXT, "{} is over {} MiB", path.display(), MAX_TEXT >> 20);
    let text = match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => text,
        _ => encoding_rs::WINDOWS_1252.decode(&bytes).0,
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
