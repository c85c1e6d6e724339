//! The wrapping of binary files: a signature, a version and a checksum, then deflated `postcard`.

use crate::limits::{self, MAX_QUEST, MAX_WORK};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub struct Envelope {
    pub signature: [u8; 8],
    pub version: u32,
    /// What to call the file in a message.
    pub what: &'static str,
}

impl Envelope {
    pub fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        let plain = postcard::to_stdvec(value).expect("plain data always serialises");
        let body = miniz_oxide::deflate::compress_to_vec(&plain, 6);
        let (length, checksum) = (body.len() as u64, xxh3_64(&body));
        [&self.signature[..], &self.version.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body]
            .concat()
    }

    /// The format that a file's header states, so that the right layout can be asked of [`Envelope::open`].
    pub fn version_of(bytes: &[u8]) -> Option<u32> {
        bytes.get(8..)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, String> {
        let what = self.what;
        let truncated = || format!("this {what} is truncated; copy or make it again");
        if !bytes.iter().zip(&self.signature).all(|(a, b)| a == b) {
            return Err(format!("this is not a Wickmoor {what}"));
        }
        let (version, rest) = bytes.get(8..).and_then(|b| b.split_first_chunk()).ok_or_else(truncated)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            let ours = self.version;
            return Err(format!(
                "this {what} is from a newer Wickmoor (format {version}; this one reads up to {ours})"
            ));
        }
        let (length, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (length, intact) = (u64::from_le_bytes(*length), xxh3_64(body) == u64::from_le_bytes(*checksum));
        if !intact && (body.len() as u64) < length {
            return Err(truncated());
        }
        if !intact || body.len() as u64 != length || version == 0 {
            return Err(format!("this {what} was altered or damaged: its checksum does not match"));
        }
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(body, MAX_QUEST)
            .map_err(|_| format!("this {what} is damaged, or unpacks to more than {} MB", MAX_QUEST >> 20))?;
        postcard::from_bytes(&plain).map_err(|e| match limits::ran_out() {
            true => format!("this {what}'s quest has more than {MAX_WORK} lines and values"),
            false if e == postcard::Error::SerdeDeCustom => format!("this {what} is damaged, or longer than two days"),
            false => format!("this {what} is damaged: {e}"),
        })
    }
}
