//! Tiled maps of objects, and quests that play them. Everything is given in tiles.

use crate::harness::*;
use std::sync::Arc;

const PIXELS_PER_TILE: f32 = 16.0;

/// A map of 20 by 14 with these objects.
pub(crate) fn map(objects: &[String]) -> String {
    format!(
        r#"<map width="20" height="14" tilewidth="16" tileheight="16" orientation="orthogonal">
           <objectgroup name="things">{}</objectgroup></map>"#,
        objects.concat()
    )
}

/// An object with some attributes, such as its class, whose box is its x, y, width and height.
pub(crate) fn object(attributes: &str, area: [f32; 4], inside: &str) -> String {
    let [x, y, width, height] = area.map(|tiles| tiles * PIXELS_PER_TILE);
    format!(r#"<object {attributes} x="{x}" y="{y}" width="{width}" height="{height}">{inside}</object>"#)
}

/// A `polygon` or a `polyline`.
pub(crate) fn through(attributes: &str, form: &str, points: &[(f32, f32)]) -> String {
    let points: Vec<String> =
        points.iter().map(|(x, y)| format!("{},{}", x * PIXELS_PER_TILE, y * PIXELS_PER_TILE)).collect();
    format!(r#"<object {attributes} x="0" y="0"><{form} points="{}"/></object>"#, points.join(" "))
}

pub(crate) fn wall(area: [f32; 4]) -> String {
    object(r#"class="wall""#, area, "")
}

/// A wall of no thickness.
pub(crate) fn fence(points: &[(f32, f32)]) -> String {
    through(r#"class="wall""#, "polyline", points)
}

/// A quest whose hero starts at (4.5, 7.5) on a map with these objects. It also has a scene called `yard`.
#[track_caller]
pub(crate) fn field_quest(objects: &[String], scene: &str, hero: &str, top: &str) -> Arc<Quest> {
    let mut source = source_with(&format!(
        r#"quest "Test" start="field"
           actor "me" extends="walker" {{ size 0.35; {hero}
           }}
           scene "field" {{ map "field.tmx"; marker "start" 4.5 7.5; hero "me" at="start"; var "n" 0; {scene}
           }}
           scene "yard" extends="bare" {{ hero "me" at="start"; }}
           {top}"#
    ));
    source.insert("field.tmx", map(objects).as_bytes());
    compile(source)
}

impl Play {
    /// The scene of a [`field_quest`].
    #[track_caller]
    pub(crate) fn field(objects: &[String], scene: &str, hero: &str, top: &str) -> Play {
        Play::scene(field_quest(objects, scene, hero, top), "field", 0)
    }

    /// Carries the world over to the same quest with other objects on one of its maps.
    pub(crate) fn redraw(&mut self, file: &str, objects: &[String]) {
        let mut source = self.quest.source().clone();
        source.insert(file, map(objects).as_bytes());
        let quest = compile(source);
        self.reload(quest);
    }

    /// Holds an input until the hero is in another scene, and says whether that happened in time.
    pub(crate) fn leaves_by(&mut self, input: Input, max_ticks: u32) -> bool {
        let scene = self.stage().scene;
        for _ in 0..max_ticks {
            self.step(input);
            if self.stage().scene != scene {
                return true;
            }
        }
        false
    }
}
