//! What abilities, actors and scenes are like, as far as their declarations tell.

use super::role::{Role, floors_of};
use wickmoor_quest::tables::{
    AbilityId, Action, ActorKind, Body, Delivery, Effect, Expr, GlobalId, KindId, Place, Scene, Surface, Tables,
    TextOperand, ThingsHit,
};
use wickmoor_sim::ButtonDeed;

/// What is assumed of a length that is worked out in play, in tiles.
const ASSUMED_RADIUS: f32 = 1.5;
pub(super) const ASSUMED_RANGE: f32 = 10.0;
pub(super) const MAX_RANGE: f32 = 24.0;
/// How far before the hero something is taken to appear when an ability spawns it, in tiles.
const SPAWN_TILES: f32 = 0.7;

/// Whether an ability reaches anyone but its caster. An area that passes over things is taken for a trap's.
pub(crate) fn strikes(tables: &Tables, ability: AbilityId) -> bool {
    match &tables[ability].delivery {
        Delivery::Area(area) => area.things != ThingsHit::None,
        Delivery::Projectile(_) => true,
        Delivery::Caster | Delivery::Summon(_) => false,
    }
}

/// How far from its caster an ability takes effect, in tiles.
pub(crate) fn range_of(tables: &Tables, id: AbilityId) -> f32 {
    let number = |expr: &Expr| if let Expr::Number(number) = expr { Some(*number as f32) } else { None };
    let ability = &tables[id];
    let dash = ability.dash.map_or(0.0, |dash| dash.distance);
    let range = match &ability.delivery {
        Delivery::Area(area) if matches!(area.at, Place::Here | Place::Me) => {
            number(&area.radius).unwrap_or(ASSUMED_RADIUS)
        }
        Delivery::Area(_) => ASSUMED_RANGE,
        Delivery::Projectile(shot) => {
            number(&shot.speed).zip(number(&shot.lasts)).map_or(ASSUMED_RANGE, |(speed, seconds)| speed * seconds)
        }
        Delivery::Caster | Delivery::Summon(_) => SPAWN_TILES,
    };
    (range + dash).min(MAX_RANGE)
}

pub(crate) fn passes_over_things(tables: &Tables, ability: AbilityId) -> bool {
    matches!(&tables[ability].delivery, Delivery::Area(area) if area.things == ThingsHit::None)
}

pub(crate) fn does_damage(tables: &Tables, ability: AbilityId) -> bool {
    let actions = tables.actions_within(&tables[ability].on_hit);
    actions.into_iter().any(|action| matches!(action, Action::Effect { effect: Effect::Damage, who: None, .. }))
}

/// Whether an ability shields its caster.
pub(crate) fn gives_immunity(tables: &Tables, id: AbilityId) -> bool {
    let ability = &tables[id];
    let actions = tables.actions_within(ability.on_hit.iter().chain(&ability.on_cast));
    let shields = |action: &Action| matches!(action, Action::Effect { effect: Effect::Immunity { .. }, .. });
    ability.delivery == Delivery::Caster && actions.into_iter().any(shields)
}

/// Whether a term holds for a blow, if it is a `by`.
pub(crate) fn answers_to_blow(tables: &Tables, term: &Expr, blow: AbilityId) -> Option<bool> {
    if let Expr::By(ability) = term { Some(tables[blow].lineage.contains(ability)) } else { None }
}

/// Whether a role's body has to be gone round.
pub(crate) fn is_solid(scene: &Scene, kind: &ActorKind, role: &Role) -> bool {
    let is_firm = if scene.turns { kind.body.takes_room() } else { kind.body == Body::Fixed && kind.radius > 0.0 };
    is_firm && !role.roams
}

/// Whether a scene has ground of some sort, or can be given some.
pub(crate) fn has_surface(tables: &Tables, scene: &Scene, suits: impl Fn(&Surface) -> bool) -> bool {
    if !scene.has_surfaces {
        return false;
    }
    let tile_suits =
        |tile: i32| tables[scene.tileset].tile(tile).and_then(|tile| tile.surface.as_ref()).is_some_and(&suits);
    let placed_tiles = floors_of(scene).iter().flatten().flat_map(|layer| layer.cells());
    scene.surfaces.all().any(&suits) || placed_tiles.chain(scene.repainting.tiles.values()).copied().any(tile_suits)
}

/// The variables among two texts that are compared.
pub(crate) fn text_variables(texts: &[TextOperand; 2]) -> impl Iterator<Item = GlobalId> {
    texts.iter().filter_map(|text| if let TextOperand::Variable(global) = text { Some(*global) } else { None })
}

/// Whether a kind of actor ever casts, or damages somebody else.
pub(crate) fn is_harmful(tables: &Tables, kind: KindId) -> bool {
    let kind = &tables[kind];
    let harms = |action: &Action| {
        matches!(action, Action::Cast(_) | Action::Effect { effect: Effect::Damage, who: Some(_), .. })
    };
    kind.states.iter().any(|state| state.ability.is_some())
        || tables.actions_within(kind.actions()).into_iter().any(harms)
}

/// Whether a deed uses up nothing.
pub(crate) fn is_free(tables: &Tables, deed: ButtonDeed) -> bool {
    deed.item.is_none_or(|item| tables[item].spends.is_none())
}
