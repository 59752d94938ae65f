//! Turns a panic, a fault or a hang into a new start that can tell the cause.
//!
//! An interrupt feeds the watchdog for as long as the present task has not taken too long. What
//! was going on is kept in RAM that a reset leaves alone.

use core::cell::RefCell;
use core::fmt::{self, Display, Write};
use core::panic::PanicInfo;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU32};

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{ExceptionFrame, exception};

use crate::hal::Watchdog;
use crate::hal::fugit::{HertzU32, MicrosDurationU32};
use crate::hal::watchdog::ScratchRegister;

/// How often the watchdog is fed in a second, and how long it waits for that.
const FEEDS: u32 = 20;
const FAST: MicrosDurationU32 = MicrosDurationU32::millis(500);

/// Kept in a register that the boot loader clears when it restarts the chip for a new image.
const MARK: (ScratchRegister, u32) = (ScratchRegister::Scratch4, u32::from_be_bytes(*b"silt"));

/// What the firmware is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Waiting,
    Accelerometer,
    Panel,
    World,
}

impl Task {
    const ALL: [Self; 4] = [Self::Waiting, Self::Accelerometer, Self::Panel, Self::World];

    fn now() -> Self {
        Self::ALL[usize::from(NOTE.task.load(Relaxed)) % Self::ALL.len()]
    }

    /// In seconds. A script may have thousands of lines before its first tick.
    fn patience(self) -> u32 {
        match self {
            Self::Accelerometer => 1,
            Self::Panel => 3,
            Self::Waiting | Self::World => 60,
        }
    }
}

struct Note {
    task: AtomicU8,
    /// The feeds since the task began.
    age: AtomicU32,
    show: AtomicU32,
    /// What a panic or a fault has said.
    len: AtomicU8,
    text: [AtomicU8; 160],
}

#[allow(unsafe_code, reason = "any bits are a valid note")]
#[unsafe(link_section = ".uninit.note")]
static NOTE: Note = Note {
    task: AtomicU8::new(0),
    age: AtomicU32::new(0),
    show: AtomicU32::new(0),
    len: AtomicU8::new(0),
    text: [const { AtomicU8::new(0) }; _],
};

static WATCHDOG: Mutex<RefCell<Option<Watchdog>>> = Mutex::new(RefCell::new(None));

/// Why the firmware had to start again.
pub struct Mishap {
    pub task: Task,
    /// The number of the show that was playing.
    pub show: usize,
    was_slow: bool,
    text: heapless::String<160>,
}

impl Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.task {
            _ if !self.text.is_empty() => self.text.as_str(),
            Task::Accelerometer => "the accelerometer's bus hung. Check GP6 and GP7",
            Task::Panel if self.was_slow => "the panel's bus hung. Check its wires",
            Task::World if self.was_slow => "a frame took more than a minute",
            _ => "the processor locked up, as it does when its stack overflows",
        };
        write!(f, "Restarted: {cause}")
    }
}

/// Starts the watchdog, and returns what made it bite if it has. `has_bitten` is the chip's word on
/// the last reset.
pub fn start(
    mut watchdog: Watchdog,
    has_bitten: bool,
    mut timer: SYST,
    clock: HertzU32,
) -> Option<Mishap> {
    let mishap = (has_bitten && watchdog.read_scratch(MARK.0) == MARK.1).then(|| {
        let text = NOTE.text.iter().take(NOTE.len.load(Relaxed).into());
        Mishap {
            task: Task::now(),
            show: NOTE.show.load(Relaxed) as usize,
            was_slow: is_overdue(),
            text: text.map(|byte| char::from(byte.load(Relaxed) & 0x7f)).collect(),
        }
    });
    NOTE.len.store(0, Relaxed);
    NOTE.show.store(0, Relaxed);
    begin(Task::Waiting);
    watchdog.write_scratch(MARK.0, MARK.1);
    watchdog.start(FAST);
    interrupt::free(|cs| WATCHDOG.borrow(cs).replace(Some(watchdog)));
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(clock.to_Hz() / FEEDS);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
    mishap
}

pub fn begin(task: Task) {
    NOTE.age.store(0, Relaxed);
    NOTE.task.store(task as u8, Relaxed);
}

pub fn begin_show(number: usize) {
    NOTE.show.store(number as u32, Relaxed);
    begin(Task::World);
}

fn is_overdue() -> bool {
    NOTE.age.load(Relaxed) > FEEDS * Task::now().patience()
}

/// It must not divide: see the firmware's routines.
#[exception]
fn SysTick() {
    NOTE.age.store(NOTE.age.load(Relaxed) + 1, Relaxed);
    if !is_overdue() {
        interrupt::free(|cs| WATCHDOG.borrow(cs).borrow().iter().for_each(Watchdog::feed));
    }
}

/// Adds to the note's text, in ASCII.
struct Pen;

impl Write for Pen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let len = NOTE.len.load(Relaxed);
            let byte = NOTE.text.get(usize::from(len)).ok_or(fmt::Error)?;
            byte.store(if character.is_ascii_graphic() { character as u8 } else { b' ' }, Relaxed);
            NOTE.len.store(len + 1, Relaxed);
        }
        Ok(())
    }
}

/// Notes a cause, unless there is one, and waits for the watchdog.
fn give_up(cause: fmt::Arguments<'_>) -> ! {
    interrupt::disable();
    if NOTE.len.load(Relaxed) == 0 {
        let _ = Pen.write_fmt(cause);
    }
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let file = file.rsplit_once("src/").map_or(file, |(_, file)| file);
    give_up(format_args!("a panic in {file} at line {line}: {}", info.message()))
}

#[allow(unsafe_code, reason = "the runtime asks for it, since a fault may interrupt anything")]
mod fault {
    use super::{ExceptionFrame, exception, give_up};

    #[exception]
    unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
        give_up(format_args!("a hard fault at address {:#x}", frame.pc()))
    }
}
