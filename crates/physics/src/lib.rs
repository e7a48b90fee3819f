//! Event-based billiards physics: tables, balls, impacts and the stroke.
