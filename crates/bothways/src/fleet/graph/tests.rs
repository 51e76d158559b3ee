//! Searches and distance tables against the definition of distance.

use bothways_search::Budget;
use fastrand::Rng;

use super::{Bfs, Direction, Graph};
use crate::fleet::Rules;
use crate::fleet::problem::{Job, Problem};
use crate::fleet::testing::with_random_agents;
use crate::{Cell, Grid};

/// From open boards to ones that fall into many parts.
fn random_grid(rng: &mut Rng, most_side: usize) -> Grid {
    let (width, height, walls) = (rng.usize(1..most_side), rng.usize(1..most_side), rng.u32(..42));
    Grid::from_fn(width, height, |_| rng.u32(..100) >= walls).unwrap()
}

#[test]
fn a_search_gives_true_distances() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let grid = random_grid(&mut rng, 40);
        let graph = Graph::new(&grid);
        let Some(goal) = rng.choice(Vec::from_iter(graph.vertices())) else { continue };
        let distances = Bfs::new(&graph).distances(goal);
        for cell @ Cell { x, y } in grid.free_cells() {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let free = around.map(Cell::from).into_iter().filter(|&next| grid.is_free(next));
            let around: Vec<_> = free.map(|next| graph.vertex(next)).collect();
            let vertex = graph.vertex(cell);
            assert_eq!(Vec::from_iter(graph.neighbours(vertex)), around);
            let by_neighbours = around.iter().map(|&next| distances[next as usize] + 1);
            let expected = if vertex == goal { 0 } else { by_neighbours.fold(Bfs::FAR, u32::min) };
            assert_eq!(distances[vertex as usize], expected);
        }
    }
}

/// Calls `test` for each agent on large boards, with the true distances to its goal.
fn for_each_trip(mut test: impl FnMut(&Problem, &mut Bfs, usize, &[u32], &mut Rng)) {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grid = random_grid(&mut rng, 110);
        // Few agents get no landmarks, and many get all.
        let agents = [5, 100, 500][seed as usize % 3];
        let instance = with_random_agents(&mut rng, grid, agents, Rules::default());
        let problem = Problem::new(&instance, &Budget::unlimited()).unwrap();
        let mut bfs = Bfs::new(&problem.graph);
        for (agent, &Job { goal, .. }) in problem.jobs.iter().enumerate().take(60) {
            let distances = bfs.distances(goal);
            test(&problem, &mut bfs, agent, &distances, &mut rng);
        }
    }
}

#[test]
fn a_table_finds_a_shortest_way_from_anywhere() {
    for_each_trip(|problem, bfs, agent, distances, rng| {
        let Job { start, goal, length, .. } = problem.jobs[agent];
        assert!(length <= distances[start as usize]);
        for from in [start, rng.choice(Vec::from_iter(problem.graph.vertices())).unwrap()] {
            let table = problem.table(bfs, agent, from, [1, 12, Bfs::FAR][agent % 3]);
            assert_eq!(table.length, distances[from as usize]);
            if table.length < Bfs::FAR {
                let way = Vec::from_iter(table.shortest_path(&problem.graph));
                assert_eq!((way.len() as u32, way.last()), (table.length + 1, Some(&goal)));
            }
        }
    });
}

#[test]
fn a_table_keeps_count_on_any_walk_that_it_allows() {
    for_each_trip(|problem, bfs, agent, distances, rng| {
        let Job { start: mut vertex, goal, .. } = problem.jobs[agent];
        let margin = [12, Bfs::FAR][agent % 2];
        let table = problem.table(bfs, agent, vertex, margin);
        let mut distance = table.length;
        for _ in (0..500).filter(|_| table.length < Bfs::FAR) {
            let [homeward, away] = table.moves(&problem.graph, vertex, distance);
            assert_eq!((homeward == 0, distance == 0), (vertex == goal, vertex == goal));
            // Within a margin, the distances are those of a board with fewer tiles.
            assert!(distance >= distances[vertex as usize]);
            assert!(margin < Bfs::FAR || distance == distances[vertex as usize]);
            let Some(direction) = rng.choice(Vec::from_iter(Direction::among(homeward | away)))
            else {
                break;
            };
            let next = problem.graph.beside(vertex, direction);
            assert_eq!(table.leads_home(vertex, next), homeward & direction.bit() != 0);
            (vertex, distance) = (next, table.after_move(distance, next));
        }
    });
}
