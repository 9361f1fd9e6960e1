//! Cutting a full grid into killer cages: connected, with no digit twice, and symmetric if asked.

use sudoku_core::{Rule, Shape};

use crate::Symmetry;
use crate::random::Random;

const MAX_CELLS: usize = 5;

#[derive(Clone)]
pub(super) struct Cages<'a> {
    shape: Shape,
    symmetry: Symmetry,
    solution: &'a [u8],
    /// For each cell, the least cell of its cage.
    head: Vec<u8>,
    /// For each head, the set of its cage's digits.
    digits: Vec<u16>,
}

impl<'a> Cages<'a> {
    /// Each cell by itself.
    pub fn new(shape: Shape, symmetry: Symmetry, solution: &'a [u8]) -> Cages<'a> {
        Cages {
            shape,
            symmetry,
            solution,
            head: (0..shape.cells()).map(|cell| cell as u8).collect(),
            digits: solution.iter().map(|digit| 1 << (digit - 1)).collect(),
        }
    }

    pub fn rules(&self) -> Vec<Rule> {
        let mut cages = vec![Vec::new(); self.head.len()];
        for (cell, &head) in self.head.iter().enumerate() {
            cages[usize::from(head)].push(cell);
        }
        let rule = |cells: Vec<usize>| Rule::Cage {
            sum: Some(cells.iter().map(|&it| u32::from(self.solution[it])).sum()),
            cells,
        };
        (cages.into_iter().filter(|it| !it.is_empty()).map(rule)).collect()
    }

    /// The cells that are a cage by themselves.
    pub fn singles(&self) -> Vec<usize> {
        Vec::from_iter((0..self.head.len()).filter(|&cell| self.size(cell) == 1))
    }

    /// Gathers the single cells into new cages of these sizes. One that is left over joins a cage beside it.
    pub fn grow(&mut self, sizes: &[usize], random: &mut Random) {
        let mut singles = self.singles();
        random.shuffle(&mut singles);
        for &first in &singles {
            if self.size(first) > 1 {
                continue;
            }
            let (size, mut cells) = (sizes[random.below(sizes.len())], vec![first]);
            while self.size(first) < size {
                let edges = self.edges_from(&cells, random);
                let mut edges = edges.into_iter();
                match edges.find(|&edge| self.size(edge[1]) == 1 && self.join(edge)) {
                    Some(edge) => cells.push(edge[1]),
                    None => break,
                }
            }
        }
        for single in singles {
            if self.size(single) == 1 {
                let mut edges = self.edges_from(&[single], random);
                edges.sort_by_key(|edge| self.size(edge[1]));
                edges.into_iter().any(|edge| self.join(edge));
            }
        }
    }

    /// Cuts anew the cage of a cell and one beside it.
    pub fn cut_again(&mut self, cell: usize, sizes: &[usize], random: &mut Random) {
        let mut beside = self.edges_from(&[cell], random).into_iter().map(|it| it[1]);
        let beside = beside.find(|&it| self.head[it] != self.head[cell]);
        let cells = [cell].into_iter().chain(beside);
        let images = cells.flat_map(|it| self.symmetry.images(self.shape, it));
        let heads = Vec::from_iter(images.map(|it| self.head[it]));
        for cell in 0..self.head.len() {
            if heads.contains(&self.head[cell]) {
                (self.head[cell], self.digits[cell]) = (cell as u8, 1 << (self.solution[cell] - 1));
            }
        }
        self.grow(sizes, random);
    }

    /// Makes one cage of those either side of an edge, and of each image of it, if all can be.
    pub fn join(&mut self, edge: [usize; 2]) -> bool {
        if self.head[edge[0]] == self.head[edge[1]] {
            return false;
        }
        let mut joined = self.clone();
        let [ones, others] = edge.map(|cell| self.symmetry.images(self.shape, cell));
        for (one, other) in ones.zip(others) {
            let [one, other] = [joined.head[one], joined.head[other]];
            let (kept, lost) = (one.min(other), one.max(other));
            let [own, added] = [kept, lost].map(|it| joined.digits[usize::from(it)]);
            let is_too_large = (own | added).count_ones() as usize > MAX_CELLS;
            if kept != lost && (own & added != 0 || is_too_large) {
                return false;
            }
            joined.digits[usize::from(kept)] = own | added;
            (joined.head.iter_mut()).for_each(|it| *it = if *it == lost { kept } else { *it });
        }
        *self = joined;
        true
    }

    fn size(&self, cell: usize) -> usize {
        self.digits[usize::from(self.head[cell])].count_ones() as usize
    }

    /// Each of these cells with each of its neighbours, in random order.
    fn edges_from(&self, cells: &[usize], random: &mut Random) -> Vec<[usize; 2]> {
        let mut edges = Vec::new();
        for &cell in cells {
            edges.extend(self.shape.adjacent(cell).map(|it| [cell, it]));
        }
        random.shuffle(&mut edges);
        edges
    }
}
