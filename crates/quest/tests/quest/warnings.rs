//! What is allowed, and is probably not what was meant.

use crate::source;
use wickmoor_quest::Quest;

/// Each with its line. The quest must have no error.
#[track_caller]
fn warnings(text: &[u8]) -> Vec<(usize, String)> {
    let (quest, report) = Quest::check(source(&[("mine.kdl", text), ("notes.txt", b"\xff")]));
    assert!(quest.is_some(), "{report}");
    report.warnings.into_iter().map(|warning| (warning.line, warning.message)).collect()
}

#[test]
fn a_byte_that_is_not_utf_8_is_warned_of_with_its_line_and_the_remedy() {
    let warnings = warnings(b"// caf\xc3\xa9\n\n// caf\xe9\n");
    let [(3, message)] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(message.contains("save the file as UTF-8"));
}

#[test]
fn a_number_beyond_its_limit_is_warned_of() {
    for (line, limit) in [
        (r#"music "m" { voice "bell" { notes "c4:0.01" repeat=1001; }; }"#, "1000 is used"),
        (r#"scene "s" extends="yard" { spread "me" 10001; }"#, "10000 is used"),
    ] {
        let warnings = warnings(line.as_bytes());
        assert!(warnings.iter().any(|(_, message)| message.contains(limit)), "{warnings:?}");
    }
}

#[test]
fn another_scenes_variable_is_warned_of_wherever_it_is_used() {
    let uses = [
        r#"scene "b" extends="yard" { counter "Keys" "{keys}"; }"#,
        r#"scene "b" extends="yard" { place "lock" 1 0; }; actor "lock" { on "touch" { set "keys" 0; }; }"#,
        r#"scene "b" extends="yard" { enter { dialogue "d"; }; }; dialogue "d" { say "Hi" if="keys > 0"; }"#,
    ];
    for scene in uses {
        let foreign = |text: &str| -> Vec<usize> {
            let warnings = warnings(format!("scene \"a\" extends=\"yard\" {{ var \"keys\" 1; }}\n{text}").as_bytes());
            warnings.into_iter().filter(|it| it.1.contains("another scene's `var`")).map(|it| it.0).collect()
        };
        assert_eq!(foreign(scene), [2], "{scene}");
        assert_eq!(foreign(&scene.replacen("{ ", "{ var \"keys\" 2; ", 1)), [0; 0], "{scene}");
    }
}
