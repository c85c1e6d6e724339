//! The quests that tests begin from, and folders to keep them in.
//!
//! Most tests edit a copy of the starter quest, which takes only pictures and sounds from the shipped game.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use tempfile::TempDir;
use wickmoor_base::files::Disk;
use wickmoor_base::jobs::Runner;
use wickmoor_editor::{Project, Setup, Template};
use wickmoor_quest::Source;

/// The shipped game, with the library of parts to lend.
pub(crate) static GAME: LazyLock<Arc<Source>> =
    LazyLock::new(|| Arc::new(Source::clone(&load("quests/wickmoor")).offering("parts", &load("quests/parts"))));
/// What a new quest begins as.
pub(crate) static STARTER: LazyLock<Arc<Source>> = LazyLock::new(|| load("quests/starter"));
/// A stand-in for the shipped game, for lone maps.
pub(crate) static LENDER: LazyLock<Arc<Source>> = LazyLock::new(|| load("crates/editor/tests/quests/lender"));
/// A quest with a dead end.
pub(crate) static TWO_DOORS: LazyLock<Arc<Source>> = LazyLock::new(|| load("crates/editor/tests/quests/two-doors"));

/// The starter's map.
pub(crate) const GLADE: &str = "maps/glade.txt";
/// The starter's file with the toad and the ogre.
pub(crate) const MONSTERS: &str = "monsters.kdl";

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn load(folder: &str) -> Arc<Source> {
    Arc::new(Source::open(&Disk, &repository().join(folder)).unwrap())
}

/// What a new quest can begin as.
pub(crate) static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(templates);

fn templates() -> Vec<Template> {
    let template = |title, folder: &str| Template {
        title,
        description: "A small quest to make your own.",
        picture: fs::read(repository().join(format!("src/template_pictures/{folder}.png"))).unwrap().leak(),
        source: load(&format!("quests/{folder}")),
    };
    vec![template("Arena", "starter"), template("Adventure", "adventure"), template("Pixel", "pixel")]
}

/// The text of one of the starter's files.
pub(crate) fn starter_text(path: &str) -> &'static str {
    STARTER.text(path).unwrap()
}

/// The editor's surroundings on the disk, with its own files kept under `folder`. It has no prover.
pub(crate) fn setup_in(folder: &Path) -> Setup {
    Setup {
        files: Arc::new(Disk),
        runner: Runner::Thread,
        prover: None,
        home: folder.join("home"),
        working_folder: folder.to_owned(),
        game: GAME.clone(),
        templates: TEMPLATES.clone(),
        own_program: Some(folder.join("wickmoor")),
        web_player_folders: vec![folder.join("web-player")],
        site_viewer: None,
    }
}

/// A temporary folder with a quest in it. Paths that are given to it are within the quest.
pub(crate) struct QuestOnDisk {
    pub folder: TempDir,
}

impl QuestOnDisk {
    pub(crate) fn copy_of(source: &Source) -> QuestOnDisk {
        let quest = QuestOnDisk { folder: TempDir::new().unwrap() };
        wickmoor_editor::unpack(&Disk, &quest.root(), source).unwrap();
        quest
    }

    pub(crate) fn starter() -> QuestOnDisk {
        QuestOnDisk::copy_of(&STARTER)
    }

    /// A folder with one file in it, and no quest.
    pub(crate) fn lone_map(name: &str, text: &str) -> QuestOnDisk {
        let quest = QuestOnDisk { folder: TempDir::new().unwrap() };
        quest.write(name, text);
        quest
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.folder.path().join("quest")
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes a file as another program would.
    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let file = self.path(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
    }

    /// Changes the first match in a file, as a text editor would.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{text}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Opens it with no window.
    pub(crate) fn project(&self) -> Project {
        Project::open(Arc::new(Disk), &self.root(), &GAME).unwrap()
    }
}

/// One of the Pixel template's files, to import.
pub(crate) fn pixel_file(path: &str) -> PathBuf {
    repository().join("quests/pixel").join(path)
}

/// Puts a web player where [`setup_in`] looks for one. It has the real page, and a program that only passes for one.
pub(crate) fn write_stand_in_player(folder: &Path) {
    let player = folder.join("web-player");
    fs::create_dir_all(&player).unwrap();
    fs::write(player.join("wickmoor_bg.wasm"), wickmoor_quest::vocabulary::TEXT).unwrap();
    fs::copy(repository().join("crates/web/page/index.html"), player.join("index.html")).unwrap();
    for name in [
        "wickmoor.js",
        "page.js",
        "words.js",
        "screen.js",
        "saves.js",
        "offline.js",
        "service-worker.js",
        "page.css",
        "licences.txt",
    ] {
        fs::write(player.join(name), "").unwrap();
    }
}
