//! Makes moves of paths, which may collide here and there. An agent that finds its next vertex taken
//! waits, and if that does not help it changes places with the other at a [`junction`].

use std::collections::VecDeque;

use bothways_search::{Budget, Stop};

use super::board::{Board, PebbleMove};
use super::junction;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Path, Problem, makespan};
use crate::fleet::solvability::NOBODY;

/// Moves that take the agents along their `paths`, as far as they get. The paths must be walks from
/// the agents' starts.
pub fn untangle(
    problem: &Problem,
    paths: &[Path],
    budget: &Budget,
) -> Result<Vec<PebbleMove>, Stop> {
    let (board, due) = (Board::new(problem, budget)?, vec![VecDeque::new(); paths.len()]);
    let mut walk = Walk { board, due, queue: Vec::new() };
    for step in 1..=makespan(paths) as usize {
        walk.board.status?;
        for (path, due) in paths.iter().zip(&mut walk.due) {
            due.extend(path.get(step).filter(|&&next| next != path[step - 1]));
        }
        for agent in 0..paths.len() as u32 {
            while walk.advance(agent).is_some() {}
        }
    }
    walk.board.status.map(|()| walk.board.log)
}

struct Walk<'a> {
    board: Board<'a>,
    /// For each agent, the vertices that it should have entered by now.
    due: Vec<VecDeque<Vertex>>,
    /// The vertices of agents that each wait for the next.
    queue: Vec<Vertex>,
}

impl Walk<'_> {
    /// Makes a move that is due: that of agent `last`, or one that it waits for.
    fn advance(&mut self, last: u32) -> Option<()> {
        self.board.status.ok()?;
        self.queue.clear();
        let mut agent = last;
        while self.queue.len() < self.due.len() {
            let (here, next) = (self.board.place(agent), *self.due[agent as usize].front()?);
            self.queue.push(here);
            let other = self.board.occupant(next);
            if other == NOBODY {
                self.tick_off();
                self.queue.push(next);
                self.board.push(&self.queue);
                return Some(());
            }
            match self.due[other as usize].front() {
                Some(&wanted) if wanted != here && other != last => agent = other,
                Some(&wanted) if wanted != here => {
                    return self.board.rings_rotate.then(|| self.rotate());
                }
                // One move behind, it may only be following.
                None if self.due[agent as usize].len() == 1 => return None,
                _ => return self.pass([agent, other], [here, next]),
            }
        }
        None
    }

    fn rotate(&mut self) {
        self.tick_off();
        self.board.turn(&self.queue);
    }

    /// Takes the next move off what is due from each agent of the queue.
    fn tick_off(&mut self) {
        for &vertex in &self.queue {
            self.due[self.board.occupant(vertex) as usize].pop_front();
        }
    }

    /// Swaps two neighbours. If the `other` was not headed that way, it has to come back.
    fn pass(&mut self, [agent, other]: [u32; 2], ends @ [_, next]: [Vertex; 2]) -> Option<()> {
        junction::swap(&mut self.board, ends)?;
        self.due[agent as usize].pop_front();
        let due = &mut self.due[other as usize];
        if due.pop_front().is_none() {
            due.push_back(next);
        }
        Some(())
    }
}
