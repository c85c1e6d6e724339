//! Mends WAV files that were written to a pipe. Their encoder could not go back to fill in their sizes.

use std::sync::Arc;

/// The bytes of a chunk's name and its size.
const CHUNK_HEADER_LENGTH: usize = 8;
/// Where the first chunk begins, after `RIFF`, the file's size and `WAVE`.
const FIRST_CHUNK_START: usize = 12;
/// Encoders write either 0 or some size above this one for "not known".
const LEAST_UNKNOWN_SIZE: usize = 0x7fff_0000;

/// The file with its true sizes. Any file but a streamed WAV is given back as it is.
pub(super) fn with_true_sizes(file: &Arc<[u8]>) -> Arc<[u8]> {
    let Some(data_start) = unsized_data_chunk(file) else { return file.clone() };
    let mut mended = file.to_vec();
    for chunk_start in [0, data_start] {
        let body_start = chunk_start + CHUNK_HEADER_LENGTH;
        let size = (file.len() - body_start) as u32;
        mended[body_start - size_of::<u32>()..body_start].copy_from_slice(&size.to_le_bytes());
    }
    mended.into()
}

/// Where a WAV file's chunk of samples begins, if that chunk does not know its size.
fn unsized_data_chunk(file: &[u8]) -> Option<usize> {
    if !file.starts_with(b"RIFF") {
        return None;
    }
    let mut start = FIRST_CHUNK_START;
    loop {
        let (name, rest) = file.get(start..)?.split_first_chunk::<4>()?;
        let size = u32::from_le_bytes(*rest.first_chunk()?) as usize;
        if name == b"data" {
            return (size == 0 || size >= LEAST_UNKNOWN_SIZE).then_some(start);
        }
        // Each chunk begins at an even place.
        start = size.checked_next_multiple_of(2)?.checked_add(start + CHUNK_HEADER_LENGTH)?;
    }
}
