//! Searches and distance tables against the definition of distance.

use bothways_search::Budget;
use fastrand::Rng;

use super::{Bfs, Direction, Graph, Heading};
use crate::fleet::Rules;
use crate::fleet::problem::Problem;
use crate::fleet::testing::{Lists, with_random_agents, with_random_jobs};
use crate::geometry::steps_apart;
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
        let targets = [goal, 0, rng.u32(..graph.span() as u32), goal];
        let expected = targets.map(|target| distances[target as usize]);
        assert_eq!(Bfs::new(&graph).distances_of(goal, &targets), expected);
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

#[test]
fn a_direct_way_is_never_false_and_seldom_missed() {
    let (mut rng, mut found, mut direct) = (Rng::with_seed(2), 0, 0);
    for seed in 0..200 {
        let grid = random_grid(&mut rng, 70);
        let mut instance = with_random_agents(&mut rng, grid, 10, Rules::default());
        if seed % 2 == 1 {
            instance = with_random_jobs(&mut rng, &instance, Lists::None);
        }
        let graph = Graph::of(&instance);
        for start in instance.agents().iter().map(|agent| graph.vertex(agent.start)).take(2) {
            let distances = Bfs::new(&graph).heading(Heading::Forward).distances(start);
            for goal in graph.vertices().step_by(7) {
                let apart = steps_apart(graph.cell(start), graph.cell(goal));
                let is_direct = distances[goal as usize] == apart;
                let is_found = graph.has_direct_way([start, goal]);
                assert!(is_direct || !is_found);
                (found, direct) = (found + u32::from(is_found), direct + u32::from(is_direct));
            }
        }
    }
    assert!(direct > 1000 && found * 100 > direct * 95, "{found} of {direct}");
}

/// Calls `test` for each agent on large boards, with its true distances by stage and vertex.
fn for_each_trip(mut test: impl FnMut(&Problem, &mut Bfs, usize, &[Vec<u32>], &mut Rng)) {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grid = random_grid(&mut rng, 110);
        // Few agents get no landmarks, and many get all.
        let agents = [5, 100, 500][seed as usize % 3];
        let mut instance = with_random_agents(&mut rng, grid, agents, Rules::default());
        if seed % 2 == 1 {
            instance = with_random_jobs(&mut rng, &instance, Lists::None);
        }
        let problem = Problem::new(&instance, &Budget::unlimited()).unwrap();
        let mut bfs = Bfs::new(&problem.graph);
        for (agent, job) in problem.jobs.iter().enumerate().take(60) {
            let distances = job.steps_left(&mut bfs);
            test(&problem, &mut bfs, agent, &distances, &mut rng);
        }
    }
}

#[test]
fn a_table_finds_a_shortest_way_from_anywhere() {
    for_each_trip(|problem, bfs, agent, distances, rng| {
        let job = &problem.jobs[agent];
        assert!(job.length <= distances[0][job.start as usize]);
        let astray = rng.choice(Vec::from_iter(problem.graph.vertices())).unwrap_or(job.start);
        for (from, stage) in [(job.start, 0), (astray, rng.u16(..=job.last_stage()))] {
            let table = problem.table(bfs, agent, from, stage, [1, 12, Bfs::FAR][agent % 3]);
            assert_eq!(table.length, distances[usize::from(stage)][from as usize]);
            if table.length < Bfs::FAR {
                let way = Vec::from_iter(table.shortest_path(&problem.graph));
                let stage = way.iter().fold(stage, |stage, &vertex| job.stage_on(vertex, stage));
                assert_eq!((way.len() as u32, stage), (table.length + 1, job.last_stage()));
                assert!(job.may_stop_on(way[way.len() - 1]));
            }
        }
    });
}

#[test]
fn a_table_keeps_count_on_any_walk_that_it_allows() {
    for_each_trip(|problem, bfs, agent, distances, rng| {
        let (job, margin) = (&problem.jobs[agent], [12, Bfs::FAR][agent % 2]);
        let table = problem.table(bfs, agent, job.start, 0, margin);
        let mut at = table.origin();
        for _ in (0..500).filter(|_| table.length < Bfs::FAR) {
            let [homeward, away] = table.moves(&problem.graph, at);
            let distance = distances[usize::from(at.stage)][at.vertex as usize];
            assert_eq!((homeward == 0, at.distance == 0), (distance == 0, distance == 0));
            // Within a margin, the distances are those of a board with fewer tiles.
            assert!(at.distance == distance || (margin < Bfs::FAR && at.distance > distance));
            let Some(direction) = rng.choice(Vec::from_iter(Direction::among(homeward | away)))
            else {
                break;
            };
            let next = problem.graph.beside(at.vertex, direction);
            let advances = table.setback(at.stage, at.vertex, next) == Some(0);
            assert_eq!(advances, homeward & direction.bit() != 0);
            assert_eq!(table.after_move(at, next).stage, job.stage_on(next, at.stage));
            at = table.after_move(at, next);
        }
    });
}

#[test]
fn trips_across_wide_open_ground_have_their_true_lengths() {
    let mut rng = Rng::with_seed(4);
    for walls in [0, 10, 25] {
        let grid = Grid::from_fn(400, 380, |_| rng.u32(..100) >= walls).unwrap();
        let instance = with_random_agents(&mut rng, grid, 150, Rules::default());
        let problem = Problem::of(&instance, &Budget::unlimited()).unwrap();
        let mut bfs = Bfs::new(&problem.graph);
        for (agent, job) in problem.jobs.iter().enumerate() {
            assert_eq!(job.length, bfs.distance(job.start, job.goal));
            if job.length < Bfs::FAR {
                let path = problem.shortest_path(&mut bfs, agent, job.start, 0);
                assert_eq!((path.len() as u32 - 1, path.last()), (job.length, Some(&job.goal)));
            }
        }
    }
}
