//! Kinds of actor: their stats, their variables and their poses.

use super::compiler::Compiler;
use super::handling::fit_to_cells;
use super::{blows, memory};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::{Argument, Line, TypedLine};
use crate::tables::{ActorKind, KindId, Lasting, LocalVariable, NamedPose, PerStat, SpriteId, Stat, Trigger};
use crate::vocabulary::{NameKind, WordId};
use crate::words::kinds::Amount;
use crate::words::{lasting, scene, stat, top};
use std::collections::BTreeSet;

const MAX_RADIUS: f32 = 16.0;

impl Compiler<'_> {
    pub(super) fn declared_actor(&mut self, declaration: &Declaration) -> ActorKind {
        let line = top::Actor::wrap(&declaration.line);
        let name = line.name().text_or_empty();
        self.id_or_template(line.extends());
        // An actor may have this name, though in expressions it means whoever the player is.
        if name.strip_prefix(self.names.prefix_at(line.span)) != Some(WordId::ExpressionHero.word().name) {
            self.check_usable(line.name());
        }
        self.actor_with_settings(name, &line, &declaration.lineage)
    }

    /// Adds a kind that is made for one scene.
    pub(super) fn add_kind(&mut self, mut kind: ActorKind) -> KindId {
        let id = self.tables.kinds.len().into();
        kind.lineage.push(id);
        self.tables.kinds.push(kind);
        id
    }

    /// Tells each kind of those that extend it, once all have been compiled.
    pub(super) fn gather_families(&mut self) {
        let kinds = &mut self.tables.kinds;
        for member in 0..kinds.len() {
            for ancestor in kinds[member].lineage.clone() {
                kinds[ancestor.index()].family.push(member.into());
            }
        }
    }

    /// The kind that a line describes. It is an actor, a placed actor, a prop, or a scene for its director.
    pub(super) fn actor(&mut self, name: &str, line: &Line, lineage: &[usize]) -> ActorKind {
        self.scope.owner = line.span;
        self.scope.variables = line.each::<stat::Var>().map(|var| self.declare_variable(&var, var.start())).collect();
        let behaviour = self.behaviour(name, line);
        let is_template = top::Actor::of(line).is_some_and(top::Actor::template);
        if !is_template {
            self.note_poses(line, &behaviour.state_lines);
        }
        let heard_events = behaviour.heard_events();
        let mut all_lasting = behaviour.states.iter().flat_map(|state| &state.lasting);
        let side = line.find::<stat::Side>().map(|side| side.name().text_or_empty());
        let mut kind = ActorKind {
            name: name.to_owned(),
            scene: self.scope.scene,
            is_template,
            lineage: lineage.iter().map(|&index| index.into()).collect(),
            family: Vec::new(),
            stats: PerStat::from_fn(|which| self.amount(stat_amount(line, which))),
            radius: self.radius(line.find_or_default()),
            side: side.map(|name| self.names.intern(NameKind::Side, name).into()),
            body: line.find_or_default::<stat::Body>().kind(),
            is_doorway: line.find::<stat::Doorway>().is_some(),
            is_always_awake: line.find::<stat::Awake>().is_some_and(stat::Awake::awake),
            linger_seconds: line.find_or_default::<stat::Lingers>().time(),
            faces: self.faces(line),
            has_sight: all_lasting.clone().any(|lasting| matches!(lasting.value, Lasting::Sight(_))),
            minds_blows: blows::minds_blows(line, &heard_events),
            once: line.find::<stat::Once>().and_then(|once| self.condition(once.condition())),
            memory_spans: memory::memory_spans(line),
            vars: line.each().map(|var| self.local_variable(var)).collect(),
            always: behaviour.always,
            heard_events,
            has_conditions: behaviour.transitions.iter().any(|transition| transition.trigger == Trigger::When),
            can_block: all_lasting.any(|lasting| matches!(lasting.value, Lasting::Blocks { .. })),
            is_pushable: false,
            snap_size: None,
            chart: behaviour.chart,
            states: behaviour.states,
            transitions: behaviour.transitions,
        };
        fit_to_cells(&mut kind, line);
        self.check_filled_expressions(line);
        self.scope.variables.clear();
        self.scope.states.clear();
        kind
    }

    fn local_variable(&mut self, line: stat::Var) -> LocalVariable {
        LocalVariable {
            name: line.name().text_or_empty().to_owned(),
            start: self.amount(line.start().read_as()),
            is_saved: line.saved() == Some(true),
        }
    }

    fn radius(&mut self, line: stat::Size) -> f32 {
        if !(0.0..=MAX_RADIUS).contains(&line.tiles()) {
            self.faults.error(line.span, Code::WRONG_VALUE, format!("a size is from 0 to {MAX_RADIUS} tiles"));
        }
        line.tiles()
    }

    /// Notes each `pose` in an actor's states, with every sprite that the actor can have.
    fn note_poses(&mut self, actor: &Line, states: &[&Line]) {
        let looks = states.iter().flat_map(|state| state.each::<lasting::Sprite>());
        let mut names: Vec<Argument<SpriteId>> = looks.map(|look| look.name()).collect();
        if let Some(prop) = scene::Prop::of(actor) {
            names.push(prop.sprite());
        }
        let quest_look = names.iter().map(|name| name.span()).find(|&span| self.names.prefix_at(span).is_empty());
        let indexes = names.into_iter().filter_map(|name| self.find_sprite(name.text_or_empty(), name.span()));
        let sprites: BTreeSet<SpriteId> = indexes.map(SpriteId::from).collect();
        // Its sprite may be a setting that is still to be filled.
        if sprites.is_empty() && !self.scope.settings.is_empty() {
            return;
        }
        for pose in states.iter().flat_map(|state| state.each::<lasting::Pose>()) {
            if !self.faults.spend_work(pose.span, sprites.len()) {
                return;
            }
            let span = pose.name().span();
            let name = pose.name().text_or_empty().to_owned();
            let named = self.poses.entry(span).or_insert(NamedPose { name, sprites: Vec::new(), span, quest_look });
            named.quest_look = named.quest_look.or(quest_look);
            for sprite in &sprites {
                if let Err(index) = named.sprites.binary_search(sprite) {
                    named.sprites.insert(index, *sprite);
                }
            }
        }
    }
}

/// What an actor's lines give for a stat, or else its default.
fn stat_amount(actor: &Line, which: Stat) -> Argument<'_, Amount> {
    match which {
        Stat::MaxHealth => actor.find_or_default::<stat::Health>().amount(),
        Stat::Speed => actor.find_or_default::<stat::Speed>().amount(),
        Stat::Power => actor.find_or_default::<stat::Power>().amount(),
        Stat::Defence => actor.find_or_default::<stat::Defence>().amount(),
        Stat::CooldownRate => actor.find_or_default::<stat::CooldownRate>().amount(),
        Stat::MaxLight => actor.find_or_default::<stat::Light>().amount(),
        Stat::LightRate => actor.find_or_default::<stat::LightRate>().amount(),
        Stat::Range => actor.find_or_default::<stat::Range>().amount(),
    }
}
