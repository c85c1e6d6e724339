//! A cursor over a file's bytes, whose errors say where they arose.

use crate::error::{AsepriteError, Damage};
use glam::{UVec2, uvec2};

/// Reads little-endian values from a stretch of a file.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Where `rest` starts in the file.
    offset: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader { rest: bytes, offset: 0 }
    }

    /// The error of something wrong at the cursor.
    pub(crate) fn damaged(&self, damage: Damage) -> AsepriteError {
        AsepriteError::Damaged { offset: self.offset, damage }
    }

    /// All that has not been read.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn bytes(&mut self, length: usize) -> Result<&'a [u8], AsepriteError> {
        let (bytes, rest) = self.rest.split_at_checked(length).ok_or(self.damaged(Damage::CutShort))?;
        self.rest = rest;
        self.offset += length;
        Ok(bytes)
    }

    pub(crate) fn skip(&mut self, length: usize) -> Result<(), AsepriteError> {
        self.bytes(length).map(drop)
    }

    pub(crate) fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], AsepriteError> {
        let mut array = [0; LENGTH];
        array.copy_from_slice(self.bytes(LENGTH)?);
        Ok(array)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, AsepriteError> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, AsepriteError> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn i16(&mut self) -> Result<i16, AsepriteError> {
        self.array().map(i16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, AsepriteError> {
        self.array().map(u32::from_le_bytes)
    }

    /// A width and a height, of 16 bits each.
    pub(crate) fn size(&mut self) -> Result<UVec2, AsepriteError> {
        Ok(uvec2(self.u16()?.into(), self.u16()?.into()))
    }

    /// The bytes of a text, which follow their own length.
    pub(crate) fn text(&mut self) -> Result<&'a [u8], AsepriteError> {
        let length = self.u16()?;
        self.bytes(length.into())
    }

    /// Steps over a frame or a chunk, and gives a reader of what follows its length. That length counts itself.
    pub(crate) fn block(&mut self) -> Result<Reader<'a>, AsepriteError> {
        let length = (self.u32()? as usize).saturating_sub(size_of::<u32>());
        let offset = self.offset;
        Ok(Reader { rest: self.bytes(length)?, offset })
    }
}
