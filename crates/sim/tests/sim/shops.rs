//! The words that a shop and its upgrades need.

use crate::harness::*;

#[test]
fn a_ware_is_barred_until_it_can_be_paid_for_and_an_upgrade_counts_at_once() {
    let shop = r#"dialogue "shop" { say "{n} coins" {
        choice "Beg" again=#true { set "n" "n + 1"; }
        choice "Boots" detail="{2 + level} coins" needs="n >= 2" again=#true { set "n" "n - 2"; set "level" 1; refresh "hero"; }
        choice "Leave"
    }; }"#;
    let mut play = Play::room(
        "var \"level\"; after 0.1 { damage 30 who=\"hero\"; dialogue \"shop\"; }",
        "health \"100 + 20 * level\"; speed \"5 + 5 * level\"",
        shop,
    );
    let boots = |play: &Play| {
        play.world.panel(play.quest.tables()).map(|it| (it.answers[1].barred, it.answers[1].detail.clone(), it.cursor))
    };
    play.wait(30);
    for choice in [1, 0, 0] {
        assert!(boots(&play).unwrap().0);
        play.step(idle().choosing(choice).pressing(Button::Talk));
    }
    play.step(idle().choosing(1).pressing(Button::Talk));
    assert_eq!(boots(&play), Some((true, "3 coins".into(), 1)));
    assert_eq!((play.world.stage().hero().health, play.world.stage().hero().stat(Stat::MaxHealth)), (90.0, 120.0));
    play.press(Button::Back);
    play.hold(walk(1.0, 0.0), 20);
    assert_near(play.world.stage().hero().velocity.x, 10.0, 0.01);
}

#[test]
fn a_quest_words_its_own_defeat_and_can_end_for_good() {
    let mut play = Play::room("defeat \"Fell at {remainder(-1, 7)}\"; after 0.1 { damage 999 who=\"hero\"; }", "", "");
    play.wait(200);
    assert_eq!(play.world.panel(play.quest.tables()).unwrap().last_words, "Fell at 6");
    let mut play = Play::room("after 0.1 { ending \"The end\" \"\" final=#true; }", "", "");
    play.wait(100);
    play.press(Button::Talk);
    assert!(play.events.contains(&Event::Quit) && play.world.outcome() == Outcome::Won);
}
