//! The names of the pictures under `art/`.
//!
//! `art/pack/hud/heart.png` answers to `heart`, `hud/heart` and `pack/hud/heart`, each with or without `.png`. Where
//! two pictures answer to one name, it goes to the earlier of `SPRITE_EXTENSIONS`, and then to the one in fewer folders.

use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::paths::{SPRITE_EXTENSIONS, has_extension, picture_names, sprite_name};
use crate::span::Span;
use crate::tables::Asset;
use crate::words::{library, top};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::clip;

/// What the names of sprites mean, beyond the one name that each has in the table.
#[derive(Default)]
pub(in crate::compile) struct SpriteNames {
    pictures: Vec<Picture>,
    /// Every name that a picture answers to.
    claims: BTreeMap<String, Claim>,
    /// Where each template is declared. A template has no place in the table.
    pub(super) templates: BTreeMap<String, Span>,
    /// The positions of the sprites that lines name.
    pub(super) used: BTreeSet<usize>,
    /// Each place where a library comes to a name of the quest's that two pictures answer to, with that name.
    doubtful_stand_ins: BTreeSet<(Span, String)>,
}

/// A picture under `art/`.
struct Picture {
    file: Asset,
    /// What makes full names of its names, if it is a library's.
    prefix: String,
    /// Its path from the folder of its library, or of the quest.
    inner_path: String,
    /// The position of its sprite, once it has one.
    sprite: Option<usize>,
}

impl Picture {
    /// Its full names, shortest first.
    fn names(&self) -> impl Iterator<Item = String> {
        picture_names(&self.inner_path).map(|name| format!("{}{name}", self.prefix))
    }
}

/// The picture that a name means.
struct Claim {
    picture: usize,
    /// Another picture that has as good a right to the name.
    rival: Option<usize>,
}

impl SpriteNames {
    /// Names some pictures, which are in the order of their paths.
    fn new(mut pictures: Vec<Picture>) -> SpriteNames {
        pictures.sort_by_cached_key(|one| (extension_rank(&one.inner_path), one.inner_path.matches('/').count()));
        let mut claims: BTreeMap<String, Claim> = BTreeMap::new();
        for (index, picture) in pictures.iter().enumerate() {
            for name in picture.names() {
                let is_whole_path = |path: &str| path.matches('/').count() == name.matches('/').count() + 1;
                let claim = claims.entry(name.clone()).or_insert(Claim { picture: index, rival: None });
                let holder = &pictures[claim.picture].inner_path;
                // An export is often left beside its source, which is then the one that is meant.
                let is_export = extension_rank(holder) != extension_rank(&picture.inner_path);
                if claim.picture != index && !is_export && !is_whole_path(holder) {
                    claim.rival.get_or_insert(index);
                }
            }
        }
        SpriteNames { pictures, claims, ..SpriteNames::default() }
    }

    /// The file of the picture that answers to a name.
    pub(super) fn picture(&self, name: &str) -> Option<&Asset> {
        Some(&self.pictures[self.claims.get(name)?.picture].file)
    }

    /// The position of the sprite of the picture that answers to a name.
    pub(super) fn sprite(&self, name: &str) -> Option<usize> {
        self.pictures[self.claims.get(name)?.picture].sprite
    }

    /// The first of a picture's names that is beyond doubt, or else its path.
    fn shortest_name(&self, picture: usize) -> String {
        let is_its_own = |name: &String| self.claims[name].picture == picture && self.claims[name].rival.is_none();
        let picture = &self.pictures[picture];
        picture.names().find(is_its_own).unwrap_or_else(|| picture.file.path.clone())
    }
}

impl Compiler<'_> {
    /// Adds a plain sprite for each picture under `art/`.
    pub(super) fn add_pictures(&mut self) {
        let libraries = &self.names.libraries;
        let mut pictures = Vec::new();
        for file in self.source.all_files() {
            let inner_path = &file.path[libraries.folder_of(&file.path).len()..];
            if sprite_name(inner_path).is_some() {
                let prefix = libraries.prefix_of(&file.path).to_owned();
                let asset = Asset { path: file.path.clone(), bytes: file.shared_bytes() };
                pictures.push(Picture { file: asset, prefix, inner_path: inner_path.to_owned(), sprite: None });
            }
        }
        let mut names = SpriteNames::new(pictures);

        // Those that lose their plain name come last, so that an export moves no other sprite's id.
        let mut order: Vec<usize> = (0..names.pictures.len()).collect();
        order.sort_by_cached_key(|&index| {
            let path = &names.pictures[index].file.path;
            let plain_name = names.pictures[index].names().next();
            let has_plain_name = plain_name.is_some_and(|name| names.claims[&name].picture == index);
            (!has_plain_name, extension_rank(path), path)
        });
        for index in order {
            let sprite = self.add_sprite(&names.shortest_name(index), names.pictures[index].file.clone());
            names.pictures[index].sprite = Some(sprite);
        }
        self.sprite_names = names;
    }

    /// Warns of a name that two pictures have an equal right to.
    pub(super) fn warn_if_ambiguous(&mut self, name: &str, span: Span) {
        let names = &self.sprite_names;
        let Some(&Claim { picture, rival: Some(rival) }) = names.claims.get(name) else { return };
        if !self.names.prefix_at(span).is_empty() && self.names.libraries.library_of(name).is_none() {
            self.sprite_names.doubtful_stand_ins.insert((span, name.to_owned()));
            return;
        }
        let used = names.shortest_name(picture);
        let message = format!(
            "`{}` could be `{}` or `{}`, and the first is used; write its folder too",
            clip(name),
            clip(&used),
            clip(&names.shortest_name(rival))
        );
        self.faults.add_warning(Fault::new(span, Code::DUPLICATE, message).substituting(name, &used));
    }

    /// Warns of each such name that a library plays with, on the line that hands it to the library.
    pub(in crate::compile) fn warn_of_doubtful_stand_ins(&mut self, uses: &[top::Use]) {
        let names = &self.sprite_names;
        for (span, name) in names.doubtful_stand_ins.iter().filter(|(span, _)| self.usage.is_in_use(*span)) {
            let Some(&Claim { picture, rival: Some(rival) }) = names.claims.get(name) else { continue };
            let name_shown = clip(name);
            let used = clip(&names.shortest_name(picture));
            let message = format!(
                "the library's `{name_shown}` could be `{used}` or `{}`, and the first is used; \
                 choose with a line such as `sprite \"{name_shown}\" file=\"{used}\"`",
                clip(&names.shortest_name(rival))
            );
            self.faults.warn(replacing_line(uses, name).unwrap_or(*span), Code::DUPLICATE, message);
        }
    }
}

/// Where a `replace` line, or else `own-art`, gives a library the quest's sprite of this name.
fn replacing_line(uses: &[top::Use], name: &str) -> Option<Span> {
    let mut replacements = uses.iter().flat_map(|line| line.each::<library::Replace>());
    let replacement = replacements.find(|line| line.with().text().or(line.name().text()) == Some(name));
    replacement.map(|line| line.span).or_else(|| Some(uses.iter().find(|line| line.own_art())?.span))
}

fn extension_rank(path: &str) -> Option<usize> {
    SPRITE_EXTENSIONS.iter().position(|&extension| has_extension(path, &[extension]))
}
