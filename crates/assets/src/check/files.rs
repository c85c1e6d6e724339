//! Checks that every picture, sound and font of a quest can be decoded.

use super::cache::check_once;
use crate::font::is_usable_font;
use crate::picture::{PictureError, animated_poses};
use crate::sound::decode_file;
use std::collections::BTreeSet;
use std::thread;
use wickmoor_quest::tables::{Asset, MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Sprite, Tables};
use wickmoor_quest::{BORROWED, Code, Diagnostic, Location, Quest, Report, Severity};

const DAMAGED_PICTURE: Code = Code::new("damaged-picture");
const DAMAGED_SOUND: Code = Code::new("damaged-sound");
const DAMAGED_FONT: Code = Code::new("damaged-font");

/// As large as a main thread's stack, since the SVG parser recurses on nested groups.
const WORKER_STACK_BYTES: usize = 8 << 20;

/// A sprite whose file cannot be drawn.
struct DamagedSprite<'a> {
    sprite: &'a Sprite,
    error: PictureError,
}

/// Reports each of the quest's own pictures that cannot be drawn.
pub(super) fn check_pictures(quest: &Quest, report: &mut Report) {
    let mut own_sprites: Vec<&Sprite> =
        quest.tables().sprites.iter().filter(|sprite| !sprite.file.path.contains(BORROWED)).collect();
    // The cells of one tileset come together, so that it is decoded once for them all.
    own_sprites.sort_by_key(|sprite| &sprite.file.path);
    let mut reported = BTreeSet::new();
    let mut damaged = find_damaged_on_two_threads(&own_sprites);
    // A file is reported once, and as an error if any of its sprites is needed.
    damaged.sort_by_key(|damaged| (&damaged.sprite.file.path, damaged.sprite.may_be_spare()));
    for DamagedSprite { sprite, error } in damaged {
        let severity = if sprite.may_be_spare() { Severity::Warning } else { Severity::Error };
        // A pack's preview may be far too large to be a sprite, and nothing is wrong with that.
        let is_large_spare = severity == Severity::Warning && error.is_limit();
        let is_known_to_compiler = matches!(error, PictureError::MalformedSvg(_));
        if is_large_spare || is_known_to_compiler {
            continue;
        }
        let mut message = error.to_string();
        let mut location = Location::whole_file(&sprite.file.path);
        if error.is_in_declaration()
            && let Some(&span) = quest.tables().sprite_declarations.get(&sprite.name)
        {
            message = format!("the sprite `{}` cannot be cut from `{}`: {message}", sprite.name, sprite.file.path);
            location = quest.source().locate(span);
        }
        let diagnostic = Diagnostic::new(severity, DAMAGED_PICTURE, location, &message);
        // Many sprites may be cut from one damaged file.
        if reported.insert((&sprite.file.path, message)) {
            report.add(diagnostic);
        }
    }
}

/// Decoding pictures is most of the work of checking a quest, so a second thread takes half of them.
fn find_damaged_on_two_threads<'a>(sprites: &[&'a Sprite]) -> Vec<DamagedSprite<'a>> {
    let (first_half, second_half) = sprites.split_at(sprites.len() / 2);
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || find_damaged(second_half));
        let mut damaged = find_damaged(first_half);
        match worker.map(thread::ScopedJoinHandle::join) {
            Ok(Ok(found)) => damaged.extend(found),
            // There are no threads here, as in a browser, or the worker failed. Its half is still to be done.
            Ok(Err(_)) | Err(_) => damaged.extend(find_damaged(second_half)),
        }
        damaged
    })
}

fn find_damaged<'a>(sprites: &[&'a Sprite]) -> Vec<DamagedSprite<'a>> {
    let mut damaged = Vec::new();
    for &sprite in sprites {
        if let Err(error) = check_once(&sprite.file, &sprite.sheet, || animated_poses(sprite).map(drop)) {
            damaged.push(DamagedSprite { sprite, error });
        }
    }
    damaged
}

/// Reports each file of a sound or a tune that cannot be played.
pub(super) fn check_sounds(tables: &Tables, report: &mut Report) {
    for file in tables.sounds.iter().filter_map(|sound| sound.file.as_ref()) {
        check_sound_file(file, MAX_SOUND_SECONDS, report);
    }
    for file in tables.music.iter().filter_map(|music| music.file.as_ref()) {
        check_sound_file(file, MAX_TUNE_SECONDS, report);
    }
}

fn check_sound_file(file: &Asset, max_seconds: f32, report: &mut Report) {
    if let Err(error) = check_once(file, &max_seconds, || decode_file(file, max_seconds).map(drop)) {
        report.add(Diagnostic::new(Severity::Error, DAMAGED_SOUND, Location::whole_file(&file.path), error));
    }
}

/// Reports the quest's font, if it names one that cannot be used.
pub(super) fn check_font(tables: &Tables, report: &mut Report) {
    if let Some(file) = &tables.font
        && !is_usable_font(&file.bytes)
    {
        let message = "this font is damaged, or is no TrueType or OpenType font";
        report.add(Diagnostic::new(Severity::Error, DAMAGED_FONT, Location::whole_file(&file.path), message));
    }
}
