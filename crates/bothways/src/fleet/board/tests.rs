//! Floods and compasses against the definition of distance.

use bothways_search::Budget;
use fastrand::Rng;

use super::{Atlas, Direction, Flood, Graph};
use crate::fleet::Rules;
use crate::fleet::testing::with_random_agents;
use crate::{Cell, Grid};

/// From open boards to ones that fall into many parts.
fn random_grid(rng: &mut Rng, most_side: usize) -> Grid {
    let (width, height, walls) = (rng.usize(1..most_side), rng.usize(1..most_side), rng.u32(..42));
    Grid::from_fn(width, height, |_| rng.u32(..100) >= walls).unwrap()
}

#[test]
fn a_flood_gives_true_distances() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let grid = random_grid(&mut rng, 40);
        let graph = Graph::new(&grid);
        let Some(goal) = rng.choice(Vec::from_iter(graph.vertices())) else { continue };
        let distances = Flood::new(&graph).distances(goal);
        for cell @ Cell { x, y } in grid.free_cells() {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let free = around.map(Cell::from).into_iter().filter(|&next| grid.is_free(next));
            let around: Vec<_> = free.map(|next| graph.vertex(next)).collect();
            let vertex = graph.vertex(cell);
            assert_eq!(Vec::from_iter(graph.neighbours(vertex)), around);
            let by_neighbours = around.iter().map(|&next| distances[next as usize] + 1);
            let expected =
                if vertex == goal { 0 } else { by_neighbours.fold(Flood::FAR, u32::min) };
            assert_eq!(distances[vertex as usize], expected);
        }
    }
}

/// Calls `test` for each agent on large boards, with the true distances to its goal.
fn for_each_trip(mut test: impl FnMut(&Atlas, &mut Flood, usize, &[u32], &mut Rng)) {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grid = random_grid(&mut rng, 110);
        // Few agents get no landmarks, and many get all.
        let agents = [5, 100, 500][seed as usize % 3];
        let instance = with_random_agents(&mut rng, grid, agents, Rules::default());
        let atlas = Atlas::new(&instance, &Budget::unlimited()).unwrap();
        let mut flood = Flood::new(&atlas.graph);
        for (agent, &[_, goal]) in atlas.ends.iter().enumerate().take(60) {
            let distances = flood.distances(goal);
            test(&atlas, &mut flood, agent, &distances, &mut rng);
        }
    }
}

#[test]
fn a_compass_finds_a_shortest_way_from_anywhere() {
    for_each_trip(|atlas, flood, agent, distances, rng| {
        let [start, goal] = atlas.ends[agent];
        assert!(atlas.estimates[agent] <= distances[start as usize]);
        for from in [start, rng.choice(Vec::from_iter(atlas.graph.vertices())).unwrap()] {
            let compass = atlas.compass(flood, agent, from, [1, 12, Flood::FAR][agent % 3]);
            assert_eq!(compass.length, distances[from as usize]);
            if compass.length < Flood::FAR {
                let way = Vec::from_iter(compass.way_home(&atlas.graph));
                assert_eq!((way.len() as u32, way.last()), (compass.length + 1, Some(&goal)));
            }
        }
    });
}

#[test]
fn a_compass_keeps_count_on_any_walk_that_it_allows() {
    for_each_trip(|atlas, flood, agent, distances, rng| {
        let (margin, [mut vertex, goal]) = ([12, Flood::FAR][agent % 2], atlas.ends[agent]);
        let compass = atlas.compass(flood, agent, vertex, margin);
        let mut distance = compass.length;
        for _ in (0..500).filter(|_| compass.length < Flood::FAR) {
            let [homeward, away] = compass.moves(&atlas.graph, vertex, distance);
            assert_eq!((homeward == 0, distance == 0), (vertex == goal, vertex == goal));
            // Within a margin, the distances are those of a board with fewer tiles.
            assert!(distance >= distances[vertex as usize]);
            assert!(margin < Flood::FAR || distance == distances[vertex as usize]);
            let Some(direction) = rng.choice(Vec::from_iter(Direction::among(homeward | away)))
            else {
                break;
            };
            let next = atlas.graph.beside(vertex, direction);
            assert_eq!(compass.leads_home(vertex, next), homeward & direction.bit() != 0);
            (vertex, distance) = (next, compass.after_move(distance, next));
        }
    });
}
