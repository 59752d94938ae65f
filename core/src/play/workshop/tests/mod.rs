//! The editor as a player works it, judged by the lines that it records.

#[cfg(feature = "rules-2")]
mod machines;

use crate::SceneKind;
use crate::play::{Key, Touch};
use crate::testing::Player;

fn player() -> Player {
    Player::new(SceneKind::Workshop, "gravity 0 0")
}

#[test]
fn a_click_places_a_drag_draws_a_wall_and_two_clicks_join() {
    let mut player = player();
    for x in [10, 30, 10, 30] {
        player.drag(Touch::Press, &[(x, 10)]);
    }
    player.drag(Touch::Press, &[(5, 30), (20, 33), (40, 35)]);
    assert_eq!(
        player.recorded(),
        "particle 10.5 10.5 from ball\nparticle 30.5 10.5 from ball\nspring 0 1 from coil\n\
         wall 5.5 30.5 40.5 35.5 from plank\n"
    );
    for at in [(20, 10), (23, 33), (31, 11), (60, 40)] {
        player.drag(Touch::PressOther, &[at]);
    }
    assert_eq!(player.recorded(), "delete spring 0\ndelete wall 0\ndelete particle 1\n");
}

#[test]
fn a_particle_that_is_dragged_and_let_go_flies_on() {
    let mut player = player();
    player.drag(Touch::Press, &[(10, 20)]);
    // A cell a tick is 60 cells a second.
    player.drag(Touch::Press, &(10..35).map(|x| (x, 20)).collect::<Vec<_>>());
    assert!(player.recorded().ends_with("grab 0 34.5 20.5\nrelease\n"));
    player.run("tick 5\nexpect velocity 0 60 0 within 12");
}

#[test]
fn the_keyboard_alone_builds_pins_and_deletes() {
    let (mut player, right) = (player(), [Key::Right; 8]);
    player.keys([Key::Enter].into_iter().chain(right).chain([Key::Enter, Key::Enter]));
    player.keys([Key::Left; 8].into_iter().chain([Key::Enter, Key::Tab, Key::Tab, Key::Enter]));
    player.keys([Key::BackTab; 2].into_iter().chain([Key::Down; 6]).chain([Key::Char(' ')]));
    player.keys(right.into_iter().chain([Key::Char(' '), Key::Backspace]));
    assert_eq!(
        player.recorded(),
        "particle 32.5 24.5 from ball\nparticle 40.5 24.5 from ball\nspring 1 0 from coil\npin 0\n\
         wall 32.5 30.5 40.5 30.5 from plank\ndelete wall 0\n"
    );
}

#[test]
fn the_keys_step_each_setting_of_a_template_through_round_values() {
    let mut player = player();
    player.keys("]t[t][t]t[".chars().map(Key::Char));
    assert_eq!(
        player.recorded(),
        "template ball radius 3\ntemplate ball mass 10\ntemplate ball restitution 0\n\
         template ball restitution auto\ntemplate ball color ffc23c\nrestitution 0.95\n"
    );
}
