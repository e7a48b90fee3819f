//! Each driver, through its real boundary, against its emulator.

mod dhd;
mod every_driver;
mod force_test;
mod haply;
mod libraries;
mod openhaptics;
mod session;
mod supervisor;
