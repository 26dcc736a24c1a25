use std::cell::{Cell, OnceCell};

const FIRST_ROW_BITS: u32 = 3;
/// Each row is twice the last, and together they hold more than `limits::ITEMS`.
const ROWS: usize = 17;

type Row<T> = Box<[OnceCell<T>]>;

/// A list that grows through a shared reference, because its items never move. A callback can add to it while an
/// item is in use.
pub(super) struct AppendVec<T> {
    len: Cell<usize>,
    rows: [OnceCell<Row<T>>; ROWS],
}

impl<T> Default for AppendVec<T> {
    fn default() -> Self {
        Self { len: Cell::new(0), rows: Default::default() }
    }
}

/// The row, the column and the row's length.
#[inline]
fn place(index: usize) -> (usize, usize, usize) {
    let shifted = index + (1 << FIRST_ROW_BITS);
    let bits = shifted.ilog2();
    ((bits - FIRST_ROW_BITS) as usize, shifted - (1 << bits), 1 << bits)
}

impl<T> AppendVec<T> {
    pub(super) fn len(&self) -> usize {
        self.len.get()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        let (row, column, _) = place(index);
        self.rows.get(row)?.get()?.get(column)?.get()
    }

    pub(super) fn push(&self, item: T) {
        let (row, column, length) = place(self.len.replace(self.len() + 1));
        self.rows[row].get_or_init(|| (0..length).map(|_| OnceCell::new()).collect())[column].get_or_init(|| item);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub(super) fn move_to(&mut self, target: &mut Vec<T>) {
        for row in self.rows.iter_mut().filter_map(OnceCell::get_mut) {
            target.extend(row.iter_mut().map_while(OnceCell::take));
        }
        self.len.set(0);
    }
}
