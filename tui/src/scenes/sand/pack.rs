//! A pack: a file of `element` and `reaction` lines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use siltbox_core::{Error, Machine, Passes, SceneKind, Setup, Size, Storage, World};

use super::Site;
use crate::fault::Fault;
use crate::files::text;
use crate::files::text::words;
use crate::messages::describe;

/// The lines of a world's own that are in force.
pub fn own_definitions(world: &World<'_>) -> Vec<String> {
    world.sand().iter().flat_map(|sand| sand.own_definitions()).map(Into::into).collect()
}

/// A world that is only there to have elements.
pub fn blank_world() -> Result<World<'static>, Error> {
    let setup = Setup::newest(SceneKind::Sand).with_size(Size::new(1, 1)).without(Passes::ALL);
    World::new(setup, Storage::heap())
}

/// The words of a line before its comment.
fn code(line: &str) -> impl Iterator<Item = &str> {
    words(line.split('#').next().unwrap_or_default())
}

/// The name that a line defines, if it does.
fn defined(line: &str) -> Option<String> {
    let mut words = code(line).map(str::to_ascii_lowercase);
    words.next().filter(|verb| verb == "element").and(words.next())
}

#[derive(Clone)]
pub struct Pack {
    path: PathBuf,
    text: String,
}

impl Pack {
    /// Reads the file, and refuses any other command in it.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let text = text::read(path).map_err(|report| {
            let cause = describe(&report);
            Fault::new(
                path,
                cause.trim_start_matches(&*path.to_string_lossy()).trim_start_matches([':', ' ']),
            )
        })?;
        for (number, line) in (1..).zip(text.lines()) {
            let is_other = |verb: &&str| {
                !["element", "reaction"].iter().any(|own| own.eq_ignore_ascii_case(verb))
            };
            if let Some(verb) = code(line).next().filter(is_other) {
                let verb: String = verb.chars().take(24).collect();
                let cause = format!("a pack has only `element` and `reaction` lines, not `{verb}`");
                return Err(Fault::new(path, cause).on_line(number, line));
            }
        }
        Ok(Self { path: path.into(), text })
    }

    /// A line that a player has typed.
    pub fn of_line(line: &str) -> Self {
        Self { path: "typed".into(), text: line.into() }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| code(line).next().is_some())
    }

    /// A world that has the `earlier` definitions, and then the pack's.
    pub fn tried_after(&self, earlier: &[String]) -> Result<World<'static>, Fault> {
        let tried = blank_world().and_then(|mut world| {
            // Judged as a whole, the lines are compiled once. More than fit are refused by their line.
            let whole = format!("redefine {}", earlier.len() + self.lines().count());
            let _ = world.execute(&whole, &mut ());
            earlier.iter().try_for_each(|line| world.execute(line, &mut ()).map(drop))?;
            world.run(&self.text, &Machine::SERIAL).map(|()| world)
        });
        tried.map_err(|error| {
            let line = error.line().and_then(|line| self.text.lines().nth(line as usize - 1));
            Fault::of(&self.path, &error, line.unwrap_or_default(), 0)
        })
    }

    /// Adds the definitions to a world's.
    pub fn load(&self, site: &mut Site<'_, '_>) -> miette::Result<()> {
        self.check_rules(site.world)?;
        self.tried_after(&own_definitions(site.world))?;
        self.lines().try_for_each(|line| site.execute(line))
    }

    fn check_rules(&self, world: &World<'_>) -> Result<(), Fault> {
        match world.setup().rules {
            1 => Err(Fault::new(&self.path, "a world needs `rules 2` to have elements of its own")),
            _ => Ok(()),
        }
    }

    /// All the definitions that a world has once this has replaced the lines that an earlier version
    /// has `brought`, and those of them that are now the pack's. An element that has left the pack
    /// stays while the world has cells of it.
    pub fn merged(
        &self,
        world: &World<'_>,
        brought: &[String],
    ) -> Result<(Vec<String>, Vec<String>), Fault> {
        self.check_rules(world)?;
        let names: Vec<String> = self.lines().filter_map(defined).collect();
        let is_about_own = |line: &str| match defined(line) {
            Some(name) => names.contains(&name),
            None => code(line).any(|word| names.iter().any(|name| name == word)),
        };
        let (old, others): (Vec<_>, Vec<_>) = (own_definitions(world).into_iter())
            .partition(|line| brought.contains(line) || is_about_own(line));
        let present = present(world);
        let is_needed = |line: &String| {
            defined(line).is_some_and(|name| present.contains(&*name) && !names.contains(&name))
        };
        let kept = [others.clone(), old.into_iter().filter(is_needed).collect()].concat();
        let all = own_definitions(&self.tried_after(&kept).or_else(|_| self.tried_after(&others))?);
        let brought = all.iter().filter(|line| !others.contains(line)).cloned().collect();
        Ok((all, brought))
    }
}

/// The names of the elements that a world has cells of.
fn present<'w>(world: &'w World<'_>) -> BTreeSet<&'w str> {
    let (Size { width, height }, mut last) = (world.setup().size, "");
    let places = (0..width as i32).flat_map(|x| (0..height as i32).map(move |y| (x, y)));
    let names = places.filter_map(|(x, y)| Some(world.sand()?.element(x, y)?.name));
    names.filter(|&name| std::mem::replace(&mut last, name) != name).collect()
}
