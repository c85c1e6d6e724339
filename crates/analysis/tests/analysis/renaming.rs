//! Renaming follows what a name means, and refuses to change what a quest does.

use crate::support::{BASE, source};
use wickmoor_analysis::{RenameError, Renaming, rename};

/// Renames the name in the first `declaration` of `text`.
fn rename_declaration(text: &str, declaration: &str, new_name: &str) -> Result<Renaming, RenameError> {
    let byte = text.find(declaration).unwrap() + declaration.find('"').unwrap();
    rename(&source(text), "mine.kdl", byte, new_name)
}

/// The path and the new text of each file that changes.
fn changes(renaming: &Renaming) -> Vec<(&str, String)> {
    renaming.files.iter().map(|file| (file.path.as_str(), file.text.clone())).collect()
}

#[test]
fn a_rename_follows_meaning_and_not_spelling() {
    // Each @ is the name that is renamed; each plain `it` is something else.
    for (declaration, text) in [
        (
            "state \"it\"",
            r#"actor "a" initial="@" { state "@" { when "in(@)" goto="b"; }; state "b"; } // it
            actor "c" extends="a" { state "@" { done goto = "@"; }; }
            actor "d" { state "it" { done goto="it"; }; }"#,
        ),
        (
            "item \"it\"",
            r#"item "@" { spends "@"; on-use if="has(@, 2) and it" { give "@" count="room-for(@)"; }; }
            item "b" extends="@" slot="it"; flag "it"; actor "a" { tally "@"; counter "it" "{owned(@)}"; }"#,
        ),
        (
            "var \"it\"",
            r#"actor "a" { var "@"; enter { set "@" "@ + 1"; }; counter "it" "it \"is\" {@}"; }
            flag "it"; actor "b" { enter { set "it"; }; }"#,
        ),
        (
            "actor \"it\"",
            r#"actor "@" { on "it" from="@" { send "it" to="@"; spawn "@" at="near(@, count(@))"; }; }
            ability "it"; scene "t" template=#true { place "@" 1 1; }"#,
        ),
        (
            "marker \"it\"",
            r#"scene "s" extends="yard" { marker "@" 1 0; marker "b" 0 0; place "me" 1 0 { move "patrol" route="b  @ b @"; }; }"#,
        ),
        ("ability \"it\"", r#"ability "@"; actor "a" { on "hit" by="@" if="by(@)" { send "it"; }; }"#),
        (
            "marker \"it\"",
            r#"scene "s" extends="yard" { marker "@" 1 1; objective "it" at="@"; door "@" to="t" at="it"; }
            scene "t" extends="yard" { marker "it" 1 1; door "it" to="s" at="@"; }"#,
        ),
    ] {
        let renaming = rename_declaration(&text.replace('@', "it"), declaration, "new-name").unwrap();
        assert_eq!(changes(&renaming), [("mine.kdl", text.replace('@', "new-name"))]);
    }
}

#[test]
fn a_rename_reaches_into_tests() {
    for (declaration, text) in [
        ("item \"it\"", r#"item "@"; flag "it"; test "it" { can-reach "it" item="@" { without "has(@)"; }; }"#),
        ("flag \"it\"", r#"flag "@"; item "it"; test "it" { can-reach "@" item="it"; always "not @"; }"#),
        ("scene \"it\"", r#"scene "@" extends="yard"; test "it" { cannot-reach { without scene="@"; }; wins "@"; }"#),
    ] {
        let renaming = rename_declaration(&text.replace('@', "it"), declaration, "new-name").unwrap();
        assert_eq!(changes(&renaming), [("mine.kdl", text.replace('@', "new-name"))]);
    }
}

#[test]
fn a_name_that_would_change_the_quest_is_refused_with_the_reason() {
    let text = "flag \"f\" 1\nactor \"a\" { var \"v\"; var \"w\"; health \"v + f\"; }";
    for (new_name, reason) in [
        ("f", "with `f`, some names would come to mean something else"),
        ("w", "`w` is taken"),
        ("two words", "only letters"),
        ("health", "already means"),
        (" v", "cannot be empty, or begin or end with a space"),
    ] {
        let message = rename_declaration(text, "var \"v\"", new_name).unwrap_err().to_string();
        assert!(message.contains(reason), "{new_name}: {message}");
    }
}

#[test]
fn only_a_name_is_renamed() {
    assert_eq!(rename(&source("flag \"f\""), "mine.kdl", 0, "g"), Err(RenameError::NotAName));
}

#[test]
fn errors_elsewhere_do_not_stop_a_renaming() {
    for fault in
        ["oops", "actor \"b\" { talk \"nothing\"; }", "actor \"b\" { health \"1 +\"; }", "item \"b", "item 5 {"]
    {
        let text = format!("flag \"f\"\nactor \"a\" {{ health \"if(f, 1, 2)\"; }}\n{fault}");
        let renaming = rename_declaration(&text, "flag \"f\"", "g").unwrap();
        assert_eq!(renaming.files[0].text, text.replace("\"f\"", "\"g\"").replace("(f,", "(g,"));
    }
}

#[test]
fn a_declaration_can_take_the_name_that_a_faulty_line_asks_for() {
    let text = "dialogue \"new\" { say \"Hello\"; }\nactor \"a\" { talk \"chat\"; }";
    let renaming = rename_declaration(text, "dialogue \"new\"", "chat").unwrap();
    assert_eq!(renaming.files[0].text, text.replace("\"new\"", "\"chat\""));
}

#[test]
fn a_use_that_an_error_may_hide_stops_a_renaming_and_is_pointed_out() {
    for fault in ["actr \"a\" { health \"f\"; }", "actor \"a\" { health \"1 + * f\"; }"] {
        let refusal = rename_declaration(&format!("flag \"f\"\n{fault}"), "flag \"f\"", "g");
        assert_eq!(refusal, Err(RenameError::HiddenUse { file: "mine.kdl".to_owned(), line: 2 }), "{fault}");
    }
}

#[test]
fn a_renaming_says_whether_saves_can_hold_the_name() {
    let text = "flag \"f\"; actor \"a\"; scene \"s\" extends=\"yard\" { marker \"m\" 1 1; var \"v\"; }";
    for (declaration, saved_as) in [
        ("flag \"f\"", Some("flag")),
        ("scene \"s\"", Some("scene")),
        ("marker \"m\"", Some("marker")),
        ("actor \"a\"", None),
        ("var \"v\"", None),
    ] {
        assert_eq!(rename_declaration(text, declaration, "new").unwrap().saved_as, saved_as, "{declaration}");
    }
}

#[test]
fn an_actor_is_renamed_in_a_tiled_map_too() {
    let map = r#"<map width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"/></tileset>
        <layer><data encoding="csv">1,1,1</data></layer>
        <objectgroup><object name="gate" x="4" y="4"/><object class="me" x="20" y="4"/>
        <object class="mee"/></objectgroup>
        </map>"#;
    let mut source = source("scene \"s\" { map \"maps/s.tmx\"; hero \"me\" at=\"gate\"; }");
    source.insert("maps/s.tmx", map.as_bytes());
    let rename_hero = |new_name| rename(&source, "base.kdl", BASE.find("\"me\"").unwrap(), new_name);
    let renaming = rename_hero("you").unwrap();
    assert_eq!(renaming.old_name, "me");
    assert!(changes(&renaming).contains(&("maps/s.tmx", map.replace("\"me\"", "\"you\""))));
    assert_eq!(rename_hero("a&b"), Err(RenameError::UnchangeableFile("maps/s.tmx".to_owned())));
    assert_eq!(rename_hero("mee"), Err(RenameError::ChangesMeaning("mee".to_owned())));
}
