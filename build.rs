//! Packs the shipped game, the library of parts and the templates, to be built into the program.

use std::path::{Path, PathBuf};
use wickmoor_base::files::Disk;
use wickmoor_quest::Source;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in ["wickmoor", "parts", "starter", "adventure", "pixel"] {
        let mut source = open(name)?;
        // The game's pack is whole, as one from `wickmoor pack` is. A template is unpacked, and borrows afresh.
        if name == "wickmoor" {
            source = source.offering("parts", &open("parts")?);
        }
        let pack = PathBuf::from(std::env::var("OUT_DIR")?).join(format!("{name}.wick"));
        std::fs::write(pack, source.only_what_is_used().to_pack())?;
    }
    Ok(())
}

/// Reads a folder of `quests`. It is not checked, so that `wickmoor check` can still be built to say what is wrong.
fn open(name: &str) -> Result<Source, Box<dyn std::error::Error>> {
    let quest = Path::new("quests").join(name);
    println!("cargo::rerun-if-changed={}", quest.display());
    Ok(Source::open(&Disk, &quest).map_err(|report| report.to_string())?)
}
