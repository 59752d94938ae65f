//! What a stranger may order of a shared machine: see [`Options::limited`](super::Options::limited).
//!
//! Every command of live play passes here, and all the limits are here. A world's size bounds the
//! rest, and its presets are always allowed.

use super::Deed;
use crate::Error;
use crate::referee::Judged;

pub(crate) trait Limited<'w>: Judged<'w> {
    /// Refuses a command that would make the world too costly to tick or to paint.
    fn allow(&self, _command: &Self::Command<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// What a command does to everyone who shares the world, if anything.
    fn deed(_command: &Self::Command<'_>) -> Option<Deed> {
        None
    }
}

#[cfg(feature = "dungeon")]
impl<'w> Limited<'w> for crate::dungeon::Dungeon<'w> {}

#[cfg(feature = "ocean")]
impl<'w> Limited<'w> for crate::ocean::Ocean<'w> {
    fn allow(&self, command: &Self::Command<'_>) -> Result<(), Error> {
        const FISH: u32 = 1500;
        match *command {
            crate::ocean::Command::Fish(count) if count > FISH.max(self.shoals.count()) => {
                Err(error!(Full, "this machine is shared, so {FISH} fish are the limit"))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(feature = "spheres")]
impl<'w> Limited<'w> for crate::bodies::Spheres<'w> {
    fn deed(command: &Self::Command<'_>) -> Option<Deed> {
        use crate::bodies::spheres::command::Command;
        match command {
            Command::Clear => Some(Deed::Clear),
            Command::Gravity(_) => Some(Deed::Gravity),
            Command::Stop | Command::BroadPhase(_) => Some(Deed::Setting),
            _ => None,
        }
    }

    fn allow(&self, command: &Self::Command<'_>) -> Result<(), Error> {
        use crate::bodies::spheres::{BroadPhase, command::Command};
        const SPHERES: u32 = 10_000;
        let count = self.iter().len() as u32 + self.pending();
        match command {
            Command::BroadPhase(phase) if *phase != BroadPhase::Grid => {
                Err(error!(Full, "this machine is shared, so the broad phase stays the grid"))
            }
            Command::Spray(_) | Command::Emitter(_) if count >= SPHERES => {
                Err(error!(Full, "this machine is shared, so {SPHERES} spheres are the limit"))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(feature = "workshop")]
impl<'w> Limited<'w> for crate::bodies::Workshop<'w> {
    fn deed(command: &Self::Command<'_>) -> Option<Deed> {
        use crate::bodies::workshop::WorkshopCommand as Command;
        match command {
            Command::Clear => Some(Deed::Clear),
            Command::Gravity(_) => Some(Deed::Gravity),
            Command::Rig(command) => deed_of_edit(&command.edit),
        }
    }

    fn allow(&self, command: &Self::Command<'_>) -> Result<(), Error> {
        match command {
            crate::bodies::workshop::WorkshopCommand::Rig(command) => {
                allow_edit(&self.rig, &command.edit, self.rig.size().area())
            }
            _ => Ok(()),
        }
    }
}

#[cfg(feature = "sand")]
impl<'w> Limited<'w> for crate::sand::Sand<'w> {
    fn deed(command: &Self::Command<'_>) -> Option<Deed> {
        use crate::sand::Command;
        match command {
            Command::Clear => Some(Deed::Clear),
            Command::Gravity(_) => Some(Deed::Gravity),
            #[cfg(feature = "workshop")]
            Command::Rig(command) => deed_of_edit(&command.edit),
            _ => None,
        }
    }

    /// Among cells, a part costs time for each cell that it covers.
    #[cfg(feature = "workshop")]
    fn allow(&self, command: &Self::Command<'_>) -> Result<(), Error> {
        match command {
            crate::sand::Command::Rig(command) => {
                allow_edit(self.rig(), &command.edit, self.size().area() / 8)
            }
            _ => Ok(()),
        }
    }
}

/// A template changes the parts that were made from it, whoever made them.
#[cfg(feature = "workshop")]
fn deed_of_edit(edit: &crate::bodies::rig::Edit) -> Option<Deed> {
    use crate::bodies::rig::Edit;
    matches!(edit, Edit::Set(..) | Edit::Template(..)).then_some(Deed::Setting)
}

/// Refuses more parts than a limit, and parts that together cover more than so many cells.
#[cfg(feature = "workshop")]
fn allow_edit(
    rig: &crate::bodies::Rig<'_>,
    edit: &crate::bodies::rig::Edit,
    cells: usize,
) -> Result<(), Error> {
    use crate::bodies::rig::{Edit, End};
    const PARTS: usize = 1500;
    let added = match edit {
        Edit::Particle(..) | Edit::Wall(..) | Edit::Spring(..) => 1,
        Edit::Beam(..) | Edit::Hinge(_) => 1,
        Edit::Chain(chain, _) => {
            let fixed = chain.ends.iter().filter(|&&end| end != End::Free).count();
            (2 * chain.links as usize + fixed).saturating_sub(1)
        }
        // A particle, and up to two links and two braces for it.
        Edit::Lattice(lattice, _) => 5 * (lattice.columns * lattice.rows) as usize,
        _ => 0,
    };
    let joints = || rig.springs().count() + rig.joints().count();
    if added > 0 && rig.particles().len() + rig.walls().count() + joints() + added > PARTS {
        return Err(error!(Full, "this machine is shared, so {PARTS} parts are the limit"));
    }
    match rig.covered(Some(edit)) > rig.covered(None).max(cells as u64) {
        true => {
            Err(error!(Full, "this machine is shared, so parts may cover at most {cells} cells"))
        }
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::SceneKind;
    use crate::play::{Input, Key, Touch};
    use crate::testing::Player;

    fn visitor(scene: SceneKind, script: &str) -> Player {
        let mut player = Player::new(scene, script);
        player.controls.options_mut().limited = true;
        player
    }

    #[track_caller]
    fn assert_told(player: &Player, words: &str) {
        let notice = player.controls.shared.notice.as_ref().expect("the player is told");
        assert!(notice.0.as_str().contains(words), "{}", notice.0.as_str());
    }

    #[cfg(all(feature = "ocean", feature = "spheres"))]
    #[test]
    fn a_visitor_gets_no_million_fish_and_no_brute_force() {
        let mut diver = visitor(SceneKind::Ocean, "fish 800");
        diver.keys([Key::Char(']'); 6]);
        assert_told(&diver, "1500 fish are the limit");
        diver.keys([Key::Char('[')]);
        assert_eq!(diver.recorded(), "fish 1500\nfish 800\n");

        let mut pourer = visitor(SceneKind::Spheres, "radius 0.2\nfill 10000");
        pourer.keys([Key::Char('b'); 4]);
        assert_told(&pourer, "stays the grid");
        pourer.input(Input::Choose(2));
        pourer.drag(Touch::Press, &[(10, 5)]);
        assert_told(&pourer, "10000 spheres are the limit");
        assert_eq!(pourer.recorded(), "");
    }

    /// The world has 64 x 48 cells, and a ball of radius 10 covers 314.
    #[cfg(feature = "workshop")]
    #[test]
    fn a_visitor_s_parts_cover_no_more_than_the_world_however_they_grow() {
        let mut player = visitor(SceneKind::Workshop, "gravity 0 0\ntemplate ball radius 10");
        for n in 0..12 {
            player.drag(Touch::Press, &[(2 + 20 * (n % 4), 2 + 20 * (n / 4))]);
        }
        assert_told(&player, "at most 3072 cells");
        player.run("expect bodies 9");
        player.recorded();
        player.keys([Key::Char(']'), Key::Char('[')]);
        assert_eq!(player.recorded(), "template ball radius 8\n");
    }
}
