//! The choices in an open panel.

use super::{Act, Agenda, Move, Reply};
use crate::model::{Aim, Fact, Slot, TermId};
use crate::notes::{Doubt, Note};
use crate::survey::Survey;
use wickmoor_quest::tables::{Beat, Expr, TextOperand, Trial};
use wickmoor_sim::PanelKind;

/// What is typed for an answer that is wrong.
const WRONG_WORD: &str = "?";

pub(super) fn add_replies(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let Some(panel) = scope.world.panel(scope.tables) else { return };
    let mut replies = Vec::new();
    match panel.kind {
        PanelKind::Intro(trial) => add_trial(survey, trial, agenda),
        PanelKind::Ask(question) => {
            if is_typing_worked_on(survey) {
                agenda.notes.push(Note::Beyond(scope.scene.id, Doubt::Typing));
            }
            let words = quoted_words(survey).into_iter().filter(|word| word.chars().count() <= question.most);
            replies.extend(words.chain([String::new(), WRONG_WORD.to_owned()]).map(Reply::Type));
        }
        _ => {
            let answers = panel.choices.iter().filter_map(|choice| choice.answer());
            replies.extend(answers.filter(|answer| !answer.is_barred).map(|answer| Reply::Answer(answer.leads_to)));
            replies.push(Reply::Back);
        }
    }
    for reply in replies {
        agenda.add_move(Move::new(Act::Reply(reply)));
    }
}

/// Whether what is being typed matters in some other way than by being compared with words in quotes.
fn is_typing_worked_on(survey: &Survey) -> bool {
    let tables = survey.scope.tables;
    let Some(talk) = survey.scope.world.conversations().next() else { return false };
    let Some(Beat::Ask(ask)) = tables[talk.dialogue].beats.get(talk.beat) else { return false };
    for scene in &survey.scope.context.model.scenes {
        let Some(typed) = scene.book.facts.find(Fact::Global(ask.into)) else { continue };
        let is_text = |fact: Fact| matches!(fact, Fact::Global(id) if tables.text_variables.contains_key(&id));
        let compares_two = |&term: &TermId| {
            let facts = &scene.term(term).reading.facts;
            facts.contains(&typed) && facts.iter().filter(|&&fact| is_text(scene.fact(fact))).count() > 1
        };
        for &id in &scene.matter.rules {
            let terms = &scene.terms_of_rules[id.0];
            let is_tested = terms.iter().any(|&term| scene.term(term).reading.facts.contains(&typed));
            let copies_it = is_text(scene.first_write(id)) && scene.rule(id).reads.contains(&typed) && !is_tested;
            if copies_it || terms.iter().any(compares_two) {
                return true;
            }
        }
    }
    false
}

/// The words that any scene's rules compare a text with.
fn quoted_words(survey: &Survey) -> Vec<String> {
    let mut words = Vec::new();
    for scene in &survey.scope.context.model.scenes {
        for term in scene.matter.rules.iter().flat_map(|rule| &scene.terms_of_rules[rule.0]) {
            let Expr::SameText(texts) = scene.term(*term).expr else { continue };
            for text in texts.iter() {
                if let TextOperand::Quoted(word) = text
                    && !words.contains(word)
                {
                    words.push(word.clone());
                }
            }
        }
    }
    words
}

fn add_trial(survey: &Survey, trial: &Trial, agenda: &mut Agenda) {
    let scene = survey.scope.scene;
    let model = survey.scope.context.model;
    if scene.is_searched {
        agenda.add_move(Move::new(Act::Reply(Reply::StartTrial)));
    }
    if model.precision.searches_goal_trial && matches!(model.aim, Aim::Scene(goal) if goal == scene.id) {
        return;
    }
    agenda.add_move(Move::new(Act::Reply(Reply::LeaveTrial)));
    let slot = model.slots.iter().position(|&slot| slot == Slot::Medal(scene.id));
    let best_told = slot.map_or(1.0, |slot| model.cap_of_slot(slot));
    for (index, rule) in trial.medals.iter().enumerate() {
        let is_told_apart = index == 0 || f64::from(trial.medals[index - 1].medal as u8) < best_told;
        if is_told_apart {
            agenda.add_move(Move::new(Act::WinTrial(rule.medal)));
        }
    }
    let reward = trial.reward.as_ref().map(|reward| Fact::Global(reward.flag));
    if slot.is_some() || model.slots.iter().any(|slot| reward.is_some() && slot.fact() == reward) {
        agenda.notes.push(Note::Trial(scene.id));
    }
}
