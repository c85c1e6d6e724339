//! What a player could ever come to, from a new game. It errs towards "could": only a condition on flags that
//! nothing reachable sets, or on medals of trials out of reach, is known to be false.

use crate::tables::*;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Thing {
    Scene(SceneId),
    Kind(KindId),
    Ability(AbilityId),
    Dialogue(DialogueId),
    /// A flag that something changes.
    Flag(GlobalId),
}

#[derive(Clone)]
pub(super) struct Reach<'a> {
    q: &'a Tables,
    pub things: BTreeSet<Thing>,
    pub endings: BTreeSet<&'a str>,
    /// Scenes' variables that are taken to have these values.
    pub assumed: Vec<(GlobalId, f64)>,
}

impl<'a> Reach<'a> {
    /// Nothing has happened yet.
    pub(super) fn none(q: &'a Tables) -> Self {
        Reach { q, things: BTreeSet::new(), endings: BTreeSet::new(), assumed: Vec::new() }
    }

    pub(super) fn of_quest(q: &'a Tables) -> Self {
        let mut reach = Reach::none(q);
        reach.things.insert(Thing::Scene(q.start));
        let mut before = 0;
        while std::mem::replace(&mut before, reach.things.len()) < reach.things.len() {
            let found: Vec<Thing> = reach.things.clone().into_iter().flat_map(|thing| reach.leads_to(thing)).collect();
            reach.things.extend(found);
        }
        reach
    }

    /// All that these bring about within one scene.
    pub(super) fn within_scene(&mut self, mut things: Vec<Thing>) -> BTreeSet<Thing> {
        let mut found = BTreeSet::new();
        while let Some(thing) = things.pop() {
            if !matches!(thing, Thing::Scene(_)) && found.insert(thing) {
                things.extend(self.leads_to(thing));
            }
        }
        found
    }

    /// An expression's value, if it can only ever have one.
    pub(super) fn fixed(&self, expr: &Expr) -> Option<f64> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Global(id) if !self.q[*id].saved => self.assumed.iter().find(|it| it.0 == *id).map(|it| it.1),
            Expr::Global(id) => (!self.things.contains(&Thing::Flag(*id))).then_some(self.q[*id].start),
            Expr::Medal(id) => (!self.things.contains(&Thing::Scene(*id))).then_some(0.0),
            Expr::Unary(operator, inner) => operator.apply(self.fixed(inner)?),
            Expr::Binary(operator, both) => match (operator, both.each_ref().map(|side| self.fixed(side))) {
                (_, [Some(a), Some(b)]) => operator.apply(a, b),
                (Binary::And, sides) if sides.contains(&Some(0.0)) => Some(0.0),
                (Binary::Or, sides) if sides.contains(&Some(1.0)) => Some(1.0),
                _ => None,
            },
            Expr::If(parts) => self.fixed(&parts[if self.fixed(&parts[0])? != 0.0 { 1 } else { 2 }]),
            _ => None,
        }
    }

    fn may(&self, only_if: &Option<Expr>) -> bool {
        only_if.as_ref().is_none_or(|test| self.fixed(test) != Some(0.0))
    }

    pub(super) fn leads_to(&mut self, thing: Thing) -> Vec<Thing> {
        let (q, mut found, mut actions) = (self.q, Vec::new(), Vec::<&'a Guarded<Action>>::new());
        match thing {
            Thing::Scene(id) => self.scene(&q[id], &mut found),
            Thing::Kind(id) => self.kind(&q[id], &mut found, &mut actions),
            Thing::Dialogue(id) => self.dialogue(&q[id].0, &mut actions),
            Thing::Ability(id) if self.may(&q[id].needs) => {
                let Ability { on_windup, on_cast, on_hit, on_expiry, delivery, .. } = &q[id];
                actions.extend([on_windup, on_cast, on_hit, on_expiry].into_iter().flatten());
                found.extend(if let Delivery::Summon(summon) = delivery {
                    Some(Thing::Kind(summon.kind))
                } else {
                    None
                });
            }
            Thing::Ability(_) | Thing::Flag(_) => {}
        }
        actions.retain(|action| self.may(&action.only_if));
        for action in actions {
            match &action.it {
                Action::SetGlobal(id, value) if self.fixed(value) != Some(q[*id].start) => found.push(Thing::Flag(*id)),
                Action::Cast(id) => found.push(Thing::Ability(*id)),
                Action::Spawn { kind, .. } => found.push(Thing::Kind(*kind)),
                Action::Dialogue(id) => found.push(Thing::Dialogue(*id)),
                Action::Go(to) => found.push(Thing::Scene(to.scene)),
                Action::Ending { title, .. } => drop(self.endings.insert(title)),
                _ => {}
            }
        }
        found
    }

    fn scene(&self, scene: &Scene, found: &mut Vec<Thing>) {
        let placed = scene.placed.iter().filter(|placed| self.may(&placed.only_if)).map(|placed| placed.it.0);
        let numbers: BTreeSet<i32> = match &scene.layout {
            Layout::Layers(_) | Layout::Floors(_) => {
                let runs = scene.layout.grids().flat_map(|grid| grid.rows()).flat_map(|row| row.chunk_by(i32::eq));
                runs.map(|run| run[0]).collect()
            }
            Layout::Maze { wall, floor, .. } => [*wall, *floor].into(),
        };
        let on_tiles = numbers.iter().filter_map(|number| self.q[scene.tileset].tile(*number)?.spawn);
        let kinds = placed.chain(on_tiles).chain(scene.spread.iter().map(|spread| spread.kind));
        found.extend(kinds.chain([scene.director, scene.hero]).map(Thing::Kind));
        found.extend(
            scene.doors.iter().filter(|door| self.may(&door.only_if)).map(|door| Thing::Scene(door.it.1.scene)),
        );
        if let Some(trial) = &scene.trial {
            let winnable = trial.medals.iter().any(|medal| self.fixed(&medal.earned) != Some(0.0));
            found.push(Thing::Scene(trial.leave.scene));
            found.extend(trial.reward.iter().filter(|_| winnable).map(|reward| Thing::Flag(reward.flag)));
        }
    }

    fn kind(&self, kind: &'a ActorKind, found: &mut Vec<Thing>, actions: &mut Vec<&'a Guarded<Action>>) {
        let reached = kind.chart.reachable(|id| self.may(&kind.transitions[id.index()].only_if));
        for (id, state) in kind.chart.states().zip(&kind.states).filter(|(id, _)| reached[id.index()]) {
            let transitions = kind.chart.transitions(id).iter().map(|id| &kind.transitions[id.index()]);
            actions.extend(transitions.filter(|it| self.may(&it.only_if)).flat_map(|it| &it.actions));
            actions.extend(state.enter.iter().chain(&state.exit));
            found.extend(state.ability.map(Thing::Ability));
            for lasting in state.lasting.iter().filter(|lasting| self.may(&lasting.only_if)) {
                match &lasting.it {
                    Lasting::Talk { dialogue, .. } => found.push(Thing::Dialogue(*dialogue)),
                    Lasting::Hotbar { abilities, .. } => found.extend(abilities.iter().copied().map(Thing::Ability)),
                    _ => {}
                }
            }
        }
    }

    fn dialogue(&self, beats: &'a [Beat], actions: &mut Vec<&'a Guarded<Action>>) {
        let (mut visited, mut next) = (BTreeSet::new(), vec![0]);
        while let Some(at) = next.pop() {
            match beats.get(at).filter(|_| visited.insert(at)) {
                Some(Beat::Say { choices, then, .. }) => {
                    next.extend(
                        choices
                            .iter()
                            .filter(|choice| self.may(&choice.only_if) && self.may(&choice.it.needs))
                            .map(|choice| choice.it.leads_to)
                            .chain([*then]),
                    );
                }
                Some(Beat::Unless(test, skip)) => match self.fixed(test) {
                    Some(0.0) => next.push(*skip),
                    Some(_) => next.push(at + 1),
                    None => next.extend([*skip, at + 1]),
                },
                Some(Beat::Do(action)) => {
                    actions.push(action);
                    next.push(at + 1);
                }
                Some(Beat::Jump(to)) => next.push(*to),
                Some(Beat::Back | Beat::Again(..)) | None => {}
            }
        }
    }
}
