//! Shaded discs, bars and lines.
