//! `translate`, and `--language`.

use crate::harness::Sandbox;

#[test]
fn a_translation_is_written_kept_checked_packed_and_shown() {
    let sandbox = Sandbox::with_quest();
    sandbox.write("mine/more.kdl", r#"scene "porch" extends="glade" { counter "Toads" "3"; }"#);
    let first = sandbox.ask("translate mine --language de");
    assert_eq!(first["file"], "mine/text/de.po");
    assert_eq!(first["translated"], 0);

    let blank = sandbox.text("mine/text/de.po");
    sandbox.write("mine/text/de.po", blank.replace("\"Toads\"\nmsgstr \"\"", "\"Toads\"\nmsgstr \"Kröten {n}\""));
    let warnings = &sandbox.ask("check mine")["warnings"];
    assert!(warnings.as_array().unwrap().iter().any(|warning| warning["code"] == "different-placeholders"));
    sandbox.write("mine/text/de.po", sandbox.text("mine/text/de.po").replace(" {n}", ""));
    let second = sandbox.ask("translate mine --language de");
    assert_eq!(second["translated"], 1);
    assert_eq!(second["messages"], first["messages"]);

    sandbox.ask("pack mine -o mine.wick");
    let shot = |flags: &str| {
        sandbox.ask(&format!("shot mine.wick --scene porch -o shot.png {flags}"));
        sandbox.read("shot.png")
    };
    let as_written = shot("");
    assert!(shot("--language en") == as_written);
    assert!(shot("--language de") != as_written);
}

#[test]
fn what_cannot_be_translated_is_refused_and_nothing_is_lost() {
    let sandbox = Sandbox::with_quest();
    assert_eq!(sandbox.run("translate mine --language ../de").status.code(), Some(2));
    sandbox.assert_refused("translate mine --language German", "its code is `de`");
    sandbox.assert_refused("play mine --language de", "no translation into `de`, only `en`, `es`, `fr`");
    sandbox.ask("pack mine -o mine.wick");
    sandbox.assert_refused("translate mine.wick --language de", "a pack cannot be changed");

    let in_latin_1 = b"msgid \"Toads\"\nmsgstr \"Kr\xf6ten\"\n";
    sandbox.write("mine/text/de.po", in_latin_1);
    sandbox.assert_refused("translate mine --language de", "text/de.po:2");
    assert_eq!(sandbox.read("mine/text/de.po"), in_latin_1);
}
