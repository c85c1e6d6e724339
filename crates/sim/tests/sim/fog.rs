//! Fog, mazes, and the world as a bot imagines it.

use crate::harness::*;
use crate::sampler::SAMPLER;
use wickmoor_sim::Experience;
use wickmoor_tilemap::Steps;

/// A player who knows every actor's ways, and the tiles west of the room's dividing wall.
struct KnowsTheWest;

impl Experience for KnowsTheWest {
    fn knows_tile(&self, cell: IVec2) -> bool {
        cell.x < 30
    }

    fn understands(&self, _: &Actor) -> bool {
        true
    }
}

#[test]
fn what_has_been_seen_stays_explored_and_what_walls_hide_does_not() {
    let mut play = Play::room(r#"marker "start" 28 10; fog remembers=#true"#, "reveal 5", "");
    play.hold(walk(-1.0, 0.0), 180);
    let explored = &play.stage().explored;
    assert_eq!(explored.get(ivec2(28, 10)), Some(true));
    assert_eq!(explored.get(ivec2(30, 10)), Some(true), "the wall beside the floor");
    assert_eq!(explored.get(ivec2(31, 10)), Some(false), "the floor beyond the wall");
    assert_eq!(explored.get(ivec2(20, 2)), Some(false), "the floor out of range");
}

#[test]
fn fog_is_cleared_by_each_actor_that_reveals_and_is_forgotten_unless_it_remembers() {
    let play = Play::room(r#"fog; place "post" 20 10 { reveal 2; }; place "post" 5 5"#, "reveal 4", "");
    let eyes = play.world.mood(play.tables()).eyes.unwrap();
    assert_eq!(eyes.iter().map(|eye| eye.actor).collect::<Vec<_>>(), [play.hero().id, play.first("post").id]);
    assert_eq!(play.stage().explored.size(), IVec2::ZERO);
    let sight = play.world.sight(play.tables());
    assert!(sight.shows(vec2(21.0, 10.0)));
    assert!(!sight.shows(vec2(16.0, 10.0)));
}

#[test]
fn an_imagined_world_lacks_hidden_actors_and_unknown_walls_and_still_plays() {
    let top = r#"actor "imp" extends="post" { sprite "dot"; }
        ability "blast" { area "circle" radius=9; damage 10; }"#;
    let play = Play::room(r#"fog; place "imp" 17 10; place "imp" 12 10"#, r#"reveal 4; hotbar "blast""#, top);
    let mut imagined = Play { world: play.world.imagine(play.tables(), 1, 0.0, &KnowsTheWest), ..play.clone() };
    assert!(imagined.stage().walls.is_open(ivec2(30, 10)));
    imagined.press(Button::Action);
    assert_eq!(imagined.healths("imp"), [90.0]);
    assert_eq!(imagined.first("imp").position(), vec2(12.0, 10.0));
}

#[test]
fn each_maze_is_new_and_what_is_spread_in_it_is_reachable_and_clear_of_the_hero() {
    let mut last_walls = None;
    for seed in 0..20 {
        let play = Play::scene(SAMPLER.clone(), "reef", seed);
        let walls = &play.stage().walls;
        let hero = play.hero().position();
        assert_eq!(play.living("wolf").len(), 3);
        for wolf in play.living("wolf") {
            assert!(wolf.position().distance(hero) >= 6.0);
            assert!(walls.path(cell_of(hero), cell_of(wolf.position()), Steps::Straight).is_some());
        }
        assert_ne!(last_walls.as_ref(), Some(walls));
        last_walls = Some(walls.clone());
    }
}
