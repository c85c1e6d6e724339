//! The game's own window, which no display shows: it follows its files, and leads to the editor.

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wickmoor_base::files::Disk;
use wickmoor_base::jobs::Runner;
use wickmoor_desktop::{EditorWindowError, LocalSite, Player};
use wickmoor_editor::{Project, Setup};
use wickmoor_game::{Game, Home, Identity, LanguageWishes, Launch};
use wickmoor_quest::{Quest, Source};
use wickmoor_share::{Site, SiteFile};

/// This is only against a test that would hang.
const PATIENCE: Duration = Duration::from_secs(60);
const STILL_RUNNING: &str = "The last good version is still running";

/// Writes a quest of one room, whose hero has a bar with these values before its amount.
fn write_quest(folder: &Path, bar: &str) {
    let text = format!(
        r##"
        quest "Small" start="room"
        tileset "plain" {{ ground "stone" "#808080"; tile 1 "floor"; }}
        actor "hero" {{ health 10; move "steer"; bar {bar} "health" of="max-health"; }}
        scene "room" {{ tiles "plain"; map "room.txt"; marker "start" 1.5 1.5; hero "hero" at="start"; }}
        "##
    );
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("room.txt"), "1 1 1\n1 1 1\n1 1 1\n").unwrap();
    fs::write(folder.join("quest.kdl"), text).unwrap();
}

/// The editor's surroundings, in which the quest at `quest` stands in for the built-in game.
fn setup(folder: &Path, quest: &Path) -> Setup {
    let source = Arc::new(Source::open(&Disk, quest).unwrap());
    Setup {
        prover: None,
        files: Arc::new(Disk),
        runner: Runner::Thread,
        home: folder.join("home"),
        working_folder: folder.to_owned(),
        game: source,
        templates: Vec::new(),
        own_program: None,
        web_player_folders: Vec::new(),
        site_viewer: None,
    }
}

/// A window that plays the small quest from a folder.
struct Window {
    harness: Harness<'static, Player>,
    quest: PathBuf,
    folder: TempDir,
}

impl Window {
    /// Opens in a scene, or else on the main menu. The hero's bar is labelled "Vigour".
    fn open(scene: Option<&str>) -> Window {
        let folder = TempDir::new().unwrap();
        let quest = folder.path().join("quest");
        write_quest(&quest, r#""Vigour""#);
        let setup = setup(folder.path(), &quest);
        let project = Project::open(setup.files.clone(), &quest, &setup.game).unwrap();
        let launch = Launch {
            languages: LanguageWishes::default(),
            quest: Arc::new(Quest::new(project.source().clone()).unwrap()),
            identity: Identity::of_built_in("test"),
            home: Home::new(setup.files.clone(), setup.home.clone()),
            seed: 0,
            scene: scene.map(str::to_owned),
            record: None,
        };
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(1.0 / 30.0).with_max_steps(2).wgpu();
        let harness = builder.build_eframe(|context| {
            let game = Game::new(context, launch, Default::default()).unwrap();
            Player::new(&context.egui_ctx, game, setup, Some(project))
        });
        Window { harness, quest, folder }
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn pause_for_a_frame(&mut self) {
        std::thread::sleep(Duration::from_millis(10));
        self.harness.step();
    }

    #[track_caller]
    fn wait_to_see(&mut self, text: &str) {
        let start = Instant::now();
        while !self.shows(text) {
            assert!(start.elapsed() < PATIENCE, "{text} never came");
            self.pause_for_a_frame();
        }
    }

    fn tap(&mut self, key: Key) {
        for pressed in [true, false] {
            let event = Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE };
            self.harness.input_mut().events.push(event);
            self.harness.step();
        }
    }
}

#[test]
fn an_edit_reaches_the_game_and_a_broken_one_is_explained() {
    let mut window = Window::open(Some("room"));
    write_quest(&window.quest, r#""Vigour" 1 2"#);
    window.wait_to_see("quest.kdl:4: ");
    assert!(window.shows(STILL_RUNNING));
    assert!(window.shows("Vigour"));

    write_quest(&window.quest, r#""Mettle""#);
    window.wait_to_see("Mettle");
    assert!(!window.shows(STILL_RUNNING));
}

#[test]
fn a_folder_that_is_replaced_is_watched_again() {
    let mut window = Window::open(Some("room"));
    for label in ["Mettle", "Pluck"] {
        fs::rename(&window.quest, window.folder.path().join(format!("before-{label}"))).unwrap();
        write_quest(&window.quest, r#""Vigour""#);
        window.wait_to_see("Vigour");
        // Any news of the replacing itself is let pass, so that only the new watch can tell of the next edit.
        for _ in 0..50 {
            window.pause_for_a_frame();
        }
        write_quest(&window.quest, &format!("\"{label}\""));
        window.wait_to_see(label);
    }
}

#[test]
fn the_main_menu_leads_to_the_editor() {
    let mut window = Window::open(None);
    for key in [Key::ArrowUp, Key::ArrowUp, Key::Enter] {
        window.tap(key);
    }
    window.harness.run_steps(2);
    assert!(window.shows("Copy the game and change it"));
}

#[test]
fn a_path_that_is_not_there_is_refused_before_a_window_opens() {
    let folder = TempDir::new().unwrap();
    let quest = folder.path().join("quest");
    write_quest(&quest, r#""Vigour""#);
    let error = wickmoor_desktop::edit(setup(folder.path(), &quest), Some(&folder.path().join("qeust"))).unwrap_err();
    assert!(matches!(error, EditorWindowError::Open(_)), "{error}");
    assert!(error.to_string().contains("qeust: cannot read this"), "{error}");
}

/// The whole answer to a request for an address.
fn fetch(address: &str) -> String {
    let (host, path) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "GET /{path} HTTP/1.0\r\n\r\n").unwrap();
    std::io::read_to_string(stream).unwrap()
}

#[test]
fn the_local_site_serves_its_newest_files_to_this_computer_and_nothing_else() {
    let site_saying = |words: &str| Site { files: vec![SiteFile { name: "index.html", bytes: words.into() }] };
    let server = LocalSite::default();
    let address = server.serve(site_saying("first")).unwrap();
    assert!(address.starts_with("http://127.0.0.1:"), "{address}");
    assert_eq!(server.serve(site_saying("second")).unwrap(), address);
    assert!(fetch(&address).ends_with("\r\n\r\nsecond"));
    let (host, _) = address.trim_end_matches('/').rsplit_once('/').unwrap();
    for stray in [format!("{host}/index.html"), format!("{address}../Cargo.toml")] {
        assert!(fetch(&stray).starts_with("HTTP/1.0 404"), "{stray}");
    }
}
