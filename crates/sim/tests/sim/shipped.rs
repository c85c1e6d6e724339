//! Tests that are about the quests in the `quests` folder.

use crate::harness::*;
use crate::speed::steady_allocations;
use std::path::Path;
use wickmoor_base::files::Disk;

fn source_of(folder: &str) -> Source {
    Source::open(&Disk, &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests").join(folder)).unwrap()
}

#[test]
fn a_steady_tick_of_the_swarm_allocates_nothing() {
    let swarm = compile(source_of("swarm").borrowing_from(&source_of("wickmoor")));
    assert_eq!(steady_allocations(Play::new(swarm, &Start::default()), 180, |_| idle()), 0);
}

#[test]
fn a_steady_tick_of_the_horde_allocates_nothing_though_actors_die_and_are_replaced() {
    let horde = compile(source_of("horde").borrowing_from(&source_of("wickmoor")));
    let mut play = Play::new(horde, &Start::default());
    play.wait(600);
    assert!(play.count_events(|event| matches!(event, Event::Died(_))) > 0);
    assert_eq!(steady_allocations(play, 300, |_| idle()), 0);
}
