//! Tests of the library from outside, and of the source's layout. They need no feature.

mod api;
mod layers;
