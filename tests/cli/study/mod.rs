//! `study`, `explore` and `drill`.

#[cfg(unix)]
mod board;
mod drill;
mod explore;
mod preparation;
