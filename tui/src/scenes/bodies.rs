//! The host's part of the spheres and the workshop.

pub fn expand(include: &mut super::Include<'_, '_>) -> miette::Result<()> {
    miette::bail!("`{}` is not built yet", include.verb)
}
pub fn dump_spheres(_: &siltbox_core::bodies::Spheres<'_>) -> serde_json::Value {
    serde_json::json!({})
}
pub fn dump_workshop(_: &siltbox_core::bodies::Workshop<'_>) -> serde_json::Value {
    serde_json::json!({})
}
