//! What is allowed, and is probably not what was meant.

use crate::support::{BASE, MINE, assert_contains, assert_found, report, source};
use wickmoor_quest::{Code, Diagnostic, Quest};

/// The warnings of the small quest with `scene_lines` added to its scene, and `text` beside it. It must have no error.
#[track_caller]
fn warnings(scene_lines: &str, text: &str) -> Vec<Diagnostic> {
    let base = BASE.replace("    hero \"me\"", &format!("    hero \"me\"\n{scene_lines}"));
    let report = report(&[("base.kdl", &base), (MINE, text)]);
    assert_eq!(report.errors, []);
    report.warnings
}

#[track_caller]
fn assert_warnings(scene_lines: &str, text: &str, expected: &[&str]) {
    let warnings = warnings(scene_lines, text);
    assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
    for (warning, words) in warnings.iter().zip(expected) {
        assert_contains(&warning.message, words);
    }
}

#[test]
fn a_byte_that_is_not_utf_8_is_warned_of_with_its_line_unless_it_is_in_a_note() {
    let mut source = source(&[]);
    source.insert(MINE, b"// caf\xc3\xa9\n\n// caf\xe9\n");
    source.insert("notes.txt", b"\xff");
    let report = Quest::check(source).report;
    assert_eq!(report.errors, []);
    assert_found(&report.warnings, MINE, &[(3, "save the file as UTF-8")]);
}

#[test]
fn a_number_beyond_its_limit_is_warned_of() {
    assert_warnings("", r#"music "m" { voice "bell" { notes "c4:0.01" repeat=1001; }; }"#, &["1000 is used"]);
    assert_warnings(r#"spread "me" 10001"#, "", &["10000 is used"]);
}

#[test]
fn events_that_nobody_sends_or_answers_are_warned_of() {
    let text = "actor \"a\" {\n on \"strat\"\n on \"hit\" { send \"start\"; }\n}";
    assert_warnings("", text, &["did you mean `start`?", "nothing answers this"]);
}

fn lines_with_foreign_variables(text: &str) -> Vec<usize> {
    let warnings = warnings("", &format!("scene \"a\" extends=\"yard\" {{ var \"keys\" 1; }}\n{text}"));
    let foreign = warnings.iter().filter(|warning| warning.code == Code::FOREIGN_VARIABLE);
    foreign.map(|warning| warning.location.line).collect()
}

#[test]
fn another_scenes_variable_is_warned_of_wherever_it_is_used() {
    for scene in [
        r#"scene "b" extends="yard" { counter "Keys" "{keys}"; }"#,
        r#"scene "b" extends="yard" { place "lock" 1 0; }; actor "lock" { on "touch" { set "keys" 0; }; }"#,
        r#"scene "b" extends="yard" { enter { dialogue "d"; }; }; dialogue "d" { say "Hi" if="keys > 0"; }"#,
    ] {
        assert_eq!(lines_with_foreign_variables(scene), [2], "{scene}");
        assert_eq!(lines_with_foreign_variables(&scene.replacen("{ ", "{ var \"keys\" 2; ", 1)).len(), 0, "{scene}");
    }
}

fn ogre_with(ability: &str) -> String {
    format!("actor \"ogre\" {{ side \"x\"; state \"s\" ability=\"a\"; }}\nability \"a\" {{ {ability}; damage 1; }}")
}

#[test]
fn an_attack_that_cannot_be_walked_out_of_is_warned_of() {
    let placed = "place \"ogre\" 1 1";
    let too_quick = ogre_with("windup 1.2; area \"circle\" radius=2.65");
    assert_warnings(placed, &too_quick, &["`a` warns for 1.20 s, but the hero needs 1.25 s"]);
    assert_warnings(placed, &ogre_with("windup 1; area \"circle\" radius=2.65 delay=0.3"), &[]);
    assert_warnings(placed, &ogre_with("windup 0.6; area \"line\" radius=9 width=1"), &[]);
    assert_warnings(placed, &ogre_with("windup 0.6; area \"cone\" radius=4"), &["needs 0.84 s"]);
    assert_warnings(&format!("{placed}; turns"), &ogre_with("area \"circle\""), &[]);
}

#[test]
fn a_state_that_nothing_leads_to_is_warned_of() {
    let states = r#"state "a" { after 1 goto="deep"; }; state "b" { state "first"; state "deep"; }
        state "x" { after 1 goto="y"; }; state "y""#;
    assert_warnings(states, "", &["`first`", "`x`"]);
    assert_warnings(r#"state "p" parallel=#true { state "l"; state "r" { state "inner"; }; }"#, "", &[]);
}

fn doors_that_open_if(condition: &str) -> String {
    format!(r#"state "s" {{ after 1 {{ go "test" if="{condition}"; go "vault" if="key"; go "hall"; }}; }}"#)
}

#[test]
fn a_scene_or_an_ending_that_no_flags_or_rewards_reach_is_warned_of() {
    let text = r#"flag "key"; flag "crown"
        scene "test" extends="yard" { state "s"
            trial "T" leave="yard" { score "S" 1; medal "gold" "time > 1"; reward "key" "Key"; }; }
        scene "vault" extends="yard" { state "s" { enter { set "crown"; }; }; }
        scene "hall" extends="yard" { state "s" { enter { ending "End" "" if="crown and medal(test) > 0"; }; }; }"#;
    assert_warnings(&doors_that_open_if("time > 5"), text, &[]);
    assert_warnings(&doors_that_open_if("crown"), text, &["this scene"]);
}

#[test]
fn a_phase_that_cannot_be_reached_is_one_warning_with_all_that_follows_from_it() {
    let text = r#"actor "boss" {
        state "calm"
        state "angry" { state "charge" { after "1s" goto="rest"; }; state "rest" { after "1s" goto="beaten"; }; }
        state "beaten"
    }"#;
    assert_warnings("", text, &["nothing leads to the state `angry`"]);
}

#[test]
fn states_that_lead_only_to_each_other_are_one_warning() {
    let text = r#"actor "boss" { state "a"; state "b" { after "1s" goto="c"; }; state "c" { after "1s" goto="b"; }; }"#;
    assert_warnings("", text, &["the state `b`"]);
}
