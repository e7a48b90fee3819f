//! Triangles, built from grids of points.

use std::collections::HashMap;
use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use ferrule_physics::Vector;

use super::material::Paint;

/// Faces that meet at less than 40° are shaded as one curve.
const SMOOTH_COSINE: f64 = 0.766;
/// Faces that meet at less than 0.1° have no edge between them.
const FLAT_COSINE: f64 = 0.999_998;
/// A triangle smaller than this, in m², is a grid's row drawn to a point.
const NO_AREA: f64 = 1e-13;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub colour: [f32; 3],
    pub uv: [f32; 2],
    pub grain: [f32; 4],
    pub finish: [f32; 2],
}

/// A side of a face, which may show as an outline or a crease.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [u32; 2],
    pub normal: Vector,
    /// The normal of the face beyond, if the edge only shows while that face is turned away.
    pub beyond: Option<Vector>,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub edges: Vec<Edge>,
}

impl Mesh {
    /// A surface through rows of points. Its front is (along a row) × (from row to row), so rows that run
    /// anticlockwise, listed upward and then inward, face out. A row that ends where it began is a smooth loop.
    pub fn sheet(&mut self, rows: &[Vec<Vector>], paint: &impl Paint) {
        let grid = Grid::new(rows);
        let mut known = HashMap::new();
        for (row, column) in grid.cells() {
            let Some(face) = grid.face(row, column).try_normalize(NO_AREA) else { continue };
            let corners = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)].map(|(r, c)| {
                let normal = grid.normal(r, c, face);
                *known.entry((r, c, narrow(normal).map(f32::to_bits))).or_insert_with(|| {
                    self.vertices.push(paint.vertex(rows[r as usize][c as usize], normal));
                    self.vertices.len() as u32 - 1
                })
            });
            self.triangle([corners[0], corners[1], corners[2]]);
            self.triangle([corners[0], corners[2], corners[3]]);

            let neighbours = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)];
            for (side, (r, c)) in neighbours.into_iter().enumerate() {
                let ends = [corners[side], corners[(side + 1) % 4]];
                let beyond = grid.face(r, c).try_normalize(NO_AREA);
                let cosine = beyond.map_or(-1.0, |beyond| beyond.dot(&face));
                // A crease always shows, but only one of its two faces need draw it.
                let beyond = beyond.filter(|_| cosine > SMOOTH_COSINE || side == 0 || side == 3);
                if cosine < FLAT_COSINE && self.position(ends[0]) != self.position(ends[1]) {
                    self.edges.push(Edge { ends, normal: face, beyond });
                }
            }
        }
    }

    /// A sheet whose borders are hidden, or run on into another without a seam.
    pub fn seamless(&mut self, rows: &[Vec<Vector>], paint: &impl Paint) {
        let edges = self.edges.len();
        self.sheet(rows, paint);
        self.edges.truncate(edges);
    }

    /// A profile of (radius, height), turned about the vertical through `base`.
    pub fn lathe(&mut self, base: Vector, profile: &[(f64, f64)], sides: usize, paint: &impl Paint) {
        let ring = |&(radius, height): &(f64, f64)| {
            let angles = (0..=sides).map(|side| TAU * (side % sides) as f64 / sides as f64);
            angles.map(|angle| base + Vector::new(radius * angle.cos(), radius * angle.sin(), height)).collect()
        };
        self.sheet(&profile.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    /// Where two sheets share a border, has only one of them draw it; two strips over one another show a saw's edge.
    pub fn join_borders(&mut self) {
        /// Points that agree to this, in metres, are one point.
        const GRID: f32 = 1e-5;
        let mut drawn = HashMap::new();
        for edge in self.edges.iter_mut().filter(|edge| edge.beyond.is_none()) {
            let mut ends = edge.ends.map(|end| self.vertices[end as usize].position.map(|x| (x / GRID).round() as i32));
            ends.sort_unstable();
            edge.beyond = drawn.insert(ends, edge.normal);
        }
    }

    pub fn position(&self, vertex: u32) -> Vector {
        nalgebra::Vector3::from(self.vertices[vertex as usize].position).cast()
    }

    fn triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.position(corner));
        if (b - a).cross(&(c - a)).norm() > NO_AREA {
            self.triangles.push(corners);
        }
    }
}

/// The rows that fill a polygon whose whole border can be seen from `centre`.
pub fn fan(border: Vec<Vector>, centre: Vector) -> [Vec<Vector>; 2] {
    let centres = vec![centre; border.len()];
    [border, centres]
}

/// The points with the first again at the end.
pub fn closed(points: impl IntoIterator<Item = Vector>) -> Vec<Vector> {
    let mut points: Vec<_> = points.into_iter().collect();
    points.extend(points.first().copied());
    points
}

/// `steps` + 1 even values from `from` to `to`.
pub fn spaced(from: f64, to: f64, steps: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..=steps).map(move |step| from + (to - from) * step as f64 / steps as f64)
}

/// For the graphics device, which works in single precision.
pub fn narrow<const N: usize>(vector: nalgebra::SVector<f64, N>) -> [f32; N] {
    std::array::from_fn(|axis| vector[axis] as f32)
}

/// The faces of a sheet, each as its normal times twice its area.
struct Grid {
    faces: Vec<Vector>,
    rows: isize,
    columns: isize,
    is_loop: bool,
}

impl Grid {
    fn new(rows: &[Vec<Vector>]) -> Self {
        let columns = rows[0].len() - 1;
        let faces = rows
            .windows(2)
            .flat_map(|pair| (0..columns).map(|c| (pair[1][c + 1] - pair[0][c]).cross(&(pair[1][c] - pair[0][c + 1]))));
        let is_loop = rows.iter().all(|row| row[0] == row[columns]);
        Self { faces: faces.collect(), rows: rows.len() as isize - 1, columns: columns as isize, is_loop }
    }

    fn cells(&self) -> impl Iterator<Item = (isize, isize)> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
    }

    /// Zero off the grid.
    fn face(&self, row: isize, column: isize) -> Vector {
        let column = if self.is_loop { column.rem_euclid(self.columns) } else { column };
        let inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        if inside { self.faces[(row * self.columns + column) as usize] } else { Vector::zeros() }
    }

    /// Weighted by area, so that a broad face stays flat beside a small bevel.
    fn normal(&self, row: isize, column: isize, of_face: Vector) -> Vector {
        let around = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
        let faces = around.into_iter().map(|(r, c)| self.face(r, c));
        faces.filter(|face| face.dot(&of_face) > SMOOTH_COSINE * face.norm()).sum::<Vector>().normalize()
    }
}
