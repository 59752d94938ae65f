//! WebAssembly, through the three functions that `wasm.mjs` gives it.

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub fn read(buffer: *mut u8, len: usize) -> usize;
        pub fn write(bytes: *const u8, len: usize);
        pub safe fn exit(status: i32) -> !;
    }
}

pub fn read(buffer: &mut [u8]) -> usize {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { host::read(buffer.as_mut_ptr(), buffer.len()) }
}

pub fn write(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { host::write(bytes.as_ptr(), bytes.len()) }
}

pub fn exit(success: bool) -> ! {
    host::exit((!success).into())
}

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    crate::run()
}
