use super::*;
use crate::ErrorKind;

fn words(line: &str) -> Words<'_> {
    Words::new(line, Size::new(200, 50))
}

#[test]
fn any_space_parts_words_and_a_comment_ends_them() {
    let mut line = words("\u{feff}a\tb\u{a0}\"c # d\" e# f");
    assert_eq!(std::iter::from_fn(|| line.next()).collect::<Vec<_>>(), ["a", "b", "c # d", "e"]);
    assert_eq!(words(" my level.json # mine\r").rest(), "my level.json");
    assert_eq!(words(" \"level #2.json\" # mine").rest(), "level #2.json");
}

#[test]
fn a_word_too_few_or_too_many_is_refused_and_a_comment_that_ate_one_is_named() {
    let missing = |line| words(line).color().unwrap_err().to_string();
    assert_eq!(missing(" # red"), "the colour is missing at the end of the line");
    assert_eq!(missing(" #ff0000"), "the colour is missing, because `#` starts a comment");
    assert_eq!(words(" # no more").finish(), Ok(()));
    assert_eq!(
        words("7").finish().unwrap_err().message(),
        "found `7` after the end of the command"
    );
    let long = words(&"é".repeat(25)).finish().unwrap_err();
    assert!(long.message().starts_with(&format!("found `{}...` after", "é".repeat(24))));
}

#[test]
fn options_come_until_the_line_ends() {
    let mut line = words("TEMP size # temp");
    let options = std::iter::from_fn(|| line.option(&["size", "temp"]).unwrap());
    assert_eq!(options.take(3).collect::<Vec<_>>(), ["temp", "size"]);
}

#[test]
fn percentages_refer_to_the_side_they_run_along() {
    let mut line = words("50% 100%-3 10%+0.5 12.5% 7 -2,5");
    assert_eq!(line.across("x").unwrap(), Decimal::whole(100));
    assert_eq!(line.down("y").unwrap(), Decimal::whole(47));
    assert_eq!(line.span("radius").unwrap(), Decimal::thousandths(5_500));
    assert_eq!(
        [line.percent(), line.percent()],
        [12_500, 7_000].map(|n| Ok(Decimal::thousandths(n)))
    );
    assert_eq!(line.decimal("z").unwrap(), Decimal::thousandths(-2_500));
    for bad in ["50%3", "%", "50%%", "9e9%"] {
        assert_eq!(words(bad).across("x").unwrap_err().kind(), ErrorKind::Syntax, "{bad}");
    }
}

#[test]
fn whole_numbers_have_all_64_bits_and_one_with_a_thousands_mark_is_not_guessed_at() {
    for value in [i64::MIN, -13_421_772_800, -1, 0, i64::MAX] {
        assert_eq!(words(&value.to_string()).integer("energy", i64::MIN..=i64::MAX), Ok(value));
    }
    assert_eq!(words("18446744073709551615").integer("seed", 0..=u64::MAX), Ok(u64::MAX));
    assert_eq!(words("12.0").integer("count", 0..=5000), Ok(12));
    for grouped in ["1,000", "1.000", "1,200", "1'200", "1,000,000"] {
        let error = words(grouped).integer("count", 0..=5000).unwrap_err();
        assert!(error.message().ends_with(&format!("with no thousands mark, not `{grouped}`")));
    }
    for bad in ["12.5", "0.125", "5001", "-1"] {
        let error = words(bad).integer("count", 0..=5000).unwrap_err();
        assert_eq!(
            error.message(),
            format!("the count must be a whole number from 0 to 5000, not `{bad}`")
        );
    }
}

#[test]
fn a_comma_is_in_doubt_only_where_it_could_mark_thousands() {
    for (word, digits) in [("1,200", 1200), ("-12,005", -12_005), ("+999,999", 999_999)] {
        assert_eq!(words(word).decimal("x"), Err(Doubt::Comma(digits).refusal()));
    }
    for word in ["1,200%", "50%-1,200"] {
        assert_eq!(words(word).across("x").unwrap_err().message().matches("1200").count(), 1);
    }
    for word in ["0,200", ",200", "1,20", "1,2000", "1234,567", "1.200", "1,2e3"] {
        assert_eq!(words(word).decimal("x").ok(), Decimal::parse(&word.replace(',', ".")));
    }
    for word in ["1,200.5", "1,200,000", "1.200,5"] {
        assert!(words(word).decimal("x").unwrap_err().message().contains("no thousands mark"));
    }
}

#[test]
fn typographic_quotes_enclose_a_word_and_single_ones_are_named() {
    for line in ["“a # b” c", "„a # b“ c", "”a # b” c", "“a # b\" c"] {
        assert_eq!((words(line).name("name"), words(line).rest()), (Ok("a # b"), "a # b"));
    }
    assert_eq!(words("\"say “a”\"").name("name"), Ok("say “a”"));
    assert_eq!(words("'Tis 1 2 # isn't'").name("name"), Ok("'Tis"));
    for line in ["'a b' 1 2", "‘a b’"] {
        assert!(words(line).name("name").unwrap_err().message().contains("double quotes"));
    }
}

#[test]
fn a_colour_is_exactly_six_hex_digits_in_either_case() {
    assert_eq!(words("1fA09c").color(), Ok(Rgb::new(31, 160, 156)));
    for bad in ["fff", "1234567", "+12345", "12345g", "1234é"] {
        assert!(words(bad).color().unwrap_err().message().contains("6 hex digits"), "{bad}");
    }
}

#[test]
fn an_unknown_word_gets_the_nearest_name_or_else_the_list() {
    let message = |line| words(line).keyword("element", ["sand", "water"]).unwrap_err().to_string();
    assert_eq!(message("WATRE"), "unknown element `WATRE`; did you mean `water`?");
    assert_eq!(message("plutonium"), "unknown element `plutonium`; try sand, water");
}

#[test]
fn a_long_list_ends_after_a_whole_name_and_within_the_message() {
    for name in ["ab", "gunpowder", "molten-steel"] {
        let error = words(&"z".repeat(99)).keyword("version of the rules", [name; 60]).unwrap_err();
        let (_, list) = error.message().split_once("try ").unwrap();
        let listed = list.strip_suffix(", ...").expect(list).split(", ");
        assert!(list.len() > 75 && listed.into_iter().all(|word| word == name), "{list}");
    }
}

/// The definition of the optimal string alignment distance.
fn fewest_edits(word: &[u8], name: &[u8]) -> usize {
    let ([typed, word_rest @ ..], [meant, name_rest @ ..]) = (word, name) else {
        return word.len() + name.len();
    };
    let swapped = match (word_rest, name_rest) {
        ([a, word @ ..], [b, name @ ..]) if (a, b) == (meant, typed) => {
            1 + fewest_edits(word, name)
        }
        _ => usize::MAX,
    };
    let replaced = usize::from(typed != meant) + fewest_edits(word_rest, name_rest);
    swapped.min(replaced).min(1 + fewest_edits(word_rest, name).min(fewest_edits(word, name_rest)))
}

#[test]
fn the_distance_between_words_is_the_fewest_edits() {
    // Every word of up to four of three letters, as a number in base three without a zero.
    let spelt = |mut n: usize| -> String {
        let letter =
            || n.checked_sub(1).inspect(|less| n = less / 3).map(|less| ['a', 'b', 'c'][less % 3]);
        std::iter::from_fn(letter).collect()
    };
    for (word, name) in (0..121).flat_map(|a| (0..121).map(move |b| (spelt(a), spelt(b)))) {
        let expected = fewest_edits(word.as_bytes(), name.as_bytes());
        assert_eq!(suggest::distance(&word.to_uppercase(), &name), expected, "{word} {name}");
    }
}
