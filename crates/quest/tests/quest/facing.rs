//! Mistakes in facing, patrols, answers to blows, and memory.

use crate::support::{BASE, MINE, assert_errors, assert_found, report};

#[test]
fn an_actor_faces_four_or_eight_ways() {
    assert_errors(r#"actor "a" { faces 6; }"#, &[(1, "faces 4 or 8 ways")]);
}

#[test]
fn a_patrol_needs_a_route_and_no_other_move_takes_one() {
    assert_errors(r#"actor "a" { move "patrol"; }"#, &[(1, "a patrol needs markers")]);
    assert_errors(
        r#"scene "s" extends="yard" { marker "well" 1 0; place "me" 1 0 { move "wander" route="well"; }; }"#,
        &[(1, "walks a route")],
    );
}

#[test]
fn a_route_names_markers() {
    assert_errors(
        r#"scene "s" extends="yard" { marker "well" 1 0; place "me" 1 0 { move "patrol" route="well wel"; }; }"#,
        &[(1, "`wel`")],
    );
}

#[test]
fn only_the_events_of_a_blow_come_by_an_ability() {
    assert_errors(r#"ability "jab"; actor "a" { on "touch" by="jab"; }"#, &[(1, "use `from=`")]);
    assert_errors(r#"ability "jab" template=#true; actor "a" { on "shrugged" by="jab"; }"#, &[]);
}

#[test]
fn memory_on_what_is_never_placed_is_warned_of() {
    let lines = r#"actor "coin" {
        once
        var "shine" 0 saved=#true
    }
    actor "purse" { enter { spawn "coin"; }; }
    scene "s" { tiles "plain"; floor "yard.txt"; hero "me"; place "purse" 1 0; }"#;
    let base = BASE.replace(r#"start="yard""#, r#"start="s" backdrop="yard""#);
    let warnings = report(&[("base.kdl", &base), (MINE, lines)]).warnings;
    assert_found(&warnings, MINE, &[(2, "`coin` is never placed"), (3, "`coin` is never placed")]);

    let placed_too = lines.replace("1 0;", r#"1 0; place "coin" 2 0 { size 0.2; };"#);
    assert_found(&report(&[("base.kdl", &base), (MINE, &placed_too)]).warnings, MINE, &[]);
}
