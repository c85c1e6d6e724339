//! Single shapes: where they are once placed, and what they hold.

use glam::{Affine2, Vec2, vec2};
use wickmoor_tilemap::Shape;
use wickmoor_tilemap::geometry::{Bounds, Outline};

/// The letter U, 3 wide and 3 tall, with a notch that is 1 wide and 2 deep.
fn letter_u() -> Vec<Vec2> {
    [(0., 0.), (1., 0.), (1., 2.), (2., 2.), (2., 0.), (3., 0.), (3., 3.), (0., 3.)].map(Vec2::from).to_vec()
}

#[test]
fn a_rectangle_turns_clockwise_about_its_corner_and_right_angles_are_exact() {
    let turned = |degrees| Outline::new(&Shape::Rectangle, vec2(5.0, 5.0), vec2(3.0, 1.0), degrees);
    assert_eq!(turned(90.0).bounds(), Bounds { min: vec2(4.0, 5.0), max: vec2(5.0, 8.0) });
    assert_eq!(turned(-450.0).bounds(), Bounds { min: vec2(5.0, 2.0), max: vec2(6.0, 5.0) });
    assert!(turned(180.0).is_upright_rectangle());
    assert!(!turned(45.0).is_upright_rectangle());
    assert!(turned(45.0).contains(vec2(6.5, 7.0)));
}

#[test]
fn an_ellipse_is_exact_to_a_250th_of_a_tile_however_it_is_scaled() {
    let small = Outline::new(&Shape::Ellipse, Vec2::splat(-0.1), Vec2::splat(0.2), 0.0);
    for radii in [vec2(0.3, 0.3), vec2(4.0, 0.5), vec2(-60.0, 200.0)] {
        let ellipse = small.transformed(Affine2::from_scale(radii * 10.0));
        for degrees in 0..360 {
            let on_curve = Vec2::from_angle((degrees as f32).to_radians()) * radii;
            let gap = ellipse.segments().map(|side| side.distance(on_curve)).fold(f32::INFINITY, f32::min);
            assert!(gap < 0.0041, "{gap} at {degrees} degrees of {radii}");
        }
    }
}

#[test]
fn a_capsule_has_straight_sides_and_round_ends() {
    let capsule = Outline::new(&Shape::Capsule, Vec2::ZERO, vec2(6.0, 2.0), 0.0);
    assert!(capsule.contains(vec2(1.0, 0.01)));
    assert!((capsule.distance(Vec2::ZERO) - (2f32.sqrt() - 1.0)).abs() < 0.005);
    assert!((capsule.distance(vec2(8.0, 1.0)) - 2.0).abs() < 0.005);
}

#[test]
fn a_concave_polygon_holds_the_same_points_either_way_round_and_its_middle_is_one() {
    for points in [letter_u(), letter_u().into_iter().rev().collect()] {
        let outline = Outline::polygon(points);
        assert!(outline.contains(vec2(0.5, 1.0)));
        assert!(!outline.contains(vec2(1.5, 1.0)));
        assert!(outline.contains(outline.middle()));
        assert_eq!(outline.first_contact(vec2(1.5, 0.0), vec2(1.5, 4.0)), Some(0.5));
    }
}

#[test]
fn a_star_that_crosses_itself_is_hollow_as_tiled_draws_it() {
    let star = Outline::polygon((0..5).map(|i| Vec2::from_angle((i as f32 * 144.0).to_radians())).collect());
    assert!(star.contains(vec2(0.8, 0.0)));
    assert!(!star.contains(Vec2::ZERO));
}

#[test]
fn a_polyline_holds_nothing_and_is_open_between_its_ends() {
    let line = Outline::polyline(letter_u());
    assert!(!line.contains(vec2(0.5, 1.0)));
    assert_eq!(line.first_contact(vec2(-1.0, 1.0), vec2(0.5, 1.0)), None);
    assert_eq!(line.first_contact(vec2(0.5, 1.0), vec2(1.5, 1.0)), Some(0.5));
}

#[test]
fn points_that_are_not_finite_are_made_so() {
    let outline = Outline::polygon(vec![Vec2::NAN, vec2(f32::INFINITY, 1.0), vec2(1.0, f32::NEG_INFINITY)]);
    assert!(outline.points().iter().all(|point| point.is_finite()));
    assert!(outline.middle().is_finite());
}
