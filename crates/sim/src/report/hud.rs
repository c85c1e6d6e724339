//! What the HUD shows, gathered from every actor's active states.

use super::widget::{Bar, Counter, IconRow, Widget};
use crate::eval::{Deed, Evaluator, Scope};
use crate::message::Message;
use crate::stage::{ActorId, ActorIndex, Grip};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Ability, Colour, Item, ItemUse, Lasting, Medal, SpriteId, Tables, TextId};

/// However many a quest asks for, the screen has room for this many widgets of one kind.
const MAX_WIDGETS_OF_A_KIND: usize = 8;

/// All that the HUD shows.
#[derive(Debug, Default)]
pub struct Hud<'a> {
    /// What the player should do next.
    pub objective: Option<Objective>,
    /// Something extra that the player could do.
    pub optional_objective: Option<Objective>,
    /// The widgets, in the order of their actors and their lines.
    pub widgets: Vec<Widget>,
    /// The hotbar. It is empty if there is none to draw.
    pub hotbar: Vec<HotbarSlot<'a>>,
    /// The hero's `dodge`, if it is to be drawn.
    pub dodge: Option<HotbarSlot<'a>>,
    /// The actor that the hero could talk to, use, lift or take hold of.
    pub listener: Option<ActorId>,
    /// Whether the listener is to go without its prompt, since it would only talk and there is a fight on.
    pub is_prompt_hidden: bool,
    /// The medal earned so far in this attempt at a trial.
    pub medal: Option<Medal>,
    /// The strongest omen.
    pub omen: Option<Omen>,
}

/// An `objective` line that holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    /// What to do.
    pub text: Message,
    /// Where an arrow points.
    pub position: Option<Vec2>,
}

/// An `omen` line that holds.
#[derive(Clone, Copy, Debug)]
pub struct Omen {
    /// Its colour.
    pub colour: Colour,
    /// Its strength, above 0 and up to 1.
    pub strength: f32,
    /// The position of the actor that it comes from.
    pub origin: Vec2,
}

/// One slot of the hotbar.
#[derive(Debug)]
pub struct HotbarSlot<'a> {
    /// Its number, from 0. A slot that holds nothing is left out of the hotbar.
    pub number: u8,
    /// Its ability, unless it holds an item that has none.
    pub ability: Option<&'a Ability>,
    /// The item that is in it, or that has replaced its ability.
    pub item: Option<&'a Item>,
    /// How many the player has of what that item spends.
    pub ammunition: Option<u32>,
    /// The light that a cast spends.
    pub cost: f32,
    /// Whether the ability's `needs` holds.
    pub is_learned: bool,
    /// Whether the hero has the light and the ammunition for it.
    pub is_affordable: bool,
    /// The share of its cooldown that is still to run.
    pub cooldown_left: f32,
    /// Whether the second button casts it.
    pub is_second: bool,
}

impl World {
    /// What the HUD shows. Of the dead, only the hero adds to it.
    pub fn hud<'a>(&self, tables: &'a Tables) -> Hud<'a> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut hud = Hud { medal: self.stage.attempt.medal, ..Hud::default() };
        for (index, actor) in self.stage.actors.indexed() {
            if !actor.is_alive() && !self.is_hero(index) {
                continue;
            }
            // A sleeper's bar and omen wait for the hero, but its objective leads the way to it.
            let is_shown = |word| is_for_hud(word) && (!actor.is_asleep() || matches!(word, Lasting::Objective { .. }));
            let pick = |word, _| is_shown(word).then_some(word);
            for word in Evaluator::for_observer(self, tables).lasting(index, pick) {
                hud.add(word, &mut evaluator, index);
            }
        }
        if !self.has_panel()
            && self.stage.handling.grip == Grip::Free
            && let Some(listener) = evaluator.nearest_listener()
        {
            hud.listener = Some(self.stage.actors[listener.actor].id);
            // A wide bar is a boss's or a siege's, and stays up through the lulls.
            let is_fight_on = self.is_hero_in_a_fight() || hud.bars().any(|bar| bar.is_wide);
            hud.is_prompt_hidden = is_fight_on && evaluator.would_only_talk(listener);
        }
        hud.hotbar = hotbar_slots(&mut evaluator);
        hud.dodge = dodge_slot(&mut evaluator);
        hud
    }
}

fn is_for_hud(word: &Lasting) -> bool {
    matches!(word, Lasting::Objective { .. } | Lasting::Widget(_) | Lasting::Omen { .. })
}

fn hotbar_slots<'a>(evaluator: &mut Evaluator<'_, 'a>) -> Vec<HotbarSlot<'a>> {
    let hotbar = evaluator.hotbar();
    if !hotbar.is_shown {
        return Vec::new();
    }
    let second_slot = evaluator.second_slot();
    let mut slots = Vec::new();
    for (number, deed) in hotbar.filled_slots() {
        slots.push(HotbarSlot { number, is_second: second_slot == Some(number), ..HotbarSlot::of(deed, evaluator) });
    }
    slots
}

impl<'a> HotbarSlot<'a> {
    /// The slot for a deed, as if it were the first.
    pub(super) fn of(deed: Deed, evaluator: &mut Evaluator<'_, 'a>) -> HotbarSlot<'a> {
        let world = evaluator.world;
        let tables = evaluator.tables;
        let now = world.stage.time_ticks;
        let cooldown_left = match deed.ability().and_then(|ability| world.hero().cooldown_of(ability, now)) {
            Some(cooldown) => (cooldown.ready_tick - now) as f32 / (cooldown.ready_tick - cooldown.start_tick) as f32,
            None => 0.0,
        };
        let item = deed.item().map(|item| &tables[item]);
        let hero_scope = evaluator.item_scope();
        let has_light = deed.ability().is_none_or(|ability| evaluator.can_afford(world.hero_index(), ability));
        HotbarSlot {
            number: 0,
            ability: deed.ability().map(|ability| &tables[ability]),
            item,
            ammunition: item.and_then(|item| item.spends.as_ref()).map(|spends| evaluator.owned(spends.item)),
            cost: deed.ability().map_or(0.0, |ability| evaluator.number(&tables[ability].cost, &hero_scope)),
            is_learned: evaluator.knows(deed),
            is_affordable: has_light && deed.item().is_none_or(|item| evaluator.has_ammunition(item)),
            cooldown_left,
            is_second: false,
        }
    }

    /// Its picture. An item shows its own, unless it only replaces an ability.
    pub fn icon(&self) -> Option<SpriteId> {
        let of_ability = self.ability.and_then(|ability| ability.icon);
        let Some(item) = self.item else { return of_ability };
        match item.usage {
            Some(ItemUse::Replaces { .. }) => of_ability.or(item.icon),
            _ => item.icon.or(of_ability),
        }
    }

    /// Its name, for a slot with no picture.
    pub fn title(&self) -> TextId {
        let of_ability = self.ability.map_or(TextId::EMPTY, |ability| ability.title);
        self.item.map_or(of_ability, |item| item.title)
    }
}

fn dodge_slot<'a>(evaluator: &mut Evaluator<'_, 'a>) -> Option<HotbarSlot<'a>> {
    let dodge = evaluator.dodge().filter(|dodge| dodge.is_shown)?;
    let deed = evaluator.cast_of(dodge.ability, None);
    Some(HotbarSlot::of(deed, evaluator))
}

impl Hud<'_> {
    /// The widgets that are bars.
    pub fn bars(&self) -> impl Iterator<Item = &Bar> {
        self.widgets.iter().filter_map(|widget| if let Widget::Bar(bar) = widget { Some(bar) } else { None })
    }

    /// The widgets that are counters.
    pub fn counters(&self) -> impl Iterator<Item = &Counter> {
        self.widgets
            .iter()
            .filter_map(|widget| if let Widget::Counter(counter) = widget { Some(counter) } else { None })
    }

    /// The widgets that are rows of icons.
    pub fn icon_rows(&self) -> impl Iterator<Item = &IconRow> {
        self.widgets.iter().filter_map(|widget| if let Widget::Icons(row) = widget { Some(row) } else { None })
    }

    /// Adds one of an actor's lasting words. The first objective of each sort counts, and the strongest omen.
    fn add(&mut self, word: &Lasting, evaluator: &mut Evaluator, index: ActorIndex) {
        let stage = &evaluator.world.stage;
        let scope = Scope::of_actor(stage, index);
        match word {
            Lasting::Objective { text, at, optional } => {
                let objective = if *optional { &mut self.optional_objective } else { &mut self.objective };
                if objective.is_none() {
                    let text = evaluator.message(text, &scope);
                    let position = at.as_ref().and_then(|place| evaluator.position(place, &scope));
                    *objective = Some(Objective { text, position });
                }
            }
            Lasting::Widget(line) => {
                let count = self.widgets.iter().filter(|widget| widget.is_same_kind(line)).count();
                if count < MAX_WIDGETS_OF_A_KIND {
                    self.widgets.push(Widget::of(line, evaluator, &scope));
                }
            }
            Lasting::Omen { colour, by } => {
                let strength = evaluator.number(by, &scope).min(1.0);
                if strength > self.omen.map_or(0.0, |omen| omen.strength) {
                    self.omen = Some(Omen { colour: *colour, strength, origin: stage.actors[index].position() });
                }
            }
            _ => {}
        }
    }
}
