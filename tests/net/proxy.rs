//! A bad network: it always splits and delays the stream, and on request swallows or cuts it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::driver::eventually;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Towards {
    Host,
    Guest,
}

#[derive(Default)]
struct State {
    sockets: Vec<TcpStream>,
    is_down: bool,
    swallowing: Vec<Towards>,
    /// Bytes that were swallowed, in reads that were longer than a heartbeat.
    swallowed: usize,
    carried: Vec<u8>,
}

#[derive(Clone)]
pub struct Proxy {
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Proxy {
    pub fn to(host: String) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
        let proxy = Proxy { address: listener.local_addr().expect("its address").to_string(), state: Arc::default() };
        let own = proxy.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|guest| own.connect(guest, &host)));
        proxy
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("the proxy's state")
    }

    fn connect(&self, guest: TcpStream, host: &str) {
        let mut state = self.state();
        let Some(host) = (!state.is_down).then(|| TcpStream::connect(host).ok()).flatten() else { return };
        for (from, to, towards) in [(&guest, &host, Towards::Host), (&host, &guest, Towards::Guest)] {
            let ([from, to], own) = ([from, to].map(|socket| socket.try_clone().expect("a socket")), self.clone());
            thread::spawn(move || own.carry(from, to, towards));
        }
        state.sockets.extend([guest, host]);
    }

    fn carry(&self, mut from: TcpStream, mut to: TcpStream, towards: Towards) {
        const HEARTBEAT: usize = 18;
        let (mut dice, mut bytes) = (fastrand::Rng::with_seed(towards as u64), [0; 4096]);
        _ = to.set_nodelay(true);
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            let mut state = self.state();
            if state.swallowing.contains(&towards) {
                state.swallowed += if count % HEARTBEAT == 0 && count <= 2 * HEARTBEAT { 0 } else { count };
                continue;
            }
            state.carried.extend(&bytes[..count]);
            drop(state);
            for piece in bytes[..count].chunks(dice.usize(1..12)) {
                thread::sleep(Duration::from_millis(dice.u64(..3)));
                _ = to.write_all(piece);
            }
        }
        if !self.state().swallowing.contains(&towards) {
            _ = to.shutdown(Shutdown::Write);
        }
    }

    /// From now on nothing gets through in that direction, not even a hang-up.
    pub fn swallow(&self, towards: Towards) {
        self.state().swallowing.push(towards);
    }

    pub fn wait_for_a_swallowed_message(&self) {
        assert!(eventually(|| self.state().swallowed > 0), "no message was sent");
    }

    /// Ends every connection, and takes no new one.
    pub fn cut(&self) {
        let mut state = self.state();
        state.is_down = true;
        state.sockets.drain(..).for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }

    pub fn mend(&self) {
        let mut state = self.state();
        (state.is_down, state.swallowing, state.swallowed) = (false, Vec::new(), 0);
    }

    pub fn has_carried(&self, words: &str) -> bool {
        self.state().carried.windows(words.len()).any(|window| window == words.as_bytes())
    }
}
