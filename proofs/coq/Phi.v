(* The shape of phi on [0, 2^(1/q)], and the solutions of phi s = 2 lambda.

   In u = s^q and r = p/q, phi is u^r + (2 - u)^r, which is symmetric about u = 1.
   Tangent lines show that it is monotone on either side; no derivative is taken. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra.
From Ineko Require Import Rules Statements Power.
Open Scope R_scope.
Set Default Proof Using "All".

Definition psi (r u : R) := u ^^ r + (2 - u) ^^ r.

Lemma psi_mirror r u : psi r (2 - u) = psi r u.
Proof. unfold psi; replace (2 - (2 - u)) with u; ring. Qed.

(* Bound both terms at u by their tangents at v.  The slopes compare as v <= 2 - v. *)
Lemma psi_rises r : 0 < r < 1 -> rises (psi r) 0 1.
Proof.
  intros Hr u v Hu Huv Hv.
  assert (A : u ^^ r < tangent r v u) by (apply below_tangent_strict; lra).
  assert (B : (2 - u) ^^ r < tangent r (2 - v) (2 - u)) by (apply below_tangent_strict; lra).
  assert (r * (2 - v) ^^ (r - 1) <= r * v ^^ (r - 1)).
  { apply Rmult_le_compat_l; [| apply power_antitone]; lra. }
  unfold psi, tangent in *; nra.
Qed.

Lemma psi_falls r : 1 < r -> falls (psi r) 0 1.
Proof.
  intros Hr u v Hu Huv Hv.
  assert (A : tangent r v u < u ^^ r) by (apply above_tangent_strict; lra).
  assert (B : tangent r (2 - v) (2 - u) < (2 - u) ^^ r) by (apply above_tangent_strict; lra).
  assert (r * v ^^ (r - 1) <= r * (2 - v) ^^ (r - 1)).
  { apply Rmult_le_compat_l; [| apply power_le]; lra. }
  unfold psi, tangent in *; nra.
Qed.

Lemma monotone_injective f u v s t : rises f u v \/ falls f u v ->
  u <= s <= v -> u <= t <= v -> f s = f t -> s = t.
Proof. intros [H | H] Hs Ht E; pose proof (H s t); pose proof (H t s); lra. Qed.

Lemma monotone_between f u v s : rises f u v \/ falls f u v -> u <= s <= v ->
  f u <= f s <= f v \/ f v <= f s <= f u.
Proof.
  intros M [[Hu | <-] [Hv | ->]]; try lra.
  destruct M as [H | H]; pose proof (H u s); pose proof (H s v); lra.
Qed.

Lemma intermediate_value f u v y : continuity f -> u <= v ->
  f u <= y <= f v \/ f v <= y <= f u -> exists s, u <= s <= v /\ f s = y.
Proof.
  intros Hf Huv H; destruct (IVT_cor (fun s => y - f s) u v) as (s & ? & ?).
  - now apply continuity_const_minus.
  - assumption.
  - nra.
  - exists s; lra.
Qed.

(* The right end of the domain: the largest move of Alice's that Bazza survives. *)
Definition top (q : R) := 2 ^^ (1 / q).

Section Phi.
Variables p q : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q).
Notation phi := (phi p q).
Notation L := (threshold p q).
Notation top := (top q).

Lemma top_power_q : top ^^ q = 2.
Proof. apply power_of_root; lra. Qed.

Lemma top_power_p : top ^^ p = 2 * L.
Proof. now rewrite <- (power_ratio _ q p Hq), top_power_q, twice_threshold. Qed.

Lemma top_gt_1 : 1 < top.
Proof. apply (power_lt_inv _ _ q Hq); rewrite top_power_q, power_1_l; lra. Qed.

Lemma phi_psi s : phi s = psi (p / q) (s ^^ q).
Proof. unfold psi; now rewrite power_ratio. Qed.

Lemma phi_0 : phi 0 = 2 * L.
Proof. unfold Rules.phi; rewrite !power_0_l, Rminus_0_r, twice_threshold; ring. Qed.

Lemma phi_1 : phi 1 = 2.
Proof.
  unfold Rules.phi; rewrite !power_1_l; replace (2 - 1) with 1 by ring; rewrite power_1_l; ring.
Qed.

Lemma phi_top : phi top = 2 * L.
Proof. unfold Rules.phi; rewrite top_power_p, top_power_q, power_nonpos; lra. Qed.

Lemma phi_continuous : continuity phi.
Proof.
  apply (continuity_plus (fun s => s ^^ p) (fun s => (2 - s ^^ q) ^^ (p / q))).
  - now apply power_continuous.
  - apply continuity_power, continuity_const_minus, power_continuous; auto using ratio_pos.
Qed.

Lemma left_half s t : 0 <= s -> s < t -> t <= 1 -> 0 <= s ^^ q /\ s ^^ q < t ^^ q <= 1.
Proof.
  intros; rewrite <- (power_1_l q); auto using power_nonneg, power_lt, power_le.
Qed.

Lemma right_half s t : 1 <= s -> s < t -> t <= top -> 1 <= s ^^ q /\ s ^^ q < t ^^ q <= 2.
Proof.
  intros; pose proof (power_le 1 s q); pose proof (power_lt s t q).
  pose proof (power_le t top q); rewrite power_1_l, top_power_q in *; lra.
Qed.

Lemma phi_peak : p < q -> rises phi 0 1 /\ falls phi 1 top.
Proof.
  intros C; pose proof (psi_rises _ (ratio_lt_1 p q Hp C)) as M.
  split; intros s t Hs Hst Ht; rewrite !phi_psi.
  - pose proof (left_half s t Hs Hst Ht); apply M; lra.
  - pose proof (right_half s t Hs Hst Ht).
    rewrite <- (psi_mirror _ (s ^^ q)), <- (psi_mirror _ (t ^^ q)); apply M; lra.
Qed.

Lemma phi_valley : p > q -> falls phi 0 1 /\ rises phi 1 top.
Proof.
  intros C; pose proof (psi_falls _ (ratio_gt_1 p q Hq C)) as M.
  split; intros s t Hs Hst Ht; rewrite !phi_psi.
  - pose proof (left_half s t Hs Hst Ht); apply M; lra.
  - pose proof (right_half s t Hs Hst Ht).
    rewrite <- (psi_mirror _ (s ^^ q)), <- (psi_mirror _ (t ^^ q)); apply M; lra.
Qed.

Lemma phi_flat s : p = q -> 0 <= s <= top -> phi s = 2.
Proof.
  intros C [_ H%(power_le _ _ q Hq)]; rewrite top_power_q in H.
  unfold Rules.phi; rewrite C; replace (q / q) with 1 by (field; lra).
  rewrite power_1_r; lra.
Qed.

Lemma phi_monotone : p <> q ->
  (rises phi 0 1 \/ falls phi 0 1) /\ (rises phi 1 top \/ falls phi 1 top).
Proof. intros [C%phi_peak | C%phi_valley]%Rdichotomy; tauto. Qed.

Lemma threshold_against_1 : (p < q -> L < 1) /\ (p = q -> L = 1) /\ (p > q -> L > 1).
Proof.
  pose proof phi_0; pose proof phi_1; pose proof top_gt_1; repeat split.
  - intros [M _]%phi_peak; specialize (M 0 1); lra.
  - intros C; pose proof (phi_flat 0 C); lra.
  - intros [M _]%phi_valley; specialize (M 0 1); lra.
Qed.

Lemma phi_range s : 0 <= s <= top -> 2 * Rmin 1 L <= phi s <= 2 * Rmax 1 L.
Proof.
  intros Hs; pose proof (Rmin_l 1 L); pose proof (Rmin_r 1 L).
  pose proof (Rmax_l 1 L); pose proof (Rmax_r 1 L).
  destruct (Req_dec p q) as [C | [Ml Mr]%phi_monotone]; [rewrite phi_flat; lra |].
  destruct (Rle_dec s 1).
  - pose proof (monotone_between _ _ _ s Ml ltac:(lra)); rewrite phi_0, phi_1 in *; lra.
  - pose proof (monotone_between _ _ _ s Mr ltac:(lra)); rewrite phi_top, phi_1 in *; lra.
Qed.

(** * The fixed points *)

Variable lambda : R.

(* On the closed band these name one number each, unless p = q. *)
Definition is_s_minus s := 0 <= s <= 1 /\ phi s = 2 * lambda.
Definition is_s_plus s := 1 <= s <= top /\ phi s = 2 * lambda.

Lemma fixed_points_exist : Rmin 1 L <= lambda <= Rmax 1 L ->
  (exists s, is_s_minus s) /\ (exists s, is_s_plus s).
Proof.
  pose proof top_gt_1; unfold Rmin, Rmax; intros band.
  split; apply (intermediate_value _ _ _ _ phi_continuous);
    rewrite ?phi_0, ?phi_1, ?phi_top; destruct Rle_dec; lra.
Qed.

Lemma s_minus_unique s t : p <> q -> is_s_minus s -> is_s_minus t -> s = t.
Proof. intros [M _]%phi_monotone [] []; apply (monotone_injective _ _ _ _ _ M); lra. Qed.

Lemma s_plus_unique s t : p <> q -> is_s_plus s -> is_s_plus t -> s = t.
Proof. intros [_ M]%phi_monotone [] []; apply (monotone_injective _ _ _ _ _ M); lra. Qed.

Lemma fixed_points_at_1 : lambda = 1 -> is_s_minus 1 /\ is_s_plus 1.
Proof. pose proof top_gt_1; pose proof phi_1; unfold is_s_minus, is_s_plus; lra. Qed.

Lemma fixed_points_at_threshold : lambda = L -> is_s_minus 0 /\ is_s_plus top.
Proof.
  pose proof top_gt_1; pose proof phi_0; pose proof phi_top; unfold is_s_minus, is_s_plus; lra.
Qed.

Lemma two_fixed_points : Rmin 1 L < lambda < Rmax 1 L ->
  exists s1 s2, 0 < s1 < 1 /\ 1 < s2 < top /\
    forall s, 0 <= s <= top -> (phi s = 2 * lambda <-> s = s1 \/ s = s2).
Proof.
  intros band; destruct fixed_points_exist as [[s1 H1] [s2 H2]]; [lra |].
  assert (inside : lambda <> 1 /\ lambda <> L /\ p <> q).
  { pose proof threshold_against_1; unfold Rmin, Rmax in band; destruct Rle_dec; lra. }
  assert (interior : forall s, phi s = 2 * lambda -> s <> 0 /\ s <> 1 /\ s <> top).
  { intros s E; repeat split; intros ->; rewrite ?phi_0, ?phi_1, ?phi_top in E; lra. }
  exists s1, s2; pose proof H1 as [? E1]; pose proof H2 as [? E2].
  pose proof (interior s1 E1); pose proof (interior s2 E2).
  split; [lra | split; [lra |]]; intros s Hs; split; [| now intros [-> | ->]].
  intros E; destruct (Rle_dec s 1); [left; apply s_minus_unique | right; apply s_plus_unique];
    try tauto; split; lra.
Qed.
End Phi.

Theorem phi_shape_holds : phi_shape.
Proof.
  intros p q Hp Hq; split; [| split; [| split]].
  - now apply phi_peak.
  - now apply phi_valley.
  - intros C s; now apply phi_flat.
  - intros lambda; now apply two_fixed_points.
Qed.
