//! The book, and its page of items.

use crate::harness::*;
use crate::items::{ITEMS, after, with_scene};
use wickmoor_sim::{BookPage, BookTarget, ItemOption, Random};

/// The bag then lists coin, quiver, arrow, bow and potion in its first row, and ember and coal in its second.
const GIVE_ALL: &str = r#"give "coin"; give "quiver"; give "arrow"; give "bow"; give "potion" count=2
                          give "ember"; give "coal"; give "heart"; damage 50 who="hero""#;
const BOW: usize = 3;
const POTION: usize = 4;
const EMBER: usize = 5;
const COAL: usize = 6;

fn in_full_bag() -> Play {
    let mut play = after(GIVE_ALL);
    play.press(Button::Bag);
    play
}

impl Play {
    fn marked_place(&self) -> usize {
        self.world.bag(self.tables()).marked.unwrap().place
    }

    fn point_at(&mut self, target: BookTarget) {
        self.step(idle().choosing(target.choice().unwrap()));
    }

    fn click(&mut self, target: BookTarget) {
        self.step(idle().choosing(target.choice().unwrap()).pressing(Button::Click));
    }

    #[track_caller]
    fn take_option(&mut self, place: usize, option: ItemOption) {
        self.click(BookTarget::Item(place));
        let options = self.world.bag(self.tables()).marked.unwrap().options;
        self.click(BookTarget::Option(options.iter().position(|&other| other == option).unwrap()));
    }
}

#[test]
fn the_book_opens_and_shuts_and_the_world_waits_meanwhile() {
    for closer in [Button::Bag, Button::Back] {
        let mut play = in_full_bag();
        let position = play.hero().position();
        play.hold(walk(1.0, 0.0), 30);
        assert_eq!(play.world.open_page(), Some(BookPage::Bag));
        assert_eq!(play.hero().position(), position);
        play.press(closer);
        assert!(!play.world.has_panel());
    }
}

#[test]
fn a_quest_with_nothing_for_a_book_has_none() {
    let mut play = Play::room("", "", r#"item "secret" bag=#false"#);
    for button in [Button::Bag, Button::Map, Button::Journal] {
        play.press(button);
        assert!(!play.world.has_panel());
    }
}

#[test]
fn the_book_does_not_open_over_a_dialogue_or_after_it() {
    let top = format!(r#"{ITEMS} dialogue "hello" {{ say "Hello."; }}"#);
    let mut play = Play::room(r#"enter { dialogue "hello"; }"#, "", &top);
    play.press(Button::Bag);
    assert!(play.line().is_some());
    play.press(Button::Talk);
    play.wait(2);
    assert!(!play.world.has_panel());
}

#[test]
fn the_book_does_not_open_in_a_cinema() {
    let mut play = with_scene("cinema");
    play.press(Button::Bag);
    assert!(!play.world.has_panel());
}

#[test]
fn the_bag_lists_what_the_player_has_but_for_what_is_hidden() {
    let play = after(r#"give "heart"; give "bow"; give "coin" count=10; give "arrow"; take "arrow""#);
    let bag = play.world.bag(play.tables());
    let names: Vec<&str> = bag.entries.iter().map(|entry| entry.item.name.as_str()).collect();
    assert_eq!(names, ["coin", "bow"]);
}

#[test]
fn the_cursor_moves_through_the_grid() {
    let mut play = in_full_bag();
    let left = idle().pressing(Button::Previous).pressing(Button::Sideways);
    let down = idle().pressing(Button::Next);
    let mut places = Vec::new();
    for input in [left, left, down, left, left, left, down] {
        play.step(input);
        places.push(play.marked_place());
    }
    assert_eq!(places, [6, 5, 0, 6, 5, 4, 6]);
}

#[test]
fn using_an_item_shuts_the_book() {
    let mut play = in_full_bag();
    play.point_at(BookTarget::Item(POTION));
    play.press(Button::Talk);
    play.press(Button::Talk);
    assert!(!play.world.has_panel());
    assert_eq!(play.hero().health, 100.0);
    assert_eq!(play.owned("potion"), 1);
}

#[test]
fn an_item_that_would_do_nothing_is_not_used_up() {
    let mut play = after(r#"give "potion""#);
    play.press(Button::Bag);
    play.take_option(0, ItemOption::Use);
    assert!(play.world.has_panel());
    assert_eq!(play.owned("potion"), 1);
}

#[test]
fn an_item_can_open_a_dialogue_or_be_the_death_of_the_hero() {
    let top = r#"item "letter" start=1 { on-use { dialogue "letter"; }; }; dialogue "letter" { say "Dear Wren."; }
                 item "poison" start=1 { on-use { damage 999; }; }"#;
    let mut play = Play::room("", "", top);
    play.press(Button::Bag);
    play.take_option(0, ItemOption::Use);
    assert_eq!(play.line().as_deref(), Some("Dear Wren."));
    play.press(Button::Talk);
    play.press(Button::Bag);
    play.take_option(1, ItemOption::Use);
    play.until(30, |play| play.world.outcome() == Outcome::Lost);
}

#[test]
fn an_items_own_actions_can_speak_and_branch() {
    let top = r#"dialogue "other" { say "Not this."; }
                 item "scroll" start=1 { spends "scroll"; on-use { if "health > 1" { say "It crumbles."; }; heal 1; }; }"#;
    let mut play = Play::room("", "", top);
    play.press(Button::Bag);
    play.take_option(0, ItemOption::Use);
    assert_eq!(play.line().as_deref(), Some("It crumbles."));
    assert!(!play.world.is_at_rest());
}

#[test]
fn the_pages_turn_both_ways_past_those_that_the_quest_lacks() {
    let mut play = with_scene("mapped");
    let mut pages = Vec::new();
    for button in [Button::Map, Button::NextPage, Button::PreviousPage, Button::Journal, Button::Bag, Button::Bag] {
        play.press(button);
        pages.push(play.world.open_page());
    }
    let [bag, map] = [BookPage::Bag, BookPage::Map].map(Some);
    assert_eq!(pages, [map, bag, map, map, bag, None]);
}

#[test]
fn with_no_bag_its_button_opens_the_first_page() {
    let mut play = Play::room("mapped", "", "");
    play.press(Button::Bag);
    assert_eq!(play.world.open_page(), Some(BookPage::Map));
}

#[test]
fn an_item_that_is_moved_to_a_full_button_changes_places() {
    let mut play = in_full_bag();
    play.take_option(BOW, ItemOption::Button(2));
    assert_eq!(play.buttons(), ["0 slash", "1 potion", "2 bow", "3 ember"]);
}

#[test]
fn a_slots_own_key_puts_an_item_there_and_takes_it_off_again() {
    let mut play = in_full_bag();
    play.point_at(BookTarget::Item(BOW));
    play.press(Button::Slot(0));
    play.press(Button::Slot(5));
    assert_eq!(play.buttons(), ["0 slash", "2 potion", "3 ember", "5 bow"]);
    play.press(Button::Slot(5));
    assert_eq!(play.buttons(), ["0 slash", "2 potion", "3 ember"]);
}

#[test]
fn the_pointer_can_cross_other_items_once_one_is_picked() {
    let mut play = in_full_bag();
    play.click(BookTarget::Item(BOW));
    play.point_at(BookTarget::Item(POTION));
    assert_eq!(play.marked_place(), BOW);
    play.press(Button::Back);
    play.point_at(BookTarget::Item(POTION));
    assert_eq!(play.marked_place(), POTION);
}

#[test]
fn putting_a_charm_on_and_off_does_not_heal() {
    let mut play = in_full_bag();
    let health = play.hero().health;
    play.take_option(EMBER, ItemOption::TakeOff);
    assert_eq!(play.hero().stat(Stat::MaxHealth), 110.0);
    play.take_option(COAL, ItemOption::Wear);
    assert_eq!(play.hero().stat(Stat::MaxHealth), 130.0);
    assert_eq!(play.hero().health, health);
}

#[test]
fn in_turns_the_book_waits_for_the_heros_turn() {
    let mut play = with_scene("turns");
    play.press(Button::Slot(0));
    play.press(Button::Bag);
    assert!(!play.world.has_panel());
    play.until(30, |play| play.world.open_page().is_some());
}

#[test]
fn the_open_book_survives_an_edit_that_takes_the_marked_item_away() {
    let mut play = in_full_bag();
    play.click(BookTarget::Item(COAL));
    play.edit(r#"item "coal""#, r#"item "coal" bag=#false"#);
    play.wait(1);
    assert_eq!(play.marked_place(), EMBER);
}

#[test]
fn any_input_leaves_a_world_that_can_be_saved_and_rewound() {
    let buttons = [Button::Bag, Button::Back, Button::Talk, Button::Click, Button::Next, Button::Previous];
    let more_buttons = [Button::Sideways, Button::NextPage, Button::Slot(1), Button::Slot(4), Button::Map];
    let mut random = Random::new(7);
    let mut play = in_full_bag();
    for _ in 0..3000 {
        let mut input = idle().pressing(buttons[random.below(buttons.len())]);
        if random.below(2) == 0 {
            input = input.pressing(more_buttons[random.below(more_buttons.len())]);
        }
        if random.below(3) == 0 {
            input = input.choosing(random.below(32).wrapping_sub(24) as u8);
        }
        let mut twin = World::from_bytes(&play.world.to_bytes()).unwrap();
        twin.step(&play.quest, input, &mut Vec::new());
        play.step(input);
        assert_eq!(twin.hash(), play.world.hash());
        assert_eq!(play.world.bag(play.tables()).marked.is_some(), play.world.has_panel());
    }
}

/// The book of a quest with a slot that holds two charms, at that slot's page. All three charms have been given.
fn on_the_page_of_charms() -> Play {
    let top = r#"slot "charm" holds=2 title="Charms"; item "pebble" start=1; page "Stats" { figure "Speed" "{speed}"; }
        item "a" slot="charm" { speed "+1"; }; item "b" slot="charm" { speed "+2"; }; item "c" slot="charm" { speed "+4"; }"#;
    let mut play = Play::room(r#"enter { give "a"; give "b"; give "c"; }"#, "speed 10", top);
    play.step(BookPage::Own(0).opening_input());
    play
}

#[test]
fn a_slot_that_holds_several_fills_up_and_then_offers_to_swap_each() {
    let mut play = on_the_page_of_charms();
    assert_eq!(play.hero().stat(Stat::Speed), 13.0);
    play.click(BookTarget::Item(2));
    let options = play.world.bag(play.tables()).marked.unwrap().options;
    assert!(matches!(options[..], [ItemOption::Swap(_), ItemOption::Swap(_)]), "{options:?}");
    play.click(BookTarget::Option(0));
    assert_eq!(play.hero().stat(Stat::Speed), 16.0);
    assert_eq!(play.resumed().hero().stat(Stat::Speed), 16.0);
}

#[test]
fn the_bags_button_steps_through_the_quests_own_pages_and_then_shuts_the_book() {
    let mut play = on_the_page_of_charms();
    play.press(Button::Back);
    let mut pages = Vec::new();
    for _ in 0..4 {
        play.press(Button::Bag);
        pages.push(play.world.open_page());
    }
    assert_eq!(pages, [Some(BookPage::Bag), Some(BookPage::Own(0)), Some(BookPage::Own(1)), None]);
}

#[test]
fn a_pages_figures_are_worked_out_as_the_hero_and_shown_while_their_conditions_hold() {
    let page = r#"page "Stats" { figure "Life" "{health}"; figure "Late" "{whole(played)} s" if="played >= 2"; }"#;
    let mut play = Play::room("", "", page);
    let figures = |play: &Play| -> Vec<String> {
        let rows = play.world.figure_rows(play.tables(), &play.tables().pages[0]);
        rows.iter().map(|row| row.text.word(play.tables())).collect()
    };
    assert_eq!(figures(&play), ["100"]);
    play.wait(150);
    assert_eq!(figures(&play), ["100", "2 s"]);
}
