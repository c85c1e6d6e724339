//! No command writes over a source, or over a file of another kind.

use crate::{ask, refused, run};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

/// Each lacks only the file to write.
const WRITERS: [&str; 5] = [
    "pack mine -o",
    "shot mine --scene glade -o",
    "playtest mine --runs 1 --skill idle --html",
    "sound hit -o",
    "map render mine/maps/glade.txt -o",
];

fn words<'a>(command: &'a str, file: &'a str) -> Vec<&'a str> {
    command.split(' ').chain([file]).collect()
}

#[track_caller]
fn assert_spared(folder: &Path, command: &str, file: &str, reason: &str) {
    let before = fs::read(folder.join(file)).unwrap();
    refused(run(folder, &words(command, file)), 1, reason);
    assert!(fs::read(folder.join(file)).unwrap() == before, "{command} {file}");
}

#[test]
fn a_command_replaces_its_own_earlier_result_and_no_file_of_another_kind() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    fs::write(folder.path().join("index.html"), "<!doctype html><p>My page").unwrap();
    for (n, command) in WRITERS.into_iter().enumerate() {
        for _ in 0..2 {
            ask(folder.path(), &words(command, &format!("result-{n}")));
        }
    }
    for command in WRITERS.into_iter().chain(["play mine --record"]) {
        let other_result = if command.starts_with("pack") { "result-1" } else { "result-0" };
        for file in ["mine/quest.kdl", "index.html", other_result] {
            assert_spared(folder.path(), command, file, "left alone");
        }
    }
    fs::write(folder.path().join("glade-idle-0.replay"), "Notes").unwrap();
    let recorder = "playtest mine --scene glade --runs 1 --skill idle --record .";
    refused(run(folder.path(), &recorder.split(' ').collect::<Vec<_>>()), 1, "this is not a recording");
}

#[test]
fn a_source_is_spared_even_by_a_command_that_writes_its_kind() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    ask(folder.path(), &words(WRITERS[0], "mine.wick"));
    ask(folder.path(), &words(WRITERS[3], "mine/thud.wav"));
    ask(folder.path(), &words(WRITERS[4], "mine/art/plan.png"));
    ask(folder.path(), &words(WRITERS[4], "tiles.png"));
    fs::write(folder.path().join("mine/thud.kdl"), r#"sound "thud" file="thud.wav""#).unwrap();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    for (command, file) in [
        ("pack mine.wick -o", "mine.wick"),
        ("sound hit -o", "mine/thud.wav"),
        ("shot --scene village -o", "mine/art/plan.png"),
        ("map render map.tmx -o", "tiles.png"),
    ] {
        assert_spared(folder.path(), command, file, "this is a source of");
    }
}

#[test]
fn converting_replaces_a_file_only_by_force() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "1 2\n3 4\n").unwrap();
    fs::write(folder.path().join("b.csv"), "Accounts").unwrap();
    for file in ["a.txt", "b.csv"] {
        assert_spared(folder.path(), "map convert a.txt", file, "--force");
    }
    ask(folder.path(), &["map", "convert", "a.txt", "b.csv", "--force"]);
    assert_eq!(fs::read_to_string(folder.path().join("b.csv")).unwrap(), "1,2\n3,4\n");
}

#[test]
#[cfg(unix)]
fn a_link_stays_and_its_file_is_written_with_an_ordinary_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    symlink("real.wav", folder.path().join("link.wav")).unwrap();
    for _ in 0..2 {
        ask(folder.path(), &words(WRITERS[3], "link.wav"));
        assert!(folder.path().join("link.wav").is_symlink());
        assert_eq!(fs::metadata(folder.path().join("real.wav")).unwrap().permissions().mode() & 0o111, 0);
    }
}
