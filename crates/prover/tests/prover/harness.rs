//! Short ways to prove a quest and to say what the answer should be. Every witness is replayed in the real rules.
//!
//! A test that fails prints the whole answer. If `WICKMOOR_RECORDINGS` names a folder, it also leaves its quest there,
//! in a folder with the test's name, for `wickmoor prove` to be run on.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use wickmoor_prover::{Monitor, Proof, Request, UnreachedKind, Witness};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Outcome, Replay, World};

pub(crate) use crate::sketch::sketch;

/// Far longer than any proof takes, so that a slow machine changes no answer.
const TIME_LIMIT: Duration = Duration::from_secs(3600);

/// All that the program lends to a quest.
static LENDER: LazyLock<Source> = LazyLock::new(|| open_shipped("wickmoor").offering("parts", &open_shipped("parts")));

/// Reads a folder of `quests`.
pub(crate) fn open_shipped(name: &str) -> Source {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests").join(name);
    Source::open(&wickmoor_base::files::Disk, &folder).unwrap_or_else(|report| panic!("{report}"))
}

/// A request for the whole quest, with nobody to do the fighting.
pub(crate) fn request(monitor: &Monitor) -> Request<'_> {
    Request { scene: None, time_limit: TIME_LIMIT, fighters: None, monitor }
}

#[track_caller]
pub(crate) fn prove(source: impl Into<Source>) -> Proved {
    Case::new(source).prove(request(&Monitor::default()))
}

/// Proves one scene, as it is when it is started alone.
#[track_caller]
pub(crate) fn prove_scene(source: impl Into<Source>, scene: &str) -> Proved {
    Case::new(source).prove(Request { scene: Some(scene), ..request(&Monitor::default()) })
}

/// A quest under test.
pub(crate) struct Case {
    pub quest: Quest,
    /// Its files, without what it borrows.
    own_files: Source,
}

impl Case {
    #[track_caller]
    pub(crate) fn new(source: impl Into<Source>) -> Case {
        let own_files: Source = source.into();
        match Quest::new(own_files.clone().borrowing_from(&LENDER)) {
            Ok(quest) => Case { quest, own_files },
            Err(report) => {
                keep_quest(&own_files);
                panic!("the quest does not compile:\n{report}")
            }
        }
    }

    /// Proves it, and checks that each witness ends as it should.
    #[track_caller]
    pub(crate) fn prove(self, request: Request) -> Proved {
        let proof = wickmoor_prover::prove(&self.quest, request).unwrap();
        let proved = Proved { case: self, proof };
        if let Some(win) = &proved.proof.win {
            assert_eq!(proved.case.replay(win).outcome(), Outcome::Won, "the win's recording");
        }
        if let Some(stuck) = &proved.proof.stuck {
            assert_eq!(proved.case.replay(stuck).outcome(), Outcome::Playing, "the dead end's recording");
        }
        proved
    }

    /// The world at the end of a witness.
    #[track_caller]
    pub(crate) fn replay(&self, witness: &Witness) -> World {
        let mut replay = Replay::new(&witness.recording, &self.quest, false).unwrap();
        while replay.step(&mut Vec::new()).unwrap() {}
        assert!(witness.steps.is_sorted_by_key(|step| step.tick), "the steps are out of order");
        replay.world().clone()
    }
}

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            keep_quest(&self.own_files);
        }
    }
}

fn keep_quest(source: &Source) {
    let Some(recordings) = std::env::var_os("WICKMOOR_RECORDINGS") else { return };
    let test_name = std::thread::current().name().unwrap_or("quest").replace("::", "-");
    let folder = Path::new(&recordings).join(test_name);
    for (path, bytes) in source.files() {
        let file = folder.join(path);
        let written = std::fs::create_dir_all(file.parent().unwrap_or(&folder)).and(std::fs::write(&file, bytes));
        if let Err(error) = written {
            eprintln!("{}: {error}", file.display());
        }
    }
    eprintln!("The quest is in {}", folder.display());
}

/// A quest with its proof.
pub(crate) struct Proved {
    pub case: Case,
    pub proof: Proof,
}

/// The three verdicts.
impl Proved {
    /// It can be won, whatever the player does.
    #[track_caller]
    pub(crate) fn assert_sound(&self) -> &Proved {
        assert_eq!(self.proof.winnable, Some(true), "winnable");
        assert_eq!(self.proof.dead_end, Some(false), "dead end");
        assert!(self.proof.win.is_some(), "the win has no witness");
        assert!(self.proof.stuck.is_none(), "a sound quest has a way to get stuck");
        self
    }

    /// It can be won, but a player can get stuck.
    #[track_caller]
    pub(crate) fn assert_dead_end(&self) -> &Proved {
        assert_eq!(self.proof.winnable, Some(true), "winnable");
        assert_eq!(self.proof.dead_end, Some(true), "dead end");
        assert!(self.proof.win.is_some(), "the win has no witness");
        assert!(!story(self.proof.stuck.as_ref()).is_empty(), "the dead end has no story");
        assert!(self.proof.obstacle.is_some(), "the dead end has no obstacle");
        self
    }

    #[track_caller]
    pub(crate) fn assert_unwinnable(&self) -> &Proved {
        assert_eq!(self.proof.winnable, Some(false), "winnable");
        assert_eq!(self.proof.dead_end, Some(true), "dead end");
        assert!(self.proof.win.is_none(), "a quest that cannot be won has a win");
        assert!(story(self.proof.stuck.as_ref()).is_empty(), "a new game is not the dead end");
        assert!(self.proof.obstacle.is_some(), "there is no obstacle");
        self
    }
}

/// What is said besides the verdict. Each looks for a name, and not for a whole sentence.
impl Proved {
    /// Some step of the win has this name in it.
    #[track_caller]
    pub(crate) fn won_by(&self, name: &str) -> &Proved {
        assert_mentions(&story(self.proof.win.as_ref()).join(" "), name);
        self
    }

    /// The step after which all is lost has this name in it.
    #[track_caller]
    pub(crate) fn lost_by(&self, name: &str) -> &Proved {
        assert_mentions(story(self.proof.stuck.as_ref()).last().expect("a step"), name);
        self
    }

    #[track_caller]
    pub(crate) fn for_want_of(&self, name: &str) -> &Proved {
        assert_mentions(self.proof.obstacle.as_ref().expect("an obstacle"), name);
        self
    }

    #[track_caller]
    pub(crate) fn with_assumptions(&self) -> &Proved {
        assert!(!self.proof.assumed.is_empty(), "nothing was assumed");
        self
    }

    /// The names of all that no player can reach, of one kind.
    pub(crate) fn unreached(&self, kind: UnreachedKind) -> Vec<&str> {
        let of_kind = self.proof.unreached.iter().filter(|unreached| unreached.kind == kind);
        of_kind.map(|unreached| unreached.name.as_str()).collect()
    }

    /// The whole proof but for its recordings.
    pub(crate) fn summary(&self) -> String {
        let proof = &self.proof;
        let lines = [
            format!("winnable: {:?}", proof.winnable),
            format!("dead end: {:?}", proof.dead_end),
            format!("win: {:#?}", story(proof.win.as_ref())),
            format!("stuck: {:#?}", story(proof.stuck.as_ref())),
            format!("obstacle: {:?}", proof.obstacle),
            format!("unreached: {:?}", proof.unreached),
            format!("assumed: {:#?}", proof.assumed),
            format!("undecided: {:#?}", proof.undecided),
            format!("situations: {}", proof.situation_count),
        ];
        lines.join("\n")
    }
}

impl Drop for Proved {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.summary());
        }
    }
}

/// The sentences of a witness, if there is one.
pub(crate) fn story(witness: Option<&Witness>) -> Vec<&str> {
    witness.iter().flat_map(|witness| &witness.steps).map(|step| step.text.as_str()).collect()
}

/// A name counts in any letter case, and with spaces for its hyphens.
#[track_caller]
pub(crate) fn assert_mentions(text: &str, name: &str) {
    let plain = |text: &str| text.to_lowercase().replace('-', " ");
    assert!(plain(text).contains(&plain(name)), "`{name}` is not in: {text}");
}
