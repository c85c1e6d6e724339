//! Whether every picture, sound and font of a quest can be used.

use crate::flipbook::Flipbook;
use crate::{letters, picture, poses, sound};
use skrifa::{FontRef, MetadataProvider};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use wickmoor_quest::tables::{Asset, MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Sprite, Tables};
use wickmoor_quest::{BORROWED, Quest, Report};

/// Adds to the checker's report what only shows when the files are decoded.
pub fn check_assets(quest: &Quest, report: &mut Report) {
    let (q, about) = (quest.tables(), |file: &Asset, why| Report::about(&file.path, why).errors);
    let own: Vec<&Sprite> = q.sprites.iter().filter(|sprite| !sprite.file.path.contains(BORROWED)).collect();
    let verdicts =
        |all: &[&Sprite]| -> Vec<_> { all.iter().map(|it| once(&it.file, &it.sheet, || check_sprite(it))).collect() };
    // This is most of the work of checking a quest, so a second core shares it.
    let (first, second) = own.split_at(own.len() / 2);
    let verdicts = std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, || verdicts(second));
        [verdicts(first), helper.ok().and_then(|it| it.join().ok()).unwrap_or_else(|| verdicts(second))].concat()
    });
    for (sprite, verdict) in own.iter().zip(verdicts) {
        if let Err(why) = verdict {
            let matters = sprite.sheet.is_none() || quest.source().mentions(&sprite.name);
            if matters { &mut report.errors } else { &mut report.warnings }.extend(about(&sprite.file, why));
        }
    }
    let sounds = q.sounds.iter().map(|it| (&it.file, MAX_SOUND_SECONDS));
    for (file, seconds) in sounds.chain(q.music.iter().map(|it| (&it.file, MAX_TUNE_SECONDS))) {
        let Some(file) = file else { continue };
        let verdict = once(file, &seconds, || sound::decode(file, seconds).map(drop));
        report.errors.extend(verdict.err().into_iter().flat_map(|why| about(file, why)));
    }
    if let Some(file) = q.font.as_ref().filter(|_| own_font(q).is_none()) {
        report.errors.extend(about(file, "this font is damaged, or is no TrueType or OpenType font".into()));
    }
    letters::check(quest, report);
    poses::check(quest, report);
}

/// The editor checks after every edit, and a file that was sound and has not changed need not be decoded again.
fn once(file: &Asset, how: &impl Debug, check: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    static SOUND: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let known = || SOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((&file.path, &file.bytes, format!("{how:?}")));
    if !known().contains(&key) {
        check()?;
        known().insert(key);
    }
    Ok(())
}

thread_local! {
    static DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Others' decoders panic on some damage, which is then `None`.
pub(crate) fn decoding<T>(decode: impl FnOnce() -> T) -> Option<T> {
    DECODING.set(true);
    let decoded = catch_unwind(AssertUnwindSafe(decode)).ok();
    DECODING.set(false);
    decoded
}

/// A panic now is a damaged file, and no crash.
pub fn is_decoding() -> bool {
    DECODING.get()
}

fn check_sprite(sprite: &Sprite) -> Result<(), String> {
    match &sprite.sheet {
        Some(sheet) => Flipbook::of(&sprite.file, sheet).map(drop),
        None => picture::parse(sprite).map(drop),
    }
}

/// The quest's font, if it has one that is whole.
pub fn own_font(q: &Tables) -> Option<&Asset> {
    let is_whole = |font: FontRef| {
        let has_tables = font.table_directory().table_records().iter().all(|it| font.table_data(it.tag()).is_some());
        has_tables && font.outline_glyphs().format().is_some() && font.charmap().has_map()
    };
    q.font.as_ref().filter(|file| FontRef::from_index(&file.bytes, 0).is_ok_and(is_whole))
}
