//! The simulator's toys, LEDs and touches.

use super::*;

#[test]
fn a_loop_at_sixty_hertz_runs_at_full_speed() {
    let folder = Folder::default();
    folder.write(
        "loop.txt",
        (0..=600).map(|frame| format!("{} -\n", frame * 50 / 3)).collect::<String>(),
    );
    let tick = json(sim(&folder, "--readings loop.txt --display 16x16"))["tick"].as_u64();
    assert!(tick >= Some(599), "{tick:?}");
}

#[test]
fn the_hourglass_takes_its_minutes_and_its_recording_verifies() {
    let folder = Folder::default();
    let above = |seconds: f32| {
        let image = png(
            &folder,
            &format!(
                "--display max7219-diamonds --minutes 0.5 --seconds {seconds} --record h.silt"
            ),
        );
        image.enumerate_pixels().filter(|&(_, y, pixel)| y < 8 && pixel.0 != [0; 3]).count()
    };
    assert_eq!([0.0, 15.1, 29.9, 30.1].map(above), [48, 24, 1, 0]);
    folder.siltbox("verify h.silt").assert().success();
}

#[test]
fn a_file_of_readings_can_touch() {
    let folder = Folder::default();
    folder.write("finger.txt", "0 -\n20 - @100,220\n40 -\n60 - 0 1000 @50,50\n80 - @90,50");
    sim(&folder, "--display ili9341 --palette --readings finger.txt --record r.silt")
        .assert()
        .success();
    assert!(folder.read("r.silt").contains("line water 25 20 45 20"));
}

#[test]
fn bad_settings_name_what_would_be_right() {
    let folder = Folder::default();
    folder.write("finger.txt", "0 -\n20 - @100");
    let faults = [
        ("--minutes 0", "such as 3 or 0.5"),
        ("--idle soon", "or `never`"),
        ("--scene fire", "water, grains, hourglass"),
        ("--display ssd1306 --palette", "at least 160x120"),
        ("--readings finger.txt", "line 2: \"100\" is no pixel"),
    ];
    for (arguments, text) in faults {
        let output = sim(&folder, arguments).assert().code(2).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains(text), "{arguments}");
    }
}

#[test]
fn what_export_gives_the_flow_fits_beside_its_code_on_a_pico() {
    let folder = Folder::default();
    let mut flowing = 0;
    for (preset, size) in ["dam", "rain"]
        .into_iter()
        .flat_map(|name| ["44x44", "56x56", "64x64", "68x68", "96x48"].map(|size| (name, size)))
    {
        folder
            .siltbox(&format!("export --preset {preset} --size {size} -o out.silt"))
            .assert()
            .success();
        if folder.read("out.silt").contains("without air pieces") {
            let bytes = json(sim(&folder, "out.silt --board"))["storage_bytes"].as_u64().unwrap();
            assert!(bytes <= 163 * 1024, "{preset} at {size} takes {bytes}");
            flowing += 1;
        }
    }
    assert!(flowing >= 4);
}
