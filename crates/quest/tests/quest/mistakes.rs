//! Errors in a quest's lines and expressions.

use crate::support::{MINE, SVG, assert_contains, assert_errors, assert_found, report, source};
use proptest::prelude::{ProptestConfig, any, prop, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use wickmoor_quest::Quest;

#[test]
fn all_mistakes_are_found_in_one_run_without_echoes() {
    assert_errors(
        r#"actor "a" {
            helth 5
            move "chase" sped=3
            after 0.5s goto="b"
            state "s" parallel=true { damage 3; }
            when "helth > 1" goto="s"
            size "big"
            move "chace"
            talk
        }
        actor "b" extends="a"
        actor "b"
        ability "x" { area "circle"; projectile; }"#,
        &[
            (2, "no word `helth`; did you mean `health`?"),
            (3, "no field `sped`; did you mean `speed`?"),
            (4, "put this in quotes: \"0.5s\""),
            (4, "no state `b`"),
            (5, "write `#true`"),
            (5, "`damage` is an action; put it inside `enter { }`"),
            (6, "no name `helth`; did you mean `health`?"),
            (7, "should be a plain number"),
            (8, "did you mean `chase`?"),
            (9, "`talk` needs its `dialogue`; write `talk DIALOGUE`"),
            (12, "there is already an actor `b`"),
            (13, "there is already a `delivery`"),
        ],
    );
}

#[test]
fn a_mistake_of_punctuation_costs_one_line_and_the_rest_is_still_checked() {
    for (line, message) in [
        ("side “night”", "straight double quotes"),
        ("side 'night'", "straight double quotes"),
        ("side \"night", "no closing quote"),
        ("size 0,5", "decimals with a point"),
        ("size .5", "put a 0 before"),
        ("ambient #ffc857", "put this in quotes"),
        ("# a note", "start a comment with //"),
        ("size = = 3", "this line cannot be read"),
        ("size 1 2", "one too many"),
        ("size tiles=1", "leave out `tiles=`"),
        ("size 1e99", "within a billion"),
    ] {
        let text = format!("actor \"a\" {{\n    {line}\n    helth 1\n}}\nactor \"b\" extends=\"a\"");
        assert_errors(&text, &[(2, message), (3, "helth")]);
    }
}

#[test]
fn a_missing_or_extra_brace_leaves_the_rest_to_be_checked() {
    assert_errors(
        "actor \"a\" {\n    state \"s\" {\n}\nactor \"b\" extends=\"a\" {\n    helth 1\n}",
        &[(1, "never closed"), (5, "helth")],
    );
    assert_errors("actor \"a\" {\n}\n}\nflag \"f\" 1 2", &[(3, "closes nothing"), (4, "one too many")]);
}

#[test]
fn expressions_are_checked_for_sense() {
    for (condition, message) in [
        ("health", "not true or false"),
        ("hero > 3", "this is a place"),
        ("health = 3", "write `==`"),
        ("true && true", "write `and`"),
        ("health-1 > 0", "put spaces round the minus"),
        ("distance(3) > 0", "a place is needed"),
        ("min(1) > 0", "write this as `min(a, b)`"),
        ("distance > 0", "needs brackets"),
        ("hero.helth > 0", "did you mean `health`?"),
        ("in(nowhere)", "no state `nowhere`"),
        ("1 < health < 2", "two things at a time"),
        ("time > 2sec", "a number's unit"),
        ("(1 > 0", "a closing bracket"),
        (&"(".repeat(100_000), "too deeply nested"),
        (&"1+".repeat(100_000), "too long"),
    ] {
        assert_errors(&format!("actor \"a\" {{ pose \"p\" if=\"{condition}\"; }}"), &[(1, message)]);
    }
}

#[test]
fn a_name_that_expressions_could_not_speak_of_is_refused() {
    assert_errors("flag \"health\"\nflag \"two words\"", &[(1, "already means something"), (2, "only letters")]);
}

#[test]
fn circles_are_reported_by_name() {
    assert_errors("number \"a\" \"b + 1\"\nnumber \"b\" \"a\"", &[(2, "`a` is worked out from itself")]);
    assert_errors(
        "actor \"a\" extends=\"b\"\nactor \"b\" extends=\"a\"\nactor \"c\" extends=\"a\"\nability \"x\" extends=\"x\"",
        &[(1, "`a` extends `b` extends `a` goes round"), (4, "`x` extends `x`")],
    );
    assert_errors(
        "ability \"ping\" { on-hit { cast \"pong\"; }; }\nability \"pong\" { on-expiry { cast \"ping\"; }; }",
        &[(1, "`ping` casts `pong` casts `ping`, without end")],
    );
}

#[test]
fn a_broken_picture_is_named_with_its_line() {
    assert_found(&report(&[("art/tree.svg", "<svg>\n<g></svg>")]).errors, "art/tree.svg", &[(2, "")]);
}

#[test]
fn a_part_that_the_picture_lacks_is_named() {
    let report = report(&[("art/tree.svg", SVG), (MINE, "sprite \"tree\" { part \"trnk\"; }")]);
    assert_found(&report.errors, MINE, &[(1, "did you mean `trunk`?")]);
}

#[test]
fn a_long_line_is_clipped_round_the_mistake_and_keeps_its_column() {
    let shown = report(&[(MINE, &format!("flag \"f\" {}{}=1", " ".repeat(5000), "é".repeat(500)))]).to_string();
    assert!(shown.lines().all(|line| line.chars().count() <= 204), "{shown}");
    assert_contains(&shown, "mine.kdl:1:5010");
    assert_contains(&shown, "é\n");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let shown = report(&[("a\u{1b}[2J.kdl", "actor \"a\" extends=\"\\u{1b}[2J\" // \u{1b}[2J\u{9b}\u{7}")]).to_string();
    assert_contains(&shown, "no actor");
    assert!(!shown.replace('\n', "").contains(char::is_control), "{shown:?}");
}

#[test]
fn rubbish_and_huge_nesting_are_refused() {
    for rubbish in ["= \n", "= ", "\u{1}", "\u{1}\n", "/- ", "\\x"] {
        assert_ne!(report(&[(MINE, &rubbish.repeat(5000))]).errors, [], "{rubbish:?}");
    }
    let errors = report(&[(MINE, &"actor \"a\" {".repeat(20_000))]).errors;
    assert!(errors.iter().any(|error| error.message.contains("braces nest more than")), "{errors:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_mangled_quest_gives_a_quest_or_errors_that_point_into_it(
        file in prop::sample::select(&["base.kdl", MINE, MINE, "yard.txt"][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0usize..9, "[{}\"#=;é\\\\/*()\n -]{0,2}"), 1..5),
    ) {
        let mut source = source(&[(MINE, &crate::vocabulary::every_word()), ("art/tree.svg", SVG)]);
        let mut text: Vec<char> = source.text(file).unwrap().chars().collect();
        for (index, length, replacement) in edits {
            let start = index.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), replacement.chars());
        }
        source.insert(file, String::from_iter(text).as_bytes());
        let checked = Quest::check(source.clone());
        prop_assert_eq!(checked.quest.is_some(), checked.report.errors.is_empty());
        for error in checked.report.errors {
            let location = &error.location;
            prop_assert!(location.line <= source.text(&location.file).map_or(1, |text| text.split('\n').count()));
            let place = format!("{}:{}:{}", location.file, location.line, location.column);
            prop_assert!(error.to_string().contains(&place));
        }
    }
}
