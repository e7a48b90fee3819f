//! The shapes of the table, the room and the things in it. The table's come from the physics' own description.

mod bed;
mod lamps;
mod material;
mod mesh;
mod pocket;
mod props;
mod rails;
mod room;
mod wall;

use ferrule_physics::{Table, Vector};

pub use lamps::Lamps;
pub use mesh::{Mesh, Vertex, narrow};
pub use rails::{APRON_DEPTH, flat_top};

/// What a mesh is, which decides where it goes, how often it is drawn and with which shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The level cloth that balls run on.
    Bed,
    Cloth,
    Frame,
    /// They reach to the table's own height below the cloth, and stretch if the floor moves.
    Legs,
    /// Only drawn for an eye beneath them, for which they cannot hide the cloth.
    Lamps,
    /// Its z is from the floor. Only drawn for an eye further along `inward` than `from`.
    Room {
        inward: Vector,
        from: f64,
    },
    Cue,
    Pin,
    Controller,
}

/// Every mesh, nearest first, so that little is painted over.
pub fn build(table: &Table) -> Vec<(Role, Mesh)> {
    let mut meshes = vec![(Role::Cue, props::cue()), (Role::Controller, props::controller())];
    meshes.extend(table.pins().map(|pins| (Role::Pin, props::pin(pins))));
    let mut frame = rails::rails(table);
    pocket::Pocket::all(table).iter().for_each(|pocket| pocket.add_leather(table, &mut frame));
    meshes.extend([
        (Role::Frame, frame),
        (Role::Cloth, bed::cloth(table)),
        (Role::Bed, bed::playing_surface(table)),
        (Role::Legs, rails::legs(table)),
        (Role::Lamps, Lamps::over(table).mesh()),
    ]);
    meshes.extend(room::room(table));
    meshes.iter_mut().for_each(|(_, mesh)| mesh.join_borders());
    meshes
}
