//! Undo and redo, as differences between a file's bytes before and after.

use super::Bytes;
use std::collections::BTreeSet;

/// Some bytes at an offset of the file as it was, and what took their place.
struct Hunk {
    at: usize,
    old: Vec<u8>,
    new: Vec<u8>,
}

pub(super) struct Change {
    pub path: String,
    /// Whether there was such a file, before and after.
    exists: [bool; 2],
    hunks: Vec<Hunk>,
}

fn hunk(at: usize, old: &[u8], new: &[u8]) -> Hunk {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    Hunk { at: at + head, old: old[head..old.len() - tail].to_vec(), new: new[head..new.len() - tail].to_vec() }
}

impl Change {
    /// Line by line where the lines are as many, so that a stroke down a large map costs little to keep.
    pub(super) fn new(path: &str, before: &Bytes, after: &Bytes) -> Change {
        let [old, new] = [before, after].map(|bytes| bytes.as_deref().unwrap_or_default());
        let [old_lines, new_lines] = [old, new].map(|bytes| bytes.split_inclusive(|&b| b == b'\n').collect::<Vec<_>>());
        let (mut hunks, mut at) = (Vec::new(), 0);
        if old_lines.len() == new_lines.len() {
            for (old, new) in old_lines.into_iter().zip(new_lines) {
                hunks.extend((old != new).then(|| hunk(at, old, new)));
                at += old.len();
            }
        } else {
            hunks.push(hunk(0, old, new));
        }
        Change { path: path.to_owned(), exists: [before.is_some(), after.is_some()], hunks }
    }

    pub(super) fn apply(&self, bytes: &Bytes, forwards: bool) -> Bytes {
        let (mut rest, mut result, mut done) = (bytes.as_deref().unwrap_or_default(), Vec::new(), 0);
        for hunk in &self.hunks {
            let (out, into) = if forwards { (&hunk.old, &hunk.new) } else { (&hunk.new, &hunk.old) };
            result.extend_from_slice(&rest[..hunk.at - done]);
            result.extend_from_slice(into);
            (rest, done) = (&rest[hunk.at - done + out.len()..], hunk.at + hunk.old.len());
        }
        result.extend_from_slice(rest);
        self.exists[usize::from(forwards)].then(|| result.into())
    }
}

pub(super) struct Step {
    pub label: String,
    pub changes: Vec<Change>,
    /// It takes in another program's version of a file. With this step undone, saving would revert that.
    pub takes_theirs: bool,
}

#[derive(Default)]
pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// Steps with this key join the last one, as the letters typed into one field do.
    pub open: Option<u64>,
}

impl History {
    pub(super) fn push(&mut self, step: Step, key: Option<u64>) {
        self.undone.clear();
        let joins = std::mem::replace(&mut self.open, key) == key && key.is_some();
        match self.done.last_mut().filter(|_| joins) {
            Some(last) => last.changes.extend(step.changes),
            None => self.done.push(step),
        }
    }

    /// Drops the steps that no longer fit, now that another program has changed the file at `path`.
    pub(super) fn forget(&mut self, path: &str) {
        let count = self.done.len();
        drop_steps_touching(&mut self.done, path);
        drop_steps_touching(&mut self.undone, path);
        if self.done.len() != count {
            self.open = None;
        }
    }
}

/// A step is dropped whole, so the steps below it that touch any of its files must go too.
fn drop_steps_touching(stack: &mut Vec<Step>, path: &str) {
    let mut stale = BTreeSet::from([path.to_owned()]);
    let mut kept = Vec::new();
    while let Some(step) = stack.pop() {
        if step.changes.iter().any(|change| stale.contains(&change.path)) {
            stale.extend(step.changes.into_iter().map(|change| change.path));
        } else {
            kept.push(step);
        }
    }
    stack.extend(kept.into_iter().rev());
}
