//! Nothing comes between the price that a script takes and the goods that it gives.

use crate::harness::*;

const TOP: &str = r#"flag "coins" 5; flag "swords" 0
    scene "outside" extends="bare" { hero "me" at="start"; }"#;
const PAY: &str = r#"set "coins" "coins - 5""#;
const GIVE: &str = r#"set "swords" "swords + 1""#;

/// A room whose scene begins with these actions, and has these lines too.
fn trading(actions: &str, more: &str) -> Play {
    Play::room(&format!("enter {{ {actions}; }}; {more}"), "", TOP)
}

#[test]
fn no_save_is_made_between_the_price_and_the_goods() {
    for actions in [
        format!(r#"script {{ {PAY}; wait 1; walk "point(11, 10)"; {GIVE}; wait 9; }}"#),
        format!("{PAY}; script {{ wait 1; {GIVE}; }}"),
    ] {
        let mut play = trading(&actions, "");
        play.until(100, |play| play.world.is_at_rest());
        assert_eq!(play.variable("swords"), 1.0, "{actions}");
    }
}

#[test]
fn no_save_is_made_between_an_answer_that_pays_and_its_script() {
    let mut play =
        trading(&format!(r#"say "Buy?" {{ choice "Yes" {{ {PAY}; script {{ wait 1; {GIVE}; }}; }}; }}"#), "");
    play.choose("Yes");
    play.until(100, |play| play.world.is_at_rest());
    assert_eq!(play.variable("swords"), 1.0);
}

#[test]
fn a_script_that_has_changed_nothing_holds_no_save_up() {
    let mut play = trading(&format!(r#"script {{ set "n" 1; wait 9; {GIVE}; }}"#), "");
    play.wait(1);
    assert!(play.world.is_at_rest());
}

#[test]
fn a_script_that_goes_round_lets_a_save_come_between() {
    let scene = format!(r#"state "a" {{ enter {{ script {{ {PAY}; wait 1; {GIVE}; }}; }}; done goto="a"; }}"#);
    let mut play = Play::room(&scene, "", TOP);
    play.until(70, |play| play.world.is_at_rest());
    assert_eq!(play.variable("coins"), 0.0);
}

#[test]
fn leaving_the_scene_hurries_the_goods() {
    let script = format!(r#"script {{ {PAY}; wait 9; walk "point(3, 3)"; {GIVE}; }}"#);
    let mut play = trading(&script, r#"after 1 { go "outside"; }"#);
    play.until(100, |play| play.scene_name() == "outside");
    assert_eq!(play.variable("swords"), 1.0);
}

#[test]
fn a_question_on_the_way_to_the_goods_is_asked_before_leaving() {
    let script = format!(r#"script {{ {PAY}; wait 9; say "Which?" {{ choice "Sword" {{ wait 9; {GIVE}; }}; }}; }}"#);
    let mut play = trading(&script, r#"after 1 { go "outside"; }"#);
    play.wait(100);
    play.choose("Sword");
    play.until(30, |play| play.scene_name() == "outside");
    assert_eq!(play.variable("swords"), 1.0);
}

#[test]
fn an_end_screen_hurries_the_goods() {
    for end in [r#"damage 999 who="hero""#, r#"ending "End" """#] {
        let mut play = trading(&format!("script {{ {PAY}; wait 9; {GIVE}; }}"), &format!("after 1 {{ {end}; }}"));
        play.until(100, |play| !play.is_playing());
        assert_eq!(play.variable("swords"), 1.0, "{end}");
    }
}

#[test]
fn giving_up_a_trial_hurries_the_goods() {
    let trial = r#"trial "T" leave="outside" { score "Time" "time"; medal "bronze" "time > 99"; }"#;
    for button in [Button::Leave, Button::Skip] {
        let mut play = trading(&format!(r#"script {{ {PAY}; wait 9; say "Here."; wait 9; {GIVE}; }}"#), trial);
        play.press(button);
        assert_eq!(play.variable("swords"), 1.0, "{button:?}");
    }
}

#[test]
fn leaving_wins_nothing_that_waits_for_a_condition() {
    let mut play =
        trading(&format!(r#"script {{ {PAY}; wait until="n > 0"; {GIVE}; }}"#), r#"after 1 { go "outside"; }"#);
    play.wait(1);
    assert!(play.world.is_at_rest());
    play.until(100, |play| play.scene_name() == "outside");
    assert_eq!(play.variable("swords"), 0.0);
}

#[test]
fn scripts_that_are_always_owed_cannot_keep_the_hero_from_leaving() {
    let scene = format!(
        r#"state "a" {{ enter {{ script {{ {GIVE}; wait 9; send "again"; }}; }}; on "again" goto="a"; }}
        after 1 {{ go "outside"; }}"#
    );
    Play::room(&scene, "", TOP).until(100, |play| play.scene_name() == "outside");
}

#[test]
fn an_edit_does_not_make_a_script_give_twice() {
    let mut play = trading(&format!("script {{ {GIVE}; wait 9; }}"), "");
    play.edit("wait 9", "shake; wait 9");
    play.wait(5);
    assert_eq!(play.variable("swords"), 1.0);
}

/// A trader who takes the hero's shell, and gives a pearl after a while, in a scene that does this meanwhile.
fn bartering(meanwhile: &str) -> Play {
    let top = format!(
        r#"{TOP}
        item "shell" start=1; item "pearl"
        actor "trader" {{
            health 1
            state "trading" {{
                enter {{ script {{ take "shell"; wait 5; say "Here."; give "pearl"; }}; }}
                on "flee" goto="fled"
            }}
            state "fled"
        }}"#
    );
    Play::room(&format!(r#"place "trader" 5 5; after 1 {{ {meanwhile}; }}"#), "", &top)
}

#[test]
fn a_trade_is_completed_when_its_script_is_cut_short() {
    for meanwhile in [r#"send "flee" to="trader""#, r#"damage 9 who="trader""#, r#"remove "trader""#] {
        let mut play = bartering(meanwhile);
        play.until(70, |play| play.world.is_at_rest());
        assert_eq!(play.world.progress().items.get("pearl"), Some(&1), "{meanwhile}");
    }
}

#[test]
fn a_trade_is_completed_before_the_hero_leaves_or_falls() {
    for meanwhile in [r#"go "outside""#, r#"damage 999 who="hero""#] {
        let mut play = bartering(meanwhile);
        play.until(70, |play| play.line().is_some());
        play.press(Button::Talk);
        play.until(20, |play| play.world.is_at_rest());
        assert_eq!(play.world.progress().items.get("pearl"), Some(&1), "{meanwhile}");
    }
}

#[test]
fn a_price_that_is_paid_on_the_way_to_a_script_holds_the_save_up() {
    let script = format!("script {{ wait 1; {GIVE}; }}");
    let top = format!(
        r#"{TOP}
        item "token" {{ on-get {{ {script}; }}; }}
        dialogue "deal" {{ {script}; }}
        actor "smith" {{ on "forge" {{ {script}; }}; }}"#
    );
    for scene in [
        format!(r#"state "a" {{ after 0.1 goto="b" {{ {PAY}; }}; }}; state "b" {{ enter {{ {script}; }}; }}"#),
        format!(r#"after 0.1 {{ {PAY}; send "forge"; }}; on "forge" {{ {script}; }}"#),
        format!(r#"place "smith" 5 5; after 0.1 {{ {PAY}; send "forge" to="smith"; }}"#),
        format!(r#"after 0.1 {{ {PAY}; dialogue "deal"; }}"#),
        r#"after 0.1 { give "token"; }"#.to_owned(),
    ] {
        let mut play = Play::room(&scene, "", &top);
        play.wait(10);
        play.until(100, |play| play.world.is_at_rest());
        assert_eq!(play.variable("swords"), 1.0, "{scene}");
    }
}

/// A room in which a boss that stays dead has just been killed. The boss and the scene have these lines.
fn after_the_boss(boss: &str, scene: &str) -> Play {
    let top = format!(r#"{TOP}; actor "boss" {{ health 1; once; {boss} }}"#);
    let mut play = Play::room(&format!(r#"place "boss" 5 5; after 0.1 {{ damage 9 who="boss"; }}; {scene}"#), "", &top);
    play.until(20, |play| play.living("boss").is_empty());
    play
}

#[test]
fn no_save_is_made_between_a_death_that_lasts_and_its_prize() {
    let prize = format!(r#"on "died" from="boss" {{ script {{ wait 1; {GIVE}; }}; }};"#);
    for mut play in [after_the_boss(&prize, ""), after_the_boss("", &prize)] {
        play.until(100, |play| play.world.is_at_rest());
        assert_eq!(play.variable("swords"), 1.0);
    }
}

#[test]
fn a_hero_who_falls_with_a_boss_that_stays_dead_still_gets_the_ending() {
    let mut play = after_the_boss(
        r#"on "died" { damage 999 who="hero"; };"#,
        r#"on "died" from="boss" { script { wait 1; ending "End" "Bye."; }; }"#,
    );
    play.wait(10);
    assert!(play.world.progress().finished);
}

#[test]
fn goods_in_the_mail_arrive_before_a_fade_or_an_end_screen() {
    let clerk = format!(r#"{TOP}; actor "clerk" {{ on "deliver" {{ {GIVE}; }}; }}"#);
    let order = r#"send "deliver" to="clerk""#;
    for actions in [
        format!(r#"say "Well."; {PAY}; {order}; go "outside""#),
        format!(r#"say "Well."; {PAY}; {order}; ending "End" "Bye.""#),
        format!(r#"say "Well."; script {{ {PAY}; wait 1; {order}; }}; ending "End" "Bye.""#),
        format!(r#"say "Well."; script {{ {PAY}; wait 1; {order}; }}; damage 999 who="hero""#),
    ] {
        let mut play = Play::room(&format!(r#"place "clerk" 5 5; enter {{ {actions}; }}"#), "", &clerk);
        play.press(Button::Talk);
        play.wait(50);
        assert_eq!(play.variable("swords"), 1.0, "{actions}");
    }
}
