//! What `check` says of branches, scripts and text variables.

use crate::support::{MINE, assert_errors, assert_found, report};

#[test]
fn a_step_that_takes_time_needs_a_script() {
    assert_errors(
        r#"actor "a" {
            enter { wait 1; }
            exit { if "true" { walk "hero"; }; }
        }
        dialogue "d" { say "Well?" { choice "Go" { wait 1; }; }; }"#,
        &[(2, "inside `script { }`"), (3, "inside `script { }`"), (5, "inside `script { }`")],
    );
}

#[test]
fn each_misplaced_word_is_told_where_it_goes() {
    assert_errors(
        r#"actor "a" { enter {
            else { shake; }
            if "true" { back; }
            script { script; }
            script { wait; }
            chance 1
        }; }"#,
        &[
            (2, "straight after an `if`"),
            (3, "inside a `choice`"),
            (4, "in a script already"),
            (5, "say what to wait for"),
            (6, "it goes in a `pick`"),
        ],
    );
}

#[test]
fn texts_and_numbers_do_not_mix() {
    assert_errors(
        r#"text "name" "Wren"; flag "coins" 0
        actor "a" { enter {
            set "name" 3
            set "coins" "name + 1"
            shake if="name == 3"
            shake if="name < 'Z'"
            shake if="name == 'Wren"
            ask "Who?" into="coins"
            ask "Who?" into="nmae"
            ask "Who?" into="name" letters=""
        }; }"#,
        &[
            (3, "give it words in quotes"),
            (4, "this is a text, where a number is needed"),
            (5, "words in single quotes"),
            (6, "only with `==` or `!=`"),
            (7, "need a closing '"),
            (8, "name a `text` here"),
            (9, "did you mean `name`?"),
            (10, "from 1 to 200 letters"),
        ],
    );
}

#[test]
fn a_text_cannot_share_its_name_with_a_flag() {
    assert_errors("text \"name\"\nflag \"name\"", &[(2, "`name` is already a flag, a text")]);
}

fn warnings_with(actions: &str) -> Vec<wickmoor_quest::Diagnostic> {
    let text = format!(r#"flag "never"; text "name"; scene "end" extends="yard" {{ enter {{ {actions}; }}; }}"#);
    let base = crate::support::BASE.replace("start=\"yard\"", "start=\"end\" backdrop=\"yard\"");
    report(&[("base.kdl", &base), (MINE, &text)]).warnings
}

#[test]
fn an_ending_is_reached_through_branches_lines_and_waits() {
    let actions = r#"if "never" { shake; }; else { say "Hm."; pick { chance { script {
        walk "hero"; wait 1 until="name == 'x'"; ask "Who?" into="name"; ending "End" "";
    }; }; }; }"#;
    assert_found(&warnings_with(actions), MINE, &[]);
}

#[test]
fn an_ending_behind_a_condition_that_never_holds_is_not_reached() {
    for actions in [r#"if "never" { ending "End" ""; }"#, r#"script { wait until="never"; ending "End" ""; }"#] {
        assert_found(&warnings_with(actions), MINE, &[(1, "leads to this ending")]);
    }
}
