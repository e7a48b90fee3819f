//! A referee for each game.
