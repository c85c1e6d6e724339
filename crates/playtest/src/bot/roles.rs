//! What each kind of actor is to a player, read from what the quest declares of it.

use wickmoor_quest::tables::*;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nature {
    /// It casts abilities, or hurts the hero outright.
    pub dangerous: bool,
    /// Touching it does something, and removes it.
    pub pickup: bool,
    pub talks: bool,
}

pub(super) fn natures(q: &Tables) -> Vec<Nature> {
    q.kinds.iter().map(nature).collect()
}

fn nature(kind: &ActorKind) -> Nature {
    let harms = |action: &Guarded<Action>| {
        matches!(action.it, Action::Cast(_) | Action::Effect { effect: Effect::Damage, who: Some(_), .. })
    };
    let in_states = kind.states.iter().flat_map(|state| state.enter.iter().chain(&state.exit));
    let mut actions = in_states.chain(kind.transitions.iter().flat_map(|transition| &transition.actions));
    let dangerous = kind.states.iter().any(|state| state.ability.is_some()) || actions.any(harms);
    let on_touch = kind.transitions.iter().filter(|it| matches!(it.trigger, Trigger::On { event: EventId::TOUCH, .. }));
    let removed = on_touch.flat_map(|it| &it.actions).any(|action| action.it == Action::Remove(Who::One(Place::Me)));
    let talks = kind.states.iter().flat_map(|state| &state.lasting).any(|it| matches!(it.it, Lasting::Talk { .. }));
    Nature { dangerous, pickup: removed && !dangerous, talks }
}

/// How near an ability must be cast from, and how fast what it sends travels. `None` if it reaches nobody.
pub(super) fn reach(ability: &Ability) -> Option<(f32, f32)> {
    let fixed = |expr: &Expr, otherwise| if let Expr::Number(number) = expr { *number } else { otherwise };
    match &ability.delivery {
        Delivery::Area(area) if area.at == Place::Here => Some((fixed(&area.radius, 1.0), f32::INFINITY)),
        Delivery::Area(_) => Some((5.0, f32::INFINITY)),
        Delivery::Projectile(shot) => Some((5.0, fixed(&shot.speed, 8.0))),
        _ => None,
    }
}
