//! Charges each move to an allowance, or says why none covers it.

use super::Challenge;
use super::judged::Judged;
use super::moves::Parts;
use super::moves::{CONTROLS, Move};
use super::terms::Zone;
use crate::Error;

/// Parts that the player has made, and what they cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Purchase {
    pub parts: Parts,
    pub allowance: usize,
    pub amount: u32,
}

/// What a move costs, and the allowance that pays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bill {
    allowance: usize,
    pub amount: u32,
    makes: Option<Parts>,
}

impl Challenge {
    /// What a command would cost after `now` ticks, if it is allowed.
    pub(crate) fn bill<'a, S: Judged<'a>>(
        &self,
        scene: &S,
        command: &S::Command<'_>,
        now: u64,
    ) -> Result<Bill, Error> {
        let is_own = |part| self.purchases.iter().any(|purchase| purchase.parts.holds(part));
        let (tool, amount, area, makes) = match scene.as_move(command)? {
            Move::Free => return Ok(Bill::default()),
            Move::Remove(part, _) if is_own(part) => {
                return self.check_time("", now).map(|()| Bill::default());
            }
            Move::Remove(_, area) => ("cut", 1, Some(area), None),
            Move::Use { tool, amount, area, makes } => (tool, amount, area, makes),
        };
        let of_tool = self.allowances().enumerate().filter(|(_, (it, _))| it.tool == tool);
        let covers =
            |zone: Option<Zone>| zone.zip(area).is_none_or(|(zone, area)| zone.holds(area));
        let here = of_tool.clone().filter(|(_, (it, _))| covers(it.zone));
        if of_tool.count() == 0 {
            return Err(error!(Forbidden, "this challenge does not allow `{tool}`"));
        }
        self.check_time(tool, now)?;
        match here.max_by_key(|&(number, (_, left))| (left, core::cmp::Reverse(number))) {
            None => Err(error!(Forbidden, "`{tool}` is only for the marked place")),
            Some((_, (_, 0))) if amount > 0 => Err(error!(Forbidden, "no `{tool}` is left")),
            Some((_, (_, left))) if amount > left => {
                Err(error!(Forbidden, "that takes {amount} of `{tool}`, and only {left} is left"))
            }
            Some((_, (it, _))) if amount > it.each => Err(error!(
                Forbidden,
                "that takes {amount} of `{tool}`, and one move may take {}", it.each
            )),
            Some((allowance, _)) => Ok(Bill { allowance, amount, makes }),
        }
    }

    fn check_time(&self, tool: &str, now: u64) -> Result<(), Error> {
        match self.is_built_first() && self.begun != Some(now) && !CONTROLS.contains(&tool) {
            true => Err(error!(Forbidden, "in this challenge, all is built before time starts")),
            false => Ok(()),
        }
    }

    /// Applies a command, if it is allowed, and charges for it.
    pub(crate) fn play<'a, S: Judged<'a>>(
        &mut self,
        scene: &mut S,
        command: &S::Command<'_>,
        now: u64,
    ) -> Result<(), Error> {
        let Bill { allowance, amount, makes } = self.bill(scene, command, now)?;
        scene.apply(command, now)?;
        if let Some(spent) = self.spent.get_mut(allowance) {
            *spent += amount;
        }
        self.purchases.extend(makes.map(|parts| Purchase { parts, allowance, amount }));
        // What is taken away before time starts has never been used.
        if let Some(rig) = scene.parts().filter(|_| self.begun == Some(now) && amount == 0) {
            for gone in self.purchases.extract_if(.., |purchase| !purchase.parts.remains(rig)) {
                self.spent[gone.allowance] = self.spent[gone.allowance].saturating_sub(gone.amount);
            }
        }
        Ok(())
    }
}
