//! A depth-first search tree of one connected part of the board, with Tarjan's low points.

use bothways_search::{Pacer, Stop};

use crate::Cell;
use crate::fleet::graph::{Direction, Graph, Vertex};

/// A vertex by its number in preorder. The root is 0, and a parent comes before its children.
pub type Node = usize;

const UNSEEN: u32 = u32::MAX;

pub struct Tree<'a> {
    pub graph: &'a Graph,
    /// By vertex. It keeps the numbers of earlier parts.
    numbers: Vec<u32>,
    nodes: Vec<Entry>,
}

struct Entry {
    vertex: Vertex,
    parent: u32,
    /// The least node that the subtree touches, other than by the edge to the parent.
    low: u32,
    degree: u8,
    /// The edges to ancestors other than the parent. Each closes a ring.
    back_edges: u8,
    directions_tried: u8,
}

/// Components of a tree's graph, each named by its first node.
pub struct Components {
    /// By node.
    pub of: Vec<Node>,
    /// The number of independent rings, by component.
    pub rings: Vec<u32>,
}

impl Components {
    /// The nodes of a component, in preorder.
    pub fn nodes(&self, component: Node) -> impl Iterator<Item = Node> {
        (component..self.of.len()).filter(move |&node| self.of[node] == component)
    }
}

impl<'a> Tree<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, numbers: vec![UNSEEN; graph.span()], nodes: Vec::new() }
    }

    pub fn has_seen(&self, vertex: Vertex) -> bool {
        self.numbers[vertex as usize] != UNSEEN
    }

    /// Becomes the tree of the part that holds `vertex`. The root is not inside a corridor, unless
    /// the part is a ring, so that each corridor is a run of consecutive nodes.
    pub fn span(&mut self, vertex: Vertex, pacer: &mut Pacer) -> Result<(), Stop> {
        let graph = self.graph;
        let end = graph.corridor(vertex)[0];
        let root = graph.neighbours(end).find(|&next| graph.degree(next) > 2).unwrap_or(end);
        self.nodes.clear();
        let mut node = self.add(root, 0);
        loop {
            let entry = &mut self.nodes[node as usize];
            let Some(&direction) = Direction::ALL.get(entry.directions_tried as usize) else {
                if node == 0 {
                    return Ok(());
                }
                let low = entry.low;
                node = entry.parent;
                self.nodes[node as usize].low = self.nodes[node as usize].low.min(low);
                pacer.spend(1)?;
                continue;
            };
            entry.directions_tried += 1;
            let next = graph.beside(entry.vertex, direction);
            if !graph.is_free(next) {
                continue;
            }
            entry.degree += 1;
            match self.numbers[next as usize] {
                UNSEEN => node = self.add(next, node),
                ancestor if ancestor < entry.parent => {
                    entry.low = entry.low.min(ancestor);
                    entry.back_edges += 1;
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, vertex: Vertex, parent: u32) -> u32 {
        let low = self.nodes.len() as u32;
        self.numbers[vertex as usize] = low;
        self.nodes.push(Entry {
            vertex,
            parent,
            low,
            degree: 0,
            back_edges: 0,
            directions_tried: 0,
        });
        low
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// `None` for a vertex of another part.
    pub fn node(&self, vertex: Vertex) -> Option<Node> {
        let node = self.numbers[vertex as usize] as Node;
        (self.nodes.get(node)?.vertex == vertex).then_some(node)
    }

    pub fn vertex(&self, node: Node) -> Vertex {
        self.nodes[node].vertex
    }

    pub fn cell(&self, node: Node) -> Cell {
        self.graph.cell(self.vertex(node))
    }

    /// The root is its own parent.
    pub fn parent(&self, node: Node) -> Node {
        self.nodes[node].parent as Node
    }

    pub fn degree(&self, node: Node) -> u8 {
        self.nodes[node].degree
    }

    /// Whether the edge to the parent is on no ring.
    pub fn hangs_by_bridge(&self, node: Node) -> bool {
        node != 0 && self.nodes[node].low as Node == node
    }

    /// The 2-edge-connected components: what is left joined when the bridges are cut.
    pub fn rooms(&self) -> Components {
        self.components(|node| self.hangs_by_bridge(node))
    }

    /// The biconnected components, each without the vertex by which it hangs from the root's side.
    pub fn blocks(&self) -> Components {
        self.components(|node| self.nodes[node].low >= self.nodes[node].parent)
    }

    fn components(&self, is_first: impl Fn(Node) -> bool) -> Components {
        let (mut of, mut rings) = (vec![0; self.len()], vec![0; self.len()]);
        for node in 1..self.len() {
            of[node] = if is_first(node) { node } else { of[self.parent(node)] };
            rings[of[node]] += u32::from(self.nodes[node].back_edges);
        }
        Components { of, rings }
    }
}
