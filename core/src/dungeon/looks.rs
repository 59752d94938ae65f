//! The built-in looks. Each has a silhouette and a colour of its own, so that it can be told
//! from the others when it is a dozen pixels tall.

use super::look::Idle;
use super::look::Motion::{Flap, Stride, Strike, Waver};
use super::{Handle, Look, Material as M, Part};
use crate::Rgb;

const fn rod(from: [i8; 4], to: [i8; 4], material: Handle<M>) -> Part {
    Part::rod(from, to, material)
}

const fn ball(ball: [i8; 4], material: Handle<M>) -> Part {
    Part::ball(ball, material)
}

const SLIME: &[Part] = &[
    rod([0, 0, 20, 33], [0, 0, 36, 25], M::GREEN_JELLY),
    rod([-24, 0, 7, 14], [24, 0, 7, 14], M::GREEN_JELLY),
    ball([12, 23, 41, 9], M::EYE).paired(),
    ball([11, 29, 40, 4], M::BLACK).paired(),
    rod([4, 31, 47, 2], [20, 27, 53, 2], M::BLACK).paired(),
    rod([-11, 29, 21, 5], [11, 29, 21, 5], M::BLACK),
    rod([7, 32, 25, 3], [7, 32, 18, 1], M::BONE).paired(),
    rod([15, 2, 54, 5], [24, 2, 70, 1], M::BONE).paired(),
    rod([0, -22, 46, 5], [0, -30, 57, 1], M::BONE),
    rod([0, -29, 28, 5], [0, -39, 37, 1], M::BONE),
    rod([28, 8, 30, 7], [41, 18, 38, 4], M::GREEN_JELLY).paired().moving(Strike),
];

const WARRIOR: &[Part] = &[
    rod([0, 0, 22, 33], [0, 0, 42, 25], M::VIOLET_JELLY),
    rod([-24, 0, 7, 14], [24, 0, 7, 14], M::VIOLET_JELLY),
    rod([0, 2, 62, 15], [0, 2, 78, 2], M::STEEL),
    rod([-19, 6, 57, 5], [19, 6, 57, 5], M::STEEL),
    rod([19, 0, 62, 5], [32, 0, 82, 1], M::BONE).paired(),
    ball([11, 23, 42, 8], M::EYE).paired(),
    ball([10, 29, 41, 4], M::BLACK).paired(),
    rod([3, 31, 47, 2], [18, 27, 52, 2], M::BLACK).paired(),
    rod([-9, 30, 23, 4], [9, 30, 23, 4], M::BLACK),
    rod([36, 20, 30, 4], [42, 34, 80, 1], M::STEEL).moving(Strike),
    rod([28, 24, 30, 3], [44, 24, 28, 3], M::GOLD).moving(Strike),
    ball([-29, 25, 25, 16], M::WOOD).flat(),
    ball([-29, 29, 25, 6], M::GOLD),
];

const SKELETON: &[Part] = &[
    ball([0, 2, 77, 13], M::BONE),
    rod([0, 6, 70, 8], [0, 6, 64, 6], M::BONE),
    ball([5, 12, 77, 4], M::BLACK).paired(),
    ball([5, 14, 77, 2], M::RED_EYE).paired(),
    rod([-4, 13, 66, 1], [4, 13, 66, 1], M::BLACK),
    rod([0, 0, 62, 3], [0, 0, 32, 3], M::BONE),
    rod([-16, 1, 57, 3], [16, 1, 57, 3], M::BONE),
    rod([-11, 3, 50, 2], [11, 3, 50, 2], M::BONE),
    rod([-8, 3, 43, 2], [8, 3, 43, 2], M::BONE),
    rod([-7, 1, 33, 4], [7, 1, 33, 4], M::BONE),
    rod([8, 0, 31, 4], [12, 2, 3, 3], M::BONE).paired().moving(Stride),
    rod([-17, 0, 56, 3], [-25, 6, 32, 3], M::BONE).moving(Stride),
    rod([17, 0, 56, 3], [28, 16, 40, 3], M::BONE).moving(Strike),
    rod([28, 18, 42, 4], [36, 34, 84, 1], M::STEEL).moving(Strike),
    rod([21, 20, 44, 2], [35, 20, 42, 2], M::GOLD).moving(Strike),
];

const BAT: &[Part] = &[
    rod([0, 0, 56, 11], [0, -2, 42, 6], M::FUR),
    ball([0, 6, 66, 11], M::FUR),
    rod([6, 5, 73, 5], [11, 5, 88, 1], M::FUR).paired(),
    ball([5, 15, 67, 3], M::RED_EYE).paired(),
    rod([3, 15, 60, 2], [3, 15, 54, 1], M::BONE).paired(),
    rod([14, -4, 60, 8], [48, -4, 76, 2], M::WING).paired().flat().moving(Flap),
    rod([18, -5, 58, 9], [46, -5, 56, 1], M::WING).paired().flat().moving(Flap),
    rod([14, -6, 56, 9], [32, -6, 41, 1], M::WING).paired().flat().moving(Flap),
];

const GHOST: &[Part] = &[
    rod([0, 0, 68, 19], [0, 0, 42, 23], M::SHROUD),
    rod([14, -2, 34, 9], [19, -4, 9, 2], M::SHROUD).paired().moving(Waver),
    rod([0, -2, 32, 10], [0, -4, 6, 2], M::SHROUD).moving(Waver),
    rod([18, -1, 52, 8], [39, 14, 62, 3], M::SHROUD).paired().moving(Strike),
    rod([8, 17, 72, 5], [8, 17, 68, 5], M::BLACK).paired(),
    rod([0, 20, 54, 5], [0, 20, 47, 6], M::BLACK),
];

const SPIDER: &[Part] = &[
    ball([0, -16, 38, 21], M::CHITIN),
    ball([0, 12, 26, 14], M::CHITIN),
    ball([6, 24, 30, 4], M::RED_EYE).paired(),
    rod([5, 24, 19, 3], [3, 30, 6, 1], M::BONE).paired().moving(Strike),
    rod([10, 10, 28, 3], [27, 22, 46, 3], M::CHITIN).paired(),
    rod([27, 22, 46, 3], [30, 32, 1, 1], M::CHITIN).paired().moving(Stride),
    rod([10, 2, 28, 3], [37, 2, 54, 3], M::CHITIN).paired(),
    rod([37, 2, 54, 3], [47, 4, 1, 1], M::CHITIN).paired().moving(Stride),
    rod([10, -6, 26, 3], [32, -24, 36, 3], M::CHITIN).paired(),
    rod([32, -24, 36, 3], [40, -34, 1, 1], M::CHITIN).paired().moving(Stride),
];

const DEMON: &[Part] = &[
    rod([0, 0, 54, 21], [0, 0, 36, 15], M::HIDE),
    ball([0, 10, 74, 13], M::HIDE),
    rod([10, 8, 81, 5], [21, 8, 86, 4], M::BONE).paired(),
    rod([21, 9, 86, 4], [23, 10, 98, 1], M::BONE).paired(),
    rod([3, 22, 75, 2], [8, 21, 78, 3], M::SPARK).paired(),
    rod([-5, 22, 67, 2], [5, 22, 67, 2], M::BLACK),
    ball([22, 3, 62, 10], M::IRON).paired(),
    rod([25, 0, 56, 8], [35, 14, 36, 7], M::HIDE).paired().moving(Strike),
    rod([11, -1, 28, 10], [16, 0, 5, 8], M::HIDE).paired().moving(Stride),
    rod([-12, 12, 31, 4], [12, 12, 31, 4], M::GOLD),
    rod([35, 18, 26, 3], [41, 34, 70, 3], M::WOOD).moving(Strike),
    ball([41, 36, 72, 10], M::IRON).moving(Strike),
];

const POTION: &[Part] = &[
    ball([0, 0, 25, 18], M::ELIXIR),
    rod([0, -2, 40, 7], [0, -2, 54, 6], M::GLASS),
    rod([-6, 1, 56, 3], [6, 1, 56, 3], M::BONE),
    rod([0, -4, 60, 5], [0, -4, 64, 5], M::SKIN),
    rod([-9, 16, 30, 3], [-6, 16, 34, 2], M::EYE),
];

// A weapon stands upright, and is held at a height of 16.
const DAGGER: &[Part] = &[
    rod([0, 0, 28, 4], [0, 0, 60, 0], M::STEEL),
    rod([-7, 2, 25, 2], [7, 2, 25, 2], M::IRON),
    rod([0, 1, 10, 2], [0, 1, 23, 2], M::WOOD),
];

const SWORD: &[Part] = &[
    rod([0, 0, 28, 4], [0, 0, 68, 3], M::STEEL),
    rod([0, -1, 68, 3], [0, -1, 78, 0], M::STEEL),
    rod([-12, 2, 25, 3], [12, 2, 25, 3], M::GOLD),
    rod([0, 1, 10, 2], [0, 1, 23, 2], M::WOOD),
    ball([0, 2, 8, 4], M::GOLD),
    ball([0, 4, 25, 2], M::RUNE),
];

const AXE: &[Part] = &[
    rod([0, 1, 6, 3], [0, 1, 70, 2], M::WOOD),
    rod([2, 0, 59, 4], [12, 0, 59, 8], M::STEEL).paired().flat(),
    rod([16, -1, 59, 6], [13, -1, 74, 0], M::STEEL).paired(),
    rod([16, -1, 59, 6], [13, -1, 44, 0], M::STEEL).paired(),
    ball([0, 3, 59, 4], M::GOLD),
];

const HAMMER: &[Part] = &[
    rod([0, 0, 6, 3], [0, 0, 58, 3], M::WOOD),
    rod([-12, 1, 62, 9], [12, 1, 62, 9], M::STEEL),
    rod([12, 3, 55, 2], [12, 3, 69, 2], M::GOLD).paired(),
    ball([0, 4, 62, 4], M::RUNE),
];

const TORCH: &[Part] = &[
    rod([0, 0, 6, 2], [0, 0, 36, 3], M::WOOD),
    rod([-3, 1, 37, 3], [3, 1, 37, 3], M::IRON),
    rod([0, -2, 45, 6], [0, -2, 62, 0], M::FLAME).moving(Waver),
    rod([2, -3, 44, 4], [5, -3, 55, 0], M::FLAME).paired().moving(Waver),
    rod([0, -1, 43, 3], [0, -1, 53, 0], M::SPARK).moving(Waver),
];

const HAND: &[Part] = &[
    rod([5, -2, 14, 6], [14, -2, -8, 8], M::WOOD),
    rod([-2, 8, 20, 2], [4, 8, 19, 3], M::SKIN),
    rod([-3, 7, 16, 2], [5, 7, 15, 3], M::SKIN),
    rod([-2, 6, 12, 2], [5, 6, 11, 3], M::SKIN),
];

const ARCHER: &[Part] = &[
    rod([0, -2, 78, 14], [0, -8, 92, 2], M::CLOAK),
    ball([0, 5, 76, 10], M::BONE),
    ball([4, 13, 77, 3], M::RED_EYE).paired(),
    rod([0, 0, 58, 13], [0, -2, 28, 17], M::CLOAK),
    rod([7, 0, 22, 4], [10, 2, 3, 3], M::BONE).paired().moving(Stride),
    rod([-14, 0, 58, 4], [-20, 24, 54, 3], M::BONE),
    rod([14, 0, 58, 4], [4, 16, 56, 3], M::BONE).moving(Strike),
    rod([-22, 28, 54, 3], [-14, 20, 90, 1], M::GOLD),
    rod([-22, 28, 54, 3], [-14, 20, 18, 1], M::GOLD),
    rod([-13, 19, 89, 1], [-13, 19, 19, 1], M::EYE),
];

const IMP: &[Part] = &[
    rod([0, 0, 34, 11], [0, 0, 22, 13], M::IMP_HIDE),
    ball([0, 5, 52, 15], M::IMP_HIDE),
    rod([12, 3, 55, 6], [34, 0, 68, 1], M::IMP_HIDE).paired().flat().moving(Waver),
    ball([6, 17, 55, 4], M::EYE).paired(),
    ball([6, 20, 55, 2], M::BLACK).paired(),
    ball([0, 19, 45, 4], M::BLACK),
    rod([7, 0, 16, 5], [11, 3, 2, 4], M::IMP_HIDE).paired().moving(Stride),
    rod([11, 2, 36, 4], [22, 16, 28, 3], M::IMP_HIDE).paired().moving(Strike),
];

const fn key(metal: Handle<M>) -> [Part; 5] {
    [
        ball([0, 0, 54, 12], metal),
        ball([0, 12, 54, 5], M::BLACK),
        rod([0, 0, 44, 4], [0, 0, 14, 4], metal),
        rod([0, 0, 16, 3], [13, 0, 16, 3], metal),
        rod([0, 0, 26, 3], [10, 0, 26, 3], metal),
    ]
}

const KNIVES: &[Part] = &[
    rod([0, 0, 24, 3], [0, 0, 54, 0], M::STEEL),
    rod([4, 0, 24, 3], [19, 0, 48, 0], M::STEEL).paired(),
    rod([0, 2, 10, 5], [0, 2, 22, 5], M::WOOD),
];

/// A stone block with a handle, which leans to one side.
const fn lever(lean: i8, knob: Handle<M>) -> [Part; 3] {
    [
        rod([-13, 0, 6, 11], [13, 0, 6, 11], M::IRON),
        rod([0, 0, 14, 3], [lean, 0, 50, 3], M::STEEL),
        ball([lean, 0, 53, 7], knob),
    ]
}

/// Spikes of a height, in their holes.
const fn spikes(height: i8) -> [Part; 6] {
    [
        rod([14, -24, 0, 4], [30, -24, 0, 4], M::BLACK).paired().flat(),
        rod([-8, 0, 0, 4], [8, 0, 0, 4], M::BLACK).flat(),
        rod([14, 24, 0, 4], [30, 24, 0, 4], M::BLACK).paired().flat(),
        rod([22, -24, 2, 4], [22, -24, height, 0], M::BONE).paired(),
        rod([0, 0, 2, 4], [0, 0, height, 0], M::BONE),
        rod([22, 24, 2, 4], [22, 24, height, 0], M::BONE).paired(),
    ]
}

const PLATE: &[Part] = &[
    rod([-20, -20, 0, 3], [20, -20, 0, 3], M::GOLD),
    rod([-20, 20, 0, 3], [20, 20, 0, 3], M::GOLD),
    rod([20, -20, 0, 3], [20, 20, 0, 3], M::GOLD).paired(),
    ball([0, 0, 0, 5], M::RUBY),
];

const ARROW: &[Part] = &[
    rod([0, -22, 42, 2], [0, 14, 42, 2], M::BONE),
    rod([0, 14, 42, 5], [0, 26, 42, 1], M::SPARK),
    rod([0, -14, 42, 2], [9, -24, 46, 2], M::RUBY).paired(),
];

const FLYING_KNIFE: &[Part] = &[
    rod([6, -4, 36, 4], [6, 22, 44, 0], M::EYE),
    rod([0, -5, 35, 2], [12, -5, 35, 2], M::GOLD),
    rod([6, -18, 31, 2], [6, -6, 35, 2], M::WOOD),
];

const FLYING_TORCH: &[Part] = &[
    rod([-8, -14, 26, 2], [-4, 6, 40, 3], M::WOOD),
    rod([-4, 8, 44, 8], [-4, 0, 62, 0], M::FLAME).moving(Waver),
];

const FIREBALL: &[Part] =
    &[rod([0, 0, 42, 15], [0, -26, 50, 3], M::FLAME).moving(Waver), ball([0, 9, 42, 9], M::SPARK)];

const FLAMES: &[Part] = &[
    rod([-27, -4, 9, 11], [-31, -4, 42, 0], M::FLAME).moving(Waver),
    rod([29, 2, 8, 10], [25, 2, 35, 0], M::FLAME).moving(Waver),
    rod([1, 6, 12, 15], [3, 6, 58, 0], M::FLAME).moving(Waver),
    rod([1, 14, 8, 8], [0, 14, 31, 0], M::SPARK).moving(Waver),
];

const FIRELIGHT: Rgb = Rgb::hex(0xff_a050);

/// A look that no script can ask for.
const fn rigid(parts: &'static [Part]) -> Look {
    Look::new(parts).idling(Idle::Rigid)
}

const fn item(parts: &'static [Part], light: u32) -> Look {
    Look::new(parts).idling(Idle::Display).shining(Rgb::hex(light), 40)
}

/// The light round a weapon that lies to be found.
const GLINT: Rgb = Rgb::hex(0x60_7088);

built_in! { Look, LOOKS:
    /// A green blob.
    pub SLIME = Look::named("slime", SLIME).idling(Idle::Wobble);
    /// A violet blob with a helmet, a sword and a shield.
    pub WARRIOR = Look::named("warrior", WARRIOR).idling(Idle::Wobble);
    /// A skeleton with a sword.
    pub SKELETON = Look::named("skeleton", SKELETON);
    /// A bat.
    pub BAT = Look::named("bat", BAT).hovering();
    /// A glowing shroud.
    pub GHOST = Look::named("ghost", GHOST).hovering().shining(Rgb::hex(0x5080b0), 55);
    /// A giant spider.
    pub SPIDER = Look::named("spider", SPIDER);
    /// A horned brute with a mace.
    pub DEMON = Look::named("demon", DEMON);
    /// A flask of red liquid.
    pub POTION = Look::named("potion", POTION).idling(Idle::Display).shining(Rgb::hex(0x802830), 25);
    /// A dagger.
    pub DAGGER = Look::named("dagger", DAGGER).idling(Idle::Display).shining(GLINT, 45);
    /// A sword.
    pub SWORD = Look::named("sword", SWORD).idling(Idle::Display).shining(GLINT, 45);
    /// An axe with two blades.
    pub AXE = Look::named("axe", AXE).idling(Idle::Display).shining(GLINT, 45);
    /// A war hammer.
    pub HAMMER = Look::named("hammer", HAMMER).idling(Idle::Display).shining(GLINT, 45);
    /// A burning torch.
    pub TORCH = Look::named("torch", TORCH).idling(Idle::Display).shining(FIRELIGHT, 48);
    pub(crate) HAND = Look::new(HAND);
    pub(crate) ARCHER = Look::named("archer", ARCHER);
    pub(crate) IMP = Look::named("imp", IMP);
    pub(crate) RED_KEY = item(&const { key(M::RUBY) }, 0xa03020);
    pub(crate) BLUE_KEY = item(&const { key(M::SAPPHIRE) }, 0x3050c0);
    pub(crate) GOLD_KEY = item(&const { key(M::TOPAZ) }, 0x907020);
    pub(crate) KNIVES = item(KNIVES, 0x607088);
    pub(crate) LEVER = Look::new(&const { lever(-20, M::RUBY) }).shining(Rgb::hex(0x703020), 53);
    pub(crate) LEVER_PULLED = Look::new(&const { lever(20, M::GREEN_JELLY) });
    pub(crate) SPIKES_DOWN = rigid(&const { spikes(3) });
    pub(crate) SPIKES_RISING = rigid(&const { spikes(13) });
    pub(crate) SPIKES_UP = rigid(&const { spikes(46) });
    pub(crate) PLATE = rigid(PLATE);
    pub(crate) ARROW = rigid(ARROW).shining(GLINT, 42);
    pub(crate) FLYING_KNIFE = rigid(FLYING_KNIFE);
    pub(crate) FLYING_TORCH = rigid(FLYING_TORCH).shining(FIRELIGHT, 48);
    pub(crate) FIREBALL = rigid(FIREBALL).shining(FIRELIGHT, 42);
    pub(crate) FLAMES = rigid(FLAMES);
}
