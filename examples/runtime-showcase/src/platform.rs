//! How an app starts, which differs between the GPUI families.

pub fn application() -> gpui::Application {
    gpui::Application::new()
}
