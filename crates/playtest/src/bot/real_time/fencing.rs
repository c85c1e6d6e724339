//! Fighting with a weapon that is aimed `ahead`, which hits only if the hero lines up with the foe and faces it.
//!
//! Here walking and striking cannot be chosen apart. The bot pictures whole manoeuvres, the boldest first, and begins
//! the first one in which it is not hurt.

use super::combat::{Forecast, forecast};
use super::goals::reach_of;
use super::route::known_walks;
use crate::bot::mind::Mind;
use glam::Vec2;
use wickmoor_quest::tables::{Delivery, Gait};
use wickmoor_sim::{Actor, ActorId, Button, Input, KnownAbility, World};
use wickmoor_tilemap::DIRECTIONS;

/// The ways that every hero can face.
const WAYS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
/// A hero faces a way if the cosine of the angle between them is above this.
const FACING_COSINE: f32 = 0.95;
/// The push of the stick that turns the hero, and hardly moves it.
const TURNING_PUSH: f32 = 0.3;
/// How hard it pushes the stick for each tile to go.
const PUSH_PER_TILE: f32 = 5.0;
/// How much nearer than its weapon's reach it strikes from, and how much nearer again it likes to stand.
const REACH_MARGIN_IN_TILES: f32 = 0.15;
/// How far to either side of the line that it is aimed along an area is counted on to hit.
const AREA_HALF_WIDTH_IN_TILES: f32 = 0.2;
/// The nearest that it likes to shoot from.
const SHOOTING_GAP_IN_TILES: f32 = 2.0;
/// The distance between the places that it considers standing in.
const STANCE_SPACING_IN_TILES: f32 = 0.5;
/// How long the opening of a manoeuvre lasts.
const OPENING_TICKS: u32 = 14;
/// What it costs to leave the foe's room, in points of damage.
const LEAVING_COST: f32 = 0.9;

/// An ability that is aimed `ahead`.
#[derive(Clone, Copy)]
struct Weapon {
    slot: u8,
    reach_in_tiles: f32,
    is_thrown: bool,
    spends_items: bool,
}

/// A way of going for a foe.
#[derive(Clone, Copy)]
struct Attack {
    foe: ActorId,
    weapon: Weapon,
    /// The way that the hero is to face.
    way: Vec2,
    /// The point to head for first, if something is in the way.
    detour: Option<Vec2>,
    holds_fire: bool,
}

/// One half of a manoeuvre.
#[derive(Clone, Copy)]
enum Phase {
    Attack(Attack),
    Walk(Vec2),
    /// The hero's `dodge`, in a direction.
    Dodge(Vec2),
}

/// An opening, and what follows it.
type Manoeuvre = [Phase; 2];

/// How a manoeuvre went in the bot's imagination.
struct Rehearsal {
    inputs: Vec<Input>,
    dealt: f32,
    cost: f32,
    has_struck: bool,
}

/// Whether the hero walks, and its first ability that reaches anybody is aimed `ahead`.
pub(super) fn is_fencer(mind: &Mind, seen: &World) -> bool {
    let known = seen.known_abilities(mind.tables);
    let mut abilities = known.iter().map(|known| &mind.tables[known.ability]);
    abilities.find(|ability| reach_of(ability).is_some()).is_some_and(|ability| ability.aims_ahead())
        && seen.hero_move(mind.tables).is_some_and(|movement| movement.gait == Gait::Steer)
}

/// The inputs of the best manoeuvre against a foe, one a tick from this one.
pub(super) fn plan(mind: &Mind, seen: &World, foe: &Actor) -> Vec<Input> {
    let attack = choose_attack(mind, seen, foe);
    let mut best: Option<Rehearsal> = None;
    for manoeuvre in manoeuvres(mind, seen, foe, attack) {
        let rehearsal = rehearse(mind, seen, manoeuvre);
        if rehearsal.cost == 0.0 {
            return rehearsal.inputs;
        }
        if best.as_ref().is_none_or(|best| rehearsal.cost < best.cost) {
            best = Some(rehearsal);
        }
    }
    best.map(|best| best.inputs).unwrap_or_default()
}

/// The hero's weapons, with those that cost nothing first. The others are left out while they are being saved.
fn weapons(mind: &Mind, seen: &World) -> Vec<Weapon> {
    let weapon_of = |known: &KnownAbility| {
        let ability = &mind.tables[known.ability];
        let spends_items = mind.natures.spends_items(known.ability);
        let reach = reach_of(ability).filter(|_| ability.aims_ahead() && (known.is_ready || !spends_items))?;
        let is_thrown = matches!(ability.delivery, Delivery::Projectile(_));
        Some(Weapon { slot: known.slot, reach_in_tiles: reach.distance_in_tiles, is_thrown, spends_items })
    };
    let mut weapons: Vec<Weapon> = seen.known_abilities(mind.tables).iter().filter_map(weapon_of).collect();
    weapons.sort_by_key(|weapon| weapon.spends_items);
    if mind.saves_items(seen) {
        weapons.retain(|weapon| !weapon.spends_items);
    }
    weapons
}

/// The first attack that would hurt the foe or, failing that, the first that the hero has yet to get into place for.
fn choose_attack(mind: &Mind, seen: &World, foe: &Actor) -> Option<Attack> {
    let mut first = None;
    let mut approaches = Vec::new();
    for weapon in weapons(mind, seen) {
        for attack in attacks_with(mind, seen, foe, weapon) {
            let rehearsal = rehearse(mind, seen, [Phase::Attack(attack); 2]);
            if rehearsal.dealt > 0.0 {
                return Some(attack);
            }
            let attack = Attack { holds_fire: weapon.spends_items, ..attack };
            first.get_or_insert(attack);
            if !rehearsal.has_struck {
                approaches.push(attack);
                break;
            }
        }
    }
    // Once the usual weapon has got nowhere, the hero takes up a place for whichever reaches furthest.
    if mind.is_frustrated(seen) {
        approaches.sort_by(|a, b| b.weapon.reach_in_tiles.total_cmp(&a.weapon.reach_in_tiles));
        return approaches.first().copied().or(first);
    }
    first
}

/// An attack from each side of the foe that has room to stand, the nearest first.
fn attacks_with(mind: &Mind, seen: &World, foe: &Actor, weapon: Weapon) -> Vec<Attack> {
    let hero_position = seen.hero().position();
    let walks = known_walks(mind, seen);
    let mut ways = WAYS;
    let offset = foe.position() - hero_position;
    ways.sort_by(|a, b| b.dot(offset).total_cmp(&a.dot(offset)));
    let mut attacks = Vec::new();
    for way in ways {
        let Some(stance) = stance(seen, foe, weapon, way) else { continue };
        let detour = Some(walks.waypoint(stance)).filter(|&waypoint| waypoint != stance);
        attacks.push(Attack { foe: foe.id, weapon, way, detour, holds_fire: false });
    }
    if attacks.is_empty() {
        let detour = Some(walks.waypoint(foe.position()));
        attacks.push(Attack { foe: foe.id, weapon, way: ways[0], detour, holds_fire: false });
    }
    attacks
}

/// The furthest from a foe's middle that the hero strikes from.
fn striking_distance(foe: &Actor, weapon: Weapon) -> f32 {
    weapon.reach_in_tiles + foe.radius() - REACH_MARGIN_IN_TILES
}

/// Where the hero could stand to hit a foe while facing one way.
fn stance(world: &World, foe: &Actor, weapon: Weapon, way: Vec2) -> Option<Vec2> {
    let hero = world.hero();
    let walls = &world.stage().walls;
    let furthest = striking_distance(foe, weapon) - REACH_MARGIN_IN_TILES;
    let present = (foe.position() - hero.position()).dot(way);
    let liked = if weapon.is_thrown { present.max(SHOOTING_GAP_IN_TILES).min(furthest) } else { furthest };
    let further = std::iter::successors(Some(liked), |distance| Some(distance + STANCE_SPACING_IN_TILES));
    let distances = further.take_while(|&distance| distance <= furthest).chain([liked - STANCE_SPACING_IN_TILES]);
    distances
        .map(|distance| foe.position() - way * distance)
        .find(|&place| walls.wary_from(hero.position()).fits(place, hero.radius()) && walls.reaches(place, foe))
}

impl Attack {
    /// The input that carries the attack on: walking into place, turning, or striking.
    fn input(&self, world: &World) -> Input {
        let hero = world.hero();
        let Some(foe) = world.stage().actor(self.foe).filter(|foe| foe.is_alive()) else {
            return Input::default();
        };
        if !self.is_in_place(world, foe) {
            let goal = self.detour.or_else(|| stance(world, foe, self.weapon, self.way)).unwrap_or(hero.position());
            return Input::default().walking(((goal - hero.position()) * PUSH_PER_TILE).clamp_length_max(1.0));
        }
        if hero.facing.dot(self.way) < FACING_COSINE {
            return Input::default().walking(self.way * TURNING_PUSH);
        }
        let button = Button::Slot(self.weapon.slot);
        if self.holds_fire { Input::default() } else { Input::default().pressing(button) }
    }

    fn is_in_place(&self, world: &World, foe: &Actor) -> bool {
        let hero_position = world.hero().position();
        let offset = foe.position() - hero_position;
        let half_width = if self.weapon.is_thrown { 0.0 } else { AREA_HALF_WIDTH_IN_TILES };
        offset.dot(self.way) > 0.0
            && offset.length() < striking_distance(foe, self.weapon)
            && offset.perp_dot(self.way).abs() < foe.radius() + half_width
            && world.stage().walls.reaches(hero_position, foe)
    }
}

/// Every manoeuvre, the boldest first: attacking, striking and running, stepping aside to attack, and getting away.
fn manoeuvres(mind: &Mind, seen: &World, foe: &Actor, attack: Option<Attack>) -> Vec<Manoeuvre> {
    let away = (seen.hero().position() - foe.position()).normalize_or_zero();
    let mut directions: Vec<Vec2> = DIRECTIONS.iter().map(|direction| direction.as_vec2().normalize()).collect();
    directions.sort_by(|a, b| b.dot(away).total_cmp(&a.dot(away)));
    let stand = Phase::Walk(Vec2::ZERO);
    let mut manoeuvres = Vec::new();
    if let Some(attack) = attack.map(Phase::Attack) {
        manoeuvres.push([attack, attack]);
        manoeuvres.push([attack, Phase::Walk(away)]);
        manoeuvres.extend(directions.iter().map(|&direction| [Phase::Walk(direction), attack]));
    }
    manoeuvres.push([stand, stand]);
    manoeuvres.extend(directions.iter().map(|&direction| [Phase::Walk(direction), stand]));
    manoeuvres.extend(directions.iter().map(|&direction| [Phase::Walk(direction); 2]));
    if seen.hud(mind.tables).dodge.is_some() {
        manoeuvres.extend(directions.iter().map(|&direction| [Phase::Dodge(direction), stand]));
    }
    manoeuvres
}

fn rehearse(mind: &Mind, seen: &World, [opening, sequel]: Manoeuvre) -> Rehearsal {
    let mut inputs = Vec::new();
    let Forecast { after, harm, has_left } = forecast(mind, seen, mind.aptitude.foresight_ticks, |tick, world| {
        let input = match if tick < OPENING_TICKS { opening } else { sequel } {
            Phase::Attack(attack) => attack.input(world),
            Phase::Dodge(direction) if tick == 0 => Input::default().walking(direction).pressing(Button::Dodge),
            Phase::Walk(direction) | Phase::Dodge(direction) => Input::default().walking(direction),
        };
        inputs.push(input);
        input
    });
    let cost = harm.suffered + if has_left { LEAVING_COST } else { 0.0 };
    Rehearsal {
        inputs,
        dealt: harm.dealt,
        cost,
        has_struck: after.hero().last_cast_frame != seen.hero().last_cast_frame,
    }
}
