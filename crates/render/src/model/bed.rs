//! All that cloth covers: the slate, the lips of its holes, and the cushions.

use ferrule_physics::{Block, Spot, Table, Vector};

use super::material::{Material, Paint};
use super::mesh::{Mesh, fan, spaced};
use super::pocket::{LIP, Pocket};

/// Of the playing surface, m.
const CELL: f64 = 0.09;
/// The height of the cloth that runs in under the playing surface, so that no pinhole shows between them.
const TUCKED: f64 = -1e-5;

pub fn cloth(table: &Table) -> Mesh {
    let mut mesh = Mesh::default();
    table.blocks().iter().for_each(|block| cushion(table, block, &mut mesh));
    shelves(table, &mut mesh);
    mesh
}

/// Out to the noses and the mouths, in cells small enough to be lit at their corners.
pub fn playing_surface(table: &Table) -> Mesh {
    let (half, blocks) = (Spot::new(table.length(), table.width()) / 2.0, table.blocks());
    let noses = blocks.iter().flat_map(|block| [block.corners[1], block.corners[2]]);
    // A corner pocket's mouth cuts the corner off at 45°.
    let diagonal = noses.map(|point| point.abs().sum()).fold(0.0, f64::max);
    let level = |from: f64, to: f64| spaced(from, to, (((to - from) / CELL).ceil() as usize).max(1));
    let mouth = diagonal - half.x;
    let row = |y: f64| {
        let end = half.x.min(diagonal - y.abs());
        level(-half.x, half.x).map(|x| Vector::new(x * end / half.x, y, 0.0)).collect()
    };
    let rows: Vec<_> = [-half.y].into_iter().chain(level(-mouth, mouth)).chain([half.y]).map(row).collect();
    let mut mesh = Mesh::default();
    mesh.seamless(&rows, &Material::CLOTH);
    mesh
}

fn cushion(table: &Table, block: &Block, mesh: &mut Mesh) {
    let bed = &table.spec().bed;
    let (nose, back) = (bed.nose_height, bed.cushion_width);
    // From the wood to the slate, as (share of the way from the nose to the wood, height).
    let profile = [
        (1.0, bed.rail_height),
        (0.07, nose + 0.0028),
        (0.02, nose + 0.0018),
        (0.0, nose),
        (0.012, nose - 0.002),
        (0.05, nose - 0.0045),
        ((0.022 / back).min(0.9), 0.0),
    ];
    let [first_back, first, last, last_back] = block.corners;
    let ends =
        |&(share, z): &(f64, f64)| vec![first.lerp(&first_back, share).push(z), last.lerp(&last_back, share).push(z)];
    let rows: Vec<_> = profile.iter().map(ends).collect();
    // The overhang hides the room from the cloth beneath it.
    let shaded = |cloth: Material| {
        move |at: Vector, normal| cloth.shaded(0.26 + 0.56 * (at.z / nose).min(1.0)).vertex(at, normal)
    };
    let along = (last - first).normalize().push(0.0);
    mesh.sheet(&rows, &shaded(Material::CLOTH.woven(along, block.normal.push(-1.0))));
    let tucked = [first, last].map(|end| (end + block.normal * LIP).push(TUCKED)).to_vec();
    mesh.seamless(&[rows[profile.len() - 1].clone(), tucked], &Material::CLOTH);

    if block.pockets.is_some() {
        let paint = shaded(Material::CLOTH.woven(block.normal.push(0.0), Vector::z()).shaded(0.8));
        mesh.sheet(&facing(rows.iter().rev().map(|row| row[0]), first_back.push(0.0)), &paint);
        mesh.sheet(&facing(rows.iter().map(|row| row[1]), last_back.push(0.0)), &paint);
    }
}

fn facing(section: impl DoubleEndedIterator<Item = Vector>, foot: Vector) -> [Vec<Vector>; 2] {
    fan(section.rev().collect(), foot)
}

/// From each pocket's mouth to its hole.
fn shelves(table: &Table, mesh: &mut Mesh) {
    let blocks = table.blocks();
    for (index, pocket) in Pocket::all(table).iter().enumerate() {
        let edge = pocket.front(LIP, 0.0);
        let points = [blocks[(index + 1) % blocks.len()].corners[1], blocks[index].corners[2]];
        let mouth = spaced(0.0, 1.0, edge.len() - 1).map(|share| points[0].lerp(&points[1], share));
        let tucked = mouth.map(|spot| (spot - pocket.hole.axis * LIP).push(TUCKED)).collect();
        mesh.seamless(&[tucked, edge], &Material::CLOTH);

        // It starts level, so that from any side it has a face toward the eye, to draw the hole's outline.
        let roll = [(1.2, 0.0), (1.0, 0.0), (0.55, -0.1), (0.2, -0.4), (0.0, -1.0), (0.0, -5.0)];
        let paint = |at: Vector, normal| Material::CLOTH.shaded((0.25 * at.z / LIP).exp()).vertex(at, normal);
        mesh.sheet(&roll.map(|(out, up)| pocket.front(out * LIP, up * LIP)), &paint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Closer than a player can see, and than a ball's path is known.
    const TOLERANCE: f64 = 0.0005;

    fn tables() -> impl Iterator<Item = std::sync::Arc<Table>> {
        let tight = "based_on = 'pool-8ft'\n[bed]\ncushion_width = 0.035\nnose_height = 0.039\nrail_width = 0.11\n\
            [pockets.corner]\nmouth = 0.1\nfacing_angle = 137.0\n[pockets.side]\nmouth = 0.11\nfacing_angle = 100.0";
        let named = Table::NAMES.map(|name| Table::named(name).unwrap());
        named.into_iter().chain([Table::from_toml("tight", tight).unwrap()])
    }

    #[test]
    fn the_playing_surface_faces_up_and_fills_the_noses_and_mouths_exactly() {
        let area = |border: &[Spot]| {
            border.iter().zip(border.iter().cycle().skip(1)).map(|(from, to)| from.perp(to) / 2.0).sum::<f64>()
        };
        for table in tables() {
            let mesh = playing_surface(&table);
            let cells = mesh.triangles.iter().map(|corners| area(&corners.map(|corner| mesh.position(corner).xy())));
            let noses: Vec<_> = table.blocks().iter().flat_map(|block| [block.corners[1], block.corners[2]]).collect();
            assert!(cells.clone().all(|cell| cell > 0.0), "{}", table.name());
            assert!((cells.sum::<f64>() - area(&noses)).abs() < 1e-6, "{}", table.name());
        }
    }

    #[test]
    fn drawn_noses_and_jaws_are_those_that_balls_hit() {
        for table in tables() {
            let meshes = crate::model::build(&table);
            let fixed =
                meshes.iter().filter(|(role, _)| matches!(role, crate::model::Role::Cloth | crate::model::Role::Frame));
            let drawn: Vec<_> = fixed.flat_map(|(_, mesh)| section(mesh, table.spec().bed.nose_height)).collect();

            for spot in table.blocks().iter().flat_map(outline) {
                let gap = drawn.iter().map(|&segment| distance(spot, segment)).fold(f64::INFINITY, f64::min);
                assert!(gap < TOLERANCE, "{}: nothing is drawn within {gap} m of {spot:?}", table.name());
            }
            for spot in
                drawn.iter().flat_map(|&[a, b]| [a, a.lerp(&b, 0.5), b]).filter(|&spot| table.is_over_cloth(spot))
            {
                let gap = table
                    .blocks()
                    .iter()
                    .map(|block| (block.nearest(spot) - spot).norm())
                    .fold(f64::INFINITY, f64::min);
                let at_the_wood = (spot.abs() - Spot::new(table.length(), table.width()) / 2.0).max()
                    > table.spec().bed.cushion_width - TOLERANCE;
                assert!(gap < TOLERANCE || at_the_wood, "{}: {spot:?} is drawn {gap} m into play", table.name());
            }
        }
    }

    /// Points along the nose and, beside pockets, the facings.
    fn outline(block: &Block) -> impl Iterator<Item = Spot> {
        let sides = if block.pockets.is_some() { 0..3 } else { 1..2 };
        sides.flat_map(move |side| {
            spaced(0.0, 1.0, 20).map(move |t| block.corners[side].lerp(&block.corners[side + 1], t))
        })
    }

    /// Where a mesh's triangles cross a level plane.
    fn section(mesh: &Mesh, height: f64) -> Vec<[Spot; 2]> {
        let cut = |triangle: &[u32; 3]| {
            let corners = triangle.map(|corner| mesh.position(corner));
            let sides = (0..3).map(|side| (corners[side], corners[(side + 1) % 3]));
            let crossing = sides.filter(|(a, b)| (a.z < height) != (b.z < height));
            crossing.map(|(a, b)| a.lerp(&b, (height - a.z) / (b.z - a.z)).xy()).collect::<Vec<_>>().try_into().ok()
        };
        mesh.triangles.iter().filter_map(cut).collect()
    }

    fn distance(spot: Spot, [a, b]: [Spot; 2]) -> f64 {
        let share = ((spot - a).dot(&(b - a)) / (b - a).norm_squared().max(1e-18)).clamp(0.0, 1.0);
        (a.lerp(&b, share) - spot).norm()
    }
}
