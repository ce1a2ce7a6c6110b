//! Closures that C calls. No panic leaves this file, since none may unwind through C.

use crate::{sys, text, Error, Result, World};
use std::any::Any;
use std::mem;
use std::os::raw::{c_char, c_void};
use std::panic::{catch_unwind, AssertUnwindSafe};

/// Owns a closure at a fixed address, which is C's `user`. It holds a raw pointer because moving
/// a `Box` would invalidate the copy that C has.
pub struct Closure(*mut dyn Any);

impl Closure {
    pub fn new<F: 'static>(closure: F) -> Closure {
        Closure(Box::into_raw(Box::new(closure)))
    }

    pub fn user(&self) -> *mut c_void {
        self.0.cast()
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        drop(unsafe { Box::from_raw(self.0) });
    }
}

/// Turns a panic into a fault with the panic's message.
fn catch_panic(run: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|payload| {
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        let error = Error::fault(format!("a hook panicked: {message}"));
        // Dropping the payload can panic too.
        if let Err(second) = catch_unwind(AssertUnwindSafe(|| drop(payload))) {
            mem::forget(second);
        }
        Err(error)
    })
}

/// `user` is that of a `Closure` made from an `F`, here and in `run_log`.
pub unsafe extern "C" fn run_hook<F: FnMut(&World) -> Result<()>>(
    raw: *mut sys::tilth_world,
    user: *mut c_void,
) -> sys::tilth_status {
    match catch_panic(|| (*user.cast::<F>())(&World { raw })) {
        Ok(()) => sys::TILTH_OK,
        Err(error) => {
            let message = text::to_c(&error.message.replace('\0', "\\0")).unwrap_or_default();
            sys::tilth_world_fail(raw, sys::TILTH_ERROR_FAULT, message.as_ptr())
        }
    }
}

pub unsafe extern "C" fn run_log<F: FnMut(i32, &str)>(
    user: *mut c_void,
    level: i32,
    message: *const c_char,
    length: usize,
) {
    // A log hook cannot fail a call, and Rust has already printed the panic.
    let _ = catch_panic(|| {
        let bytes = std::slice::from_raw_parts(message.cast(), length);
        (*user.cast::<F>())(level, &String::from_utf8_lossy(bytes));
        Ok(())
    });
}
