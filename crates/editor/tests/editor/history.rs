//! Any edits, undone, restore the bytes.

use crate::window::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;
use wickmoor_editor::Project;
use wickmoor_quest::outline::Address;
use wickmoor_quest::vocabulary::Value;
use wickmoor_tilemap::{Grid, MapFile};

const MAP: &str = "maps/glade.txt";

fn bytes(project: &Project) -> BTreeMap<String, Vec<u8>> {
    project.paths().map(|path| (path.to_owned(), project.bytes(path).unwrap().to_vec())).collect()
}

fn edit(project: &mut Project, kind: u8, [a, b]: [usize; 2], text: &str) -> Result<(), String> {
    let files: Vec<_> = project.paths().map(|path| project.source().outline(path)).collect();
    let lines: Vec<_> = files.iter().flat_map(|file| file.descendants()).filter(|it| it.word.is_some()).collect();
    let (line, other): (_, &Address) = (lines[a % lines.len()], &lines[b % lines.len()].address);
    let parts = &line.word.unwrap().parts;
    match kind {
        0 | 1 => {
            let map = MapFile::parse(MAP, project.text(MAP), &mut |_| Err(String::new())).map_err(|e| e.message)?;
            let (old, size) = (
                &map.layers()[0].tiles,
                if kind == 0 { map.size() } else { glam::ivec2(a as i32 % 30, b as i32 % 30) + 1 },
            );
            let new = Grid::from_fn(size, |at| {
                old.get(at).filter(|_| (at.x * 7 + at.y) as usize % 11 != a % 11).unwrap_or(b as i32 % 13 - 1)
            });
            project.write(MAP, &map.with_tiles(project.text(MAP), &[new], glam::IVec2::ZERO)?)
        }
        2 if !parts.is_empty() => {
            project.set_values(&line.address, &parts[b % parts.len()].name, &[Value::Text(text.into())])
        }
        3 => project.insert(&line.address, b % 4, "state \"new\" {\n    done\n}").map(drop),
        4 => project.remove(&line.address),
        5 => project.shift(&line.address, other, a % 3).map(drop),
        6 => project.write(&format!("notes/{}.txt", a % 2), text),
        7 => {
            project.delete(&format!("notes/{}.txt", a % 2));
            Ok(())
        }
        // Half done, and then refused.
        _ => project.remove(&line.address).and(Err("no".into())),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_edits_undone_restore_the_bytes(style in 0..4usize, edits in prop::collection::vec((0..9u8, any::<[usize; 2]>(), ".{0,8}"), 1..12)) {
        let (_folder, quest) = copy_of(&STARTER);
        for path in STARTER.paths() {
            let text = fs::read_to_string(quest.join(path)).unwrap();
            let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
            let saved = [utf16, text.replace("\n\n", "\r\r\n\n").into(), [b"// caf\xe9\r", text.trim_end().as_bytes()].concat(), text.into()];
            fs::write(quest.join(path), &saved[style]).unwrap();
        }
        let mut project = Project::open(&quest, &GAME).unwrap();
        let mut states = vec![bytes(&project)];
        for (kind, numbers, text) in edits {
            let result = project.change("an edit", None, |project| edit(project, kind, numbers, &text));
            prop_assert!(result.is_ok() || states.last() == Some(&bytes(&project)));
            prop_assert!(!result.as_ref().is_err_and(|why| why.contains("as it is written")), "{result:?}");
            states.push(bytes(&project));
        }
        states.dedup();
        project.save().unwrap();
        for state in states.iter().rev().skip(1) {
            project.undo();
            prop_assert!(bytes(&project) == *state);
        }
        project.save().unwrap();
        prop_assert!(bytes(&Project::open(&quest, &GAME).unwrap()) == states[0]);
        while project.redo().is_some() {}
        prop_assert!(Some(&bytes(&project)) == states.last());
    }
}
