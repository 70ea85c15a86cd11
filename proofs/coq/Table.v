(* The rows of proofs/theorems.txt, as ineko translates them.  Theorems.v proves each.

   This file is generated: see docs/coq.md. *)
Set Warnings "-deprecated".
From Coq Require Import Reals.
From Ineko Require Import Rules Language.
Open Scope R_scope.

Definition alice_wins_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > threshold p q ->
  wins p q lambda Alice.

Definition bazza_wins_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < threshold p q ->
  wins p q lambda Bazza.

Definition nobody_wins_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda = threshold p q ->
  drawn p q lambda.

Definition threshold_below_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q ->
  threshold p q < 1.

Definition threshold_on_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q ->
  threshold p q = 1.

Definition threshold_above_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q ->
  threshold p q > 1.

Definition patient_alice_ends_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda > threshold p q -> even lo -> even hi ->
  lambda * (lo - 3) <= threshold p q * (lo - 2) -> lambda * (hi - 1) > threshold p q * hi ->
  defined (optimal_end p q lambda) /\ lo <= the (optimal_end p q lambda) <= hi.

Definition greedy_bazza_ends_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda < threshold p q -> odd lo -> odd hi ->
  threshold p q * (lo - 3) <= lambda * (lo - 2) -> threshold p q * (hi - 1) > lambda * hi ->
  defined (optimal_end p q lambda) /\ lo <= the (optimal_end p q lambda) <= hi.

Definition greedy_alice_ends_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda > threshold p q -> even lo -> even hi ->
  has_power lambda (q / p) -> has_power (2 * lambda) (q / p) ->
  lambda ** (q / p) + (lo - 4) / 2 * (2 * lambda) ** (q / p) <= lo - 2 ->
  lambda ** (q / p) + (hi - 2) / 2 * (2 * lambda) ** (q / p) > hi ->
  defined (optimal_end p q lambda) /\ lo <= the (optimal_end p q lambda) <= hi.

Definition patient_bazza_ends_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda < threshold p q -> odd lo -> odd hi ->
  has_power lambda (q / p) -> has_power (2 * lambda) (q / p) ->
  lambda ** (q / p) + (lo - 3) / 2 * (2 * lambda) ** (q / p) >= lo - 3 ->
  lambda ** (q / p) + (hi - 1) / 2 * (2 * lambda) ** (q / p) < hi - 1 ->
  defined (optimal_end p q lambda) /\ lo <= the (optimal_end p q lambda) <= hi.

Definition greedy_alice_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > Rmax 1 (threshold p q) ->
  greedy_wins p q lambda Alice.

Definition greedy_bazza_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < Rmin 1 (threshold p q) ->
  greedy_wins p q lambda Bazza.

Definition greedy_draw_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> Rmin 1 (threshold p q) <= lambda ->
  lambda <= Rmax 1 (threshold p q) ->
  greedy_drawn p q lambda.

Definition greedy_falls_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> threshold p q <= lambda -> lambda <= 1 ->
  defined (greedy_limit p q lambda) /\ defined (s_minus p q lambda) /\
  the (greedy_limit p q lambda) = the (s_minus p q lambda).

Definition greedy_rises_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> 1 <= lambda -> lambda <= threshold p q ->
  defined (greedy_limit p q lambda) /\ defined (s_plus p q lambda) /\
  the (greedy_limit p q lambda) = the (s_plus p q lambda).

Definition greedy_rests_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda = 1 ->
  defined (greedy_limit p q lambda) /\ the (greedy_limit p q lambda) = 1.

Definition greedy_level_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q -> defined (optimal_end p q lambda) ->
  lo <= the (optimal_end p q lambda) -> the (optimal_end p q lambda) <= hi ->
  defined (greedy_end p q lambda) /\ lo <= the (greedy_end p q lambda) <= hi.

Definition orbit_overshoots_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> has_power start q -> start ** q > 2 ->
  has_outcome p q lambda start AliceWins.

Definition orbit_rests_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start = 2 * lambda ->
  has_outcome p q lambda start Draw /\ defined (orbit_limit p q lambda start) /\
  the (orbit_limit p q lambda start) = start.

Definition orbit_escapes_up_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start < 2 * lambda ->
  lambda > threshold p q -> Rmax start lambda > 1 ->
  has_outcome p q lambda start AliceWins.

Definition orbit_escapes_down_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start > 2 * lambda ->
  lambda < threshold p q -> Rmin start lambda < 1 ->
  has_outcome p q lambda start BazzaWins.

Definition orbit_rises_to_plus_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start < 2 * lambda ->
  lambda <= threshold p q ->
  has_outcome p q lambda start Draw /\ defined (orbit_limit p q lambda start) /\
  defined (s_plus p q lambda) /\ the (orbit_limit p q lambda start) = the (s_plus p q lambda).

Definition orbit_rises_to_minus_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start < 2 * lambda ->
  start <= 1 -> lambda <= 1 ->
  has_outcome p q lambda start Draw /\ defined (orbit_limit p q lambda start) /\
  defined (s_minus p q lambda) /\ the (orbit_limit p q lambda start) = the (s_minus p q lambda).

Definition orbit_falls_to_minus_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start > 2 * lambda ->
  lambda >= threshold p q ->
  has_outcome p q lambda start Draw /\ defined (orbit_limit p q lambda start) /\
  defined (s_minus p q lambda) /\ the (orbit_limit p q lambda start) = the (s_minus p q lambda).

Definition orbit_falls_to_plus_statement :=
  forall p q lambda start : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> 0 <= 2 - start ^^ q -> phi p q start > 2 * lambda ->
  start >= 1 -> lambda >= 1 ->
  has_outcome p q lambda start Draw /\ defined (orbit_limit p q lambda start) /\
  defined (s_plus p q lambda) /\ the (orbit_limit p q lambda start) = the (s_plus p q lambda).

Definition orbit_level_up_statement :=
  forall p q lambda start hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> p = q -> lambda > 1 -> even lo -> even hi ->
  has_power start p -> start ** p + (lo - 4) * (lambda - 1) <= 2 ->
  start ** p + (hi - 2) * (lambda - 1) > 2 -> hi >= 2 ->
  defined (orbit_end p q lambda start) /\ lo <= the (orbit_end p q lambda start) <= hi.

Definition orbit_level_down_statement :=
  forall p q lambda start hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= start -> p = q -> lambda < 1 -> has_power start p ->
  start ** p <= 2 -> odd lo -> odd hi -> start ** p >= (lo - 3) * (1 - lambda) ->
  start ** p < (hi - 1) * (1 - lambda) ->
  defined (orbit_end p q lambda start) /\ lo <= the (orbit_end p q lambda start) <= hi.

Definition ends_above_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < threshold p q ->
  0 <= 2 - 0 ^^ q /\ phi p q 0 > 2 * lambda /\ 0 <= 2 ** (1 / q) /\ 0 <= 2 - (2 ** (1 / q)) ^^ q /\
  phi p q (2 ** (1 / q)) > 2 * lambda.

Definition ends_on_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda = threshold p q ->
  0 <= 2 - 0 ^^ q /\ phi p q 0 = 2 * lambda /\ 0 <= 2 ** (1 / q) /\ 0 <= 2 - (2 ** (1 / q)) ^^ q /\
  phi p q (2 ** (1 / q)) = 2 * lambda.

Definition ends_below_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > threshold p q ->
  0 <= 2 - 0 ^^ q /\ phi p q 0 < 2 * lambda /\ 0 <= 2 ** (1 / q) /\ 0 <= 2 - (2 ** (1 / q)) ^^ q /\
  phi p q (2 ** (1 / q)) < 2 * lambda.

Definition middle_above_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < 1 ->
  0 <= 2 - 1 ^^ q /\ phi p q 1 > 2 * lambda.

Definition middle_on_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda = 1 ->
  0 <= 2 - 1 ^^ q /\ phi p q 1 = 2 * lambda.

Definition middle_below_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > 1 ->
  0 <= 2 - 1 ^^ q /\ phi p q 1 < 2 * lambda.

Definition no_roots_above_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > Rmax 1 (threshold p q) ->
  no_root p q lambda.

Definition no_roots_below_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < Rmin 1 (threshold p q) ->
  no_root p q lambda.

Definition all_roots_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p = q -> lambda = 1 ->
  only_roots p q lambda.

Definition s_minus_hill_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> lo <= 1 -> 0 <= lo -> 0 <= 2 - lo ^^ q ->
  phi p q lo <= 2 * lambda -> 0 <= Rmin hi 1 -> 0 <= 2 - Rmin hi 1 ^^ q ->
  2 * lambda <= phi p q (Rmin hi 1) ->
  defined (s_minus p q lambda) /\ lo <= the (s_minus p q lambda) <= hi.

Definition s_minus_valley_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> lo <= 1 -> 0 <= lo -> 0 <= 2 - lo ^^ q ->
  phi p q lo >= 2 * lambda -> 0 <= Rmin hi 1 -> 0 <= 2 - Rmin hi 1 ^^ q ->
  2 * lambda >= phi p q (Rmin hi 1) ->
  defined (s_minus p q lambda) /\ lo <= the (s_minus p q lambda) <= hi.

Definition s_plus_hill_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> hi >= 1 -> 0 <= Rmax lo 1 -> 0 <= 2 - Rmax lo 1 ^^ q ->
  phi p q (Rmax lo 1) >= 2 * lambda -> 0 <= hi -> 0 <= 2 - hi ^^ q -> 2 * lambda >= phi p q hi ->
  defined (s_plus p q lambda) /\ lo <= the (s_plus p q lambda) <= hi.

Definition s_plus_valley_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> hi >= 1 -> 0 <= Rmax lo 1 -> 0 <= 2 - Rmax lo 1 ^^ q ->
  phi p q (Rmax lo 1) <= 2 * lambda -> 0 <= hi -> 0 <= 2 - hi ^^ q -> 2 * lambda <= phi p q hi ->
  defined (s_plus p q lambda) /\ lo <= the (s_plus p q lambda) <= hi.

Definition s_plus_hill_edge_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> lambda >= threshold p q -> hi >= 2 ** (1 / q) ->
  0 <= Rmax lo 1 -> 0 <= 2 - Rmax lo 1 ^^ q -> phi p q (Rmax lo 1) >= 2 * lambda ->
  defined (s_plus p q lambda) /\ lo <= the (s_plus p q lambda) <= hi.

Definition s_plus_valley_edge_statement :=
  forall p q lambda hi lo : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> lambda <= threshold p q -> hi >= 2 ** (1 / q) ->
  0 <= Rmax lo 1 -> 0 <= 2 - Rmax lo 1 ^^ q -> phi p q (Rmax lo 1) <= 2 * lambda ->
  defined (s_plus p q lambda) /\ lo <= the (s_plus p q lambda) <= hi.

Definition phi_values_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda ->
  0 <= 2 - 0 ^^ q /\ phi p q 0 = 2 * threshold p q /\ 0 <= 2 ** (1 / q) /\
  0 <= 2 - (2 ** (1 / q)) ^^ q /\ phi p q (2 ** (1 / q)) = 2 * threshold p q /\ 0 <= 2 - 1 ^^ q /\
  phi p q 1 = 2.

Definition phi_domain_statement :=
  forall p q lambda s : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= s -> 0 <= 2 - s ^^ q -> phi p q s = phi p q s ->
  0 <= s <= 2 ** (1 / q).

Definition phi_hill_statement :=
  forall p q lambda s : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> 0 <= s -> s <= 2 ** (1 / q) ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 2 * threshold p q <= phi p q s <= 2.

Definition phi_valley_statement :=
  forall p q lambda s : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> 0 <= s -> s <= 2 ** (1 / q) ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 2 <= phi p q s <= 2 * threshold p q.

Definition phi_hill_rises_statement :=
  forall p q lambda s t : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> 0 <= s -> s < t -> t <= 1 ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 0 <= t /\ 0 <= 2 - t ^^ q /\ phi p q s < phi p q t.

Definition phi_hill_falls_statement :=
  forall p q lambda s t : R,
  0 < p -> 0 < q -> 0 < lambda -> p < q -> 1 <= s -> s < t -> t <= 2 ** (1 / q) ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 0 <= t /\ 0 <= 2 - t ^^ q /\ phi p q s > phi p q t.

Definition phi_valley_falls_statement :=
  forall p q lambda s t : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> 0 <= s -> s < t -> t <= 1 ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 0 <= t /\ 0 <= 2 - t ^^ q /\ phi p q s > phi p q t.

Definition phi_valley_rises_statement :=
  forall p q lambda s t : R,
  0 < p -> 0 < q -> 0 < lambda -> p > q -> 1 <= s -> s < t -> t <= 2 ** (1 / q) ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ 0 <= t /\ 0 <= 2 - t ^^ q /\ phi p q s < phi p q t.

Definition two_roots_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> Rmin 1 (threshold p q) < lambda ->
  lambda < Rmax 1 (threshold p q) ->
  defined (s_minus p q lambda) /\ 0 < the (s_minus p q lambda) /\ the (s_minus p q lambda) < 1 /\
  defined (s_plus p q lambda) /\ 1 < the (s_plus p q lambda) /\
  the (s_plus p q lambda) < 2 ** (1 / q) /\ 0 <= the (s_minus p q lambda) /\
  0 <= 2 - the (s_minus p q lambda) ^^ q /\ phi p q (the (s_minus p q lambda)) = 2 * lambda /\
  0 <= the (s_plus p q lambda) /\ 0 <= 2 - the (s_plus p q lambda) ^^ q /\
  phi p q (the (s_plus p q lambda)) = 2 * lambda /\ has_power (the (s_minus p q lambda)) q /\
  has_power (the (s_plus p q lambda)) q /\
  the (s_minus p q lambda) ** q + the (s_plus p q lambda) ** q = 2.

Definition double_root_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <> q -> lambda = 1 ->
  defined (s_minus p q lambda) /\ the (s_minus p q lambda) = 1 /\ defined (s_plus p q lambda) /\
  the (s_plus p q lambda) = 1.

Definition end_roots_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <> q -> lambda = threshold p q ->
  defined (s_minus p q lambda) /\ the (s_minus p q lambda) = 0 /\ defined (s_plus p q lambda) /\
  the (s_plus p q lambda) = 2 ** (1 / q).

Definition start_between_roots_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> Rmin 1 (threshold p q) < lambda ->
  lambda < Rmax 1 (threshold p q) ->
  defined (s_minus p q lambda) /\ has_power lambda (1 / p) /\
  the (s_minus p q lambda) < lambda ** (1 / p) /\ defined (s_plus p q lambda) /\
  lambda ** (1 / p) < the (s_plus p q lambda).

Definition power_rises_statement :=
  forall p q lambda a x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= x -> x < y -> 0 < a ->
  has_power x a /\ has_power y a /\ x ** a < y ** a.

Definition exponent_rises_statement :=
  forall p q lambda b x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 1 < b -> x < y ->
  has_power b x /\ has_power b y /\ b ** x < b ** y.

Definition ln_rises_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < x -> x < y ->
  0 < x /\ 0 < y /\ ln x < ln y.

Definition exp_rises_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> x < y ->
  exp x < exp y.

Definition ln_keeps_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < x -> x <= y ->
  0 < x /\ 0 < y /\ ln x <= ln y.

Definition exp_keeps_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> x <= y ->
  exp x <= exp y.

Definition phi_formula_statement :=
  forall p q lambda s : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= s -> has_power s q -> s ** q <= 2 ->
  0 <= s /\ 0 <= 2 - s ^^ q /\ has_power s p /\ has_power s q /\ has_power (2 - s ** q) (p / q) /\
  phi p q s = s ** p + (2 - s ** q) ** (p / q).

Definition phi_slack_statement :=
  forall p q lambda s : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= s -> 0 <= 2 - s ^^ q -> phi p q s = phi p q s ->
  0 <= s /\ has_power s q /\ s ** q <= 2.

Definition roots_form_statement :=
  forall p q lambda x : R,
  0 < p -> 0 < q -> 0 < lambda -> Rmin 1 (threshold p q) < lambda ->
  lambda < Rmax 1 (threshold p q) -> defined (s_plus p q lambda) ->
  has_power (the (s_plus p q lambda)) q -> x = the (s_plus p q lambda) ** q - 1 ->
  0 < x /\ x < 1 /\ defined (s_minus p q lambda) /\ has_power (1 - x) (1 / q) /\
  the (s_minus p q lambda) = (1 - x) ** (1 / q) /\ defined (s_plus p q lambda) /\
  has_power (1 + x) (1 / q) /\ the (s_plus p q lambda) = (1 + x) ** (1 / q) /\
  has_power (1 + x) (p / q) /\ has_power (1 - x) (p / q) /\
  lambda = ((1 + x) ** (p / q) + (1 - x) ** (p / q)) / 2.

Definition s_minus_exists_statement :=
  forall p q lambda x : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (s_minus p q x) ->
  the (s_minus p q x) = the (s_minus p q x) ->
  p <> q /\ Rmin 1 (threshold p q) <= x <= Rmax 1 (threshold p q).

Definition s_plus_exists_statement :=
  forall p q lambda x : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (s_plus p q x) ->
  the (s_plus p q x) = the (s_plus p q x) ->
  p <> q /\ Rmin 1 (threshold p q) <= x <= Rmax 1 (threshold p q).

Definition power_keeps_statement :=
  forall p q lambda a x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= x -> x <= y -> 0 < a ->
  has_power x a /\ has_power y a /\ x ** a <= y ** a.

Definition root_rises_statement :=
  forall p q lambda a x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= x -> 0 <= y -> 0 < a -> has_power x a -> has_power y a ->
  x ** a < y ** a ->
  x < y.

Definition root_keeps_statement :=
  forall p q lambda a x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 <= x -> 0 <= y -> 0 < a -> has_power x a -> has_power y a ->
  x ** a <= y ** a ->
  x <= y.

Definition from_ln_rises_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < x -> 0 < y -> ln x < ln y ->
  x < y.

Definition from_ln_keeps_statement :=
  forall p q lambda x y : R,
  0 < p -> 0 < q -> 0 < lambda -> 0 < x -> 0 < y -> ln x <= ln y ->
  x <= y.

Definition patient_alice_turn_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda > threshold p q ->
  defined (optimal_end p q lambda) /\ even (the (optimal_end p q lambda)) /\
  2 <= the (optimal_end p q lambda) /\ lambda - threshold p q <> 0 /\
  lambda / (lambda - threshold p q) < the (optimal_end p q lambda) /\
  the (optimal_end p q lambda) <= lambda / (lambda - threshold p q) + 2.

Definition greedy_bazza_turn_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda < threshold p q ->
  defined (optimal_end p q lambda) /\ odd (the (optimal_end p q lambda)) /\
  3 <= the (optimal_end p q lambda) /\ threshold p q - lambda <> 0 /\
  threshold p q / (threshold p q - lambda) < the (optimal_end p q lambda) /\
  the (optimal_end p q lambda) <= threshold p q / (threshold p q - lambda) + 2.

Definition greedy_alice_turn_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda > threshold p q ->
  defined (optimal_end p q lambda) /\ even (the (optimal_end p q lambda)) /\
  2 <= the (optimal_end p q lambda) /\ has_power (2 * lambda) (q / p) /\
  2 < (2 * lambda) ** (q / p) /\ has_power lambda (q / p) /\ (2 * lambda) ** (q / p) - 2 <> 0 /\
  2 * ((2 * lambda) ** (q / p) - lambda ** (q / p)) / ((2 * lambda) ** (q / p) - 2) < the (optimal_end p q lambda) /\
  the (optimal_end p q lambda) <= 2 * ((2 * lambda) ** (q / p) - lambda ** (q / p)) / ((2 * lambda) ** (q / p) - 2) + 2.

Definition patient_bazza_turn_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda < threshold p q ->
  defined (optimal_end p q lambda) /\ odd (the (optimal_end p q lambda)) /\
  3 <= the (optimal_end p q lambda) /\ has_power (2 * lambda) (q / p) /\
  (2 * lambda) ** (q / p) < 2 /\ has_power lambda (q / p) /\ 2 - (2 * lambda) ** (q / p) <> 0 /\
  (2 + 2 * lambda ** (q / p) - (2 * lambda) ** (q / p)) / (2 - (2 * lambda) ** (q / p)) < the (optimal_end p q lambda) /\
  the (optimal_end p q lambda) <= (2 + 2 * lambda ** (q / p) - (2 * lambda) ** (q / p)) / (2 - (2 * lambda) ** (q / p)) + 2.

Definition greedy_end_above_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > Rmax 1 (threshold p q) ->
  defined (greedy_end p q lambda) /\ even (the (greedy_end p q lambda)) /\
  2 <= the (greedy_end p q lambda) /\ lambda - Rmax 1 (threshold p q) <> 0 /\
  the (greedy_end p q lambda) <= 4 + (2 * threshold p q - lambda) / (lambda - Rmax 1 (threshold p q)).

Definition greedy_end_below_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda < Rmin 1 (threshold p q) ->
  defined (greedy_end p q lambda) /\ odd (the (greedy_end p q lambda)) /\
  3 <= the (greedy_end p q lambda) /\ Rmin 1 (threshold p q) - lambda <> 0 /\
  the (greedy_end p q lambda) <= 3 + lambda / (Rmin 1 (threshold p q) - lambda).

Definition greedy_alice_slower_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda > 1 ->
  defined (optimal_end p q lambda) /\ defined (greedy_end p q lambda) /\
  the (optimal_end p q lambda) <= the (greedy_end p q lambda).

Definition greedy_bazza_sooner_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda < threshold p q ->
  defined (greedy_end p q lambda) /\ defined (optimal_end p q lambda) /\
  the (greedy_end p q lambda) <= the (optimal_end p q lambda).

Definition greedy_alice_sooner_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda > threshold p q ->
  defined (greedy_end p q lambda) /\ defined (optimal_end p q lambda) /\
  the (greedy_end p q lambda) <= the (optimal_end p q lambda).

Definition greedy_bazza_slower_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda < 1 ->
  defined (optimal_end p q lambda) /\ defined (greedy_end p q lambda) /\
  the (optimal_end p q lambda) <= the (greedy_end p q lambda).

Definition greedy_lingers_above_statement :=
  forall p q lambda n s : R,
  0 < p -> 0 < q -> 0 < lambda -> p <= q -> lambda > 1 -> s >= 1 -> 0 <= s -> 0 <= 2 - s ^^ q ->
  has_power s p -> lambda + (n - 2) / 2 * (2 * lambda - phi p q s) <= s ** p ->
  defined (greedy_end p q lambda) /\ n < the (greedy_end p q lambda).

Definition greedy_lingers_below_statement :=
  forall p q lambda n s : R,
  0 < p -> 0 < q -> 0 < lambda -> p >= q -> lambda < 1 -> s <= 1 -> 0 <= s -> 0 <= 2 - s ^^ q ->
  has_power s p -> lambda + (n - 1) / 2 * (2 * lambda - phi p q s) >= s ** p ->
  defined (greedy_end p q lambda) /\ n < the (greedy_end p q lambda).

Definition greedy_stops_2_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda > 2 * threshold p q ->
  defined (greedy_end p q lambda) /\ the (greedy_end p q lambda) <= 2.

Definition greedy_passes_2_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (greedy_end p q lambda) ->
  the (greedy_end p q lambda) = the (greedy_end p q lambda) -> lambda <= 2 * threshold p q ->
  defined (greedy_end p q lambda) /\ 3 <= the (greedy_end p q lambda).

Definition greedy_stops_3_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> lambda <= 2 * threshold p q -> has_power lambda (q / p) ->
  has_power (2 - lambda ** (q / p)) (p / q) -> 2 * lambda < (2 - lambda ** (q / p)) ** (p / q) ->
  defined (greedy_end p q lambda) /\ the (greedy_end p q lambda) <= 3.

Definition greedy_passes_3_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (greedy_end p q lambda) ->
  the (greedy_end p q lambda) = the (greedy_end p q lambda) -> lambda <= 2 * threshold p q ->
  has_power lambda (q / p) -> has_power (2 - lambda ** (q / p)) (p / q) ->
  2 * lambda >= (2 - lambda ** (q / p)) ** (p / q) ->
  defined (greedy_end p q lambda) /\ 4 <= the (greedy_end p q lambda).

Definition optimal_end_exists_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (optimal_end p q lambda) ->
  the (optimal_end p q lambda) = the (optimal_end p q lambda) ->
  ~ drawn p q lambda.

Definition greedy_end_exists_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (greedy_end p q lambda) ->
  the (greedy_end p q lambda) = the (greedy_end p q lambda) ->
  ~ greedy_drawn p q lambda.

Definition greedy_limit_exists_statement :=
  forall p q lambda : R,
  0 < p -> 0 < q -> 0 < lambda -> defined (greedy_limit p q lambda) ->
  the (greedy_limit p q lambda) = the (greedy_limit p q lambda) ->
  greedy_drawn p q lambda.

Definition evens_apart_statement :=
  forall p q lambda m n : R,
  0 < p -> 0 < q -> 0 < lambda -> even m -> even n -> m < n + 2 ->
  m <= n.

Definition odds_apart_statement :=
  forall p q lambda m n : R,
  0 < p -> 0 < q -> 0 < lambda -> odd m -> odd n -> m < n + 2 ->
  m <= n.
