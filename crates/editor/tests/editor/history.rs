//! Any edits, undone, restore the bytes, and never undo another program's.

use crate::window::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;
use wickmoor_editor::Project;
use wickmoor_quest::outline::Address;
use wickmoor_quest::vocabulary::Value;
use wickmoor_tilemap::{Grid, MapFile};

const MAP: &str = "maps/glade.txt";
/// Files that both the editor and another program write. The last two are not there at first.
const SHARED: [&str; 4] = ["hero.kdl", "monsters.kdl", "notes/todo.txt", "art/dot.svg"];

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

    #[test]
    fn no_mix_of_edits_undos_and_saves_loses_what_another_program_wrote(moves in prop::collection::vec((0..12u8, any::<[usize; 2]>()), 1..60)) {
        let (_folder, quest) = copy_of(&STARTER);
        let mut project = Project::open(&quest, &GAME).unwrap();
        // The last that the other program did to each file: the mark that it wrote, or `None` if it emptied the file.
        let mut theirs: BTreeMap<&str, Option<String>> = BTreeMap::new();
        for (n, (kind, [a, b])) in moves.into_iter().enumerate() {
            let path = SHARED[a % SHARED.len()];
            let file = quest.join(path);
            match kind {
                0..=2 => {
                    let paths = [path, SHARED[b % SHARED.len()]];
                    project.change("typing", None, |project| {
                        paths.iter().try_for_each(|path| project.write(path, &format!("{}// mine {n};\n", project.text(path))))
                    }).unwrap();
                }
                3 | 4 => {
                    let mark = format!("// theirs {n};\n");
                    fs::create_dir_all(file.parent().unwrap()).unwrap();
                    fs::write(&file, mark.clone() + &fs::read_to_string(&file).unwrap_or_default()).unwrap();
                    theirs.insert(path, Some(mark));
                }
                5 if file.exists() => {
                    fs::write(&file, "").unwrap();
                    theirs.insert(path, None);
                }
                6 => project.rescan().unwrap(),
                7 | 8 => _ = project.undo(),
                9 => _ = project.redo(),
                _ => _ = project.save(),
            }
            while project.conflict().is_some() {
                project.resolve(false);
            }
            for (path, mark) in &theirs {
                let text = fs::read_to_string(quest.join(path)).unwrap();
                match mark {
                    Some(mark) => prop_assert!(text.starts_with(mark), "{path} lost {mark}"),
                    None => prop_assert!(!text.contains("theirs") && !text.contains("actor"), "{path} came back"),
                }
            }
        }
    }
}
