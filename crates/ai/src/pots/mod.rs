//! Potting: what the pockets accept, the routes to them, the aim for each, and the chance of clearing the table.

mod aim;
mod pockets;
mod routes;
mod run_out;

pub(crate) use pockets::Pockets;
pub(crate) use routes::Route;
