//! Live play: the real binary in a pseudo-terminal, with an emulator at the other end.

#![cfg(unix)]

mod challenges;
mod drafts;
mod endings;
mod full_disk;
mod hosting;
mod packs;
mod player;
mod playing;
mod resuming;
mod saving;
mod serving;
mod terminals;
mod time;
