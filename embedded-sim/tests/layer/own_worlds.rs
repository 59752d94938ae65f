//! A world that comes from a script, an opening or the player's hand is not replaced.

use embedded_graphics::pixelcolor::Rgb565;
use siltbox_core::sand::Element;
use siltbox_embedded::{Buttons, Capacity, Layout, Programme, SceneKind, Show, Stage};

use crate::stage::record;

const PANEL: Layout = Layout::new::<Rgb565>(64, 32);

const GOO: &str = "\u{feff}# Mine\r\nsiltbox 1\r\nSCENE Sand # the scene\r\n\r\nrules 2\r\nwithout flow,air pieces\r\n\
                   seed 7\r\nsize\t32 16\r\nelement goo liquid\r\nrect goo 0 0 4 4\r\nrect steel 9 9 3 3\r\n";

/// Lets ten minutes pass, and returns the second in which the show was over and the steel that is left.
fn left_alone(show: &Show<'_>, first: Buttons) -> (Option<u32>, u64) {
    let mut outcome = (None, 0);
    record(show, |stage| {
        let over = (0..600).find(|&second| {
            stage.update(second * 1000, first.when(second == 1)).unwrap();
            stage.is_over()
        });
        outcome = (over, stage.world().sand().unwrap().count(Element::Steel));
    });
    outcome
}

#[test]
fn a_script_and_an_opening_stay_unless_they_are_given_a_time() {
    let opening = Show::newest(SceneKind::Sand, PANEL).with_opening("rect steel 9 9 3 3");
    assert_eq!(left_alone(&opening, Buttons::empty()), (None, 9));
    assert_eq!(left_alone(&opening.with_idle_seconds(Some(5)), Buttons::empty()), (Some(5), 9));
    assert_eq!(left_alone(&Show::of_script(GOO, PANEL), Buttons::empty()), (None, 9));
}

#[test]
fn a_preset_stays_once_it_is_drawn_in_or_if_it_is_told_to() {
    let show = Show::new(SceneKind::Sand, PANEL);
    assert!(left_alone(&show, Buttons::empty()).0.is_some());
    assert_eq!(left_alone(&show, Buttons::USE).0, None);
    assert_eq!(left_alone(&show.with_idle_seconds(None), Buttons::empty()).0, None);
    assert!(left_alone(&show.with_idle_seconds(Some(20)), Buttons::USE).0.is_some());
}

#[test]
fn an_opening_that_only_sets_things_up_is_followed_by_the_first_preset() {
    let show = Show::newest(SceneKind::Sand, PANEL).with_opening("element goo liquid");
    let text =
        record(&show, |stage| assert!(stage.world().sand().unwrap().count(Element::Tap) > 0));
    assert!(text.contains("element goo liquid\nclear\n"));
}

#[test]
fn a_constant_show_is_the_one_that_the_core_reads_and_carries_its_elements() {
    const SHOW: Show = Show::of_script(GOO, PANEL);
    let read = Show::script(GOO, PANEL).unwrap();
    assert_eq!(
        (SHOW.setup(), const { SHOW.storage_words() }),
        (read.setup(), read.storage_words())
    );
    for show in [SHOW, SHOW.with_capacity(Capacity::NONE)] {
        record(&show, |stage| {
            crate::stage::frames(stage, 0..40, Buttons::empty());
            assert_eq!(stage.world().sand().unwrap().element(0, 0).unwrap().name, "goo");
        });
    }
}

#[test]
fn a_script_with_the_flow_has_room_for_bodies_only_if_it_brings_some() {
    let words = |line: &str| {
        let script =
            format!("siltbox 1\nscene sand\nrules 2\nwithout air pieces\nsize 64 32\n{line}");
        let show = Show::script(&script, PANEL).unwrap();
        record(&show, |stage| crate::stage::frames(stage, 0..80, Buttons::empty()));
        show.storage_words()
    };
    assert_eq!(words("preset dam"), words("particle 9 9"));
    assert!(words("preset rain") < words("preset dam"));
}

#[test]
fn a_constant_show_with_a_bad_header_is_refused_with_its_line() {
    let show = Show::of_script("siltbox 1\nscene sand\nsize 8 8\nsize 9 9", PANEL);
    let error = Stage::new(&show, &mut vec![0; show.storage_words()]).unwrap_err();
    assert_eq!(error.line(), Some(4));
}

#[test]
fn in_a_programme_scripts_take_turns_and_the_last_one_stays() {
    let mut programme = Programme::new(PANEL);
    programme.scripts = &[GOO, GOO];
    let ends =
        programme.shows().take(2).map(|(_, show)| left_alone(&show.unwrap(), Buttons::empty()));
    assert_eq!(ends.collect::<Vec<_>>(), [(Some(21), 9), (None, 9)]);
}
