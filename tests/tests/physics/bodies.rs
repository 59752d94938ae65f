//! Pieces, and the parts of the workshop.

use std::f64::consts::TAU;

use siltbox_core::SceneKind;

use crate::{G, Lab, Row, row, sand};

pub fn pieces() -> Vec<Row> {
    let place = |it: &Lab| it.sand().pieces().next().unwrap().position.map(|it| it.to_num::<f64>());
    let fall = place(&sand((40, 200), "rect stone 15 5 10 10\ntick 40"))[1] - 10.0;
    let slide =
        place(&sand((200, 30), "rect stone 10 25 20 5\ntoss 20 27 240 0\ntick 100"))[0] - 20.0;
    let draught = |name: &str| {
        let pond = sand(
            (100, 70),
            &format!(
                "rect water 0 30 100 40 temp 0.5\nrect {name} 25 14 50 15 temp -0.5\ntick 900"
            ),
        );
        let surface = 70.0 - pond.count("water", |x, _| x == 2.0 || x == 97.0) / 2.0;
        pond.count(name, |_, y| y >= surface) / pond.count(name, |_, _| true)
    };
    vec![
        row("a fall of 40 ticks, in cells", "g t²/2", G * 800.0, fall),
        row("a slide from 240 cells a second, in cells", "v²/(2 μ g)", 16.0 / G, slide),
        row("the share of a wooden raft that is under water", "Archimedes", 0.7, draught("wood")),
        row("the same of ice", "Archimedes", 0.917, draught("ice")),
    ]
}

/// The x, the y and the speed along x of the last body.
fn last(lab: &Lab) -> [f64; 3] {
    let body = lab.0.workshop().unwrap().bodies().last().unwrap();
    [body.position[0], body.position[1], body.velocity[0]].map(|it| it.to_num())
}

fn bench(script: &str) -> Lab {
    Lab::new(SceneKind::Workshop, (200, 200), script)
}

/// In seconds, over ten swings through x = 100.
fn period(script: &str) -> f64 {
    let mut lab = bench(script);
    let mut half = |nth: i32| lab.until(|it| (last(it)[0] > 100.0) == (nth % 2 == 1));
    half(0);
    (1..=20).map(half).sum::<f64>() / 600.0
}

pub fn workshop() -> Vec<Row> {
    let pendulum = period("particle 103 60 radius 0.2\nhinge 0 world 100 20");
    let rod = period("beam 100 20 104 80 thickness 0.2\nhinge 0 world 100 20");
    let spring = period(
        "gravity 0 0\nparticle 60 50 pinned\nparticle 105 50 mass 2\nspring 0 1 stiffness 50 length 40",
    );
    let rolling = last(&bench("gravity 5 20\nparticle 20 195 radius 5\ntick 180"))[2];
    let struck =
        last(&bench("gravity 0 0\nparticle 50 50 mass 3 velocity 20 0\nparticle 60 50\ntick 60"))
            [2];
    let mut ball = bench("restitution 0.5\nparticle 100 99\ntick 200");
    ball.until(|it| it.0.workshop().unwrap().bodies().all(|body| body.velocity[1] >= 0));
    vec![
        row(
            "the period of a pendulum 40 long, in seconds",
            "2π√(l/g)",
            TAU * (3_f64.hypot(40.0) / 20.0).sqrt(),
            pendulum,
        ),
        row(
            "that of a beam 60 long, hinged at its end",
            "2π√(2l/3g)",
            TAU * (4_f64.hypot(60.0) / 30.0).sqrt(),
            rod,
        ),
        row("that of a mass on a spring", "2π√(m/k)", TAU / 5.0, spring),
        row(
            "the speed of a disc that has rolled down a slope",
            "two thirds of a slide's",
            10.0,
            rolling,
        ),
        row(
            "that of a ball struck by one three times as heavy",
            "an elastic collision",
            30.0,
            struck,
        ),
        row(
            "the rebound from a height of 100 at restitution 0.5",
            "e² h",
            25.0,
            199.0 - last(&ball)[1],
        ),
    ]
}
