//! Level files, which become the commands of a dungeon.

mod fields;
mod fittings;
mod level;
mod limits;
mod map;

pub use self::level::Level;
