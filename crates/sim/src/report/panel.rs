//! The open panel, as the texts and figures that it shows.

use crate::eval::{Evaluator, Scope, first_lasting};
use crate::fault::Fault;
use crate::letter_board::LetterBoard;
use crate::message::Message;
use crate::stage::{ActorIndex, BookPage, Conversation, PanelChoice, PanelContent};
use crate::world::World;
use wickmoor_quest::tables::{Beat, GlobalId, Lasting, Medal, Scene, SpriteId, Tables, Trial, roll_ticks};

/// The panel that is open.
#[derive(Debug)]
pub struct Panel<'a> {
    /// What it shows.
    pub kind: PanelKind<'a>,
    /// What the player can choose. A plain line of dialogue has no choices.
    pub choices: Vec<PanelChoice<'a>>,
    /// The choice that is marked.
    pub cursor: usize,
    /// The ticks since it opened.
    pub age_ticks: u64,
}

/// What a panel shows.
#[derive(Debug)]
pub enum PanelKind<'a> {
    /// A trial's introduction.
    Intro(&'a Trial),
    /// A line of dialogue.
    Talk {
        /// The name of whoever speaks. It is empty if the line has none.
        speaker: &'a Message,
        /// Their picture.
        portrait: Option<SpriteId>,
        /// The line.
        text: &'a Message,
    },
    /// A question that is answered in letters. The panel's cursor is on a key of its board.
    Ask(Question<'a>),
    /// The book, open at this page. [`World::bag`] gives the page of items.
    Book(BookPage),
    /// A trial's end screen.
    TrialEnd(TrialResults<'a>),
    /// The game-over screen.
    Defeat {
        /// The text of the scene's or the hero's `defeat` line.
        last_words: Option<Message>,
    },
    /// The screen of a scene that has run away, and cannot go on.
    Stopped(&'a Fault),
    /// The game's ending.
    Ending {
        /// The heading.
        title: &'a Message,
        /// The last words.
        text: &'a Message,
    },
    /// The quest's credits, which roll after the ending.
    Credits {
        /// How far they have rolled, from 0 to 1.
        progress: f32,
    },
}

/// An `ask`, as far as it has been answered.
#[derive(Debug)]
pub struct Question<'a> {
    /// The name of whoever asks. It is empty if the line has none.
    pub speaker: &'a Message,
    /// The question.
    pub text: &'a Message,
    /// The letters given so far.
    pub typed: &'a str,
    /// The variable that is to hold the answer.
    pub variable: GlobalId,
    /// What the variable says now, and will go on saying if no letter is given.
    pub placeholder: &'a str,
    /// The most letters that can be given.
    pub most: usize,
    /// The keys to pick from.
    pub board: LetterBoard<'a>,
}

/// How an attempt at a trial went.
#[derive(Debug)]
pub struct TrialResults<'a> {
    /// The trial.
    pub trial: &'a Trial,
    /// This attempt's score.
    pub score: f64,
    /// This attempt's medal.
    pub medal: Option<Medal>,
    /// The best score on record, this attempt included.
    pub best: Option<f64>,
    /// Whether this attempt bettered the record.
    pub is_best: bool,
    /// The best medal on record, this attempt included.
    pub best_medal: Option<Medal>,
    /// Whether the trial's reward was given in this attempt.
    pub is_rewarded: bool,
    /// Whether assists were on at any time in this attempt.
    pub is_assisted: bool,
    /// Whether the player skipped the trial.
    pub is_skipped: bool,
}

impl World {
    /// The panel that is open, if one is.
    pub fn panel<'a>(&'a self, tables: &'a Tables) -> Option<Panel<'a>> {
        let panel = self.panel.as_ref()?;
        let scene = &tables[self.stage.scene];
        let kind = match &panel.content {
            PanelContent::Intro => PanelKind::Intro(scene.trial.as_ref()?),
            PanelContent::Talk(conversation) => talk_panel(self, conversation, tables),
            PanelContent::Book(book) => PanelKind::Book(book.page),
            PanelContent::TrialEnd { .. } => PanelKind::TrialEnd(self.trial_results(scene)?),
            PanelContent::Defeat => {
                let last_words = self.last_words(tables, ActorIndex::DIRECTOR);
                PanelKind::Defeat { last_words: last_words.or_else(|| self.last_words(tables, self.hero_index())) }
            }
            PanelContent::Stopped { fault, .. } => PanelKind::Stopped(fault),
            PanelContent::Ending { title, text, .. } => PanelKind::Ending { title, text },
            PanelContent::Credits { .. } => {
                PanelKind::Credits { progress: panel.age_ticks as f32 / roll_ticks(&tables.credits) as f32 }
            }
        };
        let mut choices = panel.content.fixed_choices().to_vec();
        choices.extend(panel.content.answers().iter().map(PanelChoice::Answer));
        Some(Panel { kind, choices, cursor: panel.cursor, age_ticks: panel.age_ticks })
    }

    /// The page that the book is open at, if it is open.
    pub fn open_page(&self) -> Option<BookPage> {
        match self.panel.as_ref()?.content {
            PanelContent::Book(book) => Some(book.page),
            _ => None,
        }
    }

    fn trial_results<'a>(&self, scene: &'a Scene) -> Option<TrialResults<'a>> {
        let attempt = &self.stage.attempt;
        // A trial has no record if an edit has only just made its scene a trial.
        let record = self.progress.trials.get(&scene.name).copied().unwrap_or_default();
        Some(TrialResults {
            trial: scene.trial.as_ref()?,
            score: attempt.score,
            medal: attempt.medal,
            best: record.best,
            is_best: record.medal != attempt.record_before.medal || record.best != attempt.record_before.best,
            best_medal: record.medal,
            is_rewarded: attempt.is_rewarded,
            is_assisted: attempt.is_assisted,
            is_skipped: attempt.is_skipped,
        })
    }

    /// The text of an actor's `defeat` line.
    fn last_words(&self, tables: &Tables, index: ActorIndex) -> Option<Message> {
        let wording = first_lasting!(Evaluator::for_observer(self, tables), index, Lasting::Defeat(text) => text)?;
        Some(Evaluator::for_observer(self, tables).message(wording, &Scope::of_actor(&self.stage, index)))
    }
}

fn talk_panel<'a>(world: &'a World, conversation: &'a Conversation, tables: &'a Tables) -> PanelKind<'a> {
    let Conversation { speaker, line: text, .. } = conversation;
    match tables[conversation.dialogue].beats.get(conversation.beat) {
        Some(Beat::Ask(ask)) => PanelKind::Ask(Question {
            speaker,
            text,
            typed: conversation.typed.as_deref().unwrap_or(""),
            variable: ask.into,
            placeholder: world.text_variable(tables, ask.into),
            most: ask.most,
            board: LetterBoard::new(&ask.letters),
        }),
        Some(&Beat::Say { portrait, .. }) => PanelKind::Talk { speaker, portrait, text },
        _ => PanelKind::Talk { speaker, portrait: None, text },
    }
}
