//! Certifies a game through the library, and checks the certificate: `cargo run --example certify`.

use ineko::{Error, Game, Options};

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.digits = 30;
    let answer = ineko::certify(&Game::new("3", "2", "1.2")?, &options)?;
    let checked = ineko::check(&answer.to_json(), &options)?;
    print!("{checked}");
    Ok(())
}
