//! Small quests, made of `quests/common.kdl` and a few lines more.

use super::window::Window;
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_game::Home;
use wickmoor_quest::{Quest, Source};

/// The name of a small quest's first scene, unless it is given another.
pub(crate) const FIELD: &str = "field";

/// The parts of a small quest that differ between tests.
#[derive(Clone, Copy)]
pub(crate) struct SmallQuest<'a> {
    /// More fields for the `quest` line.
    pub fields: &'a str,
    pub scene_name: &'a str,
    /// The kind of actor that the hero is.
    pub hero: &'a str,
    /// More lines for the first scene.
    pub scene: &'a str,
    /// More lines for the top of the file.
    pub top: &'a str,
}

impl Default for SmallQuest<'_> {
    fn default() -> Self {
        SmallQuest { fields: "", scene_name: FIELD, hero: "walker", scene: "", top: "" }
    }
}

impl SmallQuest<'_> {
    pub(crate) fn source(self) -> Source {
        let SmallQuest { fields, scene_name, hero, scene, top } = self;
        let text = format!(
            r#"quest "Small" start="{scene_name}" {fields}
            scene "{scene_name}" extends="open-ground" {{
                hero "{hero}" at="start"
                {scene}
            }}
            {top}"#
        );
        let row = format!("{}\n", "1 ".repeat(26));
        let mut source = Source::default();
        source.insert("quest.kdl", text.as_bytes());
        source.insert("common.kdl", include_bytes!("../../quests/common.kdl"));
        source.insert("art/disc.svg", include_bytes!("../../quests/disc.svg"));
        source.insert("ground.txt", row.repeat(15).as_bytes());
        with_parts(source)
    }

    #[track_caller]
    pub(crate) fn compile(self) -> Arc<Quest> {
        match Quest::new(self.source()) {
            Ok(quest) => Arc::new(quest),
            Err(report) => panic!("{report}"),
        }
    }
}

/// A quest with the program's library of parts, if it says `use "parts"`.
fn with_parts(source: Source) -> Source {
    if !source.uses_libraries() {
        return source;
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/parts");
    source.borrowing_from(&Source::default().offering("parts", &Source::open(&Disk, &folder).unwrap()))
}

/// A quest in which nothing happens.
pub(crate) fn empty_quest() -> Arc<Quest> {
    SmallQuest::default().compile()
}

/// A quest that sets the flag `welcomed` after a second of play.
pub(crate) fn welcoming_quest() -> Arc<Quest> {
    SmallQuest { scene: r#"after "1s" { set "welcomed"; }"#, top: r#"flag "welcomed""#, ..SmallQuest::default() }
        .compile()
}

/// A quest whose first scene, and so its main menu, opens with a cinema of four seconds.
pub(crate) fn cinema_quest() -> Arc<Quest> {
    let scene = r#"state "opening" { cinema; after "4s" goto="calm"; }; state "calm""#;
    SmallQuest { scene, ..SmallQuest::default() }.compile()
}

/// A quest whose first scene is a trial, "The Wait", and has these lines too. Leaving it leads to "porch".
pub(crate) fn trial_quest(scene_lines: &str) -> Arc<Quest> {
    let scene = format!(
        r#"trial "The Wait" leave="porch" {{
            score "Seconds" "time"
            medal "bronze" "time > 2"
        }}
        {scene_lines}"#
    );
    let top = r#"scene "porch" extends="open-ground" { hero "walker" at="start"; }"#;
    SmallQuest { scene: &scene, top, ..SmallQuest::default() }.compile()
}

/// Plays slot 1 of [`welcoming_quest`] until its flag is set, and closes the game.
pub(crate) fn play_until_welcomed(home: &Home) {
    let mut window = Window::on_main_menu(&welcoming_quest(), home);
    window.click(&["New game", "Slot 1"]);
    window.run_frames(45);
    assert!(is_welcomed(&window));
    window.close();
}

/// Whether the game in the window has the flag `welcomed`.
pub(crate) fn is_welcomed(window: &Window) -> bool {
    window.world().progress().flags.contains_key("welcomed")
}
