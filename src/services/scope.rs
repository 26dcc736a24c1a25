use std::cell::RefCell;
use std::fmt::Write;
use std::sync::Arc;

use super::check_not_borrowed;
use super::id_map::IdMap;
use crate::base::{Error, Failure, Gate, Id, Life, Managed, OnceCallback, Owned, Result, Status, limits};

const NAME: &str = "a scope's name";

struct Disposer {
    name: Option<Box<str>>,
    run: OnceCallback,
}

impl Disposer {
    fn label(&self, id: Id) -> String {
        self.name.as_deref().map_or_else(|| format!("#{id}"), str::to_owned)
    }
}

struct Node {
    name: Box<str>,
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
        Self { nodes: RefCell::new(nodes), root }
    }

    pub(crate) fn dispose_root(&self, failures: &mut Vec<Failure>) {
        self.dispose(self.root, failures);
    }

    fn is_open(&self, scope: Id) -> bool {
        self.nodes.borrow().get(scope).is_some_and(|node| !node.disposing)
    }

    /// A scope that is being disposed leaves that to the call in progress.
    fn dispose(&self, scope: Id, failures: &mut Vec<Failure>) {
        if self.is_open(scope) {
            self.empty(scope, &self.path(scope), failures);
        }
    }

    /// Any disposer may dispose an ancestor, which finishes this work, so the node is looked up afresh each time.
    fn empty(&self, scope: Id, path: &str, failures: &mut Vec<Failure>) {
        self.change(scope, |node| Some(std::mem::replace(&mut node.disposing, true)));
        while let Some(child) = self.change(scope, |node| node.children.newest()) {
            self.empty(child, &self.path(child), failures);
        }
        while let Some((id, disposer)) = self.change(scope, |node| node.disposers.pop_newest()) {
            let label = disposer.label(id);
            failures
                .extend((disposer.run)().err().map(|error| Failure::new(format!("scope:{path}/{label}"), None, error)));
        }
        let parent = self.nodes.borrow_mut().remove(scope).and_then(|node| node.parent);
        parent.and_then(|parent| self.change(parent, |node| node.children.remove(scope)));
    }

    fn change<R>(&self, scope: Id, change: impl FnOnce(&mut Node) -> Option<R>) -> Option<R> {
        self.nodes.borrow_mut().get_mut(scope).and_then(change)
    }

    fn path(&self, scope: Id) -> String {
        let nodes = self.nodes.borrow();
        let line = std::iter::successors(nodes.get(scope), |node| nodes.get(node.parent?));
        let mut names: Vec<&str> = line.map(|node| &*node.name).collect();
        names.reverse();
        names.join("/")
    }

    /// Visits a scope and then its descendants, oldest first.
    fn walk(&self, scope: Id, depth: usize, visit: &mut dyn FnMut(&Node, usize)) {
        if let Some(node) = self.nodes.borrow().get(scope) {
            visit(node, depth);
            node.children.iter().for_each(|(child, ())| self.walk(child, depth + 1, visit));
        }
    }
}

fn insert(nodes: &mut IdMap<Node>, name: &str, parent: Option<Id>, depth: usize) -> Id {
    let (id, children, disposers) = (Id::next(), IdMap::default(), IdMap::default());
    nodes.push(id, Node { name: name.into(), parent, depth, children, disposers, disposing: false });
    id
}

fn open(nodes: &mut IdMap<Node>, scope: Id) -> Result<&mut Node> {
    nodes.get_mut(scope).filter(|node| !node.disposing).ok_or_else(|| Error::disposed("scope"))
}

#[derive(Clone)]
enum Tenure {
    Root,
    /// An engine's root.
    Borrowed,
    /// It ends apart from its family.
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
    tenure: Tenure,
}

impl Scope {
    /// How deep scopes may nest, counting the root.
    pub const DEPTH: usize = 64;

    /// A root scope of its own.
    pub fn new(name: &str) -> Result<Owned<Self>> {
        limits::check_name(NAME, name)?;
        let core = ScopeCore::new(name);
        Ok(Owned::new(Self { id: core.root, gate: Arc::new(Gate::new(core)), tenure: Tenure::Root }))
    }

    /// A view of the root of `core`, which is behind `gate`.
    pub(crate) fn within(gate: Arc<Gate<dyn AsRef<ScopeCore> + Send>>, core: &ScopeCore) -> Self {
        Self { gate, id: core.root, tenure: Tenure::Borrowed }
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
            limits::check_room("scopes", nodes.len())?;
            let id = insert(nodes, name, Some(self.id), depth);
            open(nodes, self.id)?.children.push(id, ());
            Ok(id)
        })?;
        Ok(Owned::new(Self { gate: self.gate.clone(), id, tenure: Tenure::Child(Arc::default()) }))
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
            limits::check_room("disposers", disposers.len())?;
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
        self.enter(|core| {
            let mut count = 0;
            core.walk(self.id, 0, &mut |node, _| count += node.disposers.len());
            Ok(count)
        })
    }

    /// What is still held, as an indented tree with a line for each scope and disposer. Empty once disposed.
    pub fn report(&self) -> Result<String> {
        self.enter(|core| {
            let mut text = String::new();
            let mut line = |depth: usize, name: &str, end: &str| {
                let _ = writeln!(text, "{}{}{end}", "  ".repeat(depth), name.replace(char::is_control, "\u{fffd}"));
            };
            core.walk(self.id, 0, &mut |node, depth| {
                line(depth, &node.name, "/");
                node.disposers.iter().for_each(|(id, disposer)| line(depth + 1, &disposer.label(id), ""));
            });
            Ok(text)
        })
    }

    /// Whether disposal has begun.
    pub fn is_disposed(&self) -> Result<bool> {
        self.enter(|core| Ok(!core.is_open(self.id)))
    }

    /// Disposes the children and then runs the disposers, both newest first. It goes on past failures, and returns
    /// them together. An engine's root scope ends with the engine, and refuses this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(matches!(self.tenure, Tenure::Borrowed), "scope")?;
        self.teardown()
    }
}

impl Managed for Scope {
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn life(&self) -> &Life {
        match &self.tenure {
            Tenure::Child(life) => life,
            _ => self.gate.life(),
        }
    }

    fn when_free(&self, call: OnceCallback) -> Result {
        match self.tenure {
            // A system that ends a level expects it gone before it loads the next.
            Tenure::Child(_) if self.gate.is_mine() => call(),
            _ => self.gate.when_free(call),
        }
    }

    fn teardown(&self) -> Result {
        self.enter(|core| {
            let (mut failures, _teardown) = (Vec::new(), self.gate.life().begin_teardown());
            core.dispose(self.id, &mut failures);
            Error::gather("disposing the scope", failures)
        })
    }
}
