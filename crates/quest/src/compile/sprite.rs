//! Sprites: every SVG under `art/`, with what its declaration adds.

use super::Compiler;
use crate::diagnostic::{clip, no_such};
use crate::line::Line;
use crate::syntax::Span;
use crate::tables::*;
use glam::{Vec2, vec2};

fn poses(line: &Line, part: &str) -> Vec<String> {
    line.text(part).split_whitespace().map(str::to_owned).collect()
}

impl Compiler<'_> {
    pub(super) fn sprites(&mut self, declarations: &[Line]) {
        let mut groups = Vec::new();
        for (n, file) in self.source.files.iter().enumerate() {
            let Some(name) = file.sprite_name() else { continue };
            if self.names.intern("sprite", name) < self.tables.sprites.len() {
                self.faults.error(
                    Span::new(n, &(0..0)),
                    format!("another picture is also called `{}`; rename one", clip(name)),
                );
                continue;
            }
            groups.push(self.svg_groups(n, file.text()));
            self.tables.sprites.push(Sprite {
                name: name.to_owned(),
                svg: file.text().to_owned(),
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
    PartMotion {
        sway,
        period: line.number("period").max(0.01),
        phase: line.number("phase"),
        poses: poses(line, "pose"),
    }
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
