//! The words that a shop and its upgrades need.

use crate::harness::*;

#[test]
fn a_ware_is_barred_until_it_can_be_paid_for_and_an_upgrade_counts_at_once() {
    let scene = r#"var "level"; after 0.1 { damage 30 who="hero"; dialogue "shop"; }"#;
    let hero = r#"health "100 + 20 * level"; speed "5 + 5 * level""#;
    let shop = r#"dialogue "shop" { say "{n} coins" {
        choice "Beg" again=#true { set "n" "n + 1"; }
        choice "Boots" detail="{2 + level} coins" needs="n >= 2" again=#true { set "n" "n - 2"; set "level" 1; refresh "hero"; }
        choice "Leave"
    }; }"#;
    let mut play = Play::room(scene, hero, shop);
    play.wait(30);
    for choice in ["Boots", "Beg", "Beg"] {
        assert!(play.panel().choices[1].answer().unwrap().is_barred);
        play.choose(choice);
    }
    play.choose("Boots");
    let boots = play.panel().choices[1].answer().unwrap();
    assert!(boots.is_barred);
    assert_eq!(boots.detail.word(play.tables()), "3 coins");
    assert_eq!(play.panel().cursor, 1);
    assert_eq!(play.hero().health, 90.0);
    assert_eq!(play.hero().stat(Stat::MaxHealth), 120.0);
    play.press(Button::Back);
    play.hold(walk(1.0, 0.0), 20);
    assert_near(play.hero().velocity.x, 10.0, 0.01);
}

#[test]
fn a_quest_words_its_own_defeat() {
    let mut play = Play::room(r#"defeat "Fell at {remainder(-1, 7)}"; after 0.1 { damage 999 who="hero"; }"#, "", "");
    play.wait(200);
    let PanelKind::Defeat { last_words } = play.panel().kind else { panic!("there is no game-over screen") };
    assert_eq!(last_words.unwrap().word(play.tables()), "Fell at 6");
}

#[test]
fn a_quest_can_end_for_good() {
    let mut play = Play::room(r#"after 0.1 { ending "The end" "" final=#true; }"#, "", "");
    play.wait(100);
    play.press(Button::Talk);
    assert!(play.events.contains(&Event::Quit));
    assert_eq!(play.world.outcome(), Outcome::Won);
}
