//! Games over the network: invitations, the encrypted link and the protocol.
