//! The three loops, the modes and the match.
