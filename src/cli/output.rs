//! Standard output and standard error.

use std::io::{self, Write};

use super::Status;
use super::replace::buffered;
use crate::os;

/// A reader that has closed the pipe has read enough, and is told nothing.
pub(super) fn reader_has_left(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::BrokenPipe
}

/// Says whether it arrived.
pub fn to_stdout(bytes: &[u8]) -> bool {
    let written = buffered(os::stdout().lock(), |stdout| stdout.write_all(bytes));
    if let Some(cause) = written.as_ref().err().filter(|cause| !reader_has_left(cause)) {
        to_stderr(&format!("error: cannot write to standard output: {cause}\n"));
    }
    written.is_ok()
}

/// For a command whose whole job is to print something.
pub(super) fn print(bytes: &[u8]) -> Status {
    if to_stdout(bytes) { Status::Fine } else { Status::Trouble }
}

/// If this fails, there is nowhere left to say so.
pub fn to_stderr(text: &str) {
    let _ = os::stderr().write_all(text.as_bytes());
}
