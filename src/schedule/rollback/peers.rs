//! Joins a rollback to the packet layer.

use std::cell::{RefCell, RefMut};
use std::ops::Range;

use super::inputs::Inputs;
use super::sync_test::Cause;
use super::{Activity, RollbackSession, report_error};
use crate::base::{Failure, Id, Phase, Result, Status};
use crate::net::{Difference, Event, Game, Mesh, PeerEvent, Place, Terms};
use crate::replay::Report;

/// The rollback, as the packet layer sees it.
pub(crate) struct PeerView<'a> {
    session: &'a RollbackSession,
    inputs: RefMut<'a, Inputs>,
    fixed_dt: f64,
}

impl Game for PeerView<'_> {
    fn terms(&self) -> Terms {
        let settings = self.session.settings;
        let mut terms = Terms {
            match_id: settings.match_id,
            step: self.fixed_dt.to_bits(),
            start_tick: self.session.confirmed.get(),
            players: settings.players.into(),
            local_players: settings.local_players.into(),
            input_size: settings.input_size.into(),
            flags: settings.hash_systems.into(),
            ..Terms::default()
        };
        self.session.parts.borrow().iter().for_each(|part| terms.add_part(&part.name, part.size.unwrap_or(0)));
        terms
    }

    #[inline(always)]
    fn fixed_ticks(&self) -> Range<u64> {
        self.inputs.first_readable()..self.inputs.local_end()
    }

    fn dropped_players(&self) -> u32 {
        self.inputs.dropped
    }

    fn local_input(&self, player: u32, tick: u64) -> &[u8] {
        let size = self.session.settings.input_size as usize;
        &self.inputs.row(tick)[player as usize * size..][..size]
    }

    fn local_commands(&self, tick: u64, visit: &mut dyn FnMut(u32, u32, &[u8]) -> Result) -> Result {
        if self.inputs.commands.is_empty() {
            return Ok(());
        }
        let mut local =
            self.inputs.commands.of_tick(tick).filter(|&(player, ..)| self.session.settings.is_local(player));
        local.try_for_each(|(player, kind, payload)| visit(player, kind, payload))
    }

    fn accepts(&self, tick: u64) -> bool {
        self.inputs.is_in_reach(tick)
    }

    fn confirm_input(&mut self, player: u32, tick: u64, input: &[u8]) -> Result {
        self.inputs.confirm(player, tick, input)
    }

    fn confirm_command(&mut self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result<bool> {
        match self.inputs.confirm_command(player, tick, kind, payload) {
            // Running ticks forgets old commands, which makes room, until the window waits for this very tick.
            Err(error) if error.status() == Status::LIMIT => {
                if self.inputs.next() < tick + u64::from(self.session.settings.window) { Ok(false) } else { Err(error) }
            }
            // A tick that is closed already, as after an import, has no use for the command.
            _ => Ok(true),
        }
    }
}

impl RollbackSession {
    /// False if no peer has ever been added.
    #[inline(always)]
    pub(crate) fn ask_mesh(&self, question: impl FnOnce(&Mesh) -> bool) -> bool {
        self.mesh.get().is_some_and(|mesh| question(&mesh.borrow()))
    }

    #[inline(always)]
    pub(crate) fn has_peers(&self) -> bool {
        self.ask_mesh(|mesh| !mesh.is_empty())
    }

    pub(crate) fn has_connected_peer(&self) -> bool {
        self.ask_mesh(Mesh::has_connected_peer)
    }

    /// Whether the ticks must wait for a player's peer to connect.
    #[inline]
    pub(crate) fn waits_for_peers(&self, fixed_dt: f64) -> bool {
        self.ask_mesh(Mesh::may_be_waiting) && self.with_mesh(fixed_dt, |mesh, game| mesh.is_waiting(game))
    }

    /// `work` must call no callback.
    #[inline(always)]
    pub(crate) fn with_mesh<R>(&self, fixed_dt: f64, work: impl FnOnce(&mut Mesh, &mut PeerView<'_>) -> R) -> R {
        let new = || Box::new(RefCell::new(Mesh::new(self.settings.quiet_seconds, self.settings.timeout_seconds)));
        let mesh = &mut self.mesh.get_or_init(new).borrow_mut();
        work(mesh, &mut PeerView { session: self, inputs: self.inputs.borrow_mut(), fixed_dt })
    }

    /// Keeps the hashes of a tick that has just been confirmed, to compare them with the peers'.
    #[inline]
    pub(crate) fn share_hashes(&self, tick: u64, report: Report<'_>) {
        let Some(mesh) = self.mesh.get() else { return };
        let hashes = self.saved(tick + 1).hashes.borrow();
        if hashes.whole.end.is_none() {
            return;
        }
        // A recording may hash after each system on one peer alone.
        let start = hashes.whole.start.filter(|_| self.settings.hash_systems);
        let stages = start.map(|start| (start, &hashes.whole.systems[..]));
        let recorded = mesh.borrow_mut().history.record(tick, &hashes.parts, stages);
        drop(hashes);
        if let Err(error) = recorded {
            report_error(report, error);
        }
    }

    /// Tells the host what has happened to its links.
    pub(crate) fn deliver_peer_events(&self, report: Report<'_>, may_call: impl Fn() -> bool) {
        let next = || self.mesh.get().filter(|_| !self.has_ended() && may_call())?.borrow_mut().next_event();
        self.during(Activity::Delivering, || {
            std::iter::from_fn(next).for_each(|event| match (event, &self.config.on_peer) {
                (Event::Changed { peer, players, change, failure }, Some(handler)) => {
                    handler(&PeerEvent {
                        peer,
                        players,
                        change,
                        reason: failure.as_ref().map_or("", |it| it.message()),
                    });
                }
                (Event::Changed { failure, .. }, None) => {
                    failure
                        .into_iter()
                        .for_each(|error| report(&Failure::new("rollback:peer", Some(Phase::Fixed), error)));
                }
                (Event::Desync { peer, players, difference }, _) => {
                    self.report_difference(peer, players, difference, report);
                }
            });
        });
    }

    #[cold]
    fn report_difference(&self, peer: Id, players: u32, difference: Difference, report: Report<'_>) {
        let Difference { tick, part, place } = difference;
        let state = part.and_then(|index| Some(self.parts.borrow().get(index)?.name.clone()));
        let cause = match place {
            Place::Unknown => Cause::Unknown,
            Place::BeforeFirstSystem => Cause::BeforeFirstSystem,
            Place::System(system) => Cause::System(system),
            Place::AfterLastSystem => Cause::AfterLastSystem,
        };
        let who = if players == 0 { "a spectator".into() } else { format!("with player {}", players.trailing_zeros()) };
        let desync = match state {
            Some(state) => cause.explain(tick, &state, &format!("tick {tick} differs at peer {peer} ({who})")),
            None => {
                let text = format!("tick {tick} or a later one differs at peer {peer} ({who}); its hashes are gone");
                super::Desync { tick, state: None, system: None, other_system: None, text }
            }
        };
        if !self.has_desynced.get() {
            self.report_desync(&desync, report);
        }
    }
}
