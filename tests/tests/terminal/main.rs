//! Live play: the real binary in a pseudo-terminal, with an emulator at the other end.

#![cfg(unix)]

mod drafts;
mod endings;
mod hosting;
mod player;
mod playing;
mod terminals;
mod time;
