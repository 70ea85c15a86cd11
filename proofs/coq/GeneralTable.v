(* The general rows of proofs/theorems.txt, as ineko translates them.  GeneralTheorems.v proves each.

   This file is generated: see docs/coq.md. *)
Set Warnings "-deprecated".
From Coq Require Import Reals.
From Ineko Require Import Rules Language GeneralLanguage.
Open Scope R_scope.

Definition balanced_alice_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < alpha -> 0 < beta -> (alpha - 1) / p = (beta - 1) / q ->
  (p = q \/ 1 <= alpha) -> (p >= q \/ first = 1 \/ beta <= 5 \/ 2 <= alpha) -> (p <= q \/
  first = 2 \/ alpha <= 5 \/ 2 <= beta) -> has_power beta (p / q) -> alpha <> 0 ->
  lambda > threshold p q * beta ** (p / q) / alpha ->
  general_wins (game_at p q lambda alpha beta first) Alice.

Definition balanced_bazza_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < alpha -> 0 < beta -> (alpha - 1) / p = (beta - 1) / q ->
  (p = q \/ 1 <= alpha) -> (p >= q \/ first = 1 \/ beta <= 5 \/ 2 <= alpha) -> (p <= q \/
  first = 2 \/ alpha <= 5 \/ 2 <= beta) -> has_power beta (p / q) -> alpha <> 0 ->
  lambda < threshold p q * beta ** (p / q) / alpha ->
  general_wins (game_at p q lambda alpha beta first) Bazza.

Definition balanced_draw_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < alpha -> 0 < beta -> (alpha - 1) / p = (beta - 1) / q ->
  (p = q \/ 1 <= alpha) -> (p >= q \/ first = 1 \/ beta <= 5 \/ 2 <= alpha) -> (p <= q \/
  first = 2 \/ alpha <= 5 \/ 2 <= beta) -> has_power beta (p / q) -> alpha <> 0 ->
  lambda = threshold p q * beta ** (p / q) / alpha ->
  general_drawn (game_at p q lambda alpha beta first).

Definition even_match_alice_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q -> alpha = beta -> 0 <= alpha -> lambda > 1 ->
  general_wins (game_at p q lambda alpha beta first) Alice /\
  general_greedy_wins (game_at p q lambda alpha beta first) Alice.

Definition even_match_bazza_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q -> alpha = beta -> 0 <= alpha -> lambda < 1 ->
  general_wins (game_at p q lambda alpha beta first) Bazza /\
  general_greedy_wins (game_at p q lambda alpha beta first) Bazza.

Definition even_match_draw_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q -> alpha = beta -> 0 <= alpha -> lambda = 1 ->
  general_drawn (game_at p q lambda alpha beta first) /\
  general_greedy_drawn (game_at p q lambda alpha beta first).

Definition linear_alice_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> alpha = 1 -> beta = 1 -> lambda > Rmax 1 (threshold p q) ->
  general_greedy_wins (game_at p q lambda alpha beta first) Alice.

Definition linear_bazza_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> alpha = 1 -> beta = 1 -> lambda < Rmin 1 (threshold p q) ->
  general_greedy_wins (game_at p q lambda alpha beta first) Bazza.

Definition linear_draw_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> alpha = 1 -> beta = 1 -> Rmin 1 (threshold p q) <= lambda ->
  lambda <= Rmax 1 (threshold p q) ->
  general_greedy_drawn (game_at p q lambda alpha beta first).

Definition constant_draw_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda -> alpha = 0 -> beta = 0 -> lambda = 1 ->
  general_greedy_drawn (game_at p q lambda alpha beta first).

Definition general_optimal_end_exists_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda ->
  defined (general_optimal_end (game_at p q lambda alpha beta first)) ->
  the (general_optimal_end (game_at p q lambda alpha beta first)) = the (general_optimal_end (game_at p q lambda alpha beta first)) ->
  ~ general_drawn (game_at p q lambda alpha beta first).

Definition general_greedy_end_exists_statement :=
  forall p q lambda alpha beta first : R,
  0 < p -> 0 < q -> 0 < lambda ->
  defined (general_greedy_end (game_at p q lambda alpha beta first)) ->
  the (general_greedy_end (game_at p q lambda alpha beta first)) = the (general_greedy_end (game_at p q lambda alpha beta first)) ->
  ~ general_greedy_drawn (game_at p q lambda alpha beta first).
