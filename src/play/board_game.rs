//! A board game with all that it takes to play it with people.

use super::coach::Coach;
use super::narrator::Narrator;
use super::repertoire::Repertoire;
use super::view::View;
use crate::engine::Searchable;

pub(crate) trait BoardGame: Searchable + View + Narrator + Repertoire + Coach {}

impl<G: Searchable + View + Narrator + Repertoire + Coach> BoardGame for G {}
