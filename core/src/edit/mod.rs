//! Commands as typed calls, which need no heap.
//!
//! [`World::edit`] starts one, options follow, and `apply` carries it out. Each is the command of
//! its name in a script: it has the same units and limits, is refused with the same error, and a
//! journal hears the same line. Numbers may be integers, floats or of the crate `fixed`.
//!
//! ```
//! use siltbox_core::{SceneKind, Setup, Storage, World};
//!
//! let mut world = World::new(Setup::newest(SceneKind::Sand), Storage::heap())?;
//! world.edit(&mut ()).rect("water", (10, 40), (30, 8)).temp(80).apply()?;
//! let ball = world.edit(&mut ()).particle((20, 10)).radius(2.5).apply()?;
//! world.edit(&mut ()).throw(ball, (15, 0)).apply()?;
//! assert_eq!(world.body(ball).unwrap().velocity[0].round(), 15);
//! # Ok::<(), siltbox_core::Error>(())
//! ```

/// Declares calls that add words to a line. An argument's type is the name of the method of
/// [`Edit`] that writes it.
macro_rules! calls {
    (@type number) => { impl fixed::traits::ToFixed };
    (@type pair) => { (impl fixed::traits::ToFixed, impl fixed::traits::ToFixed) };
    (@type name) => { impl AsRef<str> };
    (@type rgb) => { crate::Rgb };
    (@type switch) => { bool };
    (@type id) => { crate::bodies::BodyId };
    (@type holder) => { Option<crate::bodies::BodyId> };
    (@type matter) => { crate::sand::Matter };
    (verbs: $($(#[$doc:meta])* $call:ident $word:literal ($($argument:ident: $type:ident),*) $(-> $kind:ty)?;)*) => {
        impl<'e, 'w> crate::edit::Editor<'e, 'w> {$(
            $(#[$doc])*
            pub fn $call(self, $($argument: calls!(@type $type)),*) -> crate::edit::Edit<'e, 'w, $($kind)?> {
                crate::edit::Edit::new(self.world, self.journal).words($word)$(.$type($argument))*
            }
        )*}
    };
    (options of $kind:ty, $($others:ty),+: $calls:tt) => {
        calls!(options of $kind: $calls);
        calls!(options of $($others),+: $calls);
    };
    (options of $kind:ty: {$($(#[$doc:meta])* $call:ident $word:literal ($($argument:ident: $type:ident),*);)*}) => {
        impl crate::edit::Edit<'_, '_, $kind> {$(
            $(#[$doc])*
            pub fn $call(self, $($argument: calls!(@type $type)),*) -> Self {
                self.words($word)$(.$type($argument))*
            }
        )*}
    };
    (apply $($kind:ty),*) => {$(
        impl crate::edit::Edit<'_, '_, $kind> {
            /// Carries the edit out. One that is refused changes nothing.
            pub fn apply(self) -> Result<(), crate::Error> {
                self.issue()
            }
        }
    )*};
}

#[cfg(feature = "sand")]
mod cells;
#[cfg(all(feature = "sand", feature = "rules-2"))]
mod elements;
#[cfg_attr(
    not(all(feature = "sand", feature = "ocean")),
    allow(dead_code, reason = "each scene has its own types of argument")
)]
mod line;
#[cfg(feature = "workshop")]
mod parts;
mod scenes;

pub use line::Edit;

use crate::{Journal, World};

/// The kinds of [`Edit`] that have options or make something.
pub mod kind {
    macro_rules! kinds {
        ($($(#[$doc:meta])* $kind:ident;)*) => {$($(#[$doc])* #[derive(Debug)] pub enum $kind {})*};
    }

    kinds! {
        /// Paints a shape.
        Paint;
        /// Paints along a line.
        Stroke;
        /// Acts along a line.
        Brush;
        /// Defines an element.
        Element;
        /// Defines a reaction.
        Reaction;
        /// Gives a velocity.
        Throw;
        /// Adds a disc.
        Particle;
        /// Adds a beam.
        Beam;
        /// Adds beams in a row.
        Chain;
        /// Adds rows of discs.
        Lattice;
        /// Adds a wall.
        Wall;
        /// Adds a spring.
        Spring;
        /// Adds a hinge or a weld.
        Hinge;
        /// Adds a sphere.
        Sphere;
        /// Adds a source of spheres.
        Emitter;
    }
}

/// Starts an edit of a world. One that its scene does not know is refused when it is applied.
#[must_use = "an editor does nothing until it is given an edit"]
pub struct Editor<'e, 'w> {
    world: &'e mut World<'w>,
    journal: &'e mut dyn Journal,
}

opaque_debug!(Editor<'_, '_>: world);

impl<'w> World<'w> {
    /// Starts a [typed command](crate::edit), which the journal will hear.
    pub fn edit<'e>(&'e mut self, journal: &'e mut dyn Journal) -> Editor<'e, 'w> {
        Editor { world: self, journal }
    }
}

calls!(apply());

calls! { verbs:
    /// Empties the world.
    clear "clear" ();
    /// Sets gravity, in cells a second squared.
    gravity "gravity" (gravity: pair);
    /// Replaces the contents with a ready-made world.
    preset "preset" (preset: name);
}
