//! What the keys of the palette are, and what touching them means.
//!
//! In a flat scene its row has the entries that were used last, and a key that opens all of them
//! over the picture. In the dungeon and the ocean the keys are the buttons of a board.

use bytemuck::Zeroable;
use siltbox_core::play::{Choice, Controls, Hud, Input, Key, OwnChoice};
use siltbox_core::{Size, World};

use crate::Buttons;
use crate::keys::Keycap;
use crate::layout::KEYS;
use crate::pad::Action;

/// What the row starts with in the sand, the most useful first. Other scenes have their first entries.
const USUAL: [&str; KEYS.width as usize - 1] =
    ["erase", "sand", "water", "wall", "fire", "lava", "wood", "oil", "gunpowder", "ice", "seed"];

/// The groups that those are in. The workshop's tools have a `wall` too.
const GROUPS: [&str; 6] = ["powders", "liquids", "solids", "gases", "life", "effects"];

/// What a key does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Nothing,
    /// Takes up the entry with this index.
    Entry(usize),
    /// It is down for as long as the finger is.
    Button(&'static str, Buttons),
    Act(&'static str, Action),
    Open,
    Close,
    NextPage,
}

const fn press(label: &'static str, key: char) -> Role {
    Role::Act(label, Action::Input(Input::Key(Key::Char(key))))
}

/// The row while the palette is open, from the right, and so from the most needed.
const TOOLS: [Role; 8] = [
    Role::Close,
    Role::NextPage,
    Role::Act("next scene", Action::Leave),
    press("clear", 'c'),
    Role::Act("next preset", Action::NextPreset),
    press("larger", ']'),
    press("smaller", '['),
    Role::Act("view", Action::NextView),
];

/// The row in a scene without a pen, from the right.
const BUTTONS: [Role; 8] = [
    Role::Act("next scene", Action::Leave),
    Role::Button("right", Buttons::RIGHT),
    Role::Button("up", Buttons::UP),
    Role::Button("left", Buttons::LEFT),
    Role::Button("down", Buttons::DOWN),
    Role::Button("act", Buttons::PEN),
    Role::Button("use", Buttons::USE),
    Role::Act("view", Action::NextView),
];

/// The row in an hourglass, from the right.
const TURN: [Role; 2] =
    [Role::Act("next scene", Action::Leave), Role::Button("turn over", Buttons::USE)];

/// Which keys a show has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Entries,
    Buttons,
    #[allow(dead_code, reason = "a build may have no sand")]
    Hourglass,
}

pub(crate) struct Palette {
    /// The keys in a row, and the rows when it is open.
    keys: Size,
    kind: Kind,
    /// The entries in the row, and the place that the next new one takes.
    recent: [u16; USUAL.len()],
    next: usize,
    entries: usize,
    /// The page that is open.
    page: Option<usize>,
    /// The key under the finger.
    held: Option<usize>,
    /// Whether the keys on the screen may be out of date.
    pub is_stale: bool,
}

impl Palette {
    pub fn new(keys: Size, kind: Kind) -> Self {
        let recent = core::array::from_fn(|entry| entry as u16);
        Self { keys, kind, recent, next: 0, entries: 0, page: None, held: None, is_stale: true }
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    /// How many keys can be touched.
    pub fn len(&self) -> usize {
        (self.keys.width * if self.is_open() { self.keys.height + 1 } else { 1 }) as usize
    }

    /// The button that the finger holds down.
    pub fn buttons(&self) -> Buttons {
        match self.held.map(|key| self.role(key)) {
            Some(Role::Button(_, button)) => button,
            _ => Buttons::empty(),
        }
    }

    fn role(&self, key: usize) -> Role {
        let columns = self.keys.width as usize;
        let from_right =
            |roles: &[Role]| roles.get(columns - 1 - key).copied().unwrap_or(Role::Nothing);
        let entry =
            |entry: usize| if entry < self.entries { Role::Entry(entry) } else { Role::Nothing };
        match (self.kind, self.page) {
            (Kind::Buttons, _) => from_right(&BUTTONS),
            (Kind::Hourglass, _) => from_right(&TURN),
            (_, Some(page)) if key >= columns => entry(page * self.keys.area() + key - columns),
            (_, Some(_)) => from_right(&TOOLS),
            (_, None) if key == columns - 1 => Role::Open,
            (_, None) => entry(self.recent[key].into()),
        }
    }

    pub fn press(&mut self, key: usize) -> Option<Action> {
        let (role, was_open) = (self.role(key), self.page.take());
        (self.held, self.is_stale) = (was_open.is_none().then_some(key), true);
        match role {
            Role::Entry(entry) => {
                let row = &mut self.recent[..self.keys.width as usize - 1];
                if !row.contains(&(entry as u16)) {
                    // From the right, and never in the place of the first, which erases.
                    row[row.len() - 1 - self.next] = entry as u16;
                    self.next = (self.next + 1) % (row.len() - 1);
                }
                return Some(Action::Input(Input::Choose(entry)));
            }
            Role::Act(_, action) => return Some(action),
            Role::Open => (self.page, self.held) = (Some(0), None),
            Role::NextPage => self.page = was_open.map(|page| (page + 1) % self.pages()),
            Role::Nothing => self.page = was_open,
            Role::Button(..) | Role::Close => {}
        }
        None
    }

    pub fn release(&mut self) {
        self.is_stale |= self.held.take().is_some();
    }

    fn pages(&self) -> usize {
        self.entries.div_ceil(self.keys.area()).max(1)
    }

    /// Sets what the keys show.
    #[inline(never)]
    pub fn refresh(&mut self, controls: &Controls, world: &World<'_>, keys: &mut [Keycap]) {
        let (mut entries, is_first) = (0, self.entries == 0);
        let is_sand = world.setup().scene.name() == "sand";
        let mut count = |name: &str, choice: Choice| {
            let place = USUAL.iter().position(|&usual| usual == name);
            if let Some(place) =
                place.filter(|_| is_first && is_sand && GROUPS.contains(&choice.group))
            {
                self.recent[place] = entries;
            }
            entries += 1;
        };
        controls.hud(world, &mut Entries(&mut count));
        (self.entries, self.is_stale) = (entries.into(), false);
        let keys = &mut keys[..self.len()];
        for (number, key) in keys.iter_mut().enumerate() {
            let mut text = heapless::String::<16>::new();
            let label = match self.role(number) {
                Role::Entry(_) => continue,
                Role::Nothing => {
                    key.set(Keycap::zeroed());
                    continue;
                }
                Role::Button(label, _) | Role::Act(label, _) => label,
                Role::Open => "more",
                Role::Close => "back",
                Role::NextPage => {
                    let (page, pages) = (self.page.unwrap_or(0) + 1, self.pages());
                    let _ = core::fmt::write(&mut text, format_args!("page {page}/{pages}"));
                    &text
                }
            };
            key.set(Keycap::new(label, None, self.held == Some(number)));
        }
        let mut entry = 0;
        let mut show = |name: &str, choice: Choice| {
            let (columns, first) =
                (self.keys.width as usize, self.page.unwrap_or(0) * self.keys.area());
            let number = match self.page {
                Some(_) => (columns + entry).checked_sub(first).filter(|&key| key >= columns),
                None => {
                    self.recent[..columns - 1].iter().position(|&own| usize::from(own) == entry)
                }
            };
            if let Some(key) = number.and_then(|number| keys.get_mut(number)) {
                key.set(Keycap::new(name, Some(choice.color), choice.selected));
            }
            entry += 1;
        };
        if self.kind == Kind::Entries {
            controls.hud(world, &mut Entries(&mut show));
        }
    }
}

/// Hands on each entry of a scene's palette, with its name.
struct Entries<'e>(&'e mut dyn FnMut(&str, Choice));

impl Hud for Entries<'_> {
    fn has_room(&self) -> bool {
        false
    }

    fn choice(&mut self, choice: Choice) {
        self.0(choice.name, choice);
    }

    fn own_choice(&mut self, own: OwnChoice<'_>) {
        self.0(own.name, own.choice);
    }
}
