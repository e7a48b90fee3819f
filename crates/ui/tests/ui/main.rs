//! The settings file as people edit it, every menu as a pointer works it, and how they are painted.

mod menus;
mod painting;
mod samples;
mod settings;
