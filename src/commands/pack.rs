//! `pack`.

use super::files::write_result;
use crate::answer::Answer;
use crate::error::CommandError;
use crate::output::{self, OutputKind};
use crate::quests;
use std::path::Path;

pub(super) fn pack(path: &Path, output: &Path) -> Result<Answer, CommandError> {
    output::check(output, OutputKind::Pack, Some(path))?;
    let quest = quests::load_for_sharing(Some(path))?;
    write_result(output, &quest.source().only_what_is_used().to_pack())
}
