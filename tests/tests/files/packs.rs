//! Files of elements, in scripts and by themselves.

use siltbox_tests::root;

use super::*;

const PACK: &str = "# Goo
element goo liquid color 66cc44 density 1400 above 120 steam about \"Gooey, à la mode\"
reaction goo sand one-in 10 gives crust air
element crust solid like stone
";

const SCRIPT: &str = "siltbox 1\nscene sand\nrules 2\nsize 20 20\nelements packs/goo.silt
rect sand 0 17 20 3\nrect goo 0 16 20 1\ntick 120\nexpect count crust 20\n";

fn with_pack(pack: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::default();
    folder.write("packs/goo.silt", pack).write("s.silt", SCRIPT);
    folder
}

#[test]
fn a_recording_an_export_and_a_snapshot_need_no_pack_beside_them() {
    let folder = with_pack(PACK);
    let right = hash(&folder, "s.silt --record r.silt --save s.snap");
    siltbox(&folder, "export s.silt -o e.silt").says(0, &[]);
    assert!(folder.read("r.silt").contains("\nreaction goo sand one-in 10 gives crust air\n"));
    std::fs::remove_file(folder.path("packs/goo.silt")).unwrap();
    assert_eq!(["r.silt", "e.silt", "s.snap"].map(|file| hash(&folder, file)), [&*right; 3]);
    siltbox(&folder, "run s.silt").says(2, &["s.silt:5", "goo.silt is missing"]);
}

#[test]
fn a_pack_means_the_same_however_an_editor_has_saved_it() {
    let outcome = |pack: Vec<u8>| {
        let folder = with_pack(pack);
        (hash(&folder, "s.silt"), siltbox(&folder, "elements packs/goo.silt").says(0, &[]).out)
    };
    let (right, windows) =
        (outcome(PACK.into()), format!("\u{feff}{}", PACK.replace('\n', "\r\n")));
    assert!(right.1.contains("## goo\n\nGooey, à la mode") && !right.1.contains("## water"));
    assert_eq!(outcome(utf16(&windows, u16::to_le_bytes)), right);
    assert_eq!(outcome(windows.into()), right);
    assert_eq!(outcome(PACK.replacen('"', "“", 1).replace('"', "”").trim_end().into()), right);
}

#[test]
fn a_fault_names_the_pack_and_its_line_and_never_steers_the_terminal() {
    for (pack, place, cause) in [
        (
            PACK.replace("crust air", "crust airr"),
            "goo.silt:3: unknown element `airr`",
            "| reaction goo",
        ),
        (
            PACK.replace("like stone", "above 5 crust"),
            "goo.silt:4: phases would cycle",
            "| element crust",
        ),
        (format!("{PACK}tick 5"), "goo.silt:5: a pack has only", "not `tick`"),
        (PACK.replace("element crust", "element \u{1b}[2J"), "goo.silt:4: a name starts", "?[2J"),
        ((0..9000).map(|nth| format!("element e{nth} gas\n")).collect(), "goo.silt:", "too many"),
    ] {
        for command in ["run s.silt", "elements packs/goo.silt", "sand --elements packs/goo.silt"] {
            let ran = siltbox(&with_pack(&pack), command).says(2, &[place, cause]);
            assert!(!ran.err.contains('\u{1b}'));
        }
    }
    let folder = with_pack(PACK);
    folder.write("late.silt", "siltbox 1\nscene sand\nrules 2\nelement a gas like b\n\n");
    siltbox(&folder, "run late.silt").says(2, &["late.silt:4: unknown element `b`", "| element a"]);
    siltbox(folder.write("s.silt", SCRIPT.replace("rules 2", "")), "run s.silt")
        .says(2, &["`rules 2`"]);
    siltbox(&folder, "ocean --elements packs/goo.silt").says(2, &["for the sand"]);
}

#[test]
fn the_example_pack_bakes_bread_and_pops_corn() {
    let folder = with_pack(std::fs::read(root().join("docs/packs/kitchen.silt")).unwrap());
    let script = "siltbox 1\nscene sand\nrules 2\nsize 40 40\nelements packs/goo.silt
        rect water 0 37 40 2\nrect flour 0 35 40 2\nrect wall 0 39 40 1\ntick 600
        rect heater 0 39 40 1 temp 200\ntick 900\nexpect count bread 30 to 160
        clear\nrect heater 0 39 40 1 temp 250\nrect corn 18 38 4 1\ntick 600\nexpect count popcorn 20 to 200";
    siltbox(folder.write("s.silt", script), "run s.silt").says(0, &[]);
}

#[test]
fn without_a_file_the_reference_is_that_of_the_manual() {
    let empty = siltbox(&with_pack("# Nothing yet\n"), "elements packs/goo.silt").says(0, &[]);
    assert!(empty.out.contains("defines no element"));
    let printed = siltbox(&Folder::default(), "elements").says(0, &[]).out;
    let page = std::fs::read_to_string(root().join("docs/reference.md")).unwrap();
    assert!(page.replace('\r', "").ends_with(&printed) && printed.matches("## ").count() >= 64);
}
