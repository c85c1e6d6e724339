//! The screen machine.

use wickmoor_sim::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    MainMenu,
    Playing,
    Paused,
    GameOver,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Begin,
    Pause,
    LoseFocus,
    Resume,
    /// How the world stands, after the player's latest input.
    Stand(Outcome),
    Quit,
}

impl Screen {
    pub(crate) fn after(self, change: Change) -> Screen {
        use Screen::*;
        match (self, change) {
            (MainMenu, Change::Begin) | (Paused, Change::Resume) => Playing,
            (Playing | GameOver | Win, Change::Pause) | (Playing, Change::LoseFocus) => Paused,
            (Playing | GameOver | Win, Change::Stand(Outcome::Won)) => Win,
            (Playing | GameOver | Win, Change::Stand(Outcome::Lost)) => GameOver,
            (GameOver | Win, Change::Stand(_)) => Playing,
            (_, Change::Quit) => MainMenu,
            _ => self,
        }
    }

    /// Otherwise the player's input goes to the world.
    pub(crate) fn has_menu(self) -> bool {
        matches!(self, Screen::MainMenu | Screen::Paused)
    }
}
