use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::{fmt, io};

use super::check_not_borrowed;
use super::id_map::IdMap;
use crate::base::{
    Error, Failure, FailureList, Gate, Id, Life, Managed, OnceCallback, Owned, Result, Status, limits, memory,
};

const NAME: &str = "a scope's name";

struct Disposer {
    name: Option<Box<str>>,
    run: OnceCallback,
}

fn label(name: Option<&str>, disposer: Id) -> String {
    name.map_or_else(|| format!("#{disposer}"), str::to_owned)
}

/// A scope's name and its ancestors' names. It outlives the scope, since a failing disposer may have disposed that.
struct Path {
    name: Box<str>,
    parent: Option<Arc<Path>>,
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parent.iter().try_for_each(|parent| write!(f, "{parent}/"))?;
        f.write_str(&self.name)
    }
}

struct Node {
    path: Arc<Path>,
    parent: Option<Id>,
    depth: usize,
    children: IdMap<()>,
    disposers: IdMap<Disposer>,
    disposing: bool,
}

/// A root scope and its descendants. A scope that has been disposed is not here.
pub(crate) struct ScopeCore {
    nodes: RefCell<IdMap<Node>>,
    root: Id,
    /// During a disposal, how many scopes and disposers have been added since it began.
    added: Cell<Option<usize>>,
}

impl AsRef<ScopeCore> for ScopeCore {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl ScopeCore {
    pub(crate) fn new(name: &str) -> Self {
        let mut nodes = IdMap::default();
        let root = insert(&mut nodes, name, None, 1);
        Self { nodes: RefCell::new(nodes), root, added: Cell::new(None) }
    }

    pub(crate) fn dispose_root(&self, failures: &mut FailureList) {
        self.dispose(self.root, failures);
    }

    fn is_open(&self, scope: Id) -> bool {
        self.nodes.borrow().get(scope).is_some_and(|node| !node.disposing)
    }

    /// Does nothing if the scope is already being disposed: the call in progress finishes that.
    fn dispose(&self, scope: Id, failures: &mut FailureList) {
        if self.is_open(scope) {
            let outer = self.added.get();
            self.added.set(outer.or(Some(0)));
            self.empty(scope, failures);
            self.added.set(outer.and(self.added.get()));
        }
    }

    /// Any disposer may dispose an ancestor, which removes this scope too, so the node is looked up again each time.
    fn empty(&self, scope: Id, failures: &mut FailureList) {
        let begin = |node: &mut Node| {
            node.disposing = true;
            Some(node.path.clone())
        };
        let Some(path) = self.change(scope, begin) else { return };
        while let Some(child) = self.change(scope, |node| node.children.newest()) {
            self.empty(child, failures);
        }
        while let Some((id, Disposer { name, run })) = self.change(scope, |node| node.disposers.pop_newest()) {
            if let Err(error) = run() {
                failures.push(|| Failure::new(format!("scope:{path}/{}", label(name.as_deref(), id)), None, error));
            }
        }
        let parent = self.nodes.borrow_mut().remove(scope).and_then(|node| node.parent);
        parent.and_then(|parent| self.change(parent, |node| node.children.remove(scope)));
    }

    /// Disposers may add to scopes that are still open. Without a limit, those that add more of themselves would keep
    /// a disposal going almost for ever.
    fn count_addition(&self) -> Result {
        let Some(added) = self.added.get() else { return Ok(()) };
        if added == limits::ITEMS {
            let message =
                format!("disposers have added {added} scopes and disposers in one disposal, the limit; add fewer");
            return Err(Error::new(Status::LIMIT, message));
        }
        self.added.set(Some(added + 1));
        Ok(())
    }

    fn change<R>(&self, scope: Id, change: impl FnOnce(&mut Node) -> Option<R>) -> Option<R> {
        self.nodes.borrow_mut().get_mut(scope).and_then(change)
    }

    fn count(&self, scope: Id) -> usize {
        let in_children = |node: &Node| node.children.iter().map(|(child, ())| self.count(child)).sum::<usize>();
        self.nodes.borrow().get(scope).map_or(0, |node| node.disposers.len() + in_children(node))
    }

    /// Writes a scope, its disposers and then its descendants, oldest first.
    fn write_report(&self, scope: Id, depth: usize, out: &mut dyn io::Write) -> io::Result<()> {
        let nodes = self.nodes.borrow();
        let Some(node) = nodes.get(scope) else { return Ok(()) };
        let mut line = |depth: usize, name: &str, end: &str| {
            writeln!(out, "{}{}{end}", "  ".repeat(depth), name.replace(char::is_control, "\u{fffd}"))
        };
        line(depth, &node.path.name, "/")?;
        for (id, disposer) in node.disposers.iter() {
            line(depth + 1, &label(disposer.name.as_deref(), id), "")?;
        }
        node.children.iter().try_for_each(|(child, ())| self.write_report(child, depth + 1, out))
    }
}

fn insert(nodes: &mut IdMap<Node>, name: &str, parent: Option<Id>, depth: usize) -> Id {
    let above = parent.and_then(|parent| nodes.get(parent)).map(|parent| parent.path.clone());
    let path = Arc::new(Path { name: name.into(), parent: above });
    let (id, children, disposers) = (Id::next(), IdMap::default(), IdMap::default());
    nodes.push(id, Node { path, parent, depth, children, disposers, disposing: false });
    id
}

fn open(nodes: &mut IdMap<Node>, scope: Id) -> Result<&mut Node> {
    nodes.get_mut(scope).filter(|node| !node.disposing).ok_or_else(|| Error::disposed("scope"))
}

#[derive(Clone)]
enum Role {
    Root,
    /// An engine's root.
    Borrowed,
    /// A child can be destroyed while its family lives on, so it has a `Life` of its own.
    Child(Arc<Life>),
}

/// A stack of clean-up work, with child scopes that are disposed first.
///
/// ```
/// let game = aura::Scope::new("game")?;
/// let level = game.child("level")?;
/// level.add(Some("textures"), || Ok(println!("unloading")))?;
/// assert_eq!(game.report()?, "game/\n  level/\n    textures\n");
/// game.dispose()?;
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Scope {
    gate: Arc<Gate<dyn AsRef<ScopeCore> + Send>>,
    id: Id,
    role: Role,
}

impl Scope {
    /// How deep scopes may nest, counting the root.
    pub const DEPTH: usize = 64;

    /// A root scope that belongs to no engine.
    pub fn new(name: &str) -> Result<Owned<Self>> {
        limits::check_name(NAME, name)?;
        let core = ScopeCore::new(name);
        Ok(Owned::new(Self { id: core.root, gate: Arc::new(Gate::new(core)), role: Role::Root }))
    }

    /// A view of the root of `core`, which is behind `gate`.
    pub(crate) fn within(gate: Arc<Gate<dyn AsRef<ScopeCore> + Send>>, core: &ScopeCore) -> Self {
        Self { gate, id: core.root, role: Role::Borrowed }
    }

    fn enter<R>(&self, call: impl FnOnce(&ScopeCore) -> Result<R>) -> Result<R> {
        self.gate.enter(|core| call(core.as_ref()))
    }

    /// A scope that is disposed before this one's own disposers run, or when its owner is dropped.
    pub fn child(&self, name: &str) -> Result<Owned<Self>> {
        limits::check_name(NAME, name)?;
        let id = self.enter(|core| {
            let nodes = &mut *core.nodes.borrow_mut();
            let depth = open(nodes, self.id)?.depth + 1;
            if depth > Self::DEPTH {
                let message = format!("scope '{name}' would be {depth} deep; the limit is {}", Self::DEPTH);
                return Err(Error::new(Status::LIMIT, message));
            }
            nodes.reserve("scopes")?;
            open(nodes, self.id)?.children.reserve("scopes")?;
            core.count_addition()?;
            let id = insert(nodes, name, Some(self.id), depth);
            open(nodes, self.id)?.children.push(id, ());
            Ok(id)
        })?;
        Ok(Owned::new(Self { gate: self.gate.clone(), id, role: Role::Child(Arc::default()) }))
    }

    /// Pushes a disposer. `name` is for reports, and need not be unique.
    pub fn add(&self, name: Option<&str>, disposer: impl FnOnce() -> Result + Send + 'static) -> Result<Id> {
        self.push(name, Box::new(disposer))
    }

    fn push(&self, name: Option<&str>, run: OnceCallback) -> Result<Id> {
        name.map_or(Ok(()), |name| limits::check_name("a disposer's name", name))?;
        self.enter(|core| {
            let nodes = &mut *core.nodes.borrow_mut();
            let disposers = &mut open(nodes, self.id)?.disposers;
            disposers.reserve("disposers")?;
            core.count_addition()?;
            let id = Id::next();
            disposers.push(id, Disposer { name: name.map(Box::from), run });
            Ok(id)
        })
    }

    /// Drops a disposer without running it.
    pub fn remove(&self, disposer: Id) -> Result {
        self.enter(|core| {
            core.change(self.id, |node| node.disposers.remove(disposer)).map(drop).ok_or_else(|| {
                let message = format!("disposer {disposer} is not in this scope; it has run or was removed");
                Error::new(Status::NOT_FOUND, message)
            })
        })
    }

    /// How many disposers this scope and its descendants hold.
    pub fn count(&self) -> Result<usize> {
        self.enter(|core| Ok(core.count(self.id)))
    }

    /// What is still held, as an indented tree with a line for each scope and disposer. Empty once disposed.
    pub fn report(&self) -> Result<String> {
        self.with_report(|report| memory::write_text("the scope's report", report))
    }

    /// Gives `call` a function that writes the report. The scope does not change until `call` returns.
    pub(crate) fn with_report<R>(
        &self,
        call: impl FnOnce(&dyn Fn(&mut dyn io::Write) -> io::Result<()>) -> Result<R>,
    ) -> Result<R> {
        self.enter(|core| call(&|out| core.write_report(self.id, 0, out)))
    }

    /// Whether disposal has begun.
    pub fn is_disposed(&self) -> Result<bool> {
        self.enter(|core| Ok(!core.is_open(self.id)))
    }

    /// Disposes the children and then runs the disposers, both newest first. It goes on past failures, and returns
    /// them together. An engine's root scope ends with the engine, and refuses this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(matches!(self.role, Role::Borrowed), "scope")?;
        self.teardown()
    }
}

impl Managed for Scope {
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn life(&self) -> &Life {
        match &self.role {
            Role::Child(life) => life,
            _ => self.gate.life(),
        }
    }

    fn when_free(&self, call: OnceCallback) -> Result {
        match self.role {
            // A system that ends a level expects it to be gone before it loads the next one.
            Role::Child(_) if self.gate.is_mine() => call(),
            _ => self.gate.when_free(call),
        }
    }

    fn teardown(&self) -> Result {
        self.enter(|core| {
            let (mut failures, _teardown) = (FailureList::default(), self.gate.life().begin_teardown());
            core.dispose(self.id, &mut failures);
            Error::gather("disposing the scope", failures)
        })
    }
}
