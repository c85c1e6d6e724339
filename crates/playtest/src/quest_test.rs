//! Running a quest's own `test`s. The prover judges what can be reached, and the bot plays for what must be won.

use crate::batch::Batch;
use crate::experts::Experts;
use crate::plan::Plan;
use crate::run::RunEnd;
use crate::skill::Skill;
use std::time::Duration;
use wickmoor_prover::{Milestone, Monitor, Question, Reply, Request};
use wickmoor_quest::tables::{BotSkill, Claim, ClaimKind, Journey, Moment, Test, WinRange};
use wickmoor_quest::{Location, Quest};
use wickmoor_sim::{Recording, StartError};

/// Shares that differ by less than this are equal, since few percentages are held exactly.
const SHARE_TOLERANCE: f64 = 1e-9;

/// What came of running a test.
#[derive(Clone, Debug, Default)]
pub struct TestResult {
    /// The first of its lines that did not pass, if any.
    pub failure: Option<TestFailure>,
    /// A sentence for each thing that the prover assumed.
    pub assumed: Vec<String>,
}

/// A line of a test that did not pass.
#[derive(Clone, Debug)]
pub struct TestFailure {
    /// Where the line is written.
    pub location: Location,
    /// Whether it was shown to be false. If not, it may yet be true.
    pub is_decided: bool,
    /// Sentences that say what was found instead, or why nothing was.
    pub reason: String,
    /// The steps of a play that shows it to be false, where the prover has one.
    pub story: Vec<String>,
    /// A play that shows it to be false, where there can be one.
    pub recording: Option<Recording>,
}

/// Runs the lines of one of a quest's tests in order, until one does not pass. The prover has `time_limit` for each.
///
/// It starts threads, as [`Batch::play`] does.
pub fn run_test(quest: &Quest, test: &Test, time_limit: Duration, monitor: &Monitor) -> Result<TestResult, StartError> {
    let request = Request { scene: None, time_limit, fighters: Some(&Experts), monitor };
    let mut result = TestResult::default();
    for claim in &test.claims {
        let mut judge = Judge { quest, claim, request, assumed: &mut result.assumed };
        result.failure = judge.judge()?;
        if result.failure.is_some() {
            break;
        }
    }
    Ok(result)
}

/// What is needed to judge one line of a test.
struct Judge<'a> {
    quest: &'a Quest,
    claim: &'a Claim,
    request: Request<'a>,
    assumed: &'a mut Vec<String>,
}

impl Judge<'_> {
    fn judge(&mut self) -> Result<Option<TestFailure>, StartError> {
        match &self.claim.kind {
            ClaimKind::CanReach(journey) => {
                let reply = self.ask(question_of(journey))?;
                let reason = format!("No player can reach {}.", journey_in_words(journey));
                Ok((reply.is_reachable != Some(true)).then(|| self.failure_from(reply, reason)))
            }
            ClaimKind::CannotReach(journey) => {
                let reply = self.ask(question_of(journey))?;
                let reason = format!("A player can reach {}.", journey_in_words(journey));
                Ok((reply.is_reachable != Some(false)).then(|| self.failure_from(reply, reason)))
            }
            ClaimKind::Always { written, breach } => {
                let goal = Milestone { condition: Some(breach), ..Milestone::default() };
                let reply = self.ask(Question { goal, without: None })?;
                let reason = format!("`{written}` does not always hold.");
                Ok((reply.is_reachable != Some(false)).then(|| self.failure_from(reply, reason)))
            }
            ClaimKind::Wins(range) => self.judge_wins(range),
        }
    }

    fn ask(&mut self, question: Question) -> Result<Reply, StartError> {
        let reply = wickmoor_prover::answer(self.quest, question, self.request)?;
        for assumption in &reply.assumed {
            if !self.assumed.contains(assumption) {
                self.assumed.push(assumption.clone());
            }
        }
        Ok(reply)
    }

    fn failure(&self, reason: String) -> TestFailure {
        let location = self.quest.source().locate(self.claim.span);
        TestFailure { location, is_decided: true, reason, story: Vec::new(), recording: None }
    }

    /// The failure that an unwanted reply amounts to. `reason` is used if the reply is decided.
    fn failure_from(&self, reply: Reply, reason: String) -> TestFailure {
        if reply.is_reachable.is_none() {
            return TestFailure { is_decided: false, ..self.failure(reply.undecided.join(" ")) };
        }
        let mut failure = self.failure(reason);
        if let Some(obstacle) = reply.obstacle {
            failure.reason += &format!(" {obstacle}");
        }
        if let Some(witness) = reply.witness {
            failure.story = witness.steps.into_iter().map(|step| step.text).collect();
            failure.recording = Some(witness.recording);
        }
        failure
    }

    fn judge_wins(&self, range: &WinRange) -> Result<Option<TestFailure>, StartError> {
        if range.numbers.is_empty() {
            return self.judge_wins_in(self.quest, range);
        }
        let mut source = self.quest.source().clone();
        for (name, value) in &range.numbers {
            source = source.with_number(name, &value.to_string()).unwrap_or(source);
        }
        match Quest::new(source) {
            Ok(quest) => self.judge_wins_in(&quest, range),
            Err(report) => Ok(Some(self.failure(format!("With those numbers, the quest has errors.\n{report}")))),
        }
    }

    fn judge_wins_in(&self, quest: &Quest, range: &WinRange) -> Result<Option<TestFailure>, StartError> {
        let plan = Plan {
            items: Vec::new(),
            scene: range.scene.map(|id| self.quest.tables()[id].name.clone()),
            skill: skill_of(range.skill),
            first_seed: range.first_seed.into(),
            run_count: range.run_count as usize,
            record: false,
        };
        let batch = Batch::play(quest, &plan, || {})?;
        let rate = batch.win_rate().rate;
        let has_too_few = rate < range.least - SHARE_TOLERANCE;
        let limit = if has_too_few {
            format!("at least {}", percentage(range.least))
        } else if rate > range.most + SHARE_TOLERANCE {
            format!("at most {}", percentage(range.most))
        } else {
            return Ok(None);
        };
        let mut failure = self.failure(format!("{}, and should win {limit}.", batch_in_words(&batch, &plan)));

        // Only the one run that serves as an example is worth recording.
        if let Some(example) = batch.runs.iter().find(|run| (run.end == RunEnd::Won) != has_too_few) {
            failure.reason += &format!(" With seed {}, it {}.", example.seed, end_in_words(&example.end));
            let again = Plan { first_seed: example.seed, run_count: 1, record: true, ..plan };
            failure.recording = Batch::play(quest, &again, || {})?.runs.pop().and_then(|run| run.recording);
        }
        Ok(Some(failure))
    }
}

fn question_of(journey: &Journey) -> Question<'_> {
    Question { goal: milestone_of(&journey.goal), without: journey.without.as_ref().map(milestone_of) }
}

fn milestone_of(moment: &Moment) -> Milestone<'_> {
    Milestone { scene: moment.scene, condition: moment.condition.as_ref(), is_ending: moment.is_ending }
}

fn skill_of(skill: BotSkill) -> Skill {
    match skill {
        BotSkill::Idle => Skill::Idle,
        BotSkill::Masher => Skill::Masher,
        BotSkill::Novice => Skill::Novice,
        BotSkill::Expert => Skill::Expert,
    }
}

fn journey_in_words(journey: &Journey) -> String {
    let goal = journey.goal.phrases.join(" with ");
    match &journey.without {
        Some(without) => format!("{goal} without {}", without.phrases.join(" together with ")),
        None => goal,
    }
}

fn batch_in_words(batch: &Batch, plan: &Plan) -> String {
    let played = plan.scene.as_ref().map_or_else(|| "the quest".to_owned(), |scene| format!("`{scene}`"));
    let share = percentage(batch.win_rate().rate);
    format!("The {} bot won {played} in {} of {} runs ({share})", plan.skill.name(), batch.wins(), batch.runs.len())
}

fn end_in_words(end: &RunEnd) -> String {
    match end {
        RunEnd::Won => "won".to_owned(),
        RunEnd::Lost => "lost".to_owned(),
        RunEnd::Timeout { whereabouts } => format!("stalled {whereabouts}"),
    }
}

/// To one decimal place at most.
fn percentage(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}
