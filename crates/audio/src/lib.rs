//! Synthesised sounds from timed events.
