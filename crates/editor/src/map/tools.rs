//! The tools, and the cells that each of them paints. A new one that paints needs nothing outside this file.

use eframe::egui::Key;
use glam::{IVec2, ivec2};
use wickmoor_tilemap::tiled::{FLIP_DIAGONAL, FLIP_X, FLIP_Y};
use wickmoor_tilemap::{EMPTY, Grid, reachable};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Select,
    Things,
    Place,
    Marker,
    Door,
}

pub(super) struct About {
    pub tool: Tool,
    pub name: &'static str,
    /// Tiled's, where it has the tool.
    pub key: Key,
    pub help: &'static str,
}

const fn about(tool: Tool, name: &'static str, key: Key, help: &'static str) -> About {
    About { tool, name, key, help }
}

pub(super) const TOOLS: &[About] = &[
    about(
        Tool::Brush,
        "Brush",
        Key::B,
        "Drag to paint. Shift draws a line from the last tile. A right click picks, and a right drag takes a stamp.",
    ),
    about(Tool::Line, "Line", Key::L, "Drag from one end to the other."),
    about(Tool::Rectangle, "Rectangle", Key::P, "Drag from corner to corner. Shift leaves it hollow."),
    about(Tool::Fill, "Fill", Key::F, "Click to fill the tiles that are alike and touch."),
    about(Tool::Eraser, "Eraser", Key::E, "Drag to leave cells empty."),
    about(Tool::Picker, "Picker", Key::K, "Click for a tile, or drag for a stamp."),
    about(
        Tool::Select,
        "Select",
        Key::R,
        "Drag to select. Ctrl+C copies, Ctrl+V stamps, Delete empties. Painting keeps within it; Esc ends it.",
    ),
    about(
        Tool::Things,
        "Move",
        Key::S,
        "Click an actor, a marker or a door to inspect it, and drag to move it. Ctrl moves finely.",
    ),
    about(Tool::Place, "Place", Key::A, "Choose an actor or a prop on the right, and click to place it."),
    about(Tool::Marker, "Marker", Key::I, "Click for a named point, or drag for a region."),
    about(Tool::Door, "Door", Key::D, "Drag out the area that leads to another scene."),
];

impl Tool {
    /// Otherwise it works on what stands on the map.
    pub(super) fn is_for_tiles(self) -> bool {
        !matches!(self, Tool::Things | Tool::Place | Tool::Marker | Tool::Door)
    }

    pub(super) fn paints(self) -> bool {
        self.is_for_tiles() && !matches!(self, Tool::Picker | Tool::Select)
    }

    /// Each move adds to the stroke, where other tools draw it afresh.
    pub(super) fn is_freehand(self) -> bool {
        matches!(self, Tool::Brush | Tool::Eraser)
    }

    /// It repeats the stamp over an area, where other tools put the whole stamp on each cell.
    pub(super) fn covers(self) -> bool {
        matches!(self, Tool::Rectangle | Tool::Fill)
    }

    /// A drag shows its frame and its size.
    pub(super) fn frames(self) -> bool {
        matches!(self, Tool::Select | Tool::Picker | Tool::Rectangle)
    }

    /// The cells that a drag from one cell to another paints.
    pub(super) fn cells(self, layer: &Grid<i32>, from: IVec2, to: IVec2, shifted: bool) -> Vec<IVec2> {
        match self {
            Tool::Rectangle => {
                let area = Cells::between(from, to);
                let on_edge = |at: &IVec2| at.cmpeq(area.low).any() || at.cmpeq(area.high).any();
                area.within(layer.size()).iter().filter(|at| !shifted || on_edge(at)).collect()
            }
            Tool::Fill => {
                let reached = reachable(&layer.map(|tile| Some(tile) == layer.get(from)), from);
                reached.iter().filter(|&(_, reached)| reached).map(|(at, _)| at).collect()
            }
            _ => {
                let steps = (to - from).abs().max_element();
                (0..=steps)
                    .map(|n| from.as_vec2().lerp(to.as_vec2(), n as f32 / steps.max(1) as f32).round().as_ivec2())
                    .collect()
            }
        }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cells {
    pub low: IVec2,
    pub high: IVec2,
}

impl Cells {
    pub(super) fn between(a: IVec2, b: IVec2) -> Cells {
        Cells { low: a.min(b), high: a.max(b) }
    }

    pub(super) fn within(self, size: IVec2) -> Cells {
        Cells { low: self.low.max(IVec2::ZERO), high: self.high.min(size - 1) }
    }

    pub(super) fn size(self) -> IVec2 {
        (self.high - self.low + 1).max(IVec2::ZERO)
    }

    pub(super) fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = IVec2> {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| ivec2(x, y)))
    }

    pub(super) fn copy(self, layer: &Grid<i32>) -> Grid<i32> {
        Grid::from_fn(self.size(), |at| layer.get(self.low + at).unwrap_or(EMPTY))
    }
}

pub(super) fn one_tile(tile: i32) -> Grid<i32> {
    Grid::from_fn(IVec2::ONE, |_| tile)
}

/// Mirrors a stamp across (0) or up and down (1). Only Tiled's tiles can be mirrored themselves.
pub(super) fn flipped(stamp: &Grid<i32>, axis: usize, tiles_too: bool) -> Grid<i32> {
    Grid::from_fn(stamp.size(), |mut at| {
        at[axis] = stamp.size()[axis] - 1 - at[axis];
        stamp.get(at).map_or(EMPTY, |tile| if tiles_too && tile >= 0 { tile ^ [FLIP_X, FLIP_Y][axis] } else { tile })
    })
}

/// A quarter turn clockwise.
pub(super) fn turned(stamp: &Grid<i32>, tiles_too: bool) -> Grid<i32> {
    let swap = |tile: i32| {
        let differ = (tile & FLIP_X == 0) != (tile & FLIP_Y == 0);
        tile ^ FLIP_DIAGONAL ^ if differ { FLIP_X | FLIP_Y } else { 0 }
    };
    let across =
        Grid::from_fn(ivec2(stamp.size().y, stamp.size().x), |at| stamp.get(ivec2(at.y, at.x)).unwrap_or(EMPTY));
    flipped(&across.map(|tile| if tiles_too && tile >= 0 { swap(tile) } else { tile }), 0, tiles_too)
}
