//! GGRS, playing the game of native/rollback.c.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState, SyncTestSession,
};

const LAG_FRAMES: u64 = 3;

#[derive(Debug)]
struct Game;

impl ggrs::Config for Game {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = [u64; 2];
    type Address = ();
}

fn script(player: usize, frame: i32) -> u32 {
    (frame as u32 + 2 * player as u32) / 5
}

fn obey(state: &mut [u64; 2], requests: Vec<GgrsRequest<Game>>) {
    for request in requests {
        match request {
            // The state is its own checksum, so GGRS pays for no hash.
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(*state), Some(u128::from(state[0]) << 64 | u128::from(state[1])));
            }
            GgrsRequest::LoadGameState { cell, .. } => *state = cell.load().expect("it was saved"),
            GgrsRequest::AdvanceFrame { inputs } => {
                for (word, (input, _)) in state.iter_mut().zip(inputs) {
                    *word = word.wrapping_mul(31).wrapping_add(input.into());
                }
            }
        }
    }
}

fn builder() -> SessionBuilder<Game> {
    SessionBuilder::new().with_max_prediction_window(12)
}

pub struct SyncTest(SyncTestSession<Game>, [u64; 2]);

impl SyncTest {
    pub fn new(distance: usize) -> Self {
        Self(builder().with_check_distance(distance).start_synctest_session().unwrap(), [0; 2])
    }

    pub fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            (0..2).for_each(|player| self.0.add_local_input(player, script(player, self.0.current_frame())).unwrap());
            obey(&mut self.1, self.0.advance_frame().unwrap());
        }
    }
}

/// Both directions of a link in memory. Its buffers are reused, so it allocates nothing of its own.
#[derive(Default)]
struct Link {
    frame: u64,
    /// The packets for each side, and the frame in which each arrives.
    queues: [VecDeque<(u64, Vec<u8>)>; 2],
    spare: Vec<Vec<u8>>,
}

struct Socket(Rc<RefCell<Link>>, usize);

/// Messages become bytes in the way that GGRS's own UDP socket does it.
impl NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        let link = &mut *self.0.borrow_mut();
        let mut bytes = link.spare.pop().unwrap_or_default();
        bytes.clear();
        bincode::serialize_into(&mut bytes, message).unwrap();
        link.queues[1 - self.1].push_back((link.frame + LAG_FRAMES, bytes));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let (link, mut messages) = (&mut *self.0.borrow_mut(), Vec::new());
        while link.queues[self.1].front().is_some_and(|&(due, _)| due <= link.frame) {
            let (_, bytes) = link.queues[self.1].pop_front().unwrap();
            messages.push(((), bincode::deserialize(&bytes).unwrap()));
            link.spare.push(bytes);
        }
        messages
    }
}

pub struct Match {
    link: Rc<RefCell<Link>>,
    sides: [(P2PSession<Game>, [u64; 2]); 2],
}

impl Match {
    pub fn new() -> Self {
        let link = Rc::<RefCell<Link>>::default();
        let side = |player: usize| {
            let builder = builder().with_desync_detection_mode(DesyncDetection::On { interval: 1 });
            let builder = builder.add_player(PlayerType::Local, player).unwrap();
            let builder = builder.add_player(PlayerType::Remote(()), 1 - player).unwrap();
            // Other entrants' turns must not time it out.
            let builder = builder.with_disconnect_timeout(std::time::Duration::from_secs(3600));
            (builder.start_p2p_session(Socket(link.clone(), player)).unwrap(), [0; 2])
        };
        let mut sides = [side(0), side(1)];
        while sides.iter().any(|(session, _)| session.current_state() != SessionState::Running) {
            link.borrow_mut().frame += 1;
            sides.iter_mut().for_each(|(session, _)| session.poll_remote_clients());
        }
        Self { link, sides }
    }

    pub fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            self.link.borrow_mut().frame += 1;
            for (player, (session, state)) in self.sides.iter_mut().enumerate() {
                let frame = session.current_frame();
                session.add_local_input(player, script(player, frame)).unwrap();
                obey(state, session.advance_frame().unwrap());
                assert_eq!(session.current_frame(), frame + 1, "GGRS stalled");
                assert!(!session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. })));
            }
        }
    }
}
