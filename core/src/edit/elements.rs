//! The definitions of elements and reactions.

use super::Edit;
use super::kind::{Element, Reaction};
use crate::sand::Matter;

calls!(apply Element, Reaction);

impl<K> Edit<'_, '_, K> {
    fn matter(self, matter: Matter) -> Self {
        self.words(["gas", "liquid", "powder", "solid"][matter as usize])
    }
}

calls! { verbs:
    /// Defines an element of the world's own.
    element "element" (element: name, matter: matter) -> Element;
    /// Defines what a cell does beside another, which may be of a class such as `liquid`.
    reaction "reaction" (actor: name, partner: name) -> Reaction;
    /// Defines what a cell does by itself.
    reaction_alone "reaction" (actor: name) -> Reaction;
}

calls! { options of Element: {
    /// Starts as a copy of that element.
    like "like" (element: name);
    /// Leaves `above`, `below` or `reactions` out of the copy.
    without "without" (part: name);
    /// Its colour.
    color "color" (color: rgb);
    /// In kg/m³.
    density "density" (density: number);
    /// Of a new cell, in °C.
    temp "temp" (celsius: number);
    /// The 4096ths of a difference in heat that cross to a neighbour in a tick.
    conducts "conducts" (share: number);
    /// Its latent and chemical energy, in degrees.
    stores "stores" (degrees: number);
    /// What it becomes when it is hotter.
    above "above" (celsius: number, element: name);
    /// What it becomes when it is colder.
    below "below" (celsius: number, element: name);
    /// What half of its cells become in place of the element of [`above`](Self::above).
    leaving "leaving" (element: name);
    /// The cells of gas that one of it makes.
    gas "gas" (cells: number);
    /// The chance in 256 that it moves in a tick.
    flows "flows" (chance: number);
    /// Where a liquid is densest.
    densest "densest" (celsius: number);
    /// The millionths of its density that each degree from there takes off.
    expands "expands" (millionths: number);
    /// How steeply a powder piles.
    slope "slope" (degrees: number);
    /// A number in each cell. That of a gas counts down.
    life "life" (life: number);
    /// The energy that a solid stores for each unit of its life.
    fuel "fuel" (degrees: number);
    /// A cell that reacts into this gas throws what is loose around it.
    explodes "explodes" ();
    /// The pressure that a solid bears, and what it bursts into.
    bears "bears" (atmospheres: number, powder: name);
    /// The blow that breaks it, in cells a second.
    shatters "shatters" (speed: number);
    /// It holds the solids that touch it.
    anchor "anchor" ();
    /// Powder under it holds it.
    roots "roots" ();
    /// The life of new cells varies, and a powder faces left or right.
    living "living" ();
    /// It conducts power.
    conductor "conductor" ();
    /// It conducts power, and a fan that touches it waits for power.
    wire "wire" ();
    /// It is a device of this kind.
    device "device" (kind: name);
    /// The setting that a device starts with.
    setting "setting" (value: number);
    /// Its texture, such as `bricks` or `glow`.
    look "look" (look: name);
    /// How much its shades differ, up to 100.
    grain "grain" (grain: number);
    /// Its brightness without colour, up to 255.
    mono "mono" (brightness: number);
    /// The colour that it takes on with power, how much of that, and the light that it sheds.
    lit "lit" (color: rgb, share: number, light: number);
    /// The palette leaves it out.
    hidden "hidden" ();
}}

calls! { options of Reaction: {
    /// In one of so many ticks.
    one_in "one-in" (ticks: number);
    /// While the actor is hotter.
    above "above" (celsius: number);
    /// While the actor is colder.
    below "below" (celsius: number);
    /// While it has life left.
    alive "alive" ();
    /// While it has none.
    spent "spent" ();
    /// While it has so much life.
    life "life" (life: number);
    /// While so many other cells near it are of this element or class.
    count "count" (element: name, cells: number);
    /// Makes a range of the [`life`](Self::life) or the [`count`](Self::count) just before.
    to "to" (most: number);
    /// How near the cells of a count are.
    within "within" (cells: number);
    /// While it has power.
    powered "powered" ();
    /// While it has none.
    unpowered "unpowered" ();
    /// For a partner over it.
    over "over" ();
    /// For a partner under it.
    under "under" ();
    /// For a partner beside it.
    beside "beside" ();
    /// For a partner ahead of it.
    ahead "ahead" ();
    /// While the cell ahead is of this element or class.
    facing "facing" (element: name);
    /// What the two become. `same` leaves a cell as it is.
    gives "gives" (actor: name, partner: name);
    /// What an actor without a partner becomes.
    becomes "gives" (actor: name);
    /// As [`gives`](Self::gives), and the partner gets the actor's life less one.
    grows "grows" (actor: name, partner: name);
    /// The actor spends a unit of life, and the partner becomes this.
    feeds "feeds" (partner: name);
    /// The energy of the change just before is booked in the ledger.
    paid "paid" ();
    /// The partner becomes a new actor.
    sprouts "sprouts" ();
    /// The two change places.
    moves "moves" ();
    /// What the partner of [`moves`](Self::moves) becomes.
    leaving "leaving" (element: name);
    /// The actor does not fall in this tick.
    stays "stays" ();
    /// It faces the other way.
    turns "turns" ();
    /// It becomes air, and throws a ring of this powder.
    bursts "bursts" (powder: name);
    /// A tap pours into air.
    pours "pours" ();
    /// A tap holds the partner's element from then on.
    copies "copies" ();
    /// A device turns the partner into air.
    swallows "swallows" ();
}}
