//! Menus and the score.
