//! Properties that hold for every board game.

mod damage;
mod keeping;
mod values;
