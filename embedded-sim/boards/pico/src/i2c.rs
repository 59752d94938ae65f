//! An I2C bus that reports every device that does not answer.
//!
//! The HAL returns `Ok` from a write that fits its queue, also if the write was aborted, and the
//! chip then drops all commands until the abort has been read. After a read, the HAL leaves the
//! mark of its stop, and takes that for the end of the next write. This clears up after both.

use core::ops::Deref;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::PinState;
use embedded_hal::i2c::{ErrorType, I2c, Operation};

use crate::hal::I2C;
use crate::hal::gpio::{
    FunctionI2C, FunctionNull, FunctionSioInput, FunctionSioOutput, Pin, PinId, PullDown, PullUp,
    ValidFunction,
};
use crate::hal::i2c::Error;
use crate::hal::pac::i2c0::RegisterBlock;

pub struct Bus<B, Pins> {
    hal: I2C<B, Pins>,
    registers: &'static RegisterBlock,
}

impl<B: Deref<Target = RegisterBlock>, Pins> Bus<B, Pins> {
    /// `configure` sets up the block, as `I2C::i2c0` does.
    pub fn new(block: B, configure: impl FnOnce(B) -> I2C<B, Pins>) -> Self {
        #[allow(unsafe_code, reason = "the HAL does not lend the block that it owns")]
        // SAFETY: registers stay where they are, and are only used between the HAL's calls.
        let registers = unsafe { &*core::ptr::from_ref::<RegisterBlock>(&block) };
        Self { hal: configure(block), registers }
    }

    /// Whether a device is there. Reading a byte changes nothing in it.
    pub fn answers(&mut self, address: u8) -> bool {
        self.read(address, &mut [0]).is_ok()
    }
}

impl<B, Pins> ErrorType for Bus<B, Pins> {
    type Error = Error;
}

impl<B: Deref<Target = RegisterBlock>, Pins> I2c for Bus<B, Pins> {
    fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), Error> {
        let result = I2c::transaction(&mut self.hal, address, operations);
        while self.registers.ic_status().read().activity().bit_is_set() {}
        let abort = self.registers.ic_tx_abrt_source().read().bits();
        self.registers.ic_clr_intr().read();
        result.and(if abort == 0 { Ok(()) } else { Err(Error::Abort(abort)) })
    }
}

/// Makes a pin the clock of a bus. It first pulses nine times, so that a device which a reset has
/// left in the middle of a byte lets go of the data line.
pub fn freed_clock<Id>(
    pin: Pin<Id, FunctionNull, PullDown>,
    delay: &mut impl DelayNs,
) -> Pin<Id, FunctionI2C, PullUp>
where
    Id: PinId
        + ValidFunction<FunctionI2C>
        + ValidFunction<FunctionSioInput>
        + ValidFunction<FunctionSioOutput>,
{
    let mut pin = pin.into_pull_up_input();
    for _ in 0..9 {
        // It is only ever pulled down, as on any I2C bus.
        let low = pin.into_push_pull_output_in_state(PinState::Low);
        delay.delay_us(10);
        pin = low.into_pull_up_input();
        delay.delay_us(10);
    }
    pin.reconfigure()
}
