//! The two functions that Rust's library and GPUI import, and that Wine 8 lacks. It is built
//! once, and copied to the name of each one's DLL.

#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(bytes: *mut u8, length: u32) -> u8;
}

/// Of `bcryptprimitives.dll`.
///
/// # Safety
///
/// `bytes` has room for `length` of them.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn ProcessPrng(bytes: *mut u8, length: usize) -> i32 {
    unsafe { RtlGenRandom(bytes, length as u32).into() }
}

/// Of `icuuc.dll`.
///
/// # Safety
///
/// `text` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn u_strlen(text: *const u16) -> i32 {
    let mut length = 0;
    while unsafe { *text.add(length) } != 0 {
        length += 1;
    }
    length as i32
}
