//! The words whose effect the quest cannot check for itself: those that reach the screen, the speakers or the save.

use super::EVERY_WORD;
use crate::harness::*;
use wickmoor_quest::tables::{Layer, Solid, Tileset};

fn scene(name: &str) -> Play {
    Play::in_scene(EVERY_WORD.clone(), name, 0)
}

/// A scene, after this many ticks with no input.
fn scene_after(name: &str, ticks: u32) -> Play {
    let mut play = scene(name);
    play.wait(ticks);
    play
}

/// Checks that there was no fault, and that saving and loading the world at every tick changes nothing.
#[track_caller]
fn assert_replays_in_heavy_mode(play: &Play) {
    play.assert_no_faults();
    assert_eq!(replay(&play.recording, &play.quest, true).unwrap().hash(), play.world.hash());
}

#[test]
fn sound_burst_shake_and_banner_send_their_events() {
    let play = scene_after("actions", SECOND);
    let tables = play.tables();
    let mut heard = Vec::new();
    for event in &play.events {
        match event {
            Event::Sound { sound, .. } => heard.push(format!("sound {}", tables[*sound].name)),
            Event::Burst { position, colour, size, ripple: true } => {
                heard.push(format!("ripple {position} {colour} {size}"));
            }
            Event::Shake(strength) => heard.push(format!("shake {strength}")),
            Event::Banner { title, text, icon: Some(icon) } => {
                heard.push(format!("banner {}, {}, {}", title.word(tables), text.word(tables), tables[*icon].name));
            }
            _ => {}
        }
    }
    assert_eq!(heard, ["sound chime", "ripple [24, 27] [1, 0, 0] 2", "shake 0.25", "banner Tally 3, Small print, dot"]);
}

#[test]
fn a_checkpoint_is_where_a_saved_game_goes_on_from() {
    let play = scene_after("actions", SECOND);
    let resumed = Play::new(EVERY_WORD.clone(), &Start::game(play.world.progress().clone(), 0));
    assert_eq!(resumed.scene_name(), "actions");
    assert_eq!(resumed.hero().position(), resumed.marker("well"));
}

#[test]
fn an_old_save_follows_what_was_renamed() {
    let old = Progress {
        scene: Some("old-actions".into()),
        marker: Some("old-well".into()),
        flags: [("old-coins".to_owned(), 7.0)].into(),
        ..Progress::default()
    };
    let play = Play::new(EVERY_WORD.clone(), &Start::game(old, 0));
    assert_eq!(play.scene_name(), "actions");
    assert_eq!(play.hero().position(), play.marker("well"));
    assert_eq!(play.variable("coins"), 7.0);
}

#[test]
fn the_dead_linger_for_their_time() {
    let has_corpse = |play: &Play| play.stage().actors.iter().any(|actor| !actor.is_alive());
    assert!(has_corpse(&scene_after("stats", SECOND)));
    assert!(!has_corpse(&scene_after("stats", SECOND + 20)));
}

#[test]
fn a_shot_that_sticks_rides_with_whoever_it_struck() {
    let play = scene_after("motions", SECOND);
    assert_eq!(play.stage().remnants[0].carrier, Some(play.the("post").id));
}

#[test]
fn an_immunity_draws_its_sprite() {
    let play = scene_after("actions", 15);
    let patient = play.the("patient").id;
    let figure = play.world.figures(play.tables()).find(|figure| figure.actor.id == patient).unwrap();
    assert_eq!(play.tables()[figure.shield.unwrap().sprite].name, "dot");
}

#[test]
fn the_first_sprite_that_holds_is_drawn_in_its_named_pose() {
    let mut play = scene_after("looks", 30);
    for layer in [Layer::Ground, Layer::Standing, Layer::Sky] {
        let model = play.the("model").id;
        let figure = play.world.figures(play.tables()).find(|figure| figure.actor.id == model).unwrap();
        assert_eq!(figure.look.layer, layer);
        assert_eq!(figure.named_pose, Some("waving"));
        play.wait(SECOND);
    }
}

#[test]
fn fog_reveal_ambient_motes_haze_and_music_set_the_mood() {
    let play = scene_after("looks", SECOND);
    let mood = play.mood();
    let eyes = mood.eyes.unwrap();
    assert_eq!(eyes.len(), 1);
    assert_eq!(eyes[0].actor, play.the("model").id);
    assert_eq!(eyes[0].radius, 4.0);
    assert_near(mood.ambient.x, 0.5, 0.01);
    assert_eq!(mood.motes.unwrap().count, 12);
    assert_eq!(mood.hazes.len(), 1);
    assert_eq!(mood.hazes[0].opacity, 0.5);
    assert_eq!(play.music(), "tune");
}

#[test]
fn objectives_and_omens_point_at_their_places() {
    let play = scene_after("looks", SECOND);
    let hud = play.hud();
    let objective = hud.objective.unwrap();
    assert_eq!(objective.text.word(play.tables()), "Look at 1 model");
    assert_eq!(objective.position, Some(play.the("model").position()));
    assert_eq!(hud.optional_objective.unwrap().position, Some(play.marker("lookout")));
    let omen = hud.omen.unwrap();
    assert_eq!(omen.origin, play.the("model").position());
    assert_eq!(omen.strength, 0.75);
}

#[test]
fn counters_bars_and_icons_are_on_the_hud() {
    let play = scene_after("looks", SECOND);
    assert_eq!(play.counters(), ["Dozen: 12 of 12"]);
    let hud = play.hud();
    let bar = hud.bars().next().unwrap();
    assert_eq!(bar.label.word(play.tables()), "Gauge");
    assert_eq!(bar.amount / bar.full, 0.75);
    assert!(bar.is_wide);
    let icons = hud.icon_rows().next().unwrap();
    assert_eq!(icons.filled, 2.0);
    assert_eq!(icons.count, 5.0);
}

#[test]
fn a_page_shows_its_figures() {
    let play = scene_after("items", 20);
    let rows = play.world.figure_rows(play.tables(), &play.tables().pages[0]);
    assert_eq!(rows[0].text.word(play.tables()), "3 of 5");
}

#[test]
fn the_camera_is_pulled_to_its_place_and_a_cinema_zooms() {
    let mut play = scene_after("looks", 2 * SECOND);
    assert_near(play.stage().camera.x, play.marker("lookout").x, 0.5);
    assert_eq!(play.world.cinema_zoom(play.tables()), None);
    play.wait(SECOND + 30);
    assert_eq!(play.world.cinema_zoom(play.tables()), Some(2.0));
    assert_replays_in_heavy_mode(&play);
}

#[test]
fn practice_sets_its_flags_when_a_scene_is_started_alone() {
    assert_eq!(scene("yard").variable("coins"), 5.0);
}

#[test]
fn a_door_leads_to_a_defeat_with_its_last_words() {
    let mut play = scene("yard");
    play.hold(walk(0.0, -1.0), 2 * SECOND);
    play.wait_until(3 * SECOND, |play| !play.is_playing());
    assert_eq!(play.scene_name(), "pit");
    let PanelKind::Defeat { last_words: Some(last_words) } = play.panel().kind else {
        panic!("there are no last words")
    };
    assert_eq!(last_words.word(play.tables()), "Fell after 1 second");
    assert_replays_in_heavy_mode(&play);
}

#[test]
fn an_ability_that_does_not_repeat_is_cast_once_while_its_key_is_held() {
    let mut play = scene("yard");
    let held = idle().holding(Button::Action);
    play.step(held.pressing(Button::Action));
    play.hold(held, SECOND);
    assert_eq!(play.events.iter().filter(|event| matches!(event, Event::Used(_))).count(), 1);
}

#[test]
fn an_answer_can_be_hidden_barred_taken_back_or_asked_again() {
    let mut play = scene("yard");
    play.hold(walk(1.0, -1.0), 40);
    play.press(Button::Talk);
    assert_eq!(play.choices(), ["Buy", "Ask", "Beg", "Goodbye"]);
    assert!(play.panel().choices[0].answer().unwrap().is_barred);
    play.choose("Ask");
    assert_eq!(play.line(), "Ask what?");
    play.choose("Nothing");
    assert_eq!(play.line(), "What is it?");
    play.choose("Beg");
    play.choose("Goodbye");
    assert_eq!(play.line(), "You have 6.");
    assert_replays_in_heavy_mode(&play);
}

#[test]
fn in_turns_time_stands_still_until_the_hero_passes() {
    let mut play = scene_after("cellar", SECOND);
    assert_eq!(play.stage().time_ticks, 0);
    play.use_menu(&["Rest"]);
    assert_eq!(play.stage().time_ticks, u64::from(SECOND));
    assert_replays_in_heavy_mode(&play);
}

#[test]
fn a_trial_opens_with_its_introduction_and_controls() {
    let play = Play::new(EVERY_WORD.clone(), &Start::scene("cellar", 0));
    let PanelKind::Intro(trial) = play.panel().kind else { panic!("the panel is not an introduction") };
    assert_eq!(play.tables().text(trial.intro), "Find the way down.");
    assert_eq!(play.tables().text(trial.controls[0].does), "Step");
}

#[test]
fn a_maze_is_made_to_its_size_and_finish_shows_the_score() {
    let play = scene_after("labyrinth", 2 * SECOND);
    assert_eq!(play.stage().walls.size(), IVec2::splat(4 * 3 + 1));
    assert_eq!(play.trial_results().score, 3.0);
}

#[test]
fn a_final_ending_offers_no_playing_on() {
    let play = scene_after("finale", SECOND);
    let PanelKind::Ending { text, .. } = play.panel().kind else { panic!("the panel is not an ending") };
    assert_eq!(text.word(play.tables()), "With 0 coins.");
    assert!(!play.choices().contains(&"Keep playing".to_owned()));
}

#[test]
fn the_style_reaches_the_tables_and_the_screen() {
    let play = scene("looks");
    let tables = play.tables();
    assert_eq!(play.stage().screen(tables).size().round(), glam::vec2(27.0, 15.0));
    assert_eq!(tables.style.pixels_per_tile, Some(48));
    assert!(!tables.style.damage_numbers);
    assert_eq!(tables.style.plate.map(|plate| plate.sprite), tables.sprite_named("dot"));
    assert_eq!(tables.style.dialogue_box.unwrap().arrow, tables.sprite_named("doll"));
    assert_eq!(tables.style.font_scale, 1.5);
}

#[test]
fn a_picture_gives_a_tileset_a_tile_for_each_of_its_cells() {
    let is_cut = |tileset: &&Tileset| tileset.tile(1).is_some_and(|tile| tile.name == "cut wall");
    let tileset = EVERY_WORD.tables().tilesets.iter().find(is_cut).unwrap();
    let solids = [0, 1, 2].map(|number| tileset.tile(number).map(|tile| tile.solid));
    assert_eq!(solids, [Some(Solid::No), Some(Solid::Wall), None]);
}
