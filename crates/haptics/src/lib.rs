//! One servo tick: the cue's proxy, its forces and their limits.
