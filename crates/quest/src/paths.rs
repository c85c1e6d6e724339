//! What a file's path within a quest says about the file.

/// The folder that borrowed files seem to be in.
pub const BORROWED: &str = "(built in)/";
/// The folder that the program's libraries seem to be in.
pub const LENT_LIBRARIES: &str = "(built in)/libraries/";
/// The folder of a quest's translations, and of the fonts that go with them.
pub const TEXT_FOLDER: &str = "text/";
pub(crate) const TRANSLATION_EXTENSIONS: [&str; 1] = ["po"];

/// The extensions of the pictures that can be sprites. Of namesakes, the one with the earlier extension is used.
pub(crate) const SPRITE_EXTENSIONS: [&str; 8] = ["svg", "aseprite", "ase", "png", "gif", "jpg", "jpeg", "bmp"];
pub(crate) const SOUND_EXTENSIONS: [&str; 3] = ["wav", "ogg", "mp3"];
pub(crate) const FONT_EXTENSIONS: [&str; 2] = ["ttf", "otf"];
const BITMAP_EXTENSIONS: [&str; 7] = ["aseprite", "ase", "png", "jpg", "jpeg", "gif", "bmp"];
/// Kinds of picture that a maker may well bring, and that are not read.
pub(crate) const FOREIGN_PICTURE_EXTENSIONS: [&str; 14] =
    ["webp", "avif", "heic", "jxl", "tga", "tif", "tiff", "dds", "ico", "psd", "xcf", "kra", "svgz", "pdf"];
/// The same for sounds and fonts.
const FOREIGN_SOUND_EXTENSIONS: [&str; 15] =
    ["flac", "opus", "oga", "m4a", "mp4", "aac", "aif", "aiff", "wma", "webm", "mid", "midi", "mod", "xm", "it"];
const FOREIGN_FONT_EXTENSIONS: [&str; 4] = ["woff", "woff2", "ttc", "fon"];
/// Files with these extensions are read from a folder whether or not anything names them, so they may be mere notes.
pub(crate) const NOTE_EXTENSIONS: [&str; 3] = ["svg", "txt", "csv"];

/// What a file that can be brought into a quest is, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An SVG picture.
    Drawing,
    /// A picture of pixels.
    Bitmap,
    /// A sound effect or a tune.
    Sound,
    /// A font.
    Font,
    /// A map, or a world of maps.
    Map,
}

impl FileKind {
    /// The kind of the file at a path, if it is of any.
    pub fn of(path: &str) -> Option<FileKind> {
        if has_extension(path, &BITMAP_EXTENSIONS) {
            Some(FileKind::Bitmap)
        } else if has_extension(path, &SPRITE_EXTENSIONS) {
            Some(FileKind::Drawing)
        } else if has_extension(path, &SOUND_EXTENSIONS) {
            Some(FileKind::Sound)
        } else if has_extension(path, &FONT_EXTENSIONS) {
            Some(FileKind::Font)
        } else if wickmoor_tilemap::map_extensions().any(|extension| has_extension(path, &[extension])) {
            Some(FileKind::Map)
        } else {
            None
        }
    }
}

/// What follows the last dot, or nothing if there is no dot.
pub(crate) fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Whether the path has one of these extensions, in either case.
pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let own = extension(path);
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Whether the file is written in the quest language.
pub(crate) fn is_kdl(path: &str) -> bool {
    has_extension(path, &["kdl"])
}

/// Whether the file is in one of the program's libraries.
pub fn is_lent(path: &str) -> bool {
    path.starts_with(LENT_LIBRARIES)
}

/// Whether `borrow=#true` brought the file in.
pub(crate) fn is_borrowed_art(path: &str) -> bool {
    path.contains(BORROWED) && !is_lent(path)
}

/// Whether the file is not text.
pub(crate) fn is_binary(path: &str) -> bool {
    has_extension(path, &BITMAP_EXTENSIONS)
        || has_extension(path, &SOUND_EXTENSIONS)
        || has_extension(path, &FONT_EXTENSIONS)
        || has_extension(path, &FOREIGN_PICTURE_EXTENSIONS)
        || has_extension(path, &FOREIGN_SOUND_EXTENSIONS)
        || has_extension(path, &FOREIGN_FONT_EXTENSIONS)
}

/// Whether the file is a picture, a sound or a font, whose contents the rules do not need.
pub(crate) fn is_art(path: &str) -> bool {
    is_binary(path) || may_be_sprite(path)
}

/// Whether the file is a picture under some folder called `art`, which may be the quest's or a library's.
pub(crate) fn may_be_sprite(path: &str) -> bool {
    (path.starts_with("art/") || path.contains("/art/")) && has_extension(path, &SPRITE_EXTENSIONS)
}

/// The plainest name of the sprite that the file is, if it is one: `art/trees/oak.svg` is `oak`.
pub(crate) fn sprite_name(path: &str) -> Option<&str> {
    let file_name = path.strip_prefix("art/")?.rsplit('/').next()?;
    let (name, _) = file_name.rsplit_once('.')?;
    has_extension(path, &SPRITE_EXTENSIONS).then_some(name)
}

/// The names of a picture: with more and more of its folders, and then the same with its extension.
pub(crate) fn picture_names(path: &str) -> impl Iterator<Item = &str> {
    let without_extension = path.rsplit_once('.').map_or(path, |(rest, _)| rest);
    [without_extension, path]
        .into_iter()
        .flat_map(|whole| whole.rmatch_indices('/').map(|(slash, _)| &whole[slash + 1..]))
}

/// Whether a text has the shape of a language's code, such as `fr`, `pt_BR`, `zh-Hant` or `sr@latin`.
pub fn is_language_code(text: &str) -> bool {
    const MAX_LETTERS: usize = 35;
    let mut parts = text.split(['-', '_', '@']);
    let has_language =
        parts.next().is_some_and(|part| part.len() >= 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let is_variant = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.len() <= MAX_LETTERS && has_language && parts.all(is_variant)
}

/// The code of the language that a file is for, if it is `text/CODE` with one of these extensions.
pub(crate) fn language_of_file<'a>(path: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (code, _) = path.strip_prefix(TEXT_FOLDER)?.rsplit_once('.')?;
    (has_extension(path, extensions) && is_language_code(code)).then_some(code)
}

/// Whether the file is a PO file in the folder of translations, even if it is not named after a language.
pub(crate) fn is_translation(path: &str) -> bool {
    path.starts_with(TEXT_FOLDER) && has_extension(path, &TRANSLATION_EXTENSIONS)
}
