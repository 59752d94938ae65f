//! The library's typed edits, held to the lines of script that they stand for.

use siltbox_core::bodies::BodyId;
use siltbox_core::replay::Recorder;
use siltbox_core::sand::{Element, Matter};
use siltbox_core::{Cells, ErrorKind, Machine, Rgb, SceneKind, Setup, Storage, Vec2, World};

fn world(scene: SceneKind) -> World<'static> {
    World::new(Setup::newest(scene), Storage::heap()).unwrap()
}

/// Makes each edit in one world and runs its line in another. Both must be told and end alike.
macro_rules! alike {
    ($scene:ident: $($line:literal = $($call:ident $arguments:tt).+;)*) => {
        let [mut typed, mut scripted] = [SceneKind::$scene; 2].map(world);
        let [mut heard, mut read] = [0; 2].map(|_| Recorder::continued(String::new(), 0));
        $(
            typed.edit(&mut heard)$(.$call $arguments)+.apply().expect($line);
            read.run(&mut scripted, $line, &Machine::SERIAL).expect($line);
            assert_eq!((heard.get_ref(), typed.hash()), (read.get_ref(), scripted.hash()));
        )*
    };
}

const RED: Rgb = Rgb::hex(0xff_0000);

#[test]
fn the_edits_of_cells_are_their_lines() {
    alike! { Sand:
        "preset volcano" = preset("volcano");
        "clear" = clear();
        "gravity 1.234 -0.1" = gravity((1.234, -0.1));
        "rect water 1 2 30 4 temp 80.5 percent 50" = rect(Element::Water, (1, 2u8), (30, 4)).temp(Cells::lit("80.5")).percent(50);
        "scatter sand 0 0 40 9 25 color rainbow" = scatter("sand", (0, 0), (40, 9), 25).rainbow();
        "line tap 3 20 9 20 size 3 square pouring oil" = line("tap", (3, 20), (9, 20)).size(3).square().pouring("oil");
        "adjust 3 20 lava" = adjust_tap((3, 20), "lava");
        "triangle fan 50 0 60 0 55 9 angle 90 replacing loose" = triangle("fan", (50, 0), (60, 0), (55, 9)).angle(90).replacing("loose");
        "flood stone 55 2 color ff0000" = flood("stone", (55, 2)).color(RED);
        "heat -5 0 0 9 9 size 4" = heat(-5, (0, 0), (9, 9)).size(4);
        "stir 0 3 9 3 20 -5" = stir((0, 3), (9, 3), (20, -5));
        "blow 0 13 9 13 20 -5 square" = blow((0, 13), (9, 13), (20, -5)).square();
        "copy 0 0 9 8" = copy((0, 0), (9, 8));
        "paste 70 1" = paste((70, 1));
        "toss 55 2 3 4 spin 1" = toss((55, 2), (3, 4)).spin(1);
        "carry 55 2" = carry((55, 2));
        "drop" = drop();
        "hold" = hold();
        "stand" = stand();
        "rect switch 80 30 1 1 setting 1" = rect("switch", (80, 30), (1, 1)).setting(1);
        "toggle 80 30" = toggle((80, 30));
        "adjust 80 30 1" = adjust((80, 30), 1);
        "element goo liquid color ff0000 density 1400 above 120 steam leaving salt flows 99" = element("goo", Matter::Liquid).color(RED).density(1400).above(120, "steam").leaving("salt").flows(99);
        "element crust solid like stone without above bears 3 sand anchor look ribs" = element("crust", Matter::Solid).like("stone").without("above").bears(3, "sand").anchor().look("ribs");
        "reaction goo sand one-in 10 under count water 1 to 3 within 2 gives crust air paid" = reaction("goo", "sand").one_in(10).under().count("water", 1).to(3).within(2).gives("crust", "air").paid();
        "reaction goo above 90 gives oil paid" = reaction_alone("goo").above(90).becomes("oil").paid();
        "particle 90 9 temp 300" = particle((90, 9)).temp(300);
    }
}

#[test]
fn the_edits_of_parts_are_their_lines() {
    let [a, b] = [0, 1].map(BodyId);
    alike! { Workshop:
        "particle 9 9 radius 2 mass 3 velocity 1 2 spin 4 jitter 1 color ff0000" = particle((9, 9)).radius(2).mass(3).velocity((1, 2)).spin(4).jitter(1).color(RED);
        "beam 20 9 30 9 from timber thickness 2 mass auto restitution 0.5 pinned" = beam((20, 9), (30, 9)).template("timber").thickness(2).auto_mass().restitution(0.5).pinned();
        "wall 0 50 90 60 bounce 0.5 friction 0.1" = wall((0, 50), (90, 60)).bounce(0.5).friction(0.1);
        "spring 0 1 stiffness 9 length 8 damping 1 breaks 70 at 9 9 20 9" = spring(a, b).stiffness(9).length(8).damping(1).breaks(70).at((9, 9), (20, 9));
        "hinge 0 world 9 9 motor 2 300 steady" = hinge(a, None, (9, 9)).motor(2, 300).steady();
        "weld 0 1 15 9" = weld(a, Some(b), (15, 9));
        "chain 30 9 60 9 5 ends 1 world sag 2" = chain((30, 9), (60, 9), 5).ends(Some(b), None).sag(2);
        "lattice 70 9 90 29 4 3 link gel brace gel" = lattice((70, 9), (90, 29), 4, 3).link("gel").brace("gel");
        "drive -1" = drive(-1);
        "template ball radius 3" = template("ball", "radius", 3);
        "restitution 0.2" = restitution(0.2);
        "friction 0.3" = friction(0.3);
        "drag 0.4" = drag(0.4);
        "unpin 1" = unpin(b);
        "throw 1 3 4 spin 2" = throw(b, (3, 4)).spin(2);
        "grab 1 40 40" = grab(b, (40, 40));
        "release" = release();
        "pin 0" = pin(a);
        "delete beam 1" = delete_body(b);
    }
}

#[test]
fn the_edits_of_the_other_scenes_are_their_lines() {
    alike! { Spheres:
        "radius 1" = radius(1);
        "substeps 4" = substeps(4);
        "sphere 9 9 velocity 1 2" = sphere((9, 9)).velocity((1, 2));
        "fill 20" = fill(20);
        "emitter 20 9 0 5 50 width 4 sweep 30 2" = emitter((20, 9), (0, 5), 50).width(4).sweep(30, 2);
        "stop" = stop();
        "spray 30 30 5" = spray((30, 30), 5);
        "push 30 30 5" = push((30, 30), 5);
        "pull 30 30 5" = pull((30, 30), 5);
        "attractor 30 30 5" = attractor((30, 30), 5);
        "colors 3 ff0000" = color(3, RED);
    }
    alike! { Dungeon:
        "preset campaign" = preset("campaign");
        "press strafe-left" = press("strafe-left");
        "retry" = retry();
    }
    alike! { Ocean:
        "fish 9" = fish(9);
        "autopilot on" = autopilot(true);
        "swim 1 0 -0.5" = swim(1, 0, -0.5);
        "boost off" = boost(false);
        "look 10 20" = look(10, 20);
        "turn 30 40" = turn(30, 40);
        "place 1 2 -3" = place(1, 2, -3);
    }
}

#[test]
fn an_edit_that_no_script_could_hold_is_refused_and_not_heard() {
    let (mut world, mut heard) = (world(SceneKind::Sand), Recorder::continued(String::new(), 0));
    let (hash, long) = (world.hash(), "a".repeat(400));
    for name in ["", "sand 0 0 9 9 #", "sand\nclear", &long] {
        let error = world.edit(&mut heard).rect(name, (0, 0), (9, 9)).apply().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
    }
    for (number, cause) in [(f64::NAN, "2 billion"), (1e12, "2 billion"), (1e6, "7200")] {
        let error = world.edit(&mut heard).gravity((0, number)).apply().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    assert!(world.edit(&mut heard).fish(3).apply().is_err());
    assert_eq!((world.hash(), heard.get_ref().as_str()), (hash, ""));
}

#[test]
fn handles_find_their_parts_whatever_else_is_deleted() {
    let at = |x: i32, y: i32| Vec2::new(Cells::from_num(x), Cells::from_num(y));
    for mut world in [SceneKind::Workshop, SceneKind::Sand].map(world) {
        let [a, b, c] = [10, 20, 30].map(|x| world.edit(&mut ()).particle((x, 9)).apply().unwrap());
        let [gone, wall] = [40, 50]
            .map(|y| world.edit(&mut ()).wall((5, y), (60, y)).thickness(2).apply().unwrap());
        let [_, spring] = [a, c].map(|end| world.edit(&mut ()).spring(b, end).apply().unwrap());
        let hinge = world.edit(&mut ()).hinge(c, None, (31, 9)).apply().unwrap();
        world.edit(&mut ()).delete_body(a).apply().unwrap();
        world.edit(&mut ()).delete_wall(gone).apply().unwrap();
        assert_eq!((world.body(a), world.body(c).unwrap().position[0].to_num()), (None, 30));
        assert!(world.walls().map(|it| (it.id, it.ends, it.thickness.to_num())).eq([(
            wall,
            [at(5, 50), at(60, 50)],
            2
        )]));
        assert!(world.springs().map(|it| (it.id, it.bodies, it.ends)).eq([(
            spring,
            [b, c],
            [at(20, 9), at(30, 9)]
        )]));
        assert!(world.hinges().map(|it| (it.id, it.body, it.other, it.place)).eq([(
            hinge,
            c,
            None,
            at(31, 9)
        )]));
        world.edit(&mut ()).delete_spring(spring).apply().unwrap();
        world.edit(&mut ()).delete_hinge(hinge).apply().unwrap();
        assert_eq!(world.springs().count() + world.hinges().count(), 0);
    }
}
