(* What the names and subjects of a certificate mean.

   A theorem made from a certificate is stated in the terms of this file and of
   Rules.v.  The only proof here is the one that makes [the] a function. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Classical.
From Ineko Require Import Rules Statements.
Open Scope R_scope.

(** * Arithmetic

   Coq's functions are total: 1 / 0, sqrt (-1) and ln 0 are numbers.  So a theorem
   states beside each comparison that every argument lies in its domain. *)

Definition whole (x : R) := x = IZR (Int_part x).
Definition even (x : R) := exists k, x = IZR (2 * k).
Definition odd (x : R) := exists k, x = IZR (2 * k + 1).

(* x ** y is the power x^y wherever [has_power x y]. *)
Definition has_power (x y : R) := 0 < x \/ (x = 0 /\ 0 < y) \/ (x < 0 /\ whole y).
Definition raise (x y : R) :=
  if Rlt_dec x 0
  then if Req_EM_T y (IZR (Int_part y)) then powerRZ x (Int_part y) else 0
  else x ^^ y.
Infix "**" := raise (at level 30, right associativity).

Definition cbrt (x : R) := x ^^ (1 / 3) - (- x) ^^ (1 / 3).

(** * Quantities

   A quantity is given by a description D.  It is [defined] if exactly one number
   fits D, and [the D] is then that number. *)

Definition defined (D : R -> Prop) := exists! x, D x.

Lemma description (D : R -> Prop) : {x | defined D -> D x}.
Proof.
  destruct (ClassicalDedekindReals.sig_not_dec (defined D)) as [H%NNPP | H]; [| now exists 0].
  destruct (completeness D) as (m & above & least).
  - destruct H as (x & _ & only); exists x; intros y <-%only; apply Rle_refl.
  - destruct H as (x & fits & _); now exists x.
  - exists m; intros (x & fits & only); replace m with x; [assumption |].
    apply Rle_antisym; [now apply above | apply least; intros y <-%only; apply Rle_refl].
Qed.
Definition the (D : R -> Prop) : R := proj1_sig (description D).

Inductive outcome := AliceWins | BazzaWins | Draw.
Inductive choice := Largest | Exactly (x : R).
Inductive ending := Stuck | CanMove | Unstated.

Section Game.
Variables p q lambda : R.

(** * Optimal play *)

Definition drawn := ~ wins p q lambda Alice /\ ~ wins p q lambda Bazza.

(* The earliest turn by which the winner can be sure to have won. *)
Definition optimal_end (x : R) := exists P n, x = INR n /\ least (wins_by p q lambda P) n.

(** * Greedy against greedy *)

Definition in_greedy_play (A : strategy -> strategy -> Prop) :=
  forall a b, greedy p q lambda a -> greedy p q lambda b -> A a b.

Definition greedy_wins P := in_greedy_play (fun a b => exists n,
  match P with Alice => loses p q lambda Bazza a b n | Bazza => loses p q lambda Alice a b n end).
Definition greedy_drawn := in_greedy_play (endless p q lambda).
Definition greedy_end (x : R) :=
  in_greedy_play (fun a b => exists P n, x = INR n /\ loses p q lambda P a b n).

(* Play is endless, and Alice's moves tend to x. *)
Definition greedy_limit (x : R) := in_greedy_play (fun a b => exists s, Un_cv s x /\
  forall k, exists h, length h = (2 * k)%nat /\ occurs p q lambda a b (s k :: h)).

(** * A given game *)

Definition chosen h c x :=
  match c with Largest => largest p q lambda h x | Exactly y => x = y /\ legal p q lambda h x end.

(* After h these moves are legal and lie within their bounds, and [next] holds of the turn that follows. *)
Fixpoint goes h (moves : list (choice * R * R)) next :=
  match moves, next with
  | (c, lo, hi) :: later, _ => exists x, chosen h c x /\ lo <= x <= hi /\ goes (x :: h) later next
  | nil, Stuck => stuck p q lambda h
  | nil, CanMove => ~ stuck p q lambda h
  | nil, Unstated => True
  end.

(** * The solutions of phi = 2 lambda *)

Definition in_domain s := 0 <= s /\ 0 <= 2 - s ^^ q.
Definition root s := in_domain s /\ phi p q s = 2 * lambda.

Definition no_root := forall s, ~ root s.
Definition one_or_two_roots := exists s t, forall x, root x <-> x = s \/ x = t.
Definition only_roots := forall s, in_domain s -> root s.

Definition s_minus x := one_or_two_roots /\ root x /\ forall s, root s -> x <= s.
Definition s_plus x := one_or_two_roots /\ root x /\ forall s, root s -> s <= x.

(** * The recurrence from a first move s

   Rounds count from 0: [orbit s k] is Alice's budget on turn 2k + 1, and
   [alice_move s k] is the term s_(k+1).  The recurrence halts on a turn whose
   budget is negative, and only the first such turn has a meaning. *)

Definition step (a : R) := 2 * lambda - (2 - a ^^ (q / p)) ^^ (p / q).
Fixpoint orbit (s : R) (k : nat) := match k with O => s ^^ p | S j => step (orbit s j) end.
Definition alice_move s k := orbit s k ^^ (1 / p).

Definition halts s n := exists k,
  (n = (2 * k + 1)%nat /\ orbit s k < 0) \/ (n = (2 * k + 2)%nat /\ orbit s k ^^ (q / p) > 2).
Definition ends_on s := least (halts s).
Definition has_outcome s o :=
  match o with
  | AliceWins => exists k, ends_on s (2 * k + 2)
  | BazzaWins => exists k, ends_on s (2 * k + 1)
  | Draw => forall n, ~ ends_on s n
  end.

Definition orbit_end s (x : R) := exists n, x = INR n /\ ends_on s n.
Definition orbit_limit s (x : R) := has_outcome s Draw /\ Un_cv (alice_move s) x.

(* The term s_k, for k >= 1, if the recurrence gets so far. *)
Definition orbit_move s (k : positive) (x : R) :=
  (forall n, halts s n -> (2 * Pos.to_nat k <= n)%nat) /\ x = alice_move s (pred (Pos.to_nat k)).
End Game.
