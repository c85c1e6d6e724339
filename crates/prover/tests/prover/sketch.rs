//! Small quests that are drawn in characters.
//!
//! A sketch begins with any declarations, in the quest language. Its first scene is `hall`, and a line such as
//! `== cellar` begins another. In a scene, a line that begins with `#` is a row of the map, one such as
//! `a: place "chest" holds="bow"` says what a character stands for, and any other is a line of the scene.
//!
//! | In a legend | Makes |
//! |---|---|
//! | `place "kind" ...` | One of that kind on each such cell |
//! | `marker "name"` | One area round all such cells |
//! | `door to="scene" ...` | A door there |
//! | `tile ...` | A tile with these lines, in a scene that has only walls and floor besides |

use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::Source;

/// What every sketch has.
const PRELUDE: &str = r#"quest "Test" start="hall"
use "parts"
actor "goal" extends="inlay" look="heart-case" { on "touch" { ending "Won" "That was all."; }; }
actor "nothing" { body "floats"; enter { remove; }; }
actor "unarmed" extends="thing" look="villager" { side "hero"; health 6; speed 5; faces 4; move "steer"; }
"#;

/// The tiles of the library's `dungeon`, in order: wall, floor, pit, water, ledge, ice, mud and the two belts.
const TILES: &str = "#._~v=,><";
const FLOOR_TILE: usize = 1;
const OWN_TILE: usize = TILES.len();

/// What characters stand for, unless a scene says otherwise.
const USUAL_LEGEND: &[(char, &str)] = &[
    ('@', r#"marker "start""#),
    ('*', r#"place "goal""#),
    ('B', r#"place "block""#),
    ('C', r#"place "checkpoint""#),
    ('D', r#"place "locked-door""#),
    ('G', r#"place "gate" name="main-gate""#),
    ('L', r#"place "lever" opens="main-gate""#),
    ('P', r#"place "plate" heavy=#true opens="main-gate""#),
    ('b', r#"place "bush""#),
    ('c', r#"place "coin""#),
    ('k', r#"place "key""#),
    ('o', r#"place "pot""#),
    ('s', r#"place "slime""#),
    ('^', r#"place "spikes""#),
];

/// The text of a small quest, and any other files that it names.
pub(crate) struct Sketch {
    text: String,
    files: Source,
}

pub(crate) fn sketch(text: &str) -> Sketch {
    Sketch { text: text.to_owned(), files: Source::default() }
}

impl Sketch {
    /// The same quest with one piece of its text changed.
    #[track_caller]
    pub(crate) fn with(mut self, old: &str, new: &str) -> Sketch {
        self.text = splice(&self.text, old, new);
        self
    }

    /// The same quest with another line in its last scene.
    pub(crate) fn with_line(mut self, line: &str) -> Sketch {
        self.text += &format!("{line}\n");
        self
    }

    pub(crate) fn with_file(mut self, path: &str, text: &str) -> Sketch {
        self.files.insert(path, text.as_bytes());
        self
    }
}

/// A text with `new` in place of `old`, which must be in it exactly once.
#[track_caller]
pub(crate) fn splice(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` should be there once");
    text.replace(old, new)
}

impl From<Sketch> for Source {
    fn from(sketch: Sketch) -> Source {
        let mut quest = PRELUDE.to_owned();
        let mut scenes: Vec<Scene> = Vec::new();
        for line in sketch.text.lines().map(str::trim) {
            if line.starts_with('#') && scenes.is_empty() {
                scenes.push(Scene::named("hall"));
            }
            if let Some(name) = line.strip_prefix("== ") {
                scenes.push(Scene::named(name));
            } else if let Some(scene) = scenes.last_mut() {
                scene.add(line);
            } else {
                quest += &format!("{line}\n");
            }
        }
        let mut source = sketch.files;
        for scene in &scenes {
            quest += &scene.declarations();
            source.insert(&format!("{}.txt", scene.name), scene.grid().as_bytes());
        }
        source.insert("quest.kdl", quest.as_bytes());
        source
    }
}

/// One scene of a sketch.
struct Scene<'a> {
    name: &'a str,
    rows: Vec<&'a str>,
    legend: BTreeMap<char, &'a str>,
    lines: Vec<&'a str>,
}

impl<'a> Scene<'a> {
    fn named(name: &'a str) -> Scene<'a> {
        Scene { name, rows: Vec::new(), legend: USUAL_LEGEND.iter().copied().collect(), lines: Vec::new() }
    }

    fn add(&mut self, line: &'a str) {
        let Some(first) = line.chars().next() else { return };
        if first == '#' {
            self.rows.push(line);
        } else if let Some(meaning) = line[1..].strip_prefix(": ") {
            self.legend.insert(first, meaning);
        } else {
            self.lines.push(line);
        }
    }

    /// The map, as a grid of numbers. Short rows are filled out with wall.
    fn grid(&self) -> String {
        let width = self.rows.iter().map(|row| row.len()).max().expect("a scene has a map");
        let mut grid = String::new();
        for row in &self.rows {
            for symbol in format!("{row:#<width$}").chars() {
                grid += &format!("{} ", self.tile_of(symbol));
            }
            grid.push('\n');
        }
        grid
    }

    fn tile_of(&self, symbol: char) -> usize {
        if let Some(tile) = TILES.find(symbol) {
            return tile;
        }
        let meaning = self.legend.get(&symbol).unwrap_or_else(|| panic!("`{symbol}` stands for nothing"));
        if meaning.starts_with("tile ") { OWN_TILE } else { FLOOR_TILE }
    }

    /// The scene in the quest language, after its tileset if it has one of its own.
    fn declarations(&self) -> String {
        let name = self.name;
        let mut text = String::new();
        let mut tileset = "dungeon".to_owned();
        if let Some(rule) = self.legend.values().find_map(|meaning| meaning.strip_prefix("tile ")) {
            tileset = format!("{name}-tiles");
            text += &format!("tileset \"{tileset}\" {{\n    ground \"stone\" \"#bfa379\"\n");
            text += "    tile 0 \"wall\" solid=\"wall\" { stand \"wall-1\"; }\n    tile 1 \"floor\"\n";
            text += &format!("    tile {OWN_TILE} \"own\" {{ {rule}; }}\n}}\n");
        }
        text += &format!("scene \"{name}\" {{\n    tiles \"{tileset}\"\n    map \"{name}.txt\"\n");
        if !self.lines.iter().any(|line| line.starts_with("hero ")) {
            text += "    hero \"hero\" at=\"start\"\n";
        }
        for (&symbol, meaning) in &self.legend {
            text += &lines_for(meaning, &self.cells_of(symbol));
        }
        for line in &self.lines {
            text += &format!("    {line}\n");
        }
        text + "}\n"
    }

    fn cells_of(&self, symbol: char) -> Vec<IVec2> {
        let mut cells = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            for (x, _) in row.match_indices(symbol) {
                cells.push(ivec2(x as i32, y as i32));
            }
        }
        cells
    }
}

/// The lines of a scene that put what a character stands for on its cells.
fn lines_for(meaning: &str, cells: &[IVec2]) -> String {
    let Some(first) = cells.first() else { return String::new() };
    let (word, rest) = meaning.split_once(' ').expect("a legend has a word and its values");
    match word {
        "place" => {
            let (kind, settings) = rest.split_once(' ').unwrap_or((rest, ""));
            cells.iter().map(|cell| format!("    place {kind} {}.5 {}.5 {settings}\n", cell.x, cell.y)).collect()
        }
        "marker" => marker_line(rest, cells),
        "door" => {
            let name = format!("\"door-{}-{}\"", first.x, first.y);
            format!("{}    door {name} {rest}\n", marker_line(&name, cells))
        }
        "tile" => String::new(),
        _ => panic!("a legend cannot say `{word}`"),
    }
}

fn marker_line(quoted_name: &str, cells: &[IVec2]) -> String {
    let corner = cells.iter().copied().fold(IVec2::MAX, IVec2::min);
    let size = cells.iter().copied().fold(IVec2::MIN, IVec2::max) - corner + 1;
    format!("    marker {quoted_name} {} {} width={} height={}\n", corner.x, corner.y, size.x, size.y)
}
