//! Heat and powders.

use crate::{Lab, Row, row, sand};

fn celsius(lab: &Lab, (x, y): (f64, f64)) -> f64 {
    lab.sand().cell(x as i32, y as i32).unwrap().1.to_num()
}

pub fn heat() -> Vec<Row> {
    let mut bar = sand((201, 40), "rect steel 0 0 201 40 temp 0\nrect steel 100 0 1 40 temp 1000");
    let mut spread = |ticks: u32| {
        bar.run(&format!("tick {ticks}"));
        let along = || (0..201).map(|x| (f64::from(x - 100), celsius(&bar, (x.into(), 20.0))));
        let moment = along().map(|(x, heat)| x * x * heat).sum::<f64>();
        (moment / along().map(|it| it.1).sum::<f64>()).sqrt()
    };
    let (early, late) = (spread(100), spread(300));
    let mixed = |other: &str| {
        let mut both =
            sand((8, 8), &format!("rect {other} 0 0 8 4 temp 90\nrect water 0 4 8 4 temp 10"));
        celsius(both.run("tick 9000"), (4.0, 7.0))
    };
    // Each has these joules for a cubic centimetre and a degree, and water 4.18.
    let right = |capacity: f64| (90.0 * capacity + 10.0 * 4.18) / (capacity + 4.18);
    let mut melting = sand((4, 2), "rect ice 0 0 4 2 temp 0");
    let cold = melting.sand().energy();
    let latent =
        (melting.run("rect water 0 0 4 2 temp 0.01").sand().energy() - cold) as f64 / 8.0 / 256.0;
    vec![
        row(
            "how much wider a hot line in steel is after four times as long",
            "diffusion",
            2.0,
            late / early,
        ),
        row(
            "water at 10 °C with as much steel at 90 °C, in the end",
            "their heat capacities",
            right(3.7),
            mixed("steel"),
        ),
        row("the same with air", "their heat capacities", right(0.0012), mixed("air")),
        row("the heat that melts ice, in degrees of water", "334 J/g", 80.0, latent),
    ]
}

pub fn powders() -> Vec<Row> {
    let slope = |name: &str| {
        let mut pile = sand((201, 80), &format!("rect tap 100 20 1 1 pouring {name}"));
        pile.until(|it| it.count(name, |x, _| x == 90.0) >= 25.0);
        let [high, low] = [90.0, 70.0].map(|at| pile.count(name, |x, _| x == at));
        ((high - low) / 20.0).atan().to_degrees()
    };
    let flow = |depth: u32, hole: u32| {
        let fill = format!("rect wall 0 240 240 1\nrect sand 0 {} 240 {depth}", 240 - depth);
        let mut silo = sand((240, 320), &format!("{fill}\nrect air 114 240 {hole} 1\ntick 60"));
        let above = |it: &Lab| it.count("sand", |_, y| y < 240.0);
        above(&silo) - above(silo.run("tick 60"))
    };
    vec![
        row("the slope of a pile of sand, in degrees", "dry sand", 34.0, slope("sand")),
        row(
            "the flow from a silo that is twice as full, as a factor",
            "Beverloo",
            1.0,
            flow(220, 4) / flow(110, 4),
        ),
        row(
            "the same for a hole that is twice as wide",
            "Beverloo, in two dimensions",
            8_f64.sqrt(),
            flow(220, 8) / flow(220, 4),
        ),
    ]
}
