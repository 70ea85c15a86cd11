(* What the names and subjects of a certificate about the general game mean.

   Such a theorem is stated in the terms of this file, GeneralRules.v and
   Language.v.  This file holds definitions only. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List.
From Ineko Require Import Rules Statements Language GeneralRules.
Open Scope R_scope.

(* The game with the caps lambda n^alpha and n^beta.  Bazza starts if [first] is 2,
   and otherwise Alice.  GeneralScaling.v shows that a factor mu in Bazza's cap scales away. *)
Definition game_at (p q lambda alpha beta first : R) :=
  power_game p q lambda alpha 1 beta (if Req_EM_T first 2 then Bazza else Alice).

Section Game.
Variable g : game.

(** * Optimal play *)

Definition general_wins P := wins g P.
Definition general_drawn := ~ wins g Alice /\ ~ wins g Bazza.

(* The earliest turn by which a player can be sure to have won. *)
Definition general_optimal_end (x : R) := exists P n, x = INR n /\ least (wins_by g P) n.

(** * Greedy against greedy *)

Definition in_general_greedy_play (A : strategy -> strategy -> Prop) :=
  forall a b, greedy g a -> greedy g b -> A a b.

Definition general_greedy_wins P := in_general_greedy_play (fun a b => exists n, loses g (other P) a b n).
Definition general_greedy_drawn := in_general_greedy_play (endless g).
Definition general_greedy_end (x : R) :=
  in_general_greedy_play (fun a b => exists P n, x = INR n /\ loses g P a b n).

(* Play reaches turn n, and x is what the mover then has left under the cap. *)
Definition general_room (n : positive) (x : R) := in_general_greedy_play (fun a b => exists h,
  occurs g a b h /\ turn h = Pos.to_nat n /\
  x = cap g (mover g h) (turn h) - sum_pow (exponent g (mover g h)) h).

(** * A given game *)

Definition general_chosen h c x :=
  match c with Largest => largest g h x | Exactly y => x = y /\ legal g h x end.

(* After h these moves are legal and lie within their bounds, and [next] holds of the turn that follows. *)
Fixpoint general_goes h (moves : list (choice * R * R)) next :=
  match moves, next with
  | (c, lo, hi) :: later, _ => exists x, general_chosen h c x /\ lo <= x <= hi /\ general_goes (x :: h) later next
  | nil, Stuck => stuck g h
  | nil, CanMove => ~ stuck g h
  | nil, Unstated => True
  end.
End Game.
