//! Scripts, cinemas and trades, and what quitting in the middle of one does.

use crate::harness::{prove, sketch};

const WELCOME: &str = r#"
    flag "welcomed"
    ############
    #@..m..x.D*#
    #........###
    ############
    m: marker "mat"
    x: place "villager" name="elder"
    on "entered" if="not welcomed" {
        script cinema=#true {
            walk "mat" who="elder"
            say "Will you help us?" {
                choice "Yes" { sound "found"; }
                choice "Never"
            }
            give "small-key"
            wait "1s"
            set "welcomed"
        }
    }
"#;

#[test]
fn a_cinema_gives_the_key_whatever_is_answered() {
    prove(sketch(WELCOME)).assert_sound();
}

#[test]
fn a_cinema_that_gives_the_key_for_one_answer_only_is_a_dead_end() {
    let quest = sketch(WELCOME).with(r#"give "small-key""#, "").with(r#"sound "found""#, r#"give "small-key""#);
    prove(quest).assert_dead_end().lost_by("never");
}

const ESCORT: &str = r#"
    actor "warder" extends="villager" {
        on "use" { script cinema=#true { wait "1s"; teleport "cell" who="hero"; sound "gate"; }; }
    }
    #############
    #m.##a..@..*#
    #############
    a: place "warder"
    m: marker "cell"
"#;

#[test]
fn quitting_frees_a_hero_whom_a_cinema_has_locked_up() {
    prove(sketch(ESCORT)).assert_sound();
}

#[test]
fn a_cinema_that_saves_in_a_cell_is_a_dead_end() {
    prove(sketch(ESCORT).with(r#"sound "gate""#, r#"checkpoint "cell""#)).assert_dead_end().lost_by("warder");
}

const SMITH: &str = r#"
    item "ore" start=1
    actor "smith" extends="villager" {
        on "use" if="has(ore)" { script { take "ore"; wait "2s"; give "small-key"; }; }
        on "forged" { give "small-key"; }
    }
    ############
    #a.@.....D*#
    ############
    a: place "smith"
"#;

#[test]
fn a_trade_in_one_script_cannot_be_parted() {
    prove(sketch(SMITH)).assert_sound().won_by("smith");
}

#[test]
fn a_trade_that_is_finished_by_a_late_event_is_lost_by_quitting() {
    let quest = sketch(SMITH).with(r#"wait "2s"; give "small-key""#, r#"send "forged" after="2s""#);
    prove(quest).assert_dead_end().lost_by("quit");
}

#[test]
fn a_trade_that_waits_until_something_holds_is_lost_by_quitting() {
    prove(sketch(SMITH).with(r#"wait "2s""#, r#"wait until="distance(hero) > 4""#)).assert_dead_end().lost_by("quit");
}

#[test]
fn a_script_that_waits_for_what_never_comes_gives_nothing() {
    prove(sketch(SMITH).with(r#"wait "2s""#, r#"wait until="has(coin)""#)).assert_unwinnable();
}
