//! The colours of one frame of a GIF: all that it has if they fit, or else a median cut of them.

use siltbox_core::Rgb;

/// The colours in a palette. A GIF has one more entry, which leaves a pixel as it was.
const COLORS: usize = 255;

/// How much the eye minds an error in red, green and blue.
const WEIGHTS: [u32; 3] = [3, 4, 2];

/// Colours that agree in so many high bits of each channel share a bin, and so an entry.
const BIN_BITS: u32 = 6;

/// A [`distance`] that the eye does not notice: two steps of 255 in each channel.
pub const UNSEEN: u32 = 36;

/// How far apart two colours look, as a square.
#[inline]
pub fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    WEIGHTS[0] * square(a.r, b.r) + WEIGHTS[1] * square(a.g, b.g) + WEIGHTS[2] * square(a.b, b.b)
}

fn channels(color: Rgb) -> [u8; 3] {
    [color.r, color.g, color.b]
}

#[inline]
fn packed(color: Rgb) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

#[inline]
fn bin_of(color: Rgb) -> usize {
    let high = |channel: u8| usize::from(channel) >> (8 - BIN_BITS);
    (high(color.r) << BIN_BITS | high(color.g)) << BIN_BITS | high(color.b)
}

/// The pixels of some colours, as sums that can be added.
#[derive(Clone, Copy, Default)]
struct Tally {
    pixels: u64,
    sums: [u64; 3],
}

impl Tally {
    #[inline]
    fn add(&mut self, color: Rgb, pixels: u64) {
        self.pixels += pixels;
        for (sum, channel) in self.sums.iter_mut().zip(channels(color)) {
            *sum += u64::from(channel) * pixels;
        }
    }

    fn mean(&self) -> Rgb {
        let [r, g, b] = self.sums.map(|sum| ((sum + self.pixels / 2) / self.pixels.max(1)) as u8);
        Rgb::new(r, g, b)
    }
}

/// A bin that has pixels.
#[derive(Clone, Copy)]
struct Bin {
    color: Rgb,
    weight: u64,
}

/// Chooses the colours of one frame after another, and keeps its memory between them.
pub struct Palette {
    /// In ascending order if they are exact.
    colors: Vec<Rgb>,
    is_exact: bool,
    /// For each bin, one more than the place of its tally, or 0.
    places: Vec<u32>,
    /// The tally of each bin that has pixels, and its entry.
    tallies: Vec<(Tally, u8)>,
}

impl Palette {
    pub fn new() -> Self {
        let places = vec![0; 1 << (3 * BIN_BITS)];
        Self { colors: Vec::new(), is_exact: true, places, tallies: Vec::new() }
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// Chooses colours for some runs of pixels.
    pub fn choose(&mut self, runs: impl Iterator<Item = (Rgb, u64)> + Clone) {
        self.colors.clear();
        self.is_exact = runs.clone().all(|(color, _)| {
            if let Err(place) = self.colors.binary_search_by_key(&packed(color), |&c| packed(c)) {
                self.colors.insert(place, color);
            }
            self.colors.len() <= COLORS
        });
        if self.is_exact {
            return;
        }
        self.tallies.drain(..).for_each(|(tally, _)| self.places[bin_of(tally.mean())] = 0);
        for (color, pixels) in runs {
            let place = &mut self.places[bin_of(color)];
            if *place == 0 {
                self.tallies.push(Default::default());
                *place = self.tallies.len() as u32;
            }
            self.tallies[*place as usize - 1].0.add(color, pixels);
        }
        self.cut();
    }

    /// The place among the colours of the one that stands for a pixel of those runs.
    #[inline]
    pub fn find(&self, color: Rgb) -> u8 {
        if self.is_exact {
            return self.colors.partition_point(|&other| packed(other) < packed(color)) as u8;
        }
        self.tallies[self.places[bin_of(color)] as usize - 1].1
    }

    /// Halves the group of bins with the largest error, until the palette is full or good enough.
    /// Fewer colours make a smaller file.
    fn cut(&mut self) {
        // A power of three quarters lets a few sparks count beside a whole sky.
        let weight = |pixels: u64| (pixels * (16 * pixels).isqrt()).isqrt();
        let bin =
            |(tally, _): &(Tally, u8)| Bin { color: tally.mean(), weight: weight(tally.pixels) };
        let mut bins: Vec<Bin> = self.tallies.iter().map(bin).collect();
        let allowed = u64::from(UNSEEN) * bins.iter().map(|bin| bin.weight).sum::<u64>();
        let mut groups = vec![Group::new(&mut bins)];
        while groups.len() < COLORS
            && groups.iter().map(|group| group.error).sum::<u64>() > allowed
            && let Some(worst) = (0..groups.len()).max_by_key(|&place| groups[place].error)
        {
            let halves = groups.swap_remove(worst).halves();
            groups.extend(halves);
        }
        self.colors.clear();
        for (entry, group) in (0..=u8::MAX).zip(&groups) {
            self.colors.push(group.mean);
            for bin in &*group.bins {
                self.tallies[self.places[bin_of(bin.color)] as usize - 1].1 = entry;
            }
        }
    }
}

/// Bins that one entry stands for.
struct Group<'b> {
    bins: &'b mut [Bin],
    mean: Rgb,
    /// The channel in which they differ most, and by how much they do in all.
    widest: usize,
    error: u64,
}

impl<'b> Group<'b> {
    fn new(bins: &'b mut [Bin]) -> Self {
        let mut tally = Tally::default();
        bins.iter().for_each(|bin| tally.add(bin.color, bin.weight));
        let (mean, mut errors) = (tally.mean(), [0; 3]);
        for bin in &*bins {
            for (axis, error) in errors.iter_mut().enumerate() {
                let apart = u64::from(channels(bin.color)[axis].abs_diff(channels(mean)[axis]));
                *error += apart * apart * bin.weight * u64::from(WEIGHTS[axis]);
            }
        }
        let widest = (0..3).max_by_key(|&axis| errors[axis]).unwrap_or(0);
        Self { bins, mean, widest, error: errors.iter().sum() }
    }

    /// Parted at the mean of the widest channel. Neither is empty if there is an error.
    fn halves(self) -> [Self; 2] {
        let along = |bin: &Bin| channels(bin.color)[self.widest];
        let highest = self.bins.iter().map(along).max().unwrap_or(0);
        // The mean is rounded, perhaps up to the highest.
        let limit = channels(self.mean)[self.widest].min(highest - 1);
        let mut lower = 0;
        for place in 0..self.bins.len() {
            if along(&self.bins[place]) <= limit {
                self.bins.swap(lower, place);
                lower += 1;
            }
        }
        <[_; 2]>::from(self.bins.split_at_mut(lower)).map(Self::new)
    }
}
