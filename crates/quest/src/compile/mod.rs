//! Lines to tables. Nothing stops at a mistake: a stand-in takes its place, so that one run finds them all.
//!
//! `passes` gives the order of the work, and `compiler` holds its state. `names` declares names, `resolving` finds
//! them, `expr` parses expressions and `texts` collects what players see. Each of the other modules compiles one kind
//! of line to the table of the same name. Last, `audit` warns of what could never happen in play.
//!
//! For libraries, `linking` gives declarations their full names, `library_names` reports what is amiss with those, and
//! `library_usage` finds the declarations that the quest never comes to.
//!
//! Maps go through three steps. `map_files` reads them, and `levels` makes a scene of each level of a world. `map_plan`
//! then gives each object a role, and turns actors and doors into lines. As each scene is compiled, `map_details` adds
//! its walls and its pictures.

mod ability;
mod action;
mod actor;
mod audit;
mod blows;
mod chart;
mod compiler;
mod dialogue;
mod expr;
mod facing;
mod floor;
mod handling;
mod item;
mod journal;
mod lasting;
mod layout;
mod levels;
mod library_names;
mod library_usage;
mod linking;
mod map_blocks;
mod map_checks;
mod map_details;
mod map_doors;
mod map_drawing;
mod map_files;
mod map_markers;
mod map_nodes;
mod map_objects;
mod map_plan;
mod map_properties;
mod map_roles;
mod map_surfaces;
mod map_tiles;
mod map_walls;
mod memory;
mod mention;
mod names;
mod namesakes;
mod outlook;
mod pages;
mod passes;
mod placement;
mod reach;
mod repainting;
mod resolving;
mod rooms;
mod scene;
mod script;
mod settings;
mod solid_advice;
mod solid_checks;
mod solid_words;
mod sound;
mod spelling;
mod sprite;
mod stacking;
mod standing;
mod style;
mod surface;
mod test;
mod text_variables;
mod texts;
mod things;
mod tileset;
mod trial;
mod unreached;
mod wall_builder;

pub(crate) use expr::is_name;
pub use expr::is_reserved;
pub use mention::Mention;
pub use outlook::{Outlook, Outlooks};
pub(crate) use passes::compile;
pub use passes::{Inspection, inspect};
