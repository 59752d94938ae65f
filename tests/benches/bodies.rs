//! Benchmarks of bodies: none so far.

fn main() {}
