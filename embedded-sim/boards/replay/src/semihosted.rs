//! Bare metal under QEMU, through semihosting: the recording is the host's standard input.

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::fs::File;
use semihosting::io::{Read, Write, stdout};

pub fn read(buffer: &mut [u8]) -> usize {
    // As a file, since QEMU's console never says that its input has ended.
    let (mut file, mut len) = (File::open(c"/dev/stdin").expect("the host has one"), 0);
    while let Ok(more @ 1..) = file.read(&mut buffer[len..]) {
        len += more;
    }
    len
}

pub fn write(bytes: &[u8]) {
    // What is lost here shows as a difference from the host.
    let _ = stdout().and_then(|mut out| out.write_all(bytes));
}

pub fn exit(success: bool) -> ! {
    semihosting::process::exit((!success).into())
}

#[entry]
fn main() -> ! {
    crate::run()
}
