(* Theorem 5: optimal play on the balanced line.  No integrals: I is the primitive. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia.
From Ineko Require Import Rules Power.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralOptimal GeneralTrap.
Open Scope R_scope.

Lemma power_0_r x : 0 < x -> x ^^ 0 = 1.
Proof. intros; rewrite power_Rpower by lra; now apply Rpower_O. Qed.
Lemma power_succ x e : 0 < x -> x ^^ (e + 1) = x * x ^^ e.
Proof. intros; rewrite power_pred by lra; do 2 f_equal; ring. Qed.
Lemma power_square x : 0 < x -> x ^^ 2 = x * x.
Proof. intros; replace 2 with (1 + 1) by ring; rewrite power_succ, power_1_r; lra. Qed.

Lemma above_tangent r m u : 1 <= r -> 0 < m -> 0 < u -> tangent r m u <= u ^^ r.
Proof.
  intros [Hr | <-] Hm Hu.
  - destruct (Req_dec u m) as [-> |]; [unfold tangent; lra | left; apply above_tangent_strict; lra].
  - unfold tangent; replace (1 - 1) with 0 by ring; rewrite !power_1_r, power_0_r; lra.
Qed.
Lemma below_tangent_0 r m u : 0 <= r <= 1 -> 0 < m -> 0 < u -> u ^^ r <= tangent r m u.
Proof.
  intros [[Hr | <-] ?] Hm Hu; [apply below_tangent; lra | unfold tangent; rewrite !power_0_r; lra].
Qed.

(* The integral of t^e over [x, x + 2], less that of a line, is twice a value. *)
Lemma against_line e s x : 0 <= e -> 0 < x -> exists t, x < t < x + 2 /\
  (x + 2) ^^ (e + 1) - x ^^ (e + 1) = 2 * (e + 1) * (t ^^ e - s * (t - (x + 1))).
Proof.
  intros He Hx; destruct (mean_value_2 1 (e + 1) (- (e + 1) * s / 2) 2 x (x + 2)) as (t & Ht & E); [lra |].
  exists t; split; [assumption |]; replace (e + 1 - 1) with e in E by ring.
  replace (2 - 1) with 1 in E by ring; rewrite !power_square, power_1_r in E by lra; lra.
Qed.
Lemma midpoint e x : 1 <= e -> 0 < x ->
  2 * (e + 1) * (x + 1) ^^ e <= (x + 2) ^^ (e + 1) - x ^^ (e + 1).
Proof.
  intros He Hx; destruct (against_line e (e * (x + 1) ^^ (e - 1)) x) as (t & Ht & ->); try lra.
  pose proof (above_tangent e (x + 1) t He ltac:(lra) ltac:(lra)); unfold tangent in *.
  apply Rmult_le_compat_l; lra.
Qed.
Lemma trapezoid e x : 0 <= e <= 1 -> 0 < x ->
  (e + 1) * (x ^^ e + (x + 2) ^^ e) <= (x + 2) ^^ (e + 1) - x ^^ (e + 1).
Proof.
  intros He Hx; destruct (against_line e (((x + 2) ^^ e - x ^^ e) / 2) x) as (t & Ht & ->); try lra.
  pose proof (below_tangent_0 e t x He ltac:(lra) Hx) as A.
  pose proof (below_tangent_0 e t (x + 2) He ltac:(lra) ltac:(lra)) as B; unfold tangent in *.
  apply (Rmult_le_compat_l (x + 2 - t)) in A; [| lra]; apply (Rmult_le_compat_l (t - x)) in B; [| lra].
  rewrite (Rmult_comm 2), Rmult_assoc; apply Rmult_le_compat_l; lra.
Qed.

Lemma ln_above x : 0 < x -> 1 - / x <= ln x.
Proof.
  intros H; pose proof (exp_ineq1_le (- ln x)) as E; rewrite exp_Ropp, exp_ln in E; lra.
Qed.
Lemma ln_twice b : 1 <= b <= 5 -> (b - 1) / 2 <= ln (2 * b).
Proof.
  intros H; destruct (Rle_dec b 2).
  - rewrite ln_mult by lra; pose proof ln_lt_2; pose proof (ln_above b ltac:(lra)).
    assert (b * / b = 1) by (field; lra); nra.
  - assert (1 <= ln 3).
    { rewrite <- (ln_exp 1) at 1; destruct exp_le_3 as [| ->]; [left; apply ln_increasing |]; auto using exp_pos; lra. }
    replace (2 * b) with (3 * 3 * (2 * b / 9)) by field; rewrite 2 ln_mult by lra.
    pose proof (ln_above (2 * b / 9) ltac:(lra)).
    assert (b * / (2 * b / 9) = 9 / 2) by (field; lra); set (i := / (2 * b / 9)) in *.
    assert (i <= 3 - (b - 1) / 2) by (apply (Rmult_le_reg_l b); nra); lra.
Qed.

Section Line.
Variables (g : game) (he : player).
Notation she := (other he).
Notation r := (rho g he).
Notation total := (total g he).
Hypothesis roles : spreader g he.

Lemma his_turns (A : nat -> Prop) : (whose g 1 = he -> A 1%nat) -> (whose g 2 = he -> A 2%nat) ->
  (forall n, turn_of g he n -> 1 <= INR n -> A n -> A (S (S n))) -> forall n, turn_of g he n -> A n.
Proof.
  intros A1 A2 next n; induction n as [[| [| [| n]]] IH] using lt_wf_ind; intros [? W]; auto; [lia |].
  rewrite whose_SS in W; assert (turn_of g he (S n)) by (split; [lia | easy]).
  apply next; auto; apply (le_INR 1); lia.
Qed.
Lemma total_1 v : whose g 1 = he -> total v 1 = v 1%nat.
Proof. intros; rewrite total_his by easy; simpl; ring. Qed.
Lemma total_2 v : whose g 2 = he -> total v 2 = v 2%nat.
Proof. intros; rewrite total_step by (split; auto); simpl; ring. Qed.
Lemma total_SS v n : turn_of g he n -> total v (S (S n)) = total v n + v (S (S n)).
Proof. intros [_ W]; rewrite total_his, total_hers; rewrite ?whose_SS, ?whose_S, ?W; auto. Qed.
Lemma INR_SS n : INR (S (S n)) = INR n + 2.
Proof. rewrite !S_INR; ring. Qed.

Lemma total_gain n : turn_of g he n -> total (gain g) n = cap g he n.
Proof.
  revert n; apply his_turns.
  - intros W; rewrite total_1 by easy; unfold gain; rewrite W; simpl; ring.
  - intros W; rewrite total_2 by easy; unfold gain; rewrite W; simpl; ring.
  - intros n T _ IH; rewrite total_SS, IH by easy; unfold gain; destruct T as [? W].
    rewrite whose_SS, W; destruct n; [lia |]; simpl; ring.
Qed.

Lemma late_turn P a u v : 0 < a -> 0 < u < v ->
  exists n, turn_of g P n /\ u * (INR n + 2) ^^ a < v * INR n ^^ a.
Proof.
  intros Ha H; set (t := (v / u) ^^ (1 / a)); pose proof (ratio_gt_1 v u ltac:(lra) ltac:(lra)).
  assert (E : t ^^ a = v / u) by (apply power_of_root; lra).
  assert (1 < t) by (apply (power_lt_inv _ _ a Ha); rewrite power_1_l; lra).
  destruct (archimed_cor1 ((t - 1) / 2)) as (m & small & m0%lt_0_INR); [lra |].
  assert (Hm : 2 < INR m * (t - 1)) by (pose proof (Rinv_r (INR m) ltac:(lra)); nra); clear small.
  assert (exists n, turn_of g P n /\ (m <= n)%nat) as (n & T & Hn%le_INR).
  { destruct (either (whose g (S m)) P) as [W | W]; [exists (S m) | exists (S (S m))];
      repeat split; auto with arith; now rewrite whose_S, W, other_other. }
  exists n; split; [assumption |]; pose proof (pos_INR n).
  pose proof (power_lt (INR n + 2) (t * INR n) a Ha ltac:(lra) ltac:(nra)) as C.
  rewrite power_mult, E in C by lra; replace v with (u * (v / u)) by (field; lra); nra.
Qed.

Definition decided c nu :=
  (nu = c -> never_loses g he /\ never_loses g she) /\ (c < nu -> wins g she) /\ (nu < c -> wins g he).

(* Greedy is the best spread, and its worth lies between c n^a and c (n + 1)^a. *)
Lemma corridor c nu a : 0 < a -> 0 < c -> 0 < nu -> (forall n, cap g she n = nu * INR n ^^ a) ->
  (forall n, turn_of g he n -> let G := worth g he (gain g) n in
     0 <= gain g n /\ spreads_at_most g he n G /\ c * INR n ^^ a <= G <= c * (INR n + 1) ^^ a) ->
  decided c nu.
Proof.
  intros Ha Hc Hnu C H; set (G := worth g he (gain g)) in *.
  assert (hers : c <= nu -> forall n, turn_of g she n ->
    spreads_at_most g he (n - 1) (G (n - 1)%nat) /\ G (n - 1)%nat <= cap g she n).
  { intros Hle [| n] [? W]; [lia |]; replace (S n - 1)%nat with n by lia.
    rewrite C, S_INR; pose proof (power_nonneg (INR n + 1) a); destruct n as [| n].
    - split; [intros v _; cbn; lra | change (G 0%nat) with 0; nra].
    - destruct (H (S n)) as (_ & ? & _ & ?); [| split; [assumption | nra]].
      split; [lia | now rewrite whose_pred, W, other_other]. }
  assert (his : nu <= c -> forall n, turn_of g he n -> 0 <= gain g n /\ total (gain g) n <= cap g he n /\
    ((2 <= n)%nat -> cap g she (n - 1) <= G n)).
  { intros Hle n T; destruct (H n T) as (? & _ & ? & _); rewrite total_gain, C by easy.
    repeat split; try lra; intros _; pose proof (power_nonneg (INR (n - 1)) a).
    pose proof (power_le _ _ a Ha (le_INR (n - 1) n ltac:(lia))); nra. }
  destruct (lemma_A_holds g he G roles) as [A A'], (lemma_B_holds g he (gain g) roles) as [B B'].
  split; [| split]; intros Hn.
  - split; [apply B', his | apply A', hers]; lra.
  - destruct (late_turn she a c nu) as (n & T & late); try lra.
    apply (proj1 (verdicts_agree_holds g she) (S n)).
    destruct (H (S n)) as (_ & ? & _ & up); [split; [lia | now rewrite whose_S, (proj2 T), other_other] |].
    apply A; [intros; apply hers; auto; lra | ..]; replace (S n - 1)%nat with n by lia; auto.
    rewrite C; rewrite S_INR in up; replace (INR n + 1 + 1) with (INR n + 2) in up by ring; lra.
  - destruct (late_turn he a nu c) as (n & T & late); try lra.
    apply (proj1 (verdicts_agree_holds g he) (S n)); destruct (H n T) as (_ & _ & low & _).
    apply B; [intros; apply his; auto; lra | split; [lia | now rewrite whose_S, (proj2 T)] |].
    replace (S n - 1)%nat with n by lia; rewrite C, S_INR; fold G.
    pose proof (power_le (INR n + 1) (INR n + 2) a Ha ltac:(lra)); nra.
Qed.

Variables mu b : R.
Hypotheses (Hmu : 0 < mu) (D : forall n, cap g he n = mu * INR n ^^ b).

Lemma gain_1 : whose g 1 = he -> gain g 1 = mu.
Proof. intros W; unfold gain; rewrite W, D; simpl; rewrite power_1_l; ring. Qed.
Lemma gain_2 : whose g 2 = he -> gain g 2 = mu * 2 ^^ b.
Proof. intros W; unfold gain; rewrite W, D; simpl; replace (1 + 1) with 2 by ring; ring. Qed.
Lemma gain_SS n : turn_of g he n -> gain g (S (S n)) = mu * ((INR n + 2) ^^ b - INR n ^^ b).
Proof.
  intros [? W]; unfold gain; rewrite whose_SS, W, !D, INR_SS.
  destruct (Nat.leb_spec (S (S n)) 2); [lia |]; replace (S (S n) - 2)%nat with n by lia; ring.
Qed.
Lemma gain_pos : 0 < b -> forall n, turn_of g he n -> 0 < gain g n.
Proof.
  intros Hb; apply his_turns; intros; rewrite ?gain_1, ?gain_2, ?gain_SS by easy; [easy | |].
  - pose proof (power_pos 2 b); nra.
  - pose proof (power_lt (INR n) (INR n + 2) b Hb ltac:(lra) ltac:(lra)); nra.
Qed.

Lemma equal_exponents nu : r = 1 -> 0 < b -> 0 < nu -> (forall n, cap g she n = nu * INR n ^^ b) ->
  decided mu nu.
Proof.
  intros R Hb Hnu C; apply (corridor mu nu b); auto; intros N T.
  assert (plain : forall v n, spread g he v n -> worth g he v n = total v n).
  { intros v n; unfold worth; induction n as [| n IH]; intros V; [easy |]; cbn [GeneralStatements.total].
    rewrite IH by (intros m ? ?; apply V; auto); destruct same_player; [| easy].
    rewrite R, power_1_r; [easy | apply V; auto; split; [lia | easy]]. }
  cbv zeta; rewrite plain, total_gain; [| easy |].
  - split; [left; now apply gain_pos | split].
    + intros v V; rewrite plain by easy; now apply V.
    + rewrite D; pose proof (power_le (INR N) (INR N + 1) b Hb ltac:(lra)); nra.
  - intros n ? _; rewrite total_gain by easy; split; [left; now apply gain_pos | lra].
Qed.

Hypothesis Hb : 1 <= b.
Let theta := r * (b - 1).
Let K := (2 * b * mu) ^^ r.
Let c := K / (2 * (theta + 1)).
Let G := total (fun n => gain g n ^^ r).

Lemma signs : 0 < r <= 1 /\ 0 <= theta /\ 0 < c /\ K = 2 * (theta + 1) * c.
Proof.
  pose proof (rho_range g he roles); assert (0 <= theta) by (unfold theta; nra).
  repeat split; try lra; [apply ratio_pos; [apply power_pos; nra | lra] | unfold c; field; lra].
Qed.
Lemma slope_worth t : (2 * b * mu * t ^^ (b - 1)) ^^ r = K * t ^^ theta.
Proof. rewrite power_mult, power_power by (apply power_nonneg || nra); unfold theta; do 2 f_equal; ring. Qed.

Lemma gain_between n : turn_of g he n -> 1 <= INR n ->
  2 * b * mu * INR n ^^ (b - 1) <= gain g (S (S n)) <= 2 * b * mu * (INR n + 2) ^^ (b - 1).
Proof.
  intros [? W] ?; destruct (power_gain g n he mu b) as (t & Ht & ->); rewrite ?whose_SS; auto.
  replace (2 * mu * b) with (2 * b * mu) by ring.
  split; (apply Rmult_le_compat_l; [nra | apply power_le_0; lra]).
Qed.
Lemma gain_below : forall n, turn_of g he n -> gain g n <= 2 * b * mu * INR n ^^ (b - 1).
Proof.
  apply his_turns; intros.
  - rewrite gain_1 by easy; simpl; rewrite power_1_l; nra.
  - rewrite gain_2, power_pred by (easy || lra); change (INR 2) with 2.
    pose proof (power_nonneg 2 (b - 1)); assert (0 <= mu * 2 ^^ (b - 1)) by nra; nra.
  - rewrite INR_SS; now apply gain_between.
Qed.
Lemma worth_below n : turn_of g he n -> gain g n ^^ r <= K * INR n ^^ theta.
Proof. intros; rewrite <- slope_worth; apply power_le; [apply signs | now apply gain_below]. Qed.
Lemma two_turns n : turn_of g he n -> turn_of g he (S (S n)).
Proof. intros [? ?]; split; [lia | now rewrite whose_SS]. Qed.

Lemma G_above : forall n, turn_of g he n -> c * INR n ^^ (theta + 1) <= G n.
Proof.
  destruct signs as (Hr & Ht & Hc & EK); pose proof (power_pos mu r Hmu); unfold G; apply his_turns.
  - intros W; rewrite total_1, gain_1 by easy; simpl; rewrite power_1_l.
    pose proof (below_tangent r 1 (2 * b) Hr ltac:(lra) ltac:(lra)) as T.
    unfold tangent in T; rewrite !power_1_l in T; unfold K in EK; rewrite power_mult in EK by lra.
    assert ((2 * b) ^^ r <= 2 * (theta + 1)) by (unfold theta; lra).
    apply (Rmult_le_reg_l (2 * (theta + 1))); nra.
  - intros W; rewrite total_2, gain_2 by easy; change (INR 2) with 2.
    pose proof (below_tangent r 1 b Hr ltac:(lra) ltac:(lra)) as T.
    unfold tangent in T; rewrite !power_1_l in T.
    assert (E : K * 2 ^^ theta = b ^^ r * (mu * 2 ^^ b) ^^ r).
    { pose proof (power_nonneg 2 b); rewrite <- slope_worth, <- power_mult, (power_pred 2 b) by nra; f_equal; ring. }
    assert (b ^^ r <= theta + 1) by (unfold theta; lra); pose proof (power_nonneg (mu * 2 ^^ b) r).
    rewrite power_succ by lra; rewrite EK in E; apply (Rmult_le_reg_l (theta + 1)); nra.
  - intros n T Hn IH; rewrite total_SS, INR_SS by easy.
    pose proof (gain_pos ltac:(lra) _ (two_turns n T)) as Hd; pose proof (gain_SS n T) as Ed.
    set (d := gain g (S (S n))) in *.
    destruct (mean_value_2 c (theta + 1) (- (r * d ^^ (r - 1)) * mu) b (INR n) (INR n + 2)) as (t & ? & E); [lra |].
    replace (theta + 1 - 1) with theta in E by ring.
    pose proof (below_tangent r d (2 * b * mu * t ^^ (b - 1)) Hr Hd) as Tg.
    rewrite slope_worth, EK in Tg; unfold tangent in Tg.
    specialize (Tg ltac:(apply Rmult_le_pos; [nra | apply power_nonneg])).
    apply (f_equal (Rmult (r * d ^^ (r - 1)))) in Ed; lra.
Qed.

Lemma G_below : (whose g 1 = he -> b <= 5 \/ 1 <= theta) ->
  forall n, turn_of g he n -> G n <= c * (INR n + 1) ^^ (theta + 1).
Proof.
  destruct signs as (Hr & Ht & Hc & EK); intros small; unfold G; destruct (Rle_dec 1 theta) as [big | flat].
  - apply his_turns.
    + intros W; rewrite total_1 by easy; pose proof (worth_below 1 ltac:(split; auto)) as B.
      simpl INR in *; rewrite power_1_l in B; rewrite power_succ by lra.
      pose proof (above_tangent theta 1 (1 + 1) big ltac:(lra) ltac:(lra)) as T.
      unfold tangent in T; rewrite !power_1_l in T; nra.
    + intros W; rewrite total_2 by easy; pose proof (worth_below 2 ltac:(split; auto)) as B.
      pose proof (midpoint theta 1 big ltac:(lra)) as M; rewrite power_1_l in M; simpl INR in *.
      replace (1 + 1 + 1) with (1 + 2) by ring; rewrite EK in B; nra.
    + intros n T Hn IH; rewrite total_SS by easy; pose proof (worth_below _ (two_turns n T)) as B.
      pose proof (midpoint theta (INR n + 1) big ltac:(lra)) as M; rewrite !S_INR in *.
      replace (INR n + 1 + 1 + 1) with (INR n + 1 + 2) by ring; rewrite EK in B; nra.
  - assert (I : forall n, turn_of g he n -> total (fun n => gain g n ^^ r) n <=
      c * (INR n ^^ (theta + 1) + (theta + 1) * INR n ^^ theta)).
    { apply his_turns.
      + intros W; rewrite total_1, gain_1 by easy; simpl INR; rewrite !power_1_l.
        destruct (small W) as [b5 |]; [| lra]; pose proof (ln_twice b ltac:(lra)).
        assert (1 + theta / 2 <= (2 * b) ^^ r).
        { rewrite power_Rpower by lra; pose proof (exp_ineq1_le (r * ln (2 * b))); unfold Rpower, theta; nra. }
        unfold K in EK; rewrite power_mult in EK by lra; pose proof (power_pos mu r Hmu).
        assert (2 * (theta + 1) <= (2 * b) ^^ r * (theta + 2)) by nra.
        apply (f_equal (Rmult (theta + 2))) in EK; apply (Rmult_le_reg_l (2 * (theta + 1))); nra.
      + intros W; rewrite total_2 by easy; pose proof (worth_below 2 ltac:(split; auto)) as B.
        change (INR 2) with 2 in *; rewrite power_succ by lra; pose proof (power_pos 2 theta ltac:(lra)).
        assert (0 < c * 2 ^^ theta) by nra; rewrite EK in B; nra.
      + intros n T Hn IH; rewrite total_SS by easy; pose proof (worth_below _ (two_turns n T)) as B.
        pose proof (trapezoid theta (INR n) ltac:(lra) ltac:(lra)) as M; rewrite INR_SS in *.
        rewrite EK in B; nra. }
    intros n T; specialize (I n T); destruct T as [Hn%le_INR _]; simpl in Hn.
    pose proof (above_tangent (theta + 1) (INR n) (INR n + 1) ltac:(lra) ltac:(lra) ltac:(lra)) as T.
    unfold tangent in T; replace (theta + 1 - 1) with theta in T by ring; nra.
Qed.

Lemma convex_budget nu a : a - 1 = r * (b - 1) -> (first g = he -> b <= 5 \/ 2 <= a) -> 0 < nu ->
  (forall n, cap g she n = nu * INR n ^^ a) -> decided ((2 * b * mu) ^^ r / (2 * a)) nu.
Proof.
  intros Ea small Hnu C; destruct signs as (Hr & Ht & Hc & _).
  assert (a = theta + 1) by (unfold theta; lra); subst a.
  apply (corridor c nu (theta + 1)); auto; [lra |]; intros N T; repeat split.
  - left; apply gain_pos; auto; lra.
  - apply tangent_bound_holds; auto; [intros; left; apply gain_pos; auto; lra | | rewrite total_gain; auto; lra].
    intros n Tn _; right; rewrite total_gain, Nat.add_comm by easy; split; [| lra].
    eapply Rle_trans; [now apply gain_below | apply gain_between; auto; apply (le_INR 1), Tn].
  - now apply G_above.
  - apply G_below; auto; intros ?%small; lra.
Qed.
End Line.

Theorem theorem_5_holds : theorem_5.
Proof.
  intros p q alpha beta F (Hp & Hq & Ha & Hb & line) steep small small' critical g.
  assert (Hr := ratio_pos p q Hp Hq); assert (Hr' := ratio_pos q p Hq Hp).
  assert (E : alpha - 1 = p / q * (beta - 1)).
  { replace (alpha - 1) with ((alpha - 1) / p * p) by (field; lra); rewrite line; field; lra. }
  assert (Ec : critical = (2 * beta) ^^ (p / q) / (2 * alpha)).
  { unfold critical; rewrite power_mult, twice_threshold by lra; field; lra. }
  assert (Hc : 0 < critical) by (rewrite Ec; apply ratio_pos; [apply power_pos |]; lra).
  assert (all : forall l, 0 < l -> decided (g l) Bazza critical l).
  { intros l Hl; destruct (Rtotal_order p q) as [C | [C | C]].
    - rewrite Ec, <- (Rmult_1_r (2 * beta)).
      apply (convex_budget (g l) Bazza) with (mu := 1) (b := beta); auto; try lra; [split; simpl; lra |].
      destruct steep; nra.
    - subst q; assert (R : p / p = 1) by (field; lra); rewrite R in *.
      assert (alpha = beta) by lra; subst beta; replace critical with 1 by (rewrite Ec, power_1_r by lra; field; lra).
      apply equal_exponents with (b := alpha); auto; try lra; split; simpl; lra.
    - assert (R : p / q * (q / p) = 1) by (field; lra).
      assert (H : decided (g l) Alice ((2 * alpha * l) ^^ (q / p) / (2 * beta)) 1).
      { apply (convex_budget (g l) Alice) with (mu := l) (b := alpha); auto; try lra; [split; simpl; lra |].
        rewrite E; unfold rho; simpl; field; lra. }
      assert (B : (2 * alpha * critical) ^^ (q / p) = 2 * beta).
      { rewrite <- (power_cancel (2 * beta) (p / q) (q / p)), Ec by lra; f_equal; field; lra. }
      set (x := (2 * alpha * l) ^^ (q / p)) in *; assert (X : x / (2 * beta) * (2 * beta) = x) by (field; lra).
      destruct H as (draw & hers & his); split; [| split]; intros Hcl.
      + apply and_comm, draw; unfold x; rewrite Hcl, B; field; lra.
      + apply his; assert (2 * beta < x) by (rewrite <- B; apply power_lt; nra); nra.
      + apply hers; assert (x < 2 * beta) by (rewrite <- B; apply power_lt; nra); nra. }
  split; [| split].
  - apply and_comm; now apply (proj1 (all critical Hc)).
  - intros l Hl; apply (all l); lra.
  - intros l Hl; apply (proj2 (proj2 (all l (proj1 Hl)))); lra.
Qed.
