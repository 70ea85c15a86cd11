(* Theorem 8: the greedy draw certificate. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia.
From Ineko Require Import Rules Power.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralGreedy.
Open Scope R_scope.

(* The mean value theorem for c t^d + k t^e: all the calculus that is needed. *)
Lemma mean_value_2 c d k e x y : 0 < x < y -> exists t, x < t < y /\
  c * (y ^^ d - x ^^ d) + k * (y ^^ e - x ^^ e) =
  (c * (d * t ^^ (d - 1)) + k * (e * t ^^ (e - 1))) * (y - x).
Proof.
  intros H; destruct (MVT_cor2 (fun t => c * Rpower t d + k * Rpower t e)
    (fun t => c * (d * Rpower t (d - 1)) + k * (e * Rpower t (e - 1))) x y) as (t & E & Ht); [lra | |].
  - intros t Ht; apply (derivable_pt_lim_plus (fun t => c * Rpower t d) (fun t => k * Rpower t e));
      [apply (derivable_pt_lim_scal (fun t => Rpower t d)) |
       apply (derivable_pt_lim_scal (fun t => Rpower t e))]; apply derivable_pt_lim_power; lra.
  - exists t; split; [assumption |]; rewrite !power_Rpower by lra; lra.
Qed.
Lemma mean_value e x y : 0 < x < y -> exists t, x < t < y /\
  y ^^ e - x ^^ e = e * t ^^ (e - 1) * (y - x).
Proof. intros (t & ? & ?)%(mean_value_2 1 e 0 0); exists t; split; lra. Qed.

Lemma power_le_0 x y e : 0 <= e -> 0 < x <= y -> x ^^ e <= y ^^ e.
Proof. intros; rewrite !power_Rpower by lra; now apply Rle_Rpower_l. Qed.

Lemma close_powers K x y e : 0 < x -> 0 < y -> x <= K * y -> y <= K * x ->
  x ^^ e <= K ^^ Rabs e * y ^^ e.
Proof.
  intros Hx Hy H1 H2; assert (HK : 0 < K) by nra; unfold Rabs; destruct Rcase_abs.
  - pose proof (power_antitone y (K * x) e ltac:(lra) ltac:(lra)) as H.
    rewrite power_mult in H by lra; pose proof (power_pos K (- e) HK).
    assert (inverse : K ^^ (- e) * K ^^ e = 1).
    { rewrite !power_Rpower, <- Rpower_plus, Rplus_opp_l by lra; now apply Rpower_O. }
    rewrite <- (Rmult_1_l (x ^^ e)), <- inverse; nra.
  - rewrite <- power_mult by lra; apply power_le_0; lra.
Qed.

Lemma power_gain g n P c e : whose g (S (S n)) = P -> (1 <= n)%nat ->
  (forall n, cap g P n = c * INR n ^^ e) ->
  exists t, INR n < t < INR n + 2 /\ gain g (S (S n)) = 2 * c * e * t ^^ (e - 1).
Proof.
  intros W Hn C; destruct (mean_value e (INR n) (INR n + 2)) as (t & Ht & E).
  { apply le_INR in Hn; simpl in Hn; lra. }
  exists t; split; [assumption |]; unfold gain; rewrite W, !C.
  destruct (Nat.leb_spec (S (S n)) 2); [lia |]; replace (S (S n) - 2)%nat with n by lia.
  rewrite !S_INR; replace (INR n + 1 + 1) with (INR n + 2) by ring; nra.
Qed.

(* One round, with u = y^(1/r) and Bazza's gains b1 and b3. *)
Lemma trap_round r r' h k W b1 b3 X u : 0 < r -> r * r' = 1 -> h = (1 / 2) ^^ r ->
  0 < b1 -> 0 < b3 -> 0 < X -> 0 < W ->
  b1 ^^ r <= W * X -> b3 ^^ r <= W * X -> X <= W * b1 ^^ r -> X <= W * b3 ^^ r -> 0 <= u ->
  let y := k * X - (b1 - u) ^^ r in
  (W <= k -> k * W <= 2 * h -> u <= 1 / 2 * b1 -> 0 <= y /\ y ^^ r' <= 1 / 2 * b3) /\
  (2 * h * W <= k -> k * W <= 1 -> 1 / 2 * b1 <= u -> 0 <= y /\ 1 / 2 * b3 <= y ^^ r' <= b3).
Proof.
  intros Hr E Hh B1 B3 HX HW C1 C2 C3 C4 Hu y; assert (Hr' : 0 < r') by nra.
  assert (h0 : 0 < h) by (subst h; apply power_pos; lra).
  assert (half : forall b, 0 < b -> (1 / 2 * b) ^^ r = h * b ^^ r)
    by (intros; subst h; apply power_mult; lra).
  pose proof (power_pos b1 r B1); pose proof (power_pos b3 r B3).
  pose proof (power_nonneg (b1 - u) r); split; intros K1 K2 U.
  - pose proof (power_le (b1 - u) b1 r Hr ltac:(lra)).
    pose proof (power_le (1 / 2 * b1) (b1 - u) r Hr ltac:(lra)) as low; rewrite half in low by lra.
    split; [unfold y; nra |]; rewrite <- (power_cancel (1 / 2 * b3) r r'), half by lra.
    apply power_le; [assumption |].
    assert (k * X <= k * W * b1 ^^ r /\ k * X <= k * W * b3 ^^ r) by (split; nra); unfold y; nra.
  - pose proof (power_le (b1 - u) (1 / 2 * b1) r Hr ltac:(lra)) as up; rewrite half in up by lra.
    assert (0 < k) by nra.
    assert (h * b1 ^^ r <= h * W * X /\ h * b3 ^^ r <= h * W * X) by (split; nra).
    assert (h * b3 ^^ r <= y) by (unfold y; nra).
    assert (k * X <= k * W * b3 ^^ r) by nra; split; [nra | split].
    + rewrite <- (power_cancel (1 / 2 * b3) r r'), half by lra; now apply power_le.
    + rewrite <- (power_cancel b3 r r') by lra; apply power_le; [| unfold y]; nra.
Qed.

Theorem theorem_8_holds : theorem_8.
Proof.
  intros p q lambda alpha beta F n W (Hp & Hq & Ha & Hb & line) g L kappa w z Hn Wn rooms HW cert a b Ga Gb.
  apply (greedy_rooms_holds g a b); auto; [now intros [|] |].
  set (r := p / q) in *; assert (Hr : 0 < r) by now apply ratio_pos.
  assert (Er : (beta - 1) * r = alpha - 1).
  { replace (alpha - 1) with ((alpha - 1) / p * p) by (field; lra); rewrite line; unfold r; field; lra. }
  assert (HL : 0 < L) by apply threshold_pos; set (h := (1 / 2) ^^ r).
  assert (Eh : 2 * h * L = 1).
  { rewrite <- (power_1_l r); replace 1 with (1 / 2 * 2) by lra.
    rewrite power_mult by lra; unfold r; rewrite twice_threshold; unfold h, L, r; ring. }
  assert (n2 : 2 <= INR n) by now apply (le_INR 2).
  assert (W0 : 0 < W) by (eapply Rlt_le_trans; [apply power_pos, ratio_pos | exact HW]; lra).
  set (k := kappa / L); assert (Ek : kappa = k * L) by (unfold k; field; lra).
  set (X t := (2 * beta) ^^ r * t ^^ (alpha - 1)).
  assert (his : forall m, (2 <= m)%nat -> whose g m = Alice ->
    exists t, INR m - 1 < t < INR m + 1 /\ 0 < gain g (S m) /\ gain g (S m) ^^ r = X t).
  { intros [| m] Hm Wm; [lia |]; pose proof (pos_INR m).
    destruct (power_gain g m Bazza 1 beta) as (t & Ht & ->); [now rewrite whose_S, Wm | lia | easy |].
    exists t; rewrite S_INR, Rmult_1_r; pose proof (power_pos t (beta - 1) ltac:(lra)).
    repeat split; try nra; now rewrite power_mult, power_power, Er by lra. }
  set (u m := room g m ^^ (q / p)).
  set (I m := (W <= k /\ k * W <= 2 * h /\ u m <= 1 / 2 * gain g (S m)) \/
              (2 * h * W <= k /\ k * W <= 1 /\ 1 / 2 * gain g (S m) <= u m <= gain g (S m))).
  assert (round : forall m, (n <= m)%nat -> whose g m = Alice -> I m ->
    0 <= room g (S m) /\ 0 <= room g (S (S m)) /\ I (S (S m))).
  { intros m Hm Wm Im; assert (Wm2 : whose g (S (S m)) = Alice) by now rewrite whose_SS.
    destruct (his m ltac:(lia) Wm) as (t1 & T1 & B1 & E1).
    destruct (his (S (S m)) ltac:(lia) Wm2) as (t3 & T3 & B3 & E3); rewrite !S_INR in T3.
    destruct (power_gain g m Alice lambda alpha Wm2) as (t2 & T2 & E2); [lia | easy |].
    apply le_INR in Hm.
    assert (close : forall s t, INR m - 1 < s < INR m + 3 -> INR m - 1 < t < INR m + 3 -> X s <= W * X t).
    { clear - Hm n2 HW; intros s t Hs Ht; set (K := (INR n + 3) / (INR n - 1)) in *.
      assert (K * (INR n - 1) = INR n + 3) by (unfold K; field; lra); assert (1 <= K) by nra.
      pose proof (close_powers K s t (alpha - 1) ltac:(lra) ltac:(lra) ltac:(nra) ltac:(nra)) as C.
      fold w in C; pose proof (power_nonneg t (alpha - 1)); pose proof (power_nonneg (2 * beta) r).
      assert (s ^^ (alpha - 1) <= W * t ^^ (alpha - 1)) by nra; unfold X; nra. }
    assert (R1 : room g (S m) = gain g (S m) - u m) by now rewrite room_S, whose_S, Wm.
    assert (R2 : room g (S (S m)) = k * X t2 - (gain g (S m) - u m) ^^ r).
    { rewrite room_S, Wm2, whose_S, Wm, R1, E2; f_equal; unfold X, k, kappa.
      rewrite power_mult by lra; unfold r; rewrite twice_threshold; fold L.
      pose proof (power_pos beta (p / q) Hb); field; lra. }
    destruct (trap_round r (q / p) h k W (gain g (S m)) (gain g (S (S (S m)))) (X t2) (u m)) as [low high];
      auto; rewrite ?E1, ?E3; try (apply close; lra);
      [unfold r; field; lra | apply Rmult_lt_0_compat; apply power_pos; lra | apply power_nonneg |].
    rewrite <- R2 in low, high; fold (u (S (S m))) in low, high; unfold I in *.
    split; [lra |]; tauto. }
  assert (In : I n).
  { destruct (his n Hn Wn) as (_ & _ & B & _).
    assert (E : u n = z * gain g (S n)) by (unfold z, u; rewrite Nat.add_1_r; field; lra).
    unfold I; rewrite E; rewrite Ek in cert; clearbody k h L z; clear - cert B HL Eh W0.
    destruct cert as [(? & ? & ?) | (? & ? & ?)]; [left | right]; repeat split; nra. }
  assert (all : forall j, exists m, (n + j <= m)%nat /\ whose g m = Alice /\ I m /\
    forall i, (i <= m)%nat -> 0 <= room g i).
  { induction j as [| j (m & Hm & Wm & Im & R)]; [exists n; repeat split; auto; lia |].
    destruct (round m ltac:(lia) Wm Im) as (? & ? & ?); exists (S (S m)); rewrite whose_SS.
    repeat split; auto; [lia |]; intros i Hi.
    assert (i <= m \/ i = S m \/ i = S (S m))%nat as [| [-> | ->]] by lia; auto. }
  intros j; destruct (all j) as (m & ? & _ & _ & R); apply R; lia.
Qed.
