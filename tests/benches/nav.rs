//! Benchmarks of nav: none so far.

fn main() {}
