//! The host's part of the ocean: its state as JSON.

use serde_json::{Value, json};
use siltbox_core::ocean::{Ocean, Swimmer};

pub fn dump(ocean: &Ocean<'_>) -> Value {
    let sharks = ocean
        .sharks()
        .map(|shark| json!({ "position": shark.position.map(|x| x.to_num::<f64>()) }));
    json!({
        "diver": swimmer(ocean.diver()),
        "fish": ocean.fish().map(swimmer).collect::<Value>(),
        "sharks": sharks.collect::<Value>(),
    })
}

fn swimmer(Swimmer { position, velocity, seabed, .. }: Swimmer) -> Value {
    json!({
        "position": position.map(|x| x.to_num::<f64>()),
        "velocity": velocity.map(f64::from),
        "seabed": f64::from(seabed),
    })
}
