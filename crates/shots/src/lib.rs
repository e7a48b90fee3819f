//! Shots and their results as JSON.
