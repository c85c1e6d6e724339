//! What is asked of the graphics adapter.

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use eframe::wgpu::{Adapter, DeviceDescriptor};
use std::sync::Arc;

/// The graphics set-up of every window. It asks for no more than WebGL2 gives, so all platforms draw alike.
pub fn graphics_configuration() -> WgpuConfiguration {
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..WgpuConfiguration::default() }
}

fn device_descriptor(adapter: &Adapter) -> DeviceDescriptor<'static> {
    DeviceDescriptor { required_limits: wickmoor_view::required_limits(adapter), ..DeviceDescriptor::default() }
}
