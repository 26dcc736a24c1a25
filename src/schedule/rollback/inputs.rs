//! Every player's input for each recent and coming tick, and which ticks ran on a wrong prediction.

use std::num::NonZero;

use super::config::{MOST_PLAYERS, RollbackSettings};
use super::player_commands::PlayerCommands;
use crate::base::{Error, Result, Status, memory};
use crate::time::Span;

/// Inputs are taken this far ahead of the next tick, and kept for as long after their own.
const REACH_SECONDS: f64 = 10.0;
/// With a very short step, this many ticks count as that time.
const MOST_REACH: u64 = 1 << 15;
const NEVER: u64 = u64::MAX;

/// The players whose bits are set, lowest first.
#[inline(always)]
pub(super) fn each_player(mut players: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let player = NonZero::new(players)?.trailing_zeros();
        players &= players - 1;
        Some(player)
    })
}

/// One row for each tick in `first..end`, in a ring.
struct Rows {
    /// A row holds each player's real input, or else the prediction that the tick last ran with.
    bytes: Vec<u8>,
    /// For each row, a bit for each player whose input is real. Its length is a power of two.
    real: Vec<u16>,
    row_size: usize,
}

impl Rows {
    fn new(count: u64, row_size: usize) -> Result<Self> {
        let count = count.next_power_of_two() as usize;
        let mut bytes = memory::with_capacity(count * row_size, "the players' inputs")?;
        bytes.resize(count * row_size, 0);
        Ok(Self { bytes, real: vec![0; count], row_size })
    }

    #[inline]
    fn index(&self, tick: u64) -> usize {
        tick as usize & (self.real.len() - 1)
    }

    #[inline]
    fn start(&self, tick: u64) -> usize {
        self.index(tick) * self.row_size
    }
}

pub(crate) struct Inputs {
    settings: RollbackSettings,
    rows: Rows,
    reach: u64,
    /// The row before `first` is kept too. It has the inputs that the first predictions repeat.
    first: u64,
    end: u64,
    /// The ticks below this one are over and done with, because of an import or the start.
    floor: u64,
    /// An import has skipped ticks below this one that had not run or lacked an input, so they can never run again.
    skipped_end: u64,
    /// What the local players hold now, as a row.
    held: Vec<u8>,
    /// The local players' inputs are fixed below this tick.
    local_end: u64,
    /// Every player's input is real below this tick.
    real_end: u64,
    /// The first tick that has not run yet.
    next: u64,
    /// The first tick whose latest run had other input than it would get now.
    first_wrong: u64,
    /// For each player, the tick from which their input is zero.
    pub(super) dropped_from: [u64; MOST_PLAYERS as usize],
    /// A bit for each player who has such a tick.
    pub(super) dropped: u32,
    pub(crate) commands: PlayerCommands,
}

impl Inputs {
    pub(super) fn new(settings: RollbackSettings, tick: u64, step: Span) -> Result<Self> {
        let row_size = (settings.players * settings.input_size) as usize;
        let mut inputs = Self {
            settings,
            rows: Rows::new(1, row_size)?,
            reach: 0,
            first: tick,
            end: tick,
            floor: tick,
            skipped_end: tick,
            held: vec![0; row_size],
            local_end: tick,
            real_end: tick,
            next: tick,
            first_wrong: NEVER,
            dropped_from: [NEVER; MOST_PLAYERS as usize],
            dropped: 0,
            commands: PlayerCommands::new(settings.players),
        };
        inputs.set_step(step)?;
        Ok(inputs)
    }

    /// Makes room for ten seconds of these steps on either side of the next tick.
    pub(super) fn set_step(&mut self, step: Span) -> Result {
        let reach = (Span::from_seconds(REACH_SECONDS) + Span::TOLERANCE).whole(step).clamp(1, MOST_REACH);
        let spare = u64::from(self.settings.window + 2 * self.settings.input_delay) + 4;
        let mut rows = Rows::new((2 * reach).max(self.end - self.first) + spare, self.rows.row_size)?;
        for tick in [self.first.wrapping_sub(1)].into_iter().chain(self.first..self.end) {
            let (index, start) = (rows.index(tick), rows.start(tick));
            rows.real[index] = self.rows.real[self.rows.index(tick)];
            rows.bytes[start..][..rows.row_size].copy_from_slice(self.row(tick));
        }
        (self.rows, self.reach) = (rows, reach);
        Ok(())
    }

    /// Forgets everything, and starts again at `tick`.
    pub(super) fn restart(&mut self, tick: u64) {
        (self.first, self.end, self.local_end, self.real_end, self.next) = (tick, tick, tick, tick, tick);
        (self.floor, self.first_wrong, self.dropped_from) = (tick, NEVER, [NEVER; MOST_PLAYERS as usize]);
        (self.skipped_end, self.dropped) = (tick, 0);
        self.rows.bytes.fill(0);
        self.commands.forget_before(NEVER);
    }

    /// Whether [`continue_from`](Self::continue_from) would find the inputs from `tick` to the next one.
    pub(crate) fn reaches_back_to(&self, tick: u64) -> bool {
        tick >= self.first_readable().max(self.skipped_end)
    }

    pub(super) fn first_readable(&self) -> u64 {
        self.first.max(self.oldest_kept())
    }

    fn oldest_kept(&self) -> u64 {
        self.next.saturating_sub(self.reach.max(u64::from(self.settings.window) + 1))
    }

    pub(crate) fn dropped_from(&self) -> Vec<u64> {
        self.dropped_from[..self.settings.players as usize].to_vec()
    }

    /// The state before `tick` has been imported, and `last_row` has the inputs that led to it.
    pub(super) fn continue_from(&mut self, tick: u64, last_row: &[u8]) {
        if tick < self.first.max(self.skipped_end) || tick > self.end {
            self.restart(tick);
        }
        if tick > self.real_end.min(self.next) {
            self.skipped_end = tick;
        }
        let start = self.rows.start(tick.wrapping_sub(1));
        self.rows.bytes[start..][..last_row.len()].copy_from_slice(last_row);
        self.floor = tick;
        self.first_wrong = if tick < self.next { tick } else { NEVER };
        (self.next, self.local_end) = (self.next.max(tick), self.local_end.max(tick));
        self.real_end = tick;
        self.find_real_end();
    }

    pub(crate) fn next(&self) -> u64 {
        self.next
    }

    pub(crate) fn local_end(&self) -> u64 {
        self.local_end
    }

    pub(super) fn first_wrong(&self) -> u64 {
        self.first_wrong
    }

    /// Every tick below this has run with real inputs, or will do so when it first runs.
    pub(super) fn settled_end(&self) -> u64 {
        self.real_end.min(self.first_wrong)
    }

    #[inline(always)]
    pub(crate) fn row(&self, tick: u64) -> &[u8] {
        &self.rows.bytes[self.rows.start(tick)..][..self.rows.row_size]
    }

    #[inline(always)]
    fn place(&self, player: u32, tick: u64) -> std::ops::Range<usize> {
        let (size, row) = (self.settings.input_size as usize, self.rows.start(tick));
        row + player as usize * size..row + (player as usize + 1) * size
    }

    #[inline(always)]
    fn is_real(&self, player: u32, tick: u64) -> bool {
        self.rows.real[self.rows.index(tick)] >> player & 1 != 0
    }

    /// Adds rows up to and including `tick`'s. The oldest make room for them.
    #[inline(always)]
    fn extend_to(&mut self, tick: u64) {
        while self.end <= tick {
            self.add_row();
        }
    }

    fn add_row(&mut self) {
        let (index, start) = (self.rows.index(self.end), self.rows.start(self.end));
        let dropped = each_player(self.dropped).filter(|&player| self.dropped_from[player as usize] <= self.end);
        self.rows.real[index] = dropped.map(|player| 1 << player).sum();
        self.rows.bytes[start..][..self.rows.row_size].fill(0);
        self.end += 1;
        self.first = self.first.max((self.end + 1).saturating_sub(self.rows.real.len() as u64));
    }

    #[inline(always)]
    fn all_players(&self) -> u16 {
        u16::MAX >> (16 - self.settings.players)
    }

    #[inline]
    fn find_real_end(&mut self) {
        let all = self.all_players();
        while self.real_end < self.end && self.rows.real[self.rows.index(self.real_end)] == all {
            self.real_end += 1;
        }
    }

    fn mark_real(&mut self, player: u32, tick: u64) {
        let index = self.rows.index(tick);
        self.rows.real[index] |= 1 << player;
    }

    fn mark_wrong(&mut self, tick: u64) {
        if tick < self.next {
            self.first_wrong = self.first_wrong.min(tick);
        }
    }

    #[inline]
    fn set_real(&mut self, player: u32, tick: u64, input: &[u8]) {
        let place = self.place(player, tick);
        if self.rows.bytes[place.clone()] != *input {
            self.rows.bytes[place].copy_from_slice(input);
            self.mark_wrong(tick);
        }
        self.mark_real(player, tick);
    }

    pub(super) fn hold(&mut self, player: u32, input: &[u8]) {
        self.held[player as usize * input.len()..][..input.len()].copy_from_slice(input);
    }

    /// The next tick is due, so what the local players hold becomes their input, after the delay. Returns the tick
    /// whose input that is, unless it had been fixed already.
    pub(super) fn fix_local(&mut self) -> Option<u64> {
        let last = self.next + u64::from(self.settings.input_delay);
        let (size, first) = (self.settings.input_size as usize, self.local_end);
        self.extend_to(last);
        for player in each_player(self.settings.local_players) {
            for tick in first..self.dropped_from[player as usize].min(last + 1) {
                let (place, index) = (self.place(player, tick), self.rows.index(tick));
                if tick == last {
                    self.rows.bytes[place].copy_from_slice(&self.held[player as usize * size..][..size]);
                } else {
                    // The delay skips these ticks at the start, so they repeat the input from before it.
                    let before = self.place(player, tick.wrapping_sub(1));
                    self.rows.bytes.copy_within(before, place.start);
                }
                self.rows.real[index] |= 1 << player;
            }
        }
        self.local_end = first.max(last + 1);
        self.find_real_end();
        (first <= last).then_some(last)
    }

    /// A playback gives the next tick all its inputs.
    pub(super) fn set_played(&mut self, row: &[u8]) {
        self.extend_to(self.next);
        let (index, start) = (self.rows.index(self.next), self.rows.start(self.next));
        self.rows.bytes[start..][..row.len()].copy_from_slice(row);
        self.rows.real[index] = self.all_players();
        self.local_end = self.next + 1;
        self.find_real_end();
    }

    /// A local player's fixed input.
    pub(crate) fn local(&self, player: u32, tick: u64) -> Result<&[u8]> {
        self.check_local_tick(tick).map(|()| &self.rows.bytes[self.place(player, tick)])
    }

    pub(crate) fn check_local_tick(&self, tick: u64) -> Result {
        let why = if tick >= self.local_end {
            "is not fixed yet; the stats' local_input_ticks says which are"
        } else if tick < self.first_readable() {
            "is no longer kept; read it within ten seconds"
        } else {
            return Ok(());
        };
        Err(Error::new(Status::NOT_FOUND, format!("the local input of tick {tick} {why}")))
    }

    pub(super) fn is_in_reach(&self, tick: u64) -> bool {
        // With very long steps, a peer's delayed input is further ahead than ten seconds.
        tick <= self.next + self.reach.max(u64::from(self.settings.input_delay))
    }

    #[inline]
    fn check_reach(&self, tick: u64) -> Result {
        #[cold]
        fn refuse(tick: u64, next: u64) -> Error {
            let message = format!("tick {tick} is over ten seconds ahead of this rollback, whose next is {next}");
            Error::new(Status::LIMIT, message)
        }
        if self.is_in_reach(tick) { Ok(()) } else { Err(refuse(tick, self.next)) }
    }

    /// Takes a remote player's real input. One that is too old to check, or from a dropped player, is ignored.
    pub(crate) fn confirm(&mut self, player: u32, tick: u64, input: &[u8]) -> Result {
        self.check_reach(tick)?;
        if tick < self.first.max(self.floor) || tick >= self.dropped_from[player as usize] {
            return Ok(());
        }
        self.extend_to(tick);
        if self.is_real(player, tick) && self.rows.bytes[self.place(player, tick)] != *input {
            let message = format!("player {player}'s input for tick {tick} contradicts the one that was given before");
            return Err(Error::invalid(message));
        }
        self.set_real(player, tick, input);
        self.find_real_end();
        Ok(())
    }

    /// Takes one of a remote player's commands, which must come before the input of its tick.
    pub(crate) fn confirm_command(&mut self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result {
        self.check_reach(tick)?;
        if tick < self.floor || tick >= self.dropped_from[player as usize] {
            return Ok(());
        }
        if tick < self.first || (tick < self.end && self.is_real(player, tick)) {
            let message = format!("player {player}'s input has closed tick {tick}; give a tick's commands before it");
            return Err(Error::new(Status::LIFECYCLE, message));
        }
        self.commands.add(player, tick, kind, payload)?;
        self.mark_wrong(tick);
        Ok(())
    }

    /// Makes a player's input zero from `tick` on, whatever has been given for those ticks.
    pub(crate) fn drop_player(&mut self, player: u32, tick: u64, confirmed: u64) -> Result {
        let earlier = self.dropped_from[player as usize];
        if tick == earlier {
            return Ok(());
        }
        if tick < confirmed || tick > earlier {
            let why = match tick < confirmed {
                true => format!("the ticks below {confirmed} are final"),
                false => format!("it was dropped from tick {earlier} already"),
            };
            return Err(Error::new(Status::LIFECYCLE, format!("player {player} cannot be dropped from {tick}: {why}")));
        }
        self.dropped_from[player as usize] = tick;
        self.dropped |= 1 << player;
        let zeros = &[0; super::config::MOST_INPUT_BYTES as usize][..self.settings.input_size as usize];
        (tick.max(self.first)..self.end).for_each(|tick| self.set_real(player, tick, zeros));
        self.commands.forget_from(player, tick).inspect(|&tick| self.mark_wrong(tick));
        self.find_real_end();
        Ok(())
    }

    /// Whether the tick has yet to run with the input that it would get now.
    #[inline(always)]
    pub(super) fn is_outdated(&self, tick: u64) -> bool {
        tick >= self.next.min(self.first_wrong)
    }

    /// A bit for each player whose input must be predicted before the tick runs.
    #[inline(always)]
    pub(super) fn players_to_predict(&self, tick: u64) -> u32 {
        if self.is_outdated(tick) { (self.all_players() & !self.rows.real[self.rows.index(tick)]).into() } else { 0 }
    }

    /// Repeats the player's latest real input in a tick that has none, and returns how old that is.
    pub(super) fn predict(&mut self, player: u32, tick: u64) -> (u32, &mut [u8]) {
        let age = (self.real_end..tick).rev().take_while(|&tick| !self.is_real(player, tick)).count() as u32 + 1;
        let (latest, place) = (self.place(player, tick.wrapping_sub(age.into())), self.place(player, tick));
        self.rows.bytes.copy_within(latest, place.start);
        (age, &mut self.rows.bytes[place])
    }

    pub(super) fn set_prediction(&mut self, player: u32, tick: u64, input: &[u8]) {
        let place = self.place(player, tick);
        self.rows.bytes[place].copy_from_slice(input);
    }

    #[inline]
    pub(super) fn tick_has_run(&mut self, tick: u64) {
        if tick == self.next {
            self.next += 1;
            if !self.commands.is_empty() {
                self.commands.forget_before(self.oldest_kept());
            }
        }
        if tick >= self.first_wrong {
            self.first_wrong = if tick + 1 < self.next { tick + 1 } else { NEVER };
        }
    }
}
