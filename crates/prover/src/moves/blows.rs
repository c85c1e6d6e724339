//! Striking things, and beating foes.

use super::stands::{Reach, Stand, stands_beside, stands_for};
use super::things::{HAND_REACH, task_beside};
use super::twins::is_mere_clutter;
use super::{Act, Agenda, Fight, Load, Mark, Move, Task};
use crate::model::nature::{answers_to_blow, does_damage, is_free, range_of, strikes};
use crate::model::{Cause, Fact, Holding, Repertoire, RoleId, Rule};
use crate::survey::{Member, Standpoint, Survey};
use glam::Vec2;
use wickmoor_quest::tables::{AbilityId, Body, Delivery, EventId, Lasting, Place, Rect};
use wickmoor_sim::ButtonDeed;

/// The gap, in tiles, across which any blow reaches a foe.
const ARMS_LENGTH: f32 = 1.15;
/// How many of the things that lie about are tried as something to throw at one target.
const MAX_LOADS_TRIED: usize = 2;

/// A way of striking.
struct Weapon {
    means: Means,
    /// The abilities that may strike.
    blows: Vec<AbilityId>,
    reach: Reach,
    /// Whether it spends something whose exact count matters.
    is_costly: bool,
}

#[derive(Clone)]
enum Means {
    Cast(ButtonDeed),
    Throw(Load),
}

/// The hero's ways of striking, with the cheapest first.
pub(super) struct Armoury {
    weapons: Vec<Weapon>,
    /// The abilities whose own `on-hit` matters.
    telling_blows: Vec<AbilityId>,
}

impl Armoury {
    pub(super) fn new(survey: &Survey) -> Armoury {
        let scope = &survey.scope;
        let mut weapons = Vec::new();
        if let Some(load) = scope.world.stage().carried().and_then(|load| scope.member(load.id)) {
            weapons.extend(thrown(survey, load, Load::Carried));
        } else {
            let mut deeds = scope.world.deeds(scope.tables);
            deeds.sort_by_key(|deed| deed.item.is_some_and(|item| scope.tables[item].spends.is_some()));
            for deed in deeds {
                add_weapons_of_deed(survey, deed, &mut weapons);
            }
            for member in scope.others().filter(|member| survey.minds(Fact::Stock(member.role))) {
                let Some(stand) = stands_beside(survey, member.actor, HAND_REACH).first().copied() else { continue };
                weapons.extend(thrown(survey, member, Load::Fetched(member.actor.id, stand.node, stand.facing)));
            }
        }
        let blow_of = |cause| if let Cause::Striking(ability) = cause { Some(ability) } else { None };
        Armoury { weapons, telling_blows: survey.rules().filter_map(|(_, rule)| blow_of(rule.cause)).collect() }
    }
}

fn thrown(survey: &Survey, load: Member, how: Load) -> Option<Weapon> {
    let mut words = survey.scope.tables[load.actor.kind].all_lasting();
    let liftable = words.find_map(|word| if let Lasting::Liftable(liftable) = word { Some(liftable) } else { None })?;
    let reach = Reach { tiles: liftable.distance, best_tiles: 1.0, is_ahead: true, needs_sight: true, is_blow: true };
    Some(Weapon { means: Means::Throw(how), blows: vec![liftable.strikes_with?], reach, is_costly: false })
}

fn add_weapons_of_deed(survey: &Survey, deed: ButtonDeed, weapons: &mut Vec<Weapon>) {
    let tables = survey.scope.tables;
    let Some(ability) = deed.ability else { return };
    let mut repertoire = Repertoire::new(tables);
    repertoire.add_ability(ability);
    let blows: Vec<AbilityId> = repertoire.abilities.iter().copied().filter(|&blow| strikes(tables, blow)).collect();
    let Some(spread) = blows
        .iter()
        .filter(|&&blow| blow != ability)
        .map(|&blow| range_of(tables, blow))
        .reduce(f32::max)
        .or(blows.first().map(|_| 0.0))
    else {
        return;
    };
    let is_aimed_area = matches!(&tables[ability].delivery, Delivery::Area(area) if area.at != Place::Here);
    let reach = Reach {
        tiles: range_of(tables, ability) + spread,
        best_tiles: 0.0,
        is_ahead: tables[ability].aim.is_some(),
        needs_sight: !is_aimed_area && !matches!(&tables[ability].delivery, Delivery::Projectile(shot) if !shot.walls),
        is_blow: true,
    };
    let spent = deed.item.and_then(|item| tables[item].spends.as_ref()).map(|spends| Fact::Item(spends.item));
    let is_costly = spent.is_some_and(|count| survey.scope.context.model.supply(count).is_none());
    weapons.push(Weapon { means: Means::Cast(deed), blows: blows.clone(), reach, is_costly });
    let lasting = repertoire.spawned.iter().flat_map(|&kind| tables[kind].all_lasting());
    for word in lasting {
        if let Lasting::Liftable(liftable) = word {
            let reach =
                Reach { tiles: liftable.distance + spread, best_tiles: liftable.distance, is_ahead: true, ..reach };
            weapons.push(Weapon { means: Means::Throw(Load::Made(deed)), blows: blows.clone(), reach, is_costly });
        }
    }
}

impl Weapon {
    fn attempts(&self, survey: &Survey, target: Member) -> Vec<Move> {
        let act = match &self.means {
            Means::Throw(Load::Fetched(load, ..)) if *load == target.actor.id => return Vec::new(),
            Means::Throw(load) => Act::Throw(load.clone(), Mark::Subject),
            Means::Cast(deed) => Act::Strike(*deed),
        };
        let attempt = |stand: Stand| Move::at(act.clone(), Some(target.actor.id), stand.node, stand.facing);
        let mut stands = stands_for(survey, target.actor, self.reach);
        if stands.is_empty() && survey.scope.scene.role(target.role).is_foe {
            stands.extend(stand_against(survey, target));
        }
        stands.into_iter().map(attempt).collect()
    }
}

/// Adds the fight with a foe, and a blow on a thing for each different way in which it could answer one.
pub(super) fn add_blows(survey: &Survey, armoury: &Armoury, member: Member, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let role = scope.scene.role(member.role);
    let kills = |cause, first_write| cause == Cause::Player && first_write == Fact::Death(member.role);
    let is_killed = survey.rules_of(member.role).any(|(_, rule)| kills(rule.cause, scope.scene.fact(rule.writes[0])));
    if is_killed && role.is_foe {
        let is_about_it = |rule: &Rule| rule.role == member.role || rule.role == RoleId::DIRECTOR;
        if survey.rules().any(|(_, rule)| is_about_it(rule) && rule.minds_killing_blow(&scope.scene.book.terms)) {
            for weapon in nearest_loads_first(survey, armoury, member) {
                agenda.add(fight_task(survey, std::slice::from_ref(weapon), member, true));
            }
        } else {
            agenda.add(fight_task(survey, &armoury.weapons, member, false));
        }
    }
    let is_target = member.actor.is_target_for(scope.world.hero()) || (member.actor.is_asleep() && role.is_foe);
    let is_target = is_target
        || (scope.scene.holdings[member.role.0] == Holding::Lifted
            && (role.is_mortal || scope.tables[role.kind].minds_blows));
    let mut tasks: Vec<(Vec<u64>, Task)> = Vec::new();
    let is_worth_fetching_for = !is_mere_clutter(survey, member);
    let is_apt = |weapon: &&Weapon| {
        is_target && (is_worth_fetching_for || !matches!(weapon.means, Means::Throw(Load::Fetched(..))))
    };
    for weapon in nearest_loads_first(survey, armoury, member).into_iter().filter(is_apt) {
        let Some(answer) = answer_to(survey, armoury, weapon, member, is_killed && !role.is_foe) else { continue };
        let attempts = weapon.attempts(survey, member);
        match tasks.iter_mut().find(|(other, _)| *other == answer) {
            Some((_, task)) => task.attempts.extend(attempts),
            None => tasks.push((answer, Task::of(attempts))),
        }
    }
    let is_obstacle = survey.minds(Fact::Block(member.role));
    let is_counted = survey.terms_about(member.role).any(|(_, term)| term.reading.counted_roles.contains(&member.role));
    let has_strikes = tasks.iter().any(|(_, task)| !task.attempts.is_empty());
    for (_, task) in tasks {
        agenda.add(Task { is_tentative: !is_obstacle && !is_counted, ..task });
    }
    let is_broken_by_landing = survey.minds(Fact::Signal(member.role, EventId::LANDED));
    if role.is_liftable && (is_obstacle || is_broken_by_landing) && !(has_strikes && is_broken_by_landing) {
        for turn in [Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::X] {
            agenda.add(Task { is_tentative: !is_obstacle && !is_counted, ..toss_task(survey, member, turn) });
        }
    }
}

/// The weapons, with only the nearest few of the things that could be fetched and thrown.
fn nearest_loads_first<'w>(survey: &Survey, armoury: &'w Armoury, target: Member) -> Vec<&'w Weapon> {
    let distance = |weapon: &Weapon| match weapon.means {
        Means::Throw(Load::Fetched(_, node, _)) => {
            Some(survey.region.position(node).distance(target.actor.position()).to_bits())
        }
        _ => None,
    };
    let mut weapons: Vec<&Weapon> = armoury.weapons.iter().collect();
    weapons.sort_by_key(|weapon| distance(weapon));
    let at_hand_count = weapons.iter().filter(|weapon| distance(weapon).is_none()).count();
    weapons.truncate(at_hand_count + MAX_LOADS_TRIED);
    weapons
}

/// What tells a target's answer to a weapon from its answers to others, if it would answer at all.
fn answer_to(
    survey: &Survey,
    armoury: &Armoury,
    weapon: &Weapon,
    target: Member,
    is_breakable: bool,
) -> Option<Vec<u64>> {
    let scope = &survey.scope;
    let mut answer = Vec::new();
    let mut would_answer = false;
    for &blow in &weapon.blows {
        let standpoint = Standpoint { is_anywhere: true, blow: Some(blow) };
        for (id, rule) in survey.rules_of(target.role) {
            let is_blows = matches!(rule.cause, Cause::Event(EventId::HIT | EventId::SHRUGGED));
            would_answer |= is_blows && scope.may_act(&survey.focus, id, target.actor, standpoint);
            let mut terms = scope.scene.terms_of_rules[id.0].iter();
            if terms.any(|&term| answers_to_blow(scope.tables, scope.scene.term(term).expr, blow) == Some(true)) {
                answer.push(id.0 as u64);
            }
        }
        would_answer |= is_breakable && does_damage(scope.tables, blow);
        let has_immunity = scope.tables[target.actor.kind]
            .all_lasting()
            .any(|word| matches!(word, Lasting::Immune { damage: true, .. }));
        if armoury.telling_blows.contains(&blow) && is_moved_by(survey, blow, target) {
            would_answer = true;
            answer.push(u64::MAX - u64::from(blow.0));
        } else if has_immunity || weapon.is_costly {
            answer.push(u64::MAX - u64::from(blow.0));
        }
    }
    would_answer.then_some(answer)
}

/// Whether a blow's own `on-hit` does anything that matters to a target, or to no actor in particular.
fn is_moved_by(survey: &Survey, blow: AbilityId, target: Member) -> bool {
    let scene = survey.scope.scene;
    let mut rules = survey.rules().filter(|(_, rule)| rule.cause == Cause::Striking(blow));
    rules.any(|(_, rule)| scene.fact(rule.writes[0]).role().is_none_or(|role| role == target.role || role == rule.role))
}

/// Lifting a thing, and throwing it in a direction that is turned from the way that it was faced.
fn toss_task(survey: &Survey, member: Member, turn: Vec2) -> Task {
    let toss = |stand: Stand| {
        let load = Load::Fetched(member.actor.id, stand.node, stand.facing);
        Move::at(Act::Throw(load, Mark::Nothing), Some(member.actor.id), stand.node, turn.rotate(stand.facing))
    };
    let is_liftable = survey.scope.world.liftable(survey.scope.tables, member.actor.id).is_some();
    let has_free_hands = survey.scope.world.stage().carried().is_none();
    Task::of(
        stands_beside(survey, member.actor, HAND_REACH).into_iter().filter(|_| is_liftable && has_free_hands).map(toss),
    )
}

fn fight_task(survey: &Survey, weapons: &[Weapon], foe: Member, is_particular: bool) -> Task {
    let scope = &survey.scope;
    let role = scope.scene.role(foe.role);
    let comes_by_itself = role.roams && (role.is_spawned || scope.tables[role.kind].body == Body::Floats);
    let mut blows = Vec::new();
    let mut first_stand = None;
    for weapon in weapons {
        let reach = Reach { is_ahead: weapon.reach.is_ahead && !role.roams, ..weapon.reach };
        let meeting_place = if comes_by_itself { nearest_in_room(survey, foe) } else { None };
        let stand = meeting_place.or_else(|| stands_for(survey, foe.actor, reach).first().copied());
        let stand = stand.or_else(|| stand_against(survey, foe));
        if stand.is_some() {
            first_stand = first_stand.or(stand);
            blows.extend(weapon.blows.iter().filter(|&&blow| does_damage(scope.tables, blow)));
        }
        if !blows.is_empty()
            && !scope.tables[role.kind].all_lasting().any(|word| matches!(word, Lasting::Immune { damage: true, .. }))
        {
            break;
        }
    }
    let stand = first_stand.filter(|_| !blows.is_empty());
    Task::of(
        stand.map(|stand| {
            Move::at(Act::Beat(Fight { blows, is_particular }), Some(foe.actor.id), stand.node, stand.facing)
        }),
    )
}

/// A place that is so near to a foe that no wall can be between, even if the foe stands half in one.
fn stand_against(survey: &Survey, foe: Member) -> Option<Stand> {
    let gap = |node: u32| survey.region.position(node).distance(foe.actor.position());
    let near = survey.region.nodes_around(Rect::around(foe.actor.position(), Vec2::splat(2.0 * ARMS_LENGTH)));
    let node = near.filter(|&node| gap(node) <= ARMS_LENGTH).min_by_key(|&node| gap(node).to_bits())?;
    Some(Stand { node, facing: (foe.actor.position() - survey.region.position(node)).normalize_or_zero() })
}

fn nearest_in_room(survey: &Survey, foe: Member) -> Option<Stand> {
    let region = &survey.region;
    let rooms = &survey.scope.tables[survey.scope.scene.id].rooms;
    let is_in_room = |&node: &u32| rooms.room_at(region.position(node)) == foe.actor.room;
    let gap = |&node: &u32| region.position(node).distance(foe.actor.position()).to_bits();
    let close_by =
        region.nodes_around(Rect::around(foe.actor.position(), Vec2::ONE)).filter(is_in_room).min_by_key(gap);
    let node = close_by.or_else(|| region.nodes.iter().copied().filter(is_in_room).min_by_key(gap))?;
    Some(Stand { node, facing: Vec2::ZERO })
}

/// Every way of making a thing drop its loot: beating it, or else striking it for free, throwing it or using it.
pub(crate) fn clearing_task(survey: &Survey, member: Member) -> Task {
    let armoury = Armoury::new(survey);
    if survey.scope.scene.role(member.role).is_foe {
        return fight_task(survey, &armoury.weapons, member, false);
    }
    let mut task = Task::default();
    let costs_nothing =
        |weapon: &&Weapon| matches!(weapon.means, Means::Cast(deed) if is_free(survey.scope.tables, deed));
    if member.actor.is_target_for(survey.scope.world.hero()) {
        task.attempts
            .extend(armoury.weapons.iter().filter(costs_nothing).flat_map(|weapon| weapon.attempts(survey, member)));
    }
    task.attempts.extend(toss_task(survey, member, Vec2::NEG_X).attempts);
    let heard = &survey.scope.tables[member.actor.kind].heard_events;
    for (event, act) in [(EventId::USE, Act::Use), (EventId::TOUCH, Act::Touch)] {
        if heard.contains(&event) {
            task.attempts.extend(task_beside(survey, member, act, HAND_REACH).attempts);
        }
    }
    task
}

/// The best blow on an actor with each weapon that does damage, and has one of some blows if those are given.
pub(crate) fn strikes_on(survey: &Survey, member: Member, only: Option<&[AbilityId]>) -> Vec<Move> {
    let armoury = Armoury::new(survey);
    let is_apt =
        |blow: &AbilityId| does_damage(survey.scope.tables, *blow) && only.is_none_or(|only| only.contains(blow));
    let harms = |weapon: &&Weapon| weapon.blows.iter().any(is_apt);
    armoury
        .weapons
        .iter()
        .filter(harms)
        .filter_map(|weapon| weapon.attempts(survey, member).into_iter().next())
        .collect()
}
