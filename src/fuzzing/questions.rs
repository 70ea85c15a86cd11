//! The targets that go through the command line and the commands. An input has one word on each
//! line.

use std::sync::LazyLock;

use super::{assert_harmless_to_tex, deeply};
use crate::cli::guesses::{after_failure, plain_form};
use crate::commands::batch::{BatchCommand, RowSource};
use crate::commands::boundary::BoundaryCommand;
use crate::commands::certify::CertifyCommand;
use crate::commands::eval::EvalCommand;
use crate::commands::files::Input;
use crate::commands::map::MapCommand;
use crate::commands::monitor::Canceller;
use crate::commands::orbit::OrbitCommand;
use crate::commands::ordered::Flow;
use crate::commands::play::PlayCommand;
use crate::commands::reading::{GameText, RulesText};
use crate::commands::reply::Dossier;
use crate::commands::saving::Presentation;
use crate::commands::solve::SolveCommand;
use crate::commands::threads::on_deep_stack;
use crate::commands::{Error, Monitor, Options};
use crate::report::document::{html, latex};

fn words(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes).split('\n').map(String::from).collect()
}

fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

/// A command line, which is put into its plain form and not run. That form must be its own plain
/// form.
pub fn command_line(bytes: &[u8]) {
    let typed = words(bytes);
    deeply(|| match plain_form(&typed) {
        Ok(plain) => {
            plain.notes.iter().for_each(|note| assert_printable(note));
            assert_printable(&after_failure(&plain.words));
            if let Ok(again) = plain_form(&plain.words) {
                assert_eq!(again.words, plain.words, "{typed:?}");
            }
        }
        Err(message) => assert_printable(&message),
    });
}

/// A command, then p, q, λ, μ, α, β and the first player, and then what else it takes. It is
/// answered with few digits and turns, and reported. `solve` and `map` stop once they have read
/// their query.
pub fn query(bytes: &[u8]) {
    let words = words(bytes);
    let [command, p, q, lambda, mu, alpha, beta, first, more, rest @ ..] = &words[..] else {
        return;
    };
    let rules = RulesText::new(alpha, beta, first);
    let game = GameText { mu: mu.clone(), rules: rules.clone(), ..GameText::new(p, q, lambda) };
    let options = Options { digits: 4, max_bits: Some(128), max_turns: 20 };
    let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    let (canceller, first_row_only) = (Canceller::default(), Canceller::default());
    let monitor = Monitor::default().on_note(assert_printable);
    canceller.cancel();
    let stopped = Monitor::default().on_note(assert_printable).cancelled_by(&canceller);
    let answer: Result<String, Error> = match command.as_str() {
        "certify" => CertifyCommand { game, options }.run(&monitor).map(|reply| reply.to_string()),
        "orbit" => {
            let orbit = OrbitCommand { steps: 3, options, ..OrbitCommand::new(game) };
            let start = given(more).unwrap_or(orbit.start.clone());
            OrbitCommand { start, ..orbit }.run(&monitor).map(|reply| reply.to_string())
        }
        "play" => {
            let play = PlayCommand {
                moves: given(more),
                turns: Some(6),
                options,
                ..PlayCommand::new(game)
            };
            play.run(&monitor).map(|reply| reply.to_string())
        }
        "eval" => {
            let [p, q, lambda, mu] = [p, q, lambda, mu].map(given);
            let define = rest.to_vec();
            let eval = EvalCommand {
                p,
                q,
                lambda,
                mu,
                define,
                options,
                jobs: Some(1),
                ..EvalCommand::new(more)
            };
            eval.run(&monitor).map(|reply| reply.to_string())
        }
        "boundary" => {
            let (lambda, step, mu) = (given(lambda), given(more), mu.clone());
            let table = BoundaryCommand {
                lambda,
                step,
                mu,
                rules,
                options,
                jobs: Some(1),
                ..BoundaryCommand::new(p, q)
            };
            // A table may have thousands of rows.
            let monitor =
                monitor.on_progress(|_| first_row_only.cancel()).cancelled_by(&first_row_only);
            table.run(&monitor).map(|reply| reply.to_string())
        }
        "map" => {
            let [p, q, lambda, r] = [p, q, lambda, more].map(given);
            let map = MapCommand {
                p,
                q,
                r,
                lambda,
                mu: mu.clone(),
                rules,
                options,
                jobs: Some(1),
                ..MapCommand::at_depth(Some(1))
            };
            map.run(&stopped).map(|reply| reply.to_string())
        }
        "solve" => {
            let solve = SolveCommand {
                ranges: rest.to_vec(),
                max_bits: options.max_bits,
                jobs: Some(1),
                ..SolveCommand::new(more, &[])
            };
            solve.run(&stopped).map(|reply| reply.to_string())
        }
        _ => {
            let batch = BatchCommand {
                mu: mu.clone(),
                rules,
                options,
                jobs: Some(1),
                ..BatchCommand::new(Input::Stdin)
            };
            let grid = RowSource::Grid([p, q, lambda].map(String::clone));
            let mut chunks = 0;
            let header_and_one_chunk = |_: &mut _| {
                chunks += 1;
                Ok(if chunks < 2 { Flow::More } else { Flow::Stop })
            };
            on_deep_stack(|| batch.stream(grid, &monitor, None, header_and_one_chunk))
                .map(|result| result.to_string())
        }
    };
    assert_printable(&answer.unwrap_or_else(|error| error.to_string()));
}

/// An author's words, as the name and caption of a result, with their mathematics between `$`
/// signs.
pub fn caption(bytes: &[u8]) {
    static RESULT: LazyLock<Dossier> = LazyLock::new(|| {
        let command = EvalCommand::new("2");
        command.answer(&[], &Monitor::default()).expect("it has a value")
    });
    let words = Some(String::from_utf8_lossy(bytes).into_owned());
    let wishes = Presentation {
        fragment: true,
        name: words.clone(),
        caption: words,
        ..Presentation::default()
    };
    deeply(|| {
        let Ok(dossier) = wishes.validate([]).and_then(|()| RESULT.clone().presented(&wishes))
        else {
            return;
        };
        let report = dossier.report();
        assert!(!html([&report]).contains("<script"));
        let document = latex([&report]);
        let (_, body) = document.split_once(r"\begin{document}").expect("it is a document");
        assert_harmless_to_tex(body.strip_suffix("\\end{document}\n").expect("it has an end"));
        assert_harmless_to_tex(&dossier.fragment(report, &wishes).expect("a value has a fragment"));
    });
}
