//! Counts the connections, in all and by address.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use crate::task::locked;

pub const PER_ADDRESS: usize = 8;
/// So many that are past a limit may log in at once, to be told of it. Any more get a line of text.
const WAITING_ROOM: usize = 32;

pub struct Gate {
    most: usize,
    per_address: Option<usize>,
    /// Each address, and whether it was let in.
    present: Mutex<Vec<(IpAddr, bool)>>,
}

/// A connection counts until this is dropped.
pub struct Pass {
    gate: Arc<Gate>,
    pub address: IpAddr,
    /// The limit that it is past, as a sentence.
    pub refusal: Option<String>,
}

/// One household has a whole /64 of IPv6.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) if !long.is_loopback() => {
            Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into()
        }
        other => other,
    }
}

impl Gate {
    pub fn new(most: usize, per_address: Option<usize>) -> Self {
        Self { most, per_address, present: Mutex::default() }
    }

    /// The connections that were let in.
    pub fn count(&self) -> usize {
        locked(&self.present).iter().filter(|it| it.1).count()
    }

    /// Fails, with the sentence, if there is not even room to wait.
    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Pass, String> {
        let (address, inside, mut present) =
            (household(address), self.count(), locked(&self.present));
        let own = present.iter().filter(|&&it| it == (address, true)).count();
        let refusal = match self.per_address.or((!address.is_loopback()).then_some(PER_ADDRESS)) {
            Some(most) if own >= most => Some(format!(
                "This server takes {most} connections from one address, and yours has them all."
            )),
            _ => (inside >= self.most).then(|| {
                format!("This server is full, with {inside} connections. Try again later.")
            }),
        };
        match refusal {
            Some(refusal) if present.len() - inside >= WAITING_ROOM => Err(refusal),
            _ => {
                present.push((address, refusal.is_none()));
                Ok(Pass { gate: Arc::clone(self), address, refusal })
            }
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut present = locked(&self.gate.present);
        let own = present.iter().position(|&it| it == (self.address, self.refusal.is_none()));
        own.map(|own| present.swap_remove(own));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_gets_eight_and_a_flood_past_the_limit_takes_bounded_room() {
        let gate = Arc::new(Gate::new(128, None));
        let enter = |nth: u32| gate.enter(format!("2001:db8::{nth:x}").parse().unwrap());
        let passes: Vec<_> = (0..1000).flat_map(enter).collect();
        assert_eq!((gate.count(), passes.len()), (PER_ADDRESS, PER_ADDRESS + WAITING_ROOM));
        assert!(gate.enter("2001:db8:1::1".parse().unwrap()).unwrap().refusal.is_none());
        drop(passes);
        assert!(enter(0).unwrap().refusal.is_none() && gate.count() == 0);
    }
}
