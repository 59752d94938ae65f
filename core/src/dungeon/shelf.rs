//! Things that many entities share, named by handles of one byte.
//!
//! The built-in ones come first and their order never changes, because snapshots hold handles.

use core::fmt;
use core::marker::PhantomData;

use super::{Behaviour, Dungeon, Look, Material};
use crate::Error;

/// How many things of one kind a program may add.
const ADDED: usize = 8;

/// Names a [`Look`], a [`Material`] or a [`Behaviour`].
pub struct Handle<T: ?Sized>(pub(crate) u8, PhantomData<fn(&T)>);

impl<T: ?Sized> Handle<T> {
    pub(crate) const fn new(index: u8) -> Self {
        Self(index, PhantomData)
    }
}

// Deriving these would ask the same of `T`.
impl<T: ?Sized> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Handle<T> {}

impl<T: ?Sized> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: ?Sized> Eq for Handle<T> {}

impl<T: ?Sized> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({})", self.0)
    }
}

/// All shared things of one kind.
pub(crate) struct Shelf<T: ?Sized + 'static> {
    built_in: &'static [&'static T],
    added: heapless::Vec<&'static T, ADDED, u8>,
}

impl<T: ?Sized> Shelf<T> {
    /// The handle of the first added thing, which leaves room for more built-in ones.
    const FIRST_ADDED: u8 = 128;

    pub(crate) const fn new(built_in: &'static [&'static T]) -> Self {
        Self { built_in, added: heapless::Vec::new() }
    }

    fn add(&mut self, thing: &'static T) -> Result<Handle<T>, Error> {
        let handle = Handle::new(Self::FIRST_ADDED + self.added.len() as u8);
        let full = |_| error!(Full, "a program may add {ADDED} shared things of a kind");
        self.added.push(thing).map(|()| handle).map_err(full)
    }

    /// The thing, if this shelf has it.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&'static T> {
        match handle.0.checked_sub(Self::FIRST_ADDED) {
            Some(index) => self.added.get(usize::from(index)).copied(),
            None => self.built_in.get(usize::from(handle.0)).copied(),
        }
    }
}

/// A program may add eight things of each kind. A snapshot keeps only their handles, so after
/// loading one, add the same things in the same order.
impl Dungeon<'_> {
    /// Adds something for entities to do.
    pub fn add_behaviour(
        &mut self,
        behaviour: &'static dyn Behaviour,
    ) -> Result<Handle<dyn Behaviour>, Error> {
        self.behaviours.add(behaviour)
    }

    /// Adds a shape for entities.
    pub fn add_look(&mut self, look: &'static Look) -> Result<Handle<Look>, Error> {
        self.looks.add(look)
    }

    /// Adds something for looks to be made of.
    pub fn add_material(&mut self, material: &'static Material) -> Result<Handle<Material>, Error> {
        self.materials.add(material)
    }
}

/// Declares built-in things of a kind: the list for their shelf, and a handle for each.
macro_rules! built_in {
    ($type:ty, $list:ident: $($(#[$doc:meta])* $visible:vis $name:ident = $value:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it numbers constants")]
        enum Order { $($name,)* }

        impl $type {
            $($(#[$doc])*
            $visible const $name: $crate::dungeon::Handle<$type> =
                $crate::dungeon::Handle::new(Order::$name as u8);)*
        }

        pub(super) static $list: &[&$type] = &[$(&$value,)*];
    };
}
