//! Items: having them, using them, wearing them, and keeping them through all that can happen to a game.

use crate::harness::*;
use wickmoor_sim::{Gift, Widget};

pub(crate) const ITEMS: &str = r#"
    ability "slash" { area "circle" radius=2; damage 10; repeats #false; }
    ability "scorch" { area "circle" radius=2; damage 30; repeats #false; }
    ability "shoot" { cooldown "0.2s"; projectile speed=20; damage 5; }
    ability "flare" { heal 1; }
    item "coin" most=10 { title "Coin"; about "You have {owned(coin)}."; }
    item "quiver"
    item "arrow" most="if(has(quiver), 6, 3)"
    item "bow" { ability "shoot"; spends "arrow"; }
    item "potion" most=3 { spends "potion"; on-use if="health < max-health" { heal 20; }; }
    item "ember" slot="charm" { power "+50%"; health "+20"; ability "flare"; }
    item "coal" slot="charm" { health "+20"; ability "scorch" replaces="slash"; }
    item "heart" most=5 bag=#false { health "+10"; }
"#;

/// A room in which the hero has `slash`, and the scene carries out some actions as it begins.
#[track_caller]
pub(crate) fn after(actions: &str) -> Play {
    with_scene(&format!("enter {{ {actions}; }}"))
}

#[track_caller]
pub(crate) fn with_scene(lines: &str) -> Play {
    let mut play = Play::room(lines, r#"hotbar "slash""#, ITEMS);
    play.wait(1);
    play
}

impl Play {
    #[track_caller]
    pub(crate) fn owned(&self, item: &str) -> u32 {
        self.world.progress().owned(&self.tables()[self.tables().item_named(item).unwrap()])
    }

    pub(crate) fn worn(&self) -> Vec<&str> {
        self.world.progress().worn.iter().map(String::as_str).collect()
    }

    /// What is in each slot of the hotbar, as in `0 slash`.
    pub(crate) fn buttons(&self) -> Vec<String> {
        let hotbar = self.world.hud(self.tables()).hotbar;
        hotbar.iter().map(|slot| format!("{} {}", slot.number, self.tables().text(slot.title()))).collect()
    }

    fn gifts(&self) -> Vec<&Gift> {
        self.events.iter().filter_map(|event| if let Event::Gift(gift) = event { Some(gift) } else { None }).collect()
    }
}

#[test]
fn items_are_given_taken_and_asked_about() {
    let play = after(r#"give "coin" count=7; take "coin" count=2; set "n" "100 * owned(coin) + room-for(coin)""#);
    assert_eq!(play.variable("n"), 505.0);
    for (question, answer) in [("has(coin)", 1.0), ("has(coin, 5)", 1.0), ("has(coin, 6)", 0.0), ("has(bow)", 0.0)] {
        assert_eq!(after(&format!(r#"give "coin" count=5; set "n" "{question}""#)).variable("n"), answer, "{question}");
    }
}

#[test]
fn a_gift_stops_at_the_limit_and_says_what_was_left_over() {
    let play = after(r#"give "coin" count=8 announce=#false; give "coin" count=5 announce=#false"#);
    assert_eq!(play.owned("coin"), 10);
    let told: Vec<[u32; 2]> = play.gifts().iter().map(|gift| [gift.count, gift.left_over]).collect();
    assert_eq!(told, [[2, 3]]);
}

#[test]
fn a_gift_is_announced_with_what_it_is_about() {
    let play = after(r#"give "coin" count=4"#);
    assert_eq!(play.gifts()[0].about.word(play.tables()), "You have 4.");
}

#[test]
fn an_item_is_unique_unless_it_says_otherwise() {
    assert_eq!(after(r#"give "bow"; give "bow""#).owned("bow"), 1);
}

#[test]
fn a_count_is_whole_and_never_below_nothing() {
    assert_eq!(after(r#"give "coin" count=2.9; give "coin" count=-5; take "coin" count=-5"#).owned("coin"), 2);
    assert_eq!(after(r#"give "coin"; take "coin" count=99"#).owned("coin"), 0);
}

#[test]
fn a_limit_can_rise_and_nothing_is_lost_when_it_falls() {
    let play = after(r#"give "quiver"; give "arrow" count=9; take "quiver"; give "arrow""#);
    assert_eq!(play.owned("arrow"), 6);
}

#[test]
fn a_limit_that_asks_for_its_own_room_comes_to_an_end() {
    let play = Play::room(r#"enter { give "odd" count=9; }"#, "", r#"item "odd" most="2 + room-for(odd)""#);
    assert_eq!(play.owned("odd"), 2);
}

#[test]
fn on_get_runs_as_the_hero_and_only_if_something_fitted() {
    let top = r#"item "thorn" { on-get { damage 10; }; }"#;
    assert_eq!(Play::room(r#"enter { give "thorn"; give "thorn"; }"#, "", top).hero().health, 90.0);
}

#[test]
fn an_item_that_gives_itself_is_cut_off() {
    let mut play = Play::room(r#"enter { give "wish"; }"#, "", r#"item "wish" most=1e9 { on-get { give "wish"; }; }"#);
    play.wait(1);
    play.assert_one_fault("`wish` is given by `on-get` without end");
}

#[test]
fn an_item_takes_its_fields_and_lines_from_what_it_extends() {
    let top = r#"item "gem" template=#true most=4 start=1 { health "+1"; }
                 item "ruby" extends="gem"
                 item "opal" extends="ruby" most=1"#;
    let play = Play::room(r#"enter { give "ruby" count=9; give "opal" count=9; }"#, "", top);
    assert_eq!([play.owned("ruby"), play.owned("opal")], [4, 1]);
    assert_eq!(play.hero().stat(Stat::MaxHealth), 105.0);
}

#[test]
fn new_items_take_the_buttons_that_the_hotbar_leaves_free() {
    let play = after(r#"give "potion"; give "coin"; give "bow""#);
    assert_eq!(play.buttons(), ["0 slash", "1 potion", "2 bow"]);
}

#[test]
fn a_hero_with_no_hotbar_has_every_button_free() {
    assert_eq!(Play::room(r#"enter { give "bow"; }"#, "", ITEMS).buttons(), ["0 bow"]);
}

#[test]
fn an_item_that_is_taken_leaves_its_button_and_the_rest_stay_put() {
    assert_eq!(after(r#"give "bow"; give "potion"; take "bow""#).buttons(), ["0 slash", "2 potion"]);
}

#[test]
fn each_cast_spends_ammunition_until_there_is_none() {
    let mut play = after(r#"give "bow"; give "arrow" count=2"#);
    play.hold(idle().holding(Button::Slot(1)), 120);
    assert_eq!(play.owned("arrow"), 0);
    assert_eq!(play.count_events(|event| matches!(event, Event::Used(_))), 2);
    let hotbar = play.world.hud(play.tables()).hotbar;
    assert_eq!(hotbar[1].ammunition, Some(0));
    assert!(!hotbar[1].is_affordable);
}

#[test]
fn a_press_during_the_cooldown_spends_nothing() {
    let mut play = after(r#"give "bow"; give "arrow" count=3"#);
    play.press(Button::Slot(1));
    play.press(Button::Slot(1));
    play.wait(60);
    assert_eq!(play.owned("arrow"), 2);
}

#[test]
fn the_last_arrow_flies_even_if_the_ability_needs_one() {
    let mut play = after(r#"give "bow"; give "arrow""#);
    play = Play::scene(edited(&play.quest, r#"cooldown "0.2s""#, r#"needs "has(arrow)""#), "room", 0);
    play.cast(1, vec2(20.0, 10.0));
    assert_eq!(play.stage().shots.len(), 1);
}

#[test]
fn a_potion_is_drunk_once_for_each_press_and_only_when_it_helps() {
    let mut play = after(r#"give "potion" count=3; damage 30 who="hero""#);
    play.wait(20);
    play.step(idle().pressing(Button::Slot(1)).holding(Button::Slot(1)));
    play.hold(idle().holding(Button::Slot(1)), 30);
    assert_eq!(play.hero().health, 90.0);
    for _ in 0..3 {
        play.press(Button::Slot(1));
    }
    assert_eq!(play.owned("potion"), 1);
}

#[test]
fn what_spends_itself_keeps_its_button_when_it_runs_out() {
    assert_eq!(after(r#"give "potion"; take "potion"; give "bow""#).buttons(), ["0 slash", "1 potion", "2 bow"]);
}

#[test]
fn a_new_charm_is_put_on_only_if_its_slot_is_empty() {
    let play = after(r#"give "ember"; give "coal"; set "n" "wears(ember) + 2 * wears(coal)""#);
    assert_eq!(play.variable("n"), 1.0);
    assert_eq!(play.hero().stat(Stat::Power), 1.5);
    assert_eq!(play.hero().health, 120.0);
    assert_eq!(play.buttons(), ["0 slash", "1 ember"]);
}

#[test]
fn wearing_one_charm_takes_off_the_other_and_its_button() {
    let mut play = with_scene(r#"place "post" 11 10; enter { give "ember"; give "coal"; wear "coal"; }"#);
    assert_eq!(play.worn(), ["coal"]);
    assert_eq!(play.hero().health, 120.0);
    assert_eq!(play.buttons(), ["0 coal"]);
    play.press(Button::Action);
    assert_eq!(play.healths("post"), [70.0]);
}

#[test]
fn an_item_can_replace_the_dodge_and_another_items_ability() {
    let top = format!(
        r#"{ITEMS} ability "roll"
           item "boots" {{ ability "flare" replaces="roll"; }}; item "string" {{ ability "scorch" replaces="shoot"; }}"#
    );
    let scene = r#"practice { give "boots"; give "string"; give "bow"; give "arrow"; }"#;
    let mut play = Play::room(scene, r#"hotbar "slash"; dodge "roll""#, &top);
    play.press(Button::Dodge);
    play.press(Button::Slot(1));
    let used = |event: &Event| if let Event::Used(id) = event { Some(play.tables()[*id].name.as_str()) } else { None };
    assert_eq!(play.events.iter().filter_map(used).collect::<Vec<_>>(), ["flare", "scorch"]);
    assert_eq!(play.owned("arrow"), 0);
}

#[test]
fn what_the_player_lacks_cannot_be_worn() {
    assert!(after(r#"wear "ember""#).worn().is_empty());
    assert_eq!(after(r#"give "ember"; take "ember""#).hero().stat(Stat::MaxHealth), 100.0);
}

#[test]
fn an_item_with_no_slot_adds_to_a_stat_once_for_each() {
    assert_eq!(after(r#"give "heart" count=3"#).hero().health, 130.0);
}

#[test]
fn a_curse_never_leaves_the_hero_without_health() {
    let play = Play::room(r#"enter { give "curse"; }"#, "", r#"item "curse" { health "-200%"; speed "-9"; }"#);
    assert_eq!(play.hero().health, 1.0);
    assert_eq!(play.hero().stat(Stat::Speed), 0.0);
}

#[test]
fn a_tally_shows_the_count() {
    let play = with_scene(r#"tally "coin"; enter { give "coin" count=10; }"#);
    let widgets = play.world.hud(play.tables()).widgets;
    assert!(matches!(widgets[..], [Widget::Tally(tally)] if tally.count == 10), "{widgets:?}");
}

#[test]
fn practice_gives_and_wears_before_the_scene_begins() {
    let scene = r#"practice { give "bow"; give "ember"; give "coal"; wear "coal"; give "map"; }
                   place "post" 5 5 if="has(bow) and knows-way""#;
    let top = format!(r#"{ITEMS} flag "knows-way"; item "map" {{ on-get {{ set "knows-way"; heal 1; }}; }}"#);
    let mut play = Play::room(scene, r#"hotbar "slash""#, &top);
    play.wait(1);
    assert_eq!(play.living("post").len(), 1);
    assert_eq!(play.buttons(), ["0 coal", "1 bow"]);
    assert_eq!(play.hero().health, 120.0);
    assert!(play.gifts().is_empty());
}

#[test]
fn a_save_holds_items_buttons_and_what_is_worn() {
    let play = with_scene(r#"practice { give "potion" count=2; give "ember"; give "bow"; }"#);
    let progress = play.saved_progress();
    let resumed = Play::new(play.quest.clone(), &Start::game(progress, 0));
    assert_eq!(resumed.owned("potion"), 2);
    assert_eq!(resumed.buttons(), ["0 slash", "1 potion", "2 ember", "3 bow"]);
    assert_eq!(resumed.hero().health, 120.0);
}

#[test]
fn every_change_asks_for_a_save() {
    let mut play = after(r#"give "bow"; give "arrow""#);
    play.events.clear();
    play.press(Button::Slot(1));
    assert!(play.events.contains(&Event::Save));
}

#[test]
fn what_a_game_starts_with_is_not_given_again_after_quitting() {
    let scene = r#"after "1s" { take "bread" count=2; }"#;
    let mut play = Play::room(scene, "", r#"item "bread" most=9 start=2"#);
    assert_eq!(play.resumed().owned("bread"), 2);
    play.wait(70);
    assert_eq!(play.resumed().owned("bread"), 0);
}

#[test]
fn dying_neither_loses_nor_doubles_an_item() {
    let scene = r#"after "1s" { give "bread"; damage 999 who="hero"; }"#;
    let mut play = Play::room(scene, "", r#"item "bread" most=9 start=2"#);
    play.until(200, |play| !play.is_playing());
    play.press(Button::Retry);
    assert!(play.is_playing());
    assert_eq!(play.owned("bread"), 3);
}

#[test]
fn retrying_a_trial_does_not_run_its_practice_again() {
    let mut play = with_scene(
        r#"practice { give "coin" count=2; }
           trial "T" leave="room" { score "S" "n"; medal "bronze" "n > 0"; }
           after "0.5s" { finish; }"#,
    );
    play.until(200, |play| !play.is_playing());
    play.press(Button::Retry);
    assert_eq!(play.owned("coin"), 2);
}

#[test]
fn a_trade_is_not_fit_to_save_until_both_halves_are_done() {
    let top = format!(r#"{ITEMS} dialogue "trade" {{ take "coin"; say "Here."; give "bow"; }}"#);
    let mut play = Play::room(r#"practice { give "coin"; }; after "0.1s" { dialogue "trade"; }"#, "", &top);
    play.until(20, |play| play.line().is_some());
    assert!(!play.world.is_at_rest());
    play.press(Button::Back);
    assert_eq!([play.owned("coin"), play.owned("bow")], [0, 1]);
}

#[test]
fn one_key_opens_one_of_two_doors_that_are_touched_at_once() {
    let top = r#"item "key" start=1
                 actor "lock" { body "floats"; on "touch" if="has(key)" { take "key"; remove; }; }"#;
    let mut play = Play::room(r#"place "lock" 10.2 10; place "lock" 9.8 10"#, "", top);
    play.wait(3);
    assert_eq!(play.living("lock").len(), 1);
}

#[test]
fn a_save_follows_a_renamed_item() {
    let play = with_scene(r#"practice { give "ember"; }"#);
    let quest = edited(&play.quest, r#""ember""#, r#""spark""#);
    let quest = edited(&quest, r#"item "quiver""#, r#"item "quiver"; renamed "item" "ember" "spark""#);
    let resumed = Play::new(quest, &Start::game(play.world.progress().clone(), 0));
    assert_eq!(resumed.worn(), ["spark"]);
    assert_eq!(resumed.buttons(), ["0 slash", "1 spark"]);
}

#[test]
fn a_save_keeps_the_count_of_an_item_that_the_quest_has_dropped() {
    let play = with_scene(r#"practice { give "ember"; give "bow"; }"#);
    let quest = edited(&play.quest, r#""ember""#, r#""spark""#);
    let resumed = Play::new(quest, &Start::game(play.world.progress().clone(), 0));
    assert_eq!(resumed.world.progress().items["ember"], 1);
    assert_eq!(resumed.buttons(), ["0 slash", "2 bow"]);
}

#[test]
fn an_edit_changes_what_a_worn_item_adds() {
    let play = after(r#"give "ember""#);
    let quest = edited(&play.quest, r#"power "+50%""#, r#"power "+75%""#);
    assert_eq!(play.world.reloaded(&play.quest, &quest).hero().stat(Stat::Power), 1.75);
}

#[test]
fn an_edit_that_puts_two_worn_items_in_one_slot_takes_one_off() {
    let top = r#"item "hat" slot="head" start=1 { speed "+1"; }; item "wig" slot="hair" start=1 { speed "+1"; }"#;
    let play = Play::room("", "", top);
    let quest = edited(&play.quest, "hair", "head");
    assert_eq!(play.world.reloaded(&play.quest, &quest).hero().stat(Stat::Speed), 6.0);
}

#[test]
fn an_edit_of_the_heros_own_stat_keeps_what_items_add() {
    let play = after(r#"give "heart""#);
    let quest = edited(&play.quest, r#"hotbar "slash""#, r#"hotbar "slash"; health 50"#);
    assert_eq!(play.world.reloaded(&play.quest, &quest).hero().health, 60.0);
}

#[test]
fn in_turns_a_use_takes_the_turn() {
    let mut play =
        with_scene(r#"turns; enter { give "potion"; damage 50 who="hero"; }; every "1s" { set "n" "n + 1"; }"#);
    play.wait(20);
    play.press(Button::Slot(1));
    play.wait(60);
    assert_eq!(play.hero().health, 70.0);
    assert_eq!(play.variable("n"), 1.0);
}
