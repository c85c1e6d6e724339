//! What only shows in a real window, under Xvfb. As on most test machines, there is no audio device.

use crate::harness::{PROGRAM, Sandbox, in_repository};

/// Opens the program with these arguments, and runs `script` once its window has the focus. Gives all that was printed.
#[track_caller]
fn drive(sandbox: &Sandbox, arguments: &str, script: &str) -> String {
    let script = format!(
        r#"set -e
        timeout 300 "$0" {arguments} & program=$!
        trap 'kill $program 2>/dev/null || true' EXIT
        window=$(timeout 120 xdotool search --sync --onlyvisible --name Wickmoor)
        xdotool windowfocus --sync "$window"
        {script}"#
    );
    let mut display = sandbox.command("xvfb-run");
    let output = display.args(["-a", "-s", "-screen 0 1440x900x24", "bash", "-c", &script, PROGRAM]).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

#[test]
fn live_play_of_a_lone_grid_replays_to_the_same_hash() {
    let sandbox = Sandbox::new();
    sandbox.write("floor.txt", "0 0 0 0 0\n0 2 1 3 0\n0 0 0 0 0");
    // Start, walk, pause and quit; again if a slow machine missed it.
    let script = r#"
        while kill -0 $program 2>/dev/null; do
            xdotool key --delay 700 space d d d d Escape Up Return
            sleep 3
        done
        wait $program"#;
    let said = drive(&sandbox, "play floor.txt --record run.replay", script);
    for flags in ["", "--heavy"] {
        let replayed = sandbox.ask(&format!("replay run.replay {flags}"));
        let ticks = replayed["ticks"].as_u64().unwrap();
        let hash = replayed["hash"].as_str().unwrap();
        assert!(ticks > 0);
        assert!(said.contains(&format!("Recorded {ticks} ticks to run.replay, hash {hash}")), "{said}");
    }
}

/// A quest with an error opens in the Text tab, with the fault selected.
#[test]
fn the_editor_copies_to_the_systems_clipboard_and_pastes_from_it() {
    let sandbox = Sandbox::with_quest();
    sandbox.write("mine/more.kdl", "blunder");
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
    drive(&sandbox, "edit mine", script);
    assert_eq!(sandbox.text("copied.txt"), "blunder");
    assert_eq!(sandbox.text("mine/more.kdl"), "// Pasted");
}

#[test]
fn a_copy_of_the_game_does_not_save_in_the_built_in_games_slots() {
    let sandbox = Sandbox::new();
    let script = r#"
        for _ in $(seq 100); do
            xdotool key Return
            sleep 0.5
            if compgen -G 'saves/*/slot-1.json'; then break; fi
        done"#;
    drive(&sandbox, &format!("play '{}'", in_repository("quests/wickmoor").display()), script);
    assert!(sandbox.path("saves/copy-wickmoor-1c31c977/slot-1.json").exists());
    assert!(!sandbox.path("saves/wickmoor-1c31c977").exists());
}
