//! Writing a quest into a new folder.

use std::io::Write;
use std::path::{Component, Path};
use wickmoor_quest::vocabulary::Value;
use wickmoor_quest::{BORROWED, Source};

/// Copies `source`, with the folder's name for its title so that it has saves of its own. Nothing is overwritten.
pub fn create(folder: &Path, source: &Source) -> Result<(), String> {
    let shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(shown)) {
        return Err(format!("{}: there is something here already; name a new or an empty folder", folder.display()));
    }
    let paths = || source.paths().filter(|path| !path.contains(BORROWED));
    // A pack may come from a stranger.
    if let Some(path) =
        paths().find(|path| !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))))
    {
        return Err(format!("{}: `{}` would lie outside it", folder.display(), path.escape_debug()));
    }
    let title =
        std::path::absolute(folder).ok().and_then(|whole| Some(whole.file_name()?.to_string_lossy().into_owned()));
    for path in paths() {
        let outline = source.outline(path);
        let titled = outline.each("quest").next().zip(title.clone()).and_then(|(quest, title)| {
            Some(quest.with_values(source.text(path)?, quest.word?.parts.first()?, &[Value::Text(title)]))
        });
        let (file, bytes) =
            (folder.join(path), titled.map_or_else(|| source.read(path), |text| Ok(text.into_bytes()))?);
        let write = || {
            file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::File::create_new(&file)?.write_all(&bytes)
        };
        write().map_err(|e| format!("{}: cannot write this: {e}", file.display()))?;
    }
    Ok(())
}
