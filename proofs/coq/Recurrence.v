(* The greedy recurrence from any start, and how to bound its last turn.

   Language.v defines it.  The state is Alice's budget a = s^p rather than her move s,
   because the budget can go negative and the move cannot.  The orbit goes on after
   the game has ended, which keeps the step total and monotone. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals Lra Lia Classical.
From Ineko Require Import Rules Statements Language Power Budgets Phi.
Open Scope R_scope.
Set Default Proof Using "All".

(* Both players can move on turns 2k + 1 and 2k + 2. *)
Definition alive p q lambda s k := 0 <= orbit p q lambda s k <= 2 * threshold p q.

Section Recurrence.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q).
Notation L := (threshold p q).
Notation step := (step p q lambda).
Notation orbit := (orbit p q lambda).
Notation alice_move := (alice_move p q lambda).
Notation halts := (halts p q lambda).
Notation ends_on := (ends_on p q lambda).
Notation has_outcome := (has_outcome p q lambda).
Notation alive := (alive p q lambda).

(** * The step *)

Lemma step_monotone a a' : a <= a' -> step a <= step a'.
Proof.
  intros H%(power_le _ _ _ (ratio_pos q p Hq Hp)); unfold Language.step.
  apply Rplus_le_compat_l, Ropp_le_contravar, power_le; [now apply ratio_pos | lra].
Qed.

Lemma step_continuous : continuity step.
Proof.
  apply continuity_const_minus, continuity_power, continuity_const_minus, power_continuous;
    now apply ratio_pos.
Qed.

Lemma step_drift s : step (s ^^ p) - s ^^ p = 2 * lambda - phi p q s.
Proof. unfold Language.step, phi; rewrite power_ratio by assumption; ring. Qed.

Lemma step_drift_budget a : 0 <= a -> step a - a = 2 * lambda - phi p q (a ^^ (1 / p)).
Proof. intros; now rewrite <- step_drift, power_of_root. Qed.

Lemma alice_move_0 s : 0 <= s -> alice_move s 0 = s.
Proof. now apply root_of_power. Qed.

Lemma alice_move_power_q s k : alice_move s k ^^ q = orbit s k ^^ (q / p).
Proof. unfold Language.alice_move; rewrite power_power; f_equal; field; lra. Qed.

(* The recurrence as it is usually written. *)
Lemma alice_move_S s k :
  alice_move s (S k) = (2 * lambda - (2 - alice_move s k ^^ q) ^^ (p / q)) ^^ (1 / p).
Proof. now rewrite alice_move_power_q. Qed.

Lemma orbit_rises s : phi p q s <= 2 * lambda -> Un_growing (orbit s).
Proof.
  intros H k; induction k; [pose proof (step_drift s); simpl; lra | now apply step_monotone].
Qed.

Lemma orbit_falls s : phi p q s >= 2 * lambda -> Un_decreasing (orbit s).
Proof.
  intros H k; induction k; [pose proof (step_drift s); simpl; lra | now apply step_monotone].
Qed.

(** * The last turn *)

Lemma too_large a : a ^^ (q / p) > 2 <-> a > 2 * L.
Proof.
  pose proof (ratio_pos q p Hq Hp); pose proof (threshold_pos p q).
  rewrite <- (twice_threshold_root p q Hp Hq) at 1.
  split; [now apply power_lt_inv | apply power_lt; lra].
Qed.

Lemma halts_alice s k : halts s (2 * k + 1) <-> orbit s k < 0.
Proof.
  split; [| exists k; auto].
  intros (j & [[E H] | [E H]]); [now replace k with j by lia | lia].
Qed.

Lemma halts_bazza s k : halts s (2 * k + 2) <-> orbit s k > 2 * L.
Proof.
  rewrite <- too_large; split; [| exists k; auto].
  intros (j & [[E H] | [E H]]); [lia | now replace k with j by lia].
Qed.

Lemma halts_after s k n : (forall j, (j < k)%nat -> alive s j) -> halts s n -> (2 * k < n)%nat.
Proof.
  intros A (j & H); rewrite too_large in H; destruct (lt_dec j k) as [[]%A |]; [lra |].
  destruct H as [[] | []]; lia.
Qed.

Lemma alive_before_end s n k : ends_on s n -> (2 * k + 2 < n)%nat -> alive s k.
Proof.
  intros [_ first] Hk; split; apply Rnot_lt_le.
  - intros C%halts_alice%first; lia.
  - intros C%halts_bazza%first; lia.
Qed.

Lemma ends_on_odd s k :
  ends_on s (2 * k + 1) <-> (forall j, (j < k)%nat -> alive s j) /\ orbit s k < 0.
Proof.
  rewrite <- halts_alice; split.
  - intros E; split; [intros; apply (alive_before_end _ _ _ E); lia | apply E].
  - intros [A H]; split; [assumption |]; intros n Hn%(halts_after s k n A); lia.
Qed.

Lemma ends_on_even s k :
  ends_on s (2 * k + 2) <-> (forall j, (j < k)%nat -> alive s j) /\ orbit s k > 2 * L.
Proof.
  split.
  - intros E; split; [intros; apply (alive_before_end _ _ _ E); lia | apply halts_bazza, E].
  - intros [A H]; split; [now apply halts_bazza |]; intros n Hn.
    pose proof (halts_after s k n A Hn); pose proof (threshold_pos p q).
    destruct (Nat.eq_dec n (2 * k + 1)) as [-> |]; [apply halts_alice in Hn; lra | lia].
Qed.

Lemma halts_ends s n : halts s n -> exists m, (m <= n)%nat /\ ends_on s m.
Proof. intros H; destruct (least_exists _ n H) as [m E]; exists m; split; [now apply E | easy]. Qed.

Lemma draw_alive s : has_outcome s Draw <-> forall k, alive s k.
Proof.
  split.
  - intros D k; split; apply Rnot_lt_le.
    + intros (m & _ & E)%halts_alice%halts_ends; exact (D m E).
    + intros (m & _ & E)%halts_bazza%halts_ends; exact (D m E).
  - intros A n [H _]; apply (halts_after s n) in H; [lia | auto].
Qed.

Lemma outcome_exists s : exists o, has_outcome s o.
Proof.
  destruct (classic (exists n, ends_on s n)) as [[n E] | none].
  - destruct (proj1 E) as (k & [[-> _] | [-> _]]); [exists BazzaWins | exists AliceWins];
      now exists k.
  - exists Draw; intros n E; eauto.
Qed.

Lemma outcome_unique s o o' : has_outcome s o -> has_outcome s o' -> o = o'.
Proof.
  destruct o, o'; try reflexivity; cbn [Language.has_outcome];
    try (intros [k E] D; now elim (D _ E)); try (intros D [k E]; now elim (D _ E));
    intros [k E] [j E']; pose proof (least_unique _ _ _ E E'); lia.
Qed.

(* The orbit is monotone, so it is enough to look at its two ends. *)
Lemma alive_between s k j : alive s 0 -> alive s k -> (j <= k)%nat -> alive s j.
Proof.
  unfold Recurrence.alive; intros A0 Ak Hj.
  destruct (Rle_dec (phi p q s) (2 * lambda)) as [M%orbit_rises | C].
  - pose proof (tech9 _ M 0 j ltac:(lia)); pose proof (tech9 _ M j k Hj); lra.
  - assert (M := orbit_falls s ltac:(lra)).
    pose proof (decreasing_prop _ 0 j M ltac:(lia)); pose proof (decreasing_prop _ j k M Hj); lra.
Qed.

Lemma ends_after s k n : alive s 0 -> alive s k -> ends_on s n -> (2 * k + 2 < n)%nat.
Proof.
  intros A0 Ak [H _]; apply (halts_after s (S k)) in H; [lia |].
  intros; apply (alive_between s k); auto; lia.
Qed.

(* An orbit that is above 2L has not been below 0, and the other way round. *)
Lemma alice_wins_by s k : orbit s k > 2 * L -> exists j, (j <= k)%nat /\ ends_on s (2 * j + 2).
Proof.
  intros H; pose proof (threshold_pos p q).
  destruct (halts_ends s (2 * k + 2)) as (n & Hn & E); [now apply halts_bazza |].
  destruct (proj1 E) as (j & [[-> neg] | [-> _]]); [exfalso | exists j; split; [lia | easy]].
  destruct (Rle_dec (phi p q s) (2 * lambda)) as [M%orbit_rises | C].
  - pose proof (tech9 _ M 0 j ltac:(lia)); pose proof (power_nonneg s p); simpl in *; lra.
  - pose proof (decreasing_prop _ j k (orbit_falls s ltac:(lra)) ltac:(lia)); lra.
Qed.

Lemma bazza_wins_by s k : s ^^ p <= 2 * L -> orbit s k < 0 ->
  exists j, (j <= k)%nat /\ ends_on s (2 * j + 1).
Proof.
  intros H0 H; pose proof (threshold_pos p q).
  destruct (halts_ends s (2 * k + 1)) as (n & Hn & E); [now apply halts_alice |].
  destruct (proj1 E) as (j & [[-> _] | [-> large%too_large]]);
    [exists j; split; [lia | easy] | exfalso].
  destruct (Rle_dec (phi p q s) (2 * lambda)) as [M%orbit_rises | C].
  - pose proof (tech9 _ M j k ltac:(lia)); lra.
  - pose proof (decreasing_prop _ 0 j (orbit_falls s ltac:(lra)) ltac:(lia)); simpl in *; lra.
Qed.

(** * Comparison *)

(* A sequence that rounds each step down stays below the orbit, and likewise up. *)
Definition lower_bounds s (lo : nat -> R) N :=
  lo 0%nat <= s ^^ p /\ forall k, (k < N)%nat -> lo (S k) <= step (lo k).
Definition upper_bounds s (hi : nat -> R) N :=
  s ^^ p <= hi 0%nat /\ forall k, (k < N)%nat -> step (hi k) <= hi (S k).

Lemma orbit_above s lo N k : lower_bounds s lo N -> (k <= N)%nat -> lo k <= orbit s k.
Proof.
  intros [first next]; induction k as [| k IH]; intros Hk; [assumption |].
  eapply Rle_trans; [apply next | apply step_monotone, IH]; lia.
Qed.

Lemma orbit_below s hi N k : upper_bounds s hi N -> (k <= N)%nat -> orbit s k <= hi k.
Proof.
  intros [first next]; induction k as [| k IH]; intros Hk; [assumption |].
  eapply Rle_trans; [apply step_monotone, IH | apply next]; lia.
Qed.

Lemma lower_bounds_end s lo N : lower_bounds s lo N -> lo N > 2 * L ->
  exists j, (j <= N)%nat /\ ends_on s (2 * j + 2).
Proof. intros B H; apply alice_wins_by; pose proof (orbit_above s lo N N B (le_n N)); lra. Qed.

Lemma upper_bounds_end s hi N : s ^^ p <= 2 * L -> upper_bounds s hi N -> hi N < 0 ->
  exists j, (j <= N)%nat /\ ends_on s (2 * j + 1).
Proof.
  intros H0 B H; apply (bazza_wins_by s N H0); pose proof (orbit_below s hi N N B (le_n N)); lra.
Qed.

(* Bounds on two terms of the orbit bracket the last turn; k = S j pins it down. *)
Lemma alice_wins_between s j k : orbit s j <= 2 * L -> orbit s k > 2 * L -> (j <= k)%nat ->
  exists i, (j < i <= k)%nat /\ ends_on s (2 * i + 2).
Proof.
  intros Hj Hk Hjk; destruct (alice_wins_by s k Hk) as (i & Hi & E).
  exists i; split; [split; [| assumption] | assumption].
  apply ends_on_even in E as [_ large]; apply Nat.nle_gt; intros Hij.
  destruct (Rle_dec (phi p q s) (2 * lambda)) as [M%orbit_rises | C].
  - pose proof (tech9 _ M i j Hij); lra.
  - pose proof (decreasing_prop _ j k (orbit_falls s ltac:(lra)) Hjk); lra.
Qed.

Lemma bazza_wins_between s j k : s ^^ p <= 2 * L -> 0 <= orbit s j -> orbit s k < 0 ->
  exists i, (j < i <= k)%nat /\ ends_on s (2 * i + 1).
Proof.
  intros H0 Hj Hk; destruct (bazza_wins_by s k H0 Hk) as (i & Hi & E).
  exists i; split; [split; [| assumption] | assumption].
  apply ends_on_odd in E as [_ neg]; apply Nat.nle_gt; intros Hij.
  destruct (Rle_dec (phi p q s) (2 * lambda)) as [M%orbit_rises | C].
  - pose proof (tech9 _ M 0 k ltac:(lia)); pose proof (power_nonneg s p); simpl in *; lra.
  - pose proof (decreasing_prop _ i j (orbit_falls s ltac:(lra)) Hij); lra.
Qed.

(** * Pieces

   A bound on the drift, step a - a, over a piece lo <= a <= hi bounds n steps at
   once.  The step is monotone, so the orbit itself need not lie in the piece. *)

(* A bound on 2 lambda - phi over moves u..v is one on the drift over budgets u^p..v^p. *)
Lemma piece_drift (B : R -> Prop) u v : 0 <= v ->
  (forall s, u <= s <= v -> B (2 * lambda - phi p q s)) ->
  forall a, u ^^ p <= a <= v ^^ p -> B (step a - a).
Proof.
  intros Hv H a Ha; pose proof (power_nonneg u p); rewrite step_drift_budget by lra.
  apply H; split; apply (power_le_inv _ _ p Hp); auto using power_nonneg;
    rewrite power_of_root; lra.
Qed.

Lemma rise_at_least s lo hi d k n : 0 < d -> lo <= hi ->
  (forall a, lo <= a <= hi -> d <= step a - a) -> lo <= orbit s k ->
  lo + INR n * d <= orbit s (n + k) \/ hi < orbit s (n + k).
Proof.
  intros Hd Hpiece B Hk; induction n as [| n IH]; [simpl; lra |].
  rewrite S_INR; cbn [Nat.add Language.orbit].
  assert (0 <= INR n * d) by (pose proof (pos_INR n); nra).
  pose proof (B (orbit s (n + k))); pose proof (B hi).
  pose proof (step_monotone hi (orbit s (n + k))); lra.
Qed.

Lemma fall_at_least s lo hi d k n : 0 < d -> lo <= hi ->
  (forall a, lo <= a <= hi -> step a - a <= - d) -> orbit s k <= hi ->
  orbit s (n + k) <= hi - INR n * d \/ orbit s (n + k) < lo.
Proof.
  intros Hd Hpiece B Hk; induction n as [| n IH]; [simpl; lra |].
  rewrite S_INR; cbn [Nat.add Language.orbit].
  assert (0 <= INR n * d) by (pose proof (pos_INR n); nra).
  pose proof (B (orbit s (n + k))); pose proof (B lo).
  pose proof (step_monotone (orbit s (n + k)) lo); lra.
Qed.

(* Each of the n steps must start in the piece; the last may end outside it. *)
Lemma rise_at_most s lo hi D k n : 0 <= D ->
  (forall a, lo <= a <= hi -> step a - a <= D) -> orbit s k <= lo ->
  lo + (INR n - 1) * D <= hi -> orbit s (n + k) <= lo + INR n * D.
Proof.
  intros HD B Hk; induction n as [| n IH]; [simpl; lra |].
  rewrite S_INR; cbn [Nat.add Language.orbit].
  assert (0 <= INR n * D) by (pose proof (pos_INR n); nra).
  pose proof (B (lo + INR n * D)).
  pose proof (step_monotone (orbit s (n + k)) (lo + INR n * D)); lra.
Qed.

Lemma fall_at_most s lo hi D k n : 0 <= D ->
  (forall a, lo <= a <= hi -> - D <= step a - a) -> hi <= orbit s k ->
  lo <= hi - (INR n - 1) * D -> hi - INR n * D <= orbit s (n + k).
Proof.
  intros HD B Hk; induction n as [| n IH]; [simpl; lra |].
  rewrite S_INR; cbn [Nat.add Language.orbit].
  assert (0 <= INR n * D) by (pose proof (pos_INR n); nra).
  pose proof (B (hi - INR n * D)).
  pose proof (step_monotone (hi - INR n * D) (orbit s (n + k))); lra.
Qed.
End Recurrence.
