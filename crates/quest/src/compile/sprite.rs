//! Sprites: every picture under `art/`, with what its declaration adds.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Argument, Line};
use crate::paths::{SPRITE_EXTENSIONS, extension, has_extension, sprite_name};
use crate::source::SourceFile;
use crate::span::Span;
use crate::tables::{Asset, Frames, Light, PartMotion, Sprite, SpritePart, SpriteSheet, Sway};
use crate::vocabulary::NameKind;
use crate::words::kinds::Plain;
use crate::words::{part, sprite, top};
use glam::{Vec2, vec2};
use wickmoor_base::xml::parse_xml;
use wickmoor_syntax::clip;

/// The ids of a picture's top-level groups. It is `None` if the picture is broken, or left out as in a recording.
type GroupIds = Option<Vec<String>>;

fn is_svg(path: &str) -> bool {
    has_extension(path, &["svg"])
}

impl Compiler<'_> {
    pub(super) fn sprites(&mut self, declarations: &[top::Sprite]) {
        let group_ids = self.add_pictures();
        for &line in declarations {
            let Some(id) = self.optional_id(line.name()) else { continue };
            if let Some(ids) = &group_ids[id.index()] {
                self.check_parts(&line, ids);
            }
            let sprite = &mut self.tables.sprites[id.index()];
            let sheet_line = line.find::<sprite::Sheet>().map(|sheet| sheet.span);
            if sprite.sheet.is_some() {
                sprite.sheet = Some(sheet(&line));
            } else if let Some(span) = sheet_line.or(line.find::<sprite::Frames>().map(|frames| frames.span)) {
                let message = "this is for a PNG or an Aseprite file; an SVG is animated with `part`";
                self.faults.error(span, Code::MISPLACED_WORD, message);
            }
            sprite.shadow = line.find::<sprite::Shadow>().map_or(0.0, sprite::Shadow::radius);
            sprite.parts = line.each().map(sprite_part).collect();
            sprite.lights = line.each().map(light).collect();
        }
    }

    /// Adds a plain sprite for each picture, and gives the groups of each.
    fn add_pictures(&mut self) -> Vec<GroupIds> {
        let mut files: Vec<_> = self.source.all_files().iter().enumerate().collect();
        // An export is often left beside its source, which is then the one that is meant.
        files.sort_by_cached_key(|(_, file)| {
            SPRITE_EXTENSIONS.iter().position(|&end| has_extension(&file.path, &[end]))
        });
        let mut group_ids = Vec::new();
        for (index, file) in files {
            let Some(name) = sprite_name(&file.path) else { continue };
            let sprite_index = self.names.intern(NameKind::Sprite, name);
            if sprite_index < self.tables.sprites.len() {
                self.report_namesake(index, file, sprite_index);
                continue;
            }
            let mut sheet = None;
            if is_svg(&file.path) {
                group_ids.push(self.svg_group_ids(index, file.text()));
            } else {
                group_ids.push(Some(Vec::new()));
                sheet = Some(SpriteSheet {
                    frame_width: None,
                    frame_height: None,
                    scale: 1.0,
                    feet: 0.0,
                    runs: Vec::new(),
                });
            }
            let file = Asset { path: file.path.clone(), bytes: file.shared_bytes() };
            self.tables.sprites.push(Sprite { name: name.to_owned(), file, sheet, ..Sprite::default() });
        }
        group_ids
    }

    /// Reports a picture that has the name of an earlier sprite, unless it looks like an export of that one.
    fn report_namesake(&mut self, index: usize, file: &SourceFile, sprite_index: usize) {
        let first = &self.tables.sprites[sprite_index];
        let message = format!("another picture is also called `{}`; rename one", clip(&first.name));
        let mut fault = Fault::new(Span::new(index, &(0..0)), Code::DUPLICATE, message);
        if let Some(first_index) = self.source.index_of(&first.file.path) {
            fault = fault.related(Span::new(first_index, &(0..0)), "the other is here");
        }
        if is_svg(&file.path) {
            self.faults.add_error(fault);
        } else if extension(&first.file.path) == extension(&file.path) && self.source.mentions(&first.name) {
            self.faults.add_warning(fault);
        }
    }

    fn svg_group_ids(&mut self, file: usize, text: &str) -> GroupIds {
        if text.is_empty() {
            return None;
        }
        match parse_xml(text) {
            Ok(svg) if svg.root_element().has_tag_name("svg") => {
                let ids = svg.root_element().children().filter_map(|child| child.attribute("id"));
                return Some(ids.map(str::to_owned).collect());
            }
            Ok(_) => self.faults.error(line_span(file, text, 1), Code::INVALID_SVG, "this is not an SVG picture"),
            Err(error) => self.faults.error(line_span(file, text, error.line), Code::INVALID_SVG, error.cause),
        }
        None
    }

    fn check_parts(&mut self, line: &Line, group_ids: &[String]) {
        for part in line.each::<sprite::Part>() {
            if let Some(id) = part.id().text()
                && !group_ids.iter().any(|other| other == id)
            {
                let known = group_ids.iter().map(String::as_str);
                let fault = self.faults.no_such(part.id().span(), "top-level group", id, known);
                self.faults.add_error(fault);
            }
        }
    }
}

/// The span from the start of a line, counted from 1, to the end of the text.
fn line_span(file: usize, text: &str, line: usize) -> Span {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    Span::new(file, &(start..text.len()))
}

fn pose_names(argument: Argument<Plain>) -> Vec<String> {
    argument.text_or_empty().split_whitespace().map(str::to_owned).collect()
}

fn sheet(declaration: &Line) -> SpriteSheet {
    let line = declaration.find_or_default::<sprite::Sheet>();
    SpriteSheet {
        frame_width: line.width(),
        frame_height: line.height(),
        scale: line.scale(),
        feet: line.feet(),
        runs: declaration.each().map(frames).collect(),
    }
}

fn frames(line: sprite::Frames) -> Frames {
    Frames {
        pose: line.pose().text_or_empty().to_owned(),
        first: line.from().saturating_sub(1) as usize,
        last: line.to().unwrap_or(line.from()).saturating_sub(1) as usize,
        seconds_each: line.each(),
    }
}

fn sprite_part(line: sprite::Part) -> SpritePart {
    SpritePart {
        id: line.id().text_or_empty().to_owned(),
        pivot: vec2(line.pivot_x(), line.pivot_y()),
        unlit: line.unlit(),
        poses: pose_names(line.pose()),
        unless: pose_names(line.unless()),
        motions: line.lines.iter().filter_map(motion).collect(),
    }
}

fn motion(line: &Line) -> Option<PartMotion> {
    let sway = match part::Any::of(line)? {
        part::Any::Swing(swing) => Sway::Swing(swing.amount().to_radians()),
        part::Any::Bob(bob) => Sway::Slide(Vec2::NEG_Y * bob.amount()),
        part::Any::Shift(shift) => Sway::Slide(Vec2::X * shift.amount()),
        part::Any::Pulse(pulse) => Sway::Pulse(pulse.amount()),
        part::Any::Spin(spin) => Sway::Spin(spin.amount()),
        part::Any::Flicker(flicker) => Sway::Flicker(flicker.amount()),
        part::Any::Frame(frame) => Sway::Frame { index: (frame.amount() - 1.0) as u32, of: frame.of() },
        part::Any::Hold(hold) => {
            Sway::Hold { angle: hold.angle().to_radians(), offset: vec2(hold.x(), hold.y()), scale: hold.scale() }
        }
    };
    let shared = part::Shared(line);
    Some(PartMotion { sway, period: shared.period(), phase: shared.phase(), poses: pose_names(shared.pose()) })
}

fn light(line: sprite::Light) -> Light {
    Light {
        colour: line.colour(),
        radius: line.radius(),
        glow: line.glow(),
        at: vec2(line.x(), line.y()),
        flicker: line.flicker(),
        poses: pose_names(line.pose()),
    }
}
