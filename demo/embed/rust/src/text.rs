//! Text to and from C.

use crate::{sys, Error, Result};
use std::ffi::{CStr, CString};
use std::os::raw::c_char;
use std::ptr;

/// Refuses a NUL, at which C would cut the text short.
pub fn to_c(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error {
        status: sys::TILTH_ERROR_ARGUMENT,
        message: format!("{text:?} has a NUL character"),
    })
}

pub fn pointer_or_null(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

/// Copies the text, since Tilth's next call may overwrite it.
///
/// # Safety
/// `text` must point to bytes that end in a NUL.
pub unsafe fn from_c(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}
