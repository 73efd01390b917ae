//! One encrypted connection: the greeting, the Noise handshake and the frames after it.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use snow::params::{HashChoice, NoiseParams};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::{Builder, HandshakeState, StatelessTransportState};

use super::error::NetError;
use super::invitation::Secret;

pub(super) const VERSION: u16 = 1;
/// How long a handshake may take in all, and how long a link may be silent.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
pub(super) const LARGEST_FRAME: usize = 2048;
const MAGIC: &[u8; 6] = b"TABIYA";
const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";

fn greeting() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes()].concat()
}

/// The deadline is for all of `bytes`, so a peer gains nothing by sending them one at a time.
fn read_by(mut socket: &TcpStream, mut bytes: &mut [u8], deadline: Instant) -> io::Result<()> {
    while !bytes.is_empty() {
        let left = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        socket.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        match socket.read(bytes) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => bytes = &mut bytes[count..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn read_frame(socket: &TcpStream, deadline: Instant) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    read_by(socket, &mut length, deadline)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > LARGEST_FRAME {
        return Err(io::Error::new(ErrorKind::InvalidData, "a message was too long"));
    }
    let mut frame = vec![0; length];
    read_by(socket, &mut frame, deadline).map(|()| frame)
}

fn write_frame(mut socket: &TcpStream, frame: &[u8]) -> io::Result<()> {
    socket.write_all(&[&(frame.len() as u16).to_be_bytes(), frame].concat())
}

/// The version that the other end speaks.
fn read_greeting(socket: &TcpStream, deadline: Instant) -> Result<u16, NetError> {
    let mut bytes = [0; 8];
    read_by(socket, &mut bytes, deadline)?;
    let [magic @ .., high, low] = bytes;
    if magic == *MAGIC { Ok(u16::from_be_bytes([high, low])) } else { Err(NetError::Stranger) }
}

fn ensure_ours(version: u16) -> Result<(), NetError> {
    if version == VERSION { Ok(()) } else { Err(NetError::WrongVersion(version)) }
}

fn handshake(secret: &Secret, is_initiator: bool) -> Result<HandshakeState, snow::Error> {
    // Noise takes a key of 32 bytes, which would not fit on the invitation's line.
    let (mut key, mut hash) = ([0; 32], DefaultResolver.resolve_hash(&HashChoice::Blake2s).ok_or(snow::Error::Input)?);
    hash.input(MAGIC);
    hash.input(secret);
    hash.result(&mut key);
    let prologue = greeting();
    let builder = Builder::new(PATTERN.parse::<NoiseParams>()?).prologue(&prologue)?.psk(0, &key)?;
    if is_initiator { builder.build_initiator() } else { builder.build_responder() }
}

fn write_handshake(socket: &TcpStream, noise: &mut HandshakeState) -> Result<(), NetError> {
    let mut frame = [0; LARGEST_FRAME];
    let length = noise.write_message(&[], &mut frame)?;
    Ok(write_frame(socket, &frame[..length])?)
}

fn read_handshake(socket: &TcpStream, noise: &mut HandshakeState, deadline: Instant) -> Result<(), NetError> {
    let frame = read_frame(socket, deadline)?;
    noise.read_message(&frame, &mut [0; LARGEST_FRAME]).map(drop).map_err(|_| NetError::WrongSecret)
}

/// One direction of a connection. There is exactly one of each, so no nonce is used twice.
struct Direction {
    socket: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    frames: u64,
}

pub(super) struct FrameReader(Direction);

pub(super) struct FrameWriter(Direction);

pub(super) struct Channel {
    pub socket: Arc<TcpStream>,
    pub reader: FrameReader,
    pub writer: FrameWriter,
}

impl Channel {
    /// The guest's half of the handshake.
    pub fn initiate(socket: Arc<TcpStream>, secret: &Secret, deadline: Instant) -> Result<Channel, NetError> {
        greet(&socket)?;
        ensure_ours(read_greeting(&socket, deadline)?)?;
        let mut noise = handshake(secret, true)?;
        write_handshake(&socket, &mut noise)?;
        read_handshake(&socket, &mut noise, deadline)?;
        Channel::new(socket, noise)
    }

    /// The host's half. Its first message could be a replay: only a frame after it proves that a guest is there.
    pub fn respond(socket: Arc<TcpStream>, secret: &Secret, deadline: Instant) -> Result<Channel, NetError> {
        let version = read_greeting(&socket, deadline)?;
        greet(&socket)?;
        ensure_ours(version)?;
        let mut noise = handshake(secret, false)?;
        read_handshake(&socket, &mut noise, deadline).inspect_err(|error| {
            if matches!(error, NetError::WrongSecret) {
                _ = write_frame(&socket, &[]);
            }
        })?;
        write_handshake(&socket, &mut noise)?;
        Channel::new(socket, noise)
    }

    fn new(socket: Arc<TcpStream>, noise: HandshakeState) -> Result<Channel, NetError> {
        let cipher = Arc::new(noise.into_stateless_transport_mode()?);
        let direction = || Direction { socket: socket.clone(), cipher: cipher.clone(), frames: 0 };
        Ok(Channel { reader: FrameReader(direction()), writer: FrameWriter(direction()), socket })
    }
}

fn greet(mut socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    socket.set_write_timeout(Some(PATIENCE))?;
    socket.write_all(&greeting())
}

impl FrameReader {
    pub fn read(&mut self, deadline: Instant) -> Result<Vec<u8>, NetError> {
        let (frame, mut plain) = (read_frame(&self.0.socket, deadline)?, [0; LARGEST_FRAME]);
        let length = self.0.cipher.read_message(self.0.frames, &frame, &mut plain)?;
        self.0.frames += 1;
        Ok(plain[..length].to_vec())
    }
}

impl FrameWriter {
    pub fn write(&mut self, plain: &[u8]) -> Result<(), NetError> {
        let mut frame = [0; LARGEST_FRAME];
        let length = self.0.cipher.write_message(self.0.frames, plain, &mut frame)?;
        self.0.frames += 1;
        Ok(write_frame(&self.0.socket, &frame[..length])?)
    }

    pub fn shut(&self, how: Shutdown) {
        _ = self.0.socket.shutdown(how);
    }
}
