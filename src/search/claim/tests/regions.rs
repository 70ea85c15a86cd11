//! Regions of random claims, judged again by plain floating-point arithmetic.

use fastrand::Rng;
use rug::Float;

use super::random::{BITS, formula, samples};
use crate::checker::format::Content;
use crate::checker::format::region::{AxisRange, PieceVerdict, RegionQuery};
use crate::checker::language::Name;
use crate::search::claim::{Fineness, Search};
use crate::syntax;

#[test]
fn each_piece_of_a_random_region_has_its_verdict_at_every_sample() {
    let search = Search { budget: 1, max_bits: Some(512), progress: &|_| () };
    let (mut rng, mut settled, mut with_edges) = (Rng::with_seed(14), 0, 0);
    for _ in 0..60 {
        let ((a, f), (b, g)) = (formula(&mut rng, 2), formula(&mut rng, 2));
        let claim = format!("y = 1.5 => {a} < {b} + 0.1");
        let statement = syntax::claim(&claim).unwrap().statement;
        let x = Name::Free("x".into());
        let axes = vec![AxisRange { variable: x, from: (-2).into(), to: 3.into() }];
        let fineness = Fineness { digits: 6, depth: None };
        let solved = search.solve(RegionQuery { statement, axes }, fineness).unwrap();
        let Content::Region(region) = &solved.certified.certificate().content else { panic!() };
        settled += usize::from(solved.wide.is_empty());
        with_edges += usize::from(region.claim.pieces.len() > 1);

        for x in samples(&mut rng, -2, 3) {
            let at = [x.clone(), Float::with_val(BITS, 1.5)];
            let gap = g(&at) + 0.1 - f(&at);
            // Floats may carry on through an infinity, where the claim is undefined.
            let is_regular = !(x.clone() * 4u8).is_integer();
            let holds = Float::is_finite(&gap) && gap > 0;
            for piece in region.claim.pieces.iter().filter(|_| is_regular) {
                let side = &piece.sides.0[0].1;
                let [lo, hi] = [&side.lo, &side.hi].map(|end| end.to_rational().unwrap());
                let is_inside = x >= lo && x <= hi;
                match piece.verdict {
                    PieceVerdict::Holds if is_inside => assert!(holds, "{claim} at {x}"),
                    PieceVerdict::Fails if is_inside && piece.undefined.is_none() => {
                        assert!(!holds, "{claim} at {x}");
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(settled >= 57 && with_edges >= 20, "{settled} settled, {with_edges} with edges");
}
