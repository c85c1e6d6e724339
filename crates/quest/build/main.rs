//! Turns `src/vocabulary.kdl` into Rust.
//!
//! `model` reads the file. `declarations` writes it out as static data, for `crate::vocabulary`. `accessors` writes a
//! type for each word with a method for each of its parts, for `crate::words`. A mistake in the file stops the build.

mod accessors;
mod declarations;
mod model;

use std::path::PathBuf;

const VOCABULARY: &str = "src/vocabulary.kdl";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={VOCABULARY}");
    let groups = model::read(&std::fs::read_to_string(VOCABULARY)?);
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(folder.join("declarations.rs"), declarations::write(&groups))?;
    std::fs::write(folder.join("accessors.rs"), accessors::write(&groups))?;
    Ok(())
}
