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
    Join,
}

/// A tool's button.
pub(super) struct ToolButton {
    pub tool: Tool,
    pub label: &'static str,
    /// An SVG path, in a square of 24.
    pub icon: &'static str,
    /// The same as in Tiled, where that has the tool.
    pub key: Key,
    pub help: &'static str,
}

/// The toolbar, from left to right.
pub(super) const TOOL_BUTTONS: &[ToolButton] = &[
    ToolButton {
        tool: Tool::Brush,
        label: "Brush",
        icon: "M20 4L11 13M11 13C7 12 7 17 4 20C9 21 13 18 11 13Z",
        key: Key::B,
        help: "Drag to paint. Shift draws a line from the last tile. \
               A right click picks, and a right drag takes a stamp.",
    },
    ToolButton {
        tool: Tool::Line,
        label: "Line",
        icon: "M5 19L19 5M3 19H7M5 17V21M17 5H21M19 3V7",
        key: Key::L,
        help: "Drag from one end to the other.",
    },
    ToolButton {
        tool: Tool::Rectangle,
        label: "Rectangle",
        icon: "M4 6H20V18H4Z",
        key: Key::P,
        help: "Drag from corner to corner. Shift leaves it hollow.",
    },
    ToolButton {
        tool: Tool::Fill,
        label: "Fill",
        icon: "M10 4L18 12L11 19L3 11ZM3 11H17M20 16C18 19 19 21 20 21C21 21 22 19 20 16Z",
        key: Key::F,
        help: "Click to fill the tiles that are alike and touch.",
    },
    ToolButton {
        tool: Tool::Eraser,
        label: "Eraser",
        icon: "M14 4L21 11L12 20H8L3 15ZM8 10L15 17M12 20H20",
        key: Key::E,
        help: "Drag to leave cells empty.",
    },
    ToolButton {
        tool: Tool::Picker,
        label: "Picker",
        icon: "M4 20L5 16L14 7L17 10L8 19ZM12 5L19 12M15 8L18 4L20 6L16 9",
        key: Key::K,
        help: "Click for a tile, or drag for a stamp.",
    },
    ToolButton {
        tool: Tool::Select,
        label: "Select",
        icon: "M4 8V4H8M11 4H13M16 4H20V8M20 11V13M20 16V20H16M13 20H11M8 20H4V16M4 13V11",
        key: Key::R,
        help: "Drag to select. Ctrl+C copies, Ctrl+V stamps, Delete empties. Painting keeps within it; Esc ends it.",
    },
    ToolButton {
        tool: Tool::Move,
        label: "Move",
        icon: "M6 3V18L10 14.5L13 21L15.5 20L13 13.5H18Z",
        key: Key::S,
        help: "Click a thing to inspect it, and drag to move it. Shift, or a box, selects several. Ctrl+D copies.",
    },
    ToolButton {
        tool: Tool::Place,
        label: "Place",
        icon: "M9 4A3 3 0 1 0 9 10A3 3 0 1 0 9 4M3 20C3 11 15 11 15 20ZM19 4V10M16 7H22",
        key: Key::A,
        help: "Choose something on the right, and click to place it.",
    },
    ToolButton {
        tool: Tool::Marker,
        label: "Marker",
        icon: "M6 21V4H19L16 8.5L19 13H6",
        key: Key::I,
        help: "Click for a named point, or drag for a region.",
    },
    ToolButton {
        tool: Tool::Door,
        label: "Door",
        icon: "M6 21V3H18V21M3 21H21M14.5 12V13",
        key: Key::D,
        help: "Drag out the area that leads to another scene.",
    },
    ToolButton {
        tool: Tool::Join,
        label: "Join",
        icon: "M3 16H9V21H3ZM15 3H21V9H15ZM6 16C6 8 18 17 18 9",
        key: Key::J,
        help: "Drag from a switch or a plate to the gate that it works. The same drag parts them.",
    },
];

impl Tool {
    /// Whether it works on tiles, and not on what stands on the map.
    pub(super) fn is_for_tiles(self) -> bool {
        !matches!(self, Tool::Move | Tool::Place | Tool::Marker | Tool::Door | Tool::Join)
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
