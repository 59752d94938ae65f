//! Where the Pico's RP2040 and the Pico 2's RP2350 differ: how they boot, and their clocks.

#[cfg(rp2040)]
pub use rp2040::*;
#[cfg(rp2350)]
pub use rp2350::*;

const CRYSTAL_HZ: u32 = 12_000_000;

/// The blocks that the clocks are set up with.
pub struct Clocking {
    pub xosc: hal::pac::XOSC,
    pub clocks: hal::pac::CLOCKS,
    pub pll_sys: hal::pac::PLL_SYS,
    pub pll_usb: hal::pac::PLL_USB,
    #[cfg(rp2040)]
    pub regulator: hal::pac::VREG_AND_CHIP_RESET,
}

#[cfg(rp2040)]
mod rp2040 {
    use hal::clocks::ClocksManager;
    use hal::fugit::HertzU32;
    use hal::pac::RESETS;
    use hal::pac::vreg_and_chip_reset::vreg::VSEL_A;
    use hal::pll::common_configs::PLL_USB_48MHZ;
    use hal::pll::{PLLConfig, setup_pll_blocking};
    use hal::{Watchdog, vreg, xosc};
    pub use rp2040_hal as hal;

    use super::{CRYSTAL_HZ, Clocking};

    pub type Timer = hal::Timer;

    /// Sets up the flash chip. The boot ROM looks for it at the start of flash.
    #[allow(unsafe_code, reason = "nothing else is in this section")]
    #[unsafe(link_section = ".boot2")]
    #[used]
    static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

    /// 200 MHz, which is the chip's fastest supported clock, and needs 1.15 V.
    const PLL: PLLConfig =
        PLLConfig { vco_freq: HertzU32::MHz(1200), refdiv: 1, post_div1: 6, post_div2: 1 };

    /// Over a millisecond on the ring oscillator, in which the voltage settles.
    const SETTLING_CYCLES: u32 = 24_000;

    pub fn start_clocks(
        mut chip: Clocking,
        resets: &mut RESETS,
        watchdog: &mut Watchdog,
    ) -> Option<ClocksManager> {
        vreg::set_voltage(&mut chip.regulator, VSEL_A::VOLTAGE1_15);
        cortex_m::asm::delay(SETTLING_CYCLES);
        let crystal = xosc::setup_xosc_blocking(chip.xosc, HertzU32::Hz(CRYSTAL_HZ)).ok()?;
        watchdog.enable_tick_generation((CRYSTAL_HZ / 1_000_000) as u8);
        let (mut clocks, rate) = (ClocksManager::new(chip.clocks), crystal.operating_frequency());
        let system = setup_pll_blocking(chip.pll_sys, rate, PLL, &mut clocks, resets).ok()?;
        let usb =
            setup_pll_blocking(chip.pll_usb, rate, PLL_USB_48MHZ, &mut clocks, resets).ok()?;
        clocks.init_default(&crystal, &system, &usb).ok().map(|()| clocks)
    }
}

#[cfg(rp2350)]
mod rp2350 {
    use hal::Watchdog;
    use hal::clocks::{ClocksManager, init_clocks_and_plls};
    use hal::pac::RESETS;
    pub use rp235x_hal as hal;

    use super::{CRYSTAL_HZ, Clocking};

    pub type Timer = hal::Timer<hal::timer::CopyableTimer0>;

    /// Tells the boot ROM that this is a program for the Arm cores.
    #[allow(unsafe_code, reason = "nothing else is in this section")]
    #[unsafe(link_section = ".start_block")]
    #[used]
    static IMAGE: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

    /// At 150 MHz.
    pub fn start_clocks(
        chip: Clocking,
        resets: &mut RESETS,
        watchdog: &mut Watchdog,
    ) -> Option<ClocksManager> {
        let Clocking { xosc, clocks, pll_sys, pll_usb } = chip;
        init_clocks_and_plls(CRYSTAL_HZ, xosc, clocks, pll_sys, pll_usb, resets, watchdog).ok()
    }
}
