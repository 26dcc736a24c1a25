use std::cell::RefCell;

/// Runs a callback that is stored in `cell`, with nothing borrowed, so that it can call back into its owner.
///
/// `find` locates the callback's slot, which is empty during the call. The result is `None` if there is no such slot,
/// or if the callback is already running further up the stack. If the slot was removed or refilled during the call, the
/// callback comes back with the result, and dropping it runs the host's `release`.
#[inline]
pub(crate) fn lend<S, C, R>(
    cell: &RefCell<S>,
    find: impl Fn(&mut S) -> Option<&mut Option<C>>,
    call: impl FnOnce(&mut C) -> R,
) -> Option<(R, Option<C>)> {
    let mut callback = find(&mut cell.borrow_mut())?.take()?;
    let result = call(&mut callback);
    match find(&mut cell.borrow_mut()) {
        Some(slot @ None) => *slot = Some(callback),
        _ => return Some((result, Some(callback))),
    }
    Some((result, None))
}
