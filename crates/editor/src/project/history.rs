//! Undo and redo, kept as the differences between each file's bytes before and after a step.

use std::collections::BTreeSet;
use std::sync::Arc;

/// A file's bytes, or `None` where there is no such file.
pub(super) type Contents = Option<Arc<[u8]>>;

/// Which way a step is replayed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

/// A run of bytes that was replaced.
struct Hunk {
    /// Where it starts in the file as it was before.
    offset: usize,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Hunk {
    /// The difference between two texts that start at `offset`, less the start and the end that they share.
    fn between(offset: usize, old: &[u8], new: &[u8]) -> Hunk {
        let shared_start = count_shared(old.iter(), new.iter());
        let old = &old[shared_start..];
        let new = &new[shared_start..];
        let shared_end = count_shared(old.iter().rev(), new.iter().rev());
        Hunk {
            offset: offset + shared_start,
            old: old[..old.len() - shared_end].to_vec(),
            new: new[..new.len() - shared_end].to_vec(),
        }
    }
}

fn count_shared<'a>(old: impl Iterator<Item = &'a u8>, new: impl Iterator<Item = &'a u8>) -> usize {
    old.zip(new).take_while(|(old_byte, new_byte)| old_byte == new_byte).count()
}

/// The bytes of a file, of which a missing one has none.
pub(super) fn bytes_or_empty(contents: &Contents) -> &[u8] {
    contents.as_deref().unwrap_or(&[])
}

fn split_lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// What one step did to one file.
pub(super) struct FileChange {
    pub path: String,
    existed_before: bool,
    exists_after: bool,
    hunks: Vec<Hunk>,
}

impl FileChange {
    /// Compares line by line if there are as many lines as before, so that a stroke down a large map is cheap to keep.
    pub(super) fn between(path: &str, before: &Contents, after: &Contents) -> FileChange {
        let old_lines = split_lines(bytes_or_empty(before));
        let new_lines = split_lines(bytes_or_empty(after));
        let mut hunks = Vec::new();
        if old_lines.len() == new_lines.len() {
            let mut offset = 0;
            for (old_line, new_line) in old_lines.into_iter().zip(new_lines) {
                if old_line != new_line {
                    hunks.push(Hunk::between(offset, old_line, new_line));
                }
                offset += old_line.len();
            }
        } else {
            hunks.push(Hunk::between(0, bytes_or_empty(before), bytes_or_empty(after)));
        }
        FileChange { path: path.to_owned(), existed_before: before.is_some(), exists_after: after.is_some(), hunks }
    }

    /// The file on the other side of this change.
    pub(super) fn replay(&self, contents: &Contents, direction: Direction) -> Contents {
        let exists = match direction {
            Direction::Undo => self.existed_before,
            Direction::Redo => self.exists_after,
        };
        if !exists {
            return None;
        }
        let mut remaining = bytes_or_empty(contents);
        let mut result = Vec::new();
        let mut end_of_last_hunk = 0;
        for hunk in &self.hunks {
            let (removed, inserted) = match direction {
                Direction::Undo => (&hunk.new, &hunk.old),
                Direction::Redo => (&hunk.old, &hunk.new),
            };
            let unchanged_length = hunk.offset - end_of_last_hunk;
            result.extend_from_slice(&remaining[..unchanged_length]);
            result.extend_from_slice(inserted);
            remaining = &remaining[unchanged_length + removed.len()..];
            end_of_last_hunk = hunk.offset + hunk.old.len();
        }
        result.extend_from_slice(remaining);
        Some(result.into())
    }
}

/// All that one press of Undo takes back.
pub(super) struct Step {
    /// What it did, as in "painting".
    pub label: String,
    pub changes: Vec<FileChange>,
    /// Whether it takes in another program's version of a file. With such a step undone, saving must ask first.
    pub takes_theirs: bool,
}

/// The steps that can be undone and redone, the nearest of each last.
#[derive(Default)]
pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// A step with this key joins the last one, as the letters typed into one field do.
    open_key: Option<u64>,
}

impl History {
    /// Adds a step, which ends any chance to redo.
    pub(super) fn push(&mut self, step: Step, key: Option<u64>) {
        self.undone.clear();
        let continues_last = key.is_some() && key == self.open_key;
        self.open_key = key;
        match self.done.last_mut() {
            Some(last) if continues_last => last.changes.extend(step.changes),
            _ => self.done.push(step),
        }
    }

    /// Makes the next step stand by itself, whatever its key.
    pub(super) fn end_step(&mut self) {
        self.open_key = None;
    }

    /// Drops the steps that cannot be replayed once another program has changed the file at `path`.
    pub(super) fn forget_file(&mut self, path: &str) {
        let count_before = self.done.len();
        drop_steps_touching(&mut self.done, path);
        drop_steps_touching(&mut self.undone, path);
        if self.done.len() != count_before {
            self.end_step();
        }
    }
}

/// A step is dropped whole, so the steps below it that touch any of its files must go too.
fn drop_steps_touching(stack: &mut Vec<Step>, path: &str) {
    let mut stale_paths = BTreeSet::from([path.to_owned()]);
    let mut kept = Vec::new();
    while let Some(step) = stack.pop() {
        if step.changes.iter().any(|change| stale_paths.contains(&change.path)) {
            stale_paths.extend(step.changes.into_iter().map(|change| change.path));
        } else {
            kept.push(step);
        }
    }
    stack.extend(kept.into_iter().rev());
}
