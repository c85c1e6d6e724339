//! What only the desktop program needs: real windows, screenshots, and the folder that is the player's home.

mod home;
mod screenshot;
mod window;

pub use home::{data_folder, default_home};
pub use screenshot::{ScreenshotError, screenshot};
pub use window::{WINDOW_SIZE, WindowError, WindowSpec, open_window, watch_recording};
