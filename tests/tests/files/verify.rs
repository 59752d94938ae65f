//! `siltbox verify`, as a CI job uses it.

use super::*;

const WRONG_HASH: &str = "expect hash 0000000000000000";

fn paths(ran: &Ran) -> Vec<String> {
    let files = ran.json()["files"].as_array().unwrap().clone();
    files.iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn folders_are_searched_in_sorted_order_and_shards_share_them_out() {
    let folder = Folder::default();
    for name in ["t/c.silt", "t/a/z.silt", "t/b.SILT", "t/notes.txt"] {
        folder.write(name, POUR);
    }
    let shard =
        |shard| paths(&siltbox(&folder, &format!("verify t --json --shard {shard}")).says(0, &[]));
    assert_eq!(shard("1/1"), ["t/a/z.silt", "t/b.SILT", "t/c.silt"]);
    assert_eq!(shard("1/2"), ["t/a/z.silt", "t/c.silt"]);
    assert_eq!(shard("2/2"), ["t/b.SILT"]);
    assert_eq!(shard("4/4"), [""; 0]);
    for bad in ["0/2", "3/2", "1/0", "1"] {
        siltbox(&folder, &format!("verify t --shard {bad}")).says(2, &["from 1 to N"]);
    }
}

#[test]
fn a_malformed_file_outranks_a_failure_and_the_others_still_run() {
    let folder = with_pour();
    folder.write("a<&>.silt", POUR.replace("200", "7")).write("b.silt", "siltbox 1\nscene moon");
    siltbox(&folder, "verify pour.silt a<&>.silt")
        .says(1, &["a<&>.silt:8: at tick 130", "7", "200"]);
    let json = siltbox(&folder, "verify . --json --junit out.xml").says(2, &["b.silt:2:"]).json();
    let field = |name| json["files"].as_array().unwrap().iter().map(move |file| file[name].clone());
    assert!(field("passed").eq([false, false, true]));
    assert!(field("status").eq(["failed", "error", "passed"]));
    let xml = folder.read("out.xml");
    for part in
        [r#"tests="3" failures="1" errors="1""#, "a&lt;&amp;&gt;.silt", "<failure", "<error"]
    {
        assert!(xml.contains(part), "{part}: {xml}");
    }
}

#[test]
fn what_checks_nothing_is_not_a_pass() {
    let folder = Folder::default();
    folder.write("idle.silt", "siltbox 1\nscene sand\ntick 1").write("none/readme.txt", "");
    siltbox(&folder, "verify idle.silt").says(1, &["no expectation"]);
    siltbox(&folder, "verify none --shard 2/2").says(2, &["no .silt file"]);
    siltbox(&folder, "verify missing").says(2, &["missing: cannot read"]);
}

#[test]
fn a_recording_without_its_end_passes_only_when_that_is_allowed() {
    let folder = with_pour();
    hash(&folder, "pour.silt --record r.silt");
    folder.write("cut.silt", folder.read("r.silt").replace("end\n", ""));
    siltbox(&folder, "verify r.silt").says(0, &[]);
    siltbox(&folder, "verify cut.silt").says(1, &["cut off", "--allow-partial"]);
    siltbox(&folder, "verify cut.silt --allow-partial").says(0, &["warning"]);
}

#[test]
fn a_timeout_fails_the_endless_file_alone() {
    let folder = with_pour();
    folder.write("endless.silt", "siltbox 1\nscene ocean\ntick 4000000000");
    let ran =
        siltbox(&folder, "verify . --timeout 3 --threads 1").says(1, &["timed out after 3 s"]);
    assert!(ran.out.ends_with("1 passed, 1 failed, 0 unreadable\n"), "{}", ran.out);
}

#[test]
fn update_rewrites_the_hashes_and_not_a_byte_else() {
    let folder = with_pour();
    let right = format!("expect hash {}", hash(&folder, "pour.silt"));
    let text = |hash| format!("\u{feff}{POUR}{hash} # é\n\n\t{hash}").replace('\n', "\r\n");
    folder.write("a.silt", text(WRONG_HASH));
    folder.write("b.silt", utf16(&text(WRONG_HASH), u16::to_le_bytes));
    siltbox(&folder, "verify .").says(1, &["expected hash 0000000000000000, found"]);
    assert_eq!(folder.read("a.silt"), text(WRONG_HASH));
    siltbox(&folder, "verify . --update").says(0, &[]);
    assert_eq!(folder.read("a.silt"), text(&right));
    assert_eq!(
        std::fs::read(folder.path("b.silt")).unwrap(),
        utf16(&text(&right), u16::to_le_bytes)
    );
}

#[test]
fn update_leaves_a_file_alone_whose_facts_fail() {
    let (folder, text) = (Folder::default(), format!("{POUR}{WRONG_HASH}\nexpect count water 1\n"));
    siltbox(folder.write("a.silt", &text), "verify a.silt --update").says(1, &["a.silt:10:"]);
    assert_eq!(folder.read("a.silt"), text);
}

#[test]
fn a_command_that_was_limited_is_warned_of_whether_or_not_the_file_passes() {
    let stiff = "siltbox 1\nscene workshop\nparticle 5 5\nparticle 9 5\nspring 0 1 stiffness 1e8";
    for (bodies, status) in [(2, 0), (3, 1)] {
        let folder = Folder::default();
        folder.write("stiff.silt", format!("{stiff}\nexpect bodies {bodies}"));
        siltbox(&folder, "verify stiff.silt").says(status, &["warning: stiff.silt:5:", "limited"]);
    }
}
