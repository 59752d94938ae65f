//! A challenge as a stream of values. Its terms are in it as their lines.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::moves::Parts;
use super::purses::Purchase;
use super::terms::{Term, VERBS};
use super::{Challenge, LATEST_DEADLINE, MOST_TERMS, Score, Verdict};
use crate::bodies::rig::PartKind;
use crate::state::{Sink, Source};
use crate::text::MAX_LINE;
use crate::text::Words;
use crate::{Error, Setup};

impl Challenge {
    pub(crate) fn save(&self, sink: &mut Sink<'_>) {
        let terms = match sink.is_hashing() {
            true => self.terms.iter().filter_map(Term::binding).collect(),
            false => self.terms.clone(),
        };
        sink.put(terms.len() as u32);
        terms.iter().for_each(|term| sink.list(term.to_string().as_bytes()));
        sink.put(self.begun);
        self.spent.iter().for_each(|&spent| sink.put(spent));
        sink.put(self.purchases.len() as u32);
        for &Purchase { parts, allowance, amount } in &self.purchases {
            sink.put(parts.kind as u8);
            sink.put([parts.first, parts.count, allowance as u32, amount]);
        }
        sink.put(self.held);
        sink.put(self.verdict == Verdict::Lost);
        sink.put(self.broken);
        sink.put(match self.verdict {
            Verdict::Won(Score { material, ticks }) => Some([material, ticks]),
            _ => None,
        });
    }

    pub(crate) fn load(setup: &Setup, source: &mut Source<'_>) -> Result<Self, Error> {
        let mut challenge = Self::default();
        for _ in 0..source.checked("challenge", |&count: &u32| count as usize <= MOST_TERMS)? {
            let length =
                source.checked("challenge", |&length: &u32| length as usize <= MAX_LINE)?;
            let bytes = (0..length).map(|_| source.get()).collect::<Result<Vec<u8>, _>>()?;
            let line = String::from_utf8(bytes).unwrap_or_default();
            let mut words = Words::new(&line, setup.size);
            let term = words.keyword("term", VERBS).and_then(|verb| Term::parse(verb, &mut words));
            challenge.add(
                term.map_err(|_| error!(Damaged, "the snapshot holds an impossible challenge"))?,
            );
        }
        challenge.begun = source.get()?;
        for spent in &mut challenge.spent {
            *spent = source.checked("amount", |&spent: &u32| spent < 1 << 24)?;
        }
        for _ in 0..source.get::<u32>()? {
            let kind = source.one_of("part", &PartKind::ALL)?;
            let [first, count, allowance, amount] =
                source.checked("part", |&[_, count, allowance, _]: &[u32; 4]| {
                    count < 1 << 16 && (allowance as usize) < challenge.spent.len()
                })?;
            let (parts, allowance) = (Parts { kind, first, count }, allowance as usize);
            challenge.purchases.push(Purchase { parts, allowance, amount });
        }
        challenge.held = source.checked("challenge", |&held| held <= LATEST_DEADLINE)?;
        let (is_lost, broken, score) =
            (source.get()?, source.get()?, source.get::<Option<[u32; 2]>>()?);
        let won = score.map(|[material, ticks]| Verdict::Won(Score { material, ticks }));
        let verdict = won.unwrap_or(if is_lost { Verdict::Lost } else { Verdict::Open });
        Ok(Self { verdict, broken, ..challenge })
    }
}
