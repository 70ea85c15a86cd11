//! Pictures of φ and of the recurrence. They are drawn in doubles, and certify nothing.

use pxfm::f_pow;

use super::document::{Axis, Colour, Figure, Layer, Panel, Text, Xy, text};
use super::phrases::Scale;
use crate::approx::{Curves, PlottedGame};
use crate::checker::format::point::Roots;
use crate::checker::language::{Decimal, Expr, Name};
use crate::digits::{approximate, double};

/// What the pictures of one game share, in the user's scale.
pub(super) struct Dynamics {
    /// Their horizontal coordinate is s, or s to the smaller exponent where s would be too crowded.
    curves: Curves,
    /// That exponent, if there is one.
    power_name: Option<Name>,
    echo: Text,
}

impl Dynamics {
    pub fn new(scale: &Scale) -> Self {
        let value = |expr: &Expr| approximate(&scale.facts, expr);
        let [p, q, lambda] = [Name::P, Name::Q, Name::Lambda].map(|name| value(&name.into()));
        let game = PlottedGame { p, q, lambda, mu: value(&scale.game.mu) };
        let (least, name) = if p < q { (p, Name::P) } else { (q, Name::Q) };
        let (power, power_name) =
            if (0.2..=50.0).contains(&least) { (1.0, None) } else { (least, Some(name)) };
        let affordable = (Expr::from(2) * Name::Lambda).pow(Expr::from(Name::Q) / Name::P);
        let stuck_below = value(&(scale.game.scaling().round_income() - affordable)).max(0.0);
        Self { curves: Curves { game, power, stuck_below }, power_name, echo: scale.echo() }
    }

    pub fn place(&self, s: &Decimal) -> f64 {
        // s itself may be out of a double's range where s^q is not.
        let shift = s.exponent() + i64::from(s.bits()) * 3 / 10;
        let mantissa = Decimal::from_parts(s.digits(), s.exponent() - shift);
        self.place_double(double(&mantissa)) * f_pow(10.0, shift as f64 * self.curves.power)
    }

    pub fn place_double(&self, s: f64) -> f64 {
        self.curves.place(s)
    }

    pub fn top(&self) -> f64 {
        self.curves.top()
    }

    pub fn axis(&self, top: f64) -> Axis {
        Axis::linear(self.coordinate(text!("$s$")), 0.0, top)
    }

    fn coordinate(&self, term: Text) -> Text {
        self.power_name
            .as_ref()
            .map_or_else(|| term.clone(), |power| text!("${}^{}$", &term, power))
    }

    /// Points of the domain, denser toward its ends, where the curves may be vertical.
    fn samples(&self) -> Vec<f64> {
        let even = (0..=240).map(|i| f64::from(i) / 240.0);
        let edges = (9..60).map(|i| f_pow(0.5, f64::from(i))).flat_map(|t| [t, 1.0 - t]);
        let mut samples: Vec<_> = even.chain(edges).map(|t| t * self.top()).collect();
        // The step begins where Alice's budget is 0.
        let first = self.curves.least_with_a_step();
        samples.extend(
            (7..45)
                .map(|i| first + self.top() * f_pow(0.5, f64::from(i)))
                .filter(|x| *x < self.top()),
        );
        samples.sort_by(f64::total_cmp);
        samples
    }

    /// φ against 2λ beside the cobweb of the greedy game.
    pub fn figure(&self, roots: Option<&Roots>) -> Figure {
        let fixed = match roots {
            Some(roots) if roots.s_minus == roots.s_plus => {
                vec![(text!("$s_minus = s_plus$"), self.place(&roots.s_minus.lo))]
            }
            Some(roots) => vec![
                (text!("$s_minus$"), self.place(&roots.s_minus.lo)),
                (text!("$s_plus$"), self.place(&roots.s_plus.lo)),
            ],
            None => Vec::new(),
        };
        let start = self.curves.start();
        let phi = self.phi(&fixed).caption(text!("the function $phi$ against $2*lambda$."));
        let cobweb = self.cobweb(start, &fixed).caption("the recurrence of greedy play.");
        Figure::beside([phi, cobweb]).by_play().caption(text!("The game with {}.", &self.echo))
    }

    fn phi(&self, fixed: &[(Text, f64)]) -> Panel {
        let phi = |x| self.curves.phi(x);
        let level = 2.0 * self.curves.game.lambda;
        let middle = phi(self.curves.middle());
        // For a large r the ends would dwarf all else.
        let ends = phi(0.0).min(4.0 * level.max(middle));
        let (least, greatest) = (ends.min(middle).min(level), ends.max(middle).max(level));
        let margin = (0.1 * (greatest - least)).max(1e-12 * greatest)
            + if least == greatest { 0.1 * greatest } else { 0.0 };
        let values = Axis::linear(text!("$phi(s)$"), least - margin, greatest + margin);
        Panel::new(text!("$phi$ against $2*lambda$"), self.axis(self.top()), values)
            .with([
                Layer::horizontal(level).dashed().colour(Colour::Accent).label(text!("$2*lambda$")),
                Layer::line(self.samples().into_iter().map(|x| [x, phi(x)])),
            ])
            .with(marks(fixed, |_| level))
    }

    pub fn cobweb(&self, start: f64, fixed: &[(Text, f64)]) -> Panel {
        let (mut web, mut x): (Vec<Xy>, _) = (vec![[start, 0.0]], start);
        for _ in 0..200 {
            let next = self.curves.step(x);
            if next.is_nan() {
                break;
            }
            web.extend([[x, next], [next, next]]);
            x = next;
        }
        let reach = 1.04 * self.top().max(x.min(1.5 * self.top()));
        let [now, next] = [text!("$s_k$"), text!("$s_(k + 1)$")].map(|term| self.coordinate(term));
        Panel::new(
            "Cobweb of the recurrence",
            Axis::linear(now, 0.0, reach),
            Axis::linear(next, 0.0, reach),
        )
        .with([
            Layer::x_band(self.top(), f64::INFINITY).colour(Colour::Alice).key("Bazza has no move"),
            Layer::x_band(0.0, self.curves.least_with_a_step())
                .colour(Colour::Bazza)
                .key("Alice has no next move"),
            Layer::line([[0.0, 0.0], [reach, reach]]).thin().colour(Colour::Muted),
            Layer::line(self.samples().into_iter().map(|x| [x, self.curves.step(x)])),
            Layer::line(web).thin().colour(Colour::Alice).key("Alice's moves"),
            Layer::rings([[start, 0.0]]).colour(Colour::Alice).label(text!("$s_1$")),
        ])
        .with(marks(fixed, |x| x))
    }
}

fn marks(fixed: &[(Text, f64)], height: impl Fn(f64) -> f64) -> Vec<Layer> {
    fixed
        .iter()
        .map(|(name, x)| {
            Layer::dots([[*x, height(*x)]]).colour(Colour::Accent).label(name).key("fixed point")
        })
        .collect()
}
