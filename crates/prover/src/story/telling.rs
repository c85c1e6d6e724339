//! The sentence for one move of a witness.

use super::names::{count_name, kind_name, place_name, quoted, scene_name, thing_name};
use crate::driver::Log;
use crate::expansion::{Successor, Target};
use crate::model::{Fact, Slot};
use crate::moves::{Act, Load, Mark, Move, Reply};
use crate::notes::listed;
use crate::survey::{Member, Survey};
use glam::Vec2;
use wickmoor_quest::tables::{Medal, Tables};
use wickmoor_sim::{ButtonDeed, World};

/// One move, with the real worlds before and after it.
pub(crate) struct Telling<'a> {
    pub survey: &'a Survey<'a>,
    pub played: &'a Move,
    pub before: &'a World,
    pub after: &'a World,
    /// What the move came across.
    pub log: &'a Log,
    /// What a search found that it would lead to.
    pub successor: &'a Successor,
}

impl<'a> Telling<'a> {
    pub(super) fn tables(&self) -> &'a Tables {
        self.survey.scope.tables
    }

    fn subject(&self) -> Option<Member<'_>> {
        let member = self.survey.scope.member(self.played.subject?)?;
        self.survey.scope.others().any(|other| other.actor.id == member.actor.id).then_some(member)
    }

    pub(super) fn position(&self) -> Vec2 {
        let stand = self.played.stand.map(|node| self.survey.region.position(node));
        self.subject().map(|member| member.actor.position()).or(stand).unwrap_or(self.before.hero().position())
    }

    fn name_of(&self, member: Member) -> String {
        thing_name(self.tables(), self.survey.scope.scene, member.role)
    }

    fn subject_name(&self) -> String {
        let Some(subject) = self.subject() else { return "it".to_owned() };
        if self.played.group.is_empty() {
            return self.name_of(subject);
        }
        let kind = kind_name(self.tables(), subject.actor.kind);
        let mut others = self.played.group.iter().filter_map(|&id| self.survey.scope.member(id));
        if others.all(|other| kind_name(self.tables(), other.actor.kind) == kind) {
            format!("each {kind}")
        } else {
            format!("the {kind} and the other foes")
        }
    }

    /// A sentence for each foe whose death matters, and that was beaten only because it was in the way.
    pub(super) fn fights_on_the_way(&self) -> Vec<String> {
        let scope = &self.survey.scope;
        let is_elsewhere = self.after.stage().scene != scope.scene.id || matches!(self.successor.target, Target::Save);
        if is_elsewhere || matches!(self.played.act, Act::Beat(_) | Act::Wait | Act::Gather(_)) {
            return Vec::new();
        }
        let mut sentences = Vec::new();
        for foe in scope.others().filter(|member| scope.scene.role(member.role).is_foe) {
            let is_dead = self.after.stage().actor(foe.actor.id).is_none_or(|actor| !actor.is_alive());
            if is_dead && self.survey.minds(Fact::Death(foe.role)) && self.played.subject != Some(foe.actor.id) {
                sentences.push(format!("Beat {} in {}.", self.name_of(foe), scene_name(self.tables(), scope.scene.id)));
            }
        }
        sentences.dedup();
        sentences
    }

    /// The whole sentence, unless the move only brings the hero somewhere.
    pub(super) fn sentence(&self) -> Option<String> {
        let here = scene_name(self.tables(), self.before.stage().scene);
        let there = scene_name(self.tables(), self.after.stage().scene);
        let planned = self.successor.played.as_ref().unwrap_or(self.played);
        let is_sent_back = matches!(self.successor.target, Target::Save);
        let is_walk = matches!(planned.act, Act::Step(_) | Act::Press(_));
        let mut sentence = match &planned.act {
            Act::Quit => return Some(format!("Quit, and continue in {there}.")),
            Act::Reply(Reply::LeaveTrial) => return Some(format!("Leave {here}.")),
            Act::WinTrial(medal) => return Some(format!("Win {} in {here}.", medal_name(*medal))),
            _ if is_walk && here != there && !is_sent_back => format!("Go from {here} to {there}"),
            act => format!("{} in {here}", self.deed(act)?),
        };
        let gains = self.gains();
        if !gains.is_empty() && !sentence.starts_with("Take ") && !matches!(planned.act, Act::Gather(_)) {
            sentence += &format!(", and get {}", listed(&gains));
        }
        if self.successor.checkpoint.is_some() {
            sentence += ", which saves that place";
        }
        if self.successor.is_cut_short {
            sentence += ", and quit before that is over";
        } else if is_sent_back {
            sentence += &format!(", fall, and continue in {there}");
        } else if here != there && !is_walk {
            sentence += &format!(", which leads to {there}");
        }
        Some(sentence + ".")
    }

    fn deed(&self, act: &Act) -> Option<String> {
        let subject = self.subject_name();
        Some(match act {
            Act::Reply(reply) => self.reply(reply),
            Act::Step(_) | Act::Touch | Act::Use => return self.dealing(),
            Act::Press(_) if matches!(self.successor.target, Target::Situation(_)) && self.changes().is_empty() => {
                format!("Hop down the ledge at {}", self.place())
            }
            Act::Press(_) => format!("Walk on at {}", self.place()),
            Act::Lift => format!("Lift {subject}"),
            Act::Strike(deed) => format!("Strike {subject} with {}", self.deed_name(*deed)),
            Act::Throw(load, mark) => self.throw(load, mark),
            Act::Beat(fight) if fight.is_particular => {
                format!("Beat {subject} with {}", quoted(&self.tables()[fight.blows[0]].name))
            }
            Act::Beat(_) => format!("Beat {subject}"),
            Act::Meet => format!("Run into {subject}"),
            Act::Shove(_) | Act::Arrange(_) => self.pushes(),
            Act::Cast(deed) => format!("Use {}", self.deed_name(*deed)),
            Act::Wear(item) if self.after.progress().wears(&self.tables()[*item]) => {
                format!("Put on {}", quoted(&self.tables()[*item].name))
            }
            Act::Wear(item) => format!("Take off {}", quoted(&self.tables()[*item].name)),
            Act::Menu => "Open the hero's menu".to_owned(),
            Act::Wait => "Wait".to_owned(),
            Act::Suffer => "Get hurt".to_owned(),
            Act::Die => "Lose all health".to_owned(),
            Act::RunOut(supply) => format!("Use up every {}", count_name(self.tables(), supply.count)),
            Act::Gather(rule) => {
                let scene = self.survey.scope.scene;
                format!("Gather {}", count_name(self.tables(), scene.first_write(*rule)))
            }
            Act::WinTrial(_) | Act::Quit => return None,
        })
    }

    fn place(&self) -> String {
        place_name(self.tables(), self.before.stage().scene, self.position())
    }

    fn reply(&self, reply: &Reply) -> String {
        match reply {
            Reply::Answer(beat) => {
                let choices = self.before.panel(self.tables()).map(|panel| panel.choices);
                let mut answers = choices.iter().flatten().filter_map(|choice| choice.answer());
                let answer = answers.find(|answer| answer.leads_to == *beat);
                answer.map_or("Answer".to_owned(), |answer| format!("Answer \"{}\"", answer.text.word(self.tables())))
            }
            Reply::Back => "End the talk".to_owned(),
            Reply::Type(word) => format!("Type \"{word}\""),
            Reply::StartTrial => "Start the trial".to_owned(),
            Reply::LeaveTrial => "Leave".to_owned(),
        }
    }

    /// A step, a touch or a use, told by what has come of it.
    fn dealing(&self) -> Option<String> {
        let is_here = self.after.stage().scene == self.before.stage().scene;
        let now = |member: &Member| self.after.stage().actor(member.actor.id).filter(|actor| actor.is_alive());
        let is_opened = |member: &Member| {
            is_here
                && member.actor.blocked_area().is_some()
                && now(member).is_none_or(|actor| actor.blocked_area().is_none())
        };
        let gains = self.gains();
        let Some(subject) = self.subject() else {
            let opened: Vec<String> =
                self.survey.scope.others().filter(is_opened).map(|member| self.name_of(member)).collect();
            return self.walk(&gains, &opened);
        };
        let name = self.subject_name();
        let is_taken = is_here && now(&subject).is_none() && subject.actor.blocked_area().is_none();
        Some(match self.played.act {
            _ if is_taken && !gains.is_empty() => format!("Take {}", listed(&gains)),
            _ if is_taken => format!("Take {name}"),
            _ if is_opened(&subject) => format!("Open {name}"),
            Act::Use if self.log.has_talked => {
                format!("Talk to {name}")
            }
            Act::Use => format!("Use {name}"),
            Act::Step(_) if self.successor.progress.is_none() && self.is_walking_off(subject) => return None,
            _ => format!("Walk up to {name}"),
        })
    }

    /// A step into an area that is no thing's, unless nothing has come of it.
    fn walk(&self, gains: &[String], opened: &[String]) -> Option<String> {
        let changes = self.changes();
        if !gains.is_empty() {
            Some(format!("Take {}", listed(gains)))
        } else if !opened.is_empty() {
            Some(format!("Open {}", listed(opened)))
        } else if !changes.is_empty() {
            Some(format!("Walk to {}, which changes {},", self.place(), listed(&changes)))
        } else if matches!(self.successor.target, Target::Situation(_)) {
            None
        } else {
            Some(format!("Walk to {}", self.place()))
        }
    }

    fn is_walking_off(&self, subject: Member) -> bool {
        let gap = |position: Vec2| position.distance(subject.actor.position());
        let from = self.played.stand.map_or(self.before.hero().position(), |node| self.survey.region.position(node));
        let is_away = matches!(&self.played.act, Act::Step(points) if gap(points[0]) > gap(from));
        is_away && matches!(self.successor.target, Target::Situation(_))
    }

    fn throw(&self, load: &Load, mark: &Mark) -> String {
        let scope = &self.survey.scope;
        let load_name = match load {
            Load::Made(deed) => Some(self.deed_name(*deed)),
            Load::Fetched(id, ..) => scope.member(*id).map(|member| self.name_of(member)),
            Load::Carried => {
                scope.world.stage().carried().map(|load| format!("the {}", kind_name(self.tables(), load.kind)))
            }
        };
        let load_name = load_name.unwrap_or("it".to_owned());
        let landed = self.subject().and_then(|load| self.after.stage().actor(load.actor.id));
        match (mark, landed) {
            (Mark::Subject, _) => format!("Throw {load_name} at {}", self.subject_name()),
            (Mark::Places(_), Some(landed)) => {
                format!("Throw {load_name} to {}", place_name(self.tables(), scope.scene.id, landed.position()))
            }
            _ => format!("Throw {load_name}"),
        }
    }

    fn pushes(&self) -> String {
        let scope = &self.survey.scope;
        let mut pushes = Vec::new();
        for member in scope.others().filter(|member| scope.scene.role(member.role).is_crate) {
            let kind = kind_name(self.tables(), member.actor.kind);
            let place = |position| place_name(self.tables(), scope.scene.id, position);
            let now = self.after.stage().actor(member.actor.id).filter(|_| self.after.stage().scene == scope.scene.id);
            match now.map(|actor| actor.position()) {
                Some(position) if place(position) == place(member.actor.position()) => {}
                Some(position) => {
                    pushes.push(format!("the {kind} at {} to {}", place(member.actor.position()), place(position)));
                }
                None => pushes.push(format!("the {kind} at {}", place(member.actor.position()))),
            }
        }
        if pushes.is_empty() { "Push".to_owned() } else { format!("Push {}", listed(&pushes)) }
    }

    fn deed_name(&self, deed: ButtonDeed) -> String {
        match (deed.item, deed.ability) {
            (Some(item), _) => quoted(&self.tables()[item].name),
            (None, Some(ability)) => quoted(&self.tables()[ability].name),
            (None, None) => "it".to_owned(),
        }
    }

    /// The items that matter, and that the hero has more of than before.
    fn gains(&self) -> Vec<String> {
        let model = self.survey.scope.context.model;
        let mut gains = Vec::new();
        for slot in &model.slots {
            if let Slot::Item(item) = *slot
                && self.after.progress().owned(&self.tables()[item])
                    > self.before.progress().owned(&self.tables()[item])
                && (model.supply(Fact::Item(item)).is_none() || self.successor.progress.is_some())
            {
                gains.push(count_name(self.tables(), Fact::Item(item)));
            }
        }
        gains
    }

    /// The flags and items that matter, and that have changed.
    fn changes(&self) -> Vec<String> {
        let model = self.survey.scope.context.model;
        let has_changed = |&slot: &usize| {
            model.read_slot(slot, self.before.progress()) != model.read_slot(slot, self.after.progress())
        };
        let facts = (0..model.slots.len()).filter(has_changed).filter_map(|slot| model.slots[slot].fact());
        facts.map(|fact| count_name(self.tables(), fact)).collect()
    }
}

fn medal_name(medal: Medal) -> String {
    format!("{medal:?}").to_lowercase()
}
