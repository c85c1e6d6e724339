//! The play buttons of sounds and tunes.

use crate::widgets;
use eframe::egui::{Context, Ui};
use std::sync::Arc;
use std::time::Duration;
use wickmoor_quest::Quest;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_view::Audio;

/// How often the window wakes while a tune plays, since that is made ready a little at a time.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A sound or a tune, by its full name.
#[derive(Clone, PartialEq)]
struct Piece {
    kind: NameKind,
    name: String,
}

/// What is being listened to.
#[derive(Default)]
pub(crate) struct Listening {
    playing: Option<(Arc<Quest>, Piece)>,
    /// Whether a button has been pressed since the last update.
    is_changed: bool,
}

impl Listening {
    /// Shows the button for something of a quest's, if it is a sound or a tune. That of a tune stops it too.
    pub(crate) fn button(&mut self, ui: &mut Ui, quest: Option<&Arc<Quest>>, kind: NameKind, name: &str) {
        let Some(quest) = quest.filter(|_| matches!(kind, NameKind::Sound | NameKind::Music)) else { return };
        let piece = Piece { kind, name: quest.tables().full_name(kind, name).into_owned() };
        let is_playing = self.playing.as_ref().is_some_and(|(_, playing)| *playing == piece);
        let (icon, verb) = if is_playing { ("■", "Stop") } else { ("▶", "Play") };
        if widgets::icon_button(ui, icon, &format!("{verb} {name}"), !name.is_empty()) {
            self.playing = (!is_playing).then(|| (quest.clone(), piece));
            self.is_changed = true;
        }
    }

    /// Stops any tune.
    pub(crate) fn stop(&mut self) {
        self.is_changed |= self.playing.take().is_some();
    }

    /// Whether a button has asked for something that is not being played yet.
    pub(crate) fn is_asked_for(&self) -> bool {
        self.is_changed && self.playing.is_some()
    }

    /// Plays what is asked for. Call it every frame.
    pub(crate) fn update(&mut self, context: &Context, audio: &mut Audio) {
        if std::mem::take(&mut self.is_changed) {
            audio.reset();
        }
        let Some((quest, piece)) = &self.playing else { return };
        let tables = quest.tables();
        let tune = tables.music.iter().position(|tune| piece.kind == NameKind::Music && tune.name == piece.name);
        audio.update_music(tables, tune.map(Into::into));
        if let Some(sound) = tables.sound_named(&piece.name).filter(|_| piece.kind == NameKind::Sound) {
            audio.play_alone(tables, sound);
        }
        if tune.is_none() {
            self.playing = None;
        }
        context.request_repaint_after(POLL_INTERVAL);
    }
}
