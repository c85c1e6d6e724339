//! No command writes over a source, or over a file of another kind.

use crate::harness::Sandbox;

// Each of these lacks only the file to write.
const PACK: &str = "pack mine -o";
const SHOT: &str = "shot mine --scene glade -o";
const REPORT: &str = "playtest mine --runs 1 --skill idle --html";
const SOUND: &str = "sound hit -o";
const RENDER: &str = "map render mine/maps/glade.txt -o";
const RECORD: &str = "play mine --record";

#[track_caller]
fn assert_spared(sandbox: &Sandbox, command: &str, file: &str, reason: &str) {
    let before = sandbox.read(file);
    sandbox.assert_refused(&format!("{command} {file}"), reason);
    assert!(sandbox.read(file) == before, "{command} {file}");
}

#[test]
fn a_command_replaces_its_own_earlier_result_and_no_file_of_another_kind() {
    let sandbox = Sandbox::with_quest();
    sandbox.write("index.html", "<!doctype html><p>My page");
    for (command, file) in [(PACK, "pack"), (SHOT, "shot"), (REPORT, "report"), (SOUND, "sound"), (RENDER, "render")] {
        for _ in 0..2 {
            sandbox.ask(&format!("{command} {file}"));
        }
    }
    for command in [PACK, SHOT, REPORT, SOUND, RENDER, RECORD] {
        let other_result = if command == PACK { "shot" } else { "pack" };
        for file in ["mine/quest.kdl", "index.html", other_result] {
            assert_spared(&sandbox, command, file, "left alone");
        }
    }
    sandbox.write("glade-idle-0.replay", "Notes");
    sandbox.assert_refused("playtest mine --scene glade --runs 1 --skill idle --record .", "this is not a recording");
}

#[test]
fn a_source_is_spared_even_by_a_command_that_writes_its_kind() {
    let sandbox = Sandbox::with_quest();
    for (command, file) in
        [(PACK, "mine.wick"), (SOUND, "mine/thud.wav"), (RENDER, "mine/art/plan.png"), (RENDER, "tiles.png")]
    {
        sandbox.ask(&format!("{command} {file}"));
    }
    sandbox.write("mine/thud.kdl", r#"sound "thud" file="thud.wav""#);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    sandbox.write("map.tmx", map);
    for (command, file) in [
        ("pack mine.wick -o", "mine.wick"),
        (SOUND, "mine/thud.wav"),
        ("shot --scene village -o", "mine/art/plan.png"),
        ("map render map.tmx -o", "tiles.png"),
    ] {
        assert_spared(&sandbox, command, file, "this is a source of");
    }
}

#[test]
fn converting_replaces_a_file_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "1 2\n3 4\n");
    sandbox.write("b.csv", "Accounts");
    for file in ["a.txt", "b.csv"] {
        assert_spared(&sandbox, "map convert a.txt", file, "--force");
    }
    sandbox.ask("map convert a.txt b.csv --force");
    assert_eq!(sandbox.text("b.csv"), "1,2\n3,4\n");
}

#[test]
#[cfg(unix)]
fn a_link_stays_and_its_file_is_written_with_an_ordinary_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    symlink("real.wav", sandbox.path("link.wav")).unwrap();
    for _ in 0..2 {
        sandbox.ask(&format!("{SOUND} link.wav"));
        assert!(sandbox.path("link.wav").is_symlink());
        assert_eq!(sandbox.path("real.wav").metadata().unwrap().permissions().mode() & 0o111, 0);
    }
}
