//! A copy of a world, on the heap.

use alloc::vec::Vec;

use crate::{Error, Storage, World};

impl World<'_> {
    pub(crate) fn state(&self) -> Vec<u8> {
        let mut state = Vec::new();
        self.save(&mut |piece| state.extend_from_slice(piece));
        state
    }

    /// A world on the heap with the same state, which goes on by itself.
    pub fn try_clone(&self) -> Result<World<'static>, Error> {
        let state = self.state();
        let mut left = state.as_slice();
        let read = &mut |bytes: &mut [u8]| {
            left.split_off(..bytes.len()).map(|next| bytes.copy_from_slice(next)).is_some()
        };
        World::load(*self.setup(), Storage::heap(), read)
    }
}
