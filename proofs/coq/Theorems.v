(* Every row of proofs/theorems.txt, proved under its name.  Table.v has the statements. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals Lra Lia.
From Ineko Require Import Rules Statements Language Power Budgets Deadlines Optimal Phi Recurrence Fate Greedy.
From Ineko Require Import Syntax Quantities LastTurns Table.
Open Scope R_scope.

(** * Tactics *)

Ltac extremes := unfold Rmin, Rmax in *; repeat match goal with
  | |- context [Rle_dec ?a ?b] => destruct (Rle_dec a b)
  | _ : context [Rle_dec ?a ?b] |- _ => destruct (Rle_dec a b)
  end.

(* Writes ** as ^^ wherever the base is plainly not negative. *)
Ltac powers := repeat match goal with
  | |- context [?x ** ?y] => rewrite (raise_nonneg x y) in * by lra
  | _ : context [?x ** ?y] |- _ => rewrite (raise_nonneg x y) in * by lra
  end.

(* Opens a row: names 0 < p, 0 < q and 0 < lambda, and adds what is always true. *)
Ltac row := red; repeat lazymatch goal with |- forall _ : R, _ => intro end;
  let Hp := fresh "Hp" in let Hq := fresh "Hq" in let Hl := fresh "Hl" in intros Hp Hq Hl; intros;
  match type of Hp with 0 < ?p => match type of Hq with 0 < ?q =>
    powers; fold (top q) in *;
    repeat match goal with A : 0 <= ?s, B : 0 <= 2 - ?s ^^ q |- _ =>
      pose proof (proj1 (domain_top p q 1 Hp Hq Rlt_0_1 s) (conj A B)); clear B end;
    pose proof (threshold_pos p q); pose proof (threshold_against_1 p q Hp Hq); pose proof (top_gt_1 p q Hp Hq);
    pose proof (phi_0 p q Hp Hq); pose proof (phi_1 p q Hp Hq); pose proof (phi_top p q Hp Hq);
    pose proof (top_power_q p q Hp Hq)
  end end.

Ltac finish := repeat match goal with |- _ /\ _ => split end; try assumption; try (left; lra); try lra.

(* H says which number a quantity is. *)
Ltac using_value H := let E := fresh in destruct H as [? E]; try assumption; try lra; rewrite ?E in *; clear E.

(** * Optimal play *)

Theorem alice_wins : alice_wins_statement. Proof. row; now apply optimal_cases. Qed.
Theorem bazza_wins : bazza_wins_statement. Proof. row; now apply optimal_cases. Qed.
Theorem nobody_wins : nobody_wins_statement. Proof. row; now apply optimal_cases. Qed.

Theorem threshold_below : threshold_below_statement. Proof. row; lra. Qed.
Theorem threshold_on : threshold_on_statement. Proof. row; lra. Qed.
Theorem threshold_above : threshold_above_statement. Proof. row; lra. Qed.

(* The least turn of a parity that passes the test T, from tests at lo - 2 and at hi. *)
Lemma least_between (parity T : R -> Prop) A n lo hi : parity = even \/ parity = odd ->
  least A n -> (forall m, A m <-> parity (INR m) /\ T (INR m)) -> parity lo -> parity hi ->
  (forall x, T x -> lo - 2 < x) -> T hi -> 0 <= hi -> lo <= INR n <= hi.
Proof.
  intros P [An first] spec Plo Phi low high pos; apply spec in An as [Pn Tn%low]; split.
  - apply same_parity; [destruct P; subst; auto | lra].
  - assert (exists k, hi = IZR k) as [k ->] by (destruct P; subst; destruct Phi; eauto).
    apply le_IZR in pos; rewrite <- (Z2Nat.id k pos), <- INR_IZR_INZ in *; now apply le_INR, first, spec.
Qed.

Theorem patient_alice_ends : patient_alice_ends_statement.
Proof.
  row; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as ((n & A & W) & _); try lra.
  using_value (optimal_end_is p q lambda Hp Hq Hl _ _ W); split; [easy |].
  apply (least_between even (fun x => lambda * (x - 1) > threshold p q * x) _ _ _ _ (or_introl eq_refl) A);
    intros; rewrite ?even_nat; easy || nra.
Qed.

Theorem greedy_bazza_ends : greedy_bazza_ends_statement.
Proof.
  row; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & (n & A & W) & _); try lra.
  using_value (optimal_end_is p q lambda Hp Hq Hl _ _ W); split; [easy |].
  apply (least_between odd (fun x => threshold p q * (x - 1) > lambda * x) _ _ _ _ (or_intror eq_refl) A);
    intros; rewrite ?odd_nat; easy || nra.
Qed.

Theorem greedy_alice_ends : greedy_alice_ends_statement.
Proof.
  row; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & _ & (n & A & W) & _); try lra.
  using_value (optimal_end_is p q lambda Hp Hq Hl _ _ W); split; [easy |].
  assert (2 < (2 * lambda) ^^ (q / p)) by now apply m_against_2.
  pose proof (power_le lambda (2 * lambda) _ (ratio_pos q p Hq Hp) ltac:(lra)).
  apply (least_between even (fun x => lambda ^^ (q / p) + (x - 2) / 2 * (2 * lambda) ^^ (q / p) > x) _ _ _ _
    (or_introl eq_refl) A); intros; try easy; try nra.
  rewrite even_nat; split; [intros (k & -> & ?); split; [now exists k |] | intros [[k ->] ?]; exists k; split; [easy |]];
    rewrite INR_even in *; lra.
Qed.

Theorem patient_bazza_ends : patient_bazza_ends_statement.
Proof.
  row; destruct (optimal_last_turn_holds p q lambda Hp Hq Hl) as (_ & _ & _ & n & A & W); try lra.
  using_value (optimal_end_is p q lambda Hp Hq Hl _ _ W); split; [easy |].
  assert ((2 * lambda) ^^ (q / p) < 2) by now apply m_against_2.
  pose proof (power_nonneg lambda (q / p)).
  apply (least_between odd (fun x => lambda ^^ (q / p) + (x - 1) / 2 * (2 * lambda) ^^ (q / p) < x - 1) _ _ _ _
    (or_intror eq_refl) A); intros; try easy; try nra.
  rewrite odd_nat; split; [intros (k & -> & ?); split; [now exists k |] | intros [[k ->] ?]; exists k; split; [easy |]];
    rewrite INR_odd in *; lra.
Qed.

(** * p = q, where the budget moves by 2 lambda - 2 a round *)

Section Level.
Variables p lambda s : R.
Hypothesis Hp : 0 < p.

Lemma level_threshold : threshold p p = 1.
Proof. now apply (threshold_against_1 p p). Qed.

Lemma level_orbit k : (forall j, (j < k)%nat -> alive p p lambda s j) ->
  orbit p p lambda s k = s ^^ p + 2 * INR k * (lambda - 1).
Proof.
  induction k as [| k IH]; intros A; [simpl; ring |]; destruct (A k) as [? B]; [lia |]; rewrite level_threshold in B.
  rewrite S_INR; cbn [orbit]; unfold step; replace (p / p) with 1 by (field; lra).
  rewrite (power_1_r (orbit _ _ _ _ _)), power_1_r, IH by (auto; lra); ring.
Qed.

Lemma level_up : 0 <= s -> lambda > 1 -> exists n, ends_on p p lambda s n /\ even (INR n) /\ 2 <= INR n /\
  s ^^ p + (INR n - 2) * (lambda - 1) > 2 /\ (INR n = 2 \/ s ^^ p + (INR n - 4) * (lambda - 1) <= 2).
Proof.
  intros; pose proof level_threshold as L; destruct (fate_above_band p p lambda Hp Hp s) as [k E]; [easy | extremes; lra |].
  exists (2 * k + 2)%nat; split; [easy | split; [apply even_nat; exists (S k); lia |]].
  apply ends_on_even in E as [A large]; auto; rewrite level_orbit in large by easy.
  rewrite plus_INR, INR_even; pose proof (pos_INR k); change (INR 2) with (1 + 1); repeat split; try lra.
  destruct k as [| k]; [simpl; lra |]; destruct (A k) as [_ B]; [lia |]; rewrite level_orbit in B by auto; rewrite S_INR; lra.
Qed.

Lemma level_down : 0 <= s -> s ^^ p <= 2 -> lambda < 1 -> exists n, ends_on p p lambda s n /\ odd (INR n) /\
  s ^^ p < (INR n - 1) * (1 - lambda) /\ s ^^ p >= (INR n - 3) * (1 - lambda).
Proof.
  intros; pose proof level_threshold as L; pose proof (power_nonneg s p).
  destruct (fate_below_band p p lambda Hp Hp s) as [k E]; [apply (domain_top p p 1); try split; lra | extremes; lra |].
  exists (2 * k + 1)%nat; split; [easy | split; [apply odd_nat; now exists k |]].
  apply ends_on_odd in E as [A small]; auto; rewrite level_orbit in small by easy; rewrite INR_odd; split; [lra |].
  destruct k as [| k]; [simpl; lra |]; destruct (A k) as [B _]; [lia |]; rewrite level_orbit in B by auto; rewrite S_INR; lra.
Qed.
End Level.

Theorem orbit_level_up : orbit_level_up_statement.
Proof.
  row; subst q; destruct (level_up p lambda start) as (n & E & ? & ? & ? & last); auto.
  using_value (orbit_end_is p p lambda Hp Hp Hl _ _ E); finish; apply same_parity; auto; destruct last; nra.
Qed.

Theorem orbit_level_down : orbit_level_down_statement.
Proof.
  row; subst q; destruct (level_down p lambda start) as (n & E & ? & ? & ?); auto.
  using_value (orbit_end_is p p lambda Hp Hp Hl _ _ E); finish; apply same_parity; auto; nra.
Qed.

Theorem greedy_level : greedy_level_statement.
Proof.
  row; subst q; pose proof (level_threshold p Hp) as L; pose proof (greedy_start_power p p lambda Hp Hp Hl) as first.
  assert (0 <= greedy_start p lambda) by apply power_nonneg.
  destruct (optimal_last_turn_holds p p lambda Hp Hp Hl) as (alice & bazza & _); rewrite L in alice, bazza.
  enough (exists P n, least (wins_by p p lambda P) n /\ ends_on p p lambda (greedy_start p lambda) n) as (P & n & W & E).
  { using_value (optimal_end_is p p lambda Hp Hp Hl _ _ W); using_value (greedy_end_is p p lambda Hp Hp Hl _ E); finish. }
  destruct (Rtotal_order lambda 1) as [C | [C | C]].
  - destruct bazza as (m & [[M%odd_nat ?] least] & W), (level_down p lambda (greedy_start p lambda)) as (n & E & N & ? & ?); try lra.
    exists Bazza, n; split; [| easy]; replace n with m; [easy |]; rewrite first in *.
    apply INR_eq, Rle_antisym; [apply le_INR, least; rewrite <- odd_nat; split; [easy | lra] |].
    apply same_parity; auto; nra.
  - elim (optimal_end_not_drawn p p lambda Hp Hp Hl); [assumption | apply optimal_cases; lra].
  - destruct alice as (m & [[M%even_nat ?] least] & W), (level_up p lambda (greedy_start p lambda)) as (n & E & N & ? & ? & last); try lra.
    exists Alice, n; split; [| easy]; replace n with m; [easy |]; rewrite first in *.
    apply INR_eq, Rle_antisym; [apply le_INR, least; rewrite <- even_nat; split; [easy | lra] |].
    apply same_parity; auto; destruct last; nra.
Qed.

(** * Greedy against greedy *)

Theorem greedy_alice : greedy_alice_statement. Proof. row; now apply greedy_cases. Qed.
Theorem greedy_bazza : greedy_bazza_statement. Proof. row; now apply greedy_cases. Qed.
Theorem greedy_draw : greedy_draw_statement. Proof. row; now apply greedy_cases. Qed.

Theorem greedy_falls : greedy_falls_statement.
Proof.
  row; destruct (Greedy.greedy_falls p q lambda Hp Hq Hl) as (D & l & S & C); [lra |].
  using_value (greedy_limit_is p q lambda Hp Hq Hl l); using_value (s_minus_is p q lambda Hp Hq Hl l); finish.
Qed.

Theorem greedy_rises : greedy_rises_statement.
Proof.
  row; destruct (Greedy.greedy_rises p q lambda Hp Hq Hl) as (D & l & S & C); [lra |].
  using_value (greedy_limit_is p q lambda Hp Hq Hl l); using_value (s_plus_is p q lambda Hp Hq Hl l); finish.
Qed.

Theorem greedy_rests : greedy_rests_statement.
Proof.
  row; apply greedy_limit_is; auto; [apply greedy_start_outcome; auto; extremes; lra |].
  refine (Un_cv_ext _ _ _ _ (constant_limit 1)); intros k; symmetry; now apply greedy_constant.
Qed.

(** * The last turns as numbers *)

Ltac by_bound H := let B := fresh in pose proof H as B; unfold ends_above in B; decompose [and] B; finish.

Theorem patient_alice_turn : patient_alice_turn_statement.
Proof. row; by_bound (patient_alice_bound p q lambda Hp Hq Hl ltac:(lra) ltac:(lra)). Qed.
Theorem greedy_bazza_turn : greedy_bazza_turn_statement.
Proof. row; by_bound (greedy_bazza_bound p q lambda Hp Hq Hl ltac:(lra) ltac:(lra)). Qed.
Theorem greedy_alice_turn : greedy_alice_turn_statement.
Proof. row; by_bound (greedy_alice_bound p q lambda Hp Hq Hl ltac:(lra) ltac:(lra)). Qed.
Theorem patient_bazza_turn : patient_bazza_turn_statement.
Proof. row; by_bound (patient_bazza_bound p q lambda Hp Hq Hl ltac:(lra) ltac:(lra)). Qed.

Theorem greedy_end_above : greedy_end_above_statement.
Proof. row; by_bound (greedy_above p q lambda Hp Hq Hl ltac:(lra)). Qed.
Theorem greedy_end_below : greedy_end_below_statement.
Proof. row; by_bound (greedy_below p q lambda Hp Hq Hl ltac:(lra)). Qed.

Theorem greedy_alice_slower : greedy_alice_slower_statement. Proof. row; apply alice_slower; auto; extremes; lra. Qed.
Theorem greedy_bazza_sooner : greedy_bazza_sooner_statement. Proof. row; now apply bazza_sooner. Qed.
Theorem greedy_alice_sooner : greedy_alice_sooner_statement. Proof. row; now apply alice_sooner. Qed.
Theorem greedy_bazza_slower : greedy_bazza_slower_statement. Proof. row; apply bazza_slower; auto; extremes; lra. Qed.

Theorem greedy_lingers_above : greedy_lingers_above_statement.
Proof. row; apply (greedy_lingers_up p q lambda Hp Hq Hl s); lra. Qed.
Theorem greedy_lingers_below : greedy_lingers_below_statement.
Proof. row; apply (greedy_lingers_down p q lambda Hp Hq Hl s); lra. Qed.

Lemma first_slack p q lambda : 0 < p -> 0 < q -> 0 < lambda -> lambda <= 2 * threshold p q ->
  (2 - lambda ** (q / p)) ** (p / q) = (2 - lambda ^^ (q / p)) ^^ (p / q).
Proof. intros Hp Hq ? ?; pose proof (too_large p q lambda Hp Hq lambda); rewrite (raise_nonneg lambda), raise_nonneg; lra. Qed.

Theorem greedy_stops_2 : greedy_stops_2_statement.
Proof. row; destruct (greedy_stops p q lambda Hp Hq Hl 2); [now apply first_turns | simpl in *; finish]. Qed.
Theorem greedy_stops_3 : greedy_stops_3_statement.
Proof.
  intros p q lambda Hp Hq Hl ? _ _; rewrite first_slack by easy; intros.
  destruct (greedy_stops p q lambda Hp Hq Hl 3); [now apply first_turns | simpl in *; finish].
Qed.
Theorem greedy_passes_2 : greedy_passes_2_statement.
Proof.
  row; split; [easy |]; replace 3 with (INR 3) by (simpl; lra); apply greedy_passes; auto.
  destruct (first_turns p q lambda Hp Hq Hl) as (? & ? & two & _); intros [| [| [| j]]] ?; rewrite ?two; easy || lia || lra.
Qed.
Theorem greedy_passes_3 : greedy_passes_3_statement.
Proof.
  intros p q lambda Hp Hq Hl ? _ ? _ _; rewrite first_slack by easy; intros.
  split; [easy |]; replace 4 with (INR 4) by (simpl; lra); apply greedy_passes; auto.
  destruct (first_turns p q lambda Hp Hq Hl) as (? & ? & two & three).
  intros [| [| [| [| j]]]] ?; rewrite ?two, ?three; easy || lia || lra.
Qed.

Theorem optimal_end_exists : optimal_end_exists_statement. Proof. row; now apply optimal_end_not_drawn. Qed.
Theorem greedy_end_exists : greedy_end_exists_statement. Proof. row; now apply greedy_end_not_drawn. Qed.
Theorem greedy_limit_exists : greedy_limit_exists_statement. Proof. row; now apply greedy_limit_drawn. Qed.

Theorem evens_apart : evens_apart_statement. Proof. row; apply same_parity; auto. Qed.
Theorem odds_apart : odds_apart_statement. Proof. row; apply same_parity; auto. Qed.

(** * The shape of phi *)

Lemma phi_between p q u t w : 0 < p -> 0 < q -> u <= t <= w -> 0 <= u /\ w <= 1 \/ 1 <= u /\ w <= top q ->
  phi p q u <= phi p q t <= phi p q w \/ phi p q w <= phi p q t <= phi p q u.
Proof.
  intros Hp Hq T half; pose proof (top_gt_1 p q Hp Hq).
  destruct (Req_dec p q) as [E | [left right]%phi_monotone]; auto; [rewrite !phi_flat by (auto; lra); lra |].
  apply monotone_between; [| easy]; destruct half; [destruct left as [M | M] | destruct right as [M | M]];
    [left | right | left | right]; intros x y ? ? ?; apply M; lra.
Qed.

Ltac values := row; rewrite ?power_0_l, ?power_1_l, ?twice_threshold; finish.
Theorem ends_above : ends_above_statement. Proof. values. Qed.
Theorem ends_on : ends_on_statement. Proof. values. Qed.
Theorem ends_below : ends_below_statement. Proof. values. Qed.
Theorem middle_above : middle_above_statement. Proof. values. Qed.
Theorem middle_on : middle_on_statement. Proof. values. Qed.
Theorem middle_below : middle_below_statement. Proof. values. Qed.
Theorem phi_values : phi_values_statement. Proof. values. Qed.
Theorem phi_domain : phi_domain_statement. Proof. values. Qed.

Theorem phi_formula : phi_formula_statement.
Proof. row; powers; unfold has_power, phi; pose proof (ratio_pos p q Hp Hq); finish. Qed.
Theorem phi_slack : phi_slack_statement.
Proof.
  row; destruct (proj2 (domain_top p q 1 Hp Hq Rlt_0_1 s)); [lra |]; unfold has_power; finish.
Qed.

Ltac inside s := match goal with Hp : 0 < ?p, Hq : 0 < ?q, _ : context [phi ?p ?q _] |- _ =>
  destruct (proj2 (domain_top p q 1 Hp Hq Rlt_0_1 s)); [lra |] end.

Theorem phi_hill : phi_hill_statement.
Proof. row; inside s; pose proof (phi_range p q Hp Hq s); extremes; finish. Qed.
Theorem phi_valley : phi_valley_statement.
Proof. row; inside s; pose proof (phi_range p q Hp Hq s); extremes; finish. Qed.
Theorem phi_hill_rises : phi_hill_rises_statement.
Proof. row; inside s; inside t; finish; apply (proj1 (phi_peak p q Hp Hq ltac:(lra))); lra. Qed.
Theorem phi_hill_falls : phi_hill_falls_statement.
Proof. row; inside s; inside t; finish; apply (phi_peak p q); lra. Qed.
Theorem phi_valley_falls : phi_valley_falls_statement.
Proof. row; inside s; inside t; finish; apply (proj1 (Phi.phi_valley p q Hp Hq ltac:(lra))); lra. Qed.
Theorem phi_valley_rises : phi_valley_rises_statement.
Proof. row; inside s; inside t; finish; apply (Phi.phi_valley p q); lra. Qed.

(** * The recurrence from any start *)

Theorem orbit_overshoots : orbit_overshoots_statement.
Proof. row; apply fate_beyond_top, (power_lt_inv _ _ q); lra. Qed.

Theorem orbit_rests : orbit_rests_statement.
Proof.
  row; destruct (fate_fixed p q lambda Hp Hq start) as [D still]; auto; split; [easy |].
  apply orbit_limit_is; auto; now apply (Un_cv_ext (fun _ => start)), constant_limit.
Qed.

Theorem orbit_escapes_up : orbit_escapes_up_statement.
Proof.
  row; apply fate_rising_alice; try lra; intros t T; destruct (Rlt_dec 1 lambda).
  - pose proof (phi_range p q Hp Hq t); extremes; lra.
  - destruct (phi_between p q start t (top q)); extremes; lra.
Qed.

Theorem orbit_escapes_down : orbit_escapes_down_statement.
Proof.
  row; apply fate_falling_bazza; try lra; intros t T; destruct (Rlt_dec lambda 1).
  - pose proof (phi_range p q Hp Hq t); extremes; lra.
  - destruct (phi_between p q 0 t start); extremes; lra.
Qed.

(* The orbit is trapped between u and w.  What is left is the side of 1 on which its limit lies. *)
Ltac trap u w root root_is := match goal with
  Hp : 0 < ?p, Hq : 0 < ?q, Hl : 0 < ?lambda |- has_outcome ?p ?q ?lambda ?s _ /\ _ =>
  let l := fresh "l" in
  assert (p <> q) by (pose proof (phi_flat p q Hp Hq s); lra);
  destruct (trapped p q lambda Hp Hq s u w) as (? & l & ? & ? & ?); try lra;
  enough (names (orbit_limit p q lambda s) l /\ names (root p q lambda) l) as [[] []] by finish;
  split; [now apply orbit_limit_is | apply root_is; auto; split; finish]
  end.

Theorem orbit_rises_to_plus : orbit_rises_to_plus_statement.
Proof. row; trap start (top q) s_plus s_plus_is; pose proof (phi_between p q 0 start l Hp Hq); lra. Qed.
Theorem orbit_rises_to_minus : orbit_rises_to_minus_statement.
Proof. row; trap start 1 s_minus s_minus_is. Qed.
Theorem orbit_falls_to_minus : orbit_falls_to_minus_statement.
Proof. row; trap 0 start s_minus s_minus_is; pose proof (phi_between p q l start (top q) Hp Hq); lra. Qed.
Theorem orbit_falls_to_plus : orbit_falls_to_plus_statement.
Proof. row; trap 1 start s_plus s_plus_is. Qed.

(** * The solutions of phi = 2 lambda *)

Theorem no_roots_above : no_roots_above_statement. Proof. row; intros s R%root_in_band; auto; lra. Qed.
Theorem no_roots_below : no_roots_below_statement. Proof. row; intros s R%root_in_band; auto; lra. Qed.
Theorem all_roots : all_roots_statement.
Proof. row; intros s D; split; [easy |]; apply (domain_top p q lambda) in D; auto; rewrite phi_flat; lra. Qed.

(* [shape] puts u and w in order, and a root lies between them. *)
Ltac sign_change u w shape root_is := match goal with Hp : 0 < ?p, Hq : 0 < ?q, Hl : 0 < ?lambda |- defined (_ ?p ?q ?lambda) /\ _ =>
  let M := fresh in let N := fresh in let s := fresh "s" in
  destruct (shape p q Hp Hq) as [M N]; [lra |]; specialize (M w u); specialize (N w u);
  destruct (intermediate_value (phi p q) u w (2 * lambda) (phi_continuous p q Hp Hq)) as (s & ? & ?); try lra;
  destruct (root_is p q lambda Hp Hq Hl s); try split; finish
  end.

Theorem s_minus_hill : s_minus_hill_statement.
Proof. row; pose proof (Rmin_l hi 1); pose proof (Rmin_r hi 1); sign_change lo (Rmin hi 1) phi_peak s_minus_is. Qed.
Theorem s_minus_valley : s_minus_valley_statement.
Proof. row; pose proof (Rmin_l hi 1); pose proof (Rmin_r hi 1); sign_change lo (Rmin hi 1) Phi.phi_valley s_minus_is. Qed.
Theorem s_plus_hill : s_plus_hill_statement.
Proof. row; pose proof (Rmax_l lo 1); pose proof (Rmax_r lo 1); sign_change (Rmax lo 1) hi phi_peak s_plus_is. Qed.
Theorem s_plus_valley : s_plus_valley_statement.
Proof. row; pose proof (Rmax_l lo 1); pose proof (Rmax_r lo 1); sign_change (Rmax lo 1) hi Phi.phi_valley s_plus_is. Qed.
Theorem s_plus_hill_edge : s_plus_hill_edge_statement.
Proof. row; pose proof (Rmax_l lo 1); pose proof (Rmax_r lo 1); sign_change (Rmax lo 1) (top q) phi_peak s_plus_is. Qed.
Theorem s_plus_valley_edge : s_plus_valley_edge_statement.
Proof. row; pose proof (Rmax_l lo 1); pose proof (Rmax_r lo 1); sign_change (Rmax lo 1) (top q) Phi.phi_valley s_plus_is. Qed.

(* The roots mirror each other in u = s^q. *)
Lemma roots_inside p q lambda : 0 < p -> 0 < q -> 0 < lambda ->
  Rmin 1 (threshold p q) < lambda < Rmax 1 (threshold p q) ->
  exists s t, names (s_minus p q lambda) s /\ names (s_plus p q lambda) t /\ 0 < s < 1 /\ 1 < t < top q /\
    phi p q s = 2 * lambda /\ phi p q t = 2 * lambda /\ s ^^ q + t ^^ q = 2.
Proof.
  intros Hp Hq Hl band; destruct (two_fixed_points p q Hp Hq lambda band) as (s & t & S & T & roots).
  assert (p <> q) by (pose proof (threshold_against_1 p q Hp Hq); extremes; lra).
  assert (phi p q s = 2 * lambda /\ phi p q t = 2 * lambda) as [] by (split; apply roots; lra).
  destruct (both_roots p q lambda Hp Hq Hl s t); try (easy || split; lra); exists s, t; finish.
  pose proof (power_lt s 1 q Hq) as below; rewrite power_1_l in below; pose proof (power_nonneg s q).
  assert (E := power_of_root (2 - s ^^ q) q Hq ltac:(lra)); set (m := _ ^^ (1 / q)) in E.
  enough (m = s \/ m = t) as [-> | ->] by lra; apply roots.
  - apply (domain_top p q lambda); auto; split; [apply power_nonneg | lra].
  - now rewrite phi_psi, E, psi_mirror, <- phi_psi.
Qed.

Theorem two_roots : two_roots_statement.
Proof.
  row; destruct (roots_inside p q lambda) as (s & t & S & T & ?); auto.
  using_value S; using_value T; inside s; inside t; powers; finish.
Qed.

Theorem double_root : double_root_statement.
Proof. row; destruct (both_roots p q lambda Hp Hq Hl 1 1) as [[] []]; try now apply fixed_points_at_1. all: finish. Qed.

Theorem end_roots : end_roots_statement.
Proof.
  row; destruct (both_roots p q lambda Hp Hq Hl 0 (top q)) as [[] []]; try now apply fixed_points_at_threshold. all: finish.
Qed.

(* With c = s1^q, phi s1 - 2 lambda = (2 - c)^r - c^r, which has the sign of 1 - c. *)
Theorem start_between_roots : start_between_roots_statement.
Proof.
  row; destruct (roots_inside p q lambda) as (s & t & S & T & ?); auto; using_value S; using_value T.
  pose proof (power_of_root lambda p Hp ltac:(lra)); pose proof (power_nonneg lambda (1 / p)).
  set (x := lambda ^^ (1 / p)) in *; pose proof (power_ratio x q p Hq); pose proof (ratio_pos p q Hp Hq) as Hr.
  enough (s < x < t) by finish; pose proof (power_1_l p); pose proof (power_1_l q); pose proof (power_nonneg x q).
  assert (threshold p q < lambda < 1 \/ 1 < lambda < threshold p q) as [] by (extremes; lra).
  - assert (x < 1) by (apply (power_lt_inv _ _ p); lra); assert (x ^^ q < 1 ^^ q) by now apply power_lt.
    assert (phi p q x > 2 * lambda) by (pose proof (power_lt (x ^^ q) (2 - x ^^ q) _ Hr); unfold phi; lra).
    split; [apply Rnot_le_lt; intros ?; destruct (phi_between p q 0 x s) |]; lra.
  - assert (1 < x) by (apply (power_lt_inv _ _ p); lra); assert (1 ^^ q < x ^^ q) by (apply power_lt; lra).
    assert (x < top q) by (apply (power_lt_inv _ _ p); rewrite ?top_power_p; lra); inside x.
    assert (phi p q x < 2 * lambda) by (pose proof (power_lt (2 - x ^^ q) (x ^^ q) _ Hr); unfold phi; lra).
    split; [| apply Rnot_le_lt; intros ?; destruct (phi_between p q t x (top q))]; lra.
Qed.

(* The same mirror, about 1. *)
Theorem roots_form : roots_form_statement.
Proof.
  row; destruct (roots_inside p q lambda) as (s & t & S & T & ?); auto; using_value S; using_value T; powers.
  pose proof (power_pos s q ltac:(lra)); pose proof (power_lt 1 t q Hq ltac:(lra) ltac:(lra)) as above; rewrite power_1_l in above.
  replace (1 - x) with (s ^^ q) by lra; replace (1 + x) with (t ^^ q) by lra; powers.
  rewrite !power_power; replace (q * (1 / q)) with 1 by (field; lra); replace (q * (p / q)) with p by (field; lra).
  rewrite !power_1_r by lra; finish.
  assert (E : phi p q t = 2 * lambda) by lra; unfold phi in E; replace (2 - t ^^ q) with (s ^^ q) in E by lra.
  rewrite power_power in E; replace (q * (p / q)) with p in E by (field; lra); lra.
Qed.

Lemma roots_exist p q x : 0 < p -> 0 < q -> one_or_two_roots p q x ->
  p <> q /\ Rmin 1 (threshold p q) <= x <= Rmax 1 (threshold p q).
Proof.
  intros Hp Hq two; pose proof two as (s & t & roots); destruct (proj2 (roots s) (or_introl eq_refl)) as [D E].
  apply (domain_top p q 1 Hp Hq Rlt_0_1) in D; pose proof (phi_range p q Hp Hq s D); split; [intros same | lra].
  rewrite phi_flat in E by easy; apply (root_counts_differ p q x Hp Hq ltac:(lra)); split; [easy |].
  intros u U; split; [easy |]; apply (domain_top p q 1 Hp Hq Rlt_0_1) in U; now rewrite phi_flat.
Qed.

Theorem s_minus_exists : s_minus_exists_statement.
Proof. row; apply roots_exist; auto; now apply (the_fits (s_minus p q x)). Qed.
Theorem s_plus_exists : s_plus_exists_statement.
Proof. row; apply roots_exist; auto; now apply (the_fits (s_plus p q x)). Qed.

(** * Powers, exp and ln keep the order *)

Theorem power_rises : power_rises_statement.
Proof. row; finish; [destruct (Req_dec x 0); [right; left | left]; lra | now apply power_lt]. Qed.
Theorem power_keeps : power_keeps_statement.
Proof.
  row; finish; [destruct (Req_dec x 0) | destruct (Req_dec y 0) | now apply power_le]; unfold has_power; lra.
Qed.
Theorem root_rises : root_rises_statement.
Proof. row; apply Rnot_le_lt; intros H'%(power_le y x a); lra. Qed.
Theorem root_keeps : root_keeps_statement.
Proof. row; apply Rnot_lt_le; intros H'%(power_lt y x a); lra. Qed.
Theorem from_ln_rises : from_ln_rises_statement. Proof. row; now apply ln_lt_inv. Qed.
Theorem from_ln_keeps : from_ln_keeps_statement.
Proof. row; apply Rnot_lt_le; intros H'%ln_increasing; lra. Qed.
Theorem exponent_rises : exponent_rises_statement.
Proof. row; finish; rewrite !power_Rpower by lra; now apply Rpower_lt. Qed.
Theorem ln_rises : ln_rises_statement. Proof. row; finish; now apply ln_increasing. Qed.
Theorem exp_rises : exp_rises_statement. Proof. row; now apply exp_increasing. Qed.
Theorem ln_keeps : ln_keeps_statement. Proof. row; finish; now apply ln_le. Qed.
Theorem exp_keeps : exp_keeps_statement. Proof. row; now apply exp_le. Qed.
