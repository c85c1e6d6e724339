//! Settings, which are filled where an actor is placed, and the placed things that lines speak of by name.

use crate::harness::*;

const ADDER: &str = r#"actor "adder" {
    setting "by" kind="number" default=1
    on "go" { set "n" "n + by"; }
}"#;
const GO: &str = r#"after 0.1 { send "go" to="all"; }"#;
const GATE: &str = r#"actor "gate" { var "open" #false; on "open" { set "open"; set "n" "n + 1"; }; }"#;
const LEVER: &str = r#"actor "lever" {
    setting "opens" kind="thing" optional=#true many=#true
    on "go" { send "open" to="opens"; }
}"#;

/// A room in which everyone has heard `go`.
fn after_go(scene: &str, top: &str) -> Play {
    let mut play = Play::room(&format!("{GO}; {scene}"), "", top);
    play.wait(12);
    play
}

#[test]
fn a_setting_is_its_default_or_what_a_place_or_an_heir_fills_it_with() {
    let top = format!(r#"{ADDER}; actor "big" extends="adder" by=100; actor "bigger" extends="big""#);
    let scene = r#"place "adder" 2 2; place "adder" 3 2 by=10; place "bigger" 4 2; place "bigger" 5 2 by=1000"#;
    assert_eq!(after_go(scene, &top).variable("n"), 1111.0);
}

#[test]
fn an_heir_that_declares_a_setting_afresh_drops_what_its_parent_filled() {
    let heirs =
        r#"actor "big" extends="adder" by=100; actor "odd" extends="big" { setting "by" kind="number" default=7; }"#;
    assert_eq!(after_go(r#"place "odd" 2 2"#, &format!("{ADDER}; {heirs}")).variable("n"), 7.0);
}

#[test]
fn a_filled_expression_is_one_term_and_is_worked_out_when_it_is_used() {
    let top = r#"flag "bonus" 0; actor "doubler" { setting "by" kind="number"; on "go" { set "n" "2 * by"; }; }"#;
    let scene = r#"enter { set "bonus" 4; }; place "doubler" 2 2 by="bonus + 1""#;
    assert_eq!(after_go(scene, top).variable("n"), 10.0);
}

#[test]
fn an_actors_variable_does_not_capture_a_name_in_what_fills_it() {
    let top = r#"flag "open" #true; flag "done"
        actor "door" {
            setting "when" kind="condition"; setting "sets" kind="flag"; var "open" #false; var "done" #false
            on "go" if="when and not open" { set "sets"; }
        }"#;
    assert_eq!(after_go(r#"place "door" 2 2 when="open" sets="done""#, top).variable("done"), 1.0);
}

#[test]
fn a_constant_stands_where_a_fixed_value_is_wanted() {
    let top = r#"actor "wall" {
        setting "girth" kind="number"; setting "how" kind="choice" options="fixed floats" default="floats"
        size "girth"; body "how"
    }"#;
    let play = Play::room(r#"place "wall" 4 4 girth=2 how="fixed""#, "", top);
    assert_eq!(play.first("wall").radius(), 2.0);
    assert!(play.tables()[play.first("wall").kind].body.takes_room());
}

#[test]
fn a_choice_is_compared_with_its_options() {
    let top = r#"actor "vane" {
        setting "way" kind="choice" options="up down"
        on "go" { set "n" "n + 1" if="way == up"; set "n" "n + 10" if="way != up"; }
    }"#;
    assert_eq!(after_go(r#"place "vane" 2 2 way="up"; place "vane" 3 2 way="down""#, top).variable("n"), 11.0);
}

#[test]
fn a_line_that_mentions_an_unfilled_setting_is_left_out_and_filled_asks() {
    let top = r#"actor "box" {
        setting "prize" kind="number" optional=#true
        on "go" if="prize >= 0" { set "n" "n + 1"; }
        on "go" if="not filled(prize)" { set "n" "n + 10"; }
    }
    actor "full" extends="box" prize=1"#;
    assert_eq!(after_go(r#"place "box" 2 2"#, top).variable("n"), 10.0);
    assert_eq!(after_go(r#"place "box" 2 2 prize=0"#, top).variable("n"), 1.0);
    assert_eq!(after_go(r#"place "full" 2 2 prize="""#, top).variable("n"), 10.0);
}

#[test]
fn lists_go_in_step_and_a_short_one_repeats_its_last() {
    let top = r#"actor "till" {
        setting "counts" kind="number" many=#true; setting "prices" kind="number" many=#true
        on "go" { set "n" "n + counts * prices"; }
    }"#;
    assert_eq!(after_go(r#"place "till" 2 2 counts="1 2 3" prices="100 10""#, top).variable("n"), 150.0);
}

#[test]
fn an_actor_setting_is_spawned_counted_and_sent_to() {
    let top = format!(
        r#"{GATE}; actor "nest" {{
            setting "young" kind="actor"
            enter {{ spawn "young" count=2; }}
            on "go" if="count(young) == 2" {{ send "open" to="young"; }}
        }}"#
    );
    assert_eq!(after_go(r#"place "nest" 4 4 young="gate""#, &top).variable("n"), 2.0);
}

#[test]
fn a_thing_setting_reaches_only_the_things_that_it_names() {
    let scene = r#"place "lever" 2 2 opens="east west"; place "lever" 2 3
        place "gate" 4 2 name="east"; place "gate" 5 2 name="west"; place "gate" 6 2 name="north""#;
    assert_eq!(after_go(scene, &format!("{GATE}; {LEVER}")).variable("n"), 2.0);
}

#[test]
fn a_things_name_reads_its_variables_and_stats() {
    let scene = r#"place "gate" 4 2 name="east" { health 7; }; place "gate" 5 2 name="west"; var "seen" 0
        enter { send "open" to="east"; }
        on "go" if="east.open and not west.open" { set "seen" "east.health"; }"#;
    assert_eq!(after_go(scene, GATE).variable("seen"), 7.0);
}

#[test]
fn a_things_name_is_wherever_it_has_gone_and_is_missing_once_it_is_removed() {
    let scene = r#"place "post" 2 2 name="runner" { body "walks"; move "go" to="point(8, 2)" speed=20; }; var "far" 0
        after 1 { set "n" "x(runner)"; remove "runner"; set "far" "distance(runner)"; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(70);
    assert_near(play.variable("n"), 8.0, 0.2);
    assert!(play.variable("far") > 1000.0);
}

#[test]
fn a_things_name_is_a_marker_to_arrive_at() {
    let top = r#"scene "cellar" extends="bare" { hero "me" at="start"; place "post" 5 6 name="steps" { snap; body "floats"; }; }"#;
    let mut play = Play::room(r#"after 0.1 { go "cellar" at="steps"; }"#, "", top);
    play.until(200, |play| play.scene_name() == "cellar");
    assert_eq!(play.hero().position(), vec2(5.5, 6.5));
}

#[test]
fn a_reload_gives_each_placement_its_own_new_settings() {
    let scene = r#"place "adder" 2 2 by=2; place "adder" 3 2 by=2; place "adder" 4 2; after 1 { send "go" to="all"; }"#;
    let mut play = Play::room(scene, "", ADDER);
    play.wait(5);
    play.edit("3 2 by=2", "3 2 by=30");
    play.edit(r#""adder" 4 2"#, r#""adder" 4 2 by=400"#);
    play.wait(70);
    assert_eq!(play.variable("n"), 432.0);
}

#[test]
fn a_thing_is_still_found_after_a_reload_that_changes_its_kind() {
    let scene = r#"place "gate" 4 2 name="east"; after 1 { send "open" to="east"; }"#;
    let mut play = Play::room(scene, "", GATE);
    play.wait(5);
    play.edit(r#"name="east""#, r#"name="east" { health 3; }"#);
    play.wait(70);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_copy_of_the_world_finds_the_same_things() {
    let scene = format!(r#"{GO}; place "lever" 2 2 opens="east"; place "gate" 4 2 name="east""#);
    let mut play = Play::room(&scene, "", &format!("{GATE}; {LEVER}"));
    let mut rewound = play.clone();
    play.wait(12);
    rewound.wait(12);
    assert!(play.world == rewound.world);
}

#[test]
fn settings_and_things_work_in_turns() {
    let scene = r#"turns; place "gate" 4.5 2.5 name="east"; place "lever" 2.5 2.5 opens="east"
        enter { send "go" to="lever"; }"#;
    let mut play = Play::room(scene, "", &format!("{GATE}; {LEVER}"));
    play.wait(2);
    assert_eq!(play.variable("n"), 1.0);
}

const SHOP: &str = r#"
    item "coin" most=99 start=12 { title "Coin"; }
    item "bow" icon="dot" { title "Long Bow"; }
    item "arrow" icon="dot" most=30 { title "Arrows"; }
    actor "shop" {
        setting "sells" kind="item" many=#true; setting "prices" kind="number" many=#true
        on "go" {
            say "Well?" {
                choice "{sells} for {prices}" needs="has(coin, prices)" { take "coin" count="prices"; give "sells"; }
            }
            set "n" "owned(coin) * 10 + owned(arrow)"
        }
    }"#;

#[test]
fn an_item_shows_as_its_title_and_the_lines_inside_a_repeated_one_keep_in_step() {
    let mut play = after_go(r#"place "shop" 2 2 sells="bow arrow" prices="10 5""#, SHOP);
    assert_eq!(play.choices(), ["Long Bow for 10", "Arrows for 5"]);
    play.wait(120);
    play.choose("Arrows for 5");
    play.wait(2);
    assert_eq!(play.variable("n"), 71.0);
}

#[test]
fn an_item_stands_for_its_icon_and_one_with_none_is_not_drawn() {
    let top = format!(r#"{SHOP}; actor "find" {{ setting "holds" kind="item"; sprite "holds"; }}"#);
    let play = Play::room(r#"place "find" 2 2 holds="bow"; place "find" 3 2 holds="coin""#, "", &top);
    let looks = play.living("find").into_iter().map(|find| play.tables()[find.kind].look().map(|look| look.sprite));
    assert_eq!(Vec::from_iter(looks), [play.tables().sprite_named("dot"), None]);
}

#[test]
fn an_if_that_mentions_an_unfilled_setting_gives_way_to_its_else() {
    let top = r#"actor "door" {
        setting "key" kind="item" optional=#true
        on "go" { if "has(key)" { set "n" 1; }; else { set "n" 2; }; }
    }"#;
    assert_eq!(after_go(r#"place "door" 2 2"#, top).variable("n"), 2.0);
}
