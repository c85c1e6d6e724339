//! Opening the real window.

use crate::{Watcher, graphics};
use eframe::egui::ViewportBuilder;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_sim::Recording;
use wickmoor_view::Audio;

pub(crate) const NO_ADAPTER: &str = "no graphics adapter can be used. Install your graphics card's Vulkan driver, \
    or a software one (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)";
const NO_DISPLAY: &str = "there is no display to open a window on. Run this from a desktop session or, on a server, \
    under a virtual one (on Debian and Ubuntu: apt install xvfb, then xvfb-run wickmoor)";
const NO_LIBRARY: &str =
    "If a library is missing, on Debian and Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6";

/// Shows a recording until the window is closed.
pub fn watch(quest: Arc<Quest>, recording: &Recording) -> Result<(), String> {
    open(&quest.tables().title.clone(), [1280.0, 720.0], |context, audio| {
        Watcher::new(context, quest, recording, audio, &crate::default_home())
    })
}

/// Runs `app` until the window is closed.
pub fn open<A: eframe::App + 'static>(
    title: &str,
    size: [f32; 2],
    app: impl FnOnce(&eframe::CreationContext, Audio) -> Result<A, String>,
) -> Result<(), String> {
    let title = title.replace(char::is_control, " ");
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default().with_title(title).with_inner_size(size).with_icon(wickmoor_view::icon()),
        wgpu_options: graphics(),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext| {
        let (audio, trouble) = Audio::open();
        if let Some(why) = trouble {
            eprintln!("wickmoor: playing without sound: {why}");
        }
        Ok(Box::new(app(context, audio)?) as Box<dyn eframe::App>)
    };
    eframe::run_native("wickmoor", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Wgpu(why) => format!("{NO_ADAPTER}\n({why})"),
        eframe::Error::AppCreation(why) => why.to_string(),
        // The cause follows the place in the windowing library's own source.
        other => format!("{NO_DISPLAY}. {NO_LIBRARY}\n({})", other.to_string().rsplit(": ").next().unwrap_or_default()),
    })
}
