//! Scripts of the ocean, run by the binary.

use serde_json::Value;
use siltbox_tests::Folder;

const HEADER: &str = "siltbox 1\nscene ocean\nseed 7\n";

fn vector(value: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| value[axis].as_f64().unwrap())
}

#[test]
fn the_dump_places_diver_fish_and_sharks_in_the_world() {
    let dump = Folder::default().dump(&format!("{HEADER}place -1000000.25 2000000 -9\ntick 5"));
    assert_eq!(vector(&dump["diver"]["position"]), [-1_000_000.25, 2e6, -9.0]);
    assert_eq!(vector(&dump["diver"]["velocity"]), [0.0; 3]);
    let distance = |[x, y, _]: [f64; 3]| (x + 1e6).hypot(y - 2e6);

    let fish = dump["fish"].as_array().unwrap();
    assert_eq!(fish.len(), 800);
    for fish in fish {
        let (at, [u, v, w]) = (vector(&fish["position"]), vector(&fish["velocity"]));
        assert!(distance(at) < 185.0 && at[2] > fish["seabed"].as_f64().unwrap());
        assert!((2.0..=24.0).contains(&u.hypot(v).hypot(w)));
    }
    let sharks = dump["sharks"].as_array().unwrap();
    assert!(!sharks.is_empty());
    assert!(sharks.iter().all(|shark| distance(vector(&shark["position"])) < 860.0));
}

#[test]
fn many_fish_have_one_hash_on_any_number_of_threads() {
    let folder = Folder::default();
    folder.write("many.silt", format!("{HEADER}fish 20000\nswim 1 0 0\ntick 20"));
    let hashes = [1, 2, 5].map(|threads| {
        let run = folder.siltbox(&format!("run many.silt --json --threads {threads}")).assert();
        serde_json::from_slice::<Value>(&run.success().get_output().stdout).unwrap()["hash"].take()
    });
    assert!(hashes[0].is_string() && hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn too_many_fish_are_refused_by_line() {
    let folder = Folder::default();
    folder.write("greedy.silt", format!("{HEADER}fish 5000000000"));
    let run = folder.siltbox("run greedy.silt").assert().code(2);
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(message.contains("greedy.silt:4") && message.contains("1000000"), "{message}");
}
