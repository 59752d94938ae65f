//! Scripts, recordings and snapshots.
