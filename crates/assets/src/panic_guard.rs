//! Catches the panics of other people's decoders, some of which panic on a damaged file.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// A decoder panicked, which is taken to mean that its file is damaged.
pub(crate) struct DecoderPanicked;

/// Runs a decoder, and turns its panic into an error.
pub(crate) fn catch_decoder_panic<T>(decode: impl FnOnce() -> T) -> Result<T, DecoderPanicked> {
    IS_DECODING.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.map_err(|_| DecoderPanicked)
}

/// Whether this thread is inside a decoder whose panic will be caught.
///
/// A panic hook should stay quiet while this holds: the panic means a damaged file, and is not a crash.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}
