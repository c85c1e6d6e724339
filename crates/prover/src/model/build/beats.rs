//! The rules of a dialogue, a script or some branching actions.

use super::{Builder, Site};
use crate::model::fact::Fact;
use crate::model::rule::{Cause, Effect};
use wickmoor_quest::tables::{Action, Beat, Dialogue, DialogueId, DialogueKind, Guarded, Place, Who};

impl<'q> Builder<'q> {
    /// The rule that opens a dialogue, and those of the dialogue's own beats.
    pub(super) fn add_opening(&mut self, site: &Site<'q>, id: DialogueId) {
        let talk = Fact::Talk(site.rule.role, id);
        self.emit(site, Effect::Open, [talk]);
        if !self.flattened.insert(talk) {
            return;
        }
        let dialogue = &self.tables[id];
        let mut inside = Builder::bare_site(site.rule.role, Cause::Consequence);
        inside.is_for_hero = site.is_for_hero && dialogue.kind != DialogueKind::Declared;
        inside.rule.is_picked = site.rule.is_picked;
        self.also_need(&mut inside, talk);
        self.add_beats(inside, id, 0, dialogue.beats.len());
    }

    /// Flattens the beats from `first` up to `end`, each with the conditions that lead to it.
    fn add_beats(&mut self, mut site: Site<'q>, id: DialogueId, first: usize, end: usize) {
        let dialogue = &self.tables[id];
        let mut position = first;
        while position < end {
            position = match &dialogue.beats[position] {
                Beat::Unless { .. } => self.add_branch(&mut site, id, position, end),
                Beat::Say { .. } => self.add_line(&mut site, id, position),
                Beat::Pick { .. } => self.add_pick(&mut site, id, position),
                beat => {
                    self.add_plain_beat(&mut site, id, beat);
                    position + 1
                }
            };
        }
    }

    fn add_plain_beat(&mut self, site: &mut Site<'q>, id: DialogueId, beat: &'q Beat) {
        match beat {
            Beat::Do(action) => {
                self.add_action(site.clone(), action);
                if turns_away(beat) {
                    self.depend_on(site, action.only_if.as_ref());
                }
            }
            Beat::Ask(ask) => {
                self.add_hearing(site, id);
                self.emit(site, Effect::Other, [Fact::Global(ask.into)]);
            }
            Beat::Walk(walk) => {
                let who = walk.who.as_ref().unwrap_or(&Who::One(Place::Me));
                self.add_moving(site.clone(), who, walk.movement.to.as_ref().unwrap_or(&Place::Target));
            }
            Beat::Wait(seconds) => {
                self.read(site, seconds);
                // Nobody can race a scene that is only watched.
                if self.tables[id].kind != (DialogueKind::Script { is_cinema: true }) {
                    self.also_read(site, Fact::Pace);
                }
            }
            Beat::WaitUntil(condition) => self.depend_on(site, Some(condition)),
            _ => {}
        }
    }

    fn add_hearing(&mut self, site: &Site<'q>, id: DialogueId) {
        if self.tables[id].kind == DialogueKind::Declared {
            self.emit(site, Effect::Other, [Fact::Heard(id)]);
        }
    }

    /// Flattens an `if` and its `else`, and gives the position of the beat after them.
    fn add_branch(&mut self, site: &mut Site<'q>, id: DialogueId, position: usize, end: usize) -> usize {
        let dialogue = &self.tables[id];
        let Beat::Unless { condition, skip_to } = &dialogue.beats[position] else { return position + 1 };
        let else_start = (*skip_to).min(end);
        let after = match dialogue.beats[else_start - 1] {
            Beat::Jump(to) => to.clamp(else_start, end),
            _ => else_start,
        };
        let mut then_site = site.clone();
        self.guard(&mut then_site, Some(condition));
        self.add_beats(then_site, id, position + 1, else_start);
        let mut else_site = site.clone();
        self.guard_against(&mut else_site, condition);
        self.add_beats(else_site, id, else_start, after);
        if may_not_go_on(dialogue, position + 1, after) {
            self.depend_on_all(site, dialogue, position, after);
        }
        after
    }

    fn add_line(&mut self, site: &mut Site<'q>, id: DialogueId, position: usize) -> usize {
        let dialogue = &self.tables[id];
        let Beat::Say { choices, then, .. } = &dialogue.beats[position] else { return position + 1 };
        self.add_hearing(site, id);
        for Guarded { only_if, value: choice } in choices {
            let mut chosen = site.clone();
            self.guard(&mut chosen, only_if.as_ref());
            self.guard(&mut chosen, choice.needs.as_ref());
            let end = choice.leads_to + dialogue.answer(position, choice.leads_to).len();
            self.add_beats(chosen, id, choice.leads_to, end);
        }
        let is_ever_barred = choices.iter().all(|choice| choice.value.needs.is_some() || choice.only_if.is_some());
        if is_ever_barred || may_not_go_on(dialogue, position + 1, *then) {
            self.depend_on_all(site, dialogue, position, *then);
        }
        (*then).max(position + 1)
    }

    fn add_pick(&mut self, site: &mut Site<'q>, id: DialogueId, position: usize) -> usize {
        let dialogue = &self.tables[id];
        let Beat::Pick { chances, then } = &dialogue.beats[position] else { return position + 1 };
        let mut drawing = site.clone();
        drawing.rule.is_picked = true;
        drawing.rule.chance_ways = drawing.rule.chance_ways.max(chances.len() as u32);
        for (index, Guarded { only_if, value: chance }) in chances.iter().enumerate() {
            let mut drawn = drawing.clone();
            self.guard(&mut drawn, only_if.as_ref());
            self.guard(&mut drawn, Some(&chance.weight));
            let end = chances.get(index + 1).map_or(*then, |next| next.value.leads_to);
            self.add_beats(drawn, id, chance.leads_to, end);
        }
        if may_not_go_on(dialogue, position + 1, *then) {
            site.rule.chance_ways = drawing.rule.chance_ways;
            self.depend_on_all(site, dialogue, position, *then);
        }
        (*then).max(position + 1)
    }

    /// Has what follows some beats depend on every condition among them.
    fn depend_on_all(&mut self, site: &mut Site<'q>, dialogue: &'q Dialogue, first: usize, end: usize) {
        for beat in &dialogue.beats[first..end.max(first)] {
            match beat {
                Beat::Unless { condition, .. } | Beat::WaitUntil(condition) => self.depend_on(site, Some(condition)),
                Beat::Do(action) if turns_away(beat) => self.depend_on(site, action.only_if.as_ref()),
                Beat::Say { choices, .. } => {
                    for choice in choices {
                        self.depend_on(site, choice.only_if.as_ref());
                        self.depend_on(site, choice.value.needs.as_ref());
                    }
                }
                _ => {}
            }
        }
    }
}

/// Whether play may stop among some beats, or leave them otherwise than by their end.
fn may_not_go_on(dialogue: &Dialogue, first: usize, end: usize) -> bool {
    let beats = &dialogue.beats[first.min(end)..end];
    beats.iter().any(|beat| turns_away(beat) || matches!(beat, Beat::Back | Beat::Again { .. } | Beat::WaitUntil(_)))
}

/// Whether a beat goes over to another dialogue.
fn turns_away(beat: &Beat) -> bool {
    matches!(beat, Beat::Do(Guarded { value: Action::Dialogue(_), .. }))
}
