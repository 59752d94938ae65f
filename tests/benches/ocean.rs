//! Benchmarks of ocean: none so far.

fn main() {}
