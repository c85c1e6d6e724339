//! Trials, with their medals and rewards.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::tables::{Control, Expr, MedalRule, Reward, Trial};
use crate::vocabulary::NameKind;
use crate::words::choices::Better;
use crate::words::{scene, trial};

impl Compiler<'_> {
    pub(super) fn trial(&mut self, line: scene::Trial) -> Trial {
        if line.find::<trial::Score>().is_none() || line.find::<trial::Medal>().is_none() {
            self.faults.error(line.span, Code::MISSING_LINE, "a trial needs a `score` and at least one `medal`");
        }
        let intro = line.find_or_default::<trial::Intro>();
        let score = line.find_or_default::<trial::Score>();
        let mut medals: Vec<MedalRule> = line.each().map(|medal| self.medal(medal)).collect();
        medals.sort_by_key(|rule| rule.medal);
        Trial {
            title: self.text(line.title()),
            leave: self.destination(line.leave(), line.at()),
            again: self.optional_id(line.again()),
            intro: self.text(intro.text()),
            is_intro_shown: intro.shown(),
            portrait: self.optional_id(intro.portrait()),
            controls: line.each().map(|control| self.control(control)).collect(),
            score_label: self.text(score.label()),
            score: self.amount(score.amount()),
            lower_is_better: score.better() == Better::Lower,
            medals,
            reward: line.find().and_then(|reward| self.reward(reward)),
        }
    }

    fn control(&mut self, line: trial::Control) -> Control {
        Control { keys: self.text(line.keys()), does: self.text(line.does()) }
    }

    fn medal(&mut self, line: trial::Medal) -> MedalRule {
        MedalRule {
            medal: line.metal(),
            earned: self.condition(line.condition()).unwrap_or(Expr::Number(0.0)),
            hint: self.text(line.hint()),
            gives: self.text(line.gives()),
        }
    }

    fn reward(&mut self, line: trial::Reward) -> Option<Reward> {
        let name = line.flag().text()?;
        let icon = self.optional_id(line.icon());
        self.mention(NameKind::Variable, line.flag());
        let found = self.names.find_at(NameKind::Variable, name, line.flag().span());
        let Some(flag) = found.filter(|&index| self.tables.globals[index].saved) else {
            let flags = self.tables.globals.iter().filter(|global| global.saved).map(|flag| flag.name.as_str());
            let fault = self.faults.no_such(line.flag().span(), "flag", name, flags);
            self.faults.add_error(fault);
            return None;
        };
        Some(Reward { flag: flag.into(), title: self.text(line.title()), text: self.text(line.text()), icon })
    }
}
