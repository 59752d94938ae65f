//! The ocean from outside: through the binary, and through its controls.

mod controls;
mod scripts;
