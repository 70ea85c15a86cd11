//! The paver of `map`, `prove` and `solve`: cuts a cell into parts until each is settled.
//!
//! It goes level by level, and its judge sees all the open cells of a level at once. So the judge
//! can share out work and threads among them, and the result does not depend on the threads.

pub mod plane;

/// What a judge makes of one cell.
pub enum Decision<Cell, Leaf, Cut = ()> {
    Settled(Leaf),
    /// How it is cut, and its parts in order.
    Cut(Cut, Vec<Cell>),
}

/// A cell that has been judged.
enum TreeNode<Leaf, Cut> {
    Leaf(Leaf),
    /// With the number of its parts, which are on the next level.
    Cut(Cut, usize),
}

/// The tree of cuts, level by level.
pub struct Paved<Leaf, Cut>(Vec<Vec<TreeNode<Leaf, Cut>>>);

/// Paves `whole`. `judge` gets the number of a level and its cells, and gives a decision for each
/// of them, or else an error that ends the work.
pub fn pave<Cell, Leaf, Cut, Error>(
    whole: Cell,
    mut judge: impl FnMut(usize, &[Cell]) -> Result<Vec<Decision<Cell, Leaf, Cut>>, Error>,
) -> Result<Paved<Leaf, Cut>, Error> {
    let mut open = vec![whole];
    let mut levels = Vec::new();
    while !open.is_empty() {
        let decisions = judge(levels.len(), &open)?;
        open.clear();
        let node = |decision| match decision {
            Decision::Settled(leaf) => TreeNode::Leaf(leaf),
            Decision::Cut(cut, parts) => {
                let count = Vec::len(&parts);
                open.extend(parts);
                TreeNode::Cut(cut, count)
            }
        };
        levels.push(decisions.into_iter().map(node).collect());
    }
    Ok(Paved(levels))
}

impl<Leaf, Cut> Paved<Leaf, Cut> {
    /// A value for the whole, from one for each leaf and a way to join those of a cell's parts.
    pub fn fold<T>(self, of_leaf: impl Fn(Leaf) -> T, join: impl Fn(Cut, Vec<T>) -> T) -> T {
        let mut below = Vec::new();
        for level in self.0.into_iter().rev() {
            let mut parts = below.into_iter();
            let value = |node| match node {
                TreeNode::Leaf(leaf) => of_leaf(leaf),
                TreeNode::Cut(cut, count) => join(cut, parts.by_ref().take(count).collect()),
            };
            below = level.into_iter().map(value).collect();
        }
        below.pop().expect("the first level has one cell")
    }

    /// The leaves, in the order of the parts.
    pub fn leaves(self) -> Vec<Leaf> {
        self.fold(|leaf| vec![leaf], |_, parts| parts.into_iter().flatten().collect())
    }
}
