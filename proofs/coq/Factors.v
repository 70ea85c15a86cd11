(* Guesses for the normal form: an order on expressions, and factors of a fraction.

   Nothing is proved about them.  A bad guess can only hide a tie. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith QArith List.
From Ineko Require Import Syntax.
Import ListNotations.
Open Scope Z_scope.

Definition quantity_rank x :=
  match x with
  | SMinus => 0 | SPlus => -1 | OptimalEnd => -2 | GreedyEnd => -3 | GreedyLimit => -4
  | OrbitEnd => -5 | OrbitLimit => -6 | Move k => Zpos k
  | GeneralOptimalEnd => -7 | GeneralGreedyEnd => -8 | Room n => -8 - Zpos n
  end.
Definition function_rank f :=
  match f with
  | Negate => 0 | Sqrt => 1 | Cbrt => 2 | Exp => 3 | Ln => 4 | Abs => 5 | Phi => 6
  | FixedPoint Lower => 7 | FixedPoint Upper => 8
  end.
Definition operator_rank o :=
  match o with Add => 0 | Sub => 1 | Mul => 2 | Div => 3 | Pow => 4 | Min => 5 | Max => 6 | Power => 7 end.
Definition rank e :=
  match e with
  | Number _ _ _ => 0 | Var _ => 1 | Pi => 2 | Ratio => 3 | Threshold => 4 | Quantity _ => 5
  | Apply _ _ => 6 | Binary _ _ _ => 7
  end.

Local Notation "a 'or_else' b" := (match a with Eq => b | Lt => Lt | Gt => Gt end) (at level 80, right associativity).

Fixpoint order a b :=
  match a, b with
  | Number n d k, Number n' d' k' => (n ?= n') or_else (d ?= d')%positive or_else (k ?= k')
  | Var i, Var j => Nat.compare i j
  | Quantity x, Quantity y => quantity_rank x ?= quantity_rank y
  | Apply f a, Apply g b => (function_rank f ?= function_rank g) or_else order a b
  | Binary o a a', Binary o' b b' => (operator_rank o ?= operator_rank o') or_else order a b or_else order a' b'
  | _, _ => rank a ?= rank b
  end.
Definition before a b := match order a b with Lt => true | _ => false end.

Fixpoint product_before (m n : list expr) :=
  match m, n with
  | _, [] => false
  | [], _ => true
  | a :: m, b :: n => match order a b with Lt => true | Gt => false | Eq => product_before m n end
  end.

(* About how long it is. *)
Fixpoint weight e : nat :=
  match e with
  | Number _ _ _ => 4 | Apply _ a => 2 + weight a | Binary _ a b => 2 + weight a + weight b | _ => 2
  end%nat.

(* n without its factors d, and their number. *)
Fixpoint remove (fuel : positive) n d k :=
  match fuel, Z.div_eucl n d with
  | (xO fuel | xI fuel), (m, 0) => remove fuel m d (k + 1)
  | _, _ => (n, k)
  end.

(* The whole part of the k-th root, one bit at a time. *)
Definition whole_root n k :=
  fold_right (fun i x => let y := x + 2 ^ Z.of_nat i in if y ^ k <=? n then y else x) 0
    (seq 0 (S (Z.to_nat (Z.log2 n / k)))).

Definition perfect_power n :=
  fold_left (fun '(b, e) k => let x := whole_root b k in if x ^ k =? b then (x, e * k) else (b, e))
    (if Z.log2 n <? 1000 then [2; 2; 2; 3; 3; 5; 7] else []) (n, 1).

Fixpoint trial_division fuel n d :=
  if n <=? 1 then [] else if n <? d * d then [(n, 1)] else
  match fuel with
  | O => [perfect_power n]
  | S fuel =>
      let '(m, k) := remove (Z.to_pos n) n d 0 in
      (if k =? 0 then [] else [(d, k)]) ++ trial_division fuel m (if d =? 2 then 3 else d + 2)
  end.

(* Pairs of a base and an exponent. *)
Definition factors (c : Q) :=
  trial_division 250 (Qnum c) 2 ++ map (fun '(b, k) => (b, - k)) (trial_division 250 (QDen c) 2).

(* The digits of the numerals in e that trial division may not take apart. *)
Fixpoint long_numerals e :=
  match e with
  | Number n _ _ => if (500 <? n) &&& (Z.log2 n <? 256) then [n] else []
  | Apply _ a => long_numerals a
  | Binary _ a b => long_numerals a ++ long_numerals b
  | _ => []
  end.

(* n as a product, split wherever it has a large divisor in common with one of the others. *)
Fixpoint common_divisors (fuel : nat) others n :=
  match fuel, find (fun g => (500 <? g) &&& (g <? n)) (if 500 <? n then map (Z.gcd n) others else []) with
  | S fuel, Some g => common_divisors fuel others g ++ common_divisors fuel others (n / g)
  | _, _ => [n]
  end.
