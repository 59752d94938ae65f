//! Benchmarks of render_dungeon: none so far.

fn main() {}
