use std::thread;

use siltbox_core::Size;
use siltbox_core::play::{Input, Options, Touch};

use super::*;
use crate::live::place::Place;

fn visitor(name: &str, key: Option<&str>) -> Visitor {
    Visitor { name: name.into(), key: key.map(Into::into), address: [192, 0, 2, 1].into() }
}

fn join(house: &House, room: &str, visitor: Visitor) -> Result<Place> {
    let setup = Setup::newest(SceneKind::Sand).with_size(Size::new(20, 20));
    Place::join(house.find_or_make(room, setup, &visitor)?, visitor, Options::default(), None)
}

fn is_owner(place: &Place) -> bool {
    read(&place.room).player(place.seat).is_owner()
}

fn dab(place: &Place) {
    let mut room = write(&place.room);
    room.resize(place.seat, Size::new(20, 20));
    [Touch::Press, Touch::Release]
        .into_iter()
        .for_each(|it| room.input(place.seat, Input::Pointer(it, 9, 9)));
}

#[test]
fn a_panic_in_drawing_ends_one_seat_and_one_in_the_world_ends_one_room_but_keeps_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let house = House::open(folder.path().into(), 9, 8).unwrap();
    let enter = |room, name| join(&house, room, visitor(name, Some(name))).unwrap();
    let [ann, bob, cat, dan] =
        [("a", "ann"), ("a", "bob"), ("a", "cat"), ("b", "dan")].map(|it| enter(it.0, it.1));
    dab(&ann);
    let drawing = thread::spawn(move || {
        let place = bob;
        let _room = read(&place.room);
        panic!("on purpose");
    });
    assert!(drawing.join().is_err() && ann.bell.dismissal().is_none());
    assert_eq!(read(&ann.room).players().len(), 2);

    let changing = thread::spawn(move || {
        let place = cat;
        let _room = write(&place.room);
        panic!("on purpose");
    });
    assert!(changing.join().is_err() && ann.bell.dismissal().unwrap().contains("broken down"));
    assert!(dan.bell.dismissal().is_none());
    drop(ann);
    let again = enter("a", "ann");
    let room = read(&again.room);
    assert_eq!(room.session.world().sand().unwrap().element(9, 9).unwrap().name, "sand");
}

#[test]
fn a_key_owns_a_room_through_a_restart_and_a_name_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let open = || House::open(folder.path().into(), 9, 8).unwrap();
    let house = open();
    let [ann, bob] =
        ["ann", "bob"].map(|name| join(&house, "a", visitor(name, Some(name))).unwrap());
    assert!(is_owner(&ann) && !is_owner(&bob));
    write(&bob.room).hear(bob.seat, "/share bob");
    assert!(!is_owner(&bob));
    write(&ann.room).hear(ann.seat, "/share bob");
    drop((ann, bob, house));

    let house = open();
    let owns = |name, key| is_owner(&join(&house, "A", visitor(name, key)).unwrap());
    assert!(owns("eve", Some("ann")) && owns("bob", Some("bob")));
    assert!(!owns("ann", Some("eve")) && !owns("ann", None));
}

#[test]
fn a_room_that_no_key_owns_goes_to_whoever_has_been_there_longest() {
    let folder = tempfile::tempdir().unwrap();
    let house = House::open(folder.path().into(), 9, 8).unwrap();
    let [first, second] = [0, 1].map(|_| join(&house, "a", visitor("ann", None)).unwrap());
    assert!(is_owner(&first) && !is_owner(&second));
    assert_eq!(read(&second.room).player(second.seat).name, "ann2");
    drop(first);
    assert!(is_owner(&second));
}

#[test]
fn seats_rooms_and_names_have_limits_and_a_deleted_room_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let house = House::open(folder.path().into(), 64, 8).unwrap();
    let enter = |room: &str| join(&house, room, visitor("ann", Some("ann")));
    let refusal = |room: &str| enter(room).err().unwrap().to_string();
    let places: Vec<_> = (0..32).map(|_| enter("0").unwrap()).collect();
    assert!(refusal("0").contains("32 seats"));
    (1..8).for_each(|nth| drop(enter(&nth.to_string()).unwrap()));
    assert!(refusal("9").contains("from your address"));
    for name in ["", "../x", "a/b", "a\x1b[2J", ".", &"x".repeat(25)] {
        assert!(refusal(name).contains("letters, digits"), "{name}");
    }
    write(&places[0].room).hear(places[0].seat, "/delete 0");
    assert!(places.iter().all(|place| place.bell.dismissal().is_some()));
    drop(places);
    assert_eq!((house.entries().len(), fs::read_dir(folder.path()).unwrap().count()), (7, 7));
}
