//! The terminal and the link to it.
