//! Addresses of lines. Unlike a byte offset, an address stays true while values are edited.

/// A line's file, and the way to the line from the top of that file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The file's path in the quest.
    pub file: String,
    /// An index among the file's top lines, then one among that line's children, and so on. It is empty for the file.
    pub path: Vec<usize>,
}

impl Address {
    /// The address of a whole file.
    pub fn of_file(file: &str) -> Address {
        Address { file: file.to_owned(), path: Vec::new() }
    }

    /// The address of the line at this index inside this one.
    pub fn child(&self, index: usize) -> Address {
        Address { file: self.file.clone(), path: [self.path.as_slice(), &[index]].concat() }
    }

    /// The address of the line, or the file, that this line is in. A file has none.
    pub fn parent(&self) -> Option<Address> {
        let (_, path) = self.path.split_last()?;
        Some(Address { file: self.file.clone(), path: path.to_vec() })
    }

    /// This line's index in its parent. A file has none.
    pub fn index(&self) -> Option<usize> {
        self.path.last().copied()
    }

    /// Whether `other` is this line, or is inside it at any depth.
    pub fn contains(&self, other: &Address) -> bool {
        self.file == other.file && other.path.starts_with(&self.path)
    }

    /// Where this line will be once `removed`, which must not contain it, is gone.
    pub fn after_removing(&self, removed: &Address) -> Address {
        let mut moved = self.clone();
        if let Some((&removed_index, parent_path)) = removed.path.split_last()
            && self.file == removed.file
            && self.path.starts_with(parent_path)
            && let Some(index) = moved.path.get_mut(parent_path.len())
            && *index > removed_index
        {
            *index -= 1;
        }
        moved
    }
}
