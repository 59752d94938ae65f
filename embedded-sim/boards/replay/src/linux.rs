//! Linux, through its C library: the recording is the standard input.

#[link(name = "c")]
unsafe extern "C" {}

pub fn read(buffer: &mut [u8]) -> usize {
    let mut len = 0;
    loop {
        let rest = &mut buffer[len..];
        // SAFETY: the pointer and the length are those of a slice.
        match unsafe { libc::read(libc::STDIN_FILENO, rest.as_mut_ptr().cast(), rest.len()) } {
            ..=0 => return len,
            more => len += more as usize,
        }
    }
}

pub fn write(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { libc::write(libc::STDOUT_FILENO, bytes.as_ptr().cast(), bytes.len()) };
}

pub fn exit(success: bool) -> ! {
    // SAFETY: it may be called at any time.
    unsafe { libc::exit((!success).into()) }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

// An installed `core` is built for unwinding and names these two, which an abort never calls.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() {}
