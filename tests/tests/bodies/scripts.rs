//! Scripts in, dumps and messages out.

use serde_json::json;
use siltbox_tests::Folder;

#[test]
fn a_dump_lists_the_particles_in_order_of_creation_without_the_deleted() {
    let dump = Folder::default().dump(
        "siltbox 1\nscene workshop\ngravity 0 0\nparticle 10 20\nparticle 30 20\n\
         particle 50 20 radius 2.5 mass 0.1 velocity 15 -7.5\ndelete particle 1\ntick 120",
    );
    let values = |body: usize| {
        json!(["x", "y", "vx", "vy", "radius", "mass"].map(|key| &dump["bodies"][body][key]))
    };
    assert_eq!(values(0), json!([10.0, 20.0, 0.0, 0.0, 1.0, 1.0]));
    assert_eq!(values(1), json!([80.0, 5.0, 15.0, -7.5, 2.5, 0.1]));
    assert_eq!(dump["bodies"].as_array().unwrap().len(), 2);
}

#[test]
fn spheres_stay_in_order_of_creation_however_they_are_sorted_inside() {
    let dump = Folder::default()
        .dump("siltbox 1\nscene spheres\nsphere 90 50\nsphere 10 9\nsphere 50 30\ntick 60");
    for (body, [x, y]) in [[90.0, 60.0], [10.0, 19.0], [50.0, 40.0]].into_iter().enumerate() {
        let value = |key: &str| dump["bodies"][body][key].as_f64().unwrap();
        assert!((value("x") - x).hypot(value("y") - y) < 0.01 && value("radius") == 0.5);
    }
}

#[test]
fn threads_and_broad_phases_give_one_hash() {
    let folder = Folder::default();
    let hash = |phase: &str, threads: u32| {
        let script = format!("siltbox 1\nscene spheres\nbroadphase {phase}\nfill 5000\ntick 30");
        let arguments = format!("run pile.silt --json --threads {threads}");
        let output = folder.write("pile.silt", script).siltbox(&arguments).assert().success();
        serde_json::from_slice::<serde_json::Value>(&output.get_output().stdout).unwrap()["hash"]
            .take()
    };
    let one = hash("grid", 1);
    assert_eq!([hash("grid", 3), hash("quadtree", 2)], [one.clone(), one]);
}

#[test]
fn a_limited_spring_is_a_message_and_a_missing_body_an_error() {
    let folder = Folder::default();
    let run = |spring: &str, status: i32| {
        let script =
            format!("siltbox 1\nscene workshop\nparticle 9 9\nparticle 19 9\n{spring}\ntick 9");
        let output = folder.write("a.silt", script).siltbox("run a.silt").assert().code(status);
        String::from_utf8(output.get_output().stderr.clone()).unwrap()
    };
    assert!(run("spring 0 1 stiffness 1e9", 0).contains("limited to 93312"));
    assert!(run("spring 0 2 stiffness 5", 2).contains("there is no body 2"));
}
