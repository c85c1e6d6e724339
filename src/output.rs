//! What a command may write over: only an earlier result of its own kind, and never a source.

use std::io::Read;
use std::path::{Path, PathBuf};
use wickmoor_quest::{Source, read_file};
use wickmoor_tilemap::{MapFile, decode_text};

/// Enough of a file to tell its kind.
const BEGINNING_BYTES: u64 = 64 << 10;

/// The kinds of file that commands write.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Pack,
    Picture,
    Recording,
    Report,
    Sound,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OutputError {
    #[error("{0}: this is a folder; name a file")]
    Folder(PathBuf),
    #[error("{0}: this is not {name}, so it is left alone; name another file", name = .1.name())]
    OtherKind(PathBuf, Kind),
    #[error("{0}: this is a source of {1}, so it is left alone; name another file")]
    Source(PathBuf, PathBuf),
    #[error("{0}: this cannot be read, so it is left alone: {1}")]
    Unreadable(PathBuf, std::io::Error),
}

impl From<OutputError> for String {
    fn from(error: OutputError) -> String {
        error.to_string()
    }
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Pack => "a pack",
            Kind::Picture => "a PNG picture",
            Kind::Recording => "a recording",
            Kind::Report => "a playtest's report",
            Kind::Sound => "a WAV file",
        }
    }

    fn is_kind_of(self, beginning: &[u8]) -> bool {
        match self {
            Kind::Pack => beginning.starts_with(b"WICKPACK"),
            Kind::Picture => beginning.starts_with(b"\x89PNG"),
            Kind::Recording => beginning.starts_with(b"WICKPLAY"),
            Kind::Report => wickmoor_playtest::is_report(beginning),
            Kind::Sound => beginning.starts_with(b"RIFF") && beginning.get(8..12) == Some(b"WAVE"),
        }
    }
}

/// Call before any work is done. `input` is the quest or the map that the command reads.
pub(crate) fn check(output: &Path, kind: Kind, input: Option<&Path>) -> Result<(), OutputError> {
    if output.is_dir() {
        return Err(OutputError::Folder(output.to_owned()));
    }
    if !output.is_file() {
        return Ok(());
    }
    let unreadable = |error| OutputError::Unreadable(output.to_owned(), error);
    let mut beginning = Vec::new();
    let file = std::fs::File::open(output).map_err(unreadable)?;
    file.take(BEGINNING_BYTES).read_to_end(&mut beginning).map_err(unreadable)?;
    if !beginning.is_empty() && !kind.is_kind_of(&beginning) {
        return Err(OutputError::OtherKind(output.to_owned(), kind));
    }
    let real = output.canonicalize().map_err(unreadable)?;
    let quests_around = real.ancestors().filter(|folder| has_quest_text(folder));
    for owner in input.into_iter().chain(quests_around) {
        if sources(owner).iter().any(|source| source.canonicalize().is_ok_and(|source| source == real)) {
            return Err(OutputError::Source(output.to_owned(), owner.to_owned()));
        }
    }
    Ok(())
}

fn has_quest_text(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("kdl")))
}

/// The files that a quest's folder, a pack or a map is read from. Its mistakes are for the command to report.
fn sources(input: &Path) -> Vec<PathBuf> {
    if input.is_dir() {
        let Ok(quest) = Source::open(input) else { return Vec::new() };
        return quest.only_what_is_used().paths().map(|path| input.join(path)).collect();
    }
    let mut files = vec![input.to_owned()];
    if let Ok(bytes) = read_file(input) {
        let _ = MapFile::parse(&input.to_string_lossy(), &decode_text(&bytes), &mut |path| {
            files.push(path.into());
            read_file(Path::new(path))
        });
    }
    files
}
