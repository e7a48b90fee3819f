//! Styluses, and what stands in for one.
