//! Properties of the history: any edits, undone, restore the bytes, and never undo another program's work.

use crate::fixtures::{GLADE, MONSTERS, QuestOnDisk, STARTER, starter_text};
use crate::other_programs::append;
use glam::{IVec2, ivec2};
use proptest::prelude::{Just, ProptestConfig, Strategy, any};
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proptest::{collection, prop_assert, prop_oneof, proptest};
use std::collections::BTreeMap;
use std::error::Error;
use wickmoor_analysis::Item;
use wickmoor_editor::{ConflictChoice, EditError, Project};
use wickmoor_syntax::Value;
use wickmoor_tilemap::{Grid, MapData, MapEdit};

/// Files that both the editor and another program write. The last two are not there at first.
const SHARED_FILES: &[&str] = &["hero.kdl", MONSTERS, "notes/todo.txt", "art/dot.svg"];
const NOTES: &[&str] = &["notes/0.txt", "notes/1.txt"];

/// A way in which another program may have saved a text file.
#[derive(Clone, Copy, Debug)]
enum FileStyle {
    Plain,
    Utf16,
    MixedLineEndings,
    StrayByteAndNoLastLineEnding,
}

impl FileStyle {
    const ALL: &[FileStyle] =
        &[FileStyle::Plain, FileStyle::Utf16, FileStyle::MixedLineEndings, FileStyle::StrayByteAndNoLastLineEnding];

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            FileStyle::Plain => text.into(),
            FileStyle::Utf16 => {
                format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            FileStyle::MixedLineEndings => text.replace("\n\n", "\r\r\n\n").into(),
            FileStyle::StrayByteAndNoLastLineEnding => [b"// caf\xe9\r", text.trim_end().as_bytes()].concat(),
        }
    }
}

/// An edit in the editor. Each `Index` picks one of the quest's lines, or one of a line's parts.
#[derive(Clone, Debug)]
enum Edit {
    /// Paints stripes of a tile, and perhaps resizes the map.
    Paint {
        tile: i32,
        stripe: i32,
        new_size: Option<IVec2>,
    },
    SetValue {
        line: Index,
        part: Index,
        text: String,
    },
    Insert {
        parent: Index,
        index: usize,
    },
    Remove {
        line: Index,
    },
    Move {
        line: Index,
        parent: Index,
        index: usize,
    },
    WriteNote {
        path: &'static str,
        text: String,
    },
    DeleteNote {
        path: &'static str,
    },
    /// Removes a line, and then fails.
    FailHalfDone {
        line: Index,
    },
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let pick = any::<Index>;
    let size = proptest::option::of((1..=30, 1..=30).prop_map(|(width, height)| ivec2(width, height)));
    prop_oneof![
        2 => (-1..12, 0..11, size).prop_map(|(tile, stripe, new_size)| Edit::Paint { tile, stripe, new_size }),
        1 => (pick(), pick(), ".{0,8}").prop_map(|(line, part, text)| Edit::SetValue { line, part, text }),
        1 => (pick(), 0..4_usize).prop_map(|(parent, index)| Edit::Insert { parent, index }),
        1 => pick().prop_map(|line| Edit::Remove { line }),
        1 => (pick(), pick(), 0..3_usize).prop_map(|(line, parent, index)| Edit::Move { line, parent, index }),
        1 => (select(NOTES), ".{0,8}").prop_map(|(path, text)| Edit::WriteNote { path, text }),
        1 => select(NOTES).prop_map(|path| Edit::DeleteNote { path }),
        1 => pick().prop_map(|line| Edit::FailHalfDone { line }),
    ]
}

fn apply_edit(project: &mut Project, edit: &Edit) -> Result<(), Box<dyn Error>> {
    let files: Vec<Item> = project.paths().map(|path| Item::of_file(project.source(), path)).collect();
    let lines: Vec<&Item> = files.iter().flat_map(Item::descendants).filter(|line| line.word.is_some()).collect();
    match edit {
        Edit::Paint { tile, stripe, new_size } => paint_stripes(project, *tile, *stripe, *new_size)?,
        Edit::SetValue { line, part, text } => {
            let line = line.get(&lines);
            let parts = line.word.unwrap().parts;
            if !parts.is_empty() {
                project.set_values(&line.address, part.get(parts).name, &[Value::Text(text.clone())])?;
            }
        }
        Edit::Insert { parent, index } => {
            project.insert_lines(&parent.get(&lines).address, *index, "state \"new\" {\n    done\n}")?;
        }
        Edit::Remove { line } => project.remove_line(&line.get(&lines).address)?,
        Edit::Move { line, parent, index } => {
            project.move_line(&line.get(&lines).address, &parent.get(&lines).address, *index)?;
        }
        Edit::WriteNote { path, text } => project.write(path, text)?,
        Edit::DeleteNote { path } => project.delete(path),
        Edit::FailHalfDone { line } => {
            project.remove_line(&line.get(&lines).address)?;
            return Err(EditError::LineGone.into());
        }
    }
    Ok(())
}

fn paint_stripes(project: &mut Project, tile: i32, stripe: i32, new_size: Option<IVec2>) -> Result<(), Box<dyn Error>> {
    let map = MapData::read_alone(GLADE, project.text(GLADE))?;
    let old = &map.layers[0].tiles;
    let painted = Grid::from_fn(new_size.unwrap_or(old.size()), |cell| {
        let is_on_stripe = (cell.x * 7 + cell.y) % 11 == stripe;
        if is_on_stripe { tile } else { old.get(cell).unwrap_or(tile) }
    });
    let text = map.edit(project.text(GLADE), &MapEdit::SetTiles { layers: &[painted], object_shift: IVec2::ZERO })?;
    Ok(project.write(GLADE, &text)?)
}

/// Every file's bytes, by its path.
fn snapshot(project: &Project) -> BTreeMap<String, Vec<u8>> {
    project.paths().map(|path| (path.to_owned(), project.bytes(path).unwrap().to_vec())).collect()
}

/// Something that the editor or another program does.
#[derive(Clone, Debug)]
enum Action {
    AppendHere([&'static str; 2]),
    PrependOutside(&'static str),
    EmptyOutside(&'static str),
    Rescan,
    Undo,
    Redo,
    Save,
}

fn any_action() -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => [select(SHARED_FILES), select(SHARED_FILES)].prop_map(Action::AppendHere),
        2 => select(SHARED_FILES).prop_map(Action::PrependOutside),
        1 => select(SHARED_FILES).prop_map(Action::EmptyOutside),
        1 => Just(Action::Rescan),
        2 => Just(Action::Undo),
        1 => Just(Action::Redo),
        2 => Just(Action::Save),
    ]
}

/// The last thing that the other program did to a file.
enum TheirWork {
    Prepended(String),
    Emptied,
}

/// A quest that the editor and another program both work on. Every conflict is settled for the other program.
struct SharedQuest {
    quest: QuestOnDisk,
    project: Project,
    their_work: BTreeMap<&'static str, TheirWork>,
}

impl SharedQuest {
    fn act(&mut self, action: Action, serial_number: usize) {
        match action {
            Action::AppendHere(paths) => append(&mut self.project, &paths, &format!("// mine {serial_number};")),
            Action::PrependOutside(path) => {
                let mark = format!("// theirs {serial_number};\n");
                let old = if self.quest.path(path).exists() { self.quest.read(path) } else { String::new() };
                self.quest.write(path, format!("{mark}{old}"));
                self.their_work.insert(path, TheirWork::Prepended(mark));
            }
            Action::EmptyOutside(path) => {
                if self.quest.path(path).exists() {
                    self.quest.write(path, "");
                    self.their_work.insert(path, TheirWork::Emptied);
                }
            }
            Action::Rescan => self.project.rescan().unwrap(),
            Action::Undo => _ = self.project.undo(),
            Action::Redo => _ = self.project.redo(),
            Action::Save => {
                if let Err(error) = self.project.save() {
                    assert!(self.project.conflict().is_some(), "{error}");
                }
            }
        }
        while self.project.conflict().is_some() {
            self.project.resolve_conflict(ConflictChoice::TakeTheirs);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_undone_restore_the_bytes(
        style in select(FileStyle::ALL),
        edits in collection::vec(any_edit(), 1..12),
    ) {
        let quest = QuestOnDisk::starter();
        for path in STARTER.paths() {
            quest.write(path, style.encode(starter_text(path)));
        }
        let mut project = quest.project();
        let mut snapshots = vec![snapshot(&project)];
        for edit in &edits {
            if let Err(error) = project.change("an edit", |project| apply_edit(project, edit)) {
                prop_assert!(snapshots.last() == Some(&snapshot(&project)), "a refused edit left a trace");
                prop_assert!(!matches!(error.downcast_ref(), Some(EditError::WouldBreakSyntax(_))), "{error}");
            }
            snapshots.push(snapshot(&project));
        }
        snapshots.dedup();
        project.save().unwrap();
        for earlier in snapshots.iter().rev().skip(1) {
            project.undo();
            prop_assert!(snapshot(&project) == *earlier);
        }
        project.save().unwrap();
        prop_assert!(snapshot(&quest.project()) == snapshots[0]);
        while project.redo().is_some() {}
        prop_assert!(snapshots.last() == Some(&snapshot(&project)));
    }

    #[test]
    fn no_mix_of_edits_undos_and_saves_loses_what_another_program_wrote(
        actions in collection::vec(any_action(), 1..60),
    ) {
        let quest = QuestOnDisk::starter();
        let mut shared = SharedQuest { project: quest.project(), quest, their_work: BTreeMap::new() };
        for (serial_number, action) in actions.into_iter().enumerate() {
            shared.act(action, serial_number);
            for (path, work) in &shared.their_work {
                let text = shared.quest.read(path);
                match work {
                    TheirWork::Prepended(mark) => prop_assert!(text.starts_with(mark), "{path} lost {mark}"),
                    TheirWork::Emptied => {
                        prop_assert!(!text.contains("theirs"), "their old work came back to {path}");
                        prop_assert!(!text.contains("actor"), "the first text came back to {path}");
                    }
                }
            }
        }
    }
}
