//! The wrapping of binary files: a signature, a version, a length and a checksum, then deflated `postcard`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// The most that a file may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
const COMPRESSION_LEVEL: u8 = 6;

/// One kind of binary file.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// The bytes that every such file begins with.
    pub signature: [u8; 8],
    /// The format that is written. Earlier ones are read too.
    pub version: u32,
    /// What messages call the file, such as "pack".
    pub name: &'static str,
}

/// The body of a file whose header is sound.
#[derive(Debug)]
pub struct Contents {
    /// The file's format, which says what layout to [decode](Contents::decode).
    pub version: u32,
    name: &'static str,
    bytes: Vec<u8>,
}

/// Why a file could not be opened. Each variant holds the [name](Envelope::name) of its kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnvelopeError {
    /// It has another signature.
    #[error("this is not a Wickmoor {0}")]
    OtherKind(&'static str),
    /// It ends early.
    #[error("this {0} is truncated; copy or make it again")]
    Truncated(&'static str),
    /// Its format is later than any that is known.
    #[error("this {name} is from a newer Wickmoor (format {found}; this one reads up to {known})")]
    Newer {
        /// What the file is.
        name: &'static str,
        /// Its format.
        found: u32,
        /// The latest format that can be read.
        known: u32,
    },
    /// Its body does not match its header.
    #[error("this {0} was altered or damaged: its checksum does not match")]
    Altered(&'static str),
    /// Its body does not inflate within the limit.
    #[error("this {0} is damaged, or unpacks to more than {megabytes} MB", megabytes = MAX_UNPACKED_BYTES >> 20)]
    Inflation(&'static str),
    /// The layout's own `Deserialize` refused it. `postcard` drops the reason, so the caller should give one.
    #[error("this {0} is damaged, or holds more than a {0} can")]
    Refused(&'static str),
    /// Its body is not of the layout that was asked for.
    #[error("this {0} is damaged: {1}")]
    Layout(&'static str, postcard::Error),
}

impl Envelope {
    /// Gives the bytes of a file that holds `value`. Equal values give equal bytes.
    pub fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        let plain = postcard::to_stdvec(value).expect("plain data always serialises");
        let body = miniz_oxide::deflate::compress_to_vec(&plain, COMPRESSION_LEVEL);
        let mut file = self.signature.to_vec();
        file.extend(self.version.to_le_bytes());
        file.extend((body.len() as u64).to_le_bytes());
        file.extend(xxh3_64(&body).to_le_bytes());
        file.extend(body);
        file
    }

    /// Whether a file begins with this kind's signature.
    pub fn recognises(&self, file: &[u8]) -> bool {
        file.starts_with(&self.signature)
    }

    /// Checks a file's header, and inflates its body.
    pub fn open(&self, file: &[u8]) -> Result<Contents, EnvelopeError> {
        let name = self.name;
        if !self.recognises(file) && !self.signature.starts_with(file) {
            return Err(EnvelopeError::OtherKind(name));
        }
        let mut body = file;
        let _signature: [u8; 8] = self.take(&mut body)?;
        let version = u32::from_le_bytes(self.take(&mut body)?);
        if version > self.version {
            return Err(EnvelopeError::Newer { name, found: version, known: self.version });
        }
        let length = u64::from_le_bytes(self.take(&mut body)?);
        let checksum = u64::from_le_bytes(self.take(&mut body)?);
        let is_intact = xxh3_64(body) == checksum;
        if !is_intact && (body.len() as u64) < length {
            return Err(EnvelopeError::Truncated(name));
        }
        if !is_intact || body.len() as u64 != length || version == 0 {
            return Err(EnvelopeError::Altered(name));
        }
        match miniz_oxide::inflate::decompress_to_vec_with_limit(body, MAX_UNPACKED_BYTES) {
            Ok(bytes) => Ok(Contents { version, name, bytes }),
            Err(_) => Err(EnvelopeError::Inflation(name)),
        }
    }

    /// Takes the header's next field off the front of `bytes`.
    fn take<const LENGTH: usize>(&self, bytes: &mut &[u8]) -> Result<[u8; LENGTH], EnvelopeError> {
        let (field, after) = bytes.split_first_chunk().ok_or(EnvelopeError::Truncated(self.name))?;
        *bytes = after;
        Ok(*field)
    }
}

impl Contents {
    /// Reads the body as the layout of its [version](Contents::version).
    pub fn decode<Layout: DeserializeOwned>(&self) -> Result<Layout, EnvelopeError> {
        match postcard::from_bytes(&self.bytes) {
            Ok(value) => Ok(value),
            Err(postcard::Error::SerdeDeCustom) => Err(EnvelopeError::Refused(self.name)),
            Err(error) => Err(EnvelopeError::Layout(self.name, error)),
        }
    }
}
