(* What the patient and the greedy strategy achieve against any opponent.

   Each player has a deadline: the set of turns on which the opponent can leave
   that player stuck.  Four invariants on the sums P of x^p and Q of x^q show that
   the right strategy loses only on its own deadline, and that the opponent never
   moves on theirs.  All four rest on the concavity of u ^^ r for r <= 1: a greedy
   player uses subadditivity, and a patient one the tangent line. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Lia Classical.
From Ineko Require Import Rules Statements Power Budgets.
Open Scope R_scope.
Set Default Proof Using "All".

(* Playing a, Alice is stuck only on turns in [own], and Bazza on any turn in [other]
   that the game reaches.  Likewise for Bazza playing b. *)
Definition alice_enforces p q lambda (a : strategy) (own other : nat -> Prop) := forall b,
  (forall n, loses p q lambda Alice a b n -> own n) /\
  (forall h, occurs p q lambda a b h -> other (turn h) -> stuck p q lambda h).
Definition bazza_enforces p q lambda (b : strategy) (own other : nat -> Prop) := forall a,
  (forall n, loses p q lambda Bazza a b n -> own n) /\
  (forall h, occurs p q lambda a b h -> other (turn h) -> stuck p q lambda h).

(* Two moves that use up t in one exponent cost at least t ^^ (d / e) in a smaller one. *)
Lemma pair_cost d e x y t : 0 < d -> d <= e -> t <= x ^^ e + y ^^ e ->
  t ^^ (d / e) <= x ^^ d + y ^^ d.
Proof.
  intros Hd He H; pose proof (ratio_le_1 d e Hd He).
  rewrite <- (power_ratio x e d), <- (power_ratio y e d) by lra.
  eapply Rle_trans; [apply power_le; [lra | exact H] |].
  apply power_subadditive; auto using power_nonneg.
Qed.

Lemma move_below_tangent d e x t : 0 < d -> d <= e -> 0 < t ->
  x ^^ d <= tangent (d / e) t (x ^^ e).
Proof.
  intros; rewrite <- (power_ratio x e d) by lra.
  apply below_tangent; auto using ratio_le_1, power_nonneg.
Qed.

Lemma move_costs_more d e x t : 0 < d -> 0 < e -> 0 <= t -> t < x ^^ e ->
  t ^^ (d / e) < x ^^ d.
Proof. intros; rewrite <- (power_ratio x e d) by lra; auto using power_lt, ratio_pos. Qed.

Lemma multiple_exceeds d x : 0 < d -> exists k, INR k * d > x.
Proof.
  intros Hd; destruct (Rle_lt_dec x 0); [exists 1%nat; simpl; lra |].
  destruct (archimed_cor1 (d / x)) as (k & small & Hk%lt_0_INR); [now apply ratio_pos |].
  exists k; apply (Rmult_lt_compat_l (INR k * x)) in small; [| nra].
  field_simplify in small; lra.
Qed.

Section Deadlines.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q) (Hlambda : 0 < lambda).
Notation occurs := (occurs p q lambda).
Notation stuck := (stuck p q lambda).
Notation L := (threshold p q).
Notation P := (sum_pow p).
Notation Q := (sum_pow q).
Notation alice_stuck := (alice_stuck p q lambda Hp Hq).
Notation bazza_stuck := (bazza_stuck p q lambda Hp Hq).
Notation alice_moved := (alice_moved p q lambda Hp Hq).
Notation bazza_moved := (bazza_moved p q lambda Hp Hq).
Notation greedy_alice_moved := (greedy_alice_moved p q lambda Hp Hq).
Notation greedy_bazza_moved := (greedy_bazza_moved p q lambda Hp Hq).
Notation patient_waited := (patient_waited p q lambda Hp Hq).

(** * p <= q: Alice is patient and Bazza greedy *)

Definition alice_deadline_le n := Nat.Odd n /\ L * (INR n - 1) > lambda * INR n.
Definition bazza_deadline_le n := Nat.Even n /\ lambda * (INR n - 1) > L * INR n.

(* Every round uses up 2 of Bazza's budget, and so at least 2L of Alice's. *)
Lemma greedy_bazza_invariant a b : p <= q -> greedy p q lambda b ->
  forall k h, length h = (2 * k)%nat -> occurs a b h ->
  Q h = 2 * INR k /\ 2 * L * INR k <= P h.
Proof.
  intros Hpq G; refine (alice_rounds _ _ _ _ _ _ _ _); [simpl; lra |].
  intros k h x y _ E _ O IH; pose proof (greedy_bazza_moved a b _ k y G E O).
  rewrite S_INR; cbn [sum_pow] in *.
  pose proof (pair_cost p q x y 2 Hp Hpq ltac:(lra)) as cost.
  rewrite twice_threshold in cost; lra.
Qed.

Lemma greedy_bazza_enforces b : p <= q -> greedy p q lambda b ->
  bazza_enforces p q lambda b bazza_deadline_le alice_deadline_le.
Proof.
  intros Hpq G a; split.
  - intros n (h & O & <- & M & S); destruct (mover_round h) as [k E]; rewrite M in E.
    apply (bazza_stuck h k E) in S; unfold turn; rewrite E.
    split; [exists (k + 1)%nat; lia |]; rewrite S_INR, INR_odd.
    destruct h as [| x h]; cbn [length sum_pow] in *; [lia |].
    destruct (alice_moved a b h k x ltac:(lia) O) as (_ & _ & fits).
    destruct (greedy_bazza_invariant a b Hpq G k h); [lia | eauto using occurs_tail |].
    pose proof (move_costs_more p q x 2 Hp Hq ltac:(lra) ltac:(lra)) as cost.
    rewrite twice_threshold in cost; lra.
  - intros h O [[k E] D]; rewrite E, INR_odd in D; unfold turn in E.
    destruct (greedy_bazza_invariant a b Hpq G k h); [lia | assumption |].
    apply (alice_stuck h k); [lia | lra].
Qed.

(* Only Bazza spends, and each of his moves lies below the tangent at 2. *)
Lemma patient_alice_invariant a b : p <= q -> patient p q lambda a ->
  forall k h, length h = (2 * k)%nat -> occurs a b h ->
  Q h <= 2 * INR k /\ P h <= 2 * L * INR k + p / q * L * (Q h - 2 * INR k).
Proof.
  intros Hpq G; refine (alice_rounds _ _ _ _ _ _ _ _); [simpl; lra |].
  intros k h x y E E' O O' IH.
  destruct (alice_moved a b h k x E O) as [-> _], (bazza_moved a b _ k y E' O') as (_ & _ & fits).
  destruct (patient_waited a h G) as [Z _]; [eauto using occurs_not_stuck .. |].
  rewrite S_INR, Z in *; cbn [sum_pow] in *; rewrite !power_0_l in *.
  pose proof (move_below_tangent p q y 2 Hp Hpq ltac:(lra)) as cost.
  unfold tangent in cost; rewrite twice_threshold in cost; fold L in cost; lra.
Qed.

Lemma patient_alice_enforces a : p <= q -> patient p q lambda a ->
  alice_enforces p q lambda a alice_deadline_le bazza_deadline_le.
Proof.
  intros Hpq G b; split.
  - intros n (h & O & <- & M & S); destruct (mover_round h) as [k E]; rewrite M in E.
    apply (alice_stuck h k E) in S; unfold turn; rewrite E.
    split; [exists k; lia |]; rewrite S_INR, INR_even.
    destruct (patient_alice_invariant a b Hpq G k h E O).
    assert (0 < p / q * L) by auto using Rmult_lt_0_compat, ratio_pos, threshold_pos; nra.
  - (* Were Bazza to survive her largest move x, then x^p would be below the tangent
       at 2 as well, and too small to have used up her budget. *)
    intros h O [[j T] D]; apply NNPP; intros alive; unfold turn in *.
    destruct j as [| k], h as [| x h]; cbn [length] in T; try lia.
    assert (E : length h = (2 * k)%nat) by lia.
    cbn [length] in D; rewrite !S_INR, E, INR_even in D.
    destruct (alice_moved a b h k x E O) as [-> _].
    destruct (patient_alice_invariant a b Hpq G k h E) as [_ inv]; [eauto using occurs_tail |].
    apply occurs_not_stuck in O; destruct (patient_waited a h G O alive) as [_ survives].
    rewrite (bazza_stuck _ k) in survives by (cbn [length]; lia); cbn [sum_pow] in survives.
    apply greedy_move_spends in O; auto.
    destruct (alice_turn p q lambda Hp Hq h k E) as [Ex B]; rewrite Ex, B in O.
    pose proof (move_below_tangent p q (greedy_move p q lambda h) 2 Hp Hpq ltac:(lra)) as cost.
    unfold tangent in cost; rewrite twice_threshold in cost; fold L in cost.
    assert (0 < p / q * L) by auto using Rmult_lt_0_compat, ratio_pos, threshold_pos.
    apply Rnot_lt_le in survives; nra.
Qed.

(** * p >= q: Alice is greedy and Bazza patient *)

Notation c := (lambda ^^ (q / p)).
Notation m := ((2 * lambda) ^^ (q / p)).
Notation slope := (q / p * (2 * lambda) ^^ (q / p - 1)).

Definition alice_deadline_ge n := exists k, n = (2 * k + 1)%nat /\ c + INR k * m < 2 * INR k.
Definition bazza_deadline_ge n := exists k, n = (2 * k)%nat /\ c + (INR k - 1) * m > 2 * INR k.

Lemma slope_pos : 0 < slope.
Proof. apply Rmult_lt_0_compat; [now apply ratio_pos | apply power_pos; lra]. Qed.

(* Her first move costs Bazza c, and every later round at least m. *)
Lemma greedy_alice_invariant a b : q <= p -> greedy p q lambda a ->
  forall k h, length h = (2 * k + 1)%nat -> occurs a b h ->
  P h = lambda * (2 * INR k + 1) /\ c + INR k * m <= Q h.
Proof.
  intros Hpq G; refine (bazza_rounds _ _ _ _ _ _ _ _).
  - intros x O; pose proof (greedy_alice_moved a b nil 0 x G eq_refl O); simpl in *.
    rewrite <- (power_ratio x p q Hp); replace (x ^^ p) with lambda; lra.
  - intros k h y x _ E _ O IH; pose proof (greedy_alice_moved a b _ _ x G E O).
    rewrite S_INR in *; cbn [sum_pow] in *.
    pose proof (pair_cost q p x y (2 * lambda) Hq Hpq ltac:(lra)); lra.
Qed.

Lemma greedy_alice_enforces a : q <= p -> greedy p q lambda a ->
  alice_enforces p q lambda a alice_deadline_ge bazza_deadline_ge.
Proof.
  intros Hpq G b; split.
  - intros n (h & O & <- & M & St); destruct (mover_round h) as [k E]; rewrite M in E.
    apply (alice_stuck h k E) in St; exists k; split; [unfold turn; lia |].
    destruct k as [| k], h as [| y h]; cbn [length sum_pow] in *; try lia; [simpl in St; lra |].
    rewrite S_INR in *; destruct (bazza_moved a b h k y ltac:(lia) O) as (_ & _ & fits).
    destruct (greedy_alice_invariant a b Hpq G k h); [lia | eauto using occurs_tail |].
    pose proof (move_costs_more q p y (2 * lambda) Hq Hp ltac:(lra) ltac:(lra)); lra.
  - intros h O ([| k] & E & D); unfold turn in E; [lia |]; rewrite S_INR in D.
    destruct (greedy_alice_invariant a b Hpq G k h); [lia | assumption |].
    apply (bazza_stuck h k); [lia | lra].
Qed.

(* Only Alice spends.  Her first move lies below the tangent at lambda, which is the
   steeper one, and each later move below the tangent at 2 lambda. *)
Lemma patient_bazza_invariant a b : q <= p -> patient p q lambda b ->
  forall k h, length h = (2 * k + 1)%nat -> occurs a b h ->
  P h <= lambda * (2 * INR k + 1) /\
  Q h <= c + INR k * m + slope * (P h - lambda * (2 * INR k + 1)).
Proof.
  intros Hpq G; refine (bazza_rounds _ _ _ _ _ _ _ _).
  - intros x O; destruct (alice_moved a b nil 0 x eq_refl O) as (_ & _ & fits); simpl in *.
    pose proof (move_below_tangent q p x lambda Hq Hpq Hlambda) as cost; unfold tangent in cost.
    pose proof (ratio_le_1 q p Hq Hpq).
    assert (slope <= q / p * lambda ^^ (q / p - 1)).
    { apply Rmult_le_compat_l; [| apply power_antitone]; lra. }
    split; nra.
  - intros k h y x E E' O O' IH.
    destruct (bazza_moved a b h k y E O) as [-> _], (alice_moved a b _ _ x E' O') as (_ & _ & fits).
    destruct (patient_waited b h G) as [Z _]; [eauto using occurs_not_stuck .. |].
    rewrite S_INR, Z in *; cbn [sum_pow] in *; rewrite !power_0_l in *.
    pose proof (move_below_tangent q p x (2 * lambda) Hq Hpq ltac:(lra)) as cost.
    unfold tangent in cost; lra.
Qed.

Lemma patient_bazza_enforces b : q <= p -> patient p q lambda b ->
  bazza_enforces p q lambda b bazza_deadline_ge alice_deadline_ge.
Proof.
  intros Hpq G a; pose proof slope_pos; split.
  - intros n (h & O & <- & M & St); destruct (mover_round h) as [k E]; rewrite M in E.
    apply (bazza_stuck h k E) in St; exists (S k); split; [unfold turn; lia |].
    destruct (patient_bazza_invariant a b Hpq G k h E O); rewrite S_INR; nra.
  - intros h O ([| k] & T & D).
    { pose proof (power_nonneg lambda (q / p)); simpl in D; lra. }
    apply NNPP; intros alive; unfold turn in T; rewrite S_INR in D.
    destruct h as [| y h]; cbn [length] in T; [lia |].
    assert (E : length h = (2 * k + 1)%nat) by lia.
    destruct (bazza_moved a b h k y E O) as [-> _].
    destruct (patient_bazza_invariant a b Hpq G k h E) as [_ inv]; [eauto using occurs_tail |].
    apply occurs_not_stuck in O; destruct (patient_waited b h G O alive) as [_ survives].
    rewrite (alice_stuck _ (S k)), S_INR in survives by (cbn [length]; lia).
    cbn [sum_pow] in survives; apply greedy_move_spends in O; auto.
    destruct (bazza_turn p q lambda Hp Hq h k E) as [Ex B]; rewrite Ex, B in O.
    pose proof (move_below_tangent q p (greedy_move p q lambda h) (2 * lambda) Hq Hpq
      ltac:(lra)) as cost.
    unfold tangent in cost; apply Rnot_lt_le in survives; nra.
Qed.

(** * A deadline exists exactly on the losing side of L *)

Lemma alice_deadline_le_exists : (exists n, alice_deadline_le n) <-> lambda < L.
Proof.
  pose proof (threshold_pos p q); split.
  - intros (n & _ & D); pose proof (pos_INR n); nra.
  - intros C; destruct (multiple_exceeds (L - lambda) lambda) as [k Hk]; [lra |].
    exists (2 * k + 1)%nat; split; [now exists k | rewrite INR_odd; lra].
Qed.

Lemma bazza_deadline_le_exists : (exists n, bazza_deadline_le n) <-> lambda > L.
Proof.
  split.
  - intros (n & _ & D); pose proof (pos_INR n); nra.
  - intros C; destruct (multiple_exceeds (lambda - L) lambda) as [k Hk]; [lra |].
    exists (2 * k)%nat; split; [now exists k | rewrite INR_even; lra].
Qed.

Lemma m_against_2 : (m < 2 <-> lambda < L) /\ (2 < m <-> lambda > L).
Proof.
  pose proof (threshold_pos p q); pose proof (ratio_pos q p Hq Hp) as Hr.
  pose proof (twice_threshold_root p q Hp Hq) as E.
  destruct (Rtotal_order lambda L) as [C | [C | C]].
  - pose proof (power_lt (2 * lambda) (2 * L) _ Hr); lra.
  - rewrite <- C in E; lra.
  - pose proof (power_lt (2 * L) (2 * lambda) _ Hr); lra.
Qed.

Lemma alice_deadline_ge_exists : (exists n, alice_deadline_ge n) <-> lambda < L.
Proof.
  rewrite <- (proj1 m_against_2); pose proof (power_nonneg lambda (q / p)); split.
  - intros (n & k & _ & D); pose proof (pos_INR k); nra.
  - intros C; destruct (multiple_exceeds (2 - m) c) as [k Hk]; [lra |].
    exists (2 * k + 1)%nat, k; split; [reflexivity | lra].
Qed.

Lemma bazza_deadline_ge_exists : (exists n, bazza_deadline_ge n) <-> lambda > L.
Proof.
  rewrite <- (proj2 m_against_2); split.
  - assert (c < m) by (apply power_lt; [now apply ratio_pos | lra ..]).
    intros (n & k & _ & D); pose proof (pos_INR k); nra.
  - intros C; destruct (multiple_exceeds (m - 2) (m - c)) as [k Hk]; [lra |].
    exists (2 * k)%nat, k; split; [reflexivity | lra].
Qed.
End Deadlines.
