//! A world's state as `--dump` writes it. Every key here is a promise to other programs.
//!
//! Cells, bodies and fish are made as they are written, because there may be millions.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use siltbox_core::dungeon::{self, Amount, Dungeon, Fighter};
use siltbox_core::ocean::{Ocean, Shark, Swimmer};
use siltbox_core::sand::{Celsius, Piece, Sand};
use siltbox_core::{World, bodies};

/// All of a world's keys.
pub struct Dump<'d, 'w>(pub &'d World<'w>);

impl Serialize for Dump<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (world, mut keys) = (self.0, serializer.serialize_map(None)?);
        keys.serialize_entry("scene", world.setup().scene.name())?;
        keys.serialize_entry("tick", &world.ticks())?;
        keys.serialize_entry("hash", &hex(world.hash()))?;
        if let Some(dungeon) = world.dungeon() {
            dungeon_keys(dungeon, &mut keys)?;
        } else if let Some(ocean) = world.ocean() {
            ocean_keys(ocean, &mut keys)?;
        } else {
            world.sand().map_or(Ok(()), |sand| sand_keys(sand, &mut keys))?;
            keys.serialize_entry("bodies", &List(|| bodies(world)))?;
        }
        keys.end()
    }
}

/// A hash as scripts and JSON spell it.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A list whose items are made on demand.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A body of any flat scene.
#[derive(PartialEq, Serialize)]
pub struct Body {
    pub x: f64,
    pub y: f64,
    vx: f64,
    vy: f64,
    pub radius: f64,
    mass: f64,
    number: u32,
    color: String,
    pub angle: f64,
    spin: f64,
    /// Only of a beam, whose `radius` is half of its thickness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// Only among sand.
    #[serde(skip_serializing_if = "Option::is_none")]
    celsius: Option<f64>,
}

impl Body {
    fn new(body: bodies::Body, celsius: Option<Celsius>) -> Self {
        let [[x, y], [vx, vy]] =
            [body.position, body.velocity].map(|pair| pair.map(|part| part.to_num()));
        // Scripts give these to nine decimals.
        let [radius, mass] =
            [body.radius, body.mass].map(|value| (value.to_num::<f64>() * 1e9).round() / 1e9);
        let (color, celsius) = (body.color.to_string(), celsius.map(|heat| heat.to_num()));
        let (angle, spin) = (body.angle.to_num(), body.spin.to_num());
        let length = body.is_beam().then(|| body.length.to_num());
        Self {
            x,
            y,
            vx,
            vy,
            radius,
            mass,
            number: body.number,
            color,
            angle,
            spin,
            length,
            celsius,
        }
    }
}

/// The bodies of a flat scene, in order of creation.
pub fn bodies(world: &World<'_>) -> impl Iterator<Item = Body> {
    let spheres = world.spheres().into_iter().flat_map(|spheres| spheres.bodies());
    let particles = world.workshop().into_iter().flat_map(|workshop| workshop.bodies());
    let among_sand = world.sand().into_iter().flat_map(|sand| sand.bodies());
    (spheres.chain(particles).map(|body| Body::new(body, None)))
        .chain(among_sand.map(|(body, celsius)| Body::new(body, Some(celsius))))
}

fn sand_keys<M: SerializeMap>(sand: &Sand<'_>, keys: &mut M) -> Result<(), M::Error> {
    fn rows<T: Serialize>(sand: &Sand<'_>, value: impl Fn(i32, i32) -> T + Copy) -> impl Serialize {
        let [width, height] = [sand.size().width, sand.size().height].map(u32::cast_signed);
        let row = move |y| List(move || (0..width).map(move |x| value(x, y)));
        List(move || (0..height).map(row))
    }
    keys.serialize_entry("width", &sand.size().width)?;
    keys.serialize_entry("height", &sand.size().height)?;
    keys.serialize_entry("energy", &sand.energy())?;
    keys.serialize_entry("ledger", &sand.ledger())?;
    keys.serialize_entry(
        "cells",
        &rows(sand, |x, y| sand.element(x, y).map(|element| element.name)),
    )?;
    let celsius = |x, y| sand.cell(x, y).map(|(_, celsius)| celsius.to_num::<f64>());
    keys.serialize_entry("celsius", &rows(sand, celsius))?;
    let pressure =
        |x, y| sand.pressure(x, y).map_or(0.0, |atmospheres| atmospheres.to_num::<f64>());
    keys.serialize_entry("pressure", &rows(sand, pressure))?;
    keys.serialize_entry("powered", &rows(sand, |x, y| sand.is_powered(x, y)))?;
    keys.serialize_entry("pieces", &List(|| sand.pieces().map(piece)))
}

fn piece(Piece { cells, position, velocity, angle, spin, .. }: Piece) -> Value {
    let [[x, y], [vx, vy], [angle, spin]] =
        [position, velocity, [angle, spin]].map(|pair| pair.map(|part| part.to_num::<f64>()));
    json!({ "cells": cells, "x": x, "y": y, "vx": vx, "vy": vy, "angle": angle, "spin": spin })
}

fn dungeon_keys<M: SerializeMap>(dungeon: &Dungeon<'_>, keys: &mut M) -> Result<(), M::Error> {
    let parts = |entity| dungeon.get::<dungeon::Body>(entity).zip(dungeon.get::<Fighter>(entity));
    let number = |Amount(thousandths)| match thousandths % 1000 {
        0 => json!(thousandths / 1000),
        _ => json!(f64::from(thousandths) / 1000.0),
    };
    let player = parts(dungeon.player()).map(|(body, fighter)| {
        let pack = dungeon.pack();
        json!({
            "x": body.cell().x,
            "y": body.cell().y,
            "facing": body.facing.name(),
            "health": number(fighter.health),
            "weapon": dungeon.weapon(),
            "damage": number(fighter.damage),
            "attack_speed": number(fighter.attack_speed),
            "potions": Vec::from_iter(pack.potions().map(number)),
            "knives": pack.knives(),
            "torches": pack.torches(),
            "keys": Vec::from_iter(pack.keys()),
        })
    });
    let monster = |monster| {
        let (body, fighter) = parts(monster)?;
        Some(json!({
            "name": dungeon.name(monster),
            "x": body.cell().x,
            "y": body.cell().y,
            "facing": body.facing.name(),
            "health": number(fighter.health),
        }))
    };
    keys.serialize_entry("status", dungeon.status().name())?;
    keys.serialize_entry("floor", &dungeon.floor())?;
    keys.serialize_entry("floors", &dungeon.floors())?;
    keys.serialize_entry("slain", &dungeon.slain())?;
    let fires = || dungeon.grid().cells().filter(|&cell| dungeon.is_burning(cell));
    keys.serialize_entry("fires", &List(|| fires().map(|cell| [cell.x, cell.y])))?;
    keys.serialize_entry("player", &player)?;
    keys.serialize_entry("monsters", &List(|| dungeon.monsters().filter_map(monster)))
}

/// The diver or a fish.
pub fn swimmer(Swimmer { position, velocity, seabed, .. }: Swimmer) -> Value {
    json!({
        "position": position.map(|x| x.to_num::<f64>()),
        "velocity": velocity.map(f64::from),
        "seabed": f64::from(seabed),
    })
}

/// Of a shark, only where it is.
pub fn shark(shark: Shark) -> Value {
    json!({ "position": shark.position.map(|x| x.to_num::<f64>()) })
}

fn ocean_keys<M: SerializeMap>(ocean: &Ocean<'_>, keys: &mut M) -> Result<(), M::Error> {
    keys.serialize_entry("diver", &swimmer(ocean.diver()))?;
    keys.serialize_entry("fish", &List(|| ocean.fish().map(swimmer)))?;
    keys.serialize_entry("sharks", &List(|| ocean.sharks().map(shark)))
}
