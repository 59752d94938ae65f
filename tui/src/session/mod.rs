//! A world in play, with its past and its files.
