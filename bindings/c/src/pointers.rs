//! The caller's pointers as Rust values. Each function relies on the rules in the header.

use std::ffi::{CStr, c_char};
use std::slice;

use crate::handle::{Failure, SudokuKitStatus};

fn null(name: &str) -> Failure {
    Failure::bad_argument(format!("`{name}` is NULL"))
}

/// Text that is not UTF-8 is no puzzle.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: it is not NULL, so it is text that ends with a NUL.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|cause| Failure(SudokuKitStatus::Invalid, format!("`{name}`: {cause}")))
}

pub unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the caller's.
    (!pointer.is_null())
        .then(|| unsafe { text(pointer, name) })
        .transpose()
}

pub unsafe fn items<'a, T>(
    pointer: *const T,
    length: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    match length {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        // SAFETY: it is not NULL, so it holds as many items as the call says.
        _ => Ok(unsafe { slice::from_raw_parts(pointer, length) }),
    }
}

/// Writes values into a buffer that has room for them, unless it is NULL.
pub unsafe fn fill<T>(buffer: *mut T, values: impl IntoIterator<Item = T>) {
    if !buffer.is_null() {
        for (index, value) in values.into_iter().enumerate() {
            // SAFETY: the buffer is as large as its call says.
            unsafe { buffer.add(index).write(value) };
        }
    }
}

/// Writes text and a NUL, or else says how large the buffer must be.
pub unsafe fn write_text(buffer: *mut c_char, capacity: usize, text: &str) -> Result<(), Failure> {
    if buffer.is_null() {
        return Err(null("the buffer"));
    }
    if text.len() >= capacity {
        let cause = format!(
            "the buffer holds {capacity} bytes, and needs {}",
            text.len() + 1
        );
        return Err(Failure(SudokuKitStatus::BufferTooSmall, cause));
    }
    // SAFETY: it holds `capacity` bytes.
    unsafe { fill(buffer.cast::<u8>(), text.bytes().chain([0])) };
    Ok(())
}
