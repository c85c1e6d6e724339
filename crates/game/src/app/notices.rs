//! What the player must be told outside the story.

const NOTICE_SECONDS: f64 = 12.0;

/// The notices that are being shown.
#[derive(Default)]
pub(super) struct Notices {
    /// What is wrong with the quest's files. It is shown first, and for as long as anything is.
    pub reload_failure: Option<String>,
    passing: Vec<PassingNotice>,
}

/// A notice that goes away by itself.
struct PassingNotice {
    text: String,
    expires_at_seconds: f64,
}

impl Notices {
    /// Shows a notice and prints it, unless the same one is being shown already.
    pub(super) fn post(&mut self, text: String, now_seconds: f64) {
        if self.passing.iter().any(|notice| notice.text == text) {
            return;
        }
        eprintln!("wickmoor: {}", text.replace(char::is_control, " "));
        self.passing.push(PassingNotice { text, expires_at_seconds: now_seconds + NOTICE_SECONDS });
    }

    /// Takes away those that have been shown for long enough.
    pub(super) fn expire(&mut self, now_seconds: f64) {
        self.passing.retain(|notice| now_seconds < notice.expires_at_seconds);
    }

    /// Whether any is still to go away by itself, which takes another frame.
    pub(super) fn is_any_passing(&self) -> bool {
        !self.passing.is_empty()
    }

    /// All that are being shown, from the top down.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let passing = self.passing.iter().map(|notice| notice.text.as_str());
        self.reload_failure.as_deref().into_iter().chain(passing)
    }
}
