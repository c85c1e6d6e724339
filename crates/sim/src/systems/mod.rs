//! The rules, as functions. `tick` calls them in order.
//!
//! Each takes only what it uses: the stage if that is enough, or the world and the tables if it works out
//! expressions. One that runs a quest's actions, or is itself an action, takes an `ActionContext`, since an action
//! may do anything.
//!
//! | Subject | Modules |
//! |---|---|
//! | The player | `controls` turns input into intent, and `hero` and `dodging` talk and cast by it |
//! | Behaviour | `charts` runs each actor's statechart, `actions` carries out its lines, and `mail` posts events |
//! | Steps in order | `branching` takes beats until one must wait, `scripts` goes on later, and `script_walks` walks |
//! | Coming and going | `spawning` adds and removes actors, `teleport` moves them, and `memory` remembers them |
//! | Getting about | `wayfinding` plans, `steering` picks a velocity, and `movement` and `contact` apply it |
//! | Handling | `pushing` slides things, `carrying` lifts and throws them, and `clearance` says where they fit |
//! | Facing | `facing` turns actors and finds what they face, and `patrol` takes them round their routes |
//! | Turns | `turns` runs the round, `stepping` moves actors by cells, and `queueing` takes them round each other |
//! | Abilities | `cast_queue`, then `casting`, then `delivery`, which makes `shots` (with `shot_paths`) and `zones` |
//! | Blows | `strikes` lands one, and `effects` does what it does |
//! | The map | `blocking`, `rooms`, `fog` and `camera`, and `mapping` remembers what has been seen |
//! | Items | `items` gives, wears and uses them, `book` works the book, and `bag` its page of items |
//! | The ground | `surfaces` hurts and carries, with `pits` and `ledges`; `repainting` changes tiles |
//! | Panels | `panels` opens them, `panel_input` works them, `dialogue` walks a tree, and `asking` types |
//! | Between scenes | `doors` and `travel` leave one, and `arrival` and `setup` enter one |
//! | Progress | `tasks` and `trials` judge it, and `checkpoints` saves it |

pub(crate) mod actions;
pub(crate) mod arrival;
mod asking;
pub(crate) mod bag;
pub(crate) mod blocking;
pub(crate) mod book;
mod branching;
pub(crate) mod camera;
pub(crate) mod carrying;
pub(crate) mod cast_queue;
pub(crate) mod casting;
pub(crate) mod charts;
mod checkpoints;
mod clearance;
pub(crate) mod contact;
pub(crate) mod context;
pub(crate) mod controls;
mod delivery;
mod dialogue;
mod dodging;
pub(crate) mod doors;
mod edges;
mod effects;
mod facing;
pub(crate) mod fog;
pub(crate) mod hero;
pub(crate) mod items;
mod ledges;
mod mail;
pub(crate) mod mapping;
pub(crate) mod memory;
pub(crate) mod movement;
pub(crate) mod panel_input;
pub(crate) mod panels;
mod patrol;
mod pits;
pub(crate) mod pushing;
mod queueing;
pub(crate) mod repainting;
pub(crate) mod rooms;
mod script_walks;
pub(crate) mod scripts;
pub(crate) mod setup;
mod shot_paths;
pub(crate) mod shots;
pub(crate) mod spawning;
mod spreading;
mod steering;
pub(crate) mod stepping;
pub(crate) mod strikes;
pub(crate) mod surfaces;
pub(crate) mod tasks;
mod teleport;
pub(crate) mod travel;
pub(crate) mod trials;
pub(crate) mod turns;
mod wayfinding;
pub(crate) mod zones;
