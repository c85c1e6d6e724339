//! The tools, and the cells that each of them paints. A new one that paints needs nothing outside this file.

use super::brush::Brush;
use super::cells::CellRect;
use eframe::egui::Key;
use glam::IVec2;
use wickmoor_tilemap::{Grid, reachable};

/// What a click or a drag on the map does.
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
    Move,
    Place,
    Marker,
    Door,
}

/// A tool's button.
pub(super) struct ToolButton {
    pub tool: Tool,
    pub label: &'static str,
    /// The same as in Tiled, where that has the tool.
    pub key: Key,
    pub help: &'static str,
}

/// The toolbar, from left to right.
pub(super) const TOOL_BUTTONS: &[ToolButton] = &[
    ToolButton {
        tool: Tool::Brush,
        label: "Brush",
        key: Key::B,
        help: "Drag to paint. Shift draws a line from the last tile. \
               A right click picks, and a right drag takes a stamp.",
    },
    ToolButton { tool: Tool::Line, label: "Line", key: Key::L, help: "Drag from one end to the other." },
    ToolButton {
        tool: Tool::Rectangle,
        label: "Rectangle",
        key: Key::P,
        help: "Drag from corner to corner. Shift leaves it hollow.",
    },
    ToolButton {
        tool: Tool::Fill,
        label: "Fill",
        key: Key::F,
        help: "Click to fill the tiles that are alike and touch.",
    },
    ToolButton { tool: Tool::Eraser, label: "Eraser", key: Key::E, help: "Drag to leave cells empty." },
    ToolButton { tool: Tool::Picker, label: "Picker", key: Key::K, help: "Click for a tile, or drag for a stamp." },
    ToolButton {
        tool: Tool::Select,
        label: "Select",
        key: Key::R,
        help: "Drag to select. Ctrl+C copies, Ctrl+V stamps, Delete empties. Painting keeps within it; Esc ends it.",
    },
    ToolButton {
        tool: Tool::Move,
        label: "Move",
        key: Key::S,
        help: "Click an actor, a marker or a door to inspect it, and drag to move it. Ctrl moves finely.",
    },
    ToolButton {
        tool: Tool::Place,
        label: "Place",
        key: Key::A,
        help: "Choose an actor or a prop on the right, and click to place it.",
    },
    ToolButton {
        tool: Tool::Marker,
        label: "Marker",
        key: Key::I,
        help: "Click for a named point, or drag for a region.",
    },
    ToolButton { tool: Tool::Door, label: "Door", key: Key::D, help: "Drag out the area that leads to another scene." },
];

impl Tool {
    /// Whether it works on tiles, and not on what stands on the map.
    pub(super) fn is_for_tiles(self) -> bool {
        !matches!(self, Tool::Move | Tool::Place | Tool::Marker | Tool::Door)
    }

    /// Whether it changes tiles.
    pub(super) fn paints(self) -> bool {
        self.is_for_tiles() && !matches!(self, Tool::Picker | Tool::Select)
    }

    /// Whether it puts the brush's tiles down.
    pub(super) fn uses_brush(self) -> bool {
        self.paints() && self != Tool::Eraser
    }

    /// Whether each move of the pointer adds to the stroke. Other tools draw theirs afresh.
    pub(super) fn is_freehand(self) -> bool {
        matches!(self, Tool::Brush | Tool::Eraser)
    }

    /// Whether it repeats the stamp over an area like wallpaper. Other tools put the whole stamp on each cell.
    pub(super) fn repeats_stamp(self) -> bool {
        matches!(self, Tool::Rectangle | Tool::Fill)
    }

    /// Whether a drag shows its frame and its size.
    pub(super) fn shows_frame(self) -> bool {
        matches!(self, Tool::Select | Tool::Picker | Tool::Rectangle)
    }

    /// The cells that a drag from one cell to another paints.
    pub(super) fn cells(self, layer: &Grid<i32>, from: IVec2, to: IVec2, is_shift_held: bool) -> Vec<IVec2> {
        match self {
            Tool::Rectangle => {
                let area = CellRect::between(from, to);
                area.clipped_to(layer.size())
                    .cells()
                    .filter(|&cell| !is_shift_held || area.is_on_border(cell))
                    .collect()
            }
            Tool::Fill => {
                let is_alike = layer.map(|tile| Some(tile) == layer.get(from));
                reachable(&is_alike, from).iter().filter(|&(_, is_reached)| is_reached).map(|(cell, _)| cell).collect()
            }
            _ => straight_line(from, to),
        }
    }
}

fn straight_line(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let steps = (to - from).abs().max_element();
    let mut cells = Vec::new();
    for step in 0..=steps {
        let share = step as f32 / steps.max(1) as f32;
        cells.push(from.as_vec2().lerp(to.as_vec2(), share).round().as_ivec2());
    }
    cells
}

/// Something that the Place tool can put down, by name.
#[derive(Clone, PartialEq)]
pub(super) enum Placeable {
    Actor(String),
    Prop(String),
}

impl Placeable {
    /// The word of the line that places it.
    pub(super) fn word(&self) -> &'static str {
        match self {
            Placeable::Actor(_) => "place",
            Placeable::Prop(_) => "prop",
        }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Placeable::Actor(name) | Placeable::Prop(name) => name,
        }
    }
}

/// The tool in hand, and what it works with.
#[derive(Default)]
pub(super) struct Toolbox {
    pub tool: Tool,
    /// `None` until the palette has chosen one for the scene.
    pub brush: Option<Brush>,
    pub placeable: Option<Placeable>,
}

impl Toolbox {
    /// Takes a brush, and a tool that can use it if the one in hand cannot.
    pub(super) fn take_brush(&mut self, brush: Brush) {
        self.brush = Some(brush);
        if !self.tool.uses_brush() {
            self.tool = Tool::Brush;
        }
    }

    /// The brush's tiles, unless it is a terrain.
    pub(super) fn stamp(&self) -> Option<&Grid<i32>> {
        match &self.brush {
            Some(Brush::Stamp(stamp)) => Some(stamp),
            _ => None,
        }
    }
}
