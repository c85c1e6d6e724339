//! Text files as people save them.
//!
//! [`decode_text`] turns a file into clean text, [`splice`] edits that, and [`encode_like`] writes the result back in
//! the file's own style.

mod decode;
mod encode;
mod encoding;
mod splice;

pub use decode::{STRAY_BYTE, StrayByte, decode_text, from_windows_1252, line_at, stray_byte};
pub use encode::encode_like;
pub use splice::{Splice, splice};
