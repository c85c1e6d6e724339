//! Makes the parts of a HUD from a quest's own pictures.

mod gauge_strip;
mod nine_slice;

pub use gauge_strip::gauge_stages;
pub use nine_slice::NineSlice;
