//! What can be wrong with a grid of numbers.

use crate::formats::span::Span;
use crate::model::{MAX_SIDE, MAX_TILES, MapError};
use glam::IVec2;

/// A reason why a text is no grid, or could be more than one. The strings are quoted from the text.
#[derive(Debug, thiserror::Error)]
pub(super) enum GridFault {
    #[error("this is too large for a grid: a map can be at most {MAX_SIDE} tiles each way")]
    FileTooLarge,
    #[error("a map can be at most {MAX_SIDE} tiles each way")]
    SideTooLong,
    #[error("a map can have at most {MAX_TILES} tiles in all")]
    TooManyTiles,
    #[error("there are no tile numbers in this map: it has no rows")]
    NoRows,
    #[error("an empty cell is not a tile number; write a whole number")]
    EmptyCell,
    #[error("`{0}` is too large for a tile")]
    NumberTooLarge(String),
    #[error("`{0}` is not a tile number; write a whole number")]
    NotANumber(String),
    #[error("row {row_number} has {width} tiles where other rows have {usual_width}")]
    UnevenRow { row_number: usize, width: usize, usual_width: usize },
    #[error("the header says `{stated}`, but there are {} rows of {} tiles; mend one", .size.y, .size.x)]
    WrongStatedSize { stated: String, size: IVec2 },
    #[error("{0}, or if this is a row, give it all its tiles")]
    OrShortRow(Box<GridFault>),
    #[error("this line lies between rows, and is no row; make it a comment with #, or keep one map to a file")]
    LineBetweenRows,
    #[error("the tiles are on one line, and either of these could be the width; give each row a line")]
    EitherCouldBeWidth,
    #[error(
        "these {0} tiles on one line make no square, so their width is unclear; \
         give each row a line, or write `width={0}`, or another width, above"
    )]
    UnclearWidth(usize),
    #[error("this could be the map's size or its first row; remove it, or write `width={0}` above it if it is a row")]
    SizeOrFirstRow(i32),
    #[error("this row is parted by `;` and in another way too; write whole numbers, a row to a line")]
    MixedSeparators,
    #[error("this row has an empty cell between its tabs; write a whole number, or -1 for no tile")]
    EmptyCellBetweenTabs,
    #[error("a second grid seems to begin here; keep one to a file, or remove the comment above")]
    SecondGridAfterComment,
    #[error("`#` begins a comment, but this line is just as wide as a row; write its walls as numbers")]
    CommentLikeRow,
    #[error("this bracket is never closed")]
    UnclosedBracket,
    #[error("the row that ends here is not all tile numbers")]
    BadRowBeforeArray,
    #[error("a second grid begins here, so which is meant is unclear; keep one to a file")]
    SecondArray,
    #[error("this row lies outside the brackets that hold the others")]
    RowOutsideBrackets,
    #[error("layers in the format `{0}` are not read; use `dec`")]
    UnknownLayerFormat(String),
    #[error("this layer has no rows after `data=`")]
    EmptyLayer,
    #[error("this layer has {} rows of {}, and the first {} of {}", .size.y, .size.x, .first_size.y, .first_size.x)]
    UnevenLayer { size: IVec2, first_size: IVec2 },
    #[error("this map has no `[layer]`, and so no tiles")]
    NoLayers,
}

impl GridFault {
    /// The error of this fault at a place in `text`.
    pub(super) fn at(self, text: &str, span: Span) -> MapError {
        MapError::new(text, span, self)
    }
}
