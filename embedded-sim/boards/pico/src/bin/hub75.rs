//! The firmware for a HUB75 panel of 64x32, which lights two rows at a time.
//!
//! R1, G1, B1, R2, G2 and B2 are GP8 to GP13, A to D are GP2 to GP5, and CLK, LAT and OE are GP26 to
//! GP28. DMA feeds a state machine, which shows each bit of a row's levels for twice as long as the
//! last. An interrupt starts every sweep, so the panel goes dark if the processor stops.

#![no_std]
#![no_main]

use core::cell::RefCell;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use embedded_graphics::pixelcolor::Rgb888;
use pio::{Instruction, InstructionOperands, SetDestination, SideSet};
use siltbox_embedded::{Layout, Matrix, Programme, Wiring};
use siltbox_pico::hal::dma::single_buffer::{Config, Transfer};
use siltbox_pico::hal::dma::{CH0, Channel, DMAExt, SingleChannel};
use siltbox_pico::hal::gpio::FunctionPio0;
use siltbox_pico::hal::pac::{Interrupt, PIO0, interrupt};
use siltbox_pico::hal::pio::{
    Buffers, PIOBuilder, PIOExt, PinDir, PinState, SM0, ShiftDirection, Tx,
};
use siltbox_pico::{Driver, Leds, Spare, hal};
use static_cell::ConstStaticCell;

const WIDTH: usize = 64;
const HEIGHT: usize = 32;
const WIRING: Wiring = Wiring::rows(WIDTH as u32, HEIGHT as u32);

/// In µA: for all the light, and for one channel at its brightest, in a panel that takes 4 A for white.
const SUPPLY: u32 = 1_500_000;
const CHANNEL: u32 = 650;

/// The state machine's steps in a second. A column takes two.
const STEP_HZ: u32 = 25_000_000;

/// The steps for which the lowest bit of a level is lit.
const DIMMEST: u16 = 8;

/// The first pin of the colours, of the address, and of CLK, LAT and OE.
const COLORS: u8 = 8;
const ADDRESS: u8 = 2;
const CONTROL: u8 = 26;

/// What the state machine takes for one bit of a pair of rows.
#[repr(C, align(4))]
struct Line {
    last_column: [AtomicU8; 4],
    columns: [AtomicU8; WIDTH],
    /// The instruction that sets the address, and the steps to stay lit, less one.
    ending: [AtomicU8; 4],
}

static LINES: [[Line; 8]; HEIGHT / 2] = [const {
    [const {
        Line {
            last_column: [const { AtomicU8::new(0) }; _],
            columns: [const { AtomicU8::new(0) }; _],
            ending: [const { AtomicU8::new(0) }; _],
        }
    }; _]
}; _];

static MATRIX: ConstStaticCell<Matrix<{ WIRING.area() }>> =
    ConstStaticCell::new(Matrix::new(WIRING).with_power(SUPPLY, CHANNEL));

/// All of [`LINES`], as DMA reads it.
struct Sweep;

#[allow(unsafe_code, reason = "DMA reads through a pointer")]
// SAFETY: the lines are static, aligned and without padding, and only change atomically.
unsafe impl embedded_dma::ReadBuffer for Sweep {
    type Word = u32;

    unsafe fn read_buffer(&self) -> (*const u32, usize) {
        (LINES.as_ptr().cast(), size_of_val(&LINES) / size_of::<u32>())
    }
}

type Sweeping = Transfer<Channel<CH0>, Sweep, Tx<(PIO0, SM0)>>;

static SWEEPING: Mutex<RefCell<Option<Sweeping>>> = Mutex::new(RefCell::new(None));

#[interrupt]
fn DMA_IRQ_1() {
    free(|cs| {
        let next = SWEEPING.borrow(cs).take().map(|transfer| {
            let (mut channel, sweep, queue) = transfer.wait();
            channel.check_irq1();
            Config::new(channel, sweep, queue).start()
        });
        SWEEPING.borrow(cs).replace(next);
    });
}

struct Hub75;

/// Fills in all of the lines but their colours.
fn frame_lines() {
    let store = |bytes: &[AtomicU8; 4], word: u32| {
        bytes.iter().zip(word.to_le_bytes()).for_each(|(byte, value)| byte.store(value, Relaxed));
    };
    for (row, lines) in (0..).zip(&LINES) {
        let operands = InstructionOperands::SET { destination: SetDestination::PINS, data: row };
        let select = Instruction { operands, delay: 0, side_set: Some(0b100) }
            .encode(SideSet::new(false, 3, false));
        for (bit, line) in lines.iter().enumerate() {
            store(&line.last_column, WIDTH as u32 - 1);
            store(&line.ending, u32::from(select) | u32::from((DIMMEST << bit) - 1) << 16);
        }
    }
}

fn connect(mut spare: Spare<'_>) -> Hub75 {
    // The bits that are set on the side are OE, which darkens the panel, LAT and CLK.
    let program = pio::pio_asm!(
        ".side_set 3",
        "    out x, 32       side 0b100",
        "shift:",
        "    out pins, 8     side 0b100",
        "    jmp x-- shift   side 0b101",
        "    out exec, 16    side 0b100",
        "    out x, 16       side 0b110 [1]",
        "    nop             side 0b100 [3]",
        "shine:",
        "    jmp x-- shine   side 0b000",
    );
    let (mut pio, machine, ..) = spare.pio.split(&mut spare.resets);
    let program = pio.install(&program.program).expect("it is the only program");
    let (mut machine, _, queue) = PIOBuilder::from_installed_program(program)
        .out_pins(COLORS, 6)
        .set_pins(ADDRESS, 4)
        .side_set_pin_base(CONTROL)
        .out_shift_direction(ShiftDirection::Right)
        .autopull(true)
        .buffers(Buffers::OnlyTx)
        .clock_divisor_fixed_point((spare.clock.to_Hz() / STEP_HZ) as u16, 0)
        .build(machine);
    let pins = (COLORS..COLORS + 6).chain(ADDRESS..ADDRESS + 4).chain(CONTROL..CONTROL + 3);
    machine.set_pins([(CONTROL + 2, PinState::High)]);
    machine.set_pindirs(pins.map(|pin| (pin, PinDir::Output)));

    let ((a, b), (c, d)) =
        spare.gp2_and_gp3.take().zip(spare.gp4_and_gp5.take()).expect("nothing else has them");
    let (clock, latch, blank) = spare.gp26_to_gp28;
    macro_rules! hand_over {
        ($($pin:expr),*) => { $($pin.into_function::<FunctionPio0>();)* };
    }
    hand_over!(
        blank,
        latch,
        clock,
        a,
        b,
        c,
        d,
        spare.dc,
        spare.cs,
        spare.sck,
        spare.mosi,
        spare.reset,
        spare.backlight
    );

    frame_lines();
    machine.start();
    let mut channel = spare.dma.split(&mut spare.resets).ch0;
    channel.enable_irq1();
    free(|cs| SWEEPING.borrow(cs).replace(Some(Config::new(channel, Sweep, queue).start())));
    #[allow(unsafe_code, reason = "no safe function does this")]
    // SAFETY: no critical section relies on this interrupt's mask.
    unsafe {
        NVIC::unmask(Interrupt::DMA_IRQ_1);
    }
    Hub75
}

impl Driver for Hub75 {
    fn send(&mut self, levels: impl Iterator<Item = [u8; 3]>) {
        for (led, [r, g, b]) in levels.enumerate() {
            let (column, row) = (led % WIDTH, led / WIDTH);
            let shift = if row < HEIGHT / 2 { 0 } else { 3 };
            for (bit, line) in LINES[row % (HEIGHT / 2)].iter().enumerate() {
                let (colors, byte) = (
                    r >> bit & 1 | (g >> bit & 1) << 1 | (b >> bit & 1) << 2,
                    &line.columns[column],
                );
                byte.store(byte.load(Relaxed) & !(7 << shift) | colors << shift, Relaxed);
            }
        }
    }
}

#[hal::entry]
fn main() -> ! {
    let layout = Layout::new::<Rgb888>(WIDTH as u32, HEIGHT as u32).with_leds(true);
    siltbox_pico::run(Programme::new(layout), |spare| Leds {
        matrix: MATRIX.take(),
        driver: connect(spare),
    })
}
