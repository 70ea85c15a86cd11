(* The power x ^^ e of Rules.v: its algebra, order, tangent lines and continuity.

   It is 0 for every x <= 0, so for e > 0 it is monotone and continuous on the
   whole line, and many lemmas need no sign condition on x. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra.
From Ineko Require Import Rules.
Open Scope R_scope.

(** * Algebra *)

Lemma power_Rpower x e : 0 < x -> x ^^ e = Rpower x e.
Proof. intros; unfold power; destruct Rlt_dec; lra. Qed.

Lemma power_nonpos x e : x <= 0 -> x ^^ e = 0.
Proof. intros; unfold power; destruct Rlt_dec; lra. Qed.

Lemma power_0_l e : 0 ^^ e = 0.
Proof. apply power_nonpos; lra. Qed.

Lemma power_pos x e : 0 < x -> 0 < x ^^ e.
Proof. intros; rewrite power_Rpower by assumption; apply exp_pos. Qed.

Lemma power_nonneg x e : 0 <= x ^^ e.
Proof.
  destruct (Rlt_le_dec 0 x); [left; now apply power_pos | rewrite power_nonpos; lra].
Qed.

Lemma power_1_l e : 1 ^^ e = 1.
Proof. rewrite power_Rpower by lra; unfold Rpower; rewrite ln_1, Rmult_0_r; apply exp_0. Qed.

Lemma power_1_r x : 0 <= x -> x ^^ 1 = x.
Proof.
  intros [H | <-]; [rewrite power_Rpower, Rpower_1; auto | apply power_0_l].
Qed.

Lemma power_power x d e : (x ^^ d) ^^ e = x ^^ (d * e).
Proof.
  destruct (Rlt_le_dec 0 x) as [H | H].
  - rewrite (power_Rpower (x ^^ d)), !power_Rpower by auto using power_pos.
    apply Rpower_mult.
  - now rewrite !(power_nonpos x), power_0_l.
Qed.

Lemma power_cancel x d e : 0 <= x -> d * e = 1 -> (x ^^ d) ^^ e = x.
Proof. intros Hx H; rewrite power_power, H; now apply power_1_r. Qed.

Lemma power_of_root x e : 0 < e -> 0 <= x -> (x ^^ (1 / e)) ^^ e = x.
Proof. intros; apply power_cancel; [assumption | field; lra]. Qed.

Lemma root_of_power x e : 0 < e -> 0 <= x -> (x ^^ e) ^^ (1 / e) = x.
Proof. intros; apply power_cancel; [assumption | field; lra]. Qed.

Lemma power_ratio x d e : 0 < d -> (x ^^ d) ^^ (e / d) = x ^^ e.
Proof. intros; rewrite power_power; f_equal; field; lra. Qed.

Lemma power_mult x y e : 0 <= x -> 0 <= y -> (x * y) ^^ e = x ^^ e * y ^^ e.
Proof.
  intros [Hx | <-] [Hy | <-]; rewrite ?Rmult_0_l, ?Rmult_0_r, ?power_0_l; try lra.
  rewrite !power_Rpower by nra; now rewrite Rpower_mult_distr.
Qed.

Lemma power_pred x e : 0 < x -> x ^^ e = x * x ^^ (e - 1).
Proof.
  intros; rewrite !power_Rpower by assumption.
  replace e with (1 + (e - 1)) at 1 by ring; now rewrite Rpower_plus, Rpower_1.
Qed.

(** * Order *)

Lemma power_lt x y e : 0 < e -> 0 <= x -> x < y -> x ^^ e < y ^^ e.
Proof.
  intros He [Hx | <-] H.
  - rewrite !power_Rpower by lra; apply Rlt_Rpower_l; lra.
  - rewrite power_0_l; now apply power_pos.
Qed.

Lemma power_le x y e : 0 < e -> x <= y -> x ^^ e <= y ^^ e.
Proof.
  intros He [H | ->]; [| lra].
  destruct (Rlt_le_dec 0 x).
  - left; apply power_lt; lra.
  - rewrite (power_nonpos x) by assumption; apply power_nonneg.
Qed.

Lemma power_lt_inv x y e : 0 < e -> x ^^ e < y ^^ e -> x < y.
Proof.
  intros He H; apply Rnot_le_lt; intros C; apply (power_le _ _ e He) in C; lra.
Qed.

Lemma power_le_inv x y e : 0 < e -> 0 <= y -> x ^^ e <= y ^^ e -> x <= y.
Proof.
  intros He Hy H; apply Rnot_lt_le; intros C; apply (power_lt _ _ e He Hy) in C; lra.
Qed.

Lemma power_antitone x y e : e <= 0 -> 0 < x <= y -> y ^^ e <= x ^^ e.
Proof.
  intros He H; rewrite !power_Rpower by lra.
  replace e with (- - e) by ring; rewrite !(Rpower_Ropp _ (- e)).
  apply Rinv_le_contravar; [apply exp_pos | apply Rle_Rpower_l; lra].
Qed.

Lemma ratio_pos d e : 0 < d -> 0 < e -> 0 < d / e.
Proof. apply Rdiv_lt_0_compat. Qed.

Lemma ratio_le_1 d e : 0 < d -> d <= e -> 0 < d / e <= 1.
Proof. intros; assert (d / e * e = d) by (field; lra); split; nra. Qed.

Lemma ratio_lt_1 d e : 0 < d -> d < e -> 0 < d / e < 1.
Proof. intros; assert (d / e * e = d) by (field; lra); split; nra. Qed.

Lemma ratio_gt_1 d e : 0 < e -> e < d -> 1 < d / e.
Proof. intros; assert (d / e * e = d) by (field; lra); nra. Qed.

(** * Tangent lines *)

(* With x = exp t, compare both x and 1 with the tangent of exp at r t. *)
Lemma bernoulli_concave x r : 0 < r < 1 -> 0 <= x -> x <> 1 -> x ^^ r < 1 + r * (x - 1).
Proof.
  intros Hr [Hx | <-] H1; [| rewrite power_0_l; lra].
  rewrite power_Rpower by assumption; unfold Rpower.
  assert (Ht : ln x <> 0) by now apply ln_neq_0.
  rewrite <- (exp_ln x Hx) at 2; set (t := ln x) in *.
  assert (tangent : forall u, u <> r * t -> exp (r * t) * (1 + (u - r * t)) < exp u).
  { intros u Hu; replace u with (r * t + (u - r * t)) at 2 by ring; rewrite exp_plus.
    apply Rmult_lt_compat_l; [apply exp_pos | apply exp_ineq1; lra]. }
  assert (A := tangent t ltac:(nra)); assert (B := tangent 0 ltac:(nra)).
  rewrite exp_0 in B; nra.
Qed.

(* The concave case for x ^^ r and 1 / r. *)
Lemma bernoulli_convex x r : 1 < r -> 0 <= x -> x <> 1 -> 1 + r * (x - 1) < x ^^ r.
Proof.
  intros Hr Hx H1; assert (E := root_of_power x r ltac:(lra) Hx).
  assert (B : x < 1 + 1 / r * (x ^^ r - 1)).
  { rewrite <- E at 1; apply bernoulli_concave.
    - apply ratio_lt_1; lra.
    - apply power_nonneg.
    - intros C; rewrite C, power_1_l in E; lra. }
  replace (x ^^ r) with (1 + r * (1 / r * (x ^^ r - 1))) by (field; lra); nra.
Qed.

(* The tangent of u ^^ r at m, evaluated at u. *)
Definition tangent (r m u : R) := m ^^ r + r * m ^^ (r - 1) * (u - m).

Lemma tangent_gap r m u : 0 < m -> 0 <= u -> u <> m -> exists x, 0 <= x /\ x <> 1 /\
  u ^^ r - tangent r m u = m ^^ r * (x ^^ r - (1 + r * (x - 1))).
Proof.
  intros Hm Hu Hne; exists (u / m); assert (E : u = m * (u / m)) by (field; lra).
  split; [nra | split; [nra |]].
  rewrite E at 1; rewrite power_mult by nra.
  unfold tangent; rewrite (power_pred m r Hm); field; lra.
Qed.

Lemma below_tangent_strict r m u :
  0 < r < 1 -> 0 < m -> 0 <= u -> u <> m -> u ^^ r < tangent r m u.
Proof.
  intros Hr Hm Hu Hne; destruct (tangent_gap r m u Hm Hu Hne) as (x & Hx & H1 & E).
  pose proof (bernoulli_concave x r Hr Hx H1); pose proof (power_pos m r Hm); nra.
Qed.

Lemma above_tangent_strict r m u :
  1 < r -> 0 < m -> 0 <= u -> u <> m -> tangent r m u < u ^^ r.
Proof.
  intros Hr Hm Hu Hne; destruct (tangent_gap r m u Hm Hu Hne) as (x & Hx & H1 & E).
  pose proof (bernoulli_convex x r Hr Hx H1); pose proof (power_pos m r Hm); nra.
Qed.

Lemma below_tangent r m u : 0 < r <= 1 -> 0 < m -> 0 <= u -> u ^^ r <= tangent r m u.
Proof.
  intros [H0 [H1 | ->]] Hm Hu.
  - destruct (Req_dec u m) as [-> | Hne]; [unfold tangent; lra |].
    left; now apply below_tangent_strict.
  - pose proof (power_pred m 1 Hm) as E; unfold tangent; rewrite !power_1_r in * by lra.
    replace (m ^^ (1 - 1)) with 1 by nra; lra.
Qed.

(* u ^^ r = u * u ^^ (r - 1), and the second factor falls as u grows. *)
Lemma power_subadditive r u v :
  0 < r <= 1 -> 0 <= u -> 0 <= v -> (u + v) ^^ r <= u ^^ r + v ^^ r.
Proof.
  intros Hr [Hu | <-] [Hv | <-]; rewrite ?Rplus_0_l, ?Rplus_0_r, ?power_0_l; try lra.
  rewrite !(power_pred _ r) by lra.
  pose proof (power_antitone u (u + v) (r - 1) ltac:(lra) ltac:(lra)).
  pose proof (power_antitone v (u + v) (r - 1) ltac:(lra) ltac:(lra)); nra.
Qed.

(** * Continuity *)

(* The roots of the value plus and minus eps / 2 bound a neighbourhood that works. *)
Lemma power_continuous e : 0 < e -> continuity (fun x => x ^^ e).
Proof.
  intros He x eps Heps; simpl; unfold R_dist; pose proof (power_nonneg x e).
  assert (upper : exists hi, x < hi /\ hi ^^ e = x ^^ e + eps / 2).
  { exists ((x ^^ e + eps / 2) ^^ (1 / e)).
    split; [apply (power_lt_inv _ _ e He) |]; rewrite power_of_root; lra. }
  assert (lower : exists lo, lo < x /\ x ^^ e - eps / 2 <= lo ^^ e).
  { destruct (Rlt_le_dec (x ^^ e) (eps / 2)).
    - exists (x - 1); pose proof (power_nonneg (x - 1) e); lra.
    - exists ((x ^^ e - eps / 2) ^^ (1 / e)).
      split; [apply (power_lt_inv _ _ e He) |]; rewrite power_of_root; lra. }
  destruct upper as (hi & ? & ?), lower as (lo & ? & ?).
  exists (Rmin (hi - x) (x - lo)); split; [apply Rmin_pos; lra |].
  intros y [_ Hy]; apply Rabs_def2 in Hy.
  pose proof (Rmin_l (hi - x) (x - lo)); pose proof (Rmin_r (hi - x) (x - lo)).
  pose proof (power_le y hi e He ltac:(lra)); pose proof (power_le lo y e He ltac:(lra)).
  apply Rabs_def1; lra.
Qed.

Lemma continuity_power f e : 0 < e -> continuity f -> continuity (fun x => f x ^^ e).
Proof. intros He Hf; exact (continuity_comp f _ Hf (power_continuous e He)). Qed.

Lemma continuity_const_minus c f : continuity f -> continuity (fun x => c - f x).
Proof.
  intros Hf; apply (continuity_minus (fun _ => c) f); [now apply continuity_const | exact Hf].
Qed.

(** * The threshold *)

Lemma threshold_pos p q : 0 < threshold p q.
Proof. apply power_pos; lra. Qed.

Lemma twice_threshold p q : 2 ^^ (p / q) = 2 * threshold p q.
Proof. apply power_pred; lra. Qed.

Lemma twice_threshold_root p q : 0 < p -> 0 < q -> (2 * threshold p q) ^^ (q / p) = 2.
Proof. intros; rewrite <- twice_threshold; apply power_cancel; [lra | field; lra]. Qed.
