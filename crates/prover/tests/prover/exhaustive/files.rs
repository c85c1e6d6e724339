//! A tiny quest as text, which is compiled for a test and printed when that fails.

use std::fmt;
use wickmoor_quest::{Quest, Source};

/// The lines that every quest here has. Its first scene is `scene-0`.
///
/// The hero crosses a cell in exactly six ticks. A swing passes a turn, and reaches the next cell but no further.
const COMMON_LINES: &str = r#"quest "Tiny" start="scene-0"
tileset "plain" {
    tile 0 "wall" solid="wall"
    tile 1 "floor"
    tile 2 "ledge-right" { ledge "right"; }
    tile 3 "ledge-down" { ledge "down"; }
    tile 4 "ledge-left" { ledge "left"; }
    tile 5 "ledge-up" { ledge "up"; }
    tile 6 "pit" { pit damage=0; }
}
actor "me" { side "day"; health 10; speed 10; faces 4; move "steer"; hotbar "swing"; }
ability "swing" { area "circle" radius=0.9; damage 1; }
actor "thing" { body "floats"; snap; }
"#;

/// The text of a quest.
pub(super) struct Files {
    /// Its own lines, which follow the common ones.
    pub lines: String,
    /// Its maps, which are called `map-0.txt` and so on.
    pub maps: Vec<String>,
}

impl Files {
    /// The quest, which must have no errors.
    pub(super) fn compile(&self) -> Quest {
        let mut source = Source::default();
        source.insert("quest.kdl", format!("{COMMON_LINES}{}", self.lines).as_bytes());
        for (number, map) in self.maps.iter().enumerate() {
            source.insert(&format!("map-{number}.txt"), map.as_bytes());
        }
        match Quest::new(source) {
            Ok(quest) => quest,
            Err(report) => panic!("{report}\n{self}"),
        }
    }
}

impl fmt::Display for Files {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--- quest.kdl\n{COMMON_LINES}{}", self.lines)?;
        for (number, map) in self.maps.iter().enumerate() {
            write!(f, "--- map-{number}.txt\n{map}")?;
        }
        Ok(())
    }
}
