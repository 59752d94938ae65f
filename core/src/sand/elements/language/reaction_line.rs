//! `reaction ACTOR [PARTNER [or PARTNER]...] [CONDITION]... EFFECT`

use super::super::super::cell::{SPARE, celsius};
use super::super::ElementId;
use super::super::reaction::{
    AHEAD, ALIVE, BESIDE, CERTAIN, Change, Effect, OVER, PARTNERS, Reaction, SPENT, Surroundings,
    UNDER,
};
use super::{CLASSES, Resolve};
use crate::Error;
use crate::text::Words;

/// The conditions, and from `gives` on the effects.
#[rustfmt::skip]
pub const WORDS: [&str; 25] = [
    "one-in", "above", "below", "alive", "spent", "life", "powered", "unpowered", "under", "over",
    "beside", "ahead", "facing", "count",
    "gives", "feeds", "grows", "sprouts", "pours", "swallows", "copies", "moves", "turns", "stays",
    "bursts",
];

/// How far from the actor cells can be counted.
const WIDEST: u8 = 7;

/// A row, and whether its line asks for power.
pub struct Line {
    pub row: Reaction,
    pub needs_load: bool,
}

pub fn read(words: &mut Words<'_>, resolve: Resolve<'_>) -> Result<Line, Error> {
    let mut row = Reaction::new(resolve(words)?, &[], 1, Change::new(Effect::Become));
    read_partners(words, &mut row, resolve)?;
    let mut needs_load = false;
    loop {
        let word = words.keyword("condition or `gives`", WORDS)?;
        let around = &mut row.surroundings;
        needs_load |= word.ends_with("powered");
        match word {
            "one-in" => row.one_in = words.integer("number after `one-in`", 1..=1_000_000)?,
            "above" => row.above = celsius(words.integer("temperature", -273..=3500)?),
            "below" => row.below = celsius(words.integer("temperature", -273..=3500)?),
            "alive" | "powered" => row.life = ALIVE,
            "spent" | "unpowered" => row.life = SPENT,
            "life" => row.life = range(words, "life", SPARE as u16)?,
            "under" => around.sides |= UNDER,
            "over" => around.sides |= OVER,
            "beside" => around.sides |= BESIDE,
            "ahead" => around.sides |= AHEAD,
            "facing" => around.facing = element_or_class(words, resolve)?,
            "count" => read_count(words, around, resolve)?,
            effect => {
                (row.change, row.chance) =
                    (read_change(effect, words, &row, resolve)?, CERTAIN / row.one_in);
                return words.finish().map(|()| Line { row, needs_load });
            }
        }
    }
}

fn element_or_class(words: &mut Words<'_>, resolve: Resolve<'_>) -> Result<ElementId, Error> {
    let class = CLASSES.iter().find(|class| words.skip(class.0));
    class.map_or_else(|| resolve(words), |class| Ok(class.1))
}

fn read_partners(
    words: &mut Words<'_>,
    row: &mut Reaction,
    resolve: Resolve<'_>,
) -> Result<(), Error> {
    let mut has_more = !words.is_empty() && WORDS.iter().all(|word| !words.clone().skip(word));
    while has_more {
        let Some(slot) = row.partners.get_mut(usize::from(row.partner_count)) else {
            return Err(error!(Full, "too many: a reaction can have {PARTNERS} partners"));
        };
        *slot = element_or_class(words, resolve)?;
        (row.partner_count, has_more) = (row.partner_count + 1, words.skip("or"));
    }
    if row.partner_count > 1 && row.partners().iter().any(|partner| partner.is_class()) {
        return Err(error!(Syntax, "`loose`, `firm` or `liquid` has to be the only partner"));
    }
    Ok(())
}

/// `N [to M]`
fn range(words: &mut Words<'_>, what: &str, most: u16) -> Result<[u16; 2], Error> {
    let least = words.integer(what, 0..=most)?;
    Ok([least, if words.skip("to") { words.integer(what, least..=most)? } else { least }])
}

/// `ELEMENT N [to M] [within R]`
fn read_count(
    words: &mut Words<'_>,
    around: &mut Surroundings,
    resolve: Resolve<'_>,
) -> Result<(), Error> {
    if around.radius != 0 {
        return Err(error!(Syntax, "a reaction can have one `count`"));
    }
    around.counted = element_or_class(words, resolve)?;
    around.count = range(words, "count", u8::MAX.into())?.map(|count| count as u8);
    around.radius = if words.skip("within") { words.integer("distance", 1..=WIDEST)? } else { 1 };
    Ok(())
}

fn read_change(
    word: &str,
    words: &mut Words<'_>,
    row: &Reaction,
    resolve: Resolve<'_>,
) -> Result<Change, Error> {
    let mut change = Change::new(match word {
        "gives" => Effect::Become,
        "feeds" => Effect::Feed,
        "grows" => Effect::Grow,
        "sprouts" => Effect::Sprout,
        "pours" => Effect::Pour,
        "swallows" => Effect::Swallow,
        "copies" => Effect::Copy,
        "moves" => Effect::Move,
        "turns" => Effect::Turn,
        "stays" => Effect::Stay,
        _ => Effect::Burst,
    });
    let has_partner = row.partner_count > 0;
    let can_be_alone = matches!(word, "gives" | "turns" | "stays" | "bursts");
    if !has_partner && (!can_be_alone || row.surroundings.sides != 0) {
        let word = if can_be_alone { "a side" } else { word };
        return Err(error!(Syntax, "{word} needs a partner after the first element"));
    }
    let products = match word {
        "gives" | "grows" => 0..1 + usize::from(has_partner),
        "feeds" | "bursts" => 1..2,
        "moves" if words.skip("leaving") => 1..2,
        _ => 0..0,
    };
    for nth in products {
        if words.is_empty() || nth == 1 && words.clone().skip("paid") {
            let whose = ["first element", "partner"][nth];
            return Err(error!(Syntax, "`{word}` lacks what the {whose} becomes, or `same`"));
        }
        let is_same = !matches!(word, "bursts" | "moves") && words.skip("same");
        change.products[nth] = if is_same { ElementId::NONE } else { resolve(words)? };
    }
    change.is_paid = matches!(word, "gives" | "grows" | "feeds") && words.skip("paid");
    Ok(change)
}
