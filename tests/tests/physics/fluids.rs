//! Water and air.

use std::f64::consts::{PI, TAU};

use crate::{G, Lab, Row, row, sand};

const MARTIN: &str = "Martin and Moyce";

pub fn liquids() -> Vec<Row> {
    let dam = |ticks: u32| sand((200, 120), &format!("rect water 0 40 40 80\ntick {ticks}"));
    let fronts = [(8, 1.22), (20, 2.33), (30, 3.67)].map(|(ticks, right)| {
        let front =
            dam(ticks).cells("water").filter(|it| it.1 >= 118.0).fold(0.0, |x, it| it.0.max(x));
        let what = format!("the front of a dam break at tick {ticks}, in widths of the column");
        row(what, MARTIN, right, (front + 1.0) / 40.0)
    });
    let heights = [(18, 0.72), (35, 0.39), (49, 0.22)].map(|(ticks, right)| {
        let what = format!("its height at the back wall at tick {ticks}, as a share");
        row(what, MARTIN, right, dam(ticks).count("water", |x, _| x < 2.0) / 160.0)
    });
    let others =
        [slosh(60, 20), slosh(160, 30), discharge(2), discharge(10), fountain(), manometer()];
    fronts.into_iter().chain(heights).chain(others).collect()
}

fn slosh(length: u32, depth: u32) -> Row {
    let (k, mut tank) = (PI / f64::from(length), sand((length, 60), ""));
    let mode = |x: f64| (k * (x + 0.5)).cos();
    for x in 0..length {
        let cells = (f64::from(depth) * (1.0 + mode(x.into()) / 5.0)).round();
        tank.run(&format!("rect water {x} {} 1 {cells}", 60.0 - cells));
    }
    let lean = |tank: &Lab| tank.cells("water").map(|it| mode(it.0)).sum::<f64>();
    let halves = [-1.0, 1.0, -1.0, 1.0, -1.0].map(|sign| tank.until(|it| sign * lean(it) > 0.0));
    let right = TAU / (G * k * (k * f64::from(depth)).tanh()).sqrt();
    let what = format!("the period of a slosh {length} long and {depth} deep, in ticks");
    row(what, "2π/√(g k tanh kh)", right, halves[1..].iter().sum::<f64>() / 2.0)
}

fn discharge(hole: u32) -> Row {
    let walls = "rect wall 0 0 81 71\nrect air 0 0 80 70\nrect water 0 10 80 60";
    let mut tank = sand((200, 150), &format!("{walls}\nrect air 37 70 {hole} 1\ntick 15"));
    let head = |tank: &Lab| tank.count("water", |x, y| x < 80.0 && y < 70.0) / 80.0;
    let first = head(&tank);
    let ideal =
        f64::from(hole) * (2.0 * G).sqrt() * tank.until(|it| head(it) < 0.6 * first) / 160.0;
    let what = format!("the discharge of a hole {hole} wide, as a share of Torricelli's");
    row(what, "π/(π + 2), for a slot", PI / (PI + 2.0), (first.sqrt() - head(&tank).sqrt()) / ideal)
}

fn fountain() -> Row {
    let mut tank = sand(
        (200, 100),
        "rect wall 100 0 2 88\nrect wall 100 86 60 2\nrect wall 158 86 2 14
        rect water 0 16 100 84\nrect water 100 88 58 12\nrect air 135 86 3 2\ntick 40",
    );
    let share = |tank: &Lab| {
        let mut rows = Vec::from_iter(tank.cells("water").filter(|it| it.0 > 103.0).map(|it| it.1));
        rows.sort_by(f64::total_cmp);
        // A few stray drops are no part of the jet.
        (86.0 - rows[4]) / (tank.count("water", |x, _| x == 50.0) - 14.0)
    };
    let mean = (0..60).map(|_| share(tank.run("tick 1"))).sum::<f64>() / 60.0;
    row("the height of a fountain, as a share of its head", "Bernoulli", 1.0, mean)
}

fn manometer() -> Row {
    let tube = sand(
        (40, 100),
        "rect wall 10 0 20 96\nrect water 0 60 40 40 replacing air\nrect oil 0 20 10 40\ntick 3000",
    );
    let [left, right] = [5.0, 35.0].map(|arm| tube.count("water", |x, _| x == arm));
    row("the water that 40 cells of oil hold up in a U-tube", "their densities", 34.0, right - left)
}

pub fn gases() -> Vec<Row> {
    let bell =
        "rect water 0 10 60 190 temp 20\nrect wall 19 169 22 21\nrect air 20 170 20 20\ntick 1500";
    let air = sand((60, 200), bell).count("air", |_, y| y > 100.0);
    let boyle = 400.0 / (1.0 + (160.0 + air / 20.0) / 320.0);

    let closed = "rect insulator 0 8 24 22\nrect air 2 10 20 18";
    let pressure = |it: &Lab| it.sand().pressure(10, 12).unwrap().to_num::<f64>();
    let mut oven = sand((24, 30), &format!("{closed}\ntick 1\nrect heater 2 27 20 1 temp 300"));
    let celsius = |it: &Lab| {
        let all = it.cells("air").filter(|it| it.1 >= 10.0);
        all.map(|(x, y)| it.sand().cell(x as i32, y as i32).unwrap().1.to_num::<f64>()).sum::<f64>()
            / 340.0
    };
    let gay_lussac = (celsius(oven.run("tick 3000")) + 273.15) / 293.15;

    let mut boiler = sand((24, 30), &format!("{closed}\ntick 1\nrect water 2 27 20 1 temp 99"));
    // The sky's gas is not counted.
    let before = boiler.sand().gas();
    boiler.run("rect heater 2 28 20 1 temp 150").until(|it| it.cells("water").next().is_none());
    let steam = (boiler.sand().gas() - before) as f64 / (before as f64 / 340.0) / 20.0;
    vec![
        row("the cells left of 400 of air in a diving bell, 160 deep", "Boyle", boyle, air),
        row(
            "the pressure of a closed box that is heated, in atmospheres",
            "Gay-Lussac",
            gay_lussac,
            pressure(&oven),
        ),
        row(
            "the cells of gas that one of water boils into, counted at 20 °C",
            "an ideal gas",
            1335.0,
            steam,
        ),
    ]
}
