//! How large a quest can be, so that a stranger's cannot hang the checker or fill the memory.

pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;
pub(crate) const MAX_QUEST_BYTES: usize = 256 << 20;
/// This and `MAX_KDL_LINES` are for all the `.kdl` files together.
const MAX_KDL_BYTES: usize = 2 << 20;
const MAX_KDL_LINES: usize = 100_000;
/// The most named things of one kind, at the top of the quest or inside one line.
pub(crate) const MAX_NAMES: usize = 5000;
pub(crate) const MAX_SCENES: usize = 1000;
pub(crate) const MAX_USE_LINES: usize = 200;
pub(crate) const MAX_WORLD_FILES: usize = 100;
pub(crate) const MAX_FILES: usize = 10_000;
/// The most lines, values and terms of expressions, counted again wherever they are inherited or named.
pub(crate) const MAX_WORK: usize = 1_000_000;
/// The most tiles, over every layer of every scene.
pub(crate) const MAX_TILES: usize = 32 << 20;
/// The most work of indexing the solid shapes of all the scenes, in the units of `ShapeIndex::cost`.
pub(crate) const MAX_SHAPE_COST: usize = 30_000_000;
/// The most errors that are reported, and the most warnings.
pub(crate) const MAX_DIAGNOSTICS: usize = 500;

/// A way in which a quest's files are too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitError {
    /// There are too many files, or too many bytes in them.
    #[error("a quest can have at most {MAX_FILES} files and folders, of {} MB in all", MAX_QUEST_BYTES >> 20)]
    Files,
    /// There is too much text in the quest language.
    #[error("a quest's .kdl files can hold at most {} MB and {MAX_KDL_LINES} lines in all", MAX_KDL_BYTES >> 20)]
    Kdl,
}

/// A running total of the size of some `.kdl` files.
#[derive(Default)]
pub(crate) struct KdlSize {
    bytes: usize,
    lines: usize,
}

impl KdlSize {
    /// Counts a file, and fails if the total is then too large.
    pub(crate) fn add(&mut self, text: &[u8]) -> Result<(), LimitError> {
        self.bytes += text.len();
        self.lines += text.iter().filter(|byte| matches!(byte, b'\n' | b';')).count();
        if self.bytes > MAX_KDL_BYTES || self.lines > MAX_KDL_LINES {
            return Err(LimitError::Kdl);
        }
        Ok(())
    }
}
