//! Completing and renaming settings, and the names that fill them.

use crate::support::{line, part, source};
use wickmoor_analysis::{Completer, Outlines, check, rename};
use wickmoor_syntax::Value;

const QUEST: &str = r#"actor "lever" {
    setting "opens" kind="thing" many=#true
    setting "pulls" kind="number" default=1
    setting "drops" kind="actor" optional=#true
    setting "says" kind="text"
    health "pulls"
    enter { spawn "me"; }
}
actor "stiff" extends="lever" pulls=3
scene "s" extends="yard" { place "stiff" 0 0 name="own"; place "me" 1 0 name="east"; prop "tree" 2 0 name="west"; }
scene "t" extends="yard" { place "me" 1 0 name="far"; }"#;

fn with_completer(test: impl FnOnce(Completer, &Outlines)) {
    let source = source(QUEST);
    let outlines = Outlines::of(&source);
    test(Completer { outlines: &outlines, source: &source, tables: None }, &outlines);
}

#[test]
fn a_placed_actor_has_its_ancestors_settings_with_what_they_fill() {
    with_completer(|_, outlines| {
        let settings = outlines.settings_of(line(outlines, &[2, 0]));
        let needed: Vec<&str> = settings.iter().filter(|one| one.is_needed()).map(|one| one.name()).collect();
        assert_eq!(needed, ["opens", "says"]);
        assert_eq!(settings[1].inherited, Some(&Value::Number(3.0)));
    });
}

#[test]
fn a_setting_is_offered_the_other_things_of_its_scene_or_the_actors_that_can_appear() {
    with_completer(|completer, outlines| {
        let placed = line(outlines, &[2, 0]);
        let settings = outlines.settings_of(placed);
        assert_eq!(completer.names_for_setting(placed, settings[0]), ["east", "west"]);
        assert_eq!(completer.names_for_setting(placed, settings[2]), ["me"]);
    });
}

#[test]
fn a_line_in_an_actor_is_offered_the_settings_that_fit() {
    with_completer(|completer, outlines| {
        let health = line(outlines, &[0, 4]);
        assert_eq!(completer.complete(health, part(health, "amount"), "pul")[0].name, "pulls");
        let spawn = line(outlines, &[0, 5, 0]);
        let offered = completer.names_for(spawn, part(spawn, "actor"));
        let settings: Vec<&str> =
            offered.iter().filter(|one| one.description == "setting").map(|one| &*one.name).collect();
        assert_eq!(settings, ["drops"]);
    });
}

#[test]
fn a_new_placement_gets_likely_values_for_what_it_needs() {
    with_completer(|completer, outlines| {
        let fields = completer.likely_settings(line(outlines, &[3]), line(outlines, &[1]));
        assert_eq!(fields, r#" opens="far" says="Some words""#);
    });
}

#[test]
fn a_pose_is_not_warned_of_while_its_sprite_is_still_to_be_filled() {
    let report = check(source(r#"actor "a" { setting "look" kind="sprite"; sprite "look"; pose "open"; }"#)).report;
    assert_eq!(report.warnings, []);
}

#[test]
fn renaming_follows_settings_things_and_the_names_that_fill_them() {
    // Each @ is the name that is renamed; each plain `it` is something else.
    let cases = [
        (
            "setting \"it\"",
            r#"sound "it" { tone "sine" 100; }
            actor "a" { setting "@" kind="sound" optional=#true; enter { sound "@"; shake if="filled(@)"; }; }
            actor "b" extends="a" @="it"
            actor "c" { setting "it" kind="number" default=1; health "it"; }
            scene "s" extends="yard" { place "b" 1 0 @="it"; place "c" 1 0 it=2; }"#,
        ),
        (
            "setting \"it\"",
            r#"actor "a" { setting "@" kind="number"; setting "says" kind="text" default="x | {@}" many=#true
                blocks width="@"; defeat "it {says} {2 * @}"; }
            scene "s" extends="yard" { place "a" 1 0 @=1; }"#,
        ),
        (
            "name=\"it\"",
            r#"actor "gate" { var "open" #false; on "open"; }
            actor "lever" { setting "opens" kind="thing" many=#true; enter { send "open" to="opens"; }; }
            scene "s" extends="yard" { place "gate" 1 0 name="@"; place "gate" 2 0 name="b"
                place "lever" 0 0 opens="b @"; place "lever" 1 0 opens="b @"; defeat "{@.open}"; }
            scene "t" extends="yard" { place "gate" 1 0 name="it"; enter { go "s" at="@"; }; }"#,
        ),
        (
            "flag \"it\"",
            r#"flag "@" 0; actor "a" { setting "by" kind="number" many=#true; after "by" { shake; }; }
            scene "s" extends="yard" { place "a" 1 0 by="1 @"; }"#,
        ),
        (
            "var \"it\"",
            r#"actor "gate" { var "@" #false; }
            scene "s" extends="yard" { place "gate" 1 0 name="east"; defeat "{east.@}"; }"#,
        ),
    ];
    for (declaration, pattern) in cases {
        let text = pattern.replace('@', "it");
        let value_offset = if declaration.contains('=') { 0 } else { declaration.find('"').unwrap() };
        let renaming = rename(&source(&text), "mine.kdl", text.find(declaration).unwrap() + value_offset, "new-name");
        assert_eq!(renaming.unwrap().files[0].text, pattern.replace('@', "new-name"));
    }
}
