//! What waits to go to the panel. An interrupt feeds it to DMA, so that the end of a frame is sent
//! while the next tick runs: a whole picture takes the bus 18 ms.

use core::cell::RefCell;
use core::convert::Infallible;

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use embedded_graphics::primitives::Rectangle;
use heapless::{Deque, Vec};
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart};
use static_cell::ConstStaticCell;

use super::wire::{DataPin, Spi, Wire};
use crate::hal::dma::single_buffer::{Config, Transfer};
use crate::hal::dma::{CH0, Channel, SingleChannel};
use crate::hal::pac::{Interrupt, interrupt};

/// A row of tiles across the panel, in pairs of pixels, so that it is aligned.
pub type Buffer = [u32; 240 * 4 / 2];

/// More would speed up only frames that change wholly, and take from the scenes' storage.
const BUFFERS: usize = 11;

/// The command that does nothing, but for ending a write of pixels.
const NOP: u8 = 0;

pub enum Job {
    /// Makes the pixels that follow fill an area of the controller's memory, which is not empty.
    Open(Rectangle),
    Send(Rows),
    /// Ends a frame. The panel is always selected, and noise must not pass for pixels.
    Close,
}

/// Rows of pixels that are each sent a number of times.
pub struct Rows {
    buffer: &'static mut Buffer,
    /// In bytes: of all rows, of one, and of those that are done with.
    len: usize,
    row: usize,
    done: usize,
    repeats: u32,
    /// How often the present row has been sent.
    sent: u32,
}

impl Rows {
    pub fn new(buffer: &'static mut Buffer, len: usize, row: usize, repeats: u32) -> Self {
        assert!(len <= size_of_val(buffer));
        Self { buffer, len, row: if repeats == 1 { len } else { row }, done: 0, repeats, sent: 0 }
    }

    /// Counts a row as sent, and returns whether there are more.
    fn advance(&mut self) -> bool {
        self.sent += 1;
        if self.sent == self.repeats {
            (self.done, self.sent) = (self.done + self.row, 0);
        }
        self.done < self.len
    }
}

#[allow(unsafe_code, reason = "DMA reads through a pointer")]
// SAFETY: the bytes lie within the buffer, which is static and owned by the transfer.
unsafe impl embedded_dma::ReadBuffer for Rows {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        let row = &bytemuck::bytes_of(self.buffer)[self.done..][..self.row];
        (row.as_ptr(), row.len())
    }
}

enum Line {
    Silent(Channel<CH0>, Spi),
    Sending(Transfer<Channel<CH0>, Rows, Spi>),
}

struct Queue {
    /// Absent only while it changes.
    line: Option<Line>,
    data: DataPin,
    jobs: Deque<Job, { 2 * BUFFERS }>,
    spare: Vec<&'static mut Buffer, BUFFERS>,
}

static QUEUE: Mutex<RefCell<Option<Queue>>> = Mutex::new(RefCell::new(None));

/// Repeats `attempt` until it succeeds. The interrupt gets its turn in between.
fn wait_for<T>(mut attempt: impl FnMut(&mut Queue) -> Option<T>) -> T {
    loop {
        if let Some(result) = free(|cs| attempt(QUEUE.borrow(cs).borrow_mut().as_mut()?)) {
            return result;
        }
    }
}

/// Takes over the bus. It comes before all else here.
pub fn start(spi: Spi, data: DataPin, mut channel: Channel<CH0>) {
    static SPARE: ConstStaticCell<[Buffer; BUFFERS]> = ConstStaticCell::new([[0; _]; _]);
    channel.enable_irq0();
    let (line, spare) = (Some(Line::Silent(channel, spi)), SPARE.take().iter_mut().collect());
    free(|cs| QUEUE.borrow(cs).replace(Some(Queue { line, data, jobs: Deque::new(), spare })));
    #[allow(unsafe_code, reason = "no safe function does this")]
    // SAFETY: no critical section relies on this interrupt's mask.
    unsafe {
        NVIC::unmask(Interrupt::DMA_IRQ_0);
    }
}

/// A buffer to fill and [`push`], once there is one.
pub fn buffer() -> &'static mut Buffer {
    wait_for(|queue| queue.spare.pop())
}

/// Adds a job, once there is room.
pub fn push(job: Job) {
    let mut job = Some(job);
    wait_for(|queue| {
        job = queue.jobs.push_back(job.take()?).err();
        if matches!(queue.line, Some(Line::Silent(..))) {
            let Ok(()) = queue.serve();
        }
        job.is_none().then_some(())
    });
}

/// It must not divide: see the firmware's routines.
#[interrupt]
fn DMA_IRQ_0() {
    let Ok(()) = wait_for(|queue| Some(queue.serve()));
}

impl Queue {
    /// Goes on with the jobs until DMA has one or none is left.
    fn serve(&mut self) -> Result<(), Infallible> {
        let (channel, mut spi) = match self.line.take().expect("the line is always put back") {
            Line::Silent(channel, spi) => (channel, spi),
            Line::Sending(transfer) => {
                let (mut channel, mut rows, spi) = transfer.wait();
                channel.check_irq0();
                if rows.advance() {
                    self.line = Some(Line::Sending(Config::new(channel, rows, spi).start()));
                    return Ok(());
                }
                let _came_from_there = self.spare.push(rows.buffer);
                (channel, spi)
            }
        };
        while let Some(job) = self.jobs.pop_front() {
            let mut wire = Wire { spi: &mut spi, data: &mut self.data };
            match job {
                Job::Open(area) => {
                    let (first, last) = (area.top_left, area.bottom_right().unwrap_or_default());
                    wire.write_command(SetColumnAddress::new(first.x as u16, last.x as u16))?;
                    wire.write_command(SetPageAddress::new(first.y as u16, last.y as u16))?;
                    wire.write_command(WriteMemoryStart)?;
                }
                Job::Close => wire.write_raw(NOP, &[])?,
                Job::Send(rows) => {
                    self.line = Some(Line::Sending(Config::new(channel, rows, spi).start()));
                    return Ok(());
                }
            }
        }
        self.line = Some(Line::Silent(channel, spi));
        Ok(())
    }
}
