//! The reactions and contacts that a listener hears of.

use std::sync::Mutex;

use siltbox_core::bodies::{BodyId, WallId};
use siltbox_core::events::{Contact, Listener, Reaction, Touched};
use siltbox_core::{Executor, Machine, SceneKind, Setup, Size, Storage, World};

#[derive(Default)]
struct Ear {
    reactions: Mutex<Vec<((i32, i32), String)>>,
    contacts: Mutex<Vec<(BodyId, Touched)>>,
}

impl Listener for Ear {
    fn reaction(&self, Reaction { cell, actor, partner, .. }: Reaction<'_>) {
        let words = [actor, partner.unwrap_or_default()].as_flattened().join(" ");
        self.reactions.lock().unwrap().push((cell, words));
    }

    fn contact(&self, contact: Contact) {
        self.contacts.lock().unwrap().push((contact.body, contact.other));
    }
}

struct Rayon;

impl Executor for Rayon {
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}

/// What is heard of a script, which must end as it does when nobody listens.
fn heard(scene: SceneKind, lines: &str, machine: Machine<'_>) -> Ear {
    let ear = Ear::default();
    let [with, without] = [machine.with_listener(&ear), Machine::SERIAL].map(|machine| {
        let setup = Setup::newest(scene).with_size(Size::new(300, 60));
        let mut world = World::new(setup, Storage::heap()).unwrap();
        world.run(lines, &machine).unwrap();
        world.hash()
    });
    assert_eq!(with, without);
    ear
}

#[test]
fn each_cell_that_reacts_is_heard_once_at_its_place_on_any_machine() {
    let lines =
        "element a solid anchor\nelement b solid anchor\nreaction a b one-in 5 gives wall air paid
        rect a 0 58 300 1\nrect b 0 59 300 1\ntick 200\nexpect count wall 300";
    for machine in [Machine::SERIAL, Machine::PLAIN, Machine::SERIAL.with_executor(&Rayon)] {
        let mut reactions = heard(SceneKind::Sand, lines, machine).reactions.into_inner().unwrap();
        reactions.sort();
        assert_eq!(
            reactions,
            (0..300).map(|x| ((x, 58), "a wall b air".into())).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_bounce_within_a_tick_is_heard_once_and_a_near_miss_never() {
    let contacts = |scene, lines: &str| {
        let lines = format!("particle 200 9 pinned\ndelete particle 0\n{lines}\ntick 60");
        heard(scene, &lines, Machine::SERIAL).contacts.into_inner().unwrap()
    };
    let thrown = |at: &str| {
        contacts(SceneKind::Workshop, &format!("gravity 0 0\nparticle 20 20 velocity -27 0\n{at}"))
    };
    let ball = BodyId(1);
    assert_eq!(thrown(""), [(ball, Touched::Border)]);
    assert_eq!(thrown("wall 5 0 5 40"), [(ball, Touched::Wall(WallId(0)))]);
    assert_eq!(thrown("particle 9 20 pinned"), [(ball, Touched::Body(BodyId(2)))]);
    assert_eq!(thrown("particle 9 22.1 pinned"), [(ball, Touched::Border)]);
    let mut landed = contacts(SceneKind::Sand, "rect wall 0 40 300 20\nparticle 20 20");
    landed.dedup();
    assert_eq!(landed, [(ball, Touched::Cells)]);
}
