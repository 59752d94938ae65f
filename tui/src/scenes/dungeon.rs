//! The host's part of the dungeon.

pub fn expand(include: &mut super::Include<'_, '_>) -> miette::Result<()> {
    miette::bail!("`{}` is not built yet", include.verb)
}
pub fn dump(_: &siltbox_core::dungeon::Dungeon<'_>) -> serde_json::Value {
    serde_json::json!({})
}
