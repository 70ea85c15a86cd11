(* Greedy against greedy is the recurrence started at lambda^(1/p).

   So the two end on the same turn, and Fate.v gives the outcome and the limit. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Lia.
From Ineko Require Import Rules Statements Language Power Budgets Phi Recurrence Fate.
Open Scope R_scope.
Set Default Proof Using "All".

Definition greedy_start (p lambda : R) := lambda ^^ (1 / p).

Section Greedy.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q) (Hlambda : 0 < lambda).
Notation L := (threshold p q).
Notation s1 := (greedy_start p lambda).
Notation orbit := (orbit p q lambda s1).
Notation alice_move := (alice_move p q lambda s1).
Notation alive := (alive p q lambda s1).
Notation ends_on := (ends_on p q lambda s1).
Notation has_outcome := (has_outcome p q lambda s1).

(** * The fate of the greedy start *)

Lemma greedy_start_power : s1 ^^ p = lambda.
Proof. apply power_of_root; lra. Qed.

(* With c = s1^q, phi s1 - 2 lambda = (2 - c)^r - c^r, which has the sign of 1 - c. *)
Lemma greedy_start_side :
  (lambda <= 1 -> s1 <= 1 /\ phi p q s1 >= 2 * lambda) /\
  (lambda >= 1 -> 1 <= s1 /\ phi p q s1 <= 2 * lambda).
Proof.
  pose proof greedy_start_power as E; pose proof (ratio_pos p q Hp Hq) as Hr.
  pose proof (power_ratio s1 q p Hq); unfold phi; split; intros C.
  - assert (side : s1 <= 1) by (apply (power_le_inv _ _ p); rewrite ?power_1_l; lra).
    pose proof (power_le _ _ q Hq side) as c; rewrite power_1_l in c.
    pose proof (power_le (s1 ^^ q) (2 - s1 ^^ q) _ Hr); lra.
  - assert (side : 1 <= s1).
    { apply (power_le_inv _ _ p Hp); [apply power_nonneg | rewrite power_1_l; lra]. }
    pose proof (power_le _ _ q Hq side) as c; rewrite power_1_l in c.
    pose proof (power_le (2 - s1 ^^ q) (s1 ^^ q) _ Hr); lra.
Qed.

(* The barriers are 0 and the start. *)
Lemma greedy_falls : L <= lambda <= 1 ->
  has_outcome Draw /\ exists l, is_s_minus p q lambda l /\ Un_cv alice_move l.
Proof.
  intros band; destruct (proj1 greedy_start_side); [lra |].
  assert (0 <= s1) by apply power_nonneg; pose proof (top_gt_1 p q Hp Hq).
  destruct (trapped p q lambda Hp Hq s1 0 s1) as (D & l & ? & ? & ?); rewrite ?phi_0; try lra.
  split; [assumption |]; exists l; repeat split; auto; lra.
Qed.

(* The barriers are the start and the end of the domain. *)
Lemma greedy_rises : 1 <= lambda <= L ->
  has_outcome Draw /\ exists l, is_s_plus p q lambda l /\ Un_cv alice_move l.
Proof.
  intros band; destruct (proj2 greedy_start_side); [lra |].
  assert (s1 <= top q).
  { apply (power_le_inv _ _ p Hp); [apply power_nonneg |].
    rewrite greedy_start_power, top_power_p; lra. }
  destruct (trapped p q lambda Hp Hq s1 s1 (top q)) as (D & l & ? & ? & ?);
    rewrite ?phi_top; try lra.
  split; [assumption |]; exists l; repeat split; auto; lra.
Qed.

Theorem greedy_start_outcome :
  (has_outcome BazzaWins <-> lambda < Rmin 1 L) /\
  (has_outcome AliceWins <-> lambda > Rmax 1 L) /\
  (has_outcome Draw <-> Rmin 1 L <= lambda <= Rmax 1 L).
Proof.
  assert (0 <= s1) by apply power_nonneg.
  pose proof (Rmin_l 1 L); pose proof (Rmax_l 1 L); pose proof (top_gt_1 p q Hp Hq).
  assert (only : forall o, has_outcome o -> forall o', has_outcome o' <-> o' = o).
  { intros o O o'; split; [eauto using outcome_unique | now intros ->]. }
  destruct (Rlt_le_dec lambda (Rmin 1 L)); [| destruct (Rlt_le_dec (Rmax 1 L) lambda)].
  - assert (O : has_outcome BazzaWins).
    { pose proof greedy_start_side; apply fate_below_band; lra. }
    rewrite !(only _ O); intuition (easy || lra).
  - assert (O : has_outcome AliceWins) by now apply fate_above_band.
    rewrite !(only _ O); intuition (easy || lra).
  - assert (O : has_outcome Draw).
    { unfold Rmin, Rmax in *; destruct Rle_dec; [apply greedy_rises | apply greedy_falls]; lra. }
    rewrite !(only _ O); intuition (easy || lra).
Qed.

Theorem greedy_limit_s_minus s : p < q -> L <= lambda <= 1 ->
  is_s_minus p q lambda s -> Un_cv alice_move s.
Proof.
  intros C (_ & l & Hl & limit)%greedy_falls Hs.
  now rewrite (s_minus_unique p q Hp Hq lambda s l) by (assumption || lra).
Qed.

Theorem greedy_limit_s_plus s : p > q -> 1 <= lambda <= L ->
  is_s_plus p q lambda s -> Un_cv alice_move s.
Proof.
  intros C (_ & l & Hl & limit)%greedy_rises Hs.
  now rewrite (s_plus_unique p q Hp Hq lambda s l) by (assumption || lra).
Qed.

Theorem greedy_constant k : lambda = 1 -> alice_move k = 1.
Proof.
  intros ->; unfold greedy_start; rewrite power_1_l; pose proof (top_gt_1 p q Hp Hq).
  apply fate_fixed; rewrite ?phi_1; lra.
Qed.

(** * The game follows the recurrence *)

Variables a b : strategy.
Hypotheses (Ga : greedy p q lambda a) (Gb : greedy p q lambda b).
Notation occurs := (occurs p q lambda a b).
Notation stuck := (stuck p q lambda).
Notation loses P := (loses p q lambda P a b).

(* The position after k whole rounds: Bazza has spent everything. *)
Definition after_rounds k h := occurs h /\ length h = (2 * k)%nat /\
  sum_pow q h = 2 * INR k /\ sum_pow p h = lambda * (2 * INR k + 1) - orbit k.

Lemma greedy_continues h : occurs h -> ~ stuck h -> occurs (greedy_move p q lambda h :: h).
Proof.
  intros O S; constructor; [assumption | now apply greedy_move_largest |].
  destruct (mover h); symmetry; now apply greedy_plays.
Qed.

Lemma alice_follows k h : after_rounds k h -> 0 <= orbit k -> occurs (alice_move k :: h).
Proof.
  intros (O & E & _ & P) H; destruct (alice_turn p q lambda Hp Hq h k E) as [Ex B].
  replace (alice_move k) with (greedy_move p q lambda h).
  - apply greedy_continues; [assumption | rewrite stuck_budget; lra].
  - unfold greedy_move, Language.alice_move; rewrite Ex; f_equal; lra.
Qed.

Lemma bazza_is_left k h : after_rounds k h ->
  exponent p q (alice_move k :: h) = q /\
  budget p q lambda (alice_move k :: h) = 2 - orbit k ^^ (q / p).
Proof.
  intros (_ & E & Q & _).
  destruct (bazza_turn p q lambda Hp Hq (alice_move k :: h) k) as [-> ->]; [simpl; lia |].
  cbn [sum_pow]; rewrite alice_move_power_q; lra.
Qed.

Lemma game_follows k : (forall j, (j < k)%nat -> alive j) -> exists h, after_rounds k h.
Proof.
  induction k as [| k IH]; intros A.
  { exists nil; repeat split; simpl; rewrite ?greedy_start_power; constructor || lra. }
  destruct IH as [h R]; [auto |]; destruct (A k) as [low high]; [auto |].
  pose proof (too_large p q lambda Hp Hq (orbit k)).
  destruct (bazza_is_left k h R) as [Ex B].
  exists (greedy_move p q lambda (alice_move k :: h) :: alice_move k :: h); split.
  { apply greedy_continues; [now apply alice_follows | rewrite stuck_budget; lra]. }
  destruct R as (_ & E & Q & P); unfold greedy_move; rewrite Ex, B, S_INR.
  cbn [length sum_pow Language.orbit]; repeat split; [lia | |].
  - rewrite power_of_root, alice_move_power_q; lra.
  - unfold Language.alice_move, step; rewrite power_of_root, power_power by lra.
    replace (1 / q * p) with (p / q) by (field; lra); lra.
Qed.

Lemma alice_loses_at_end k : ends_on (2 * k + 1) -> loses Alice (2 * k + 1).
Proof.
  intros [(h & O & E & _ & P)%game_follows neg]%ends_on_odd; auto.
  exists h; repeat split; [assumption | unfold turn; lia | now apply (mover_alice h k) |].
  apply (alice_stuck p q lambda Hp Hq h k E); lra.
Qed.

Lemma bazza_loses_at_end k : ends_on (2 * k + 2) -> loses Bazza (2 * k + 2).
Proof.
  intros [[h R]%game_follows large]%ends_on_even; auto; pose proof (threshold_pos p q).
  destruct (bazza_is_left k h R) as [_ B]; pose proof R as (_ & E & _).
  exists (alice_move k :: h); repeat split.
  - apply alice_follows; [assumption | lra].
  - unfold turn; simpl; lia.
  - apply (mover_bazza _ k); simpl; lia.
  - apply (too_large p q lambda Hp Hq) in large; rewrite stuck_budget; lra.
Qed.

Lemma draw_endless : has_outcome Draw -> endless p q lambda a b.
Proof.
  intros D n; destruct (game_follows (S n)) as (h & O & E & _).
  { intros; now apply draw_alive. }
  destruct (occurs_prefix p q lambda a b h n O) as (x & h' & O' & E'); [lia |].
  eauto using occurs_tail.
Qed.

Lemma endless_never_loses P n : endless p q lambda a b -> ~ loses P n.
Proof.
  intros E H; destruct (E n) as (h & O & <-).
  apply (loses_last _ _ _ _ _ _ _ h) in H; [unfold turn in H; lia | assumption].
Qed.

Theorem greedy_last_turn n : (exists P, loses P n) <-> ends_on n.
Proof.
  split.
  - intros [P H]; destruct (outcome_exists p q lambda Hp Hq s1) as [[| |] O].
    + destruct O as [k E].
      now destruct (loses_unique _ _ _ _ _ _ _ _ _ H (bazza_loses_at_end k E)) as [_ ->].
    + destruct O as [k E].
      now destruct (loses_unique _ _ _ _ _ _ _ _ _ H (alice_loses_at_end k E)) as [_ ->].
    + now elim (endless_never_loses P n (draw_endless O)).
  - intros E; destruct (proj1 E) as (k & [[-> _] | [-> _]]);
      eauto using alice_loses_at_end, bazza_loses_at_end.
Qed.

Theorem greedy_alice_loses n : loses Alice n <-> Nat.Odd n /\ ends_on n.
Proof.
  split; [| intros [[k ->] E]; now apply alice_loses_at_end].
  intros H; split; [exact (loses_round _ _ _ _ _ _ _ H) | apply greedy_last_turn; eauto].
Qed.

Theorem greedy_bazza_loses n : loses Bazza n <-> Nat.Even n /\ ends_on n.
Proof.
  split.
  - intros H; split; [| apply greedy_last_turn; eauto].
    destruct (loses_round _ _ _ _ _ _ _ H) as [k ->]; exists (S k); lia.
  - intros [[j ?] E]; destruct (proj1 E) as (k & [[-> _] | [-> _]]);
      [lia | now apply bazza_loses_at_end].
Qed.

Theorem greedy_endless : endless p q lambda a b <-> has_outcome Draw.
Proof.
  split; [| apply draw_endless].
  intros E n [P H]%greedy_last_turn; exact (endless_never_loses P n E H).
Qed.

(* Whatever Alice plays on turn 2k + 1 is the recurrence's term. *)
Theorem greedy_alice_move k x h : occurs (x :: h) -> length h = (2 * k)%nat -> x = alice_move k.
Proof.
  intros O E.
  assert (running : forall n, halts p q lambda s1 n -> (2 * k + 2 <= n)%nat).
  { intros n (m & ? & [P H]%greedy_last_turn)%halts_ends; auto.
    apply (loses_last _ _ _ _ _ _ _ (x :: h)) in H; [unfold turn in H; simpl in H; lia | easy]. }
  assert (low : forall j, (j <= k)%nat -> 0 <= orbit j).
  { intros j Hj; apply Rnot_lt_le; intros C%halts_alice%running; auto; lia. }
  destruct (game_follows k) as [h' R].
  { intros j Hj; split; [apply low; lia |].
    apply Rnot_lt_le; intros C%halts_bazza%running; auto; lia. }
  enough (x :: h = alice_move k :: h') by congruence.
  apply (occurs_unique p q lambda a b); auto using alice_follows.
  destruct R as (_ & E' & _); simpl; lia.
Qed.
End Greedy.

Theorem greedy_outcome_holds : greedy_outcome.
Proof.
  intros p q lambda Hp Hq Hl L a b Ga Gb.
  destruct (greedy_start_outcome p q lambda Hp Hq Hl) as (bazza & alice & draw).
  unfold L; rewrite <- bazza, <- alice, <- draw; split; [split | split; [split |]].
  - intros [n [[k ->] E]%greedy_alice_loses]; auto; now exists k.
  - intros [k E]; eauto using alice_loses_at_end.
  - intros [n H]; destruct (loses_round _ _ _ _ _ _ _ H) as [k ->].
    exists k; now apply (greedy_bazza_loses p q lambda Hp Hq Hl a b Ga Gb).
  - intros [k E]; eauto using bazza_loses_at_end.
  - now apply greedy_endless.
Qed.
