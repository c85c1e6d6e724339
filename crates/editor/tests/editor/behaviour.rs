//! Charts and forms.

use crate::fixtures::{MONSTERS, QuestOnDisk, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Key, vec2};

/// Opens the Behaviour tab, which begins on the ogre.
fn open_behaviour(quest: &QuestOnDisk) -> Window {
    let mut window = Window::open(quest);
    window.click("Behaviour");
    window
}

#[test]
fn the_chart_holds_still_while_a_state_is_edited() {
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    let names = ["State phase-1", "State rest", "State hurl", "State phase-2"];
    let order = |window: &Window| {
        let mut sorted = names;
        sorted.sort_by_key(|name| [window.rect(name).min.y as i32, window.rect(name).min.x as i32]);
        sorted
    };
    let order_before = order(&window);
    let edited_before = window.rect("State rest").min;
    window.drag_between("ability hurl", "State rest");
    assert_contains(window.text(MONSTERS), r#"state "rest" ability="hurl""#);
    assert_eq!(window.rect("State rest").min, edited_before);
    assert_eq!(order(&window), order_before);
}

#[test]
fn states_are_nested_reordered_and_deleted_with_their_comments_and_arrows() {
    let comment = "// A state casts its ability on being entered, and is `done` when that ends.";
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    window.click("actor toad");
    window.click("Outline spitting");
    window.click("Earlier");
    let spitting = r#"state "spitting" ability="spit" { done goto="hopping"; }"#;
    assert_contains(window.text(MONSTERS), &format!("{comment}\n    {spitting}\n    state \"hopping\""));

    window.drag(window.rect("Outline spitting").center(), window.rect("Outline hopping").center());
    assert_contains(window.text(MONSTERS), &format!("goto=\"spitting\"\n        {comment}\n        {spitting}"));
    window.click("Unnest");
    assert_eq!(window.text(MONSTERS), starter_text(MONSTERS));

    let top_of_hopping = window.rect("Outline hopping").center_top() + vec2(0.0, 2.0);
    window.drag(window.rect("Outline spitting").center(), top_of_hopping);
    window.click("Nest");
    assert!(window.text(MONSTERS).find("state \"spitting\"") < window.text(MONSTERS).find("state \"hopping\""));

    window.tap(Key::Delete);
    assert!(!window.text(MONSTERS).contains("spitting"));
    assert_contains(window.text(MONSTERS), comment);
    assert!(window.shows("No problems"));
}

#[test]
fn forms_complete_names_explain_errors_and_change_one_line() {
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    window.click("Transition from phase-1 to phase-2");
    window.fill("when condition", "helth < 5 ");
    assert!(window.shows("no name helth; did you mean health?"));
    assert!(window.shows("The last good version"));

    window.control(Key::Z);
    window.fill("when goto", "hur");
    assert_contains(window.text(MONSTERS), "when \"health <= 66%\" goto=\"hurl\"\n");

    window.click("after");
    window.fill("after time", "3");
    let expected = starter_text(MONSTERS).replace(r#"when "health <= 66%" goto="phase-2""#, r#"after 3 goto="hurl""#);
    assert_eq!(window.text(MONSTERS), expected);
}

#[test]
fn a_declaration_is_added_named_and_given_more_lines() {
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    window.click("New dialogue");
    window.type_text("hello");
    window.tap(Key::Enter);
    window.fill("say text", "A \"fine\" day");
    window.click("Add to say");
    window.click("choice");
    let dialogue = "dialogue \"hello\" {\n    say \"A \\\"fine\\\" day\" {\n        choice \"Some words\"\n    }\n}\n";
    assert_eq!(window.text(MONSTERS), format!("{}\n{dialogue}", starter_text(MONSTERS)));
}

#[test]
fn a_transitions_row_names_a_field_that_is_switched_on() {
    let quest = QuestOnDisk::starter();
    quest.edit(MONSTERS, "actor \"ogre\" {", "actor \"ogre\" {\n    on \"hit\" always=#true { shake; }");
    assert!(open_behaviour(&quest).shows("on hit always"));
}

#[test]
fn a_scene_has_a_chart_too() {
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    window.click("scene glade");
    window.click("State fight");
    window.fill("objective text", "Win");
    assert_contains(window.text("quest.kdl"), r#"objective "Win" at="ogre""#);
}

#[test]
fn a_rename_is_one_step_over_every_file_or_nothing() {
    let quest = QuestOnDisk::starter();
    let mut window = open_behaviour(&quest);
    window.fill("actor name", "toad");
    assert!(window.shows("Nothing was renamed: `toad` is taken"));
    assert_eq!(window.text("quest.kdl"), starter_text("quest.kdl"));

    window.fill("actor name", "troll");
    assert_eq!(window.text("quest.kdl"), starter_text("quest.kdl").replace("\"ogre\"", "\"troll\""));

    window.control(Key::Z);
    assert_eq!(window.text("quest.kdl"), starter_text("quest.kdl"));
    assert_eq!(window.text(MONSTERS), starter_text(MONSTERS));
}
