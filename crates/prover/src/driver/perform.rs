//! What each kind of move does.

use super::fighting::AFTERMATH_TICKS;
use super::settling::confirming;
use super::walking::{WATCHING_TICKS, Walk};
use super::{Driver, Failed, Halt, Outcome};
use crate::expansion::{Successor, Target};
use crate::model::nature::gives_immunity;
use crate::model::{Fact, RoleId, RuleId, Supply};
use crate::moves::{Act, Arrangement, Move, Plan, Reply, attempts_like, clearing_task, stands_beside, yields_of};
use crate::situation::set_count;
use crate::survey::{Mark, PendingKind, Scope, Survey, digest_of_facts};
use glam::Vec2;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Actor, ActorId, Button, ButtonDeed, Input, PanelChoice, World, cell_of};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// How long the hero walks against a way out.
const PRESSING_TICKS: u64 = 40;
/// The most that is waited for something on its way, and the most turns that are passed.
const MOTION_TICKS: u64 = 5 * SECOND;
const MAX_TURNS_PASSED: u64 = 2000;
/// The most casts that are made to be rid of ammunition.
const MAX_WASTED_CASTS: usize = 1000;
/// The ticks that the hero stands on something that it picks up.
const PICKING_TICKS: u64 = 3;
/// The gap, in tiles, from which the hero steps on to something to pick it up.
const PICKING_TILES: f32 = 1.0;

impl Driver<'_> {
    /// Plays a move that was listed for a survey of this world, and waits for what comes of it.
    pub(crate) fn perform(&mut self, survey: &Survey, planned: &Move) -> Result<Outcome, Failed> {
        if self.attempt(survey, planned) == Err(Halt::Failed) {
            return Err(Failed);
        }
        let mut outcome = self.settle();
        let mut group = planned.group.clone();
        let roles: Vec<RoleId> =
            group.iter().chain(&planned.subject).filter_map(|&id| Some(survey.scope.member(id)?.role)).collect();
        let context = self.context;
        let all_else = |world: &World| digest_of_facts(&Scope::new(context, world), &survey.focus, &roles);
        let is_here =
            |driver: &Driver| driver.world.stage().scene == survey.scope.scene.id && !driver.world.has_panel();
        while !group.is_empty()
            && outcome == Outcome::Rest
            && is_here(self)
            && all_else(&self.world) == all_else(survey.scope.world)
        {
            let Some(dealt_with) = self.deal_with_one_more(&group, &planned.act) else { break };
            group.retain(|&id| id != dealt_with);
            outcome = self.settle();
        }
        Ok(outcome)
    }

    /// Does to one of a group what has been done to another, and says to which.
    fn deal_with_one_more(&mut self, group: &[ActorId], act: &Act) -> Option<ActorId> {
        let world = self.as_searched();
        let survey = Survey::new(self.context, &world);
        let feet = world.hero().position();
        let mut left: Vec<&Actor> =
            group.iter().filter_map(|&id| world.stage().actor(id)).filter(|actor| actor.is_alive()).collect();
        left.sort_by_key(|actor| actor.position().distance(feet).to_bits());
        for attempt in left.into_iter().flat_map(|actor| attempts_like(&survey, actor.id, act)) {
            if self.attempt(&survey, &attempt) != Err(Halt::Failed) {
                return attempt.subject;
            }
            // A witness has no way back, so it stops where it has got to.
            if self.live.is_some() {
                break;
            }
            self.world.clone_from(&world);
        }
        None
    }

    fn attempt(&mut self, survey: &Survey, planned: &Move) -> Result<(), Halt> {
        let Move { act, subject, facing, .. } = planned;
        self.prepare_for_ground(survey, planned);
        let walks_there_itself = matches!(act, Act::Throw(..) | Act::Gather(_));
        if let Some(stand) = planned.stand.filter(|_| !walks_there_itself) {
            match act {
                Act::Beat(_) if self.live.is_none() => {
                    self.world.put_hero(self.context.tables(), survey.region.position(stand));
                }
                Act::Beat(_) => self.go_to_fight(survey, stand, *subject)?,
                Act::Meet if self.live.is_some() => match self.go_to(survey, stand) {
                    // The meeting has come on the way.
                    Err(Halt::Failed) => return self.stand_still(AFTERMATH_TICKS),
                    result => result?,
                },
                _ => self.go_to(survey, stand)?,
            }
        }
        self.log.arrival_tick.get_or_insert(self.world.ticks());
        if let Some(id) = subject.filter(|_| !matches!(act, Act::Step(_) | Act::Gather(_))) {
            self.world.release(id);
        }
        match act {
            Act::Reply(reply) => self.reply(reply),
            Act::WinTrial(medal) => self.win_trial(*medal),
            Act::Step(points) => self.step_over(survey, points),
            Act::Press(place) => self.press_on(*place, *facing),
            Act::Touch => self.touch(*subject),
            Act::Use | Act::Lift | Act::Menu => self.use_thing(*subject, *facing),
            Act::Strike(deed) => self.strike(*deed, *subject, *facing),
            Act::Throw(load, mark) => self.throw(survey, planned, load, mark),
            Act::Beat(_) if self.live.is_some() && self.actor(*subject).is_err() => Ok(()),
            Act::Beat(fight) => self.beat(*subject, fight),
            Act::Meet => self.meet(survey, *subject),
            Act::Shove(shove) => self.shove(*shove),
            Act::Arrange(arrangement) => self.arrange(survey, arrangement),
            Act::Cast(deed) => self.cast(*deed, *facing),
            Act::Wear(item) => self.change_clothes(survey.scope.context.model, *item),
            Act::Wait => self.wait_for_next_thing(survey),
            Act::Suffer => self.suffer(false),
            Act::Die => self.suffer(true),
            Act::RunOut(supply) => self.run_out(*supply),
            Act::Gather(rule) => self.gather(survey, planned, *rule),
            Act::Quit => {
                self.quit();
                Ok(())
            }
        }
    }

    /// On harmful ground a search counts the damage, since that decides how far the hero gets.
    fn prepare_for_ground(&mut self, survey: &Survey, planned: &Move) {
        let region = &survey.region;
        let leads_into_harm = match &planned.act {
            Act::Step(points) => {
                region.node_for(&self.world, points[0]).is_some_and(|node| region.mark(node).has(Mark::HARM))
            }
            _ => false,
        };
        if self.live.is_none() && (leads_into_harm || region.own_mark().has(Mark::HARM)) {
            self.is_spared = false;
            self.kept_health = None;
        }
    }

    /// Walks towards a fight, which may well come to the hero first.
    fn go_to_fight(&mut self, survey: &Survey, stand: u32, foe: Option<ActorId>) -> Result<(), Halt> {
        let is_at_hand = self.actor(foe).is_ok_and(|foe| {
            !foe.is_asleep() && self.world.stage().walls.is_clear(self.world.hero().position(), foe.position(), 0.4)
        });
        match if is_at_hand { Ok(()) } else { self.go_to(survey, stand) } {
            Err(Halt::Over) => Err(Halt::Over),
            Ok(()) | Err(Halt::Failed) => Ok(()),
        }
    }

    fn reply(&mut self, reply: &Reply) -> Result<(), Halt> {
        let panel = self.world.panel(self.tables()).ok_or(Halt::Failed)?;
        let place_of =
            |is_wanted: &dyn Fn(&PanelChoice) -> bool| panel.choices.iter().position(is_wanted).ok_or(Halt::Failed);
        let input = match reply {
            Reply::Answer(beat) => {
                confirming(place_of(&|choice| choice.answer().is_some_and(|answer| answer.leads_to == *beat))?)
            }
            Reply::StartTrial => confirming(place_of(&|choice| *choice == PanelChoice::Start)?),
            Reply::LeaveTrial => confirming(place_of(&|choice| *choice == PanelChoice::Leave)?),
            Reply::Back => Input::default().pressing(Button::Back),
            Reply::Type(word) => {
                // An empty answer is not taken at once.
                for _ in 0..SECOND {
                    self.idle();
                }
                for letter in word.chars() {
                    self.tick(Input::default().typing(letter));
                }
                Input::default().pressing(Button::Talk)
            }
        };
        self.tick(input);
        Ok(())
    }

    /// Walks over a border. Into harm, it goes behind whatever shield it can cast.
    fn step_over(&mut self, survey: &Survey, points: &[Vec2]) -> Result<(), Halt> {
        let region = &survey.region;
        let is_harmful = region.node_for(&self.world, points[0]).is_some_and(|node| region.mark(node).has(Mark::HARM));
        let shields = |deed: &&_| shielding(self, deed);
        let deeds = self.world.deeds(self.tables());
        if let Some(&deed) = deeds.iter().find(shields).filter(|_| is_harmful && !region.is_rough()) {
            self.cast(deed, Vec2::ZERO)?;
        }
        let from = self.world.hero().position();
        let has_arrived = self.follow(points, !region.is_rough() && !is_harmful)? == Walk::Arrived;
        let has_gone_anywhere = self.world.hero().position().distance(from) > 0.1;
        (has_arrived || has_gone_anywhere || self.is_in_turns()).then_some(()).ok_or(Halt::Failed)
    }

    /// Walks to a place and on in a direction, until that leads out of the scene or down a ledge.
    fn press_on(&mut self, place: Vec2, direction: Vec2) -> Result<(), Halt> {
        self.follow(&[place], true)?;
        let hero = self.world.hero().id;
        let cell = cell_of(self.world.hero().position());
        for _ in 0..if self.is_in_turns() { 1 } else { PRESSING_TICKS } {
            self.approach(direction)?;
            if self.world.stage().is_tumbling(hero)
                || (self.is_in_turns() && cell_of(self.world.hero().position()) != cell)
            {
                return Ok(());
            }
        }
        self.regain_control()?;
        Err(Halt::Failed)
    }

    fn arrange(&mut self, survey: &Survey, arrangement: &Arrangement) -> Result<(), Halt> {
        let plan = arrangement.plan(survey);
        let result = match &*plan {
            Plan::Found(shoves) => self.shove_all(survey, shoves),
            Plan::Impossible | Plan::GivenUp => Err(Halt::Failed),
        };
        // From where the crates began, a search that has tried everything is to be believed.
        let is_ruled_out = matches!(*plan, Plan::Impossible) && !arrangement.is_disturbed;
        self.log.is_thwarted |= result == Err(Halt::Failed) && !is_ruled_out;
        result
    }

    fn wait_for_next_thing(&mut self, survey: &Survey) -> Result<(), Halt> {
        let soonest = survey.pending.iter().min_by_key(|pending| (pending.kind == PendingKind::Motion, pending.ticks));
        let soonest = soonest.ok_or(Halt::Failed)?;
        let ticks = if soonest.kind == PendingKind::Motion { MOTION_TICKS } else { soonest.ticks };
        let due_tick = survey.scope.world.stage().time_ticks + ticks;
        if self.is_in_turns() && soonest.kind == PendingKind::Condition {
            return self.act(Input::default());
        }
        for _ in 0..ticks.max(MAX_TURNS_PASSED) * 2 {
            if self.world.stage().time_ticks >= due_tick {
                break;
            }
            if self.world.ticks().is_multiple_of(WATCHING_TICKS) && self.clear_way()? {
                continue;
            }
            if self.is_in_turns() { self.pass_turn()? } else { self.act(Input::default())? }
        }
        Ok(())
    }

    fn run_out(&mut self, supply: Supply) -> Result<(), Halt> {
        if self.live.is_none() {
            set_count(self.context, &mut self.world, supply.count, 0.0);
            self.look_at_progress();
            return Ok(());
        }
        let tables = self.tables();
        let spends_it = |deed: &ButtonDeed| {
            let spends = deed.item.and_then(|item| tables[item].spends.as_ref());
            deed.ability.is_some() && spends.is_some_and(|spends| Fact::Item(spends.item) == supply.count)
        };
        for cast_count in 0..MAX_WASTED_CASTS {
            let Some(deed) = self.world.deeds(tables).into_iter().find(spends_it) else {
                return (cast_count > 0).then_some(()).ok_or(Halt::Failed);
            };
            self.cast(deed, Vec2::ZERO)?;
        }
        Err(Halt::Failed)
    }

    fn gather(&mut self, survey: &Survey, planned: &Move, rule: RuleId) -> Result<(), Halt> {
        let stand = planned.stand.ok_or(Halt::Failed)?;
        if self.live.is_none() {
            for dropped in yields_of(survey, rule, stand).iter().take(1) {
                let count = survey.scope.number(dropped.count, self.world.hero());
                set_count(self.context, &mut self.world, dropped.count, count + dropped.amount);
            }
            self.look_at_progress();
            return Ok(());
        }
        let source = planned.subject.and_then(|id| survey.scope.member(id)).ok_or(Halt::Failed)?;
        let breaking = clearing_task(survey, source).attempts.into_iter().next().ok_or(Halt::Failed)?;
        self.attempt(survey, &breaking)?;
        self.pick_up_drops(survey.scope.world);
        Ok(())
    }

    /// Steps on each piece of loot that has appeared since an earlier world.
    pub(crate) fn pick_up_drops(&mut self, earlier: &World) {
        let newest = earlier.stage().actors.as_slice().last().map(|actor| actor.id).unwrap_or_default();
        self.settle();
        self.wait(PICKING_TICKS);
        let is_drop = |actor: &&Actor| actor.id > newest && actor.is_alive() && actor.side.is_none();
        let drops: Vec<ActorId> = self.world.stage().actors.iter().filter(is_drop).map(|actor| actor.id).collect();
        for drop in drops {
            if self.pick_up(drop) == Err(Halt::Over) {
                break;
            }
        }
    }

    fn pick_up(&mut self, drop: ActorId) -> Result<(), Halt> {
        let position = self.actor(Some(drop))?.position();
        if self.live.is_none() {
            self.world.release(drop);
            self.world.put_hero(self.tables(), position);
        }
        if self.live.is_some() || self.is_in_turns() {
            let world = self.as_searched();
            let survey = Survey::new(self.context, &world);
            let stands = stands_beside(&survey, world.stage().actor(drop).ok_or(Halt::Failed)?, PICKING_TILES);
            let stand = stands.iter().find(|stand| survey.region.position(stand.node) != position);
            self.go_to(&survey, stand.ok_or(Halt::Failed)?.node)?;
            self.touch(Some(drop))?;
        }
        self.wait_until_free()?;
        self.wait(PICKING_TICKS);
        Ok(())
    }

    /// Plays a move with real inputs, and goes on from the save if that is where it was found to lead.
    pub(crate) fn perform_whole(
        &mut self,
        survey: &Survey,
        planned: &Move,
        found: &Successor,
    ) -> Result<Outcome, Failed> {
        self.live.as_mut().ok_or(Failed)?.quits_at = found.is_cut_short.then(|| found.view.clone());
        let outcome = self.perform(survey, planned)?;
        self.live.as_mut().ok_or(Failed)?.quits_at = None;
        Ok(match outcome {
            Outcome::Rest if found.is_cut_short => {
                self.quit();
                self.settle()
            }
            Outcome::Fell if matches!(found.target, Target::Save) => self.go_on_from_end_screen(),
            Outcome::Ended => self.go_on_from_end_screen(),
            outcome => outcome,
        })
    }

    /// Quits and continues. A search only notes that the hero is back at its save.
    fn quit(&mut self) {
        if self.live.is_none() {
            self.verdict = Some(Outcome::Fell);
            return;
        }
        self.verdict = None;
        self.tick(Input::default().pressing(Button::Resume));
    }
}

fn shielding(driver: &Driver, deed: &ButtonDeed) -> bool {
    let tables = driver.tables();
    deed.ability.is_some_and(|ability| gives_immunity(tables, ability) && tables[ability].dash.is_none())
}
