//! Sprites: every picture under `art/`, with what its declaration adds.

use super::Compiler;
use crate::diagnostic::{clip, no_such};
use crate::line::Line;
use crate::source::{PICTURES, has_extension};
use crate::syntax::Span;
use crate::tables::*;
use glam::{Vec2, vec2};

fn poses(line: &Line, part: &str) -> Vec<String> {
    line.text(part).split_whitespace().map(str::to_owned).collect()
}

impl Compiler<'_> {
    pub(super) fn sprites(&mut self, declarations: &[Line]) {
        let mut groups = Vec::new();
        let mut pictures: Vec<_> = self.source.files.iter().enumerate().collect();
        // An export is often left beside its source, which is then the one that is meant.
        pictures.sort_by_key(|(_, file)| PICTURES.iter().position(|end| has_extension(&file.path, end)));
        for (n, file) in pictures {
            let (Some(name), is_svg) = (file.sprite_name(), has_extension(&file.path, "svg")) else { continue };
            if let Some(other) = self.tables.sprites.get(self.names.intern("sprite", name)) {
                let (place, message) =
                    (Span::new(n, &(0..0)), format!("another picture is also called `{}`; rename one", clip(name)));
                if is_svg {
                    self.faults.error(place, message);
                } else if other.file.path.rsplit('.').next() == file.path.rsplit('.').next()
                    && self.source.mentions(name)
                {
                    self.faults.warn(place, message);
                }
                continue;
            }
            groups.push(if is_svg { self.svg_groups(n, file.text()) } else { Some(Vec::new()) });
            self.tables.sprites.push(Sprite {
                name: name.to_owned(),
                file: Asset { path: file.path.clone(), bytes: file.bytes[..].into() },
                sheet: (!is_svg).then_some(Sheet { frame: [None; 2], scale: 1.0, feet: 0.0, runs: Vec::new() }),
                ..Sprite::default()
            });
        }
        for line in declarations {
            let Some(n) = self.maybe_id::<usize>(line, "name") else { continue };
            for part in line.each("part") {
                if let (Some(ids), Some(id)) = (&groups[n], part.maybe_text("id"))
                    && !ids.iter().any(|other| other == id)
                {
                    self.faults
                        .error(part.span_of("id"), no_such("top-level group", id, ids.iter().map(String::as_str)));
                }
            }
            let sprite = &mut self.tables.sprites[n];
            if let Some(sheet) = &mut sprite.sheet {
                let cut = line.or_default("sheet");
                sheet.frame = ["width", "height"].map(|side| cut.maybe_number(side).map(|pixels| pixels as u32));
                (sheet.scale, sheet.feet) = (cut.number("scale"), cut.number("feet"));
                sheet.runs = line.each("frames").map(frames).collect();
            } else if let Some(stray) = line.find("sheet").or(line.find("frames")) {
                self.faults.error(stray.span, "this is for a PNG or an Aseprite file; an SVG is animated with `part`");
            }
            sprite.shadow = line.find("shadow").map_or(0.0, |shadow| shadow.number("radius"));
            sprite.parts = line.each("part").map(part).collect();
            sprite.lights = line.each("light").map(light).collect();
        }
    }

    /// `None` if the picture is broken, or left out as in a recording.
    fn svg_groups(&mut self, file: usize, text: &str) -> Option<Vec<String>> {
        if text.is_empty() {
            return None;
        }
        let (line, why) = match wickmoor_chart::parse_xml(text) {
            Ok(svg) if svg.root_element().has_tag_name("svg") => {
                return Some(
                    svg.root_element().children().filter_map(|n| n.attribute("id")).map(str::to_owned).collect(),
                );
            }
            Ok(_) => (1, "this is not an SVG picture".to_owned()),
            Err(fault) => fault,
        };
        let start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        self.faults.error(Span::new(file, &(start as u32..u32::MAX)), why);
        None
    }
}

fn frames(line: &Line) -> Frames {
    let ends =
        [line.number("from"), line.maybe_number("to").unwrap_or(line.number("from"))].map(|n| (n - 1.0) as usize);
    Frames { pose: line.text("pose").to_owned(), ends, each: line.number("each") }
}

fn part(line: &Line) -> Part {
    Part {
        id: line.text("id").to_owned(),
        pivot: vec2(line.number("pivot-x"), line.number("pivot-y")),
        unlit: line.switch("unlit"),
        poses: poses(line, "pose"),
        unless: poses(line, "unless"),
        motions: line.lines.iter().map(motion).collect(),
    }
}

fn motion(line: &Line) -> PartMotion {
    let amount = || line.number("amount");
    let sway = match line.name() {
        "swing" => Sway::Swing(amount().to_radians()),
        "bob" => Sway::Slide(Vec2::NEG_Y * amount()),
        "shift" => Sway::Slide(Vec2::X * amount()),
        "pulse" => Sway::Pulse(amount()),
        "spin" => Sway::Spin(amount()),
        "flicker" => Sway::Flicker(amount()),
        "frame" => Sway::Frame { index: (amount() - 1.0) as u32, of: line.number("of") as u32 },
        _ => Sway::Hold {
            angle: line.number("angle").to_radians(),
            offset: vec2(line.number("x"), line.number("y")),
            scale: line.number("scale"),
        },
    };
    PartMotion { sway, period: line.number("period"), phase: line.number("phase"), poses: poses(line, "pose") }
}

fn light(line: &Line) -> Light {
    Light {
        colour: line.colour("colour"),
        radius: line.number("radius"),
        glow: line.number("glow"),
        at: vec2(line.number("x"), line.number("y")),
        flicker: line.number("flicker"),
        poses: poses(line, "pose"),
    }
}
