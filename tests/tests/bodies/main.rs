//! The spheres and the workshop, through the binary.

mod looks;
mod picture;
mod scripts;
