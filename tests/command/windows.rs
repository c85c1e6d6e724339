//! What only shows in a real window, under Xvfb.

use crate::{PROGRAM, ask, command};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

/// Opens the program with these arguments, and runs `script` once its window has the focus.
#[track_caller]
fn drive(folder: &Path, arguments: &str, script: &str) {
    let script = format!(
        r#"set -e
        timeout 300 "$0" {arguments} & program=$!
        trap 'kill $program' EXIT
        window=$(timeout 120 xdotool search --sync --onlyvisible --name Wickmoor)
        xdotool windowfocus --sync "$window"
        {script}"#
    );
    let mut display = command(folder, "xvfb-run");
    let output = display.args(["-a", "-s", "-screen 0 1440x900x24", "bash", "-c", &script, PROGRAM]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// A quest with an error opens in the Text tab, with the fault selected.
#[test]
fn the_editor_copies_to_the_systems_clipboard_and_pastes_from_it() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    fs::write(folder.path().join("mine/more.kdl"), "blunder").unwrap();
    let script = r#"
        for _ in $(seq 100); do
            xdotool key ctrl+c
            sleep 0.5
            if [ "$(xclip -o -selection clipboard)" = blunder ]; then break; fi
        done
        xclip -o -selection clipboard >copied.txt
        printf '// Pasted' | xclip -selection clipboard >/dev/null 2>&1
        for _ in $(seq 50); do
            xdotool key --delay 300 ctrl+a ctrl+v ctrl+s
            sleep 0.5
            if grep -q Pasted mine/more.kdl; then break; fi
        done"#;
    drive(folder.path(), "edit mine", script);
    assert_eq!(fs::read_to_string(folder.path().join("copied.txt")).unwrap(), "blunder");
    assert_eq!(fs::read_to_string(folder.path().join("mine/more.kdl")).unwrap(), "// Pasted");
}

#[test]
fn a_copy_of_the_game_does_not_save_in_the_built_in_games_slots() {
    let folder = tempdir().unwrap();
    let script = r#"
        for _ in $(seq 100); do
            xdotool key Return
            sleep 0.5
            if compgen -G 'saves/*/slot-1.json'; then break; fi
        done"#;
    drive(folder.path(), &format!("play '{}'", crate::QUEST), script);
    assert!(folder.path().join("saves/copy-wickmoor-1c31c977/slot-1.json").exists());
    assert!(!folder.path().join("saves/wickmoor-1c31c977").exists());
}
