(* The fate of the greedy recurrence from any start s.

   The orbit is monotone.  If a barrier stands in its way, a point t at which it
   would stop or turn back, then it converges to the nearest fixed point and the
   game is drawn.  Otherwise it leaves [0, 2L], and the game ends. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra Lia.
From Ineko Require Import Rules Statements Language Power Phi Recurrence.
Open Scope R_scope.
Set Default Proof Using "All".

Lemma constant_limit c : Un_cv (fun _ => c) c.
Proof. intros eps H; exists 0%nat; intros; now rewrite R_dist_eq. Qed.

Lemma limit_between u l lo hi : Un_cv u l -> (forall k, lo <= u k <= hi) -> lo <= l <= hi.
Proof.
  intros C H; split.
  - exact (Rle_cv_lim (fun k => proj1 (H k)) (constant_limit lo) C).
  - exact (Rle_cv_lim (fun k => proj2 (H k)) C (constant_limit hi)).
Qed.

Section Fate.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q).
Notation L := (threshold p q).
Notation phi := (phi p q).
Notation top := (top q).
Notation orbit := (orbit p q lambda).
Notation alice_move := (alice_move p q lambda).
Notation has_outcome := (has_outcome p q lambda).
Notation step_monotone := (step_monotone p q lambda Hp Hq).
Notation step_drift := (step_drift p q lambda Hp Hq).
Notation draw_alive := (draw_alive p q lambda Hp Hq).

(** * Barriers and limits *)

Lemma barrier_above s t k : s <= t -> phi t >= 2 * lambda -> orbit s k <= t ^^ p.
Proof.
  intros Hs Ht; induction k as [| k IH]; simpl; [now apply power_le |].
  apply step_monotone in IH; pose proof (step_drift t); lra.
Qed.

Lemma barrier_below s t k : t <= s -> phi t <= 2 * lambda -> t ^^ p <= orbit s k.
Proof.
  intros Hs Ht; induction k as [| k IH]; simpl; [now apply power_le |].
  apply step_monotone in IH; pose proof (step_drift t); lra.
Qed.

Lemma move_between s k u v : 0 <= v -> u ^^ p <= orbit s k <= v ^^ p -> u <= alice_move s k <= v.
Proof.
  intros Hv H; pose proof (power_nonneg u p); unfold Language.alice_move.
  split; apply (power_le_inv _ _ p Hp); auto using power_nonneg; rewrite power_of_root; lra.
Qed.

(* A drawn orbit is monotone and bounded, and the step is continuous. *)
Lemma draw_converges s : has_outcome s Draw ->
  exists l, 0 <= l <= top /\ phi l = 2 * lambda /\ Un_cv (alice_move s) l.
Proof.
  intros D; pose proof (proj1 (draw_alive s) D) as A; unfold alive in A.
  assert (limit : {a | Un_cv (orbit s) a}).
  { destruct (Rle_dec (phi s) (2 * lambda)).
    - apply growing_cv; [now apply orbit_rises |]; exists (2 * L); intros x [k ->]; apply A.
    - apply decreasing_cv; [apply orbit_falls; lra |]; exists 0; intros x [k ->].
      unfold opp_seq; specialize (A k); lra. }
  destruct limit as [a C]; pose proof (limit_between _ _ _ _ C A).
  assert (fixed : step p q lambda a = a).
  { apply (UL_sequence (fun k => orbit s (S k))).
    - exact (continuity_seq _ _ _ (step_continuous p q lambda Hp Hq a) C).
    - intros eps [N HN]%C; exists N; intros; apply HN; lia. }
  assert (Hr : 0 < 1 / p) by (apply ratio_pos; lra).
  exists (a ^^ (1 / p)); repeat split.
  - apply power_nonneg.
  - apply (power_le_inv _ _ p Hp); [apply power_nonneg |].
    rewrite power_of_root, top_power_p; lra.
  - pose proof (step_drift_budget p q lambda Hp Hq a); lra.
  - exact (continuity_seq _ _ _ (power_continuous _ Hr a) C).
Qed.

(* Between two barriers the orbit is trapped, and so is its limit. *)
Lemma trapped s u v : 0 <= u -> u <= s <= v -> v <= top ->
  phi u <= 2 * lambda -> phi v >= 2 * lambda ->
  has_outcome s Draw /\ exists l, u <= l <= v /\ phi l = 2 * lambda /\ Un_cv (alice_move s) l.
Proof.
  intros Hu [Hus Hsv] Hv Bu Bv.
  assert (inside : forall k, u ^^ p <= orbit s k <= v ^^ p)
    by auto using barrier_above, barrier_below.
  assert (D : has_outcome s Draw).
  { apply draw_alive; intros k; specialize (inside k); unfold alive.
    rewrite <- top_power_p by assumption.
    pose proof (power_nonneg u p); pose proof (power_le v top p Hp Hv); lra. }
  split; [assumption |]; destruct (draw_converges s D) as (l & _ & E & C).
  exists l; split; [| easy]; apply (limit_between _ _ _ _ C).
  intros k; apply move_between; [lra | apply inside].
Qed.

(** * The cases *)

Theorem fate_fixed s : 0 <= s <= top -> phi s = 2 * lambda ->
  has_outcome s Draw /\ forall k, alice_move s k = s.
Proof.
  intros Hs E; split; [apply (trapped s s s); lra |]; intros k.
  enough (s <= alice_move s k <= s) by lra.
  apply move_between; [| split; [apply barrier_below | apply barrier_above]]; lra.
Qed.

Theorem fate_rising_draw s t : 0 <= s -> phi s <= 2 * lambda ->
  s <= t <= top -> phi t >= 2 * lambda ->
  has_outcome s Draw /\ exists l, s <= l <= t /\ phi l = 2 * lambda /\ Un_cv (alice_move s) l /\
    forall t', s <= t' <= top -> phi t' >= 2 * lambda -> l <= t'.
Proof.
  intros Hs Bs Ht Bt; destruct (trapped s s t) as (D & l & Hl & E & C); try lra.
  split; [assumption |]; exists l; repeat split; try easy; intros t' Ht' Bt'.
  destruct (trapped s s t') as (_ & l' & Hl' & _ & C'); try lra.
  rewrite (UL_sequence _ _ _ C C'); lra.
Qed.

Theorem fate_falling_draw s t : s <= top -> phi s >= 2 * lambda ->
  0 <= t <= s -> phi t <= 2 * lambda ->
  has_outcome s Draw /\ exists l, t <= l <= s /\ phi l = 2 * lambda /\ Un_cv (alice_move s) l /\
    forall t', 0 <= t' <= s -> phi t' <= 2 * lambda -> t' <= l.
Proof.
  intros Hs Bs Ht Bt; destruct (trapped s t s) as (D & l & Hl & E & C); try lra.
  split; [assumption |]; exists l; repeat split; try easy; intros t' Ht' Bt'.
  destruct (trapped s t' s) as (_ & l' & Hl' & _ & C'); try lra.
  rewrite (UL_sequence _ _ _ C C'); lra.
Qed.

(* The orbit stays above s, so Alice is never stuck, and a draw would need a fixed point. *)
Theorem fate_rising_alice s : s <= top ->
  (forall t, s <= t <= top -> phi t < 2 * lambda) -> has_outcome s AliceWins.
Proof.
  intros Hs free; pose proof (power_nonneg s p).
  assert (above : forall k, s ^^ p <= orbit s k).
  { intros k; apply barrier_below; [| left; apply free]; lra. }
  destruct (outcome_exists p q lambda Hp Hq s) as [[| |] O]; [assumption | exfalso ..].
  - destruct O as [k [_ neg]%ends_on_odd]; auto; specialize (above k); lra.
  - destruct (draw_converges s O) as (l & _ & E & C).
    enough (s <= l <= top) as Hl by (apply free in Hl; lra).
    apply (limit_between _ _ _ _ C); intros k; apply move_between; [apply power_nonneg |].
    rewrite top_power_p by assumption; split; [apply above | now apply draw_alive].
Qed.

Theorem fate_falling_bazza s : 0 <= s <= top ->
  (forall t, 0 <= t <= s -> phi t > 2 * lambda) -> has_outcome s BazzaWins.
Proof.
  intros Hs free; pose proof (power_le s top p Hp (proj2 Hs)) as start.
  rewrite top_power_p in start by assumption.
  assert (below : forall k, orbit s k <= s ^^ p).
  { intros k; apply barrier_above; [| left; apply free]; lra. }
  destruct (outcome_exists p q lambda Hp Hq s) as [[| |] O]; [exfalso | assumption | exfalso].
  - destruct O as [k [_ large]%ends_on_even]; auto; specialize (below k); lra.
  - destruct (draw_converges s O) as (l & _ & E & C).
    enough (0 <= l <= s) as Hl by (apply free in Hl; lra).
    apply (limit_between _ _ _ _ C); intros k; apply move_between; [lra |].
    rewrite power_0_l; split; [now apply draw_alive | apply below].
Qed.

Theorem fate_beyond_top s : s > top -> ends_on p q lambda s 2 /\ has_outcome s AliceWins.
Proof.
  intros Hs; enough (E : ends_on p q lambda s (2 * 0 + 2)) by (split; [| exists 0%nat]; exact E).
  apply ends_on_even; auto; split; [lia |].
  rewrite <- top_power_p by assumption; apply power_lt; auto; apply power_nonneg.
Qed.

(** * Outside the band there are no barriers *)

Corollary fate_above_band s : 0 <= s -> lambda > Rmax 1 L -> has_outcome s AliceWins.
Proof.
  intros Hs H; destruct (Rle_lt_dec s top); [| now apply fate_beyond_top].
  apply fate_rising_alice; [assumption |]; intros t Ht; pose proof (phi_range p q Hp Hq t); lra.
Qed.

Corollary fate_below_band s : 0 <= s <= top -> lambda < Rmin 1 L -> has_outcome s BazzaWins.
Proof.
  intros Hs H; apply fate_falling_bazza; [assumption |].
  intros t Ht; pose proof (phi_range p q Hp Hq t); lra.
Qed.
End Fate.
