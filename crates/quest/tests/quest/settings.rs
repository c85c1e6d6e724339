//! What settings compile to, and what is said when they are misused.

use crate::support::{MINE, SVG, assert_errors, report, source, tables};
use wickmoor_quest::tables::{Lasting, Place, Stat, Tables};

const CHEST: &str = r#"actor "chest" { setting "count" kind="number" about="How many."; health "count"; }"#;

/// A scene, on the second line of the file, with these lines.
fn with_scene(actors: &str, lines: &str) -> String {
    format!("{}\nscene \"s\" extends=\"yard\" {{ {lines} }}", actors.replace("{\n", "{").replace('\n', "; "))
}

fn compiled(actors: &str, lines: &str) -> Tables {
    tables(source(&[(MINE, &with_scene(actors, lines)), ("art/tree.svg", SVG)]))
}

/// The texts of the first placed actor's `objective` lines, with `#` for each value.
fn objectives(actors: &str, lines: &str) -> Vec<String> {
    let tables = compiled(actors, lines);
    let kind = &tables[tables[tables.scene_named("s").unwrap()].placed[0].value.kind];
    let mut texts = Vec::new();
    for line in &kind.states[0].lasting {
        match &line.value {
            Lasting::Objective { text, .. } => texts.push(tables[text.text].pieces.join("#")),
            other => panic!("{other:?}"),
        }
    }
    texts
}

#[test]
fn a_needed_setting_must_be_filled_where_the_actor_is_placed() {
    let message = "`chest` needs its setting `count`; add `count=` with a number";
    assert_errors(&with_scene(CHEST, r#"place "chest" 1 0"#), &[(2, message)]);
}

#[test]
fn an_actor_with_a_needed_setting_cannot_be_spawned_but_its_heir_can() {
    assert_errors(&with_scene(CHEST, r#"enter { spawn "chest"; }"#), &[(2, "which cannot be filled here")]);
    let actors = format!(r#"{CHEST}; actor "full" extends="chest" count=1"#);
    assert_errors(&with_scene(&actors, r#"enter { spawn "full"; }"#), &[]);
}

#[test]
fn a_field_that_names_no_setting_is_held_against_them() {
    let expected = [(2, "needs its setting `count`"), (2, "no setting or field `cont`; did you mean `count`?")];
    assert_errors(&with_scene(CHEST, r#"place "chest" 1 0 cont=2"#), &expected);
    assert_errors(&with_scene(CHEST, r#"place "chest" 1 0 count=2 count=3"#), &[(2, "given twice")]);
}

#[test]
fn a_value_is_checked_where_it_is_written_even_if_no_line_uses_it() {
    let cases = [
        (r#"kind="sprite""#, r#""tre""#, "no sprite `tre`"),
        (r#"kind="number""#, r#""1 +""#, "stops short"),
        (r#"kind="number""#, "#true", "`it` should be a number"),
        (r#"kind="condition""#, r#""3""#, "not true or false"),
        (r#"kind="switch""#, "1", "#true or #false"),
        (r#"kind="colour""#, r#""red""#, "a colour"),
        (r#"kind="choice" options="up down""#, r#""dawn""#, "did you mean `down`?"),
        (r#"kind="thing" many=#true"#, r#""nobody""#, "no placed thing with the name `nobody`"),
        (r#"kind="route""#, r#""nowhere""#, "no marker `nowhere`"),
        (r#"kind="flag""#, r#""won""#, "no variable `won`"),
    ];
    for (kind, value, message) in cases {
        let actor = format!(r#"actor "a" {{ setting "it" {kind}; }}"#);
        assert_errors(&with_scene(&actor, &format!(r#"place "a" 1 0 it={value}"#)), &[(2, message)]);
    }
}

#[test]
fn an_expression_cannot_fill_a_fixed_number() {
    let actor = r#"actor "a" { setting "wide" kind="number"; blocks width="wide"; }"#;
    assert_errors(&with_scene(actor, r#"place "a" 1 0 wide="1 + 1""#), &[(2, "`width` should be a whole number")]);
}

#[test]
fn a_name_that_is_no_setting_is_still_refused_for_a_fixed_part() {
    assert_errors(r#"actor "a" { blocks width="wide"; }"#, &[(1, "`width` should be a whole number")]);
}

#[test]
fn lines_that_are_left_out_everywhere_are_still_checked() {
    let actor = r#"actor "a" { setting "n" kind="number" optional=#true; after "n" { sound "pop"; }; }"#;
    assert_errors(actor, &[(1, "no sound `pop`")]);
}

#[test]
fn a_blank_is_no_mistake_in_a_word_that_needs_a_value() {
    let actor = r#"actor "a" {
        setting "ways" kind="number"; setting "way" kind="choice" options="up down"; setting "route" kind="route"
        faces "ways"; enter { face "way"; }; move "patrol" route="route"
    }"#;
    assert_errors(actor, &[]);
}

#[test]
fn what_only_a_filled_setting_would_reach_is_not_warned_of() {
    let actor = r#"actor "a" {
        setting "n" kind="number" optional=#true
        state "calm" { after "n" goto="cross" { send "roar"; }; }
        state "cross" { on "roar"; }
    }"#;
    assert_eq!(report(&[(MINE, actor)]).warnings, []);
}

#[test]
fn a_setting_cannot_have_a_name_that_is_taken() {
    assert_errors(r#"actor "a" { setting "name" kind="text"; }"#, &[(1, "already a field of `place`")]);
    assert_errors(r#"actor "a" { setting "speed" kind="number"; }"#, &[(1, "already means something")]);
    assert_errors(r#"actor "a" { setting "n" kind="number"; var "n"; }"#, &[(1, "also a `var`")]);
}

#[test]
fn only_a_choice_has_options_and_only_an_actor_has_settings() {
    assert_errors(r#"actor "a" { setting "way" kind="choice"; }"#, &[(1, "needs its options")]);
    assert_errors(r#"actor "a" { setting "way" kind="text" options="up"; }"#, &[(1, "only `kind=")]);
    let text = with_scene("", r#"prop "tree" 1 0 { setting "n" kind="number"; }"#);
    assert_eq!(report(&[(MINE, &text), ("art/tree.svg", SVG)]).errors.len(), 1);
}

#[test]
fn a_text_is_put_into_a_wording_with_its_own_expressions_and_settings() {
    let actors = r#"flag "coins" 0; actor "a" {
        setting "says" kind="text" many=#true; setting "way" kind="choice" options="up down" default="up"
        objective "Sign: {says}" }"#;
    let texts = objectives(actors, r#"place "a" 1 0 says="Go {way}. | You have {coins}.""#);
    assert_eq!(texts, ["Sign: Go up.", "Sign: You have #."]);
}

#[test]
fn a_text_that_holds_itself_is_refused() {
    let actor = r#"actor "a" { setting "says" kind="text"; objective "{says}"; }"#;
    assert_errors(&with_scene(actor, r#"place "a" 1 0 says="{says}{says}""#), &[(2, "put into itself")]);
}

#[test]
fn a_text_stands_in_a_fixed_text() {
    let actor =
        r#"actor "a" { setting "called" kind="text" default=""; bar "called" 1 of=1; bar "Old {called}" 1 of=1; }"#;
    let tables = compiled(actor, r#"place "a" 1 0 called="Tom""#);
    assert!(tables.text_written("Tom").is_some());
    assert!(tables.text_written("Old Tom").is_some());
}

#[test]
fn a_list_fills_a_part_that_takes_the_rest() {
    let actors =
        r#"ability "x"; ability "y"; actor "a" { setting "casts" kind="ability" many=#true; hotbar "casts"; }"#;
    let tables = compiled(actors, r#"place "a" 1 0 casts="x y""#);
    let kind = &tables[tables[tables.scene_named("s").unwrap()].placed[0].value.kind];
    let Lasting::Hotbar { abilities, .. } = &kind.states[0].lasting[0].value else { panic!("{kind:?}") };
    assert_eq!(abilities.len(), 2);
}

#[test]
fn placements_with_equal_settings_share_a_kind() {
    let tables = compiled(CHEST, r#"place "chest" 0 0 count=1; place "chest" 1 0 count=2; place "chest" 2 0 count=1"#);
    let placed = &tables[tables.scene_named("s").unwrap()].placed;
    assert_eq!(placed[0].value.kind, placed[2].value.kind);
    assert_ne!(placed[0].value.kind, placed[1].value.kind);
    assert_ne!(placed[0].value.fingerprint, placed[1].value.fingerprint);
}

#[test]
fn thousands_of_like_placements_do_not_use_up_the_limit_on_work() {
    let actor = format!(r#"actor "a" {{ setting "n" kind="number"; enter {{ {} }}; }}"#, "shake; ".repeat(500));
    assert_errors(&with_scene(&actor, &r#"place "a" 1 0 n=1; "#.repeat(3000)), &[]);
}

#[test]
fn outside_a_scene_any_scenes_marker_comes_before_a_thing() {
    let actors = r#"scene "t" extends="yard" { marker "well" 1 0; }; actor "a" { camera "well"; }"#;
    let tables = compiled(actors, r#"place "a" 1 0 name="well""#);
    let kind = tables.kinds.iter().find(|kind| kind.name == "a").unwrap();
    assert!(matches!(kind.states[0].lasting[0].value, Lasting::Camera { place: Place::Marker(_), .. }));
}

#[test]
fn a_thing_must_be_in_the_scene_and_have_the_variable() {
    let gate = r#"actor "gate" { var "open" #false; }; scene "t" extends="yard" { place "gate" 1 0 name="far"; }"#;
    assert_errors(&with_scene(gate, r#"defeat "{distance(far)}""#), &[(2, "no marker `far`")]);
    let lines = r#"place "gate" 1 0 name="near"; defeat "{near.opn}""#;
    assert_errors(&with_scene(gate, lines), &[(2, "did you mean `open`?")]);
}

#[test]
fn a_long_list_for_a_large_line_is_refused_and_not_expanded() {
    let actor = format!(
        r#"actor "a" {{ setting "waits" kind="number" many=#true; after "waits" {{ {} }}; }}"#,
        "shake; ".repeat(2000)
    );
    let lines = format!(r#"place "a" 1 0 waits="{}""#, "1 ".repeat(20_000));
    assert_errors(&with_scene(&actor, &lines), &[(1, "a quest can have at most")]);
}

#[test]
fn what_fills_a_librarys_setting_is_the_quests_name_and_its_default_is_the_librarys() {
    let library = r#"number "much" 1; item "prize" { title "Tin"; }
        actor "box" {
            setting "holds" kind="item" default="prize"; setting "count" kind="number" default="much"
            objective "{holds}"; health "count"
        }"#;
    let quest = r#"use "lib"; number "much" 2; item "prize" { title "Gold"; }"#;
    let text = with_scene(quest, r#"place "box" 0 0; place "box" 1 0 holds="prize" count="much""#);
    let tables = tables(source(&[(MINE, &text), ("lib/box.kdl", library)]));
    let mut found = Vec::new();
    for placed in &tables[tables.scene_named("s").unwrap()].placed {
        let kind = &tables[placed.value.kind];
        let Lasting::Objective { text, .. } = &kind.states[0].lasting[0].value else { panic!("{kind:?}") };
        found.push(format!("{} {:?}", tables[text.text].written, kind.stats[Stat::MaxHealth]));
    }
    assert_eq!(found, ["Tin Number(1.0)", "Gold Number(2.0)"]);
}

#[test]
fn always_takes_no_other_field() {
    assert_errors(r#"actor "a" { state "s"; on "hit" always=#true goto="s"; }"#, &[(1, "changes no state")]);
    assert_errors(r#"actor "a" { on "hit" always=#true if="true"; }"#, &[(1, "takes no `if=`")]);
    assert_errors(r#"actor "a" { on "hit" always=#true from="a"; }"#, &[(1, "takes no `from=`")]);
}

#[test]
fn names_that_have_a_wrong_one_as_a_word_are_suggested_first() {
    let actors = r#"item "keg"; item "small-key"; actor "chest" { setting "holds" kind="item"; }"#;
    let text = with_scene(actors, r#"place "chest" 1 0 holds="key""#);
    assert_errors(&text, &[(2, "did you mean `small-key` or `keg`?")]);
}

#[test]
fn a_list_that_outruns_the_first_is_warned_of() {
    let shop = r#"actor "shop" {
        setting "sells" kind="text" many=#true; setting "prices" kind="number" many=#true
        objective "{sells} for {prices}"
    }"#;
    for (prices, warning_count) in [("1", 0), ("1 2", 0), ("1 2 3", 1)] {
        let text = with_scene(shop, &format!(r#"place "shop" 1 0 sells="a|b" prices="{prices}""#));
        let shown = report(&[(MINE, &text)]).to_string();
        assert_eq!(shown.matches("goes in step with `sells`, which has 2").count(), warning_count, "{shown}");
    }
}
