//! Table files, and whether balls fit on a table.

use super::*;

#[track_caller]
fn check_refused(file: &str, expected: &str) {
    let error = Table::from_toml("test", file).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn the_built_in_tables_have_their_regulation_sizes() {
    let sizes = Table::NAMES
        .map(|name| Table::named(name).map(|table| (table.length(), table.width(), table.holes().len())).unwrap());
    assert_eq!(sizes, [(1.9812, 0.9906, 6), (2.3368, 1.1684, 6), (2.54, 1.27, 6), (2.84, 1.42, 0), (2.84, 1.42, 0)]);
}

#[test]
fn a_pocket_is_as_wide_between_its_points_as_its_file_says() {
    let table = Table::named("pool-9ft").unwrap();
    for (index, block) in table.blocks().iter().enumerate() {
        let (next, hole) = (table.blocks()[(index + 1) % 6], table.holes()[block.pockets.unwrap()[1].index()]);
        assert_near(
            (block.corners[2] - next.corners[1]).norm(),
            if hole.axis.x == 0.0 { 0.1286 } else { 0.1165 },
            1e-12,
        );
        assert_near(((block.corners[2] + next.corners[1]) / 2.0 - hole.mouth).norm(), 0.0, 1e-12);
    }
}

#[test]
fn a_file_changes_only_what_it_names_however_it_was_saved() {
    let file = "based_on = \"pool-7ft\"\n[cloth]\nspin_decay = 12\n[balls.masses]\ncue = 0.19\n";
    for text in [file.to_owned(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
        let table = Table::from_toml("bar", &text).unwrap();
        assert_eq!((table.spec().cloth.spin_decay, table.spec().cloth.sliding, table.length()), (12.0, 0.2, 1.9812));
        assert_eq!((table.ball_mass(CUE), table.ball_mass(ONE)), (0.19, 0.17));
    }
}

#[test]
fn a_fault_in_a_file_is_named_with_its_line() {
    let based = |rest: &str| format!("based_on = \"pool-9ft\"\n\n{rest}\n");
    check_refused(&based("[cloth]\nslideing = 0.2"), "line 4: unknown field `slideing`, expected one of `sliding`");
    check_refused(&based("[bed]\nlength = 254"), "line 4: bed.length is 254, but must be 0.5 to 5 m");
    check_refused(&based("[bed]\nlength = nan"), "line 4: bed.length is NaN");
    check_refused(&based("[bed]\nlength = \"9 ft\""), "line 4: invalid type");
    check_refused(&based("[bed]\nwidth = 2.6"), "line 4: the bed is wider than it is long");
    check_refused(&based("[pockets.side]\nmouth = 0.05"), "line 4: a pocket's mouth must be");
    check_refused(&based("[pockets.corner]\nhole_radius = 0.025"), "line 4: a ball could roll past");
    let gaping = "[pockets.corner]\nhole_radius = 0.095\nmouth = 0.16\nshelf = 0.025";
    check_refused(&based(gaping), "line 4: a pocket's hole reaches into the open cloth");
    check_refused(&based("[balls.masses]\nred = 0.2"), "line 4: ball red has a mass");
    check_refused(&based("[bed]\nwidth = 1\nwidth = 1.1"), "line 5: duplicate key");
    check_refused("based_on = \"snooker\"", "line 1: unknown table `snooker`; the tables are pool-7ft");
    check_refused("[bed]\nlength = 2.0", "line 1: missing field `width`");
}

#[test]
fn balls_may_touch_but_not_overlap() {
    let table = Table::named("pool-9ft").unwrap();
    let check = |spots: &[[f64; 2]]| table.check(&layout(spots)).map_err(|error| error.to_string());
    assert_eq!(check(&[[0.0, 0.0], [2.0 * R - 0.9e-6, 0.0], [1.27 - R + 0.9e-6, 0.0], [1.24, 0.605]]), Ok(()));
    assert_eq!(check(&[[0.0, 0.0], [0.05505, 0.0]]).unwrap_err(), "balls cue and 1 overlap by 2.1 mm");
    assert_eq!(check(&[[1.27 - R + 2e-6, 0.0]]).unwrap_err(), "ball cue is 2.0 µm into the foot cushion");
    assert_eq!(check(&[[0.0, 0.66]]).unwrap_err(), "ball cue is over the side-left pocket's hole");
    for outside in [[1.31, 0.0], [50.0, 20.0], [f64::NAN, 0.0]] {
        assert!(check(&[outside]).unwrap_err().contains("off the cloth"));
    }
}

#[test]
fn a_file_with_damaged_numbers_is_refused_or_gives_a_table_on_which_shots_end() {
    use ferrule_physics::{Simulation, Stroke};
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    let whole = include_str!("../../../../assets/tables/pool-9ft.toml");
    let bare: String = whole.lines().flat_map(|line| [line.split('#').next().unwrap(), "\n"]).collect();
    let digits: Vec<_> = bare.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let (mut random, mut played) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
    for _ in 0..3000 {
        let mut text = bare.clone().into_bytes();
        for _ in 0..random.random_range(1..5) {
            text[*digits.choose(&mut random).unwrap()] = *b"0123456789-.e".choose(&mut random).unwrap();
        }
        let text = String::from_utf8(text).unwrap();
        let Ok(table) = Table::from_toml("damaged", &text) else { continue };
        let layout = Layout::new().with(CUE, table.reach() * 0.5).with(ONE, table.reach() * -0.5);
        let mut simulation = Simulation::new(table);
        simulation.play(&layout, &Stroke::new(4.0, random.random_range(0.0..6.3)));
        assert!(simulation.is_still() && !simulation.gave_up(), "{text}");
        assert_eq!(simulation.table().check(&simulation.layout()), Ok(()), "{text}");
        played += 1;
    }
    assert!(played > 300);
}
