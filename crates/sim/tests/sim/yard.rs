//! Maps of cells, shapes and props for walkers to cross, and the true length of the walks on them.

use crate::harness::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use wickmoor_sim::{Random, middle_of};
use wickmoor_tilemap::{DIRECTIONS, Grid};

const PIXELS_PER_TILE: f32 = 16.0;
/// A GIF of 16 by 16 pixels.
const BLANK_TILE: &[u8] = b"GIF89a\x10\0\x10\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
pub(crate) const WOLF_SPEED: f32 = 5.0;

/// A map with a hero on it, as it is being made.
#[derive(Clone)]
pub(crate) struct Yard {
    pub is_wall: Grid<bool>,
    /// Tiled's objects, which are solid.
    shapes: String,
    pub props: Vec<(Vec2, f32)>,
}

impl Yard {
    pub(crate) fn bare(size: IVec2) -> Yard {
        Yard { is_wall: Grid::from_fn(size, |_| false), shapes: String::new(), props: Vec::new() }
    }

    pub(crate) fn wall(mut self, from: IVec2, step: IVec2, length: i32) -> Yard {
        for along in 0..length {
            self.is_wall.set(from + step * along, true);
        }
        self
    }

    /// Adds a rectangle or, with `<ellipse/>` inside it, an ellipse.
    pub(crate) fn shape(mut self, corner: Vec2, size: Vec2, degrees: f32, inside: &str) -> Yard {
        let [x, y] = (corner * PIXELS_PER_TILE).to_array();
        let [width, height] = (size * PIXELS_PER_TILE).to_array();
        self.shapes += &format!(
            r#"<object x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}">{inside}</object>"#
        );
        self
    }

    pub(crate) fn line(self, from: Vec2, to: Vec2) -> Yard {
        let [x, y] = ((to - from) * PIXELS_PER_TILE).to_array();
        self.shape(from, Vec2::ZERO, 0.0, &format!(r#"<polyline points="0,0 {x},{y}"/>"#))
    }

    /// A yard with some of each thing at random.
    pub(crate) fn random(random: &mut Random, size: IVec2, [walls, shapes, props]: [u32; 3]) -> Yard {
        let mut yard = Yard::bare(size);
        for _ in 0..walls {
            yard = yard.wall(cell_of(anywhere(random, size)), DIRECTIONS[random.below(2)], 1 + random.below(8) as i32);
        }
        for _ in 0..shapes {
            let corner = anywhere(random, size);
            let extent = vec2(0.1, 0.1) + anywhere(random, ivec2(6, 2));
            yard = match random.below(4) {
                0 => yard.shape(corner, extent, 0.0, ""),
                1 => yard.shape(corner, extent, random.unit() * 360.0, ""),
                2 => yard.shape(corner, extent, random.unit() * 360.0, "<ellipse/>"),
                _ => yard.line(corner, corner + random.direction() * 7.0),
            };
        }
        for _ in 0..props {
            yard.props.push((anywhere(random, size), 0.2 + random.unit() * 0.7));
        }
        yard
    }

    pub(crate) fn play(&self, hero_at: Vec2, scene: &str, top: &str) -> Play {
        let [width, height] = self.is_wall.size().to_array();
        let tiles: Vec<&str> = self.is_wall.cells().iter().map(|&is_wall| if is_wall { "1" } else { "0" }).collect();
        let map = format!(
            r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
                <image source="stone.gif" width="16" height="16"/></tileset>
            <layer name="walls" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>
            <objectgroup name="collision">{}</objectgroup></map>"#,
            tiles.join(","),
            self.shapes
        );
        let props = self.props.iter().map(|(at, radius)| format!("prop \"dot\" {} {} size={radius}\n", at.x, at.y));
        let mut source = source_with(&format!(
            r#"quest "Paths" start="yard"
            actor "me" extends="walker" {{ body "loose"; }}
            actor "wolf" {{ speed {WOLF_SPEED}; move "chase" to="hero"; }}
            scene "yard" {{ map "yard.tmx"; marker "start" {} {}; hero "me" at="start"; var "n" 0
                {}{scene}
            }}
            {top}"#,
            hero_at.x,
            hero_at.y,
            props.collect::<String>()
        ));
        source.insert("yard.tmx", map.as_bytes());
        source.insert("stone.gif", BLANK_TILE);
        Play::scene(compile(source), "yard", 0)
    }

    /// The length of the shortest walk from each point of a fine grid to the hero, in tiles, with room to spare.
    pub(crate) fn true_distances(&self, play: &Play, radius: f32) -> Vec<(Vec2, f32)> {
        const POINTS_PER_TILE: f32 = 6.0;
        const SPARE_ROOM: f32 = 0.04;
        let position_of = |point: IVec2| middle_of(point) / POINTS_PER_TILE;
        let mut is_free = Grid::from_fn(self.is_wall.size() * POINTS_PER_TILE as i32, |point| {
            let position = position_of(point);
            let is_clear = |&(centre, size): &(Vec2, f32)| centre.distance(position) > size + radius + SPARE_ROOM;
            play.stage().walls.fits(position, radius.min(0.45) + SPARE_ROOM) && self.props.iter().all(is_clear)
        });
        let mut distances = Vec::new();
        let start = cell_of(play.hero().position() * POINTS_PER_TILE);
        let mut frontier = BinaryHeap::from([Reverse((0, start.to_array()))]);
        while let Some(Reverse((tenths, point))) = frontier.pop() {
            if is_free.get(point.into()) != Some(true) {
                continue;
            }
            is_free.set(point.into(), false);
            distances.push((position_of(point.into()), tenths as f32 / 10.0 / POINTS_PER_TILE));
            for step in DIRECTIONS.into_iter().filter(|&step| is_free.get(step + IVec2::from(point)) == Some(true)) {
                let length = if step.length_squared() == 1 { 10 } else { 14 };
                frontier.push(Reverse((tenths + length, (step + IVec2::from(point)).to_array())));
            }
        }
        distances
    }
}

pub(crate) fn anywhere(random: &mut Random, size: IVec2) -> Vec2 {
    vec2(random.unit(), random.unit()) * size.as_vec2()
}
