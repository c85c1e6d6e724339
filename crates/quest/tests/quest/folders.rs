//! Reading a quest from a folder.

use crate::support::{BASE, MINE, assert_contains, source, tables};
use std::path::Path;
use wickmoor_base::files::{Disk, Files, Memory};
use wickmoor_quest::{Quest, Source};

fn write(files: &dyn Files, root: &Path, contents: &[(&str, &str)]) {
    for (path, text) in contents {
        files.write(&root.join(path), text.as_bytes()).unwrap();
    }
}

fn errors_in(root: &Path) -> String {
    Quest::new(Source::open(&Disk, root).unwrap()).unwrap_err().to_string()
}

#[test]
fn a_byte_order_mark_line_endings_and_odd_paths_make_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("my quêst");
    let text = format!("\u{feff}{}", BASE.replace("yard.txt", "mes cartes/forêt 1.txt").replace('\n', "\r\n"));
    let contents = [
        ("début.KDL", text.as_str()),
        ("._début.kdl", "\0\x05\x16\x07"),
        ("mes cartes/forêt 1.txt", "\u{feff}2,1,3\r\n"),
    ];
    write(&Disk, &root, &contents);
    assert_eq!(tables(Source::open(&Disk, &root).unwrap()), tables(source(&[])));
}

#[test]
fn a_quest_opens_from_any_storage() {
    let memory = Memory::default();
    write(&memory, Path::new("/quest"), &[("base.kdl", BASE), ("yard.txt", "2 1 3")]);
    assert_eq!(Source::open(&memory, Path::new("/quest")).unwrap(), source(&[]));
}

#[test]
fn a_quest_cannot_name_a_file_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    write(&Disk, folder.path(), &[("outside.txt", "2 1 3")]);
    let absolute = folder.path().join("outside.txt").to_string_lossy().replace('\\', "/");
    for path in ["../outside.txt", &absolute] {
        write(&Disk, folder.path(), &[("quest/quest.kdl", &BASE.replace("yard.txt", path))]);
        assert_contains(&errors_in(&folder.path().join("quest")), "no map in the quest's folder");
    }
}

#[cfg(unix)]
#[test]
fn a_quest_cannot_link_to_a_file_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    write(&Disk, folder.path(), &[("outside.txt", "2 1 3"), ("quest/quest.kdl", BASE)]);
    std::os::unix::fs::symlink(folder.path().join("outside.txt"), folder.path().join("quest/yard.txt")).unwrap();
    let report = Source::open(&Disk, &folder.path().join("quest")).unwrap_err();
    assert_contains(&report.to_string(), "outside the quest's folder");
}

#[test]
fn a_tiled_map_cannot_name_a_file_outside_the_quest() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset source="../set.tsx"/><layer><data><tile/></data></layer></map>"#;
    let scene = r#"scene "s" { map "s.tmx"; marker "m" 0 0; hero "me" at="m"; }"#;
    let root = folder.path().join("quest");
    write(&Disk, folder.path(), &[("set.tsx", "<tileset/>")]);
    write(&Disk, &root, &[("s.tmx", map), ("base.kdl", BASE), (MINE, scene), ("yard.txt", "2 3")]);
    assert_contains(&errors_in(&root), "`../set.tsx` cannot be read");
}

#[test]
fn a_file_that_is_too_large_matters_only_if_it_is_named_and_is_not_called_missing() {
    for (line, path) in [
        (r#"sound "s" file="big.wav""#, "big.wav"),
        (r#"scene "s" { map "big.tmx"; hero "me"; }"#, "big.tmx"),
        (r#"scene "s" { tiles "plain"; map "big.txt"; hero "me"; }"#, "big.txt"),
        (r#"actor "a" { sprite "big"; }"#, "art/big.png"),
        (r#"actor "a" { sprite "big"; }"#, "art/big.svg"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(&Disk, folder.path(), &[("base.kdl", BASE), ("yard.txt", "2 1 3"), (path, "")]);
        std::fs::File::create(folder.path().join(path)).unwrap().set_len(33 << 20).unwrap();
        tables(Source::open(&Disk, folder.path()).unwrap());
        write(&Disk, folder.path(), &[(MINE, line)]);
        assert_contains(&errors_in(folder.path()), "at most 32 MB");
    }
}

/// The files that a pack of the quest holds, beside its text, when its scene has this `map` line.
fn packed_with(map_line: &str) -> Vec<String> {
    let tmx = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer><image source="sky.png" width="8" height="8"/></imagelayer></map>"#;
    let level = |name: &str| format!(r#""identifier": "{name}", "pxWid": 8, "pxHei": 8"#);
    let header = |name: &str| format!(r#"{{ {}, "externalRelPath": "cave/{name}.ldtkl" }}"#, level(name));
    let own_file = |name: &str| format!(r#"{{ {}, "bgRelPath": "{name}.png", "layerInstances": [] }}"#, level(name));
    let levels = [header("Top"), header("Deep")].join(",");
    let project = format!(r#"{{ "jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {{}}, "levels": [{levels}] }}"#);
    let text = format!("scene \"only\" {{ map {map_line}; }}");
    let contents = [
        ("quest.kdl", text.as_str()),
        ("game.tiled-project", "{}"),
        ("land/land.world", r#"{ "patterns": [{ "regexp": "(\\d)-(\\d)", "multiplierX": 8, "multiplierY": 8 }] }"#),
        ("land/0-0.tmx", tmx),
        ("land/1-0.tmx", tmx),
        ("land/sky.png", ""),
        ("cave.ldtk", &project),
        ("cave/Top.ldtkl", &own_file("Top")),
        ("cave/Deep.ldtkl", &own_file("Deep")),
        ("cave/backups/old/cave.ldtk", "{"),
        ("Top.png", ""),
        ("Deep.png", ""),
    ];
    let memory = Memory::default();
    write(&memory, Path::new("/quest"), &contents);
    let pack = Source::open(&memory, Path::new("/quest")).unwrap().only_what_is_used().to_pack();
    Source::from_pack(&pack).unwrap().paths().filter(|&path| path != "quest.kdl").map(str::to_owned).collect()
}

#[test]
fn a_pack_holds_the_levels_worlds_and_projects_that_its_maps_need() {
    let whole_project = ["Deep.png", "Top.png", "cave.ldtk", "cave/Deep.ldtkl", "cave/Top.ldtkl"];
    assert_eq!(packed_with(r#""cave.ldtk""#), whole_project);
    assert_eq!(packed_with(r#""cave.ldtk" level="deep""#), ["Deep.png", "cave.ldtk", "cave/Deep.ldtkl"]);
    let whole_world = ["game.tiled-project", "land/0-0.tmx", "land/1-0.tmx", "land/land.world", "land/sky.png"];
    assert_eq!(packed_with(r#""land/land.world""#), whole_world);
    let one_map = ["game.tiled-project", "land/1-0.tmx", "land/land.world", "land/sky.png"];
    assert_eq!(packed_with(r#""land/1-0.tmx""#), one_map);
}
