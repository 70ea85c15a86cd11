(* The rules in terms of one number, the budget that the mover has left.

   A move x is legal when x ^^ exponent fits in the budget, so the mover is stuck
   exactly when the budget is negative.  From this follow the greedy and patient
   moves, and the ways of walking along a play that the later files use. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Lia Classical.
From Ineko Require Import Rules Statements Power.
Open Scope R_scope.
Set Default Proof Using "All".

(** * Turns *)

Lemma least_exists (A : nat -> Prop) n : A n -> exists m, least A m.
Proof.
  induction n as [n IH] using lt_wf_ind; intros Hn.
  destruct (classic (exists m, (m < n)%nat /\ A m)) as [(m & ? & ?) | none]; [eauto |].
  exists n; split; [assumption |]; intros m Hm; apply Nat.nlt_ge; eauto.
Qed.

Lemma least_unique A m n : least A m -> least A n -> m = n.
Proof. intros [? Hm] [? Hn]; apply Nat.le_antisymm; auto. Qed.

Lemma INR_even k : INR (2 * k) = 2 * INR k.
Proof. now rewrite mult_INR. Qed.

Lemma INR_odd k : INR (2 * k + 1) = 2 * INR k + 1.
Proof. now rewrite plus_INR, INR_even. Qed.

Lemma mover_alice h k : length h = (2 * k)%nat -> mover h = Alice.
Proof.
  intros H; unfold mover, turn; rewrite (proj2 (Nat.odd_spec _)); [easy | exists k; lia].
Qed.

Lemma mover_bazza h k : length h = (2 * k + 1)%nat -> mover h = Bazza.
Proof.
  intros H; unfold mover, turn; rewrite Nat.odd_succ.
  destruct (Nat.even (length h)) eqn:E; [| easy].
  apply Nat.even_spec in E; destruct E; lia.
Qed.

Lemma mover_round h : exists k,
  length h = match mover h with Alice => 2 * k | Bazza => 2 * k + 1 end%nat.
Proof.
  destruct (Nat.Even_or_Odd (length h)) as [[k H] | [k H]]; exists k.
  - now rewrite (mover_alice h k).
  - now rewrite (mover_bazza h k).
Qed.

(** * Plays *)

Section Plays.
Variables p q lambda : R.
Variables a b : strategy.
Notation occurs := (occurs p q lambda a b).
Notation loses P := (loses p q lambda P a b).

Lemma occurs_tail x h : occurs (x :: h) -> occurs h.
Proof. now inversion 1. Qed.

Lemma occurs_not_stuck x h : occurs (x :: h) -> ~ stuck p q lambda h.
Proof. intros H S; inversion H; eapply S; eassumption. Qed.

Lemma occurs_unique h h' : occurs h -> occurs h' -> length h = length h' -> h = h'.
Proof.
  intros H; revert h'; induction H as [| h x _ IH _ ->]; intros h' H' E;
    destruct H' as [| h' x' H' _ ->]; try easy.
  now rewrite (IH h' H') by (simpl in E; lia).
Qed.

Lemma occurs_prefix h n : occurs h -> (n < length h)%nat ->
  exists x h', occurs (x :: h') /\ length h' = n.
Proof.
  induction h as [| x h IH]; simpl; intros H Hn; [lia |].
  destruct (Nat.eq_dec (length h) n); [eauto |].
  apply IH; [exact (occurs_tail _ _ H) | lia].
Qed.

(* Nothing happens after a loss. *)
Lemma loses_last P n h : loses P n -> occurs h -> (turn h <= n)%nat.
Proof.
  intros (last & Hlast & <- & _ & S) H; apply Nat.nlt_ge; unfold turn; intros C.
  destruct (occurs_prefix h (length last) H) as (x & h' & H' & E); [lia |].
  rewrite (occurs_unique h' last (occurs_tail _ _ H') Hlast E) in H'.
  exact (occurs_not_stuck _ _ H' S).
Qed.

Lemma loses_unique P P' n n' : loses P n -> loses P' n' -> P = P' /\ n = n'.
Proof.
  intros H H'; pose proof H as (h & O & T & <- & _); pose proof H' as (h' & O' & T' & <- & _).
  pose proof (loses_last _ _ _ H O'); pose proof (loses_last _ _ _ H' O).
  split; [f_equal; apply occurs_unique; auto; unfold turn in * |]; lia.
Qed.

Lemma loses_round P n : loses P n ->
  exists k, n = match P with Alice => 2 * k + 1 | Bazza => 2 * k + 2 end%nat.
Proof.
  intros (h & _ & <- & <- & _); destruct (mover_round h) as [k H].
  exists k; unfold turn; destruct (mover h); lia.
Qed.

(* Lawful players go on until one of them is stuck. *)
Lemma play_reaches n : lawful p q lambda a -> lawful p q lambda b ->
  (exists h, occurs h /\ length h = n) \/ (exists P m, (m <= n)%nat /\ loses P m).
Proof.
  intros Ha Hb; induction n as [| n [(h & O & <-) | (P & m & ? & ?)]].
  - left; exists nil; split; constructor.
  - destruct (classic (stuck p q lambda h)) as [S | S].
    + right; exists (mover h), (turn h); split; [reflexivity | now exists h].
    + left; exists (match mover h with Alice => a h | Bazza => b h end :: h).
      split; [constructor; auto; destruct (mover h); auto | reflexivity].
  - right; exists P, m; auto.
Qed.

(* Induction on the positions in which Alice is to move, after k rounds. *)
Lemma alice_rounds (I : nat -> history -> Prop) : I 0%nat nil ->
  (forall k h x y, length h = (2 * k)%nat -> length (x :: h) = (2 * k + 1)%nat ->
     occurs (x :: h) -> occurs (y :: x :: h) -> I k h -> I (S k) (y :: x :: h)) ->
  forall k h, length h = (2 * k)%nat -> occurs h -> I k h.
Proof.
  intros base next; induction k as [| k IH]; intros [| y [| x h]] E O;
    simpl in E; try lia; [assumption |].
  apply next; try apply IH; eauto using occurs_tail; simpl; lia.
Qed.

(* The same for Bazza, whose rounds start after Alice's first move. *)
Lemma bazza_rounds (I : nat -> history -> Prop) :
  (forall x, occurs (x :: nil) -> I 0%nat (x :: nil)) ->
  (forall k h y x, length h = (2 * k + 1)%nat -> length (y :: h) = (2 * S k)%nat ->
     occurs (y :: h) -> occurs (x :: y :: h) -> I k h -> I (S k) (x :: y :: h)) ->
  forall k h, length h = (2 * k + 1)%nat -> occurs h -> I k h.
Proof.
  intros base next; induction k as [| k IH]; intros [| x [| y h]] E O;
    simpl in E; try lia; [auto | simpl in E; lia .. |].
  apply next; try apply IH; eauto using occurs_tail; simpl; lia.
Qed.
End Plays.

(** * Budgets *)

Section Budgets.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q).
Notation legal := (legal p q lambda).
Notation stuck := (stuck p q lambda).
Notation largest := (largest p q lambda).
Notation occurs := (occurs p q lambda).

Definition exponent h := match mover h with Alice => p | Bazza => q end.
Definition budget h :=
  match mover h with
  | Alice => lambda * INR (turn h) - sum_pow p h
  | Bazza => INR (turn h) - sum_pow q h
  end.
Definition greedy_move h := budget h ^^ (1 / exponent h).
Definition patient_move h :=
  if Rlt_dec (budget (greedy_move h :: h)) 0 then greedy_move h else 0.

Lemma exponent_pos h : 0 < exponent h.
Proof. unfold exponent; now destruct (mover h). Qed.

Lemma legal_budget h x : legal h x <-> 0 <= x /\ x ^^ exponent h <= budget h.
Proof. unfold Rules.legal, exponent, budget; destruct (mover h); cbn [sum_pow]; lra. Qed.

Lemma stuck_budget h : stuck h <-> budget h < 0.
Proof.
  split.
  - intros S; specialize (S 0); rewrite legal_budget, power_0_l in S; lra.
  - intros H x; rewrite legal_budget; pose proof (power_nonneg x (exponent h)); lra.
Qed.

Lemma greedy_move_spends h : ~ stuck h -> greedy_move h ^^ exponent h = budget h.
Proof. rewrite stuck_budget; intros; apply power_of_root; [apply exponent_pos | lra]. Qed.

Lemma greedy_move_largest h : ~ stuck h -> largest h (greedy_move h).
Proof.
  intros S; apply greedy_move_spends in S; split.
  - apply legal_budget; split; [apply power_nonneg | lra].
  - intros y [_ H]%legal_budget.
    apply (power_le_inv _ _ _ (exponent_pos h)); [apply power_nonneg | lra].
Qed.

Lemma largest_greedy_move h x : largest h x -> x = greedy_move h.
Proof.
  intros [H max]; destruct (greedy_move_largest h) as [H' max'].
  - intros S; exact (S x H).
  - apply Rle_antisym; auto.
Qed.

Lemma greedy_plays s h : greedy p q lambda s -> ~ stuck h -> s h = greedy_move h.
Proof. auto using greedy_move_largest. Qed.

Lemma patient_plays s h : patient p q lambda s -> ~ stuck h -> s h = patient_move h.
Proof.
  intros H S; destruct (H h _ (greedy_move_largest h S)) as [strike wait].
  rewrite stuck_budget in strike, wait; unfold patient_move; destruct Rlt_dec; auto.
Qed.

(* If the game goes on after a patient move, that move was 0, and the largest move
   would not have ended the game either. *)
Lemma patient_waited s h : patient p q lambda s -> ~ stuck h -> ~ stuck (s h :: h) ->
  s h = 0 /\ ~ stuck (greedy_move h :: h).
Proof.
  intros H S; rewrite (patient_plays s h H S), !stuck_budget.
  unfold patient_move; destruct Rlt_dec; tauto.
Qed.

Lemma greedy_move_greedy : greedy p q lambda greedy_move.
Proof. intros h x H; symmetry; now apply largest_greedy_move. Qed.

Lemma patient_move_patient : patient p q lambda patient_move.
Proof.
  intros h x ->%largest_greedy_move; rewrite stuck_budget.
  unfold patient_move; destruct Rlt_dec; tauto.
Qed.

Lemma greedy_lawful s : greedy p q lambda s -> lawful p q lambda s.
Proof. intros H h S; rewrite (greedy_plays s h H S); now apply greedy_move_largest. Qed.

Lemma patient_lawful s : patient p q lambda s -> lawful p q lambda s.
Proof.
  intros H h S; rewrite (patient_plays s h H S); unfold patient_move; destruct Rlt_dec.
  - now apply greedy_move_largest.
  - rewrite stuck_budget in S; rewrite legal_budget, power_0_l; lra.
Qed.

(** * Turns 2k + 1 and 2k + 2 *)

Lemma alice_turn h k : length h = (2 * k)%nat ->
  exponent h = p /\ budget h = lambda * (2 * INR k + 1) - sum_pow p h.
Proof.
  intros H; unfold exponent, budget, turn.
  now rewrite (mover_alice h k H), S_INR, H, INR_even.
Qed.

Lemma bazza_turn h k : length h = (2 * k + 1)%nat ->
  exponent h = q /\ budget h = 2 * INR k + 2 - sum_pow q h.
Proof.
  intros H; unfold exponent, budget, turn.
  rewrite (mover_bazza h k H), S_INR, H, INR_odd; split; ring.
Qed.

Lemma alice_stuck h k : length h = (2 * k)%nat ->
  stuck h <-> lambda * (2 * INR k + 1) < sum_pow p h.
Proof. intros [_ H]%alice_turn; rewrite stuck_budget; lra. Qed.

Lemma bazza_stuck h k : length h = (2 * k + 1)%nat ->
  stuck h <-> 2 * INR k + 2 < sum_pow q h.
Proof. intros [_ H]%bazza_turn; rewrite stuck_budget; lra. Qed.

Variables a b : strategy.

Lemma alice_moved h k x : length h = (2 * k)%nat -> occurs a b (x :: h) ->
  x = a h /\ 0 <= x /\ x ^^ p + sum_pow p h <= lambda * (2 * INR k + 1).
Proof.
  intros H O; inversion_clear O as [| ? ? _ fits%legal_budget chosen].
  rewrite (mover_alice h k H) in chosen; destruct (alice_turn h k H) as [E B].
  rewrite E in fits; lra.
Qed.

Lemma bazza_moved h k y : length h = (2 * k + 1)%nat -> occurs a b (y :: h) ->
  y = b h /\ 0 <= y /\ y ^^ q + sum_pow q h <= 2 * INR k + 2.
Proof.
  intros H O; inversion_clear O as [| ? ? _ fits%legal_budget chosen].
  rewrite (mover_bazza h k H) in chosen; destruct (bazza_turn h k H) as [E B].
  rewrite E in fits; lra.
Qed.

Lemma greedy_alice_moved h k x : greedy p q lambda a ->
  length h = (2 * k)%nat -> occurs a b (x :: h) ->
  x ^^ p + sum_pow p h = lambda * (2 * INR k + 1).
Proof.
  intros G H O; destruct (alice_moved h k x H O) as [-> _], (alice_turn h k H) as [E B].
  apply occurs_not_stuck in O; rewrite (greedy_plays a h G O).
  apply greedy_move_spends in O; rewrite E in O; lra.
Qed.

Lemma greedy_bazza_moved h k y : greedy p q lambda b ->
  length h = (2 * k + 1)%nat -> occurs a b (y :: h) ->
  y ^^ q + sum_pow q h = 2 * INR k + 2.
Proof.
  intros G H O; destruct (bazza_moved h k y H O) as [-> _], (bazza_turn h k H) as [E B].
  apply occurs_not_stuck in O; rewrite (greedy_plays b h G O).
  apply greedy_move_spends in O; rewrite E in O; lra.
Qed.
End Budgets.

Theorem strategies_exist_holds : strategies_exist.
Proof.
  intros p q lambda Hp Hq _; split.
  - exists (greedy_move p q lambda); auto using greedy_lawful, greedy_move_greedy.
  - exists (patient_move p q lambda); auto using patient_lawful, patient_move_patient.
Qed.
