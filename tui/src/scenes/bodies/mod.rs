//! The host's part of the spheres and the workshop.

mod picture;
mod sunset;

pub use picture::expand;
use serde_json::{Value, json};
use siltbox_core::bodies::{Body, Spheres, Workshop};

pub fn dump_spheres(spheres: &Spheres<'_>) -> Value {
    json!({ "bodies": dump(spheres.bodies()) })
}

pub fn dump_workshop(workshop: &Workshop<'_>) -> Value {
    json!({ "bodies": dump(workshop.bodies()) })
}

/// The value of the key `bodies`, in any scene.
pub fn dump(bodies: impl Iterator<Item = Body>) -> Value {
    let describe = |body: Body| {
        let ([x, y], [vx, vy]) = (body.position, body.velocity);
        let [x, y, vx, vy] = [x, y, vx, vy].map(|value| value.to_num::<f64>());
        // Scripts give these to nine decimals.
        let [radius, mass] =
            [body.radius, body.mass].map(|value| (value.to_num::<f64>() * 1e9).round() / 1e9);
        json!({
            "x": x, "y": y, "vx": vx, "vy": vy, "radius": radius, "mass": mass,
            "number": body.number, "color": body.color.to_string(),
        })
    };
    bodies.map(describe).collect()
}
