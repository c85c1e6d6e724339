//! Shapes on a map, and round bodies among them. Everything is measured in tiles, and y runs down.
//!
//! An [`Outline`] is one shape, made of [`Segment`]s. A [`ShapeIndex`] files many under the cells that they are near,
//! so that a question costs only as much as the shapes at that place. [`Ground`] joins an index to a map's solid cells,
//! and says where a body can stand and how it slides. Every answer is the same on every platform.

mod bounds;
mod ground;
mod lips;
mod outline;
mod projection;
mod rounded_box;
mod segment;
mod shape_index;

pub use bounds::Bounds;
pub use ground::Ground;
pub use outline::{Outline, clockwise_turn};
pub use segment::Segment;
pub use shape_index::ShapeIndex;
