//! `Debug` for public types that hold megabytes, or whose insides are no promise.

/// Implements `Debug` by the type's name and the fields listed, if any.
macro_rules! opaque_debug {
    ($type:ty $(where $parameter:ident)? $(: $($field:ident)*)?) => {
        impl $(<$parameter>)? core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(core::any::type_name::<Self>())
                    $($(.field(stringify!($field), &self.$field))*)?
                    .finish_non_exhaustive()
            }
        }
    };
}
