//! Reading a grid, with whichever reader suits its text.

use super::ambiguity::find_ambiguity;
use super::error::GridFault;
use super::number_grid::NumberGrid;
use super::words::blank_comments;
use super::{arrays, flare, rows};
use crate::model::MapError;

// The place of every number is kept, which for a large file of nothing but digits would take gigabytes.
const MAX_BYTES: usize = 32 << 20;
const MAX_BYTES_WITHOUT_SPACES: usize = 14 << 20;
const MAX_LINES: usize = 200_000;

/// Reads a grid, and notes in it any sign that it could have been meant in another way.
pub(super) fn read(text_with_comments: &str) -> Result<NumberGrid, MapError> {
    let text = &blank_comments(text_with_comments);
    if is_too_large(text) {
        return Err(GridFault::FileTooLarge.at(text, 0..0));
    }
    let mut grid = if flare::recognises(text) {
        flare::read(text)?
    } else if let Some(array) = arrays::find_only_array(text)? {
        arrays::read(text, array)?
    } else {
        rows::read(text)?
    };
    if grid.ambiguity.is_none() {
        grid.ambiguity = find_ambiguity(text_with_comments, text, &grid);
    }
    Ok(grid)
}

/// Reads a grid, and refuses it if it could have been meant in another way.
pub(super) fn read_unambiguous(text: &str) -> Result<NumberGrid, MapError> {
    let grid = read(text)?;
    match grid.ambiguity {
        Some(ambiguity) => Err(ambiguity),
        None => Ok(grid),
    }
}

fn is_too_large(text: &str) -> bool {
    text.len() > MAX_BYTES
        || text.lines().nth(MAX_LINES).is_some()
        || text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t')).count() > MAX_BYTES_WITHOUT_SPACES
}
