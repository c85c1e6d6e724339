//! What the bot takes each kind of actor for. It cannot read pictures, so what the quest declares stands in for what
//! the art would tell a player. A trap is therefore taken for what it looks like, until it has hurt the hero.

use std::collections::BTreeSet;
use std::ops::Index;
use wickmoor_quest::tables::*;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nature {
    /// It is known to cast abilities, or to hurt the hero outright.
    pub is_dangerous: bool,
    /// It is dangerous, moves about, and has no side, so it can only be avoided.
    pub prowls: bool,
    /// It looks like something that vanishes when it is touched.
    pub is_pickup: bool,
    /// Something with its picture has hurt the hero.
    pub is_suspect: bool,
    /// What it does could not be foreseen from the look of it.
    pub is_unreadable: bool,
    pub talks: bool,
}

/// The nature of each kind of actor, as far as the bot has learned.
pub(super) struct Natures(Vec<Nature>);

impl Index<KindId> for Natures {
    type Output = Nature;

    fn index(&self, kind: KindId) -> &Nature {
        &self.0[kind.0 as usize]
    }
}

impl Natures {
    /// As they seem before anything has been tried.
    pub(super) fn at_first_sight(q: &Tables) -> Natures {
        let lying_about = q.kinds.iter().filter(|kind| vanishes_on_touch(kind) && (!harms(kind) || is_still(kind)));
        let pickup_pictures: BTreeSet<SpriteId> = lying_about.filter_map(picture).collect();
        let mut natures = Vec::new();
        for kind in &q.kinds {
            let looks_like_pickup = picture(kind).is_some_and(|sprite| pickup_pictures.contains(&sprite));
            let is_pickup = looks_like_pickup && (kind.side.is_none() || vanishes_on_touch(kind));
            let is_trap = harms(kind) && (is_pickup || kind.side.is_none() && is_still(kind));
            let is_dangerous = harms(kind) && !is_trap;
            natures.push(Nature {
                is_dangerous,
                prowls: is_dangerous && kind.side.is_none(),
                is_pickup,
                is_suspect: false,
                is_unreadable: is_pickup || is_trap,
                talks: lasting(kind).any(|it| matches!(it, Lasting::Talk { .. })),
            });
        }
        Natures(natures)
    }

    /// Learns that an actor of this kind has hurt the hero. If harmless things have the same picture, all of them
    /// are suspect, and none can be told from the others.
    pub(super) fn blame(&mut self, q: &Tables, culprit: KindId) {
        if !self[culprit].is_unreadable {
            return;
        }
        let looks_alike = |kind: &ActorKind| picture(kind) == picture(&q[culprit]);
        let are_all_traps = q.kinds.iter().filter(|kind| looks_alike(kind) && !kind.template).all(harms);
        for (nature, _) in self.0.iter_mut().zip(&q.kinds).filter(|(_, kind)| looks_alike(kind)) {
            nature.is_suspect = true;
            if are_all_traps {
                *nature = Nature { is_dangerous: true, is_pickup: false, is_unreadable: false, ..*nature };
            }
        }
    }
}

fn picture(kind: &ActorKind) -> Option<SpriteId> {
    kind.look().map(|look| look.sprite)
}

fn lasting(kind: &ActorKind) -> impl Iterator<Item = &Lasting> {
    kind.states.iter().flat_map(|state| &state.lasting).map(|line| &line.it)
}

fn is_still(kind: &ActorKind) -> bool {
    !lasting(kind).any(|it| matches!(it, Lasting::Move(movement) if movement.how != Gait::Still))
}

fn harms(kind: &ActorKind) -> bool {
    let is_harmful = |action: &Guarded<Action>| {
        matches!(action.it, Action::Cast(_) | Action::Effect { effect: Effect::Damage, who: Some(_), .. })
    };
    let in_states = kind.states.iter().flat_map(|state| state.enter.iter().chain(&state.exit));
    let mut actions = in_states.chain(kind.transitions.iter().flat_map(|transition| &transition.actions));
    kind.states.iter().any(|state| state.ability.is_some()) || actions.any(is_harmful)
}

fn vanishes_on_touch(kind: &ActorKind) -> bool {
    let on_touch = kind.transitions.iter().filter(|it| matches!(it.trigger, Trigger::On { event: EventId::TOUCH, .. }));
    on_touch.flat_map(|it| &it.actions).any(|action| action.it == Action::Remove(Who::One(Place::Me)))
}

/// How near an ability must be cast from, and how fast what it sends travels. `None` if it reaches nobody.
pub(super) fn reach(ability: &Ability) -> Option<(f32, f32)> {
    let fixed = |expr: &Expr, otherwise| if let Expr::Number(number) = expr { *number as f32 } else { otherwise };
    match &ability.delivery {
        Delivery::Area(area) if area.at == Place::Here => Some((fixed(&area.radius, 1.0), f32::INFINITY)),
        Delivery::Area(_) => Some((5.0, f32::INFINITY)),
        Delivery::Projectile(shot) => Some((5.0, fixed(&shot.speed, 8.0))),
        _ => None,
    }
}
