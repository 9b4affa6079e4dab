//! Documents, painted and rasterised. Expected pixels are Chromium's unless a test says otherwise.

mod boxes;
mod controls;
mod effects;
mod images;
mod places;
mod stage;
mod tables;
mod transitions;
