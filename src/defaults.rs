//! Stored JSON leaves out a value that would be read back as its default.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
