//! The spheres and the workshop, through the binary.

mod picture;
mod scripts;
