//! The RAM that the shows take turns in. Sand has its hot loops copied to the start of it, where they
//! miss no cache, and its storage after them. `memory/shared.x` says which loops those are.

#![allow(unsafe_code, reason = "only the linker knows these addresses")]

use core::{ptr, slice};

use siltbox_embedded::Passes;
use siltbox_embedded::siltbox_core::Setup;

unsafe extern "C" {
    static mut __storage_start: u64;
    static __flow_start: u64;
    static __flow_end: u64;
    static __storage_end: u64;
    /// Their copy in flash.
    static __loops: u64;
}

/// There is one, and no world runs without a loan from it.
pub struct Memory(());

impl Memory {
    pub fn take() -> &'static mut Self {
        cortex_m::singleton!(: Memory = Memory(())).expect("the firmware starts once")
    }

    /// Loads the code of a world, and lends the rest as its storage.
    pub fn lend(&mut self, setup: &Setup) -> &mut [u64] {
        let start = &raw mut __storage_start;
        let words = |end: *const u64| (end.addr() - start.addr()) / size_of::<u64>();
        let code = match setup.scene.name() {
            "sand" if setup.has(Passes::FLOW) => words(&raw const __flow_end),
            "sand" => words(&raw const __flow_start),
            _ => 0,
        };
        // SAFETY: the linker puts nothing else between the two ends of the storage, and has linked
        // this code for its start. The last loan has ended, so no world is still in it.
        unsafe {
            ptr::copy_nonoverlapping(&raw const __loops, start, code);
            cortex_m::asm::dsb();
            cortex_m::asm::isb();
            slice::from_raw_parts_mut(start.add(code), words(&raw const __storage_end) - code)
        }
    }
}
