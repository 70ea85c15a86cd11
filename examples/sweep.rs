//! Sweeps λ down to the threshold of the game with p = 1 and q = 2, and then proves who wins above
//! it: `cargo run --example sweep [FILE]`. The proof is saved to FILE, in any form that `-o` takes.

use ineko::{BoundaryCommand, CertifyCommand, Error, GameText, LastTurn, Monitor, ProveCommand};

fn main() -> Result<(), Error> {
    let monitor = Monitor::default().on_note(|note| eprintln!("{note}"));

    let boundary = BoundaryCommand::new("1", "2").run(&monitor)?.result;
    if let Some(optimal) = &boundary.rows[0].optimal {
        let threshold = &optimal.cuts[0].bracket;
        println!("The threshold L lies in [{}, {}].", threshold.lo, threshold.hi);
    }

    for power in 1..=6 {
        let lambda = format!("L + 1e-{power}");
        let game = GameText::new("1", "2", &lambda);
        let optimal = CertifyCommand::new(game).run(&monitor)?.result.optimal;
        if let LastTurn::Exactly(turn) = optimal.ends_at {
            println!("At λ = {lambda}, {:?} wins on turn {turn:#}.", optimal.outcome);
        }
    }

    let proof = ProveCommand::new("lambda > L => optimal = alice").run(&monitor)?;
    println!("{}: {}.", proof.result.statement, proof.result.verdict);
    if let Some(path) = std::env::args_os().nth(1) {
        for note in proof.save(path)? {
            eprintln!("{note}");
        }
    }
    Ok(())
}
