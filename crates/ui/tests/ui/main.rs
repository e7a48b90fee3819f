//! The settings file as people edit it, and every menu as a pointer works it.

mod menus;
mod samples;
mod settings;
