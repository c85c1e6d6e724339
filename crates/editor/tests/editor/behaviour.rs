//! Charts, forms and the debugger.

use crate::window::*;
use eframe::egui::vec2;

const FILE: &str = "monsters.kdl";

fn open(source: &wickmoor_quest::Source, edits: &[[&str; 2]]) -> (TempDir, Window) {
    let (folder, quest) = copy_of(source);
    edits.iter().for_each(|[old, new]| edit_on_disk(&quest.join(FILE), old, new));
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Behaviour");
    (folder, window)
}

#[test]
fn the_shipped_boss_is_laid_out_without_overlaps_and_his_phases_fold() {
    let (_folder, mut window) = open(&GAME, &[]);
    assert!(window.shows("State stalk") && !window.shows("State fury-1"));
    assert!(window.rect("State stalk").height() > 20.0, "large enough to read");
    for phase in ["Unfold phase-3", "Fit", "Unfold phase-2", "Fit"] {
        window.frames(12);
        window.click(phase);
    }
    window.frames(12);
    use egui_kittest::kittest::Queryable;
    let boxes: Vec<_> = ["State ", "Transition from"]
        .iter()
        .flat_map(|name| window.0.query_all_by_label_contains(name))
        .map(|it| it.rect().shrink(0.5))
        .collect();
    assert!(boxes.len() > 50);
    for (n, rect) in boxes.iter().enumerate() {
        assert!(
            window.rect("The diagram").contains_rect(*rect) && !boxes[..n].iter().any(|other| other.intersects(*rect)),
            "{rect}"
        );
    }
}

#[test]
fn every_declaration_of_the_game_opens_and_is_left_as_it_was() {
    let (_folder, mut window) = open(&GAME, &[]);
    let declared = GAME.paths().map(|path| GAME.outline(path)).flat_map(|file| file.inside);
    for item in declared.filter(|it| {
        matches!(&it.name[..], "actor" | "scene")
            || it.address.path[0] % 5 == 0 && !matches!(&it.name[..], "sprite" | "quest")
    }) {
        window.fill("Search", item.title());
        window.click(&format!("{} {}", item.name, item.title()));
        assert!(window.shows(&format!("{}: ", item.name)), "{}", item.title());
    }
    assert!(GAME.paths().filter(|&path| path != "quest.kdl").all(|path| Some(window.text(path)) == GAME.text(path)));
}

#[test]
fn the_edited_state_stays_put_while_the_others_glide() {
    let (_folder, mut window) = open(&STARTER, &[]);
    let (edited, other) = (window.rect("State rest").min, window.rect("State hurl").min);
    window.drag_between("ability hurl", "State rest");
    let early = window.rect("State hurl").min;
    window.frames(12);
    let late = window.rect("State hurl").min;
    assert!(window.rect("State rest").min.distance(edited) < 1.0);
    assert!(late.distance(other) > early.distance(other) && early.distance(other) > 0.0, "{other} {early} {late}");
}

#[test]
fn states_are_nested_reordered_and_deleted_with_their_comments_and_arrows() {
    let (_folder, mut window) = open(&STARTER, &[]);
    window.click("actor toad");
    window.click("Outline spitting");
    window.click("Earlier");
    let comment = "// A state casts its ability on being entered, and is `done` when that ends.";
    assert!(window.text(FILE).contains(&format!(
        "{comment}\n    state \"spitting\" ability=\"spit\" {{ done goto=\"hopping\"; }}\n    state \"hopping\""
    )));
    window.drag(window.rect("Outline spitting").center(), window.rect("Outline hopping").center());
    assert!(window.text(FILE).contains(&format!("goto=\"spitting\"\n        {comment}\n        state \"spitting\"")));
    window.click("Unnest");
    assert_eq!(window.text(FILE), STARTER.text(FILE).unwrap());
    window.drag(window.rect("Outline spitting").center(), window.rect("Outline hopping").center_top() + vec2(0.0, 2.0));
    window.click("Nest");
    assert!(window.text(FILE).find("state \"spitting\"") < window.text(FILE).find("state \"hopping\""));
    window.tap(Key::Delete);
    assert!(
        !window.text(FILE).contains("spitting") && window.text(FILE).contains(comment) && window.shows("No problems")
    );
}

#[test]
fn forms_complete_names_explain_errors_and_change_one_line() {
    let (_folder, mut window) = open(&STARTER, &[]);
    window.click("Transition from phase-1 to phase-2");
    window.fill("when condition", "helth < 5 ");
    assert!(window.shows("no name helth; did you mean health?") && window.shows("The last good version"));
    window.press(CTRL, Key::Z);
    window.fill("when goto", "hur");
    assert!(window.text(FILE).contains("when \"health <= 66%\" goto=\"hurl\"\n"));
    window.click("after");
    window.fill("after time", "3");
    assert_eq!(
        window.text(FILE),
        STARTER.text(FILE).unwrap().replace("when \"health <= 66%\" goto=\"phase-2\"", "after 3 goto=\"hurl\"")
    );

    window.click("New dialogue");
    window.type_text("hello");
    window.tap(Key::Enter);
    window.fill("say text", "A \"fine\" day");
    window.click("Add to say");
    window.click("choice");
    assert!(window.text(FILE).ends_with(
        "dialogue \"hello\" {\n    say \"A \\\"fine\\\" day\" {\n        choice \"Some words\"\n    }\n}\n"
    ));
    window.click("scene glade");
    window.click("State fight");
    window.fill("objective text", "Win");
    assert!(window.text("quest.kdl").contains("objective \"Win\" at=\"ogre\""));
}

#[test]
fn a_rename_is_one_step_over_every_file_or_nothing() {
    let (_folder, mut window) = open(&STARTER, &[]);
    let quest = window.text("quest.kdl").to_owned();
    window.fill("actor name", "toad");
    assert!(window.shows("Nothing was renamed: `toad` is taken") && window.text("quest.kdl") == quest);
    window.fill("actor name", "troll");
    assert_eq!(window.text("quest.kdl"), quest.replace("\"ogre\"", "\"troll\""));
    window.press(CTRL, Key::Z);
    assert!(window.text("quest.kdl") == quest && Some(window.text(FILE)) == STARTER.text(FILE));
}

#[test]
fn the_debugger_says_what_an_actor_does_and_why_a_transition_did_not_fire() {
    let rivals = "after \"2.5s\" goto=\"stomp\"\n            after \"2.5s\" goto=\"phase-2\"\n            after \"1s\" if=\"health < 10 or rage > 2\" goto=\"rest\"";
    let (_folder, mut window) =
        open(&STARTER, &[["after \"2.5s\" goto=\"stomp\"", rivals], ["health 360", "health 360; var \"rage\" 1"]]);
    window.click("actor toad");
    window.tap(Key::F5);
    window.frames(40);
    window.tap(Key::F6);
    let tick = window.world().ticks();
    window.click("Step");
    window.frames(5);
    assert_eq!(window.world().ticks(), tick + 1);
    window.click_at(window.0.state().in_window(window.actor("ogre").unwrap().at - glam::Vec2::Y).unwrap());
    for seen in ["ogre, live", "phase-1 › stalk", "rage: 1", "stalk: after 2.5s → stomp: "] {
        assert!(window.shows(seen), "{seen}");
    }
    window.frames(12);
    window.click("Transition from stalk to rest");
    for seen in
        ["its moment came, but its `if` did not hold", "health: 360", "health < 10: ✖ false", "rage > 2: ✖ false"]
    {
        assert!(window.shows(seen), "{seen}");
    }
    window.click("Transition from stalk to phase-2");
    window.tap(Key::F6);
    window.frames(40);
    assert!(window.shows("it could have fired, but this won instead: stalk: after 2.5s → stomp"));
}

#[test]
fn the_bot_button_shows_a_summary() {
    let (_folder, mut window) = open(&STARTER, &[]);
    window.click("Run the bot");
    assert!(window.shows("expert") && window.shows("10 of 10"));
}

#[test]
fn going_on_takes_the_keys_back_from_a_field() {
    let (_folder, mut window) = open(&STARTER, &[]);
    window.tap(Key::F5);
    window.tap(Key::F6);
    window.click("health amount");
    window.tap(Key::F6);
    window.type_text("d");
    assert_eq!(window.text(FILE), STARTER.text(FILE).unwrap());
}

#[test]
fn the_text_tab_opens_on_what_was_chosen_finds_and_keeps_the_indent() {
    let (_folder, mut window) = open(&STARTER, &[]);
    window.click("Text");
    window.press(CTRL, Key::F);
    window.type_text("HEALTH");
    for key in [Key::Enter, Key::End, Key::Enter] {
        window.tap(key);
    }
    window.type_text("// mine");
    let lines: Vec<&str> = window.text(FILE).lines().collect();
    let mine = lines.iter().position(|line| line.starts_with("    ") && line.trim() == "// mine").unwrap();
    assert!(lines[mine - 1].contains("health"));
}
