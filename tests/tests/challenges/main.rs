//! Challenges: each is solved with the keyboard, and the binary judges what was recorded.

mod judging;
mod keyboard;
mod solutions;
mod terms;
