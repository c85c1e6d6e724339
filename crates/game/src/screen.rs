//! Which screen the game is on, and what moves it to another.

use wickmoor_sim::Outcome;

/// What the game is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The main menu or one of its pages, in front of a scene that plays by itself.
    MainMenu,
    /// The world, with the player in control.
    Playing,
    /// The pause menu or one of its pages. The world stands still.
    Paused,
    /// The world's panel for a fallen hero, or for a trial that gave no medal.
    GameOver,
    /// The world's panel for a medal, or for the ending.
    Win,
}

/// Something that may lead to another screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScreenEvent {
    Begin,
    Pause,
    LoseFocus,
    Resume,
    /// The world has ticked, and this is how it stands.
    Ticked(Outcome),
    QuitToMainMenu,
}

impl Screen {
    /// The screen that an event leads to from this one.
    pub(crate) fn after(self, event: ScreenEvent) -> Screen {
        let shows_world = !self.has_menu();
        match event {
            ScreenEvent::Begin if self == Screen::MainMenu => Screen::Playing,
            ScreenEvent::Resume if self == Screen::Paused => Screen::Playing,
            ScreenEvent::Pause if shows_world => Screen::Paused,
            ScreenEvent::LoseFocus if self == Screen::Playing => Screen::Paused,
            ScreenEvent::Ticked(Outcome::Won) if shows_world => Screen::Win,
            ScreenEvent::Ticked(Outcome::Lost) if shows_world => Screen::GameOver,
            ScreenEvent::Ticked(_) if shows_world => Screen::Playing,
            ScreenEvent::QuitToMainMenu => Screen::MainMenu,
            _ => self,
        }
    }

    /// Whether the player's input goes to a menu. Otherwise it goes to the world.
    pub(crate) fn has_menu(self) -> bool {
        matches!(self, Screen::MainMenu | Screen::Paused)
    }
}
