//! The host's part of the ocean.

pub fn dump(_: &siltbox_core::ocean::Ocean<'_>) -> serde_json::Value {
    serde_json::json!({})
}
