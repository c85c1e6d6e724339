//! Sprites: every picture under `art/`, and every declaration that cuts, animates or lights a picture.
//!
//! `pictures` gives each file its names. `sheet` and `parts` compile the lines for a picture of pixels and for an SVG,
//! and `svg` looks inside an SVG. Sprites are named before anything uses them and filled in afterwards, since what a
//! declaration means depends on the quest's tile size and on the poses that its actors ask for.

mod parts;
mod pictures;
mod sheet;
mod svg;

pub(super) use pictures::SpriteNames;

use super::compiler::{Compiler, cannot_be_used};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::line::{Argument, Line, TypedLine};
use crate::paths::{FOREIGN_PICTURE_EXTENSIONS, SPRITE_EXTENSIONS, extension, has_extension};
use crate::span::Span;
use crate::tables::{Asset, Lasting, Sprite, SpriteSheet};
use crate::vocabulary::NameKind;
use crate::words::kinds::Plain;
use crate::words::{sprite, top};
use svg::SvgGroup;
use wickmoor_syntax::clip;

impl Compiler<'_> {
    /// Gives an id to each picture, and to each declaration that makes another sprite of one.
    ///
    /// `written` are the same declarations without what they inherit.
    pub(super) fn declare_sprites(&mut self, declarations: &[Declaration], written: &[&Line]) {
        self.add_pictures();
        for declaration in declarations {
            let line = top::Sprite::wrap(&declaration.line);
            let Some(name) = line.name().text() else { continue };
            self.mention(NameKind::Sprite, line.name());
            self.check_parent(declaration);
            if line.template() {
                self.sprite_names.templates.insert(name.to_owned(), line.span);
            } else if let Some(file) = self.declared_file(declaration, written) {
                self.add_sprite(name, file);
            }
        }
    }

    /// Compiles each declaration into its sprite. All that uses sprites must have been compiled.
    pub(super) fn sprites(&mut self, declarations: &[Declaration], written: &[&Line]) {
        for pose in self.poses.values() {
            for sprite in &pose.sprites {
                self.tables.sprites[sprite.index()].asked_poses.push(pose.name.clone());
            }
        }
        for sprite in &mut self.tables.sprites {
            sprite.asked_poses.sort();
            sprite.asked_poses.dedup();
        }
        self.mark_figures();
        let declared = self.declaration_of_each_sprite(declarations);
        for (index, declaration) in declared.into_iter().enumerate() {
            let mut sprite = std::mem::take(&mut self.tables.sprites[index]);
            let is_named = self.sprite_names.used.contains(&index);
            sprite.is_used = is_named && !self.names.libraries.is_unused(NameKind::Sprite, &sprite.name);
            let groups = if sprite.sheet.is_none() { self.svg_groups(&sprite) } else { Some(Vec::new()) };
            if let Some(declaration) = declaration {
                let name_span = top::Sprite::wrap(&declaration.line).name().span();
                self.tables.sprite_declarations.insert(sprite.name.clone(), name_span);
                let own_line = written[declaration.lineage[0]];
                self.add_declaration(&mut sprite, &declaration.line, own_line, groups.as_deref());
            }
            parts::find_views(&mut sprite, groups.as_deref().unwrap_or(&[]));
            self.tables.sprites[index] = sprite;
        }
    }

    /// Notes the sprites of the actors that move about.
    fn mark_figures(&mut self) {
        for kind in &self.tables.kinds {
            let lines = || kind.states.iter().flat_map(|state| &state.lasting).map(|line| &line.value);
            let moves = lines().any(|line| matches!(line, Lasting::Move(_)));
            for line in lines() {
                if let Lasting::Look(look) = line
                    && let Some(sprite) = self.tables.sprites.get_mut(look.sprite.index())
                {
                    sprite.is_figure |= moves;
                }
            }
        }
    }

    fn declaration_of_each_sprite<'a>(&mut self, declarations: &'a [Declaration]) -> Vec<Option<&'a Declaration>> {
        let mut declared: Vec<Option<&Declaration>> = vec![None; self.tables.sprites.len()];
        for declaration in declarations {
            let line = top::Sprite::wrap(&declaration.line);
            let Some(name) = line.name().text().filter(|_| !line.template()) else { continue };
            let Some(index) = self.look_up_sprite(name, line.name().span()) else { continue };
            if let Some(first) = declared[index].replace(declaration) {
                let message = format!("`{}` is declared already, by another of its names; remove one", clip(name));
                let fault = Fault::new(line.span, Code::DUPLICATE, message);
                self.faults.add_error(fault.related(first.line.span, "the first is here"));
            }
        }
        declared
    }

    /// `own_line` is `line` without what it inherits.
    fn add_declaration(&mut self, sprite: &mut Sprite, line: &Line, own_line: &Line, groups: Option<&[SvgGroup]>) {
        let sheet_line = line.find_or_default::<sprite::Sheet>();
        sprite.scale = sheet_line.scale();
        sprite.feet = sheet_line.feet();
        sprite.shadow = line.find::<sprite::Shadow>().map_or(0.0, sprite::Shadow::radius);
        sprite.parts = line.each().map(|part| parts::part(part, &sprite.asked_poses)).collect();
        sprite.lights = line.each().map(|light| parts::light(light, &sprite.asked_poses)).collect();
        if let Some(groups) = groups {
            self.find_parts(sprite, line, groups);
        }
        let sheet = self.sheet(line, own_line, &sprite.asked_poses);
        if sprite.sheet.is_some() {
            sprite.sheet = Some(sheet);
        } else if sheet != SpriteSheet::default() {
            let frames_span = line.find::<sprite::Frames>().map(|frames| frames.span);
            let span = line.find::<sprite::Cell>().map(|cell| cell.span).or(frames_span).unwrap_or(sheet_line.span);
            let message = "an SVG is not cut into frames, so its `sheet` has only `scale=` and `feet=`; \
                animate it with `part`";
            self.faults.error(span, Code::MISPLACED_WORD, message);
        }
    }

    /// Reports an `extends=` that names neither a declaration nor a picture.
    fn check_parent(&mut self, declaration: &Declaration) {
        let parent = top::Sprite::wrap(&declaration.line).extends();
        self.mention(NameKind::Sprite, parent);
        if let Some(name) = parent.text()
            && declaration.lineage.len() == 1
            && self.sprite_names.picture(name).is_none()
        {
            let templates = self.sprite_names.templates.keys().map(String::as_str);
            let known = templates.chain(self.names.all(NameKind::Sprite));
            let fault = self.faults.no_such(parent.span(), "sprite", name, known);
            self.faults.add_error(fault);
        }
    }

    /// The picture of a declaration, unless it is simply the one that the declaration is named for.
    ///
    /// It is the first `file=` or namesake picture in its lineage. A `cell` is always cut from a parent's picture, if
    /// there is a parent, since a pack may well have another picture with the cell's name.
    fn declared_file(&mut self, declaration: &Declaration, written: &[&Line]) -> Option<Asset> {
        for (generation, &index) in declaration.lineage.iter().enumerate() {
            let line = top::Sprite::wrap(written[index]);
            if line.file().is_given() {
                return Some(self.picture_file(line.file()));
            }
            let cuts_parent = line.extends().is_given() && line.find::<sprite::Cell>().is_some();
            let namesake = self.sprite_names.picture(line.name().text_or_empty()).filter(|_| !cuts_parent);
            if let Some(file) = namesake {
                return (generation > 0).then(|| file.clone());
            }
        }
        let eldest = top::Sprite::wrap(written[*declaration.lineage.last()?]);
        self.sprite_names.picture(eldest.extends().text()?).cloned()
    }

    /// The picture that `file=` names, by its path or by one of its names. One that is missing gives a stand-in.
    fn picture_file(&mut self, argument: Argument<Plain>) -> Asset {
        let written = argument.text_or_empty();
        let is_path = self.source.index_of(&self.source.map_path(written)).is_some();
        let full_name = self.names.full_name(NameKind::Sprite, written, argument.span());
        if !is_path && let Some(file) = self.sprite_names.picture(&full_name).cloned() {
            self.warn_if_ambiguous(&full_name, argument.span());
            return file;
        }
        let is_foreign = has_extension(written, &FOREIGN_PICTURE_EXTENSIONS);
        if (is_path && !is_foreign) || has_extension(written, &SPRITE_EXTENSIONS) {
            return self.asset(argument, &SPRITE_EXTENSIONS).unwrap_or_default();
        }
        self.report_missing_sprite(written, argument.span());
        Asset::default()
    }

    /// Adds a plain sprite, in place of any that has this name.
    fn add_sprite(&mut self, name: &str, file: Asset) -> usize {
        let sheet = (!has_extension(&file.path, &["svg"])).then(SpriteSheet::default);
        let sprite = Sprite { name: name.to_owned(), file, sheet, ..Sprite::default() };
        let index = self.names.intern(NameKind::Sprite, name);
        match self.tables.sprites.get_mut(index) {
            Some(namesake) => *namesake = sprite,
            None => self.tables.sprites.push(sprite),
        }
        index
    }

    /// The position of the sprite that has this for any of its names.
    pub(super) fn find_sprite(&self, name: &str, span: Span) -> Option<usize> {
        let name = &self.names.full_name(NameKind::Sprite, name, span);
        self.names.find_full(NameKind::Sprite, name).or_else(|| self.sprite_names.sprite(name))
    }

    /// As [`Compiler::find_sprite`], for a line that uses the sprite. It reports a name that means none, or two.
    pub(super) fn look_up_sprite(&mut self, name: &str, span: Span) -> Option<usize> {
        let Some(index) = self.find_sprite(name, span) else {
            self.report_missing_sprite(name, span);
            return None;
        };
        let full_name = self.names.full_name(NameKind::Sprite, name, span);
        let own_name = self.tables.sprites[index].name.clone();
        if own_name != full_name {
            self.warn_if_ambiguous(&full_name, span);
        }
        self.note_usage(NameKind::Sprite, &own_name, span);
        self.sprite_names.used.insert(index);
        Some(index)
    }

    fn report_missing_sprite(&mut self, name: &str, span: Span) {
        let full_name = self.names.full_name(NameKind::Sprite, name, span);
        let fault = if let Some(&declared) = self.sprite_names.templates.get(&*full_name) {
            let message = format!("`{}` is only a template; name one that extends it", clip(name));
            Fault::new(span, Code::TEMPLATE_USED, message).related(declared, "it is declared here")
        } else if has_extension(name, &FOREIGN_PICTURE_EXTENSIONS) {
            let why = format!("{} pictures are not read; save it as a PNG", extension(name).to_uppercase());
            Fault::new(span, Code::UNREADABLE_FILE, cannot_be_used(name, why))
        } else if let Some((path, why)) = self.source.unread_picture(name.rsplit('/').next().unwrap_or(name)) {
            Fault::new(span, Code::UNREADABLE_FILE, cannot_be_used(path, why))
        } else {
            self.unknown_name(NameKind::Sprite, name, span)
        };
        self.faults.add_error(fault);
    }
}
