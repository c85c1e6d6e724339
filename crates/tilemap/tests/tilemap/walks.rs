//! Walks, lines of sight and mazes.

use glam::{IVec2, ivec2, vec2};
use pathfinding::prelude::{astar, bfs};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_tilemap::{
    DIRECTIONS, Grid, Steps, cell_at, first_obstacle, generate_maze, reachable, read_number_grid, shortest_walk,
    walk_length,
};

const FIELD_SIDE: i32 = 14;

/// The length of a shortest walk from the top left corner.
fn length_to(open: &Grid<bool>, goal: IVec2, steps: Steps) -> Option<f64> {
    shortest_walk(IVec2::ZERO, goal, steps, |cell| open.get(cell) == Some(true)).map(|walk| walk_length(&walk))
}

#[test]
fn a_walk_goes_round_corners_and_never_cuts_them() {
    let open = read_number_grid("111\n101\n111\n000\n111").unwrap().map(|tile| tile == 1);
    assert_eq!(length_to(&open, ivec2(2, 2), Steps::Diagonal), Some(4.0));
    assert_eq!(length_to(&open, ivec2(2, 2), Steps::Straight), Some(4.0));
    assert_eq!(length_to(&open, ivec2(0, 4), Steps::Diagonal), None);
    assert_eq!(length_to(&open.map(|_| true), ivec2(2, 2), Steps::Diagonal), Some(2.0 * 2_f64.sqrt()));
}

#[test]
fn a_position_is_in_the_cell_up_and_to_the_left_of_it() {
    assert_eq!(cell_at(vec2(2.9, -0.1)), ivec2(2, -1));
    assert_eq!(cell_at(vec2(3.0, -2.0)), ivec2(3, -2));
}

/// The cells that one step in the first `direction_count` directions leads to, without cutting a corner.
fn neighbours(open: &Grid<bool>, cell: IVec2, direction_count: usize) -> Vec<IVec2> {
    let mut neighbours = Vec::new();
    for &direction in &DIRECTIONS[..direction_count] {
        let touched = [direction, direction.with_x(0), direction.with_y(0)];
        if touched.iter().all(|&step| open.get(cell + step) == Some(true)) {
            neighbours.push(cell + direction);
        }
    }
    neighbours
}

fn cost(gap: IVec2) -> i32 {
    gap.abs().min_element() * 414_214 + gap.abs().max_element() * 1_000_000
}

/// The walk that the `pathfinding` crate finds.
fn reference_walk(open: &Grid<bool>, start: IVec2, goal: IVec2, steps: Steps) -> Option<Vec<IVec2>> {
    if steps == Steps::Straight {
        return bfs(&start, |&cell| neighbours(open, cell, 4), |&cell| cell == goal);
    }
    let successors = |&cell: &IVec2| neighbours(open, cell, 8).into_iter().map(move |next| (next, cost(next - cell)));
    let (walk, _) = astar(&start, successors, |&cell| cost(goal - cell), |&cell| cell == goal)?;
    Some(walk)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Recordings of format 1 were made with that crate's choice among equal walks.
    #[test]
    fn a_walk_is_the_very_one_that_the_pathfinding_crate_finds(
        rolls in prop::collection::vec(0..5, (FIELD_SIDE * FIELD_SIDE) as usize),
        x in 0..FIELD_SIDE,
        y in 0..FIELD_SIDE,
    ) {
        let start = ivec2(6, 7);
        let goal = ivec2(x, y);
        let size = IVec2::splat(FIELD_SIDE);
        let mut open = Grid::from_fn(size, |cell| rolls[(cell.y * FIELD_SIDE + cell.x) as usize] > 0);
        open.set(start, true);
        for steps in [Steps::Diagonal, Steps::Straight] {
            let walk = shortest_walk(start, goal, steps, |cell| open.get(cell) == Some(true));
            prop_assert_eq!(walk, reference_walk(&open, start, goal, steps));
        }
    }

    #[test]
    fn no_line_crosses_a_wall_unnoticed(
        from_x in -50_f32..4.9,
        from_y in -50_f32..50.0,
        to_x in 5.1_f32..90.0,
        to_y in -50_f32..50.0,
    ) {
        let from = vec2(from_x, from_y);
        let to = vec2(to_x, to_y);
        let share_of_line = first_obstacle(from, to, |cell| cell.x == 5).unwrap().share_of_line;
        prop_assert!((from.lerp(to, share_of_line).x - 5.0).abs() < 1e-3);
        prop_assert_eq!(first_obstacle(to, from, |cell| cell.x == 95), None);
    }

    #[test]
    fn all_of_a_maze_can_be_reached_and_none_is_a_dead_end(
        width in 2..7,
        height in 2..7,
        rolls in prop::collection::vec(any::<usize>(), 1..50),
    ) {
        let mut rolls = rolls.iter().cycle();
        let maze = generate_maze(ivec2(width, height), 1, |below| rolls.next().unwrap() % below);
        prop_assert_eq!(&reachable(&maze, IVec2::ONE), &maze);
        for (cell, is_open) in maze.iter() {
            if is_open {
                prop_assert!(neighbours(&maze, cell, 4).len() >= 2, "{cell}");
            }
        }
    }
}
