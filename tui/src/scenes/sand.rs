//! The host's part of the sand scene.

pub fn expand(include: &mut super::Include<'_, '_>) -> miette::Result<()> {
    miette::bail!("`{}` is not built yet", include.verb)
}
pub fn dump(_: &siltbox_core::sand::Sand<'_>) -> serde_json::Value {
    serde_json::json!({})
}
