//! Pushing and pulling.
//!
//! Trying each push in the rules would take a situation for every layout. So `yard` asks the rules once where the hero
//! and the crates can go, and `planner` searches that for the pushes that lead to each layout that could matter. Only
//! those plans are then played. Where pushes slide on, or are counted, each one is a move of its own.

mod planner;
mod yard;

pub(crate) use planner::Plan;
pub(crate) use yard::Yard;

use super::walks::ways_out;
use super::{Act, Agenda, Move, Shove};
use crate::digest::Digest;
use crate::model::{Cause, Fact, RoleId, Trend, cells_of};
use crate::notes::Note;
use crate::survey::{AreaKind, Member, Survey};
use glam::{IVec2, Vec2};
use planner::{Goal, Layout};
use std::cmp::Reverse;
use std::sync::Arc;
use wickmoor_quest::tables::{EventId, Rect};
use wickmoor_sim::cell_of;
use wickmoor_tilemap::DIRECTIONS;

/// With more ways than this to cover the places that are noticed, only the fullest and the nearest are planned.
const MAX_COVERINGS: usize = 32;
const FULLEST_COVERINGS: usize = 8;
/// No more than this many are even listed.
const MAX_COVERINGS_LISTED: usize = 1 << 14;

/// A layout to push some crates into. It is planned only when it is tried.
#[derive(Clone)]
pub(crate) struct Arrangement {
    yard: Arc<Yard>,
    start: Layout,
    goal: Goal,
    /// Whether no other arrangement has as many crates where they are noticed, so that it is worth a longer search.
    is_fullest: bool,
    /// Whether any crate has been moved before.
    pub is_disturbed: bool,
}

impl Arrangement {
    pub(crate) fn plan(&self, survey: &Survey) -> Arc<Plan> {
        let context = survey.scope.context;
        let mut digest = Digest::default();
        digest.add(&(self.yard.key, &self.start, &self.goal, self.is_fullest));
        let make = || planner::plan(&self.yard, self.start, &self.goal, self.is_fullest, context.deadline);
        if context.deadline.has_passed() {
            Arc::new(Plan::GivenUp)
        } else {
            context.cache.plans.get(digest.long(), make)
        }
    }

    /// Whether it is meant to put crates where they are noticed, and not to open a way.
    pub(crate) fn is_covering(&self) -> bool {
        matches!(self.goal, Goal::Cover(_))
    }
}

pub(super) fn add_pushes(survey: &Survey, may_cover: bool, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let mut crates: Vec<Member> = scope.others().filter(|member| is_pushed(survey, *member)).collect();
    crates.sort_by_key(|member| (member.actor.room, member.actor.kind, member.role));
    for crates in crates.chunk_by(|one, next| one.actor.room == next.actor.room) {
        if crates.iter().all(|member| shoves_of(survey, *member).is_empty()) {
            continue;
        }
        let yard = Yard::of(survey, crates).filter(|_| can_be_planned(survey, crates));
        match yard.and_then(|yard| Some((yard.layout(survey, crates)?, yard))) {
            Some((start, yard)) => {
                agenda.notes.push(Note::Planned(scope.scene.id));
                let mut terms = crates.iter().flat_map(|member| survey.terms_about(member.role));
                agenda.is_rough |=
                    terms.any(|(_, term)| term.reading.crate_mention_count > 1 || term.reading.senses_walls);
                add_arrangements(survey, crates, &yard, start, may_cover, agenda);
            }
            None => add_single_pushes(survey, crates, agenda),
        }
    }
}

fn is_pushed(survey: &Survey, member: Member) -> bool {
    let scope = &survey.scope;
    let pushes = |cause, fact| cause == Cause::Player && scope.scene.fact(fact) == Fact::Position(member.role);
    let can_be_pushed =
        !scope.tables[member.actor.kind].is_pushable || scope.world.pushable(scope.tables, member.actor.id).is_some();
    scope.scene.role(member.role).is_crate
        && can_be_pushed
        && survey.rules_of(member.role).any(|(_, rule)| pushes(rule.cause, rule.writes[0]))
}

/// Whether nothing but where the crates end up can matter.
fn can_be_planned(survey: &Survey, crates: &[Member]) -> bool {
    let counts_pushes = |member: &Member| {
        let mut rules = survey.rules_of(member.role);
        rules.any(|(_, rule)| {
            rule.cause == Cause::Event(EventId::MOVED)
                && rule.guards.is_empty()
                && rule.trend().is_some_and(|trend| trend != Trend::Afresh)
        })
    };
    let minds_falls = |role| survey.minds(Fact::Signal(role, EventId::FELL));
    let may_be_lost = |role| {
        survey.minds(Fact::Gone(role))
            && !survey.scope.scene.role(role).is_mortal
            && survey.rules_of(role).any(|(_, rule)| {
                rule.cause == Cause::Player && survey.scope.scene.fact(rule.writes[0]) == Fact::Gone(role)
            })
    };
    !survey.scope.context.model.precision.is_push_by_push
        && !survey.region.is_stepwise
        && !minds_falls(RoleId::DIRECTOR)
        && !crates.iter().any(|member| counts_pushes(member) || minds_falls(member.role) || may_be_lost(member.role))
}

/// The pushes and the pulls that the hero could begin from its region.
fn shoves_of(survey: &Survey, member: Member) -> Vec<(u32, Shove)> {
    let scope = &survey.scope;
    let region = &survey.region;
    let own_cell = Rect::of_cell(cell_of(member.actor.position()));
    let cells: Vec<IVec2> = cells_of(member.actor.blocked_area().unwrap_or(own_cell)).collect();
    let can_be_pulled =
        scope.world.pushable(scope.tables, member.actor.id).is_some_and(|pushable| pushable.can_be_pulled);
    let mut shoves = Vec::new();
    for &step in &DIRECTIONS[..if region.ground.is_in_turns { 8 } else { 4 }] {
        let stand_at =
            |offset: IVec2| cells.iter().find_map(|&cell| Some((region.node_of_cell(cell + offset)?, cell + offset)));
        if let Some((node, from)) = stand_at(-step) {
            shoves.push((node, Shove { from, step, is_pull: false }));
        }
        if let Some((node, from)) = stand_at(step).filter(|_| can_be_pulled && step.length_squared() == 1) {
            shoves.push((node, Shove { from, step, is_pull: true }));
        }
    }
    shoves
}

fn add_single_pushes(survey: &Survey, crates: &[Member], agenda: &mut Agenda) {
    let scope = &survey.scope;
    for &member in crates {
        for (node, shove) in shoves_of(survey, member) {
            if shove.is_pull || scope.world.has_room_to_push(scope.tables, member.actor.id, shove.step) {
                agenda.add_move(Move::at(Act::Shove(shove), Some(member.actor.id), node, Vec2::ZERO));
            }
        }
    }
}

fn add_arrangements(
    survey: &Survey,
    crates: &[Member],
    yard: &Arc<Yard>,
    start: Layout,
    may_cover: bool,
    agenda: &mut Agenda,
) {
    let is_disturbed = crates.iter().any(|member| member.actor.position() != member.actor.home());
    let coverings = if may_cover { coverings(yard, start) } else { Vec::new() };
    let total = |counts: &Vec<u8>| counts.iter().map(|&count| usize::from(count)).sum::<usize>();
    let fullest = coverings.first().map(total);
    let covers = coverings.into_iter().map(|counts| (Some(total(&counts)) == fullest, Goal::Cover(counts)));
    let openings = places_shut_off(survey, crates, yard, start).into_iter().map(|spots| (true, Goal::Reach(spots)));
    for (is_fullest, goal) in covers.chain(openings) {
        let arrangement = Arrangement { yard: Arc::clone(yard), start, goal, is_fullest, is_disturbed };
        agenda.add_move(Move { subject: Some(crates[0].actor.id), ..Move::new(Act::Arrange(arrangement)) });
    }
}

/// The numbers of crates that are worth having on each sort of place that is noticed, with the most crates first.
fn coverings(yard: &Yard, start: Layout) -> Vec<Vec<u8>> {
    let present = yard.covering(start);
    let mut coverings: Vec<Vec<u8>> = vec![Vec::new()];
    for (index, sensor) in yard.sensors.iter().enumerate() {
        let most = yard.crates_that_reach(start, sensor).min(sensor.spots.len());
        let mut longer = Vec::new();
        for counts in coverings.iter().take(MAX_COVERINGS_LISTED) {
            let of_class = counts.iter().zip(&yard.sensors[..index]).filter(|(_, other)| other.class == sensor.class);
            let spare =
                yard.classes[sensor.class].crates.len() - of_class.map(|(&count, _)| usize::from(count)).sum::<usize>();
            longer.extend((0..=most.min(spare)).rev().map(|count| [counts.as_slice(), &[count as u8]].concat()));
        }
        coverings = longer;
    }
    coverings.retain(|counts| *counts != present);
    coverings.sort_by_key(|counts| Reverse(counts.iter().map(|&count| usize::from(count)).sum::<usize>()));
    if coverings.len() > MAX_COVERINGS {
        let is_next = |counts: &Vec<u8>| {
            counts.iter().zip(&present).map(|(&a, &b)| usize::from(a.abs_diff(b))).sum::<usize>() == 1
        };
        let rest = coverings.split_off(FULLEST_COVERINGS);
        coverings.extend(rest.into_iter().filter(is_next));
    }
    coverings
}

/// The places that the hero may want to get to and that crates keep it from, each as the spots that would do.
fn places_shut_off(survey: &Survey, crates: &[Member], yard: &Yard, start: Layout) -> Vec<Vec<u16>> {
    let scope = &survey.scope;
    let mut places: Vec<Vec<IVec2>> = Vec::new();
    for member in scope.others().filter(|member| crates.iter().all(|other| other.role != member.role)) {
        let is_dealt_with =
            survey.rules_of(member.role).any(|(_, rule)| rule.is_set_off_by_hand() || rule.cause == Cause::Player);
        if is_dealt_with {
            let cell = cell_of(member.actor.position());
            let is_beside = member.actor.blocked_area().is_some() || scope.tables[member.actor.kind].body.takes_room();
            let area = member.actor.blocked_area().unwrap_or(Rect::of_cell(cell));
            places.push(if is_beside { cells_of(area.grown(1.0)).collect() } else { vec![cell] });
        }
    }
    let cell_at = |&node: &u32| cell_of(survey.region.position(node));
    for area in survey.areas.iter().filter(|area| !matches!(area.kind, AreaKind::Room(_) | AreaKind::Door(_))) {
        let ground = &survey.region.ground;
        let middles: Vec<IVec2> =
            area.nodes.iter().filter(|node| ground.node_of_cell(cell_at(node)) == Some(**node)).map(cell_at).collect();
        places.push(if middles.is_empty() { area.nodes.iter().map(cell_at).collect() } else { middles });
    }
    for ways in ways_out(survey).chunk_by(|one, next| one.door == next.door && one.to == next.to) {
        let beside = |cell: IVec2| DIRECTIONS[..4].iter().map(move |&step| cell + step).chain([cell]);
        places.push(ways.iter().flat_map(|way| beside(cell_of(way.stand))).collect());
    }
    places.extend(survey.region.ground.hops.iter().map(|hop| vec![cell_at(&hop.from)]));
    let mut goals: Vec<Vec<u16>> = places.iter().map(|cells| yard.spots_of(cells)).collect();
    goals.extend(yard.outside_spots().map(|spot| vec![spot]));
    yard.keep_one_for_each_part(start, goals)
}
