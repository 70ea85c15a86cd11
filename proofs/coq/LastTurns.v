(* The last turns as numbers: their parity, their bounds, and when there is one. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals Lra Lia.
From Ineko Require Import Rules Statements Language Power Budgets Deadlines Optimal Phi Recurrence Fate Greedy Quantities.
Open Scope R_scope.

(** * Parity *)

Lemma even_nat n : even (INR n) <-> Nat.Even n.
Proof.
  rewrite INR_IZR_INZ; split; [intros [k E%eq_IZR]; exists (Z.to_nat k) | intros [k E]; exists (Z.of_nat k); f_equal]; lia.
Qed.
Lemma odd_nat n : odd (INR n) <-> Nat.Odd n.
Proof.
  rewrite INR_IZR_INZ; split; [intros [k E%eq_IZR]; exists (Z.to_nat k) | intros [k E]; exists (Z.of_nat k); f_equal]; lia.
Qed.

Lemma same_parity x y : even x /\ even y \/ odd x /\ odd y -> x < y + 2 -> x <= y.
Proof. intros [[[j ->] [k ->]] | [[j ->] [k ->]]]; rewrite <- plus_IZR; intros H%lt_IZR; apply IZR_le; lia. Qed.

(* The least number 2k + b above a / d. *)
Lemma first_above b A n a d : least A n -> 0 < d -> INR b * d <= a ->
  (forall m, A m <-> (exists k, m = 2 * k + b)%nat /\ a < INR m * d) ->
  (exists k, n = 2 * k + b)%nat /\ INR b + 2 <= INR n /\ a / d < INR n <= a / d + 2.
Proof.
  intros [An first] D low spec; apply spec in An as [[k E] above]; split; [now exists k |].
  destruct k as [| k]; [simpl in E; subst; lra |].
  assert (N : INR n = INR (2 * k + b) + 2) by (replace n with (S (S (2 * k + b))) by lia; rewrite !S_INR; lra).
  assert (INR b <= INR (2 * k + b)) by (apply le_INR; lia).
  assert (~ a < INR (2 * k + b) * d).
  { intros ?; enough (n <= 2 * k + b)%nat by lia; apply first, spec; eauto. }
  assert (a = a / d * d) by (field; lra); nra.
Qed.

Section Turns.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q) (Hl : 0 < lambda).
Set Default Proof Using "All".
Notation L := (threshold p q).
Notation c := (lambda ^^ (q / p)).
Notation m := ((2 * lambda) ^^ (q / p)).
Notation s1 := (greedy_start p lambda).
Notation best := (greedy_move p q lambda).
Notation optimal_end := (optimal_end p q lambda).
Notation greedy_end := (greedy_end p q lambda).
Let is_greedy := greedy_move_greedy p q lambda Hp Hq.

(** * Optimal play *)

Definition ends_above (parity : R -> Prop) first bound :=
  defined optimal_end /\ parity (the optimal_end) /\ first <= the optimal_end /\ bound < the optimal_end <= bound + 2.

Lemma ends_even P A a d : (exists n, least A n /\ least (wins_by p q lambda P) n) -> 0 < d -> 0 <= a ->
  (forall n, A n <-> Nat.Even n /\ a < INR n * d) -> ends_above even 2 (a / d).
Proof.
  intros (n & first & W) D ? spec; unfold ends_above; destruct (optimal_end_is p q lambda Hp Hq Hl _ _ W) as [? ->].
  destruct (first_above 0 A n a d first D) as ([k E] & low & ?); [simpl; lra | |].
  - intros j; rewrite spec; split; (intros [[k ?] ?]; split; [exists k; lia | easy]).
  - change (INR 0) with 0 in low; repeat apply conj; try easy; try lra; apply even_nat; exists k; lia.
Qed.

Lemma ends_odd P A a d : (exists n, least A n /\ least (wins_by p q lambda P) n) -> 0 < d -> d <= a ->
  (forall n, A n <-> Nat.Odd n /\ a < INR n * d) -> ends_above odd 3 (a / d).
Proof.
  intros (n & first & W) D ? spec; unfold ends_above; destruct (optimal_end_is p q lambda Hp Hq Hl _ _ W) as [? ->].
  destruct (first_above 1 A n a d first D) as (E & low & ?); [simpl; lra | exact spec |].
  change (INR 1) with 1 in low; repeat apply conj; try easy; try lra; now apply odd_nat.
Qed.

Lemma patient_alice_bound : p <= q -> lambda > L -> ends_above even 2 (lambda / (lambda - L)).
Proof.
  intros C W; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (H & _).
  apply (ends_even _ _ _ _ (H C W)); try lra; intros n; split; intros []; split; easy || lra.
Qed.

Lemma greedy_bazza_bound : p <= q -> lambda < L -> ends_above odd 3 (L / (L - lambda)).
Proof.
  intros C W; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & H & _).
  apply (ends_odd _ _ _ _ (H C W)); try lra; intros n; split; intros []; split; easy || lra.
Qed.

Lemma greedy_alice_bound : p >= q -> lambda > L -> 2 < m /\ ends_above even 2 (2 * (m - c) / (m - 2)).
Proof.
  intros C W; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & _ & H & _).
  assert (2 < m) by now apply m_against_2.
  pose proof (power_le lambda (2 * lambda) _ (ratio_pos q p Hq Hp) ltac:(lra)).
  split; [easy |]; apply (ends_even _ _ _ _ (H C W)); try lra; intros n.
  split; [intros (k & -> & ?); split; [now exists k |] | intros [[k ->] ?]; exists k; split; [easy |]];
    rewrite INR_even in *; lra.
Qed.

Lemma patient_bazza_bound : p >= q -> lambda < L -> m < 2 /\ ends_above odd 3 ((2 + 2 * c - m) / (2 - m)).
Proof.
  intros C W; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & _ & _ & H).
  assert (m < 2) by now apply m_against_2.
  pose proof (power_nonneg lambda (q / p)).
  split; [easy |]; apply (ends_odd _ _ _ _ (H C W)); try lra; intros n.
  split; [intros (k & -> & ?); split; [now exists k |] | intros [[k ->] ?]; exists k; split; [easy |]];
    rewrite INR_odd in *; lra.
Qed.

Lemma optimal_end_not_drawn : defined optimal_end -> ~ drawn p q lambda.
Proof.
  intros (x & (P & n & _ & (s & ? & W) & _) & _) [].
  assert (wins p q lambda P) by (exists s; split; [easy |]; intros t (k & _ & ?)%W; eauto); now destruct P.
Qed.

(** * Greedy play *)

Lemma greedy_end_turn : defined greedy_end -> exists n, ends_on p q lambda s1 n /\ the greedy_end = INR n.
Proof.
  intros (x & H & _); destruct (H _ _ is_greedy is_greedy) as (P & n & _ & ?); exists n.
  assert (E : ends_on p q lambda s1 n) by (apply (greedy_last_turn p q lambda Hp Hq Hl _ _ is_greedy is_greedy); eauto).
  split; [easy | now apply greedy_end_is].
Qed.

Lemma greedy_end_not_drawn : defined greedy_end -> ~ greedy_drawn p q lambda.
Proof.
  intros (n & E & _)%greedy_end_turn D.
  exact (proj1 (greedy_endless p q lambda Hp Hq Hl _ _ is_greedy is_greedy) (D _ _ is_greedy is_greedy) n E).
Qed.

Lemma greedy_limit_drawn : defined (greedy_limit p q lambda) -> greedy_drawn p q lambda.
Proof.
  intros (x & H & _) a b Ga Gb; apply (greedy_endless p q lambda Hp Hq Hl a b Ga Gb).
  intros n [P lost]%(greedy_last_turn p q lambda Hp Hq Hl a b Ga Gb).
  destruct (H a b Ga Gb) as (s & _ & moves), (moves n) as (h & ? & O).
  apply (loses_last _ _ _ _ _ _ _ _ lost) in O; unfold turn in O; simpl in O; lia.
Qed.

(* A round moves Alice's budget by 2 lambda - phi, and phi lies between 2 and 2 L. *)
Lemma greedy_drift k : (forall j, (j < k)%nat -> alive p q lambda s1 j) ->
  lambda + 2 * INR k * (lambda - Rmax 1 L) <= orbit p q lambda s1 k <= lambda + 2 * INR k * (lambda - Rmin 1 L).
Proof.
  induction k as [| k IH]; intros A; [simpl; rewrite (greedy_start_power p q) by easy; lra |].
  destruct (A k) as [low high]; [lia |]; specialize (IH ltac:(auto)); rewrite S_INR; cbn [orbit].
  set (a := orbit p q lambda s1 k) in *; pose proof (step_drift_budget p q lambda Hp Hq a low).
  enough (D : 0 <= a ^^ (1 / p) <= top q) by (pose proof (phi_range p q Hp Hq _ D); lra).
  split; [apply power_nonneg |]; apply (power_le_inv _ _ p Hp); [apply power_nonneg |].
  rewrite power_of_root, (top_power_p p q); lra.
Qed.

Lemma greedy_above : lambda > Rmax 1 L -> defined greedy_end /\ even (the greedy_end) /\
  2 <= the greedy_end <= 4 + (2 * L - lambda) / (lambda - Rmax 1 L).
Proof.
  intros C; destruct (greedy_start_outcome p q lambda Hp Hq Hl) as (_ & [_ [k E]] & _); [easy |].
  destruct (greedy_end_is p q lambda Hp Hq Hl _ E) as [? ->]; split; [easy |]; split; [apply even_nat; exists (S k); lia |].
  apply ends_on_even in E as [A _]; auto; rewrite plus_INR, INR_even; change (INR 2) with (1 + 1); pose proof (pos_INR k).
  set (d := lambda - Rmax 1 L); assert (2 * L - lambda = (2 * L - lambda) / d * d) by (unfold d; field; lra).
  enough ((2 * INR k - 2) * d <= 2 * L - lambda) by (assert (0 < d) by (unfold d; lra); nra); unfold d.
  destruct k as [| k].
  - assert (1 < 2 * L) by (rewrite <- (top_power_p p q Hp Hq), <- (power_1_l p); apply power_lt; pose proof (top_gt_1 p q Hp Hq); lra).
    simpl; unfold Rmax in *; destruct Rle_dec; lra.
  - destruct (A k), (greedy_drift k); auto; rewrite S_INR; lra.
Qed.

Lemma greedy_below : lambda < Rmin 1 L -> defined greedy_end /\ odd (the greedy_end) /\
  3 <= the greedy_end <= 3 + lambda / (Rmin 1 L - lambda).
Proof.
  intros C; destruct (greedy_start_outcome p q lambda Hp Hq Hl) as ([_ [k E]] & _); [easy |].
  destruct (greedy_end_is p q lambda Hp Hq Hl _ E) as [? ->]; split; [easy |]; split; [apply odd_nat; now exists k |].
  apply ends_on_odd in E as [A stuck]; auto.
  destruct k as [| k]; [simpl in stuck; rewrite (greedy_start_power p q) in stuck by easy; lra |].
  destruct (A k), (greedy_drift k); auto; rewrite INR_odd, S_INR; pose proof (pos_INR k).
  assert (lambda = lambda / (Rmin 1 L - lambda) * (Rmin 1 L - lambda)) by (field; lra); nra.
Qed.

(* While the budget lies between 1 and s^p, it moves no faster than at s. *)
Lemma greedy_lingers_up s n : p <= q -> lambda > 1 -> 1 <= s <= top q ->
  lambda + (n - 2) / 2 * (2 * lambda - phi p q s) <= s ^^ p -> defined greedy_end /\ n < the greedy_end.
Proof.
  intros C W S; pose proof (threshold_against_1 p q Hp Hq); pose proof (phi_range p q Hp Hq s ltac:(lra)).
  assert (M : Rmax 1 L = 1) by (apply Rmax_left; lra); set (d := 2 * lambda - phi p q s); assert (0 < d) by (unfold d; lra).
  destruct (greedy_start_outcome p q lambda Hp Hq Hl) as (_ & [_ [k E]] & _); [lra |].
  destruct (greedy_end_is p q lambda Hp Hq Hl _ E) as [? ->]; apply ends_on_even in E as [A large]; auto.
  assert (slow : forall j, (j <= k)%nat -> lambda + INR j * d <= s ^^ p -> orbit p q lambda s1 j <= lambda + INR j * d).
  { induction j as [| j IH]; [simpl; rewrite (greedy_start_power p q) by easy; lra |].
    rewrite S_INR; intros J ?; specialize (IH (Nat.lt_le_incl _ _ J) ltac:(lra)); cbn [orbit]; pose proof (pos_INR j).
    destruct (greedy_drift j) as [low _]; [intros; apply A; lia |]; rewrite M in low; set (a := orbit p q lambda s1 j) in *.
    assert (1 <= a) by nra; pose proof (step_drift_budget p q lambda Hp Hq a ltac:(lra)).
    enough (phi p q s <= phi p q (a ^^ (1 / p))) by (unfold d in *; lra).
    assert (1 <= a ^^ (1 / p) <= s) as [? [? | ->]]; [| | lra].
    { split; apply (power_le_inv _ _ p Hp); rewrite ?power_1_l, ?power_of_root; auto using power_nonneg; lra. }
    destruct (phi_shape_holds p q Hp Hq) as (hill & _ & flat & _), C as [C | C];
      [left; apply (hill C) | rewrite !(flat C)]; fold (top q); lra. }
  intros fits; split; [easy |]; rewrite plus_INR, INR_even; change (INR 2) with (1 + 1); apply Rnot_le_lt; intros ?.
  pose proof (power_le s (top q) p Hp ltac:(lra)); pose proof (top_power_p p q Hp Hq).
  assert (lambda + INR k * d <= s ^^ p) by nra; specialize (slow k (le_n k)); lra.
Qed.

Lemma greedy_lingers_down s n : p >= q -> lambda < 1 -> 0 <= s <= 1 ->
  lambda + (n - 1) / 2 * (2 * lambda - phi p q s) >= s ^^ p -> defined greedy_end /\ n < the greedy_end.
Proof.
  intros C W S; pose proof (threshold_against_1 p q Hp Hq); pose proof (top_gt_1 p q Hp Hq).
  pose proof (phi_range p q Hp Hq s ltac:(lra)); pose proof (power_nonneg s p).
  assert (M : Rmin 1 L = 1) by (apply Rmin_left; lra); set (d := 2 * lambda - phi p q s); assert (d < 0) by (unfold d; lra).
  destruct (greedy_start_outcome p q lambda Hp Hq Hl) as ([_ [k E]] & _); [lra |].
  destruct (greedy_end_is p q lambda Hp Hq Hl _ E) as [? ->]; apply ends_on_odd in E as [A small]; auto.
  assert (slow : forall j, (j <= k)%nat -> s ^^ p <= lambda + INR j * d -> lambda + INR j * d <= orbit p q lambda s1 j).
  { induction j as [| j IH]; [simpl; rewrite (greedy_start_power p q) by easy; lra |].
    rewrite S_INR; intros J ?; specialize (IH (Nat.lt_le_incl _ _ J) ltac:(lra)); cbn [orbit]; pose proof (pos_INR j).
    destruct (greedy_drift j) as [_ high]; [intros; apply A; lia |]; rewrite M in high; set (a := orbit p q lambda s1 j) in *.
    assert (a <= 1) by nra; pose proof (step_drift_budget p q lambda Hp Hq a ltac:(lra)).
    enough (phi p q (a ^^ (1 / p)) <= phi p q s) by (unfold d in *; lra).
    assert (s <= a ^^ (1 / p) <= 1) as [[? | <-] ?]; [| | lra].
    { split; apply (power_le_inv _ _ p Hp); rewrite ?power_1_l, ?power_of_root; auto using power_nonneg; lra. }
    destruct (phi_shape_holds p q Hp Hq) as (_ & valley & flat & _), C as [C | C];
      [left; apply (proj1 (valley C)) | rewrite !(flat C)]; fold (top q); lra. }
  intros fits; split; [easy |]; rewrite INR_odd; apply Rnot_le_lt; intros ?.
  assert (s ^^ p <= lambda + INR k * d) by nra; specialize (slow k (le_n k)); lra.
Qed.

(* Play stops on the first turn with a negative budget. *)
Lemma greedy_stops n : halts p q lambda s1 n -> defined greedy_end /\ the greedy_end <= INR n.
Proof.
  intros (j & ? & E)%halts_ends; auto; destruct (greedy_end_is p q lambda Hp Hq Hl _ E) as [? ->]; auto using le_INR.
Qed.

Lemma first_turns : ~ halts p q lambda s1 0 /\ ~ halts p q lambda s1 1 /\ (halts p q lambda s1 2 <-> lambda > 2 * L) /\
  (halts p q lambda s1 3 <-> 2 * lambda < (2 - c) ^^ (p / q)).
Proof.
  pose proof (halts_alice p q lambda Hp Hq s1 0) as one; pose proof (halts_bazza p q lambda Hp Hq s1 0) as two.
  pose proof (halts_alice p q lambda Hp Hq s1 1) as three; simpl in one, two, three; unfold step in three.
  rewrite (greedy_start_power p q) in * by easy; rewrite one, two, three; split; [intros [k [[] | []]]; lia | lra].
Qed.

Lemma greedy_passes n : defined greedy_end -> (forall j, (j < n)%nat -> ~ halts p q lambda s1 j) -> INR n <= the greedy_end.
Proof. intros (j & [H _] & ->)%greedy_end_turn early; apply le_INR, Nat.nlt_ge; intros C; exact (early j C H). Qed.

(** * Greedy against optimal play *)

Definition in_order (D E : R -> Prop) := defined D /\ defined E /\ the D <= the E.

Lemma both_ends P Q n j : least (wins_by p q lambda P) n -> loses p q lambda Q best best j ->
  ((n <= j)%nat -> in_order optimal_end greedy_end) /\ ((j <= n)%nat -> in_order greedy_end optimal_end).
Proof.
  intros W lost; unfold in_order; destruct (optimal_end_is p q lambda Hp Hq Hl _ _ W) as [? ->].
  destruct (greedy_end_is p q lambda Hp Hq Hl j) as [? ->]; [| auto 6 using le_INR].
  apply (greedy_last_turn p q lambda Hp Hq Hl _ _ is_greedy is_greedy); eauto.
Qed.

(* If greedy play is the loser's best, it lasts until the deadline. If it is the winner's, it wins by then. *)
Lemma alice_slower : p <= q -> lambda > Rmax 1 L -> in_order optimal_end greedy_end.
Proof.
  intros C W; pose proof (solution_le p q lambda Hp Hq Hl C) as S; pose proof (Rmax_r 1 L).
  destruct (alice_last_turn S) as (n & [_ first] & N); [lra |].
  destruct (proj2 (proj1 (greedy_cases p q lambda Hp Hq Hl)) W _ _ is_greedy is_greedy) as [j lost].
  apply (both_ends _ _ _ _ N lost), first, (bazza_loses_late S _ _ _ is_greedy lost).
Qed.

Lemma bazza_slower : p >= q -> lambda < Rmin 1 L -> in_order optimal_end greedy_end.
Proof.
  intros C W; pose proof (solution_ge p q lambda Hp Hq Hl C) as S; pose proof (Rmin_r 1 L).
  destruct (bazza_last_turn S) as (n & [_ first] & N); [lra |].
  destruct (proj2 (proj1 (proj2 (greedy_cases p q lambda Hp Hq Hl))) W _ _ is_greedy is_greedy) as [j lost].
  apply (both_ends _ _ _ _ N lost), first, (alice_loses_late S _ _ _ is_greedy lost).
Qed.

Lemma alice_sooner : p >= q -> lambda > L -> in_order greedy_end optimal_end.
Proof.
  intros C W; pose proof (solution_ge p q lambda Hp Hq Hl C) as S; destruct (alice_last_turn S W) as (n & [D _] & N).
  destruct (alice_wins_in_time S best n is_greedy D) as [lawful wins], (wins _ lawful) as (j & ? & lost).
  now apply (both_ends _ _ _ _ N lost).
Qed.

Lemma bazza_sooner : p <= q -> lambda < L -> in_order greedy_end optimal_end.
Proof.
  intros C W; pose proof (solution_le p q lambda Hp Hq Hl C) as S; destruct (bazza_last_turn S W) as (n & [D _] & N).
  destruct (bazza_wins_in_time S best n is_greedy D) as [lawful wins], (wins _ lawful) as (j & ? & lost).
  now apply (both_ends _ _ _ _ N lost).
Qed.
End Turns.
