//! What a room knows of someone who is there, and how it gets their seat's attention.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, OnceLock};

use siltbox_core::Rgb;
use siltbox_core::play::Controls;

use super::Visitor;
use crate::task::locked;
use crate::terminal::Message;

/// By seat. All are among xterm's 256, and dark text can be read on them.
const COLORS: [u32; 12] = [
    0xffd75f, 0x5fd7ff, 0xff87d7, 0x87ff5f, 0xff875f, 0xaf87ff, 0x5fffd7, 0xff5f87, 0xd7ff5f,
    0x87afff, 0xffd7af, 0xd7d7ff,
];

pub struct Player {
    pub controls: Controls,
    /// No other in the room has it.
    pub name: String,
    /// `None` in local play.
    pub visitor: Option<Visitor>,
    pub bell: Arc<Bell>,
}

impl Player {
    pub fn color(&self) -> Rgb {
        Rgb::hex(COLORS[self.controls.seat().number() % COLORS.len()])
    }

    pub fn is_owner(&self) -> bool {
        !self.controls.options().guest
    }
}

/// What a room has to tell one seat, which may be asleep on another thread.
#[derive(Default)]
pub struct Bell {
    /// Whether the world may look different than the seat's picture, and the rest than its screen.
    repaint: AtomicBool,
    redraw: AtomicBool,
    notice: Mutex<Option<String>>,
    /// Why the player has to leave.
    dismissal: OnceLock<String>,
    waker: Option<SyncSender<Message>>,
}

impl Bell {
    pub fn new(waker: Option<SyncSender<Message>>) -> Self {
        Self { waker, repaint: true.into(), ..Self::default() }
    }

    pub fn wake(&self) {
        // A seat whose inbox is full is awake.
        self.waker.iter().for_each(|waker| _ = waker.try_send(Message::Wake));
    }

    fn raise(&self, flag: &AtomicBool) {
        if !flag.swap(true, SeqCst) {
            self.wake();
        }
    }

    pub fn repaint(&self) {
        self.raise(&self.repaint);
    }

    pub fn redraw(&self) {
        self.raise(&self.redraw);
    }

    pub fn has_rung(&self) -> bool {
        self.repaint.load(SeqCst) || self.redraw.load(SeqCst)
    }

    /// Notes that a frame is being drawn. Returns whether the world has to be painted for it.
    pub fn answer(&self) -> bool {
        self.redraw.store(false, SeqCst);
        self.repaint.swap(false, SeqCst)
    }

    pub fn tell(&self, notice: String) {
        *locked(&self.notice) = Some(notice);
        self.redraw();
    }

    pub fn take_notice(&self) -> Option<String> {
        locked(&self.notice).take()
    }

    pub fn dismiss(&self, reason: String) {
        self.dismissal.get_or_init(|| reason);
        self.wake();
    }

    pub fn dismissal(&self) -> Option<&str> {
        self.dismissal.get().map(String::as_str)
    }
}
