//! The handles by which a program names the parts of the workshop.

macro_rules! handles {
    ($($id:ident $what:literal;)*) => {$(
        #[doc = concat!("A ", $what, ", by the number that scripts know it by. No other gets that")]
        /// number until the world is cleared.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);
    )*};
}

handles! {
    BodyId "particle or a beam";
    WallId "wall";
    SpringId "spring";
    HingeId "hinge or a weld";
}
