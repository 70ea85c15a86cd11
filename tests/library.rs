//! The library, through its public items alone. The expected values come from the theorem in the
//! README, and from `tests/cases`.

use std::f64::consts::SQRT_2;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};

use ineko::Outcome::{Alice, Bazza, Draw};
use ineko::*;

/// The search does not settle it: its two sides touch wherever x = y.
const HARD_CLAIM: &str = "x in [0.1, 1], y in [0.1, 1] => x^(2*y) + y^(2*x) <= x^(2*x) + y^(2*y)";

fn case(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name))
        .unwrap()
}

fn quiet() -> Monitor<'static> {
    Monitor::default()
}

fn certified(p: &str, q: &str, lambda: &str) -> Reply<CertifyResult> {
    CertifyCommand::new(GameText::new(p, q, lambda)).run(&quiet()).unwrap()
}

fn bytes(text: &str) -> Input {
    Input::Bytes(text.into())
}

fn ends(bracket: &DecimalBracket) -> [f64; 2] {
    [bracket.lo.to_f64(), bracket.hi.to_f64()]
}

fn holds(bracket: &DecimalBracket, value: f64) -> bool {
    let [lo, hi] = ends(bracket);
    lo <= value && value <= hi
}

fn is_bad_input<T: Debug>(result: Result<T, Error>, words: &str) -> bool {
    matches!(result.unwrap_err(), Error::BadInput(message) if message.contains(words))
}

fn files_in(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

/// The last progress of `task` that `work` reports, once it is seen that it never falls.
fn last_progress(task: Task, work: impl FnOnce(&Monitor)) -> Progress {
    let heard = Mutex::new(Vec::new());
    work(&quiet().on_progress(|progress| heard.lock().unwrap().push(progress)));
    let mut heard = heard.into_inner().unwrap();
    heard.retain(|progress| progress.task == task);
    assert!(heard.is_sorted_by_key(|progress| progress.done), "{heard:?}");
    heard.pop().unwrap()
}

/// Cancels `work` once it has made some progress, and gives the most that it then reported.
fn cancelled_early<T: Debug>(work: impl FnOnce(&Monitor) -> Result<T, Error>) -> u64 {
    let canceller = Canceller::default();
    let most = Mutex::new(0);
    let monitor = quiet().cancelled_by(&canceller).on_progress(|progress| {
        *most.lock().unwrap() = progress.done;
        if progress.done > 0 {
            canceller.cancel();
        }
    });
    assert_eq!(work(&monitor).unwrap_err(), Error::Cancelled);
    *most.lock().unwrap()
}

#[test]
fn the_released_items_keep_their_signatures_and_traits() {
    fn is_plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn is_key<T: Copy + Eq + Hash>() {}
    fn is_setting<T: Copy + Eq + Default>() {}
    fn is_shown<T: Display>() {}
    fn is_error<T: std::error::Error + Eq>() {}
    is_plain::<(Error, Game, Outcome, Verified, Options)>();
    is_key::<Outcome>();
    is_setting::<Options>();
    is_shown::<Verified>();
    is_error::<Error>();

    let _: fn(&str, &str, &str) -> Result<Game, Error> = Game::new;
    let _: fn(&str, &str, &str, &str) -> Result<Game, Error> = Game::with_mu;
    let _: fn(&Game, &Options) -> Result<Verified, Error> = certify;
    let _: fn(&str, &Options) -> Result<Verified, Error> = check;
    let _: fn(&Verified) -> &'static str = Verified::kind;
    let _: fn(&Verified) -> String = Verified::to_json;
    let _: [fn(&Verified) -> Option<Outcome>; 2] = [Verified::optimal, Verified::greedy];
    let _: [fn(String) -> Error; 3] = [Error::BadInput, Error::Invalid, Error::Undecided];

    let Options { digits, max_bits, max_turns, .. } = Options::default();
    assert_eq!((digits, max_bits, max_turns), (12_u32, None::<u32>, 100_000_u64));
    // A caller may match on it with no wildcard, and cast it.
    for (outcome, number) in [Alice, Bazza, Draw, Outcome::Undecided].into_iter().zip(0..) {
        match outcome {
            Alice | Bazza | Draw | Outcome::Undecided => assert_eq!(outcome as u8, number),
        }
    }
}

#[test]
fn the_released_functions_certify_and_check() {
    let options = Options::default();
    let verified = certify(&Game::new("3", "2", "1.2").unwrap(), &options).unwrap();
    assert_eq!(verified.kind(), "point");
    assert_eq!((verified.optimal(), verified.greedy()), (Some(Bazza), Some(Draw)));
    assert_eq!(verified.to_string(), certified("3", "2", "1.2").to_string());

    let json = verified.to_json();
    assert_eq!(check(&json, &options).unwrap().to_json(), json);
    let forged = json.replace(r#""outcome":"bazza""#, r#""outcome":"alice""#);
    assert!(matches!(check(&forged, &options), Err(Error::Invalid(_))));
    assert!(is_bad_input(check(&json.repeat(2), &options), "exactly one"));
    assert!(is_bad_input(Game::with_mu("1", "2", "1", "0"), "mu"));
}

/// `row` is a line of `points.csv`.
fn assert_agrees(result: &CertifyResult, row: &[&str]) {
    for (end, outcome, turn) in [(&result.optimal, 3, 4), (&result.greedy, 5, 6)] {
        assert_eq!(end.outcome.to_string(), row[outcome], "{row:?}");
        match &end.ends_at {
            LastTurn::Exactly(found) => assert_eq!(format!("{found:#}"), row[turn], "{row:?}"),
            LastTurn::Between(turns) => assert!(holds(turns, row[turn].parse().unwrap())),
            other => assert_eq!((other, row[turn]), (&LastTurn::NoWinner, ""), "{row:?}"),
        }
    }
    if let Ok(least) = row[7].parse() {
        let FixedPointSet::Roots { s_minus, s_plus, .. } = &result.fixed_points else {
            panic!("{row:?}")
        };
        assert!(holds(s_minus, least) && holds(s_plus, row[8].parse().unwrap()), "{row:?}");
    }
}

#[test]
fn certify_gives_the_known_outcomes_turns_and_roots() {
    for line in case("points.csv").lines().skip(1) {
        let row: Vec<_> = line.split(',').collect();
        let reply = certified(row[0], row[1], row[2]);
        assert_agrees(&reply.result, &row);
        assert_eq!(reply.status(), Status::Decided);
    }
    assert_eq!(certified("2", "2", "1").result.fixed_points, FixedPointSet::All);
    assert_eq!(certified("1", "2", "1.01").result.fixed_points, FixedPointSet::None);
}

#[test]
fn a_game_longer_than_max_turns_gets_a_bracket() {
    let game = GameText::new("1", "2", "1.0000001");
    let turn = CertifyCommand::new(game.clone()).run(&quiet()).unwrap().result.greedy.ends_at;
    let mut command = CertifyCommand::new(game);
    command.options.max_turns = 10;
    let LastTurn::Between(turns) = command.run(&quiet()).unwrap().result.greedy.ends_at else {
        panic!("it is no bracket")
    };
    assert!(holds(&turns, turn.to_u64().unwrap() as f64));
}

#[test]
fn what_stays_open_is_a_result_with_its_reason() {
    let mut command = CertifyCommand::new(GameText::new("1", "2", "0.70710678118654752440084436"));
    command.options.max_bits = Some(32);
    let reply = command.run(&quiet()).unwrap();
    assert_eq!(reply.status(), Status::Undecided);
    assert_eq!(reply.result.optimal.outcome, Outcome::Undecided);
    assert!(reply.notices()[0].starts_with("undecided: "));
}

#[test]
fn each_limit_is_an_error_and_no_panic() {
    let game = || GameText::new("1", "2", "0.9");
    let mut certify = CertifyCommand::new(game());
    certify.options.digits = 0;
    assert!(is_bad_input(certify.run(&quiet()), "past a limit"));
    let mut orbit = OrbitCommand::new(game());
    orbit.steps = u32::MAX;
    assert!(is_bad_input(orbit.run(&quiet()), "steps"));
    let mut boundary = BoundaryCommand::new("3", "2");
    boundary.jobs = Some(0);
    assert!(is_bad_input(boundary.run(&quiet()), "jobs"));
    let mut map = MapCommand::default();
    map.depth = u8::MAX;
    assert!(is_bad_input(map.run(&quiet()), "depth"));
    let mut prove = ProveCommand::new("p > 0");
    prove.budget = 0;
    assert!(is_bad_input(prove.run(&quiet()), "budget"));
    let mut play = PlayCommand::new(game());
    play.turns = Some(u32::MAX);
    assert!(is_bad_input(play.run(&quiet()), "turns"));
    let mut batch = BatchCommand::new(bytes("1,2,0.9"));
    batch.options.digits = 0;
    assert!(is_bad_input(batch.run(&quiet(), drop), "past a limit"));
    assert!(is_bad_input(CheckCommand::new(Vec::new()).run(&quiet(), drop), "no file"));
    assert!(is_bad_input(CertifyCommand::new(GameText::new("1", "(", "1")).run(&quiet()), "in Q"));
}

#[test]
fn a_reply_is_saved_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let reply = certified("3", "2", "1.2");
    let names = ["a.json", "a.jsonl", "a.csv", "a.svg", "a.html", "a.tex", "a.v", "bundle/"];
    for name in names {
        assert_eq!(reply.save(folder.path().join(name)), Ok(Vec::new()), "{name}");
    }
    assert!(is_bad_input(reply.save(folder.path().join("a.txt")), "names no form"));
    assert_eq!(files_in(folder.path()), names.len());
    for name in ["a.json", "bundle/certificate.json"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), reply.to_json());
    }
    assert!(reply.save(folder.path().join("bundle/")).unwrap()[0].starts_with("Replaced"));
}

#[test]
fn orbit_encloses_the_steps_and_the_limit() {
    let mut command = OrbitCommand::new(GameText::new("1", "2", "0.9"));
    command.steps = 3;
    let orbit = command.run(&quiet()).unwrap().result;
    assert_eq!((orbit.fate.outcome, &orbit.fate.ends_at), (Draw, &LastTurn::NoWinner));
    // Alice plays 0.9, Bazza √(2 − 0.81), and Alice what is left of 1.8.
    assert!(holds(&orbit.steps[0], 0.9) && holds(&orbit.steps[1], 1.8 - 1.19_f64.sqrt()));
    assert_eq!(orbit.steps.len(), 3);
    assert!(holds(&orbit.limit.unwrap(), 0.464_110_105_645_932_6));
}

#[test]
fn boundary_gives_the_thresholds_of_the_theorem() {
    let mut command = BoundaryCommand::new("4..8", "2");
    command.step = Some("2".into());
    let progress = last_progress(Task::Rows, |monitor| {
        let rows = command.run(monitor).unwrap().result.rows;
        assert_eq!(rows.len(), 3);
        for (row, (p, l)) in rows.into_iter().zip([("4", 2.0), ("6", 4.0), ("8", 8.0)]) {
            assert_eq!((row.p.as_deref(), row.lambda), (Some(p), None));
            let cuts = |regimes: &Regimes| -> Vec<_> {
                regimes.cuts.iter().map(|cut| ends(&cut.bracket)).collect()
            };
            let optimal = row.optimal.unwrap();
            assert_eq!(cuts(&optimal), [[l, l]]);
            assert_eq!(optimal.outcomes, [Bazza, Draw, Alice]);
            let greedy = row.greedy.unwrap();
            assert_eq!(cuts(&greedy), [[1.0, 1.0], [l, l]]);
            assert_eq!(greedy.outcomes, [Bazza, Draw, Draw, Draw, Alice]);
        }
    });
    assert_eq!((progress.done, progress.total), (3, Some(3)));

    command.step = Some("0.01".into());
    command.jobs = Some(1);
    assert_eq!(cancelled_early(|monitor| command.run(monitor)), 1);
}

#[test]
fn a_map_may_have_beta_for_an_axis() {
    let mut command = MapCommand::default();
    (command.p, command.q) = (Some("1".into()), Some("2".into()));
    command.lambda = Some("1..1.2".into());
    command.rules = ineko::RulesText::new("1", "3..4", "alice");
    command.depth = 2;
    // If Bazza spends all of 4^β on turn 4, the moves add up to at least 8. Alice's cap is then 5λ ≤ 6.
    let map = command.run(&quiet()).unwrap().result;
    let [found] = &map.optimal.boxes[..] else { panic!("{map:?}") };
    assert_eq!(found.outcome, Bazza);
    assert_eq!([ends(&found.alpha), ends(&found.beta)], [[1.0, 1.0], [3.0, 4.0]]);
}

#[test]
fn each_box_of_a_map_agrees_with_the_theorem() {
    let mut command = MapCommand::default();
    command.depth = 5;
    let progress = last_progress(Task::Paving, |monitor| {
        let map = command.run(monitor).unwrap().result;
        assert!(map.optimal.undecided_fraction.to_f64() < 0.2);
        for outcome in [Alice, Bazza] {
            assert!(map.optimal.boxes.iter().any(|found| found.outcome == outcome));
        }
        for found in &map.optimal.boxes {
            assert_eq!(ends(&found.q), [2.0, 2.0]);
            let thresholds = ends(&found.p).map(|p| pxfm::f_exp2(p / 2.0 - 1.0));
            let [least, most] = ends(&found.lambda);
            match found.outcome {
                Alice => assert!(least > thresholds[1], "{found:?}"),
                Bazza => assert!(most < thresholds[0], "{found:?}"),
                other => assert_eq!(other, Outcome::Undecided),
            }
        }
    });
    assert_eq!(Some(progress.done), progress.total);

    command.depth = 16;
    assert!(cancelled_early(|monitor| command.run(monitor)) < progress.done / 100);
}

/// The first claims of `claims.tsv`, each with its verdict.
fn known_claims() -> Vec<(String, String)> {
    let claim = |line: &str| {
        let row: Vec<_> = line.split('\t').collect();
        (row[1].to_owned(), row[0].to_owned())
    };
    case("claims.tsv").lines().skip(1).take(5).map(claim).collect()
}

#[test]
fn prove_gives_the_known_verdicts() {
    for (claim, verdict) in known_claims() {
        let reply = ProveCommand::new(&claim).run(&quiet()).unwrap();
        assert_eq!(reply.result.verdict.to_string(), verdict);
        let is_refuted = reply.result.verdict == Verdict::Refuted;
        assert_eq!(reply.result.counterexample.is_some(), is_refuted);
        assert_eq!(reply.status() == Status::Refuted, is_refuted);
    }
    let refuted = ProveCommand::new("x = 3 => x < 2").run(&quiet()).unwrap().result;
    assert_eq!(refuted.counterexample.unwrap(), [("x".into(), "3".into())]);
    let vacuous = ProveCommand::new("p < 0 => optimal = draw").run(&quiet()).unwrap();
    assert!(vacuous.result.caveats[0].contains("vacuous"));
    assert!(vacuous.notices()[0].contains("vacuous"));
}

#[test]
fn a_long_search_is_cancelled_in_the_middle_of_a_round() {
    let mut command = ProveCommand::new(HARD_CLAIM);
    // The whole of it would take many minutes.
    command.budget = 1000;
    let canceller = Canceller::default();
    let start = Instant::now();
    thread::scope(|scope| {
        let search = scope.spawn(|| command.run(&quiet().cancelled_by(&canceller)));
        thread::sleep(Duration::from_secs(2));
        canceller.cancel();
        assert_eq!(search.join().unwrap().unwrap_err(), Error::Cancelled);
    });
    assert!(start.elapsed() < Duration::from_secs(60));
}

#[test]
fn audit_gives_the_known_verdicts_under_their_names() {
    let entry = |(claim, verdict): &(String, String)| {
        format!("[[claim]]\nname = \"{verdict}: {claim}\"\nstatement = \"{claim}\"\n")
    };
    let command = AuditCommand::new(bytes(&known_claims().iter().map(entry).collect::<String>()));
    let progress = last_progress(Task::Searching, |monitor| {
        let reply = command.run(monitor).unwrap();
        assert_eq!((reply.status(), reply.result.claims.len()), (Status::Refuted, 5));
        for (name, claim) in &reply.result.claims {
            assert!(name.starts_with(&claim.verdict.to_string()), "{name}");
        }
    });
    assert_eq!(Some(progress.done), progress.total);
    cancelled_early(|monitor| command.run(monitor));
    assert!(is_bad_input(AuditCommand::new(bytes("[[claim]]")).run(&quiet()), "in <input>"));
}

#[test]
fn solve_gives_pieces_that_agree_with_the_roots() {
    let command = SolveCommand::new("x^2 < 2", &["x=0..5"]);
    let progress = last_progress(Task::Searching, |monitor| {
        let reply = command.run(monitor).unwrap();
        assert_eq!(reply.status(), Status::Decided);
        assert_eq!(reply.result.variables, ["x"]);
        let mut edges = Vec::new();
        for piece in &reply.result.pieces {
            let [lo, hi] = ends(&piece.sides[0]);
            match piece.finding.kind {
                PieceKind::Holds => assert!(hi < SQRT_2),
                PieceKind::Fails => assert!(lo > SQRT_2),
                kind => assert!(kind == PieceKind::Undecided && hi - lo < 1e-10),
            }
            edges.extend(&piece.edge);
        }
        let [RegionEdge { at, below: Some(below), on, above: Some(above), .. }] = edges[..] else {
            panic!("{edges:?}")
        };
        assert_eq!(at, "sqrt(2)");
        assert_eq!(
            [below, on, above].map(|part| part.kind.holds()),
            [true, false, false].map(Some)
        );
    });
    assert_eq!(Some(progress.done), progress.total);
    cancelled_early(|monitor| command.run(monitor));
}

#[test]
fn solve_paves_a_window_in_the_order_of_its_ranges() {
    let mut command = SolveCommand::new("x < y", &["y=0..1", "x=0..2"]);
    command.depth = Some(3);
    let region = command.run(&quiet()).unwrap().result;
    assert!(region.undecided_fraction.unwrap().to_f64() < 0.5);
    for piece in &region.pieces {
        let ([y_lo, y_hi], [x_lo, x_hi]) = (ends(&piece.sides[0]), ends(&piece.sides[1]));
        match piece.finding.kind.holds() {
            Some(true) => assert!(x_hi < y_lo),
            Some(false) => assert!(x_lo >= y_hi),
            None => {}
        }
    }

    command.depth = Some(17);
    assert!(is_bad_input(command.run(&quiet()), "depth is 17"));
    (command.depth, command.digits) = (None, Some(4));
    assert!(is_bad_input(command.run(&quiet()), "--digits is for one variable"));
}

#[test]
fn play_gives_the_moves_the_end_and_the_first_mistake() {
    let mut command = PlayCommand::new(GameText::new("1", "2", "0.9"));
    let best = command.run(&quiet()).unwrap().result;
    assert_eq!((best.outcome, best.ends_at.to_u64()), (Some(Alice), Some(6)));
    assert_eq!((best.moves.len(), best.first_mistake), (5, None));

    // Alice would win, but greedy play goes on for ever.
    (command.alice, command.bazza) = (Some(Player::Greedy), Some(Player::Greedy));
    command.turns = Some(8);
    let greedy = command.run(&quiet()).unwrap().result;
    assert_eq!((greedy.outcome, greedy.moves.len()), (None, 8));
    assert!(greedy.moves[0].exact == "max" && holds(&greedy.moves[0].bracket, 0.9));

    // Bazza would win, but he plays 0 while Alice saves up.
    let mut careless = PlayCommand::new(GameText::new("1", "2", "0.7"));
    careless.moves = Some("0,0,0,0,0,0".into());
    assert_eq!(careless.run(&quiet()).unwrap().result.first_mistake.map(|turn| turn % 2), Some(0));

    command.bazza = Some(Player::Human);
    assert_eq!(command.run(&quiet()).unwrap().result.moves.len(), 1);
    command.moves = Some("1".into());
    assert!(is_bad_input(command.run(&quiet()), "move 1 is illegal"));
}

#[test]
fn batch_gives_each_row_in_order_and_saves_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let known = case("points.csv");
    let mut command = BatchCommand::new(bytes(&format!("{known}1,2,-1,,,,,,,\n")));
    command.outputs = vec![folder.path().join("out.jsonl")];
    let count = known.lines().count() as u64;
    let mut rows = Vec::new();
    let progress = last_progress(Task::Rows, |monitor| {
        let summary = command.run(monitor, |row| rows.push(row)).unwrap();
        assert_eq!((summary.status, summary.rows, summary.bad), (Status::BadInput, count, 1));
        assert_eq!(summary.columns[..3], ["p", "q", "lambda"]);
    });
    assert_eq!(progress.done, count);
    assert!(rows.is_sorted_by_key(|row| row.number));
    assert!(is_bad_input(rows.pop().unwrap().reply, "lambda"));
    for (row, line) in rows.iter().zip(known.lines().skip(1)) {
        let expected: Vec<_> = line.split(',').collect();
        assert_eq!(row.cells[..3], expected[..3]);
        assert_agrees(&row.reply.as_ref().unwrap().result, &expected);
    }
    let saved = fs::read_to_string(&command.outputs[0]).unwrap();
    assert_eq!(saved.lines().count() as u64, count);
}

#[test]
fn a_cancelled_batch_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = BatchCommand::new(bytes(&"1,2,0.9\n".repeat(10_000)));
    command.outputs = vec![folder.path().join("out.csv")];
    assert!(cancelled_early(|monitor| command.run(monitor, drop)) < 10_000);
    assert_eq!(files_in(folder.path()), 0);
}

#[test]
fn check_tells_valid_from_forged_and_unreadable() {
    let folder = tempfile::tempdir().unwrap();
    let game = Game::new("1", "2", "0.9").unwrap();
    let valid = certify(&game, &Options::default()).unwrap().to_json();
    let forged = valid.replace(r#""outcome":"alice""#, r#""outcome":"bazza""#);
    let lines = format!("{valid}\n{forged}\n{{\"row\":3,\"error\":\"bad\"}}\n{{}}\n");
    let mut command = CheckCommand::new(vec![bytes(&lines), Input::File(folder.path().join("no"))]);
    command.outputs = vec![folder.path().join("out.html")];

    let notes = Mutex::new(String::new());
    let monitor = quiet().on_note(|note| *notes.lock().unwrap() += note);
    let mut found = Vec::new();
    let summary = command.run(&monitor, |checked| found.push(checked)).unwrap();
    assert_eq!((summary.status, summary.proved, summary.not_covered), (Status::BadInput, 1, 3));
    assert_eq!((summary.errors.len(), found.len()), (1, 3));
    assert_eq!(found[0].verified.as_ref().unwrap().optimal(), Some(Alice));
    assert!(matches!(found[1].verified, Err(Error::Invalid(_))));
    assert!(matches!(found[2].verified, Err(Error::BadInput(_))));
    assert_eq!(found[2].place, "<input>:4");
    assert!(notes.lock().unwrap().starts_with("Nothing was saved"));
    assert_eq!(files_in(folder.path()), 0);

    command.files = vec![bytes(&valid.repeat(50))];
    assert!(cancelled_early(|monitor| command.run(monitor, drop)) < 50);
    assert_eq!(files_in(folder.path()), 0);
    let progress = last_progress(Task::Checking, |monitor| {
        assert_eq!(command.run(monitor, drop).unwrap().status, Status::Decided);
    });
    assert_eq!((progress.done, files_in(folder.path())), (50, 1));
}

#[test]
fn a_command_that_is_cancelled_beforehand_gives_nothing() {
    let canceller = Canceller::default();
    canceller.cancel();
    let monitor = quiet().cancelled_by(&canceller);
    let game = || GameText::new("1", "2", "0.9");
    assert_eq!(CertifyCommand::new(game()).run(&monitor).unwrap_err(), Error::Cancelled);
    assert_eq!(OrbitCommand::new(game()).run(&monitor).unwrap_err(), Error::Cancelled);
    assert_eq!(PlayCommand::new(game()).run(&monitor).unwrap_err(), Error::Cancelled);
}

#[test]
fn deep_input_needs_no_deep_stack_of_the_caller() {
    let work = || {
        let folder = tempfile::tempdir().unwrap();
        let deep = format!("0.9{}", " + 0".repeat(450));
        let reply = certified("1", "2", &deep);
        assert_eq!(reply.result.optimal.outcome, Alice);
        assert!(reply.to_string().contains("Alice wins"));
        reply.save(folder.path().join("a.html")).unwrap();
        let verified = check(&reply.clone().to_json(), &Options::default()).unwrap();
        assert!(verified.to_string().contains("Alice wins") && !verified.to_json().is_empty());
        let proof = ProveCommand::new(&format!("{deep} < 1")).run(&quiet()).unwrap();
        assert_eq!(proof.result.verdict, Verdict::Proved);
    };
    thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_reply_for_a_row_cannot_be_saved_over_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.csv");
    std::fs::write(&path, "p,q,lambda\n3,2,1.2\n").unwrap();
    let mut saved = Vec::new();
    let command = BatchCommand::new(Input::File(path.clone()));
    _ = command.run(&quiet(), |row| saved.push(row.reply.unwrap().save(&path))).unwrap();
    assert!(
        matches!(&saved[..], [Err(Error::BadInput(why))] if why.contains("overwrite the input"))
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "p,q,lambda\n3,2,1.2\n");
}

#[test]
fn eval_gives_a_bracket_a_fraction_or_the_reason_for_neither() {
    let at = |expression: &str| {
        let mut command = EvalCommand::new(expression);
        [command.p, command.q, command.lambda] = ["1", "2", "0.8"].map(|x| Some(x.into()));
        command.options.max_bits = Some(512);
        command.run(&quiet())
    };
    // 1.4 + √(2 − 1.4²) = 2·0.8.
    let reply = at("-s_plus/3").unwrap();
    assert_eq!(reply.result.exact.as_deref(), Some("-7/15"));
    assert_eq!(reply.result.value.lo.to_string(), "-0.466666666667");
    assert_eq!(check(&reply.to_json(), &Options::default()).unwrap().kind(), "value");

    let zero = "ln(sqrt(2) + 1) + ln(sqrt(2) - 1)";
    let wide = at(zero).unwrap();
    assert_eq!((wide.status(), &wide.result.exact), (Status::Undecided, &None));
    assert!(wide.notices()[0].contains("cannot be told from 0"));
    assert!(matches!(at("greedy.end"), Err(Error::BadInput(why)) if why.contains("undefined")));
    assert!(matches!(at(&format!("1/({zero})")), Err(Error::Undecided(_))));
}

/// The expected values are rows of `tests/cases/budgets.csv` and `thresholds.csv`.
#[test]
fn general_games_give_values_and_are_never_taken_for_the_original_one() {
    let rules = RulesText::new("2", "2", "Alice");
    let mut game = GameText::new("1", "2", "0.23");
    game.rules = rules.clone();
    let reply = CertifyCommand::new(game.clone()).run(&quiet()).unwrap();
    let CertifyResult { optimal, greedy, fixed_points, .. } = &reply.result;
    assert_eq!((optimal.outcome, optimal.ends_at.to_u64()), (Alice, Some(14)));
    assert_eq!((greedy.outcome, greedy.ends_at.to_u64()), (Bazza, Some(3)));
    assert_eq!(*fixed_points, FixedPointSet::Inapplicable);

    let verified = check(&reply.to_json(), &Options::default()).unwrap();
    assert_eq!((verified.optimal(), verified.greedy()), (None, None));
    assert_eq!(
        verified.general_outcomes(),
        Some((RulesText::new("2", "2", "alice"), Alice, Bazza))
    );
    let original = certify(&Game::new("1", "2", "0.23").unwrap(), &Options::default()).unwrap();
    assert_eq!((original.optimal(), original.general_outcomes()), (Some(Bazza), None));

    let mut orbit = OrbitCommand::new(game);
    let OrbitResult { fate, rooms, steps, .. } = orbit.run(&quiet()).unwrap().result;
    assert_eq!((fate.outcome, rooms.len(), steps.len()), (Bazza, 3, 0));
    assert!(holds(&rooms[2], 0.23 * 8.0 - (4.0 - 0.23 * 0.23_f64).sqrt()));
    orbit.start = "1".into();
    assert!(is_bad_input(orbit.run(&quiet()), "--start belongs to the original game"));

    let mut boundary = BoundaryCommand::new("1", "2");
    boundary.rules = rules;
    let row = boundary.run(&quiet()).unwrap().result.rows.remove(0);
    let (optimal, greedy) = (row.optimal.unwrap(), row.greedy.unwrap());
    assert!(holds(&optimal.cuts[0].bracket, 2.0 / 9.0));
    assert_eq!(optimal.outcomes, [Bazza, Alice, Alice]);
    assert!(holds(&greedy.cuts[0].bracket, 0.248_069_469_178_416_9));
    assert_eq!(greedy.cuts[0].exact.is_empty(), greedy.outcomes[1] == Outcome::Undecided);

    let mut batch = BatchCommand::new(bytes("p,q,lambda,beta\n1,2,0.23,2\n"));
    batch.rules.alpha = "2".into();
    batch.budgets = true;
    let mut rows = Vec::new();
    batch.run(&quiet(), |row| rows.push(row.reply.unwrap().result)).unwrap();
    assert_eq!(rows, [reply.result]);
}
