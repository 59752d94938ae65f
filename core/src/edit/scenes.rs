//! The edits of the spheres, the dungeon and the ocean, and those that scenes share.

use super::kind::{Emitter, Sphere, Throw};

calls!(apply Throw, Sphere, Emitter);

calls! { options of Throw: {
    /// In radians a second, clockwise.
    spin "spin" (spin: number);
}}

calls! { verbs:
    /// Adds a sphere.
    sphere "sphere" (at: pair) -> Sphere;
    /// Adds spheres at rest, from the floor up.
    fill "fill" (spheres: number);
    /// Pours so many spheres.
    emitter "emitter" (at: pair, velocity: pair, spheres: number) -> Emitter;
    /// Adds spheres on the free places of a disc.
    spray "spray" (at: pair, radius: number);
    /// Removes the emitters.
    stop "stop" ();
    /// Pushes the spheres within a disc until it is released.
    push "push" (at: pair, radius: number);
    /// Pulls them.
    pull "pull" (at: pair, radius: number);
    /// Ends a push, a pull or a grab.
    release "release" ();
    /// Sets a gentler pull that stays. A radius of 0 removes it.
    attractor "attractor" (at: pair, radius: number);
    /// Sets the radius of all spheres.
    radius "radius" (radius: number);
    /// Sets the spheres' substeps in a tick.
    substeps "substeps" (substeps: number);
    /// Colours the sphere of a number.
    color "colors" (sphere: number, color: rgb);
    /// Presses a key of the dungeon, such as `forward` or `attack`.
    press "press" (key: name);
    /// Starts the dungeon's present floor again.
    retry "retry" ();
    /// Replaces the ocean's fish with so many new ones.
    fish "fish" (fish: number);
    /// Sets the diver's strokes, each from -1 to 1.
    swim "swim" (forward: number, right: number, up: number);
    /// Gives the diver five times the thrust.
    boost "boost" (is_on: switch);
    /// Points the diver, in degrees.
    look "look" (yaw: number, pitch: number);
    /// Keeps the diver turning, in degrees a second.
    turn "turn" (yaw: number, pitch: number);
    /// Lets the diver swim by itself.
    autopilot "autopilot" (is_on: switch);
    /// Puts the diver at a place.
    place "place" (x: number, y: number, z: number);
}

calls! { options of Sphere: {
    /// In cells a second.
    velocity "velocity" (velocity: pair);
}}

calls! { options of Emitter: {
    /// Of its mouth, in cells.
    width "width" (width: number);
    /// Swings it to and fro.
    sweep "sweep" (degrees: number, seconds: number);
}}
