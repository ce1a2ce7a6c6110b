use crate::sys;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// One of the `TILTH_ERROR_` constants in [`sys`].
    pub status: sys::tilth_status,
    /// The library's sentence.
    pub message: String,
}

impl Error {
    /// For a hook to fail its tick with.
    pub fn fault(message: impl Into<String>) -> Error {
        Error {
            status: sys::TILTH_ERROR_FAULT,
            message: message.into(),
        }
    }

    /// Whether an action declined. The message is then an answer for the player.
    pub fn is_refusal(&self) -> bool {
        self.status == sys::TILTH_ERROR_REFUSED
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Asks for the message only after a failure.
pub(crate) fn check(status: sys::tilth_status, message: impl FnOnce() -> String) -> Result<()> {
    if status == sys::TILTH_OK {
        return Ok(());
    }
    let message = message();
    Err(Error { status, message })
}
