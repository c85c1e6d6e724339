//! Running the program in a folder of its own.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_wickmoor");

/// An empty folder that is both the current one and the game's home.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// With the starter quest in `mine`.
    pub(crate) fn with_quest() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.ask("new mine");
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn picture_size(&self, name: &str) -> (u32, u32) {
        png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap().info().size()
    }

    /// Any program, with no display.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("WICKMOOR_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs Wickmoor. The arguments are parted by spaces, and one that begins with `@` is a path in the repository.
    pub(crate) fn run(&self, arguments: &str) -> Output {
        let mut command = self.command(PROGRAM);
        for argument in arguments.split_whitespace() {
            match argument.strip_prefix('@') {
                Some(path) => command.arg(in_repository(path)),
                None => command.arg(argument),
            };
        }
        command.output().unwrap()
    }

    /// Runs a command that must succeed, and gives its JSON.
    #[track_caller]
    pub(crate) fn ask(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        json_of(&output)
    }

    /// Runs a command that must end with status 1 and these words.
    #[track_caller]
    pub(crate) fn assert_refused(&self, arguments: &str, words: &str) {
        assert_ended(&self.run(arguments), 1, words);
    }
}

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn json_of(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn assert_ended(output: &Output, status: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{said}");
    assert!(said.contains(words), "no `{words}` in: {said}");
}
