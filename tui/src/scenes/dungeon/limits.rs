//! The limits on a level's lists, checked on its tokens alone. The tree of a file takes ten times
//! the file's size, so one that is past a limit is refused before that is built.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use siltbox_core::dungeon::{MAX_FLOORS, MAX_THINGS};

use super::fields::is_key;
use super::fittings::LISTS;

/// How many brackets are open round a floor, and round one of its rewards or monsters.
const FLOOR: usize = 2;
const THING: usize = 4;

/// The first list that is too long, as a fault with its line. What is not JSON is left to the
/// parser, which says why.
pub fn check(text: &str) -> Result<(), String> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut depth, mut floors, mut things) = (0usize, 0, 0);
    // Whether the last key of the level, and that of the floor, opened a list that counts.
    let (mut in_floors, mut in_things) = (false, false);
    let mut name = None;
    while let Ok(Some(token)) = scanner.scan() {
        let names = |key| name.as_deref().is_some_and(|name| is_key(name, key));
        match (&token, depth) {
            (Token::Colon, 1) => in_floors = names("floors"),
            (Token::Colon, 3) => {
                in_things =
                    in_floors && ["rewards", "monsters"].into_iter().chain(LISTS).any(names);
            }
            (Token::CloseBrace | Token::CloseBracket, _) => depth = depth.saturating_sub(1),
            (Token::Colon | Token::Comma | Token::CommentLine(_) | Token::CommentBlock(_), _) => {}
            (_, FLOOR) if in_floors => (floors, things, in_things) = (floors + 1, 0, false),
            (_, THING) if in_things => things += 1,
            _ => {}
        }
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::String(text) => name = Some(text),
            Token::Word(text) => name = Some(text.into()),
            _ => {}
        }
        let line = || text[..scanner.token_start()].matches('\n').count() + 1;
        if floors > MAX_FLOORS {
            return Err(format!(
                "line {}: `floors` must list 1 to {MAX_FLOORS} floors, and has more",
                line()
            ));
        } else if things > MAX_THINGS {
            let place = format!("line {}, floors[{}]", line(), floors - 1);
            return Err(format!(
                "{place}: a floor has up to {MAX_THINGS} rewards and monsters, and this has more"
            ));
        }
    }
    Ok(())
}
