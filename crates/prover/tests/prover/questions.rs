//! Questions: whether one thing can be reached, and whether it can be reached without another.

use crate::harness::{Case, assert_mentions, request, sketch, story};
use wickmoor_prover::{Milestone, Monitor, Question, Reply, answer};
use wickmoor_quest::tables::Expr;
use wickmoor_sim::{Outcome, World};

/// The lamp opens the way to the tower and the goal. The ring is of no use, and the crown is walled in.
const CASTLE: &str = r#"
    item "lamp"
    item "ring" icon="charm"
    item "crown"
    ##################
    #x.@..G..a..*#.z.#
    ###y##############
    ##################
    x: place "chest" holds="lamp"
    y: place "chest" holds="ring"
    z: place "chest" holds="crown"
    w: place "pickup" holds="ring"
    G: place "gate" when="has(lamp)"
    a: door to="tower"
    == tower
    ########
    #u..@.*#
    ########
    u: door to="hall"
"#;

const ENDING: Milestone = Milestone { scene: None, condition: None, is_ending: true };

fn castle() -> Case {
    Case::new(sketch(CASTLE))
}

fn owning(case: &Case, item: &str) -> Expr {
    Expr::Owned(case.quest.tables().item_named(item).unwrap())
}

fn holding(condition: &Expr) -> Milestone<'_> {
    Milestone { condition: Some(condition), ..Milestone::default() }
}

fn in_scene(case: &Case, scene: &str) -> Milestone<'static> {
    Milestone { scene: Some(case.quest.tables().scene_named(scene).unwrap()), ..Milestone::default() }
}

/// The reply, which is printed for the sake of a test that fails.
fn ask(case: &Case, question: Question) -> Reply {
    let reply = answer(&case.quest, question, request(&Monitor::default())).unwrap();
    println!("{:#?}\n{:?}\n{:#?}", story(reply.witness.as_ref()), reply.obstacle, reply.undecided);
    reply
}

/// The world in which the witness reaches the goal.
#[track_caller]
fn assert_reachable(case: &Case, question: Question) -> World {
    let reply = ask(case, question);
    assert_eq!(reply.is_reachable, Some(true));
    case.replay(&reply.witness.expect("a witness"))
}

#[track_caller]
fn assert_unreachable(case: &Case, question: Question) {
    let reply = ask(case, question);
    assert_eq!(reply.is_reachable, Some(false));
    assert!(reply.witness.is_none());
}

fn count_owned(case: &Case, world: &World, item: &str) -> u32 {
    let tables = case.quest.tables();
    world.progress().owned(&tables[tables.item_named(item).unwrap()])
}

#[test]
fn a_scene_is_reached() {
    let case = castle();
    let world = assert_reachable(&case, Question { goal: in_scene(&case, "tower"), without: None });
    assert_eq!(world.scene_name(&case.quest), "tower");
}

#[test]
fn the_first_scene_is_reached_at_once() {
    let case = castle();
    let world = assert_reachable(&case, Question { goal: in_scene(&case, "hall"), without: None });
    assert_eq!(count_owned(&case, &world, "lamp"), 0);
}

#[test]
fn an_item_that_nothing_needs_is_reached() {
    let case = castle();
    let world = assert_reachable(&case, Question { goal: holding(&owning(&case, "ring")), without: None });
    assert_eq!(count_owned(&case, &world, "ring"), 1);
}

#[test]
fn an_item_that_is_walled_in_is_not_reached() {
    let case = castle();
    assert_unreachable(&case, Question { goal: holding(&owning(&case, "crown")), without: None });
}

#[test]
fn a_scene_and_a_condition_are_reached_together() {
    let case = castle();
    let has_ring = owning(&case, "ring");
    let goal = Milestone { condition: Some(&has_ring), ..in_scene(&case, "tower") };
    let world = assert_reachable(&case, Question { goal, without: None });
    assert_eq!(world.scene_name(&case.quest), "tower");
    assert_eq!(count_owned(&case, &world, "ring"), 1);
}

#[test]
fn the_ending_is_reached_without_what_is_of_no_use() {
    let case = castle();
    let world = assert_reachable(&case, Question { goal: ENDING, without: Some(holding(&owning(&case, "ring"))) });
    assert_eq!(world.outcome(), Outcome::Won);
    assert_eq!(count_owned(&case, &world, "ring"), 0);
}

#[test]
fn the_ending_is_not_reached_without_what_opens_the_way() {
    let case = castle();
    assert_unreachable(&case, Question { goal: ENDING, without: Some(holding(&owning(&case, "lamp"))) });
}

#[test]
fn a_door_that_fills_a_corridor_cannot_be_walked_past() {
    let case = castle();
    assert_unreachable(&case, Question { goal: ENDING, without: Some(in_scene(&case, "tower")) });
}

#[test]
fn a_door_at_the_side_of_a_corridor_can_be_walked_past() {
    let case = Case::new(sketch(CASTLE).with("..a..", ".....").with("###y#######", "###y#####a#"));
    let world = assert_reachable(&case, Question { goal: ENDING, without: Some(in_scene(&case, "tower")) });
    assert_eq!(world.scene_name(&case.quest), "hall");
}

#[test]
fn a_pickup_that_fills_a_corridor_cannot_be_gone_without() {
    let case = Case::new(sketch(CASTLE).with("@..G", "@.wG"));
    assert_unreachable(&case, Question { goal: ENDING, without: Some(holding(&owning(&case, "ring"))) });
}

#[test]
fn what_was_owned_and_given_up_has_still_been_reached() {
    let quest = sketch(CASTLE).with(r#"G: place "gate" when="has(lamp)""#, r#"G: place "locked-door" key="lamp""#);
    let case = Case::new(quest);
    assert_unreachable(&case, Question { goal: ENDING, without: Some(holding(&owning(&case, "lamp"))) });
}

#[test]
fn what_stands_in_the_way_is_named() {
    let case = Case::new(sketch(CASTLE).with("@..G", "@..D"));
    let reply = ask(&case, Question { goal: in_scene(&case, "tower"), without: None });
    assert_eq!(reply.is_reachable, Some(false));
    assert_mentions(&reply.obstacle.expect("an obstacle"), "key");
}

#[test]
fn a_question_that_is_cancelled_is_not_decided() {
    let case = castle();
    let monitor = Monitor::default();
    monitor.cancel();
    let reply = answer(&case.quest, Question { goal: ENDING, without: None }, request(&monitor)).unwrap();
    assert_eq!(reply.is_reachable, None);
    assert!(!reply.undecided.is_empty());
}
