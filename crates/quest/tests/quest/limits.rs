//! Quests that are too large.

use crate::support::{MINE, assert_contains, report};

/// `count` lines, each with its number in place of any `@`.
fn numbered(count: usize, line: &str) -> String {
    (0..count).map(|n| line.replace('@', &n.to_string()) + "\n").collect()
}

#[test]
fn what_is_past_a_limit_is_refused_by_that_limits_name() {
    let heirs = numbered(2000, r#"actor "a@" extends="b""#);
    let uses = numbered(20_000, "heal \"n\"");
    let terms = format!("number \"n\" \"{}0\"\nactor \"b\" {{ enter {{\n{uses}}} }}", "time + ".repeat(99));
    for (text, limit) in [
        ("// x\n".repeat(500_000), "at most 2 MB"),
        (numbered(5001, "flag \"f@\""), "at most 5000 of `flag`"),
        (format!("actor \"b\" {{\n{}}}\n{heirs}", numbered(1000, "pose \"p\"")), "1000000 lines, values and terms"),
        (terms, "1000000 lines, values and terms"),
        (format!("number \"n\" \"{}1\"", "(".repeat(40)), "400 terms, 32 deep"),
    ] {
        let errors = report(&[(MINE, &text)]).errors;
        assert_eq!(errors[0].location.file, MINE);
        assert_contains(&errors[0].message, limit);
    }
}

#[test]
fn too_many_tiles_are_the_only_error() {
    let map = format!("2{}3\n{}", "1".repeat(510), numbered(511, &"1".repeat(512)));
    let scenes = numbered(130, "scene \"s@\" extends=\"yard\"");
    let report = report(&[("yard.txt", &map), (MINE, &scenes)]);
    assert_eq!(report.errors.len(), 1, "{report}");
    assert_contains(&report.errors[0].message, "33 million tiles");
}

#[test]
fn only_the_first_few_hundred_mistakes_are_told() {
    assert_eq!(report(&[(MINE, &numbered(3000, "actor \"a@\" { health \"x@\"; }"))]).errors.len(), 500);
}
