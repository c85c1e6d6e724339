//! Help, exit statuses and failures, which all commands share.

use crate::harness::{Sandbox, assert_ended, json_of};
use std::collections::BTreeSet;

#[test]
fn bad_input_is_status_1_and_bad_usage_status_2_and_each_is_one_json_value() {
    let sandbox = Sandbox::new();
    sandbox.write("floor.txt", "2 1 1\n1 99 3");
    for (arguments, status, words) in [
        ("play floor.txt", 1, "row 2, column 2 is the unknown tile 99"),
        ("play --scene nowhere", 1, "no scene `nowhere`; choose from"),
        ("check missing", 1, "cannot read this quest"),
        ("edit nowhere", 1, "nowhere: cannot read this"),
        ("replay floor.txt", 1, "floor.txt: this is not a Wickmoor recording"),
        ("chart run floor.txt", 1, "floor.txt: line 1"),
        ("map path floor.txt --from 0,0 --to 9,9", 1, "9,9 is outside the map"),
        ("map path floor.txt --from 0 --to 1,1", 2, "a column and a row"),
        ("shot -o x.png", 2, "--scene"),
    ] {
        let output = sandbox.run(&format!("{arguments} --json"));
        assert_ended(&output, status, words);
        assert!(json_of(&output)["errors"][0]["message"].as_str().unwrap().contains(words), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_no_adapter_it_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("", "apt install xvfb");
    let mut shot = sandbox.command(crate::harness::PROGRAM);
    shot.args(["shot", "--scene", "village", "-o", "x.png"]).env("WGPU_BACKEND", "metal");
    assert_ended(&shot.output().unwrap(), 1, "apt install mesa-vulkan-drivers");
}

#[test]
fn every_help_has_examples_that_work() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "0 0 0 0 0\n0 2 1 1 0\n0 1 1 3 0\n0 0 0 0 0\n");
    sandbox.write("door.scxml", "<scxml><state id='shut'/></scxml>");
    let mut commands = vec![String::new()];
    let mut tried = BTreeSet::new();
    while let Some(command) = commands.pop() {
        let help = String::from_utf8(sandbox.run(&format!("{command} --help")).stdout).unwrap();
        for name in subcommands_in(&help) {
            commands.push(format!("{command} {name}"));
        }
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("`{command}` has no example"));
        for example in examples.lines().skip(1) {
            if tried.insert(example.to_owned()) {
                try_example(&sandbox, example.trim().trim_start_matches("wickmoor"));
            }
        }
    }
    assert!(tried.len() > 15);
}

fn subcommands_in(help: &str) -> Vec<&str> {
    let Some((_, list)) = help.split_once("Commands:\n") else { return Vec::new() };
    let rows = list.lines().take_while(|row| !row.is_empty());
    rows.filter_map(|row| row.split_whitespace().next()).filter(|&name| name != "help").collect()
}

/// One that needs a display, a recording, a web player or a client may fail for lack of it, but not for its usage.
fn try_example(sandbox: &Sandbox, arguments: &str) {
    let needs_more =
        matches!(arguments.split_whitespace().next(), None | Some("play" | "edit" | "replay" | "export" | "lsp"));
    let allowed: &[i32] = if needs_more { &[0, 1] } else { &[0] };
    let status = sandbox.run(arguments).status.code().unwrap();
    assert!(allowed.contains(&status), "{arguments}: {status}");
}
