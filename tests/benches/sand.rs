//! Benchmarks of sand: none so far.

fn main() {}
