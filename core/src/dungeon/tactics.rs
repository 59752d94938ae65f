//! The words that may follow `monster`. What they do is among the rules.

/// A set of the words that may follow `monster`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tactics(pub u8);

impl Tactics {
    pub const NONE: Self = Self(0);
    pub const SHOOTS: Self = Self(1);
    pub const FLEES: Self = Self(2);
    pub const CALLS: Self = Self(4);
    pub const BOSS: Self = Self(8);

    pub const NAMES: [(&str, Self); 4] = [
        ("shoots", Self::SHOOTS),
        ("flees", Self::FLEES),
        ("calls", Self::CALLS),
        ("boss", Self::BOSS),
    ];

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of these.
    pub const fn has(self, tactics: Self) -> bool {
        self.0 & tactics.0 != 0
    }
}
