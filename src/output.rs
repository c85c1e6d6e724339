//! What a command may write over: only an earlier result of its own kind, and never a source.

use std::io::Read;
use std::path::{Path, PathBuf};
use wickmoor_base::files::{Disk, FileError, Operation};
use wickmoor_base::text::decode_text;
use wickmoor_quest::{Source, paths_near, read_file};
use wickmoor_tilemap::visit_named_files;

/// Enough of a file to tell its kind.
const BEGINNING_BYTES: u64 = 64 << 10;

/// The kinds of file that commands write.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OutputKind {
    Pack,
    Picture,
    Recording,
    Report,
    Sound,
}

/// Why a file may not be written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OutputError {
    #[error("{0}: this is a folder; name a file")]
    Folder(PathBuf),
    #[error("{0}: this is a file; name a folder")]
    NotAFolder(PathBuf),
    #[error("{0}: a pack cannot be changed; open it with `wickmoor edit` to get its folder, and name that")]
    PackAsFolder(PathBuf),
    #[error("{file}: this is not {name}, so it is left alone; name another file", name = kind.name())]
    OtherKind { file: PathBuf, kind: OutputKind },
    #[error("{file}: this is a source of {owner}, so it is left alone; name another file")]
    Source { file: PathBuf, owner: PathBuf },
    #[error("{0}: this exists, so it is left alone; name another file, or add --force to replace it")]
    NotForced(PathBuf),
    #[error("{0}: name a file that ends in .txt, .csv or .tmx")]
    UnknownMapFormat(PathBuf),
    #[error("{0}, so it is left alone")]
    Unreadable(#[from] FileError),
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            OutputKind::Pack => "a pack",
            OutputKind::Picture => "a PNG picture",
            OutputKind::Recording => "a recording",
            OutputKind::Report => "a playtest's report",
            OutputKind::Sound => "a WAV file",
        }
    }

    fn is_kind_of(self, beginning: &[u8]) -> bool {
        match self {
            OutputKind::Pack => Source::is_pack(beginning),
            OutputKind::Picture => beginning.starts_with(b"\x89PNG"),
            OutputKind::Recording => beginning.starts_with(b"WICKPLAY"),
            OutputKind::Report => wickmoor_playtest::is_report(beginning),
            OutputKind::Sound => beginning.starts_with(b"RIFF") && beginning.get(8..12) == Some(b"WAVE"),
        }
    }
}

/// Refuses a file that must not be replaced. Call it before any work is done. `input` is the quest or the map that
/// the command reads.
pub(crate) fn check(file: &Path, kind: OutputKind, input: Option<&Path>) -> Result<(), OutputError> {
    if file.is_dir() {
        return Err(OutputError::Folder(file.to_owned()));
    }
    if !file.is_file() {
        return Ok(());
    }
    let beginning = read_beginning(file).map_err(|error| FileError::new(file, Operation::Read, error))?;
    if !beginning.is_empty() && !kind.is_kind_of(&beginning) {
        return Err(OutputError::OtherKind { file: file.to_owned(), kind });
    }
    let real_path = file.canonicalize().map_err(|error| FileError::new(file, Operation::Read, error))?;
    let quests_around = real_path.ancestors().filter(|folder| has_quest_text(folder));
    for owner in input.into_iter().chain(quests_around) {
        if sources_of(owner).iter().any(|source| source.canonicalize().is_ok_and(|source| source == real_path)) {
            return Err(OutputError::Source { file: file.to_owned(), owner: owner.to_owned() });
        }
    }
    Ok(())
}

/// Whether there is a file there, of that kind. One that cannot be read is of no kind.
pub(crate) fn is_of_kind(file: &Path, kind: OutputKind) -> bool {
    file.is_file() && read_beginning(file).is_ok_and(|beginning| kind.is_kind_of(&beginning))
}

fn read_beginning(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut beginning = Vec::new();
    std::fs::File::open(file)?.take(BEGINNING_BYTES).read_to_end(&mut beginning)?;
    Ok(beginning)
}

fn has_quest_text(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    entries.flatten().any(|entry| entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("kdl")))
}

/// The files that a quest's folder, a pack or a map is read from. Its mistakes are for the command to report.
fn sources_of(input: &Path) -> Vec<PathBuf> {
    if input.is_dir() {
        let Ok(quest) = Source::open(&Disk, input) else { return Vec::new() };
        return quest.only_what_is_used().paths().map(|path| input.join(path)).collect();
    }
    let mut files = vec![input.to_owned()];
    let Ok(bytes) = read_file(&Disk, input) else { return files };
    let text = decode_text(&bytes);
    let path = input.to_string_lossy();
    let near = paths_near(&Disk, Path::new(""), &path);
    let near: Vec<&str> = near.iter().map(String::as_str).collect();
    visit_named_files(&path, &text, &near, None, |named| {
        files.push(PathBuf::from(named));
        read_file(&Disk, Path::new(named))
    });
    files
}
