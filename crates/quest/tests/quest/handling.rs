//! Mistakes with `pushable` and `liftable`.

use crate::support::{MINE, assert_errors, report};

#[test]
fn a_scene_cannot_be_pushed() {
    assert_errors(r#"scene "shed" extends="yard" { pushable; }"#, &[(1, "a scene cannot be `pushable`")]);
}

#[test]
fn a_hero_cannot_be_lifted() {
    let text = "actor \"imp\" { liftable; }\nscene \"shed\" extends=\"yard\" { hero \"imp\"; }";
    assert_errors(text, &[(2, "the hero cannot be `liftable`")]);
}

#[test]
fn an_ability_that_is_thrown_needs_no_delivery() {
    let text = r#"actor "pot" { liftable throws="shards"; }; ability "shards" { damage 1; }"#;
    let report = report(&[(MINE, text)]);
    assert!(report.warnings.is_empty(), "{report}");
}

#[test]
fn nor_does_one_that_a_library_throws() {
    let library = r#"actor "pot" { liftable throws="shards"; }; ability "shards" { damage 1; }"#;
    let report = report(&[(MINE, r#"use "lib"; actor "urn" extends="pot""#), ("lib/pots.kdl", library)]);
    assert!(!report.to_string().contains("hurts-caster"), "{report}");
}
