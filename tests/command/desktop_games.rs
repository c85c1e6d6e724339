//! `export --desktop`. Programs for other systems cannot be run here, so files of the right shape stand in for them.

use crate::harness::Sandbox;
use std::io::Cursor;
use wickmoor_quest::{Source, vocabulary};
use wickmoor_share::Attachment;

/// The least that is a Windows program for a console: its headers, and one section that holds the language.
fn windows_program() -> Vec<u8> {
    const HEADERS: usize = 0x400;
    let length = vocabulary::TEXT.len().next_multiple_of(0x1000);
    let mut program = vec![0; HEADERS];
    let mut put = |offset: usize, bytes: &[u8]| program[offset..offset + bytes.len()].copy_from_slice(bytes);
    put(0, b"MZ");
    put(0x3c, &[0x40]);
    put(0x40, b"PE\0\0\x64\x86\x01\0");
    put(0x54, &[0xf0, 0, 0x22, 0, 0x0b, 0x02]);
    put(0x148, b".text");
    // The alignments, the sizes of the whole and of the headers, the subsystem, the count of directories, and then
    // the section's size and place in memory and in the file.
    let sizes = [(0x78, 0x1000), (0x7c, 0x200), (0x90, 0x1000 + length), (0x94, HEADERS), (0x9c, 3), (0xc4, 16)];
    for (offset, number) in
        sizes.into_iter().chain([(0x150, length), (0x154, 0x1000), (0x158, length), (0x15c, HEADERS)])
    {
        put(offset, &(number as u32).to_le_bytes());
    }
    program.extend(vocabulary::TEXT.bytes());
    program.resize(HEADERS + length, 0);
    program
}

fn with_title(title: &str) -> Sandbox {
    let sandbox = Sandbox::with_quest();
    let head = sandbox.text("mine/quest.kdl");
    let old_title = head.split("quest \"").nth(1).unwrap().split('"').next().unwrap();
    sandbox.write("mine/quest.kdl", head.replacen(&format!("quest \"{old_title}"), &format!("quest \"{title}"), 1));
    sandbox
}

#[track_caller]
fn assert_holds_the_quest(file: Vec<u8>) {
    let attachment = Attachment::read(&mut Cursor::new(file)).unwrap().unwrap();
    assert!(Source::from_pack(&attachment.pack).unwrap().text("quest.kdl").is_some());
}

#[test]
fn the_program_plays_the_game_alone_under_its_own_title_and_saves() {
    let sandbox = with_title("Toad's Tale");
    let answer = sandbox.ask("export mine --desktop game");
    assert_eq!(answer["folder"], "game");
    assert_eq!(answer["program"], "Toads-Tale");
    assert!(sandbox.text("game/licences.txt").contains("eframe"));
    std::fs::remove_dir_all(sandbox.path("mine")).unwrap();

    let script = r#"set -e
        timeout 300 game/Toads-Tale &
        program=$!
        trap 'kill $program 2>/dev/null || true' EXIT
        window=$(timeout 120 xdotool search --sync --onlyvisible --name "^Toad's Tale$")
        xdotool windowfocus --sync "$window"
        for _ in $(seq 100); do
            xdotool key Return
            sleep 0.5
            if compgen -G 'saves/*/slot-1.json'; then exit; fi
        done
        exit 1"#;
    let output = sandbox.command("xvfb-run").args(["-a", "-s", "-screen 0 1440x900x24", "bash", "-c", script]).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let identity = Attachment::of_program(&sandbox.path("game/Toads-Tale")).unwrap().unwrap().identity;
    assert!(sandbox.path(&format!("saves/{identity}/slot-1.json")).exists());
    assert!(!identity.starts_with("wickmoor"));
    let as_wickmoor = sandbox.command(sandbox.path("game/Toads-Tale").to_str().unwrap()).arg("edit").output().unwrap();
    assert_eq!(as_wickmoor.status.code(), Some(2));
}

#[test]
fn a_windows_wickmoor_makes_a_windows_game_with_an_icon_and_no_console() {
    let sandbox = with_title("con");
    sandbox.write("archive/wickmoor.exe", windows_program());
    assert_eq!(sandbox.ask("export mine --desktop game --player archive")["program"], "conGame.exe");
    let program = sandbox.read("game/conGame.exe");
    let image = editpe::Image::parse(&program[..]).unwrap();
    assert_eq!(image.subsystem(), editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    assert!(image.resource_directory().unwrap().get_main_icon().unwrap().is_some());
    assert_holds_the_quest(program);
}

#[test]
fn a_mac_wickmoor_is_put_unchanged_into_a_bundle() {
    let sandbox = with_title("../<Toad> & Co");
    let program = [b"\xcf\xfa\xed\xfe", vocabulary::TEXT.as_bytes()].concat();
    sandbox.write("wickmoor-mac", &program);
    let answer = sandbox.ask("export mine --desktop game --player wickmoor-mac");
    assert_eq!(answer["program"], "Toad-Co.app/Contents/MacOS/Toad-Co");
    assert!(sandbox.read("game/Toad-Co.app/Contents/MacOS/Toad-Co") == program);
    assert!(sandbox.text("game/Toad-Co.app/Contents/Info.plist").contains("&lt;Toad&gt; &amp; Co"));
    assert_holds_the_quest(sandbox.read("game/Toad-Co.app/Contents/Resources/game"));
}

#[test]
fn it_replaces_an_earlier_export_and_nothing_else() {
    let sandbox = with_title("Toad");
    sandbox.write("linux", [b"\x7fELF", vocabulary::TEXT.as_bytes()].concat());
    for _ in 0..2 {
        sandbox.ask("export mine --desktop game --player linux");
    }
    for own_file in ["Toad", "licences.txt"] {
        sandbox.write(&format!("{own_file}-folder/{own_file}"), "My own");
        sandbox.assert_refused(&format!("export mine --desktop {own_file}-folder --player linux"), "left alone");
    }
    sandbox.write("older", "\x7fELF of another version");
    for player in ["older", "game/Toad", "mine", "mine/quest.kdl"] {
        sandbox
            .assert_refused(&format!("export mine --desktop other --player {player}"), "not the program of Wickmoor");
    }
    assert!(!sandbox.path("other").exists());
}

#[test]
fn a_pack_alone_on_the_command_line_is_played() {
    let sandbox = Sandbox::with_quest();
    sandbox.ask("pack mine -o Mine.WICK");
    sandbox.assert_refused("Mine.WICK", "there is no display");
    sandbox.assert_refused("--json missing.wick", "missing.wick");
}
