//! A behaviour, a look and a material from outside the crate: a lantern that waits for the player
//! and then leads the way to the exit.
//!
//! Run it with `cargo run -p siltbox-core --example lantern`.

use siltbox_core::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Event, Look, Material, Memory, Part,
    Trigger,
};
use siltbox_core::nav::{Agent, Cell, Filter};
use siltbox_core::{Capacity, Cells, Error, Machine, Rgb, SceneKind, Setup, Storage, World};

const LEVEL: &str = r########"
floor "The moat"
row "#######"
row "S..~..E"
row "#.###.#"
row "#.....#"
row "#######"
start
"########;

const AMBER: Rgb = Rgb::hex(0xff_b030);

struct Lantern;

impl Behaviour for Lantern {
    fn create(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        report("waits", me, dungeon);
    }

    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        let is_moving = dungeon.get::<Agent>(me).is_some_and(Agent::is_moving);
        if let Some(Memory([ticks, ..])) = dungeon.get_mut(me) {
            *ticks += u32::from(is_moving);
        }
    }

    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        match (event, dungeon.exit()) {
            (Event::Enter(_), Some(exit)) => {
                dungeon.say(format_args!("The lantern stirs."));
                dungeon.send(me, exit);
                report("sets off", me, dungeon);
            }
            (Event::Arrived, _) => dungeon.despawn(me),
            _ => {}
        }
    }

    fn destroy(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        report("goes out", me, dungeon);
    }
}

fn report(what: &str, me: Entity, dungeon: &Dungeon<'_>) {
    if let (Some(body), Some(Memory([ticks, ..]))) = (dungeon.get::<Body>(me), dungeon.get(me)) {
        println!("The lantern {what} at {}, after {ticks} ticks on its way.", body.cell());
    }
}

fn main() -> Result<(), Error> {
    const SETUP: Setup = Setup::new(SceneKind::Dungeon);
    const ROOM: Capacity = Capacity::NONE.with_level_cells(64).with_entities(4);
    let mut words = [0; World::storage_words(&SETUP, &ROOM)];
    let mut world = World::new(SETUP, Storage::borrowed(&mut words, ROOM))?;
    world.run(LEVEL, &Machine::SERIAL)?;

    let dungeon = world.dungeon_mut().expect("the scene is the dungeon");
    static GLASS: Material = Material::new(AMBER, 80).glowing(60).translucent(60);
    let glass = dungeon.add_material(&GLASS)?;
    let parts = vec![Part::ball([0, 0, 55, 12], glass), Part::ball([0, 0, 70, 5], Material::IRON)];
    let look = Look::new(parts.leak()).hovering().shining(AMBER, 55);
    let lantern = Blueprint::at(Cell::new(2, 3))
        .with_look(dungeon.add_look(Box::leak(Box::new(look)))?)
        .with_behaviour(dungeon.add_behaviour(&Lantern)?)
        .with_agent(Filter::FLYER, Amount::whole(2))
        .with_trigger(Trigger::for_player(Cells::ONE));
    let lantern = dungeon.spawn(lantern)?;

    // It flies straight over the water: four cells in two seconds.
    world.run("press forward\ntick 140", &Machine::SERIAL)?;
    assert!(world.dungeon().is_some_and(|dungeon| dungeon.get::<Body>(lantern).is_none()));
    Ok(())
}

#[test]
fn the_lantern_reaches_the_exit() -> Result<(), Error> {
    main()
}
