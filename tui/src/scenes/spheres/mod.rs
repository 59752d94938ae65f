//! Spheres that settle into an image. It rehearses a pour on a copy of the world, and colours each
//! sphere by the place where it came to rest. The real pour is the same, bit for bit.

mod sunset;

use std::fmt::Write;

use image::RgbaImage;
use miette::{IntoDiagnostic, ensure, miette};
use siltbox_core::bodies::Spheres;
use siltbox_core::{Machine, Rgb, TICKS_PER_SECOND, World};

pub use self::sunset::sunset;
use super::Site;
use crate::progress;

/// What shows through a transparent image, and beside a narrow one.
const BACKDROP: Rgb = Rgb::hex(0x16_1b2c);

/// The spheres in a square diameter of a settled pile.
const PACKING: f64 = 1.135;

/// An image is stretched by at most this, rather than have thin margins.
const STRETCH: f64 = 1.12;

/// About how long the pour takes, in seconds.
const POUR: f64 = 8.0;

/// How far the jets swing to each side, in degrees.
const SWEEP: i32 = 42;

/// A pile has its final form when its spheres move less than so many diameters a second on
/// average, for so many seconds.
const SETTLED: f64 = 0.002;
const STILL: u32 = 3;

/// The longest rehearsal, in seconds of game time.
const PATIENCE: u32 = 180;

/// The colours on one line of a recording.
const LINE: usize = 256;

/// Replaces the spheres with a pour that settles into an image.
pub fn pour(site: &mut Site<'_, '_>, image: &RgbaImage) -> miette::Result<()> {
    let size = site.world.setup().size;
    let diameter = 2.0 * spheres(site.world)?.radius().to_num::<f64>();
    let tank = Tank { width: size.width.into(), height: size.height.into(), diameter };
    let pour = tank.pour(f64::from(image.width()) / f64::from(image.height()))?;

    let mut copy = site.world.try_clone().into_diagnostic()?;
    for line in &pour {
        copy.execute(line, &mut ()).into_diagnostic()?;
    }
    rehearse(&mut copy, site.machine, diameter)?;
    let colors = tank.colors(spheres(&copy)?, image);

    pour.iter().try_for_each(|line| site.execute(line))?;
    for (first, colors) in (0..).step_by(LINE).zip(colors.chunks(LINE)) {
        let mut line = format!("colors {first} ");
        colors.iter().try_for_each(|color| write!(line, "{color}")).into_diagnostic()?;
        site.execute(&line)?;
    }
    Ok(())
}

fn spheres<'s, 'w>(world: &'s World<'w>) -> miette::Result<&'s Spheres<'w>> {
    world.spheres().ok_or_else(|| miette!("only spheres make a picture"))
}

/// Ticks until the pile is at rest.
fn rehearse(world: &mut World<'_>, machine: &Machine<'_>, diameter: f64) -> miette::Result<()> {
    let (total, bar) = (spheres(world)?.pending(), progress::bar("rehearsing the pour", 1000));
    let (mut before, mut still) = (vec![], 0);
    for _ in 0..PATIENCE {
        (0..TICKS_PER_SECOND).for_each(|_| world.tick(machine));
        let now: Vec<_> = places(spheres(world)?).collect();
        let moved = now.iter().zip(&before).map(|([x, y], [was_x, was_y]): (_, &[f64; 2])| {
            ((x - was_x).abs() + (y - was_y).abs()) / diameter
        });
        let speed = moved.sum::<f64>() / now.len() as f64;
        still = if now.len() == before.len() && speed < SETTLED { still + 1 } else { 0 };
        if still == STILL {
            break;
        }
        // Pouring takes about half of the time, and then the speed falls evenly in digits.
        let poured = 1.0 - f64::from(spheres(world)?.pending()) / f64::from(total.max(1));
        let calmed = poured * (1.0 - (speed / SETTLED).log10() / 3.0).clamp(0.0, 1.0);
        bar.set_position(bar.position().max(((poured + calmed) * 480.0) as u64));
        before = now;
    }
    Ok(())
}

fn places(spheres: &Spheres<'_>) -> impl ExactSizeIterator<Item = [f64; 2]> {
    spheres.bodies().map(|body| body.position.map(|part| part.to_num()))
}

/// The world and its spheres, in cells.
struct Tank {
    width: f64,
    height: f64,
    diameter: f64,
}

impl Tank {
    /// The commands that pour a pile of an image's shape, or as near to it as fits.
    fn pour(&self, aspect: f64) -> miette::Result<Vec<String>> {
        let Self { width, height, diameter } = *self;
        let [across, down] = [width / diameter, height / diameter];
        if across.min(down) < 4.0 {
            // No jet has room here.
            let count = self.allowed(across.floor() * down.floor())?;
            return Ok(vec!["clear".to_owned(), format!("fill {count}")]);
        }
        // The top rows stay free for the last spheres to get in.
        let deep = (across / aspect).min(down - 2.0).max(1.0);
        let count = self.allowed((across - 0.5) * deep * PACKING)?.max(1);
        // A deep pile gets less gravity, or it would be squeezed.
        let gravity = (4000.0 / deep).clamp(6.0, 45.0);
        let speed = (gravity * down).sqrt() * 0.7;
        // A pile keeps a slope, so it takes jets all along the top to leave it level.
        let jets = ((across / 16.0) as u32).clamp(2, 16).min(count);
        let spacing = across / f64::from(jets);
        let lanes = (f64::from(count / jets) / (POUR * speed)).min(spacing / 2.0).ceil().max(1.0);
        let mouth = (lanes * 1.13 * diameter).min(width.max(height));
        let (y, velocity) = ((0.7 * diameter + mouth / 8.0).min(height), speed * diameter);

        let mut lines = vec!["clear".to_owned(), format!("gravity 0 {:.3}", gravity * diameter)];
        lines.extend((0..jets).map(|jet| {
            let (x, share) = ((f64::from(jet) + 0.5) * spacing * diameter, (count + jet) / jets);
            // Neighbours swing against each other, and slowly fall out of step.
            let (sweep, period) = ([SWEEP, -SWEEP][jet as usize % 2], 2.0 + f64::from(jet * 3 % 5) / 8.0);
            format!("emitter {x:.3} {y:.3} 0 {velocity:.3} {share} width {mouth:.3} sweep {sweep} {period}")
        }));
        Ok(lines)
    }

    /// Refuses too many spheres here, where the message can speak of the picture.
    fn allowed(&self, count: f64) -> miette::Result<u32> {
        let (Self { width, height, diameter }, most) = (self, Spheres::MAX_COUNT);
        ensure!(
            count as u32 <= most,
            help = "make the `size` smaller, or set a larger `radius` first",
            "a picture in a world of {width}x{height} takes {count:.0} spheres of radius {}, and a world holds at most {most}",
            (diameter * 500.0).round() / 1000.0
        );
        Ok(count as u32)
    }

    /// The colour of each sphere: the mean of the image under it.
    fn colors(&self, spheres: &Spheres<'_>, image: &RgbaImage) -> Vec<Rgb> {
        // The mean of the depths is half of the pile's.
        let deep = 2.0 * places(spheres).map(|[_, y]| self.height - y).sum::<f64>()
            / places(spheres).len() as f64;
        let pixels = [image.width(), image.height()].map(f64::from);
        let fitted = (self.width / pixels[0]).min(deep / pixels[1]);
        let frame = [(self.width, pixels[0]), (deep, pixels[1])].map(|(side, pixels)| {
            if side <= pixels * fitted * STRETCH {
                side
            } else {
                (pixels * fitted).max(self.diameter)
            }
        });
        let corner = [(self.width - frame[0]) / 2.0, self.height - frame[1]];
        let color = |place: [f64; 2]| {
            let [columns, rows] = [0, 1].map(|axis| {
                let edge = |side: f64| {
                    let within = (place[axis] + side * self.diameter - corner[axis]) / frame[axis];
                    (within * pixels[axis]).round().clamp(0.0, pixels[axis]) as u32
                };
                let under = ((place[axis] - corner[axis]) / frame[axis] * pixels[axis]) as u32;
                let under = under.min(pixels[axis] as u32 - 1);
                edge(-0.5).min(under)..edge(0.5).max(under + 1)
            });
            let beside = place[0] < corner[0] || place[0] > corner[0] + frame[0];
            let under = rows.flat_map(|y| columns.clone().map(move |x| image.get_pixel(x, y).0));
            if beside { BACKDROP } else { mean(under) }
        };
        places(spheres).map(color).collect()
    }
}

/// Of one or more pixels, each laid over the backdrop.
fn mean(pixels: impl Iterator<Item = [u8; 4]>) -> Rgb {
    let (mut sums, mut count) = ([0; 3], 0);
    for [r, g, b, alpha] in pixels {
        let Rgb { r, g, b } = BACKDROP.mix(Rgb::new(r, g, b), (u32::from(alpha) * 256 + 127) / 255);
        sums.iter_mut().zip([r, g, b]).for_each(|(sum, value)| *sum += u64::from(value));
        count += 1;
    }
    let [r, g, b] = sums.map(|sum| ((sum + count / 2) / count) as u8);
    Rgb::new(r, g, b)
}
