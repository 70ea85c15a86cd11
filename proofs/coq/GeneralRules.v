(* The inekoalaty game with general budgets.

   The players take turns to name a number x >= 0; the turns are 1, 2, 3, ...
   On her turn n, Alice must keep the sum of all x^p within A n.  On his turn n,
   Bazza must keep the sum of all x^q within B n.  A player without a move loses.
   Nothing is assumed about A and B: they may fall, or be negative.

   This file holds definitions only.  From Rules.v it takes ^^, player, history,
   strategy, turn and sum_pow, and it defines every other name afresh. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List.
From Ineko Require Import Rules.
Open Scope R_scope.

Record game := { exponent : player -> R; cap : player -> nat -> R; first : player }.

Definition game_of (p q : R) (A B : nat -> R) (F : player) : game :=
  {| exponent P := match P with Alice => p | Bazza => q end;
     cap P := match P with Alice => A | Bazza => B end;
     first := F |}.
Definition power_game (p q lambda alpha mu beta : R) (F : player) : game :=
  game_of p q (fun n => lambda * INR n ^^ alpha) (fun n => mu * INR n ^^ beta) F.

Definition other P := match P with Alice => Bazza | Bazza => Alice end.

Section Game.
Variable g : game.

Definition whose (n : nat) := if Nat.odd n then first g else other (first g).
Definition mover (h : history) := whose (turn h).

Definition legal (h : history) (x : R) :=
  0 <= x /\ sum_pow (exponent g (mover h)) (x :: h) <= cap g (mover h) (turn h).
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

(* P can avoid being beaten before turn N; P can avoid being beaten at all. *)
Definition lasts_until P (N : nat) := exists s,
  lawful s /\ forall t n, beats (other P) t s n -> (N <= n)%nat.
Definition never_loses P := exists s, lawful s /\ forall t n, ~ beats (other P) t s n.
Definition drawn := never_loses Alice /\ never_loses Bazza.

(* A greedy player always makes the largest legal move.  A patient player makes
   it only if it leaves the other stuck, and plays 0 until then. *)
Definition largest h x := legal h x /\ forall y, legal h y -> y <= x.
Definition greedy (s : strategy) := forall h x, largest h x -> s h = x.
Definition patient (s : strategy) := forall h x, largest h x ->
  (stuck (x :: h) -> s h = x) /\ (~ stuck (x :: h) -> s h = 0).
End Game.
