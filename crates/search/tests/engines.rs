//! Every engine against a plain breadth-first search, on random directed graphs.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bothways_search::{
    Backward, Budget, Cancel, DEAD_END, Limits, Observer, Ranked, Search, Space, Status, Stop,
    astar, bfs, bidirectional, census, deepening, from_fn, ranked,
};
use fastrand::Rng;

struct Graph {
    forward: Vec<Vec<usize>>,
    backward: Vec<Vec<usize>>,
    poll_interval: usize,
}

impl Graph {
    fn random(nodes: usize, edges: usize, random: &mut Rng) -> Self {
        let (mut forward, mut backward) = (vec![vec![]; nodes], vec![vec![]; nodes]);
        // Short edges make long paths.
        let span = [4, nodes][random.usize(..2)];
        for _ in 0..edges {
            let from = random.usize(..nodes);
            let to = (from + nodes + random.usize(..span) - 1) % nodes;
            forward[from].push(to);
            backward[to].push(from);
        }
        Self { forward, backward, poll_interval: [1, 3, 1024][random.usize(..3)] }
    }
}

type Flow = ControlFlow<()>;

impl Space for Graph {
    type State = usize;

    fn successors(&self, &node: &usize, visit: impl FnMut(usize) -> Flow) -> Flow {
        self.forward[node].iter().copied().try_for_each(visit)
    }

    fn poll_interval(&self) -> usize {
        self.poll_interval
    }
}

impl Backward for Graph {
    fn predecessors(&self, &node: &usize, visit: impl FnMut(usize) -> Flow) -> Flow {
        self.backward[node].iter().copied().try_for_each(visit)
    }
}

impl Ranked for Graph {
    fn ranks(&self) -> usize {
        self.forward.len()
    }

    fn rank(&self, &node: &usize) -> usize {
        node
    }
}

fn distances(edges: &[Vec<usize>], source: usize) -> Vec<Option<u32>> {
    let (mut distances, mut queue) = (vec![None; edges.len()], VecDeque::from([(source, 0)]));
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(edges[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

struct Case {
    graph: Graph,
    start: usize,
    goal: usize,
    fewest: Option<u32>,
    /// Admissible, but far from consistent.
    estimates: Vec<u32>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let nodes = random.usize(1..[8, 60, 400][seed as usize % 3]);
        let graph = Graph::random(nodes, random.usize(nodes..=5 * nodes), random);
        let (start, goal) = (random.usize(..nodes), random.usize(..nodes));
        let to_goal = distances(&graph.backward, goal);
        let estimate = |distance: &Option<u32>| match distance {
            Some(distance) => random.u32(distance.saturating_sub(4)..=*distance),
            None => [0, 3, DEAD_END][random.usize(..3)],
        };
        let estimates = to_goal.iter().map(estimate).collect();
        Self { graph, start, goal, fewest: to_goal[start], estimates }
    }

    /// Runs every engine, and checks that what each claims is true.
    fn run(&self, limits: &Limits) -> [Search<usize>; 6] {
        let Self { graph, start, goal, .. } = self;
        let (is_goal, estimate) =
            (|node: &usize| node == goal, |&node: &usize| self.estimates[node]);
        let budget = || Budget::start(limits);
        let searches = [
            bfs(graph, *start, is_goal, &budget()),
            ranked::bfs(graph, *start, is_goal, &budget()),
            bidirectional(graph, *start, *goal, &budget()),
            ranked::bidirectional(graph, *start, *goal, &budget()),
            astar(graph, *start, is_goal, estimate, &budget()),
            deepening(graph, *start, is_goal, estimate, &budget()),
        ];
        for Search { outcome, .. } in &searches {
            assert!(outcome.lower_bound().unwrap_or(u32::MAX) <= self.fewest.unwrap_or(u32::MAX));
            if let Some(path) = outcome.plan().map(|path| path.states()) {
                assert_eq!((path.first(), path.last()), (Some(start), Some(goal)));
                assert!(path.windows(2).all(|edge| graph.forward[edge[0]].contains(&edge[1])));
                assert_eq!(outcome.status(), Status::Optimal);
            }
        }
        searches
    }
}

#[test]
fn engines_find_a_shortest_path_or_prove_there_is_none() {
    let mut unsolvable = 0;
    for case in (0..600).map(Case::new) {
        unsolvable += usize::from(case.fewest.is_none());
        for search in case.run(&Limits::default()) {
            assert_eq!((search.outcome.lower_bound(), search.outcome.stop()), (case.fewest, None));
        }
    }
    assert!((100..500).contains(&unsolvable));
}

#[test]
fn bounds_hold_when_effort_or_memory_runs_out() {
    let mut stops = Vec::new();
    for (case, seed) in (0..300).map(Case::new).zip(0..) {
        let effort = Limits { polls: Some(seed % 40), ..Limits::default() };
        let memory =
            Limits { memory: Some(seed as usize * 20), polls: Some(10_000), ..Limits::default() };
        let searches = [effort, memory].map(|limits| case.run(&limits));
        stops.extend(searches.iter().flatten().filter_map(|search| search.outcome.stop()));
    }
    assert!(stops.contains(&Stop::Effort) && stops.contains(&Stop::Memory));
}

#[test]
fn a_depth_limit_rules_out_exactly_the_longer_paths() {
    for case in (0..300).map(Case::new) {
        let Some(fewest @ 1..) = case.fewest else { continue };
        let within = |depth| case.run(&Limits { depth: Some(depth), ..Limits::default() });
        assert!(within(fewest).iter().all(|search| search.outcome.plan().is_some()));
        for Search { outcome, .. } in within(fewest - 1) {
            assert_eq!((outcome.lower_bound(), outcome.stop()), (Some(fewest), Some(Stop::Depth)));
        }
    }
}

#[test]
fn a_census_counts_each_layer() {
    for Case { graph, start, .. } in (0..200).map(Case::new) {
        let distances = distances(&graph.forward, start);
        let size = |depth| distances.iter().filter(|&&other| other == Some(depth)).count() as u64;
        let layers: Vec<_> = (0..).map(size).take_while(|&size| size > 0).collect();
        let shallow = || Budget::start(&Limits { depth: Some(2), ..Limits::default() });
        for count in [census, ranked::census] {
            let whole = count(&graph, start, &Budget::unlimited());
            assert_eq!((&whole.layers, whole.stop), (&layers, None));
            assert_eq!(whole.statistics.stored, whole.total());
            assert_eq!(count(&graph, start, &shallow()).layers, layers[..layers.len().min(3)]);
        }
    }
}

#[test]
fn threads_change_nothing() {
    const NODES: u32 = 200_003;
    let space =
        from_fn(|&node: &u32| [2, 3, 5, 7, 11, 13].map(|factor| (node * factor + 1) % NODES));
    let budgets = |depth| {
        let limits = Limits { depth, ..Limits::default() };
        [1, 4].map(|threads| Budget::start(&limits).with_threads(NonZeroUsize::new(threads)))
    };
    let [alone, together] = budgets(None).map(|budget| census(&space, 0, &budget));
    assert_eq!(alone, together);
    for (goal, depth) in [(77, None), (123_456, None), (123_456, Some(7)), (99, Some(8))] {
        let [alone, together] =
            budgets(depth).map(|budget| bfs(&space, 0, |&node| node == goal, &budget));
        assert_eq!(alone.outcome, together.outcome);
    }
}

#[test]
fn two_sides_meet_on_any_number_of_threads() {
    // Wide enough for threads: a move flips one of 24 bits.
    let flips = |&bits: &u32| (0..24).map(move |bit| bits ^ 1 << bit);
    let space = from_fn(flips).with_predecessors(flips);
    for (depth, status) in
        [(None, Status::Optimal), (Some(9), Status::Optimal), (Some(8), Status::Unknown)]
    {
        let [alone, together] = [1, 4].map(|threads| {
            let budget = Budget::start(&Limits { depth, ..Limits::default() });
            bidirectional(&space, 0, 0x1ff << 15, &budget.with_threads(NonZeroUsize::new(threads)))
                .outcome
        });
        assert_eq!((alone.status(), alone.lower_bound()), (status, Some(9)));
        assert_eq!(alone, together);
    }
}

#[test]
fn an_endless_expansion_is_stopped() {
    let endless = |_: &u64| 1..;
    let space = from_fn(endless).with_predecessors(endless);
    let budget = || Budget::start(&Limits { polls: Some(20), ..Limits::default() });
    for search in [
        bfs(&space, 0, |_| false, &budget()),
        bidirectional(&space, 0, u64::MAX, &budget()),
        astar(&space, 0, |_| false, |_: &u64| 1, &budget()),
        deepening(&space, 0, |_| false, |_: &u64| 1, &budget()),
    ] {
        assert_eq!(search.outcome.stop(), Some(Stop::Effort));
    }
}

#[test]
fn a_very_long_path_needs_no_call_stack() {
    const END: u32 = 100_000;
    let line = from_fn(|&node: &u32| [node.saturating_sub(1), node + 1]);
    let search =
        deepening(&line, 0, |&node| node == END, |&node: &u32| END - node, &Budget::unlimited());
    assert_eq!(search.outcome.lower_bound(), Some(END));
}

#[test]
fn the_memory_limit_counts_what_states_own() {
    let words = from_fn(|word: &String| ['a', 'b'].map(|letter| format!("{word}{letter}")));
    let budget = Budget::start(&Limits { memory: Some(1 << 20), ..Limits::default() });
    let search = bfs(&words.with_heap_bytes(1024), String::new(), |_| false, &budget);
    assert_eq!(search.outcome.stop(), Some(Stop::Memory));
    assert!(search.statistics.stored < 1024 && budget.peak_bytes() <= 1 << 20);
}

#[test]
fn a_clock_a_handle_and_an_observer_each_stop_a_search() {
    let counting = from_fn(|&number: &u64| [number + 1]);
    let stop = |limits| bfs(&counting, 0, |_| false, &Budget::start(&limits)).outcome.stop();
    assert_eq!(stop(Limits { time: Some(Duration::ZERO), ..Limits::default() }), Some(Stop::Time));

    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(stop(Limits { cancel: Some(cancel), ..Limits::default() }), Some(Stop::Cancelled));

    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let observer = Observer::new(move |progress| {
        log.lock().unwrap().push(progress.lower_bound);
        if progress.lower_bound < 3 { Flow::Continue(()) } else { Flow::Break(()) }
    });
    assert_eq!(
        stop(Limits { observer: Some(observer), ..Limits::default() }),
        Some(Stop::Cancelled)
    );
    let mut heard = heard.lock().unwrap();
    heard.dedup();
    assert_eq!(*heard, [1, 2, 3]);
}

#[test]
fn a_side_search_cannot_outspend_the_search_it_is_part_of() {
    let whole = Budget::start(&Limits { memory: Some(100), ..Limits::default() });
    let part = whole.share(3, None).share(10, None);
    assert_eq!((0..10).filter(|_| part.poll().is_ok()).count(), 3);
    assert_eq!(whole.poll(), Ok(()));

    let charge = part.charge(60).unwrap();
    assert_eq!(whole.charge(60).err(), Some(Stop::Memory));
    drop(charge);
    assert!(whole.charge(100).is_ok());
}
