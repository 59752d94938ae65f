//! The tools of rules 2, judged by the lines that they record and by what the machine then does.

use std::fmt::Arguments;

use crate::play::{Choice, Hud, Input, Key, Touch};
use crate::testing::{Player, world_of};
use crate::{SceneKind, Setup, Size};

/// All that the interface says.
#[derive(Default)]
struct Screen {
    choices: Vec<Choice>,
    text: String,
}

impl Hud for Screen {
    fn choice(&mut self, choice: Choice) {
        self.choices.push(choice);
    }

    fn reading(&mut self, label: &str, value: Arguments<'_>) {
        self.text += &format!("{label} {value}\n");
    }

    fn message(&mut self, text: Arguments<'_>) {
        self.reading("", text);
    }
}

/// In a world of 160 x 60 cells, with a pixel to a cell.
fn player_in(scene: SceneKind, rules: u32, script: &str) -> Player {
    let size = Size::new(160, 60);
    let mut player =
        Player::of(world_of(Setup::new(scene).with_rules(rules).with_size(size), script));
    player.controls.resize(&player.world, size);
    player
}

fn player(script: &str) -> Player {
    player_in(SceneKind::Workshop, 2, script)
}

impl Player {
    fn screen(&self) -> Screen {
        let mut screen = Screen::default();
        self.controls.hud(&self.world, &mut screen);
        screen
    }

    fn take(&mut self, name: &str) {
        let index = self.screen().choices.iter().rposition(|choice| choice.name == name);
        self.input(Input::Choose(index.expect("the palette has it")));
    }

    fn click(&mut self, x: i32, y: i32) {
        self.drag(Touch::Press, &[(x, y)]);
    }

    fn type_in(&mut self, keys: &str) {
        self.keys(keys.chars().map(Key::Char));
    }

    /// The x, the y and the angle of the first body.
    fn chassis(&self) -> [f64; 3] {
        let body = match self.world.workshop() {
            Some(workshop) => workshop.bodies().next(),
            #[cfg(feature = "sand")]
            None => self.world.sand().and_then(|sand| Some(sand.bodies().next()?.0)),
            #[cfg(not(feature = "sand"))]
            None => None,
        };
        let body = body.expect("there is a body");
        [body.position[0], body.position[1], body.angle].map(|part| part.to_num())
    }

    /// Five gestures, with a pause of so many ticks before each click.
    fn build_cart(&mut self, length: i32, pause: u32) {
        self.take("beam");
        self.drag(Touch::Press, &[(40, 30), (40 + length, 30)]);
        self.take("wheel");
        for side in [-1.0, 1.0] {
            self.wait(pause);
            let [x, y, angle] = self.chassis();
            let arm = side * f64::from(length / 2 - 2);
            self.click((x + arm * angle.cos()) as i32, (y + arm * angle.sin()) as i32);
        }
    }

    /// Gives the distance that the chassis goes to the right, and sees that it stays on its wheels.
    #[track_caller]
    fn travel(&mut self, ticks: u32) -> f64 {
        let start = self.chassis()[0];
        for _ in 0..ticks {
            self.wait(1);
            assert!(self.chassis()[2].abs() < 0.6, "it rears up: {:?}", self.chassis());
        }
        self.chassis()[0] - start
    }

    #[track_caller]
    fn drive_to_and_fro(&mut self) {
        self.wait(180);
        assert!(self.travel(60).abs() < 0.5, "it waits for the keys");
        self.type_in("L");
        assert!(self.screen().text.contains("drive forward"));
        assert!(self.travel(180) > 25.0);
        self.type_in("K");
        self.travel(180);
        assert!(self.travel(30).abs() < 0.5, "it has stopped");
        self.type_in("J");
        assert!(self.travel(180) < -25.0);
    }
}

#[test]
fn a_cart_of_five_gestures_drives_whether_its_chassis_is_falling_or_has_landed() {
    for (length, pause) in [(28, 30), (28, 150), (24, 60), (44, 100)] {
        let mut player = player("");
        player.build_cart(length, pause);
        player.run("expect bodies 3\nexpect hinges 2");
        player.drive_to_and_fro();
        // Into the border, at full speed.
        player.travel(600);
    }
}

#[test]
fn a_wheel_sits_on_the_middle_of_its_beam_and_the_first_puts_the_brake_on() {
    let mut player = player("gravity 0 0\nbeam 20 30 60 30");
    player.take("wheel");
    [(22, 32), (23, 31), (57, 28), (90, 10)].into_iter().for_each(|(x, y)| player.click(x, y));
    player.type_in("lllkj");
    assert_eq!(
        player.recorded(),
        "particle 22.5 30 from wheel\nhinge 1 0 22.5 30 from hub\ndrive 0\n\
         particle 57.5 30 from wheel\nhinge 2 0 57.5 30 from hub\nparticle 90.5 10.5 from wheel\n\
         drive 1\ndrive 0\ndrive -1\n"
    );
}

#[test]
fn four_kinds_of_button_build_a_cart_and_drive_it() {
    let mut player = player("");
    player.keys([Key::Tab; 5].into_iter().chain([Key::Enter, Key::Tab]));
    player.keys([Key::Left; 11].into_iter().chain([Key::Enter]));
    player.keys([Key::Right; 22].into_iter().chain([Key::Enter]));
    player.keys([Key::Tab; 18].into_iter().chain([Key::Right; 9]).chain([Key::Enter]));
    assert!(player.travel(300) > 20.0);
    player.recorded();
    let back = (100.5 - player.chassis()[0]) as isize;
    player.keys(vec![if back > 0 { Key::Left } else { Key::Right }; back.unsigned_abs()]);
    player.keys([Key::Enter].into_iter().chain([Key::Left; 30]).chain([Key::Enter]));
    assert_eq!(player.recorded(), "drive 0\ndrive -1\n");
}

#[test]
fn a_joint_snaps_to_a_disc_and_takes_the_two_topmost_bodies_or_the_world() {
    let mut player = player(
        "gravity 0 0\nparticle 20 30 radius 5\nbeam 20 30 60 30\nbeam 50 10 50 50\nbeam 40 20 60 40",
    );
    player.take("hinge");
    [(18, 27), (50, 30), (50, 30), (50, 30), (50, 12), (100, 12)]
        .into_iter()
        .for_each(|(x, y)| player.click(x, y));
    let lines = player.recorded();
    let bodies: Vec<_> =
        lines.lines().map(|line| line.split(' ').take(3).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(bodies, ["hinge 0 1", "hinge 3 2", "hinge 3 1", "hinge 2 world"]);
    assert!(lines.starts_with("hinge 0 1 20 30 from axle\n"));
    assert!(player.screen().text.contains("nothing to join"));
}

#[test]
fn a_joint_takes_the_place_of_one_of_another_kind() {
    let mut player = player("particle 20 30 radius 5\nhinge 0 world 20 30");
    player.take("motor");
    player.click(22, 31);
    player.wait(30);
    player.run("expect spin 0 6 within 0.1");
    player.take("weld");
    player.click(22, 31);
    player.wait(30);
    player.run("expect spin 0 0 within 0.1");
    assert_eq!(
        player.recorded(),
        "hinge 0 world 20 30 from motor\ndelete hinge 0\nweld 0 world 20 30 from rivet\ndelete hinge 1\n"
    );
}

#[test]
fn a_rope_holds_on_to_a_border_a_wall_or_a_body_that_moves_meanwhile() {
    let mut player = player("wall 60 10 100 10\nparticle 80 20 from ball");
    player.take("rope");
    player.drag(Touch::Press, &[(1, 10), (61, 10)]);
    player.type_in("[");
    player.drag(Touch::Press, &[(120, 10), (120, 22)]);
    assert_eq!(
        player.recorded(),
        "chain 1.5 10.5 61.5 10.5 20 ends world world sag 3 from link\n\
         chain 120.5 10.5 120.5 22.5 4 ends free free breaks 5000000 from link\n"
    );
    let [_, height, _] = player.chassis();
    player.drag(Touch::Press, &[vec![(80, height as i32)], vec![(80, 10); 45]].concat());
    let [_, tied, _] = player.chassis();
    assert!(tied > height + 4.0 && player.recorded().contains("ends 0 world"));
    player.wait(240);
    assert!((player.chassis()[1] - tied).abs() < 1.5, "it hangs");
}

#[test]
fn jelly_fills_the_box_that_is_dragged_and_fits_in_a_corner() {
    let mut player = player("");
    player.take("jelly");
    player.drag(Touch::Press, &[(49, 25), (30, 10)]);
    player.drag(Touch::Press, &[(150, 59), (159, 59)]);
    assert_eq!(
        player.recorded(),
        "lattice 32 12 48 24 5 4 from flesh link gel brace gel\n\
         lattice 152 54.5 158 58.5 2 2 from flesh link gel brace gel\n"
    );
}

#[test]
fn beams_take_springs_where_they_are_clicked_and_are_pinned_grabbed_and_deleted() {
    let mut player = player("gravity 0 0\nbeam 20 30 60 30 thickness 3\nparticle 25 10 radius 3");
    player.click(25, 30);
    player.click(26, 11);
    player.take("pin");
    player.click(58, 30);
    player.click(58, 30);
    player.take("hinge");
    player.click(40, 30);
    player.take("grab");
    player.click(58, 30);
    [(40, 30), (25, 20), (40, 30)].into_iter().for_each(|at| player.drag(Touch::PressOther, &[at]));
    assert_eq!(
        player.recorded(),
        "spring 0 1 from coil at 25.5 30.5 25 10\npin 0\nunpin 0\nhinge 0 world 40.5 30.5 from axle\n\
         grab 0 58.5 30.5\nrelease\ndelete hinge 0\ndelete spring 0\ndelete beam 0\n"
    );
}

#[test]
fn the_dials_reach_never_auto_and_speeds_of_both_signs() {
    let mut player = player("template motor speed 0.2");
    player.take("motor");
    player.type_in("[[t]t][]");
    player.take("beam");
    player.type_in("t[]ttt][[");
    assert_eq!(
        player.recorded(),
        "template motor speed 0\ntemplate motor speed -0.2\ntemplate motor torque 400000\n\
         template motor breaks 5000000\ntemplate motor breaks never\n\
         template timber mass 30\ntemplate timber friction 0\ntemplate timber friction auto\n"
    );
}

#[test]
fn tab_lights_one_entry_after_the_other() {
    for (rules, entries) in [(1, 12), (2, 20)] {
        let mut player = player_in(SceneKind::Workshop, rules, "");
        for index in (0..entries).chain([0]) {
            let choices = player.screen().choices;
            let lit: Vec<_> = choices.iter().filter(|choice| choice.selected).collect();
            assert_eq!(lit, [&choices[index]]);
            player.keys([Key::Tab]);
        }
    }
}

#[test]
fn a_visitor_at_the_limit_gets_no_part_of_a_wheel_a_rope_or_a_block() {
    let mut player = player("beam 20 50 60 50\nlattice 5 5 155 30 107 14 radius 0.2");
    player.controls.options_mut().limited = true;
    for tool in ["wheel", "rope", "jelly"] {
        player.take(tool);
        player.click(40, 50);
        assert!(player.screen().text.contains("1500 parts are the limit"), "{tool}");
        player.run("expect bodies 1499\nexpect hinges 0");
    }
}

#[cfg(all(feature = "flow", feature = "air", feature = "pieces"))]
#[test]
fn the_same_cart_drives_in_the_sand_scene_on_the_floor_and_on_a_bed_of_sand() {
    for script in ["", "rect sand 0 50 160 10"] {
        let mut player = player_in(SceneKind::Sand, 2, script);
        player.build_cart(28, 60);
        assert_eq!(player.recorded().matches("from tractor").count(), 2);
        player.drive_to_and_fro();
    }
}

#[cfg(all(feature = "flow", feature = "air", feature = "pieces"))]
#[test]
fn in_the_sand_a_drag_wires_a_motor_and_a_rope_hangs_from_a_solid() {
    let script = "rect wall 100 10 10 3\nparticle 20 30 radius 5\nhinge 0 world 20 30 motor -2 900";
    let mut player = player_in(SceneKind::Sand, 2, script);
    player.type_in("J");
    player.take("motor");
    for (touch, x, y) in [(Touch::Press, 21, 31), (Touch::Release, 60, 40)] {
        player.input(Input::Pointer(touch, x, y));
    }
    player.take("rope");
    player.click(105, 11);
    assert_eq!(
        player.recorded(),
        "drive -1\nhinge 0 world 20 30 speed -2 torque 900 wired 60.5 40.5 steady\ndelete hinge 0\n\
         chain 105.5 11.5 105.5 31.5 6 ends world free from link\n"
    );
}

#[test]
fn random_gestures_in_cramped_worlds_leave_a_recording_that_replays() {
    for (seed, size) in [(1, Size::new(2, 2)), (2, Size::new(9, 30)), (3, Size::new(64, 48))] {
        let setup = Setup::new(SceneKind::Workshop).with_rules(2).with_size(size);
        let (mut player, mut copy) = (Player::of(world_of(setup, "")), world_of(setup, ""));
        for step in 0..400 {
            let draw =
                |salt: u32, most: u32| crate::math::mix((seed << 16) + step * 8 + salt) % most;
            let pixel = |salt| (draw(salt, 70) as i32 - 3, draw(salt + 1, 54) as i32 - 3);
            match draw(0, 8) {
                0 | 1 => player.input(Input::Choose(draw(1, 13) as usize)),
                2 => player.keys([Key::Char(b"t[]]jkl"[draw(1, 7) as usize].into())]),
                3 | 4 => player.drag(Touch::Press, &[pixel(1)]),
                5 => player.drag(Touch::PressOther, &[pixel(1)]),
                _ => {
                    for (touch, (x, y)) in [(Touch::Press, pixel(1)), (Touch::Release, pixel(3))] {
                        player.input(Input::Pointer(touch, x, y));
                    }
                }
            }
            player.wait(1);
            copy.run(&(player.recorded() + "tick 1"), &crate::testing::fast()).unwrap();
        }
        assert_eq!(copy.hash(), player.world.hash());
    }
}
