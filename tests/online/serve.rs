//! The stand-in for both sites, for trying the program by hand. It prints the settings that point at it.

mod stand_in;

use stand_in::{Archived, StandIn, TOKEN_START};

fn main() {
    let sites = StandIn::start();
    sites.world().archive = (1..=40).map(Archived::numbered).collect();
    println!("[online]\nlichess = \"{0}\"\nchess_com = \"{0}\"", sites.address);
    println!("# The users are ann and bob, with the tokens {TOKEN_START}ann and {TOKEN_START}bob.");
    loop {
        std::thread::park();
    }
}
