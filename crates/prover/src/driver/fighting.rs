//! Feats of skill: fights, trials, and being caught or hurt on purpose.

use super::settling::confirming;
use super::{Driver, Halt, hold_actors};
use crate::fighter::Feat;
use crate::model::nature::{does_damage, is_harmful};
use crate::moves::{Act, Fight, strikes_on};
use crate::survey::{Mark, Scope, Survey, digest_of_facts};
use wickmoor_quest::tables::{AbilityId, Lasting, Medal, Stat, TICKS_PER_SECOND};
use wickmoor_sim::{Actor, ActorId, Button, Input, Outcome, PanelKind, World};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// A foe that may be hurt only at some moments is struck this often, and for this long.
const SMITING_INTERVAL_TICKS: u64 = SECOND / 4;
const SMITING_TICKS: u64 = 20 * SECOND;
/// The most times that a foe may come back from a killing blow.
const MAX_LIVES: usize = 20;
/// A fight is given up after this long with no harm done to the foe, and a trial after this long.
const STALEMATE_TICKS: u64 = 40 * SECOND;
const SKIRMISH_TICKS: u64 = 12 * SECOND;
const LONGEST_FIGHT_TICKS: u64 = 15 * 60 * SECOND;
const MAX_TRIAL_ATTEMPTS: usize = 4;
/// A foe that comes within this many tiles is fought, if the way is being cleared.
const THREAT_TILES: f32 = 3.5;
/// How long a foe is given to catch the hero, and how long is left for what comes of it.
const MEETING_TICKS: u64 = 8 * SECOND;
pub(super) const AFTERMATH_TICKS: u64 = SECOND;
/// How long the hero stands in harm's way.
const SUFFERING_TICKS: u64 = 180 * SECOND;

impl Driver<'_> {
    pub(super) fn beat(&mut self, foe: Option<ActorId>, fight: &Fight) -> Result<(), Halt> {
        let id = self.actor(foe)?.id;
        if self.live.is_none() {
            return self.smite(id, &fight.blows);
        }
        self.fight(id, STALEMATE_TICKS, fight.is_particular.then_some(&fight.blows))
    }

    /// Ends a fight with one blow, at the first moment when the foe can be hurt.
    fn smite(&mut self, foe: ActorId, blows: &[AbilityId]) -> Result<(), Halt> {
        let kind = &self.tables()[self.actor(Some(foe))?.kind];
        let mut inner_words = kind.states.iter().skip(1).flat_map(|state| &state.lasting);
        let has_moments = inner_words.any(|word| matches!(word.value, Lasting::Immune { damage: true, .. }));
        let last_tick = self.world.ticks() + if has_moments { SMITING_TICKS } else { 0 };
        self.world.release(foe);
        for attempt in 0.. {
            for &blow in blows {
                self.world.smite(self.tables(), foe, blow);
                if self.actor(Some(foe)).is_err() {
                    return Ok(());
                }
            }
            if self.world.ticks() >= last_tick && (has_moments || attempt >= MAX_LIVES) {
                break;
            }
            for _ in 0..if has_moments { SMITING_INTERVAL_TICKS } else { 1 } {
                self.act(Input::default())?;
            }
        }
        self.log.is_thwarted = true;
        Err(Halt::Failed)
    }

    /// Fights with real inputs, until the foe is dead or has not been hurt for some ticks. It keeps to `only` some
    /// blows, if those are given.
    fn fight(&mut self, foe: ActorId, patience_ticks: u64, only: Option<&[AbilityId]>) -> Result<(), Halt> {
        let quest = self.context.model.quest;
        let style = self.live.as_ref().ok_or(Halt::Failed)?.style;
        let mut fighter =
            style.fighters.filter(|_| only.is_none()).map(|fighters| fighters.fighter(quest, &self.world, style.seed));
        let scene = self.world.stage().scene;
        let last_tick = self.world.ticks() + LONGEST_FIGHT_TICKS;
        let mut least_health = f32::INFINITY;
        let mut stalemate_tick = 0;
        for round in 0.. {
            let Ok(health) = self.actor(Some(foe)).map(|foe| foe.health) else { break };
            if health < least_health {
                least_health = health;
                stalemate_tick = self.world.ticks() + patience_ticks;
            }
            let is_late = self.world.ticks() >= stalemate_tick.min(last_tick) || self.context.deadline.has_passed();
            if is_late || self.world.stage().scene != scene {
                return Err(Halt::Failed);
            }
            self.regain_control()?;
            match &mut fighter {
                Some(fighter) => self.tick(fighter.input(quest, &self.world, &self.events, Feat::Beat(foe))),
                None => match self.charge_at(foe).filter(|_| only.is_none()) {
                    Some(input) => self.tick(input),
                    None => self.trade_blows(foe, round, only)?,
                },
            }
        }
        Ok(())
    }

    /// The input that runs at a foe in plain sight and strikes, if the hero's first weapon goes where it is pointed.
    fn charge_at(&self, foe: ActorId) -> Option<Input> {
        let tables = self.tables();
        let hero = self.world.hero();
        let target = self.world.stage().actor(foe).filter(|_| !self.is_in_turns())?;
        let weapon = *self.world.deeds(tables).first().filter(|deed| deed.item.is_none())?;
        let is_pointed =
            weapon.ability.is_some_and(|ability| tables[ability].aim.is_none() && does_damage(tables, ability));
        if !is_pointed || !self.world.stage().walls.is_clear(hero.position(), target.position(), hero.radius()) {
            return None;
        }
        let input = Input::default()
            .walking((target.position() - hero.position()).normalize_or_zero())
            .aiming(target.position());
        Some(if weapon.is_ready { input.pressing(weapon.button?) } else { input })
    }

    /// Goes up to a foe and strikes once, with each weapon in its turn.
    fn trade_blows(&mut self, foe: ActorId, round: usize, only: Option<&[AbilityId]>) -> Result<(), Halt> {
        let world = self.as_searched();
        let survey = Survey::new(self.context, &world);
        let strikes = survey.scope.member(foe).map(|member| strikes_on(&survey, member, only)).unwrap_or_default();
        // A free weapon comes first, and gets most of the turns.
        let chosen = strikes.get(if round % 4 == 3 { round / 4 % strikes.len().max(1) } else { 0 });
        let result = match chosen.map(|strike| (strike, &strike.act, strike.stand)) {
            Some((strike, Act::Strike(deed), Some(stand))) => self.close_in(&survey, stand).and_then(|has_arrived| {
                if has_arrived { self.strike_once(*deed, strike.subject, strike.facing) } else { Ok(()) }
            }),
            Some((strike, Act::Throw(load, mark), _)) => self.throw(&survey, strike, load, mark),
            _ => Err(Halt::Failed),
        };
        match result {
            Err(Halt::Failed) if self.is_in_turns() => self.pass_turn(),
            Err(Halt::Failed) => self.stand_still(SMITING_INTERVAL_TICKS),
            result => result,
        }
    }

    pub(super) fn stand_still(&mut self, ticks: u64) -> Result<(), Halt> {
        for _ in 0..ticks {
            self.act(Input::default())?;
        }
        Ok(())
    }

    /// Walks a short way towards a node, and says whether that has brought the hero there.
    fn close_in(&mut self, survey: &Survey, node: u32) -> Result<bool, Halt> {
        const NODES_AT_A_TIME: usize = 3;
        let start = *survey.region.nodes.first().ok_or(Halt::Failed)?;
        let path = survey.region.path_to(start, node, true).ok_or(Halt::Failed)?;
        let ticks_before = self.world.ticks();
        self.follow(&path[1..path.len().min(NODES_AT_A_TIME)], false)?;
        let has_arrived = path.len() <= NODES_AT_A_TIME;
        if !has_arrived && self.world.ticks() == ticks_before { Err(Halt::Failed) } else { Ok(has_arrived) }
    }

    /// A copy of the world, with its foes held as a search would hold them.
    pub(super) fn as_searched(&self) -> World {
        let mut world = self.world.clone();
        hold_actors(self.context, &mut world, ActorId::default());
        world
    }

    /// Fights the nearest foe that threatens a walk, if the way is to be cleared, and says whether there was one.
    pub(super) fn clear_way(&mut self) -> Result<bool, Halt> {
        let Some(live) = self.live.as_ref().filter(|live| live.style.clears_way) else { return Ok(false) };
        let stage = self.world.stage();
        let hero = self.world.hero();
        let is_threat = |actor: &&Actor| {
            actor.is_enemy_of(hero.side)
                && actor.health > 0.0
                && actor.position().distance(hero.position()) < THREAT_TILES
                && !live.shunned.contains(&actor.id)
                && stage.walls.sees(hero.position(), actor.position())
                && is_harmful(self.tables(), actor.kind)
        };
        let Some(foe) = stage.actors.iter().find(is_threat).map(|foe| foe.id).filter(|_| stage.carried().is_none())
        else {
            return Ok(false);
        };
        self.live.as_mut().ok_or(Halt::Failed)?.shunned.push(foe);
        match self.fight(foe, SKIRMISH_TICKS, None) {
            Err(Halt::Over) => Err(Halt::Over),
            Ok(()) | Err(Halt::Failed) => Ok(true),
        }
    }

    /// Goes at something that is kept out of play, until that has done something to anything else.
    pub(super) fn meet(&mut self, survey: &Survey, subject: Option<ActorId>) -> Result<(), Halt> {
        let context = self.context;
        let role = subject.and_then(|id| survey.scope.member(id)).ok_or(Halt::Failed)?.role;
        let state_of = |world: &World| {
            let view = context.model.read_view(world.stage().scene, world.progress());
            (digest_of_facts(&Scope::new(context, world), &survey.focus, &[role]), view)
        };
        let scene = self.world.stage().scene;
        let before = state_of(&self.world);
        let last_tick = self.world.ticks() + MEETING_TICKS;
        while self.world.ticks() < last_tick {
            let position = self.world.hero().position();
            let Ok(actor) = self.actor(subject) else { return Ok(()) };
            self.approach(self.way_to(actor))?;
            let has_jumped = self.world.hero().position().distance(position) > THREAT_TILES / 2.0;
            if has_jumped || self.world.stage().scene != scene || state_of(&self.world) != before {
                return self.stand_still(AFTERMATH_TICKS);
            }
        }
        // It may have changed only itself.
        Ok(())
    }

    /// Has the hero lose most of its health, or all.
    pub(super) fn suffer(&mut self, is_fatal: bool) -> Result<(), Halt> {
        let low_health = (self.world.hero().stat(Stat::MaxHealth) / 2.0).min(1.0);
        if self.live.is_none() {
            self.kept_health = None;
            if is_fatal {
                self.world.fell_hero(self.tables());
            } else {
                self.world.set_hero_health(low_health);
            }
            return Ok(());
        }
        let last_tick = self.world.ticks() + SUFFERING_TICKS;
        self.is_spared = false;
        let mut health_before = self.world.hero().health;
        while self.world.ticks() < last_tick {
            let hero = self.world.hero();
            let would_next_kill = hero.health <= health_before - hero.health;
            if !hero.is_alive() || (!is_fatal && (hero.health <= low_health || would_next_kill)) {
                return Ok(());
            }
            health_before = hero.health;
            self.seek_harm()?;
        }
        Err(Halt::Failed)
    }

    /// Walks a short way towards the nearest thing that does harm.
    fn seek_harm(&mut self) -> Result<(), Halt> {
        let world = self.as_searched();
        let survey = Survey::new(self.context, &world);
        let region = &survey.region;
        let harmful = survey.scope.others().filter(|member| is_harmful(self.tables(), member.actor.kind));
        let hazards = region.borders.iter().filter(|border| region.mark(border.outer).has(Mark::HARM | Mark::PIT));
        let dangers =
            harmful.map(|member| member.actor.position()).chain(hazards.map(|border| region.position(border.outer)));
        let feet = self.world.hero().position();
        let danger = dangers.min_by_key(|danger| danger.distance(feet).to_bits()).ok_or(Halt::Failed)?;
        let nearest = region.nodes.iter().min_by_key(|&&node| region.position(node).distance(danger).to_bits());
        if self.close_in(&survey, *nearest.ok_or(Halt::Failed)?).unwrap_or(true) {
            for _ in 0..if self.is_in_turns() { 1 } else { SMITING_INTERVAL_TICKS } {
                self.approach((danger - self.world.hero().position()).normalize_or_zero())?;
            }
        }
        Ok(())
    }

    /// Earns a medal in the trial whose introduction is open.
    pub(super) fn win_trial(&mut self, medal: Medal) -> Result<(), Halt> {
        let Some(live) = &self.live else {
            self.world.award_medal(self.context.tables(), medal);
            return Ok(());
        };
        let style = live.style;
        if style.skips {
            self.tick(Input::default().pressing(Button::Skip));
            return self.has_medal(medal).then_some(()).ok_or(Halt::Failed);
        }
        let quest = self.context.model.quest;
        self.tick(confirming(0));
        for attempt in 0..MAX_TRIAL_ATTEMPTS {
            let mut fighter =
                style.fighters.ok_or(Halt::Failed)?.fighter(quest, &self.world, style.seed + attempt as u64);
            let scene = self.world.stage().scene;
            let last_tick = self.world.ticks() + LONGEST_FIGHT_TICKS;
            while self.world.outcome() == Outcome::Playing {
                if self.world.ticks() >= last_tick
                    || self.world.stage().scene != scene
                    || self.context.deadline.has_passed()
                {
                    return Err(Halt::Failed);
                }
                let input = fighter.input(quest, &self.world, &self.events, Feat::WinTrial);
                self.tick(input);
            }
            if self.has_medal(medal) {
                return Ok(());
            }
            self.tick(Input::default().pressing(Button::Retry));
        }
        Err(Halt::Failed)
    }

    /// Whether an end screen shows that a medal has been won, or a better one.
    fn has_medal(&self, medal: Medal) -> bool {
        self.world.panel(self.tables()).is_some_and(|panel| match panel.kind {
            PanelKind::TrialEnd(results) => results.medal >= Some(medal),
            PanelKind::Ending { .. } => true,
            _ => false,
        })
    }
}
