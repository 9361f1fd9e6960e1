//! The dancing links: a sparse matrix whose rows can be taken out, and put back in reverse order.

/// Added to the size of a covered column, so that it is never the smallest.
const COVERED: i32 = 1 << 30;

/// The most nodes in a matrix, which keeps every size below [`COVERED`].
pub(crate) const MAX_NODES: usize = COVERED as usize - 1;

/// A 1 of the matrix, or the head of a column. The heads come first: a column is its head's index.
#[derive(Clone, Copy, Debug)]
struct Node {
    up: u32,
    down: u32,
    right: u32,
    column: u32,
}

/// What [`Links::choose`] found.
pub(crate) enum Choice {
    /// Every column is covered.
    Done,
    /// A column has no row left.
    Stuck,
    /// The top node of a column with the fewest rows.
    Node(u32),
}

/// A point that [`Links::undo`] can return to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UndoPoint {
    unlinked: usize,
    covered: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    nodes: Vec<Node>,
    /// The rows left in each column, plus [`COVERED`] if it is covered.
    sizes: Vec<i32>,
    /// The nodes taken out, in order. Undoing from a list is one loop that the processor predicts,
    /// where walking the rings again is many that it does not.
    unlinked: Stack,
    /// The columns covered, in order.
    covered: Stack,
    /// Columns that shrank to one row since the last undo, so that a forced move needs no scan.
    singles: Stack,
    /// Whether an uncovered column lost its last row since the last undo.
    stuck: bool,
}

/// A stack that never grows. It has one spare slot, for [`Stack::push_if`] to write into.
#[derive(Clone, Debug)]
struct Stack {
    slots: Vec<u32>,
    len: usize,
}

impl Stack {
    fn new(capacity: usize) -> Stack {
        Stack {
            slots: vec![0; capacity + 1],
            len: 0,
        }
    }

    /// Writes either way, since a branch here would be mispredicted.
    #[inline]
    fn push_if(&mut self, condition: bool, value: u32) {
        self.slots[self.len] = value;
        self.len += usize::from(condition);
    }

    #[inline]
    fn push(&mut self, value: u32) {
        self.push_if(true, value);
    }

    /// Removes the values past the first `len`, newest first.
    #[inline]
    fn pop_to(&mut self, len: usize) -> impl Iterator<Item = u32> {
        let old_len = std::mem::replace(&mut self.len, len);
        self.slots[len..old_len].iter().rev().copied()
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }
}

impl Links {
    /// Links rows of distinct columns. Their nodes are numbered in order, from `columns` up.
    pub fn new(columns: usize, rows: &[Vec<usize>]) -> Links {
        let head = |column| Node {
            up: column,
            down: column,
            right: column,
            column,
        };
        let mut nodes: Vec<Node> = (0..columns as u32).map(head).collect();
        let mut sizes = vec![0; columns];
        for row in rows {
            let first = nodes.len();
            for (offset, &column) in row.iter().enumerate() {
                let index = nodes.len() as u32;
                let up = std::mem::replace(&mut nodes[column].up, index);
                nodes[up as usize].down = index;
                nodes.push(Node {
                    up,
                    down: column as u32,
                    right: (first + (offset + 1) % row.len()) as u32,
                    column: column as u32,
                });
                sizes[column] += 1;
            }
        }
        Links {
            unlinked: Stack::new(nodes.len()),
            covered: Stack::new(columns),
            singles: Stack::new(columns),
            stuck: false,
            nodes,
            sizes,
        }
    }

    /// The next node down the column, unless this is its last.
    #[inline]
    pub fn below(&self, node: u32) -> Option<u32> {
        let Node { down, column, .. } = self.nodes[node as usize];
        (down != column).then_some(down)
    }

    /// The nodes of a row, starting with this one.
    #[inline]
    fn row_from(nodes: &[Node], first: u32) -> impl Iterator<Item = Node> {
        let next = move |node: &Node| (node.right != first).then(|| nodes[node.right as usize]);
        std::iter::successors(Some(nodes[first as usize]), next)
    }

    /// Whether no column of this node's row is covered.
    #[inline]
    pub fn is_open(&self, node: u32) -> bool {
        Self::row_from(&self.nodes, node).all(|it| self.sizes[it.column as usize] < COVERED)
    }

    /// Finds the column to branch on.
    #[inline]
    pub fn choose(&mut self) -> Choice {
        if self.stuck {
            return Choice::Stuck;
        }
        while let Some(column) = self.singles.pop() {
            if self.sizes[column as usize] == 1 {
                return Choice::Node(self.nodes[column as usize].down);
            }
        }
        // A minimum and then a search for it is faster than one pass, which cannot vectorise.
        let fewest = self.sizes.iter().fold(COVERED, |low, &size| low.min(size));
        if fewest == COVERED {
            return Choice::Done;
        }
        let column = self.sizes.iter().take_while(|&&it| it != fewest).count();
        self.below(column as u32)
            .map_or(Choice::Stuck, Choice::Node)
    }

    /// Covers the columns of this node's row, and takes out every row that has one of them.
    #[inline]
    pub fn select(&mut self, node: u32) {
        let already_covered = self.covered.len;
        for Node { column, .. } in Self::row_from(&self.nodes, node) {
            self.sizes[column as usize] += COVERED;
            self.covered.push(column);
        }
        for place in already_covered..self.covered.len {
            let mut conflicting = self.covered.slots[place];
            while let Some(next) = self.below(conflicting) {
                conflicting = next;
                self.unlink_rest_of_row(conflicting);
            }
        }
    }

    /// Takes this node's row out of all its columns.
    #[inline]
    pub fn exclude(&mut self, node: u32) {
        self.unlink(node);
        self.unlink_rest_of_row(node);
    }

    #[inline]
    fn unlink_rest_of_row(&mut self, node: u32) {
        let mut other = self.nodes[node as usize].right;
        while other != node {
            other = self.unlink(other);
        }
    }

    /// Takes a node out of its column, and returns the next node of its row.
    #[inline]
    fn unlink(&mut self, index: u32) -> u32 {
        let node = self.nodes[index as usize];
        self.nodes[node.up as usize].down = node.down;
        self.nodes[node.down as usize].up = node.up;
        self.unlinked.push(index);
        let size = &mut self.sizes[node.column as usize];
        *size -= 1;
        self.singles.push_if(*size == 1, node.column);
        self.stuck |= *size == 0;
        node.right
    }

    #[inline]
    pub fn mark(&self) -> UndoPoint {
        UndoPoint {
            unlinked: self.unlinked.len,
            covered: self.covered.len,
        }
    }

    #[inline]
    pub fn undo(&mut self, mark: UndoPoint) {
        for index in self.unlinked.pop_to(mark.unlinked) {
            let node = self.nodes[index as usize];
            self.nodes[node.up as usize].down = index;
            self.nodes[node.down as usize].up = index;
            self.sizes[node.column as usize] += 1;
        }
        for column in self.covered.pop_to(mark.covered) {
            self.sizes[column as usize] -= COVERED;
        }
        self.singles.len = 0;
        self.stuck = false;
    }
}
