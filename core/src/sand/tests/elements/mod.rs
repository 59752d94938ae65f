//! The language of elements, and what the built-in ones say in it.

mod language;
mod life;
mod materials;
mod random_packs;
mod redefining;

use super::*;

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height).without(Passes::NONE), script)
}

const PACK: &str = "element goo liquid color 66cc44 density 1400 above 120 steam
element crust solid like stone color 335522 about \"What goo leaves on sand\"
reaction goo sand one-in 10 gives crust air
";
