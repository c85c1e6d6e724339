//! A sketch of the ground, as SVG whose units are tiles. `style.css` has the colours.

use super::pictures::Picture;
use crate::run::{Prop, Sketch, Terrain};
use glam::Vec2;
use std::collections::BTreeSet;
use wickmoor_quest::tables::{Rect, Solid, SolidShape, Tables};
use wickmoor_sim::middle_of;

/// The tiles between two of the lines that give a map its scale.
pub(super) const RULE_SPACING: i32 = 5;
/// Shapes with more corners than this in all are drawn as the cells that they cover.
const MOST_CORNERS: usize = 3000;
/// A corner is left out if it is nearer to the last than this, in tiles.
const LEAST_CORNER_GAP: f32 = 0.15;
const PROP_SIDE: f32 = 0.5;
/// A door counts as at least this many tiles each way.
const LEAST_DOOR_SIDE: f32 = 1.0;
/// The most bytes of the quest's own pictures that one page holds.
const MOST_PICTURE_BYTES: usize = 300_000;

/// Something on a map that its legend explains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Symbol {
    /// Its class in the style sheet.
    pub class: &'static str,
    pub meaning: &'static str,
}

const WALL: Symbol = Symbol { class: "wall", meaning: "wall" };
const LOW: Symbol = Symbol { class: "low", meaning: "low obstacle" };
const PIT: Symbol = Symbol { class: "pit", meaning: "pit" };
const HARMFUL: Symbol = Symbol { class: "harmful", meaning: "harmful ground" };
const WAY_OUT: Symbol = Symbol { class: "way-out", meaning: "door or stairs" };
const PROP: Symbol = Symbol { class: "prop", meaning: "placed thing" };

/// The drawings that the maps of one page share, so that each is written only once.
#[derive(Default)]
pub(super) struct Drawings {
    svgs: Vec<String>,
    picture_bytes: usize,
}

impl Drawings {
    /// The element that holds them all, and shows nothing itself.
    pub(super) fn definitions(&self) -> String {
        if self.svgs.is_empty() {
            return String::new();
        }
        let mut groups = String::new();
        for (index, svg) in self.svgs.iter().enumerate() {
            groups += &format!("<g id=\"drawing-{index}\">{svg}</g>\n");
        }
        format!("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n{groups}</defs></svg>\n")
    }

    /// Keeps a drawing, and gives an element that shows it.
    fn share(&mut self, svg: String) -> String {
        let index = self.svgs.iter().position(|kept| *kept == svg).unwrap_or(self.svgs.len());
        if index == self.svgs.len() {
            self.svgs.push(svg);
        }
        format!(r##"<use href="#drawing-{index}"/>"##)
    }

    /// Like `share`, unless the page has no room for another picture.
    fn share_picture(&mut self, svg: String) -> Option<String> {
        if !self.svgs.contains(&svg) {
            if self.picture_bytes + svg.len() > MOST_PICTURE_BYTES {
                return None;
            }
            self.picture_bytes += svg.len();
        }
        Some(self.share(svg))
    }
}

/// A drawing in the making, and the symbols that it has used.
#[derive(Default)]
pub(super) struct Canvas {
    pub svg: String,
    pub symbols: BTreeSet<Symbol>,
}

impl Canvas {
    /// Adds a path, unless it has no commands. `kind` is a class that says how it is stroked or filled.
    pub(super) fn path(&mut self, symbol: Symbol, kind: &str, commands: &str) {
        if !commands.is_empty() {
            self.svg += &format!(r#"<path class="{kind} {}" d="{commands}"/>"#, symbol.class);
            self.symbols.insert(symbol);
        }
    }
}

/// Draws a sketch, cut off at its own borders.
pub(super) fn draw(sketch: &Sketch, tables: &Tables, drawings: &mut Drawings) -> Canvas {
    let area = sketch.area();
    let mut canvas = Canvas::default();
    canvas.svg += &format!(r#"<path class="floor" d="{}"/>"#, rectangle(area));
    let other_floor = cells(sketch, |_, terrain| terrain == Terrain::OtherFloor);
    canvas.svg += &format!(r#"<path class="cells other-floor" d="{other_floor}"/>"#);
    let mut doors: String = sketch.doors.iter().copied().map(door).collect();
    let mut small_props = String::new();
    for prop in &sketch.props {
        match picture_of(prop, tables, drawings) {
            Some(picture) => canvas.svg += &picture,
            None if prop.is_doorway => doors += &door(Rect::around(prop.position, Vec2::ZERO)),
            None => small_props += &rectangle(Rect::around(prop.position, Vec2::splat(PROP_SIDE))),
        }
    }
    canvas.svg += &format!(r#"<path class="ruling" d="{}"/>"#, ruling(sketch));
    for (terrain, symbol) in [
        (Terrain::Harmful, HARMFUL),
        (Terrain::Pit, PIT),
        (Terrain::Stairs, WAY_OUT),
        (Terrain::Low, LOW),
        (Terrain::Wall, WALL),
    ] {
        canvas.path(symbol, "cells", &cells(sketch, |_, found| found == terrain));
    }
    draw_shapes(sketch, &mut canvas);
    canvas.path(WAY_OUT, "filled", &doors);
    canvas.path(PROP, "filled", &small_props);

    let Vec2 { x, y } = area.min;
    let Vec2 { x: width, y: height } = area.size();
    let frame = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}""#);
    canvas.svg = drawings.share(format!("<svg {frame}>{}</svg>", canvas.svg));
    canvas
}

/// A prop's own picture in its place, if it is one that serves as the ground.
fn picture_of(prop: &Prop, tables: &Tables, drawings: &mut Drawings) -> Option<String> {
    let picture = Picture::of_ground(prop, tables)?;
    let image = drawings.share_picture(picture.to_svg())?;
    let Vec2 { x, y } = prop.position;
    Some(format!(r#"<g class="picture" transform="translate({x:.2} {y:.2}) scale({})">{image}</g>"#, prop.scale))
}

/// The commands of a stroke, one tile wide, along each row of cells that are wanted. It is given their middles.
fn cells(sketch: &Sketch, is_wanted: impl Fn(Vec2, Terrain) -> bool) -> String {
    let wanted: Vec<bool> =
        sketch.cells.iter().map(|(cell, terrain)| is_wanted(middle_of(sketch.first_cell + cell), terrain)).collect();
    let mut commands = String::new();
    for (row, y) in wanted.chunks(sketch.cells.size().x.max(1) as usize).zip(sketch.first_cell.y..) {
        let mut x = sketch.first_cell.x;
        let mut last_end = None;
        for stretch in row.chunk_by(|a, b| a == b) {
            let length = stretch.len() as i32;
            if stretch[0] {
                commands += &match last_end {
                    Some(end) => format!("m{} 0h{length}", x - end),
                    None => format!("M{x} {y}.5h{length}"),
                };
                last_end = Some(x + length);
            }
            x += length;
        }
    }
    commands
}

fn ruling(sketch: &Sketch) -> String {
    let first = sketch.first_cell;
    let size = sketch.cells.size();
    let mut commands = String::new();
    for x in (first.x + 1..first.x + size.x).filter(|x| x % RULE_SPACING == 0) {
        commands += &format!("M{x} {}v{}", first.y, size.y);
    }
    for y in (first.y + 1..first.y + size.y).filter(|y| y % RULE_SPACING == 0) {
        commands += &format!("M{} {y}h{}", first.x, size.x);
    }
    commands
}

fn draw_shapes(sketch: &Sketch, canvas: &mut Canvas) {
    let shown: Vec<&SolidShape> =
        sketch.shapes.iter().filter(|shape| sketch.shows(Rect::round(&shape.outline))).collect();
    let outlines: Vec<Vec<Vec2>> = shown.iter().map(|shape| thinned(shape.outline.points())).collect();
    if outlines.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS {
        let stops_feet = |middle| sketch.shapes.for_feet().contains(middle);
        let stops_sight = |middle| sketch.shapes.for_sight().contains(middle);
        canvas.path(LOW, "cells", &cells(sketch, |middle, _| stops_feet(middle) && !stops_sight(middle)));
        canvas.path(WALL, "cells", &cells(sketch, |middle, _| stops_sight(middle)));
        return;
    }
    for (shape, corners) in shown.iter().zip(outlines) {
        let symbol = if shape.solid == Solid::Low { LOW } else { WALL };
        let corners: Vec<String> = corners.iter().map(|corner| format!("{:.1} {:.1}", corner.x, corner.y)).collect();
        if shape.outline.is_closed() {
            canvas.path(symbol, "shape", &format!("M{}z", corners.join(" ")));
        } else if !corners.is_empty() {
            canvas.path(symbol, "fence", &format!("M{}h0", corners.join(" ")));
        }
    }
}

/// An outline's corners, less those of its curves that are too close together to be seen.
fn thinned(corners: &[Vec2]) -> Vec<Vec2> {
    let mut kept = corners.to_vec();
    kept.dedup_by(|corner, last| corner.distance(*last) < LEAST_CORNER_GAP);
    kept
}

fn door(area: Rect) -> String {
    rectangle(Rect::around(area.middle(), area.size().max(Vec2::splat(LEAST_DOOR_SIDE))))
}

fn rectangle(rect: Rect) -> String {
    let Vec2 { x: width, y: height } = rect.size();
    format!("M{:.1} {:.1}h{width:.1}v{height:.1}h-{width:.1}z", rect.min.x, rect.min.y)
}
