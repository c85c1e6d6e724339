//! Mistakes with items, and what the audit makes of them.

use crate::support::{BASE, MINE, assert_errors, report};

/// The messages of the warnings of the small quest, with `scene_lines` added to its scene and `text` beside it.
#[track_caller]
fn warnings(scene_lines: &str, text: &str) -> Vec<String> {
    let base = BASE.replace("    hero \"me\"", &format!("    hero \"me\"\n{scene_lines}"));
    let report = report(&[("base.kdl", &base), (MINE, text)]);
    assert_eq!(report.errors, []);
    report.warnings.into_iter().map(|warning| warning.message).collect()
}

#[test]
fn a_misspelt_item_is_named_wherever_it_stands() {
    for line in [r#"enter { give "bwo"; }"#, r#"tally "bwo""#, r#"enter { remove if="has(bwo)"; }"#] {
        assert_errors(&format!("item \"bow\"\nactor \"a\" {{ {line}; }}"), &[(2, "`bow`")]);
    }
}

#[test]
fn an_item_without_brackets_round_it_is_told_how_to_be_asked_about() {
    assert_errors("item \"coin\"\nnumber \"rich\" \"coin >= 5\"", &[(2, "`has(coin)`")]);
}

#[test]
fn only_an_item_with_a_slot_can_be_worn() {
    assert_errors("item \"hat\"\nactor \"a\" { enter { wear \"hat\"; }; }", &[(2, "give it a slot")]);
}

#[test]
fn an_item_that_is_never_used_cannot_spend() {
    assert_errors(r#"item "bow" { spends "bow"; }"#, &[(1, "add an `ability` or an `on-use`")]);
}

#[test]
fn an_item_is_used_in_only_one_way() {
    let errors = report(&[(MINE, r#"ability "zap"; item "wand" { ability "zap"; on-use { shake; }; }"#)]).errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
}

#[test]
fn a_template_is_neither_given_nor_asked_about() {
    for line in [r#"give "gem""#, r#"remove if="has(gem)""#] {
        let text = format!("item \"gem\" template=#true\nactor \"a\" {{ enter {{ {line}; }}; }}");
        assert_errors(&text, &[(2, "only a template")]);
    }
}

#[test]
fn a_start_above_the_limit_is_warned_of() {
    let warnings = warnings("", r#"item "coin" start=5"#);
    assert!(warnings[0].contains("raise its `most=`"), "{warnings:?}");
}

#[test]
fn an_ending_that_waits_for_an_item_is_reached_only_if_something_gives_it() {
    let ending = r#"after 1 if="has(crown)" { ending "Won" "Yes"; }"#;
    assert_eq!(warnings(ending, r#"item "crown""#).len(), 1);
    assert_eq!(warnings(ending, r#"item "crown" start=1"#), [""; 0]);
    let chain = r#"item "crown"; item "box" start=1 { ability "open"; }; ability "open" { on-cast { give "gift"; }; }
                   item "gift" { on-use { give "crown"; }; }"#;
    assert_eq!(warnings(ending, chain), [""; 0]);
}

#[test]
fn a_weapon_in_a_chest_is_not_taken_for_the_chests_own_attack() {
    let text = r#"actor "chest" { on "touch" { give "hammer"; }; }
                  item "hammer" { ability "smash"; }; ability "smash" { area "circle" radius=3; damage 1; }"#;
    assert_eq!(warnings(r#"place "chest" 1 0"#, text), [""; 0]);
}
