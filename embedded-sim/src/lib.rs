//! siltbox on small displays.
#![no_std]
