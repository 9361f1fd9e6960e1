//! The caller's pointers as Rust values. Each function relies on the rules in the header.

use std::ffi::{CStr, CString, c_char, c_void};
use std::fmt::Display;
use std::slice;
use std::str::FromStr;

use crate::failure::{Failure, SudokuKitStatus};

pub fn null(name: &str) -> Failure {
    Failure::bad_argument(format!("`{name}` is NULL"))
}

/// Text that is not UTF-8 is no puzzle.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: it is not NULL, so it is text that ends with a NUL.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|cause| SudokuKitStatus::Invalid.because(format!("`{name}`: {cause}")))
}

/// The value of an option that is text, unless it is NULL.
pub unsafe fn parsed<T: FromStr<Err: Display>>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<T>, Failure> {
    // SAFETY: the caller's.
    let text = (!pointer.is_null()).then(|| unsafe { text(pointer, name) });
    let value = text.transpose()?.map(str::parse).transpose();
    value.map_err(|cause| Failure::bad_argument(format!("`{name}`: {cause}")))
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
    let needed = text.len() + 1;
    if needed > capacity {
        let cause = format!("the buffer holds {capacity} bytes, and needs {needed}");
        return Err(SudokuKitStatus::BufferTooSmall.because(cause));
    }
    // SAFETY: it holds `capacity` bytes.
    unsafe { fill(buffer.cast::<u8>(), text.bytes().chain([0])) };
    Ok(())
}

/// Receives some text, which lasts until it returns, and says whether to go on.
pub type SudokuKitVisitor =
    Option<unsafe extern "C" fn(text: *const c_char, context: *mut c_void) -> bool>;

/// The caller's function as a closure.
pub unsafe fn visitor(
    visit: SudokuKitVisitor,
    context: *mut c_void,
) -> Result<impl Fn(String) -> bool, Failure> {
    let visit = visit.ok_or_else(|| null("visit"))?;
    // SAFETY: the caller gave this function for this context.
    Ok(move |text| unsafe { visit(CString::new(text).unwrap_or_default().as_ptr(), context) })
}
