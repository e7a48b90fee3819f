//! The meshes on the graphics device, and where each goes in a frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use ferrule_physics::{Table, Vector};
use nalgebra::{Isometry3, Matrix4, Point3};
use wgpu::BufferUsages;

use crate::buffer::upload;
use crate::model::{self, APRON_DEPTH, Lamps, Mesh, Role, Vertex, narrow};
use crate::palette::linear;
use crate::{CuePose, Eye, Scene};

/// A corner of the strip that smooths an edge.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StripVertex {
    vertex: Vertex,
    along: [f32; 3],
}

/// Laid out as `Placement` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    rows: [[f32; 4]; 3],
    tint: [f32; 3],
}

pub struct Part {
    pub role: Role,
    pub vertices: wgpu::Buffer,
    pub triangles: wgpu::Buffer,
    /// Four corners for each of the mesh's edges, where multisampling does not smooth them.
    pub strips: Option<wgpu::Buffer>,
    mesh: Mesh,
    bounds: [Vector; 2],
}

/// One drawing of a part.
pub struct Showing<'a> {
    pub part: &'a Part,
    /// Which of [`Cast::strip_indices`] are its own.
    pub strips: Range<u32>,
}

/// What a frame shows. Each showing's placement is at its own index.
#[derive(Default)]
pub struct Cast<'a> {
    pub showings: Vec<Showing<'a>>,
    pub placements: Vec<Placement>,
    pub strip_indices: Vec<u32>,
}

pub struct Stage {
    parts: Vec<Part>,
}

impl Stage {
    pub fn new(device: &wgpu::Device, table: &Table, with_strips: bool) -> Self {
        let part = |(role, mesh): (Role, Mesh)| {
            let points = (0..mesh.vertices.len() as u32).map(|vertex| mesh.position(vertex));
            let nothing = [Vector::repeat(f64::INFINITY), Vector::repeat(f64::NEG_INFINITY)];
            Part {
                role,
                vertices: upload(device, &mesh.vertices, BufferUsages::VERTEX),
                triangles: upload(device, &mesh.triangles, BufferUsages::INDEX),
                strips: with_strips.then(|| upload(device, &strips(&mesh), BufferUsages::VERTEX)),
                bounds: points.fold(nothing, |[low, high], point| [low.inf(&point), high.sup(&point)]),
                mesh,
            }
        };
        Self { parts: model::build(table).into_iter().map(part).collect() }
    }

    pub fn cast(&self, scene: &Scene, table: &Table, eyes: &[Eye]) -> Cast<'_> {
        let mut cast = Cast::default();
        for part in &self.parts {
            for (transform, tint) in places(part.role, scene, table, eyes) {
                if !eyes.iter().any(|eye| part.may_be_seen(&(eye.clip_from_table() * transform))) {
                    continue;
                }
                let start = cast.strip_indices.len() as u32;
                if let (Some(_), Some(inverse)) = (&part.strips, transform.try_inverse()) {
                    let viewers: Vec<_> =
                        eyes.iter().map(|eye| inverse.transform_point(&eye.position().into()).coords).collect();
                    part.outline(&viewers, &mut cast.strip_indices);
                }
                cast.showings.push(Showing { part, strips: start..cast.strip_indices.len() as u32 });
                cast.placements
                    .push(Placement { rows: [0, 1, 2].map(|row| narrow(transform.row(row).transpose())), tint });
            }
        }
        cast
    }
}

impl Part {
    pub fn index_count(&self) -> u32 {
        3 * self.mesh.triangles.len() as u32
    }

    /// False if its whole box is off one side of the picture.
    fn may_be_seen(&self, clip_from_part: &Matrix4<f64>) -> bool {
        let corner = |index: usize| Point3::from(Vector::from_fn(|axis, _| self.bounds[index >> axis & 1][axis]));
        let corners: [_; 8] = std::array::from_fn(|index| clip_from_part * corner(index).to_homogeneous());
        let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
        sides.into_iter().all(|(axis, sign)| corners.iter().any(|corner| sign * corner[axis] <= corner.w))
    }

    /// Adds the strips of the edges that any of `viewers` sees as an outline or a crease.
    fn outline(&self, viewers: &[Vector], indices: &mut Vec<u32>) {
        for (edge, first) in self.mesh.edges.iter().zip((0..).step_by(4)) {
            let point = self.mesh.position(edge.ends[0]);
            let shows = |viewer: &Vector| {
                let faces = |normal: Vector| normal.dot(&(viewer - point)) > 0.0;
                faces(edge.normal) && !edge.beyond.is_some_and(faces)
            };
            if viewers.iter().any(shows) {
                indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
            }
        }
    }
}

fn strips(mesh: &Mesh) -> Vec<StripVertex> {
    let corners = mesh.edges.iter().flat_map(|edge| {
        let along = (mesh.position(edge.ends[1]) - mesh.position(edge.ends[0])).normalize();
        [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)].map(|(end, side)| StripVertex {
            vertex: Vertex { uv: [side as f32, 0.0], ..mesh.vertices[edge.ends[end] as usize] },
            along: narrow(along * side),
        })
    });
    corners.collect()
}

/// Each transform and tint with which a part is drawn.
fn places(role: Role, scene: &Scene, table: &Table, eyes: &[Eye]) -> Vec<(Matrix4<f64>, [f32; 3])> {
    const UNTINTED: [f32; 3] = [1.0; 3];
    let own_height = table.spec().bed.height;
    let height = scene.table_height.unwrap_or(own_height);
    let raised = |z: f64| Matrix4::new_translation(&(Vector::z() * z));
    let stretched = |by: f64| Matrix4::new_nonuniform_scaling(&Vector::new(1.0, 1.0, by));
    let once_if = |shown: bool, transform| if shown { vec![(transform, UNTINTED)] } else { Vec::new() };
    match role {
        Role::Bed | Role::Cloth => vec![(Matrix4::identity(), linear(scene.cloth.colour()))],
        Role::Frame => once_if(true, Matrix4::identity()),
        Role::Legs => {
            let stretch = (height - APRON_DEPTH) / (own_height - APRON_DEPTH);
            once_if(stretch > 0.0, raised(-APRON_DEPTH) * stretched(stretch) * raised(APRON_DEPTH))
        }
        Role::Lamps => {
            once_if(eyes.iter().all(|eye| eye.position().z < Lamps::over(table).height), Matrix4::identity())
        }
        Role::Room { inward, from } => {
            once_if(eyes.iter().all(|eye| inward.dot(&(eye.position() + Vector::z() * height)) > from), raised(-height))
        }
        Role::Cue => {
            let place = |cue: &CuePose| {
                let up = if cue.direction.xy() == nalgebra::zero::<nalgebra::Vector2<f64>>() {
                    Vector::x()
                } else {
                    Vector::z()
                };
                let pose = Isometry3::face_towards(&cue.tip.into(), &(cue.tip + cue.direction).into(), &up);
                (pose.to_homogeneous() * stretched(cue.length / CuePose::USUAL_LENGTH), UNTINTED)
            };
            scene.cue.iter().map(place).collect()
        }
        Role::Pin => {
            let tint = |red| if red { [0.75, 0.015, 0.015] } else { UNTINTED };
            scene.pins.iter().map(|pin| (pin.pose.to_homogeneous(), tint(pin.red))).collect()
        }
        Role::Controller => scene.controllers.iter().map(|grip| (grip.to_homogeneous(), UNTINTED)).collect(),
    }
}
