//! Packs the shipped game, the library of parts and the templates, to be built into the program.

use std::path::{Path, PathBuf};
use wickmoor_base::files::Disk;
use wickmoor_quest::Source;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in ["wickmoor", "parts", "starter", "adventure", "pixel"] {
        let quest = Path::new("quests").join(name);
        println!("cargo::rerun-if-changed={}", quest.display());
        // It is not checked here, so that `wickmoor check` can still be built to say what is wrong with it.
        let source = Source::open(&Disk, &quest).map_err(|report| report.to_string())?;
        let pack = PathBuf::from(std::env::var("OUT_DIR")?).join(format!("{name}.wick"));
        std::fs::write(pack, source.only_what_is_used().to_pack())?;
    }
    Ok(())
}
