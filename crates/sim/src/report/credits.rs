//! The credits, with their values worked out.

use crate::eval::{Evaluator, Scope};
use crate::message::Message;
use crate::save::progress::Progress;
use crate::systems::items;
use crate::world::World;
use wickmoor_quest::tables::Tables;

/// A heading of the credits, with the names under it.
#[derive(Clone, Debug, PartialEq)]
pub struct CreditLines {
    /// What they did.
    pub heading: Message,
    /// Who they are.
    pub names: Vec<Message>,
}

impl World {
    /// The credits, as they read now.
    pub fn credits(&self, tables: &Tables) -> Vec<CreditLines> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let scope = Scope::of_director(&self.stage);
        let mut credits = Vec::new();
        for credit in &tables.credits {
            let heading = evaluator.message(&credit.heading, &scope);
            let names = credit.names.iter().map(|name| evaluator.message(name, &scope)).collect();
            credits.push(CreditLines { heading, names });
        }
        credits
    }

    /// The credits with every flag, text and item at its first value, whatever has happened in this world.
    pub fn credits_before_play(&self, tables: &Tables) -> Vec<CreditLines> {
        let globals = tables.globals.iter().map(|global| global.start).collect();
        let mut world = World { progress: Progress::default(), globals, ..self.clone() };
        items::settle(&mut world.progress, tables);
        world.credits(tables)
    }
}
