//! Using, touching, striking, throwing and pushing things, and working the bag.

use super::settling::clicking;
use super::{Driver, Halt};
use crate::model::{Model, Slot};
use crate::moves::{Load, Mark, Move, Shove};
use crate::survey::Survey;
use glam::Vec2;
use wickmoor_quest::tables::{ItemId, TICKS_PER_SECOND, wall_radius};
use wickmoor_sim::{Actor, ActorId, BookPage, BookTarget, Button, ButtonDeed, Cue, Input, ItemOption, cell_of};

const SECOND: u32 = TICKS_PER_SECOND;
/// How long the hero walks at something before it gives up, and how long after something that gets away.
const PRESSING_TICKS: u32 = SECOND;
const CHASING_TICKS: u32 = 10 * SECOND;
/// How long a blow is given to land, and an ability to be ready.
const BLOW_TICKS: u32 = 8 * SECOND;
const READYING_TICKS: u32 = 60 * SECOND;
/// The most blows that are struck to break one thing.
const MAX_BLOWS: usize = 300;
/// Two bodies touch across a gap of this many tiles.
const TOUCH_GAP: f32 = 0.04;
/// A thing has come down at a place if it is within this many tiles of it.
const LANDING_TILES: f32 = 0.26;

/// How a target stood before a blow, by which to tell whether it has been struck.
#[derive(Clone, Copy)]
struct Before {
    target: ActorId,
    last_hurt_frame: Option<u64>,
    newest_actor: ActorId,
}

impl Driver<'_> {
    pub(super) fn actor(&self, id: Option<ActorId>) -> Result<&Actor, Halt> {
        id.and_then(|id| self.world.stage().actor(id)).filter(|actor| actor.is_alive()).ok_or(Halt::Failed)
    }

    /// The way from the hero to the nearest part of an actor.
    pub(super) fn way_to(&self, actor: &Actor) -> Vec2 {
        let feet = self.world.hero().position();
        (actor.blocked_area().map_or(actor.position(), |area| area.nearest(feet)) - feet).normalize_or_zero()
    }

    fn goes_about(&self, actor: &Actor) -> bool {
        self.scene().role_of(&self.world, actor).is_some_and(|role| self.scene().role(role).roams)
    }

    /// Presses the talk button at an actor, once it is the one that the button is for.
    pub(super) fn use_thing(&mut self, subject: Option<ActorId>, facing: Vec2) -> Result<(), Halt> {
        self.wait_until_free()?;
        if self.world.listener(self.tables()) != subject {
            self.face(facing)?;
        }
        for _ in 0..CHASING_TICKS {
            if self.world.listener(self.tables()) == subject {
                return self.act(Input::default().pressing(Button::Talk));
            }
            let actor = self.actor(subject)?;
            if !self.goes_about(actor) {
                break;
            }
            self.approach(self.way_to(actor))?;
        }
        Err(Halt::Failed)
    }

    /// Walks in a direction for a tick, or for a turn.
    pub(super) fn approach(&mut self, direction: Vec2) -> Result<(), Halt> {
        if self.is_in_turns() {
            self.tap((direction * 1.3).round().as_ivec2(), Input::default())
        } else {
            self.act(Input::default().walking(direction))
        }
    }

    pub(super) fn touch(&mut self, subject: Option<ActorId>) -> Result<(), Halt> {
        if self.is_in_turns() {
            return self.approach(self.way_to(self.actor(subject)?));
        }
        for _ in 0..PRESSING_TICKS {
            let Ok(actor) = self.actor(subject) else { return Ok(()) };
            let hero = self.world.hero();
            let to_body = actor.position().distance(hero.position()) - actor.radius() - hero.radius();
            let to_tiles = actor.blocked_area().map(|area| area.distance(hero.position()) - wall_radius(hero.radius()));
            if to_body.min(to_tiles.unwrap_or(to_body)) < TOUCH_GAP {
                return Ok(());
            }
            self.approach(self.way_to(actor))?;
        }
        Err(Halt::Failed)
    }

    fn before(&self, subject: Option<ActorId>) -> Result<Before, Halt> {
        let target = self.actor(subject)?;
        Ok(Before { target: target.id, last_hurt_frame: target.last_hurt_frame, newest_actor: self.newest_id() })
    }

    pub(super) fn newest_id(&self) -> ActorId {
        self.world.stage().actors.as_slice().last().map(|actor| actor.id).unwrap_or_default()
    }

    /// Strikes an actor. A thing that loses health by it is struck until it breaks.
    pub(super) fn strike(&mut self, deed: ButtonDeed, subject: Option<ActorId>, facing: Vec2) -> Result<(), Halt> {
        for blow_count in 0..MAX_BLOWS {
            let health = self.actor(subject)?.health;
            let blow = self.strike_once(deed, subject, facing);
            if blow == Err(Halt::Failed) && blow_count > 0 {
                break;
            }
            blow?;
            if !self.actor(subject).is_ok_and(|target| target.side.is_none() && target.health < health) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn strike_once(&mut self, deed: ButtonDeed, subject: Option<ActorId>, facing: Vec2) -> Result<(), Halt> {
        let button = self.make_ready(deed)?;
        let target = self.actor(subject)?;
        let facing = if self.goes_about(target) || target.side.is_some() { self.way_to(target) } else { facing };
        let distance = target.position().distance(self.world.hero().position());
        let is_pointed = deed.ability.is_some_and(|ability| self.tables()[ability].aim.is_none());
        if !is_pointed {
            self.face(facing)?;
        }
        let before = self.before(subject)?;
        let aiming = Input::default().aiming(self.world.hero().position() + facing * distance.max(0.5));
        self.act(aiming.pressing(button))?;
        self.watch_blow(before, aiming)
    }

    /// Waits until the target has been struck, or all that the hero has let loose is spent.
    fn watch_blow(&mut self, before: Before, holding: Input) -> Result<(), Halt> {
        let hero = self.world.hero().id;
        for _ in 0..BLOW_TICKS {
            let stage = self.world.stage();
            let target = stage.actor(before.target);
            if target.is_none_or(|target| target.last_hurt_frame != before.last_hurt_frame) || self.has_cue(Cue::Block)
            {
                return Ok(());
            }
            let is_in_flight =
                stage.blows_under_way().any(|(caster, _)| caster == hero || caster > before.newest_actor);
            let has_made_something =
                stage.actors.iter().rev().take_while(|actor| actor.id > before.newest_actor).any(Actor::is_alive);
            if is_in_flight || self.world.is_hero_busy(self.tables()) || (has_made_something && !self.is_in_turns()) {
                self.act(holding)?;
            } else if has_made_something {
                self.pass_turn()?;
            } else {
                break;
            }
        }
        Err(Halt::Failed)
    }

    /// Casts an ability, or uses an item.
    pub(super) fn cast(&mut self, deed: ButtonDeed, facing: Vec2) -> Result<(), Halt> {
        let button = self.make_ready(deed)?;
        self.face(facing)?;
        let hero = self.world.hero();
        let aim = hero.position() + facing.normalize_or(hero.facing) * 4.0;
        self.act(Input::default().aiming(aim).pressing(button))?;
        let hero = self.world.hero().id;
        for _ in 0..BLOW_TICKS {
            if !self.world.stage().blows_under_way().any(|(caster, _)| caster == hero) {
                break;
            }
            self.act(Input::default().aiming(aim))?;
        }
        Ok(())
    }

    /// Waits until a deed can be done, and gives its button. An item that has none is given one.
    fn make_ready(&mut self, wanted: ButtonDeed) -> Result<Button, Halt> {
        for _ in 0..READYING_TICKS {
            self.wait_until_free()?;
            if self.live.is_none() {
                self.world.rest_hero();
            }
            let deeds = self.world.deeds(self.tables());
            let deed = deeds
                .iter()
                .find(|deed| deed.ability == wanted.ability && deed.item == wanted.item)
                .ok_or(Halt::Failed)?;
            match deed.button {
                Some(button) if deed.is_ready => return Ok(button),
                None => {
                    self.work_bag(deed.item.ok_or(Halt::Failed)?, |option| matches!(option, ItemOption::Button(_)))?;
                }
                Some(_) if self.live.is_none() || deed.ability.is_none() => break,
                Some(_) if self.is_in_turns() => self.pass_turn()?,
                Some(_) => self.act(Input::default())?,
            }
        }
        Err(Halt::Failed)
    }

    /// Opens the bag, takes the last of an item's options that `is_wanted`, and shuts the bag.
    pub(super) fn work_bag(&mut self, item: ItemId, is_wanted: impl Fn(&ItemOption) -> bool) -> Result<(), Halt> {
        let tables = self.tables();
        self.wait_until_free()?;
        self.tick(BookPage::of_item(tables, &tables[item]).opening_input());
        let place = self.world.bag(tables).entries.iter().position(|entry| entry.item.name == tables[item].name);
        self.tick(clicking(BookTarget::Item(place.ok_or(Halt::Failed)?)));
        let marked = self.world.bag(tables).marked.ok_or(Halt::Failed)?;
        self.tick(clicking(BookTarget::Option(marked.options.iter().rposition(is_wanted).ok_or(Halt::Failed)?)));
        if self.world.open_page().is_some() {
            self.tick(clicking(BookTarget::Close));
        }
        Ok(())
    }

    /// Puts an item on, or takes it off. In a full slot it takes the place of one that does not matter, if it can.
    pub(super) fn change_clothes(&mut self, model: &Model, item: ItemId) -> Result<(), Halt> {
        let tables = self.tables();
        let slot = tables[item].slot.as_deref().ok_or(Halt::Failed)?;
        let worn = self.world.progress().worn_in(tables, slot);
        let spare = worn.iter().find(|&&other| !model.slots.contains(&Slot::Worn(other))).or(worn.first());
        self.work_bag(item, |option| match option {
            ItemOption::Wear | ItemOption::TakeOff => true,
            ItemOption::Swap(other) => Some(other) == spare,
            ItemOption::Use | ItemOption::Button(_) => false,
        })
    }

    pub(super) fn throw(&mut self, survey: &Survey, throw: &Move, load: &Load, mark: &Mark) -> Result<(), Halt> {
        let stand = throw.stand.ok_or(Halt::Failed)?;
        let newest_actor = self.newest_id();
        match *load {
            Load::Carried => self.go_to(survey, stand)?,
            Load::Fetched(id, node, facing) => {
                self.go_to(survey, node)?;
                self.world.release(id);
                self.use_thing(Some(id), facing)?;
                self.go_to(survey, stand)?;
            }
            Load::Made(deed) => {
                self.go_to(survey, stand)?;
                // It is made on the hero's own side of whatever it is to be thrown over.
                self.cast(deed, -throw.facing)?;
                self.use_thing(Some(self.newest_id()).filter(|&id| id > newest_actor), -throw.facing)?;
            }
        }
        self.face(throw.facing)?;
        let thrown = self.world.stage().carried().ok_or(Halt::Failed)?.id;
        let before = self.before(throw.subject);
        self.act(Input::default().pressing(Button::Talk))?;
        match mark {
            Mark::Subject => self.watch_blow(Before { newest_actor, ..before? }, Input::default()),
            Mark::Nothing => self.wait_until_free(),
            Mark::Places(places) => {
                self.wait_until_free()?;
                let is_there =
                    |thing: &Actor| places.iter().any(|place| place.distance(thing.position()) < LANDING_TILES);
                self.actor(Some(thrown)).map_or(true, is_there).then_some(()).ok_or(Halt::Failed)
            }
        }
    }

    /// Makes one push or pull, from the cell that the hero is in.
    pub(super) fn shove(&mut self, shove: Shove) -> Result<(), Halt> {
        let buttons = if shove.is_pull { Input::default().holding(Button::Talk) } else { Input::default() };
        if self.is_in_turns() {
            self.tap(shove.step, buttons)?;
            return (cell_of(self.world.hero().position()) != shove.from).then_some(()).ok_or(Halt::Failed);
        }
        if shove.is_pull {
            self.face(-shove.step.as_vec2())?;
        }
        for _ in 0..PRESSING_TICKS {
            self.act(buttons.walking(shove.step.as_vec2()))?;
            if self.has_cue(Cue::Push) {
                return self.wait_until_free();
            }
        }
        Err(Halt::Failed)
    }

    /// Makes the pushes of a plan, and walks from each to the next.
    pub(super) fn shove_all(&mut self, survey: &Survey, shoves: &[Shove]) -> Result<(), Halt> {
        for (index, &shove) in shoves.iter().enumerate() {
            let node = survey.region.ground.node_of_cell(shove.from).ok_or(Halt::Failed)?;
            if index == 0 {
                self.go_to(survey, node)?;
            } else if cell_of(self.world.hero().position()) != shove.from {
                let world = self.world.clone();
                self.go_to(&Survey::new(self.context, &world), node)?;
            }
            self.shove(shove)?;
        }
        Ok(())
    }
}
