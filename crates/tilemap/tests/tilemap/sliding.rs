//! Round bodies among many shapes. The index's answers are compared with those of asking every shape.

use glam::{IVec2, Vec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f32::consts::TAU;
use wickmoor_tilemap::geometry::{Ground, Outline, Segment, ShapeIndex};
use wickmoor_tilemap::{Shape, cell_at};

const RADIUS: f32 = 0.35;
const SIDE: i32 = 12;

/// A square map with some shapes and solid cells.
struct Field {
    side: i32,
    outlines: Vec<Outline>,
    cells: Vec<IVec2>,
    index: ShapeIndex,
}

/// The index is left out of a failed case, since it follows from the rest.
impl std::fmt::Debug for Field {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} {:?}", self.outlines, self.cells)
    }
}

impl Field {
    fn new(side: i32, outlines: Vec<Outline>, cells: Vec<IVec2>) -> Field {
        Field { side, index: ShapeIndex::new(IVec2::splat(side), &outlines), outlines, cells }
    }

    fn of(outlines: Vec<Outline>) -> Field {
        Field::new(40, outlines, Vec::new())
    }

    fn ground(&self) -> Ground<'_, impl Fn(IVec2) -> bool> {
        let is_off_map = |cell: IVec2| cell.min_element() < 0 || cell.max_element() >= self.side;
        Ground { shapes: &self.index, is_solid_cell: move |cell| is_off_map(cell) || self.cells.contains(&cell) }
    }

    /// The distance to the nearest solid thing, found by asking each.
    fn clearance(&self, point: Vec2) -> f32 {
        let cells = self.cells.iter().map(|cell| Outline::rectangle(cell.as_vec2(), cell.as_vec2() + 1.0));
        let to_border = point.min_element().min(self.side as f32 - point.max_element());
        let to_shapes = self.outlines.iter().map(|outline| outline.distance(point));
        cells.map(|cell| cell.distance(point)).chain(to_shapes).fold(to_border, f32::min)
    }

    /// The positions of a body that takes the same step many times.
    fn walk(&self, mut position: Vec2, step: Vec2, count: usize) -> Vec<Vec2> {
        let mut positions = vec![position];
        for _ in 0..count {
            position = self.ground().slide(position, step, RADIUS);
            positions.push(position);
        }
        positions
    }
}

/// Half of the points are snapped to a grid, as a map's often are, so that sides meet corners and one another exactly.
fn point(low: f32, high: f32) -> impl Strategy<Value = Vec2> {
    (low..high, low..high, any::<bool>())
        .prop_map(|(x, y, is_snapped)| if is_snapped { (vec2(x, y) * 2.0).round() / 2.0 } else { vec2(x, y) })
}

fn on_map() -> impl Strategy<Value = Vec2> {
    point(0.0, SIDE as f32 - 0.5)
}

fn outline() -> impl Strategy<Value = Outline> {
    let points = || prop::collection::vec(point(-3.0, 3.0), 2..7);
    let shape = prop_oneof![
        Just(Shape::Rectangle),
        Just(Shape::Ellipse),
        Just(Shape::Capsule),
        points().prop_map(Shape::Polygon),
        points().prop_map(Shape::Polyline),
    ];
    let degrees = prop_oneof![Just(0.0f32), 0.0..360.0f32];
    (shape, point(-2.0, 14.0), point(0.0, 4.0), degrees)
        .prop_map(|(shape, corner, size, degrees)| Outline::new(&shape, corner, size, degrees))
}

fn field() -> impl Strategy<Value = Field> {
    (prop::collection::vec(outline(), 1..14), prop::collection::vec(on_map().prop_map(cell_at), 0..12))
        .prop_map(|(outlines, cells)| Field::new(SIDE, outlines, cells))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_index_answers_as_its_shapes_do(field in field(), points in prop::collection::vec(on_map(), 20)) {
        for pair in points.windows(2) {
            let sides = || field.outlines.iter().flat_map(Outline::segments);
            let to_outline = sides().map(|side| side.distance(pair[0])).fold(f32::INFINITY, f32::min);
            if to_outline > 1e-5 {
                let is_inside = field.outlines.iter().any(|outline| outline.contains(pair[0]));
                prop_assert_eq!(field.index.contains(pair[0]), is_inside);
            }
            let crossing = sides().filter_map(|side| side.crossing(pair[0], pair[1])).min_by(f32::total_cmp);
            prop_assert_eq!(field.index.first_crossing(pair[0], pair[1]), crossing);
            let way = Segment { start: pair[0], end: pair[1] };
            let is_in_way = sides().any(|side| side.is_within(0.43, way));
            prop_assert_eq!(field.index.is_in_way(pair[0], pair[1], 0.43), is_in_way);
        }
    }

    #[test]
    fn room_is_found_near_any_point(field in field(), wanted in on_map(), radius in 0.15..0.45f32) {
        let room = field.ground().nearest_room(wanted, radius).unwrap();
        prop_assert!(field.clearance(room) > radius - 0.001);
        if field.clearance(wanted) >= radius {
            prop_assert_eq!(room, wanted);
        }
    }

    #[test]
    fn a_body_never_overlaps_or_passes_through_anything(
        field in field(),
        start in on_map(),
        radius in 0.15..0.45f32,
        pushes in prop::collection::vec(point(-1.0, 1.0), 6),
    ) {
        let mut position = field.ground().nearest_room(start, radius).unwrap();
        for push in pushes {
            // Each of these is one stride, whose straight line can be tested. A longer move is made of several.
            let step = push * radius * 0.3;
            for _ in 0..25 {
                let next = field.ground().slide(position, step, radius);
                prop_assert!(field.clearance(next) > radius - 0.001);
                prop_assert!(field.outlines.iter().all(|outline| outline.first_contact(position, next).is_none()));
                prop_assert!(next.distance(position) < step.length() + 0.001, "it leapt");
                prop_assert!(next.distance(position + step) < step.length() + 0.001, "it went backwards");
                position = next;
            }
        }
    }

    #[test]
    fn wherever_a_body_is_pushed_it_can_come_back(
        field in field(),
        start in on_map(),
        pushes in prop::collection::vec(point(-1.0, 1.0), 4),
    ) {
        let mut position = field.ground().nearest_room(start, RADIUS).unwrap();
        for push in pushes {
            let trail = field.walk(position, push * 0.1, 50);
            position = trail[50];
            let mut returning = position;
            for &earlier in trail.iter().rev() {
                for _ in 0..3 {
                    returning = field.ground().slide(returning, earlier - returning, RADIUS);
                }
                prop_assert!(returning.distance(earlier) < 0.02, "stuck at {returning} on the way to {earlier}");
            }
        }
    }

    /// The pen is far along a wide map, where positions are at their least exact.
    #[test]
    fn no_speed_leaves_a_pen_of_thin_lines(pushes in prop::collection::vec(point(-8.0, 8.0), 8)) {
        let middle = vec2(2040.0, 4.0);
        let corners = [(-3., -2.), (4., -0.1), (1., 0.), (4., 0.3), (-1., 4.), (-1.5, 1.), (-3., -2.)];
        let corners = corners.map(|corner| middle + Vec2::from(corner)).to_vec();
        let index = ShapeIndex::new(IVec2::new(2048, 9), [&Outline::polyline(corners.clone())]);
        let ground = Ground { shapes: &index, is_solid_cell: |_| false };
        let mut position = middle;
        for push in pushes {
            position = ground.slide(position, push, 0.15);
            prop_assert!(Outline::polygon(corners.clone()).contains(position));
        }
    }
}

#[test]
fn a_body_slides_along_a_slope_at_the_speed_of_its_push_along_it_and_feels_no_seams() {
    for degrees in [0.0f32, 7.0, 30.0, 45.0, 200.0] {
        let along = Vec2::from_angle(degrees.to_radians());
        let origin = Vec2::splat(20.0);
        let bricks =
            (-3..30).map(|i| Outline::new(&Shape::Rectangle, origin + along * 0.5 * i as f32, vec2(0.5, 1.0), degrees));
        let field = Field::of(bricks.collect());
        for (forwards, inwards) in [(0.06, 0.06), (0.01, 0.1), (0.1, 0.01)] {
            let trail = field.walk(origin - along.perp() * RADIUS, along * forwards + along.perp() * inwards, 100);
            for pair in trail.windows(2) {
                assert!((pair[1] - pair[0]).distance(along * forwards) < 1e-3, "{pair:?} at {degrees} degrees");
            }
        }
    }
}

#[test]
fn a_body_feels_no_seam_between_a_cell_and_a_shape() {
    let cells = (10..14).step_by(2).map(|x| IVec2::new(x, 10)).collect();
    let shapes = (9..16).step_by(2).map(|x| Outline::rectangle(vec2(x as f32, 10.0), vec2(x as f32 + 1.0, 10.3)));
    let trail = Field::new(40, shapes.collect(), cells).walk(vec2(9.5, 10.0 - RADIUS), vec2(0.04, 0.08), 100);
    assert!(trail[100].distance(vec2(13.5, 10.0 - RADIUS)) < 1e-3, "{}", trail[100]);
}

#[test]
fn a_body_comes_to_rest_in_any_wedge_and_walks_out_again() {
    for half_width in [0.4, 0.8, 5.0, 15.0] {
        let wedge = vec![vec2(5.0, 20.0 - half_width), vec2(35.0, 20.0), vec2(5.0, 20.0 + half_width)];
        let field = Field::of(vec![Outline::polyline(wedge)]);
        let trail = field.walk(vec2(5.5, 20.0), vec2(0.1, 0.02), 400);
        assert!(trail[400].distance(trail[399]) < 1e-4, "it trembles in a wedge of {half_width}");
        let deepest = 35.0 - RADIUS * vec2(30.0, half_width).length() / half_width;
        assert!((trail[400].x - deepest).abs() < 0.01, "{} in a wedge of {half_width}", trail[400]);
        assert!(field.walk(trail[400], vec2(-0.1, 0.0), 10)[10].x < trail[400].x - 0.99);
    }
}

#[test]
fn a_gap_lets_through_a_body_that_fits_it_even_off_centre_and_no_other() {
    for (width, fits) in [(14.0 / 16.0, true), (0.71, true), (0.66, false)] {
        let upper = Outline::rectangle(vec2(10.0, 0.0), vec2(11.0, 20.0 - width / 2.0));
        let lower = Outline::rectangle(vec2(10.0, 20.0 + width / 2.0), vec2(11.0, 40.0));
        let field = Field::of(vec![upper, lower]);
        for (offset, speed) in [(0.0, 0.08), (0.25, 0.08), (0.0, 3.0)] {
            let end = field.walk(vec2(8.0, 20.0 + offset), vec2(speed, 0.0), 100)[100];
            assert_eq!(end.x > 11.0, fits, "a gap of {width}, {offset} off centre, at {speed}");
        }
    }
}

#[test]
fn a_body_does_not_squeeze_into_a_passage_whose_mouth_is_a_little_too_narrow() {
    let line = Outline::polyline(vec![vec2(2.283, 4.9), vec2(2.361, 9.243)]);
    let trail = Field::new(SIDE, vec![line], vec![IVec2::new(3, 5)]).walk(vec2(2.7, 7.0), vec2(0.0, -0.05), 60);
    assert!(trail[60].y > 6.0, "{}", trail[60]);
}

#[test]
fn a_body_that_walks_into_a_round_rock_off_centre_slides_past_it() {
    for (width, offset) in [(0.3, 0.05), (1.0, 0.1), (8.0, 0.5)] {
        let rock = Outline::new(&Shape::Ellipse, Vec2::splat(20.0 - width / 2.0), Vec2::splat(width), 0.0);
        let trail = Field::of(vec![rock]).walk(vec2(15.0, 20.0 + offset), vec2(0.08, 0.0), 280);
        assert!(trail[280].x > 25.0, "{} at a rock of {width}", trail[280]);
    }
}

#[test]
fn a_body_that_is_pinched_walks_out() {
    let lines = [19.8, 20.2].map(|y| Outline::polyline(vec![vec2(10.0, y), vec2(14.0, y)]));
    let trail = Field::of(lines.to_vec()).walk(vec2(12.0, 20.0), vec2(0.08, 0.0), 60);
    assert!(trail[60].x > 15.0, "{}", trail[60]);
}

#[test]
fn a_body_glides_round_the_inside_of_a_curve_of_thousands_of_points_which_each_cell_knows_few_of() {
    let points = (0..=8000).map(|i| Vec2::splat(20.0) + Vec2::from_angle(i as f32 / 8000.0 * TAU) * 15.0);
    let field = Field::of(vec![Outline::polyline(points.collect())]);
    assert_eq!(field.index.sides_near(IVec2::splat(20)).count(), 0);
    assert!(field.index.sides_near(IVec2::new(20, 34)).count() < 200);
    let trail = field.walk(vec2(8.0, 27.0), vec2(0.0, 0.1), 900);
    assert!(trail[900].distance(vec2(20.0, 35.0 - RADIUS)) < 0.3, "{}", trail[900]);
}
