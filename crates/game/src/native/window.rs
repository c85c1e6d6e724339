//! Opening a real window.

use super::home::default_home;
use crate::language::LanguageWishes;
use crate::platform::graphics_configuration;
use crate::replay_viewer::ReplayViewer;
use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::WgpuError;
use eframe::{App, CreationContext, NativeOptions};
use std::error::Error;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::Recording;
use wickmoor_view::Audio;

/// The width and the height with which the game's window opens.
pub const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];

/// What to tell someone whose computer has no graphics adapter that works.
pub(super) const NO_ADAPTER: &str = "no graphics adapter can be used. Install your graphics card's Vulkan driver, \
    or a software one (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)";
const NO_DISPLAY: &str = "there is no display to open a window on. Run this from a desktop session or, on a server, \
    under a virtual one (on Debian and Ubuntu: apt install xvfb, then xvfb-run wickmoor). \
    If a library is missing, on Debian and Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6";

/// Why a window could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// Nothing can be drawn on this computer.
    #[error("{NO_ADAPTER}\n({0})")]
    NoAdapter(WgpuError),
    /// The window system could not be reached.
    #[error("{NO_DISPLAY}\n({cause})")]
    NoDisplay {
        /// In the windowing library's words.
        cause: String,
    },
    /// What was to be shown in the window could not be made.
    #[error("{0}")]
    App(Box<dyn Error + Send + Sync>),
}

impl From<eframe::Error> for WindowError {
    fn from(error: eframe::Error) -> WindowError {
        match error {
            eframe::Error::Wgpu(error) => WindowError::NoAdapter(error),
            eframe::Error::AppCreation(error) => WindowError::App(error),
            other => {
                // The library's message begins with a place in its own source, which would help nobody.
                let message = other.to_string();
                let cause = message.rsplit_once(": ").map_or(message.as_str(), |(_place, cause)| cause);
                WindowError::NoDisplay { cause: cause.to_owned() }
            }
        }
    }
}

/// How a window presents itself to the desktop.
pub struct WindowSpec<'a> {
    /// What its title bar says.
    pub title: &'a str,
    /// Its width and its height.
    pub size: [f32; 2],
    /// The quest whose icon it has. With none, it has the program's.
    pub quest: Option<&'a Tables>,
    /// The name by which the desktop groups it with others, and finds its launcher.
    pub app_id: &'a str,
}

impl<'a> WindowSpec<'a> {
    /// One of Wickmoor's own windows.
    pub fn titled(title: &'a str) -> WindowSpec<'a> {
        WindowSpec { title, size: WINDOW_SIZE, quest: None, app_id: "wickmoor" }
    }

    /// A window that shows a quest.
    pub fn of_quest(tables: &'a Tables) -> WindowSpec<'a> {
        WindowSpec { quest: Some(tables), ..WindowSpec::titled(tables.text(tables.title)) }
    }
}

/// Opens a window, and runs the app that `make_app` gives until the window is closed.
pub fn open_window<A, E>(
    spec: &WindowSpec,
    make_app: impl FnOnce(&CreationContext, Audio) -> Result<A, E>,
) -> Result<(), WindowError>
where
    A: App + 'static,
    E: Into<Box<dyn Error + Send + Sync>>,
{
    let viewport = ViewportBuilder::default()
        .with_title(spec.title.replace(char::is_control, " "))
        .with_inner_size(spec.size)
        .with_icon(wickmoor_view::window_icon(spec.quest));
    let options = NativeOptions { viewport, wgpu_options: graphics_configuration(), ..NativeOptions::default() };
    let creator: eframe::AppCreator = Box::new(|context| {
        if let Some(render_state) = &context.wgpu_render_state {
            wickmoor_view::quicken_interface(&context.egui_ctx, render_state);
        }
        match make_app(context, open_audio()) {
            Ok(app) => Ok(Box::new(app)),
            Err(error) => Err(error.into()),
        }
    });
    Ok(eframe::run_native(spec.app_id, options, creator)?)
}

/// Opens a window that plays a recording under `quest`, and returns when it is closed.
pub fn watch_recording(quest: Arc<Quest>, recording: &Recording) -> Result<(), WindowError> {
    open_window(&WindowSpec::of_quest(quest.tables()), |context, audio| {
        ReplayViewer::new(context, quest.clone(), recording, audio, &default_home(), &LanguageWishes::of_system())
    })
}

fn open_audio() -> Audio {
    let audio = Audio::open();
    if let Some(error) = audio.startup_error() {
        eprintln!("wickmoor: playing without sound: {error}");
    }
    audio
}
