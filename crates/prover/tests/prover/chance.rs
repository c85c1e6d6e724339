//! What is left to chance, and what must be typed.

use crate::harness::{prove, sketch};

const LUCKY_DIP: &str = r#"
    actor "tub" {
        snap; body "fixed"; blocks
        on "use" {
            pick { chance 1 { give "small-key"; }; chance 3 { sound "denied"; }; }
        }
    }
    #########
    #a.@.D.*#
    #########
    a: place "tub"
"#;

#[test]
fn a_draw_that_can_be_made_again_is_sound() {
    prove(sketch(LUCKY_DIP)).assert_sound().won_by("tub");
}

#[test]
fn a_single_draw_can_go_wrong() {
    let quest = sketch(LUCKY_DIP).with(r#""denied"; }; }"#, r#""denied"; }; }; remove forever=#true"#);
    prove(quest).assert_dead_end().lost_by("tub");
}

#[test]
fn a_chance_of_no_weight_never_comes_up() {
    prove(sketch(LUCKY_DIP).with("chance 1", "chance 0")).assert_unwinnable();
}

#[test]
fn a_chance_whose_condition_fails_never_comes_up() {
    prove(sketch(LUCKY_DIP).with("chance 1", r#"chance 1 if="has(coin)""#)).assert_unwinnable();
}

const DICE: &str = r#"
    flag "lucky"
    flag "banned"
    actor "die" { snap; body "fixed"; blocks; on "use" { set "lucky" if="dice(6) == 6"; }; }
    #########
    #a.@.G.*#
    #########
    a: place "die"
    G: place "gate" when="lucky and not banned"
"#;

#[test]
fn a_six_is_thrown_sooner_or_later() {
    prove(sketch(DICE)).assert_sound();
}

#[test]
fn a_seven_is_never_thrown() {
    prove(sketch(DICE).with("== 6", "== 7")).assert_unwinnable();
}

#[test]
fn a_number_in_the_middle_is_thrown_too() {
    prove(sketch(DICE).with("== 6", "== 3")).assert_sound();
}

#[test]
fn a_rare_throw_that_bars_the_way_is_a_dead_end() {
    let quest =
        sketch(DICE).with(r#"set "lucky" if="dice(6) == 6""#, r#"set "lucky"; set "banned" if="dice(20) == 1""#);
    prove(quest).assert_dead_end();
}

const PASSWORD: &str = r#"
    flag "admitted"
    flag "offended"
    text "password"
    actor "porter" extends="villager" {
        on "use" if="not offended" {
            ask "The password?" into="password" most=12
            if "password == 'mellon'" { set "admitted"; }
            else { sound "denied"; }
        }
    }
    #########
    #a.@.G.*#
    #########
    a: place "porter"
    G: place "gate" when="admitted"
"#;

#[test]
fn a_password_is_typed() {
    prove(sketch(PASSWORD)).assert_sound().won_by("mellon");
}

#[test]
fn a_single_try_at_a_password_can_be_wasted() {
    prove(sketch(PASSWORD).with(r#"sound "denied""#, r#"set "offended""#)).assert_dead_end();
}

#[test]
fn a_password_that_does_not_fit_cannot_be_typed() {
    prove(sketch(PASSWORD).with("most=12", "most=4")).assert_unwinnable();
}
