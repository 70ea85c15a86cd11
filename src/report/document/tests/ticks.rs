//! Ticks are round, and their names say where they are.

use crate::report::document::Axis;

fn names(axis: &Axis) -> String {
    let ticks = axis.ticks(7);
    let names: Vec<_> = ticks.marks.iter().map(|(_, name)| name.to_string()).collect();
    format!("{}: {}", ticks.label, names.join(" "))
}

#[test]
fn linear() {
    for (lo, hi, expected) in [
        (0.0, 1.0, "x: 0.0 0.2 0.4 0.6 0.8 1.0"),
        (0.3, 0.1, "x: 0.10 0.15 0.20 0.25 0.30"),
        (-12.0, 31.0, "x: −10 0 10 20 30"),
        (0.0, 3e-9, "x, in units of 1e-10: 0 5 10 15 20 25 30"),
        (0.0, 1e20, "x, in units of 1e19: 0 2 4 6 8 10"),
        (1.0, 1.000_000_000_5, "x − 1, in units of 1e-10: 0 1 2 3 4 5"),
        (-5_000_003.0, -5_000_000.0, "x + 5000010: 7.0 7.5 8.0 8.5 9.0 9.5 10.0"),
    ] {
        assert_eq!(names(&Axis::linear("x", lo, hi)), expected);
    }
}

#[test]
fn counting_and_logarithmic() {
    assert_eq!(names(&Axis::counting("n", 1.0, 3.0)), "n: 1 2 3");
    assert_eq!(names(&Axis::log("y", 1.0, 100.0)), "y: 1 2 5 10 20 50 100");
    assert_eq!(names(&Axis::log("y", 1.0, 1e6)), "y: 1 1e1 1e2 1e3 1e4 1e5 1e6");
    assert_eq!(names(&Axis::log("y", 1e-200, 1.0)), "y: 1e-200 1e-150 1e-100 1e-50 1");
    assert_eq!(names(&Axis::log("y", 2.0, 7.0)), "y: 2 3 4 5 6 7");
}

#[test]
fn a_name_with_its_label_gives_the_value_at_its_place() {
    let mut rng = fastrand::Rng::with_seed(2);
    let number = |text: &str| text.replace('−', "-").replace(' ', "").parse::<f64>().unwrap();
    for _ in 0..2000 {
        let lo = (rng.f64() - 0.3) * pxfm::f_exp10(rng.i32(-40..40).into());
        let hi = lo + lo.abs() * (1.0 + rng.f64()) * pxfm::f_exp10(rng.i32(-12..3).into());
        let ticks = Axis::linear("", lo, hi).ticks(7);
        let label = ticks.label.to_string();
        let (shift, unit) = label.split_once(", in units of ").unwrap_or((&label, "1"));
        let shift = if shift.is_empty() { 0.0 } else { number(shift) };
        assert!((2..=7).contains(&ticks.marks.len()), "{lo} to {hi}");
        for (place, name) in ticks.marks {
            let value = number(&name.to_string()) * number(unit) - shift;
            assert!(
                ((value - lo) / (hi - lo) - place).abs() < 2e-3,
                "{name} of {label}, from {lo} to {hi}"
            );
            assert!(name.to_string().chars().count() <= 8);
        }
    }
}

#[test]
fn any_range_gets_ticks() {
    let ends = [
        f64::NAN,
        f64::NEG_INFINITY,
        -1.0,
        0.0,
        5e-324,
        1e-300,
        1.0,
        1.0 + f64::EPSILON,
        1e300,
        f64::INFINITY,
    ];
    for (lo, hi) in ends.into_iter().flat_map(|lo| ends.map(|hi| (lo, hi))) {
        for axis in [Axis::linear("", lo, hi), Axis::counting("", lo, hi), Axis::log("", lo, hi)] {
            let marks = axis.ticks(7).marks;
            assert!((1..=7).contains(&marks.len()), "{axis:?}");
            assert!(marks.is_sorted_by(|a, b| a.0 < b.0), "{axis:?}");
        }
    }
}
