//! Which language the game is shown in.

use crate::storage::Settings;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_translation::{Language, Translator};

/// The languages that the system or the browser says the player reads, the best first.
fn system_languages() -> Vec<Language> {
    // A locale such as `C` names no language.
    sys_locale::get_locales().filter_map(|code| code.parse().ok()).collect()
}

/// What is known of the player's language, apart from the settings.
#[derive(Clone, Debug, Default)]
pub struct LanguageWishes {
    /// The language that this run was asked for in. It holds until the player chooses another.
    pub asked_for: Option<Language>,
    /// Those of the system, the best first.
    pub of_system: Vec<Language>,
}

impl LanguageWishes {
    /// Only those of the system.
    pub fn of_system() -> LanguageWishes {
        LanguageWishes { asked_for: None, of_system: system_languages() }
    }

    /// The language that was asked for or chosen, unless the system's is followed.
    pub(crate) fn chosen(&self, settings: &Settings) -> Option<Language> {
        self.asked_for.clone().or_else(|| settings.language.as_ref()?.parse().ok())
    }

    /// A quest in the language that was chosen or, if it lacks that, in the system's, or else as it is written.
    pub(crate) fn translator(&self, quest: &Arc<Quest>, settings: &Settings) -> Arc<Translator> {
        let wanted: Vec<Language> = self.chosen(settings).into_iter().chain(self.of_system.iter().cloned()).collect();
        Arc::new(Translator::preferring(quest.clone(), &wanted))
    }
}
