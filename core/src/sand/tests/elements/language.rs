//! What definitions mean, and how faulty ones are refused.

use super::*;
use crate::replay::{Player, Recorder};
use crate::testing::{assert_exact_under, assert_refused};
use crate::{Capacity, ErrorKind, Machine};

#[test]
fn an_element_sinks_boils_and_reacts_as_its_line_says_and_keeps_the_energy() {
    let mut world = tank(20, 30, PACK);
    world.run("rect water 0 25 20 5\nrect goo 0 22 20 2\ntick 900\nexpect count goo 34 to 40 in 0 28 20 2");
    world.run("clear\nrect goo 0 0 2 2 temp 121\nexpect count steam 4");
    let balance =
        world.run("preset rain\nclear\nrect sand 0 27 20 3\nrect goo 0 26 20 1").balance();
    world.run("tick 200\nexpect count goo 0\nexpect count crust 20\nexpect count sand 40");
    assert_eq!(world.balance(), balance);
    let (x, y) = world.all("crust")[0];
    assert_eq!(world.sand().cell(x, y).unwrap().0, Stone);
    assert_eq!(world.sand().element(x, y).unwrap().about, "What goo leaves on sand");
}

#[test]
fn lines_mean_the_same_in_any_order_of_use_and_in_any_spelling() {
    let lines = [
        "reaction a b gives c c",
        "element a powder like b",
        "element b liquid above 90 c",
        "element c gas",
    ];
    let hash = |text: &str| {
        tank(
            9,
            9,
            &format!("{text}\nrect a 0 0 9 2\nrect b 0 2 9 2\ntick 9\nexpect count c 9 to 36"),
        )
        .0
        .hash()
    };
    let sloppy =
        lines.map(|line| format!("\t{} # so\r", line.to_uppercase().replace(' ', " \u{a0}")));
    assert_eq!(hash(&lines.join("\n")), hash(&sloppy.join("\n")));
    assert_eq!(
        hash(&lines.join("\n")),
        hash(&[lines[1], lines[2], lines[3], lines[0], lines[0]].join("\n"))
    );
    assert_ne!(hash(&lines.join("\n")), hash(&lines.join("\n").replace("90", "91")));
    assert_eq!(hash(&lines.join("\n")), hash(&(lines.join("\n") + " color 123456 about fumes")));
}

#[test]
fn what_is_like_an_element_moves_and_reacts_just_as_that_one_does() {
    let burnt = |fuel: &str| {
        let pack = "element plank solid like wood\nelement tar liquid like oil\nelement dud solid like wood without reactions";
        let script = format!("{pack}\nrect {fuel} 5 26 20 4\nrect fire 5 23 20 3\ntick 150");
        let world = Tank::new(setup(2, 30, 30), &script);
        (world.all(fuel), world.places(Fire), world.sand().mean_temperature())
    };
    assert_eq!(burnt("plank"), burnt("wood"));
    assert_eq!(burnt("tar"), burnt("oil"));
    assert!(burnt("plank").0.len() < 70 && burnt("dud").0.len() == 80);
}

/// The built-in definitions with other names, as a pack. Air alone cannot be defined anew.
#[test]
fn a_pack_can_say_all_that_the_built_in_elements_do() {
    let files = ["released", "rubble", "circuits", "life", "materials"];
    let read = |name| {
        std::fs::read_to_string(format!("{}/elements/{name}.silt", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let usual = tank(1, 1, "");
    let names: Vec<&str> = usual.sand().elements().skip(1).map(|element| element.name).collect();
    let renamed = |line: &str| {
        let words: Vec<&str> = line.split(" about ").next().unwrap().split(' ').collect();
        let is_name = |nth: usize| {
            let is_option = words[0] == "element"
                && nth > 2
                && (words[nth - 1] == "device" || words[nth] == "wire");
            names.contains(&words[nth]) && !is_option
        };
        (0..words.len())
            .map(|nth| format!("{}{} ", if is_name(nth) { "x" } else { "" }, words[nth]))
            .collect::<String>()
    };
    let text = files.map(read).concat();
    let lines = text.lines().filter(|line| {
        !line.is_empty() && !line.starts_with('#') && !line.starts_with("element air")
    });
    let lines: Vec<String> = lines.map(renamed).collect();
    let own = tank(1, 1, &format!("redefine {}\n{}", lines.len(), lines.join("\n")));
    let facts = |world: &Tank| {
        let text = world.sand().reference().to_string();
        let facts = text
            .lines()
            .filter(|line| line.starts_with(['#', '-']))
            .skip_while(|line| !line.ends_with("sand"));
        facts.map(|line| line.replace(" x", " ")).collect::<Vec<_>>()
    };
    assert!(names.len() >= 64 && facts(&usual).len() > 500);
    assert_eq!(facts(&own), facts(&usual));
}

#[test]
fn a_fault_is_refused_on_its_own_line_with_its_cause() {
    for (lines, line, cause) in [
        (
            "element a gas\nelement b liquid above 9 stem\nelement c gas\ntick 1",
            2,
            "unknown element `stem`; did you mean `steam`?",
        ),
        ("reaction gooo sand gives air air\nelement goo gas", 1, "did you mean `goo`?"),
        ("element a gas like b\nrect a 0 0 1 1", 1, "unknown element `b`"),
        (
            "element a liquid above 50 b\n\nelement b gas below 60 a",
            3,
            "phases would cycle: `a` becomes `b` above 50",
        ),
        ("element a solid above 50 b\nelement b solid above 900 a", 2, "phases would cycle"),
        ("element a solid below 50 a", 1, "phases would cycle"),
        ("element a solid below 60 ice above 50 steam", 1, "is never itself"),
        ("element a gas like b\nelement b gas like a", 2, "is like itself"),
        ("element a liquid stores 2000 above 50 steam", 1, "need from 0 to 900"),
        ("element a liquid temp 200 above 50 steam", 1, "in another phase"),
        ("element water liquid", 1, "is built in"),
        ("element loose gas", 1, "cannot be one"),
        ("element 9lives gas", 1, "starts with a letter"),
        ("element a plasma", 1, "unknown kind of matter"),
        ("element a gas density 600", 1, "in kg/m³ must be from 0.001 to 60"),
        ("element a liquid colour 112233", 1, "did you mean `color`?"),
        ("element a liquid color #112233", 1, "`#` starts a comment"),
        ("element a liquid slope 40", 1, "a liquid has no `slope`"),
        ("element a solid bears 1 water", 1, "burst into a powder"),
        ("element a solid device tap setting stone", 1, "pours a powder"),
        ("reaction sand water gives battery air", 1, "cannot make a device"),
        ("reaction air sand gives air air", 1, "name the other element first"),
        ("reaction sand water gives air", 1, "lacks what the partner becomes"),
        ("reaction sand water one-in 0 gives air air", 1, "from 1 to 1000000"),
        ("reaction sand spent gives air", 1, "has no life"),
        ("reaction stone air moves", 1, "cannot move"),
        ("reaction stone powered gives air", 1, "`device load`"),
    ] {
        let error =
            crate::replay::run(&format!("siltbox 1\nscene sand\nrules 2\n{lines}")).unwrap_err();
        assert!(
            error.line() == Some(3 + line) && error.message().contains(cause),
            "{lines}: {error}"
        );
    }
    assert_refused(&mut Tank::new(setup(1, 4, 4), "").0, "element goo liquid", "needs `rules 2`");
    assert_refused(&mut tank(4, 4, PACK).0, "element crust solid above 5 crust", "would cycle");
}

#[test]
fn one_definition_too_many_is_refused_on_its_line() {
    let room = 250 - tank(1, 1, "").sand().elements().len();
    for (line, most) in [("element eN powder", room), ("reaction N one-in M gives air", 500)] {
        let actor = |nth: usize| {
            if line.starts_with('e') {
                nth.to_string()
            } else {
                Element::ALL[1 + nth % 9].to_string()
            }
        };
        let lines = (0..1000)
            .map(|nth| line.replace('N', &actor(nth)).replace('M', &(nth + 1).to_string()) + "\n");
        let error = tank(1, 1, "").0.run(&lines.collect::<String>(), &Machine::SERIAL).unwrap_err();
        assert!(
            error.line() == Some(most as u32 + 1) && error.message().contains("too many"),
            "{error}"
        );
    }
}

#[test]
fn no_control_code_gets_into_a_description_or_a_recording() {
    let (mut world, mut recorder) = (tank(1, 1, ""), Recorder::continued(String::new(), 0));
    let line = "element a gas about “\u{1b}[2J\u{9b}\u{202e}\tÉ # about”";
    world.0.execute(line, &mut recorder).unwrap();
    assert_eq!(recorder.get_ref(), "element a gas about \"?[2J?? É # about\"\n");
    assert_eq!(world.sand().elements().last().unwrap().about, "?[2J?? É # about");
    let error = world.0.execute("element a\u{1b}[2J gas", &mut ()).unwrap_err();
    assert!(!error.message().contains('\u{1b}'));
}

#[test]
fn a_chip_plays_a_pack_in_borrowed_storage_to_the_same_hash_or_says_that_it_has_no_room() {
    let script = format!(
        "siltbox 1\nscene sand\nrules 2\nsize 20 20\n{PACK}rect sand 0 17 20 3\nrect goo 0 9 20 2\ntick 60"
    );
    let play = |capacity: Capacity| {
        let mut player = Player::new(&script).unwrap();
        let mut words = vec![u64::MAX; World::storage_words(player.setup(), &capacity)];
        let mut world = player.start(Storage::borrowed(&mut words, capacity)).unwrap();
        player.run(&mut world, &Machine::SERIAL)
    };
    assert_eq!(play(Capacity::NONE.with_definitions(3)), crate::replay::run(&script));
    for lines in [0, 1] {
        assert_eq!(
            play(Capacity::NONE.with_definitions(lines)).unwrap_err().kind(),
            ErrorKind::Full
        );
    }
}

#[test]
fn definitions_replay_and_survive_snapshots() {
    let script = "rect sand 0 40 64 8\nrect goo 9 30 20 5 color rainbow\ntick 30\nelement goo powder\ntick 9";
    assert_exact_under(SceneKind::Sand, 2, &format!("{PACK}{script}"));
}
