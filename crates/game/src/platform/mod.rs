//! All that differs between a desktop and a browser. Each of the two has the same items.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use eframe::wgpu;
use std::sync::Arc;

/// Asks for no more than WebGL2 gives.
pub fn graphics() -> WgpuConfiguration {
    let device_descriptor = Arc::new(|adapter: &_| wgpu::DeviceDescriptor {
        required_limits: wickmoor_view::limits(adapter),
        ..Default::default()
    });
    let setup = WgpuSetupCreateNew { device_descriptor, ..WgpuSetupCreateNew::without_display_handle() };
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() }
}
