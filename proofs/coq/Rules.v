(* The (p, q, lambda) inekoalaty game.

   The players take turns to name a number x >= 0.  On an odd turn n, Alice must
   keep the sum of all x^p within lambda * n.  On an even turn n, Bazza must keep
   the sum of all x^q within n.  A player without a move loses.

   This file holds definitions only.  The theorems mean what it says they mean. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List.
Open Scope R_scope.

(* The real power, taken to be 0 unless x > 0.  Rpower alone would not do: it
   gives Rpower 0 y = 1, so that a move of 0 would cost something. *)
Definition power (x y : R) : R := if Rlt_dec 0 x then Rpower x y else 0.
Infix "^^" := power (at level 30, right associativity).

Inductive player := Alice | Bazza.
Definition history := list R.            (* newest move at the head *)
Definition strategy := history -> R.     (* the next move, given the past *)
Definition turn (h : history) : nat := S (length h).
Definition mover (h : history) := if Nat.odd (turn h) then Alice else Bazza.
Fixpoint sum_pow (e : R) (h : history) : R :=
  match h with nil => 0 | x :: earlier => x ^^ e + sum_pow e earlier end.

Section Game.
Variables p q lambda : R.

Definition legal (h : history) (x : R) := 0 <= x /\
  match mover h with
  | Alice => sum_pow p (x :: h) <= lambda * INR (turn h)
  | Bazza => sum_pow q (x :: h) <= INR (turn h)
  end.
Definition stuck h := forall x, ~ legal h x.

(* A lawful strategy makes a legal move whenever there is one. *)
Definition lawful (s : strategy) := forall h, ~ stuck h -> legal h (s h).

(* The prefixes of the play of a, for Alice, against b, for Bazza. *)
Inductive occurs (a b : strategy) : history -> Prop :=
| start : occurs a b nil
| move h x : occurs a b h -> legal h x ->
    x = match mover h with Alice => a h | Bazza => b h end -> occurs a b (x :: h).

(* That play reaches turn n, which is P's, and P has no move. *)
Definition loses (P : player) a b (n : nat) :=
  exists h, occurs a b h /\ turn h = n /\ mover h = P /\ stuck h.
Definition endless a b := forall n, exists h, occurs a b h /\ length h = n.

(* Playing s against t, P leaves the other player without a move on turn n. *)
Definition beats (P : player) (s t : strategy) (n : nat) :=
  match P with Alice => loses Bazza s t n | Bazza => loses Alice t s n end.
Definition winning P s := lawful s /\ forall t, lawful t -> exists n, beats P s t n.
Definition wins P := exists s, winning P s.
Definition wins_by P (N : nat) := exists s,
  lawful s /\ forall t, lawful t -> exists n, (n <= N)%nat /\ beats P s t n.

(* A greedy player always makes the largest legal move.  A patient player makes
   it only if it leaves the other stuck, and plays 0 until then. *)
Definition largest h x := legal h x /\ forall y, legal h y -> y <= x.
Definition greedy (s : strategy) := forall h x, largest h x -> s h = x.
Definition patient (s : strategy) := forall h x, largest h x ->
  (stuck (x :: h) -> s h = x) /\ (~ stuck (x :: h) -> s h = 0).
End Game.

(* L, the value of lambda at which the winner changes. *)
Definition threshold (p q : R) := 2 ^^ (p / q - 1).

(* What a round costs Alice if she plays s and Bazza answers greedily. *)
Definition phi (p q s : R) := s ^^ p + (2 - s ^^ q) ^^ (p / q).
