//! Round bodies.

#[cfg(feature = "spheres")]
mod spheres;
#[cfg(feature = "spheres")]
pub use spheres::Spheres;
#[cfg(feature = "workshop")]
mod workshop;
#[cfg(feature = "workshop")]
pub use workshop::Workshop;
