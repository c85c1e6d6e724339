//! The keys that the answer to an `ask` is picked from, with a gamepad or a pointer.

use crate::input::wrapped;
use glam::IVec2;
use std::ops::Range;

const LETTERS_IN_A_ROW: usize = 13;
const LAST_ROW: [BoardKey; 3] = [BoardKey::Space, BoardKey::Erase, BoardKey::Done];

/// One key of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKey {
    /// Adds a letter.
    Letter(char),
    /// Adds a space.
    Space,
    /// Takes the last letter away.
    Erase,
    /// Gives the answer.
    Done,
}

/// Rows of letters, and under them a row of the other keys. Keys are numbered along the rows, as a panel's choices are.
#[derive(Clone, Copy, Debug)]
pub struct LetterBoard<'a> {
    letters: &'a [char],
}

impl<'a> LetterBoard<'a> {
    pub(crate) fn new(letters: &'a [char]) -> LetterBoard<'a> {
        LetterBoard { letters }
    }

    /// The key that has this number, if there is one.
    pub fn key(self, index: usize) -> Option<BoardKey> {
        match self.letters.get(index) {
            Some(&letter) => Some(BoardKey::Letter(letter)),
            None => LAST_ROW.get(index - self.letters.len()).copied(),
        }
    }

    /// The number of the key that gives the answer, which is the last.
    pub fn done_index(self) -> usize {
        self.letters.len() + LAST_ROW.len() - 1
    }

    /// The numbers of the keys in each row, from the top. The keys of a row share its width equally.
    pub fn rows(self) -> Vec<Range<usize>> {
        let count = self.letters.len();
        let starts = (0..count).step_by(LETTERS_IN_A_ROW);
        let mut rows: Vec<Range<usize>> = starts.map(|start| start..count.min(start + LETTERS_IN_A_ROW)).collect();
        rows.push(count..count + LAST_ROW.len());
        rows
    }

    /// The key that is one step from another. The board wraps round on every side.
    pub(crate) fn neighbour(self, index: usize, step: IVec2) -> usize {
        let rows = self.rows();
        let row_number = rows.iter().position(|row| row.contains(&index)).unwrap_or(0);
        let from = &rows[row_number];
        let to = &rows[wrapped(row_number, step.y, rows.len())];
        let column = wrapped(index - from.start, step.x, from.len());
        // This is the key that lies under the middle of that column.
        to.start + (2 * column + 1) * to.len() / (2 * from.len())
    }
}
